//! What supervising a process needs: a timeout, and a way to be cancelled.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::Error;

/// Clones share one flag.
#[derive(Clone, Debug, Default)]
pub struct CancellationToken(Arc<AtomicBool>);

impl CancellationToken {
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    pub fn check_cancelled(&self) -> Result<(), Error> {
        if self.is_cancelled() { Err(Error::Interrupted) } else { Ok(()) }
    }
}

/// For a flag that a signal handler sets.
impl From<Arc<AtomicBool>> for CancellationToken {
    fn from(flag: Arc<AtomicBool>) -> CancellationToken {
        CancellationToken(flag)
    }
}

#[derive(Clone, Debug)]
pub struct RunnerConfig {
    /// For one request to a runner, or one run of a tool.
    pub timeout: Duration,
    pub cancellation: CancellationToken,
}

impl RunnerConfig {
    pub fn with_timeout(&self, timeout: Duration) -> RunnerConfig {
        RunnerConfig { timeout, cancellation: self.cancellation.clone() }
    }
}

impl Error {
    pub fn timed_out(timeout: Duration) -> Error {
        let seconds = timeout.as_secs_f64();
        Error::Exhausted(format!(
            "the program timed out after {seconds} s\n  = --timeout raises the time limit"
        ))
    }
}
