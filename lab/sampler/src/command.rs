//! An ordinary program as an executable: each call is one run, from start-up to exit.

use std::process::Command;
use std::sync::Arc;
use std::time::Duration;

use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;

use crate::{Batch, Error, Executable, Placement, ProcessLimits, Runner, RunnerConfig, cannot, run_tool};

/// Makes the command for a size, with its standard input set.
type CreateCommand = dyn Fn(Option<i64>) -> Result<Command, Error> + Send + Sync;

/// A call's time is the processor time of the children that ended during it, so nothing else may start
/// processes while one is sampled.
#[derive(Clone)]
pub struct CommandExecutable {
    pub name: String,
    pub limits: ProcessLimits,
    pub create_command: Arc<CreateCommand>,
}

impl Executable for CommandExecutable {
    fn name(&self) -> &str {
        &self.name
    }

    fn spawn(&self, config: &RunnerConfig, placement: Placement) -> Result<Box<dyn Runner>, Error> {
        let limits = ProcessLimits { core: placement.core, ..self.limits };
        Ok(Box::new(CommandRunner { executable: Self { limits, ..self.clone() }, config: config.clone() }))
    }

    fn has_process_per_call(&self) -> bool {
        true
    }
}

struct CommandRunner {
    executable: CommandExecutable,
    config: RunnerConfig,
}

impl Runner for CommandRunner {
    fn read_output(&mut self, size: Option<i64>) -> Result<String, Error> {
        let command = (self.executable.create_command)(size)?;
        Ok(run_tool(command, self.executable.limits, &self.config)?.require_success()?.stdout)
    }

    fn time_batch(&mut self, size: Option<i64>, calls: u64) -> Result<Batch, Error> {
        let before = read_children_cpu_ns()?;
        (0..calls).try_for_each(|_| self.read_output(size).map(drop))?;
        let ns = (read_children_cpu_ns()? - before).max(1) as f64;
        Ok(Batch { calls, ns, allocated_bytes: None, collector_ns: None })
    }

    fn set_timeout(&mut self, timeout: Duration) {
        self.config.timeout = timeout;
    }

    fn pin_to_core(&mut self, core: usize) {
        self.executable.limits.core = Some(core);
    }
}

/// The user and system time of this process's children that have ended.
pub fn read_children_cpu_ns() -> Result<i64, Error> {
    let usage = getrusage(UsageWho::RUSAGE_CHILDREN).map_err(cannot("read the processor time"))?;
    Ok((usage.user_time() + usage.system_time()).num_nanoseconds())
}
