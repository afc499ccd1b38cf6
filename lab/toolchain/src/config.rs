//! The settings that every build and run shares.

use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

use dictlab_driver::Options;
use dictlab_sampler::{CancellationToken, RunnerConfig, cannot};
use dictlab_worker::Job;
use rustix::fs::{StatVfsMountFlags, fstatvfs};

use crate::{Error, GhcOptions, ProgramInput};

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub heap: usize,
    /// For one call of a kernel, or one run of `main`. By default 30 s when measuring, and none for `run`.
    pub timeout: Option<Duration>,
    /// Collect very often, to find faults in the collector and in built code.
    pub gc_stress: bool,
}

impl Default for Limits {
    fn default() -> Limits {
        Limits { heap: dictlab_runtime::DEFAULT_HEAP_LIMIT, timeout: None, gc_stress: false }
    }
}

const MEASUREMENT_TIMEOUT: Duration = Duration::from_secs(30);

#[derive(Clone)]
pub struct ToolchainConfig {
    pub options: Options,
    pub limits: Limits,
    pub input: ProgramInput,
    pub ghc: GhcOptions,
    /// Cancel it, from a signal handler say, to stop measuring and keep what has finished.
    pub cancellation: CancellationToken,
    /// The program that runs the lab's builds.
    pub worker: PathBuf,
}

impl ToolchainConfig {
    pub fn runner_config(&self) -> RunnerConfig {
        let timeout = self.limits.timeout.unwrap_or(MEASUREMENT_TIMEOUT);
        RunnerConfig { timeout, cancellation: self.cancellation.clone() }
    }

    pub fn cpu(&self) -> &str {
        self.options.cpu.as_deref().unwrap_or(dictlab_llvm::DEFAULT_CPU)
    }

    /// Fails if this machine cannot run built code.
    pub fn check_host(&self) -> Result<(), Error> {
        if !dictlab_llvm::runs_here(self.cpu()).map_err(|error| Error::Usage(error.to_string()))? {
            return Err(Error::Usage(format!("this machine cannot run code built for --cpu {}", self.cpu())));
        }
        let directory = std::env::temp_dir();
        let cause = match tempfile::tempfile().and_then(|file| Ok(fstatvfs(file)?)) {
            Ok(mount) if !mount.f_flag.contains(StatVfsMountFlags::NOEXEC) => return Ok(()),
            Ok(_) => "it is mounted noexec".into(),
            Err(error) => error.kind().to_string(),
        };
        Err(Error::Environment(format!(
            "cannot run built code from the temporary directory {}: {cause}\n  \
             = set TMPDIR to a writable directory that allows execution",
            directory.display()
        )))
    }

    pub(crate) fn create_worker_command(&self, job: &Job) -> Result<Command, dictlab_sampler::Error> {
        let mut command = Command::new(&self.worker);
        command.args(job.to_arguments().map_err(cannot("encode a worker's job"))?);
        Ok(command)
    }
}
