//! A runner for a process that speaks the [protocol](crate::protocol): the lab's worker, or a peer's harness.

use std::io::{self, BufReader, Write};
use std::process::{ChildStdin, Command, Stdio};
use std::time::{Duration, Instant};

use rustix::process::Pid;

use crate::limits::pin_thread;
use crate::process::{Process, truncate_message};
use crate::protocol::{Request, Status, Verb, read_reply};
use crate::{Batch, Error, Runner, RunnerConfig, cannot};

/// Ample for any runtime to start on a busy machine.
const STARTUP_TIMEOUT: Duration = Duration::from_secs(60);

pub struct Worker {
    replies: BufReader<Process>,
    requests: ChildStdin,
    procfs_entry: Option<procfs::process::Process>,
    timeout: Duration,
}

impl Worker {
    /// Returns when the worker is ready.
    pub fn spawn(mut command: Command, config: &RunnerConfig) -> Result<Worker, Error> {
        let mut process =
            Process::spawn(command.stdin(Stdio::piped()), &config.with_timeout(STARTUP_TIMEOUT))?;
        let requests = process.child.stdin.take().expect("it is piped");
        let procfs_entry = procfs::process::Process::new(process.child.id() as i32).ok();
        let mut worker =
            Worker { replies: BufReader::new(process), requests, procfs_entry, timeout: config.timeout };
        worker.receive_reply()?;
        Ok(worker)
    }

    /// The counters of an instrumented build, for one call.
    pub fn read_counters(&mut self, size: Option<i64>) -> Result<Vec<u64>, Error> {
        let reply = self.send_request(Request { verb: Verb::Count, size, calls: 1 })?;
        reply
            .split_whitespace()
            .map(|word| word.parse().map_err(cannot("read a worker's counters")))
            .collect()
    }

    fn send_request(&mut self, request: Request) -> Result<String, Error> {
        self.replies.get_mut().deadline = Instant::now() + self.timeout;
        // If the worker is dead, reading its reply says how it died.
        let _ = self.requests.write_all(format!("{request}\n").as_bytes());
        self.receive_reply()
    }

    fn receive_reply(&mut self) -> Result<String, Error> {
        let reply = read_reply(&mut self.replies);
        self.replies.get_ref().cancellation.check_cancelled()?;
        match reply {
            Ok((Status::Ok, text)) => Ok(text),
            Ok((Status::Failed, message)) => Err(Error::Failed(message)),
            Ok((Status::Exhausted, message)) => Err(Error::Exhausted(message)),
            Ok((Status::MissingInput, _)) => Err(Error::MissingInput),
            Err(error) if error.kind() == io::ErrorKind::TimedOut => Err(Error::timed_out(self.timeout)),
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => {
                let exit = self.replies.get_mut().wait_for_exit();
                let (status, stderr) = exit.map_err(cannot("wait for a worker"))?;
                let message = format!("the worker died ({status})\n{}", truncate_message(&stderr));
                Err(Error::Environment(message.trim_end().into()))
            }
            Err(error) => Err(cannot("parse the worker's reply")(error)),
        }
    }
}

impl Runner for Worker {
    fn read_output(&mut self, size: Option<i64>) -> Result<String, Error> {
        self.send_request(Request { verb: Verb::Show, size, calls: 1 })
    }

    fn time_batch(&mut self, size: Option<i64>, calls: u64) -> Result<Batch, Error> {
        let reply = self.send_request(Request { verb: Verb::Time, size, calls })?;
        match reply.split(' ').map(|word| word.parse::<u64>().ok()).collect::<Vec<_>>()[..] {
            [Some(ns), allocated_bytes, collector_ns] => Ok(Batch {
                calls,
                ns: ns.max(1) as f64,
                allocated_bytes,
                collector_ns: collector_ns.map(|ns| ns as f64),
            }),
            _ => Err(Error::Environment(format!("a worker replied {reply:?} to a time request"))),
        }
    }

    fn set_timeout(&mut self, timeout: Duration) {
        self.timeout = timeout;
    }

    fn pin_to_core(&mut self, core: usize) {
        for task in self.procfs_entry.iter().flat_map(|entry| entry.tasks()).flatten().flatten() {
            // A thread that has just ended cannot be moved, and need not be.
            let _ = pin_thread(Pid::from_raw(task.tid), core);
        }
    }

    fn count_page_faults(&self) -> Option<u64> {
        Some(self.procfs_entry.as_ref()?.stat().ok()?.minflt)
    }

    fn read_peak_bytes(&self) -> Option<u64> {
        Some(self.procfs_entry.as_ref()?.status().ok()?.vmhwm? * 1024)
    }
}
