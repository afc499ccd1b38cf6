//! Resource limits and affinity of a child process.

use std::io;
use std::os::unix::process::CommandExt;
use std::process::Command;

use rustix::process::{self, Pid, Resource, Rlimit, Signal};
use rustix::thread::{CpuSet, sched_setaffinity};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct ProcessLimits {
    /// The process that the child must not outlive.
    pub parent_id: Option<u32>,
    /// The parent's death sends SIGTERM in place of SIGKILL, so that the child can flush its output.
    pub allows_flush: bool,
    pub core: Option<usize>,
    pub cpu_seconds: Option<u64>,
    /// A cap on writable memory, for programs that set none themselves.
    pub memory_bytes: Option<u64>,
}

/// The child ends with this process, and has no other limit.
impl Default for ProcessLimits {
    fn default() -> ProcessLimits {
        ProcessLimits {
            parent_id: Some(std::process::id()),
            allows_flush: false,
            core: None,
            cpu_seconds: None,
            memory_bytes: None,
        }
    }
}

impl ProcessLimits {
    /// Limits the calling process. The lab's worker calls this itself, which saves a `fork` in each round.
    pub fn apply(&self) -> io::Result<()> {
        if let Some(parent_id) = self.parent_id {
            process::set_parent_process_death_signal(Some(if self.allows_flush {
                Signal::TERM
            } else {
                Signal::KILL
            }))?;
            // No signal comes if the parent died before the line above.
            if process::getppid() != Pid::from_raw(parent_id as i32) {
                return Err(io::ErrorKind::Interrupted.into());
            }
        }
        if let Some(core) = self.core {
            pin_thread(None, core)?;
        }
        for (resource, limit) in [
            (Resource::Core, Some(0)),
            (Resource::Cpu, self.cpu_seconds),
            (Resource::Data, self.memory_bytes),
        ] {
            let old = process::getrlimit(resource);
            let current = limit.into_iter().chain(old.current).min();
            process::setrlimit(resource, Rlimit { current, ..old })?;
        }
        Ok(())
    }

    /// Limits the process that `command` starts.
    #[allow(unsafe_code)]
    pub fn apply_to(self, command: &mut Command) {
        // SAFETY: `apply` only makes system calls: it neither allocates nor takes a lock.
        unsafe { command.pre_exec(move || self.apply()) };
    }
}

/// `None` is the calling thread.
pub fn pin_thread(thread: Option<Pid>, core: usize) -> io::Result<()> {
    let mut cores = CpuSet::new();
    cores.set(core);
    Ok(sched_setaffinity(thread, &cores)?)
}
