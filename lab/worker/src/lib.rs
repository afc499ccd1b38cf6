//! The process that runs built code, so that a crash, a loop or Ctrl-C cannot take the lab with it.
//!
//! This crate must not depend on the compiler: loading LLVM would cost every fresh process 12 ms, and
//! nearly 2 s under valgrind.

mod serve;

use std::io;
use std::path::PathBuf;
use std::process::exit;

use dictlab_sampler::ProcessLimits;
use serde::{Deserialize, Serialize};

/// The first argument of a worker. The second is its [`Job`].
const FLAG: &str = "--dictlab-worker";

#[derive(Debug, Serialize, Deserialize)]
pub struct Job {
    pub task: Task,
    /// The worker removes this file once it is loaded, so a lab that is killed leaves nothing behind.
    pub library: PathBuf,
    pub program_name: String,
    pub arguments: Vec<String>,
    /// What each measured run reads as its standard input. `Task::Run` reads the worker's own.
    pub stdin: Option<PathBuf>,
    pub heap_bytes: usize,
    pub gc_stress: bool,
    pub limits: ProcessLimits,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Task {
    /// Prints `kernel size`, or runs `main`, on the standard streams.
    Run { size: Option<i64> },
    /// Answers requests: see [`dictlab_sampler::protocol`].
    Serve,
    /// Makes one call to evaluate constants, and then one for callgrind to count.
    Count { size: Option<i64> },
}

impl Job {
    /// The arguments that make a worker do this job. It fails for a path that is not UTF-8.
    pub fn to_arguments(&self) -> io::Result<[String; 2]> {
        Ok([FLAG.into(), serde_json::to_string(self)?])
    }

    fn run_task(self) -> io::Result<()> {
        self.limits.apply()?;
        match self.task {
            Task::Run { size } => serve::run_once(&self, size),
            Task::Serve => serve::serve_requests(&self),
            Task::Count { size } => serve::run_counted(&self, size),
        }
    }
}

/// If this process was started as a worker, does its job and exits. Otherwise returns at once.
pub fn work_if_asked() {
    let mut arguments = std::env::args_os().skip(1);
    if arguments.next().is_none_or(|first| first != FLAG) {
        return;
    }
    let job = serde_json::from_slice::<Job>(arguments.next().unwrap_or_default().as_encoded_bytes());
    if let Err(error) = job.map_err(io::Error::from).and_then(Job::run_task) {
        eprintln!("error: the worker could not do its job: {error}");
        exit(1);
    }
    exit(0);
}

/// The whole `main` of a program that is only a worker.
pub fn main() {
    work_if_asked();
    eprintln!("This program runs built code for `dictlab`, which starts it when needed.");
    exit(2);
}
