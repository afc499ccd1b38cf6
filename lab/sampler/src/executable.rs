//! All that the sampler knows of a program.

use std::time::Duration;

use crate::{Error, RunnerConfig};

/// Something that can be timed.
pub trait Executable: Sync {
    fn name(&self) -> &str;

    /// Returns when the process is ready, so that its start-up disturbs no timing.
    fn spawn(&self, config: &RunnerConfig, placement: Placement) -> Result<Box<dyn Runner>, Error>;

    /// Whether each call runs in a process of its own, which leaves nothing to warm up.
    fn has_process_per_call(&self) -> bool {
        false
    }

    /// How long a JIT needs in each fresh process.
    fn jit_warm_up(&self) -> Duration {
        Duration::ZERO
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Placement {
    /// Seeds the order of functions, for an executable that can be linked again.
    pub layout_seed: Option<u64>,
    pub core: Option<usize>,
}

/// A started executable. A `size` of `None` means all of `main`.
pub trait Runner: Send {
    /// What one call prints.
    fn read_output(&mut self, size: Option<i64>) -> Result<String, Error>;

    fn time_batch(&mut self, size: Option<i64>, calls: u64) -> Result<Batch, Error>;

    /// Replaces the timeout of the `RunnerConfig` that it was spawned with.
    fn set_timeout(&mut self, timeout: Duration);

    /// Keeps all its threads on one core.
    fn pin_to_core(&mut self, _core: usize) {}

    fn count_page_faults(&self) -> Option<u64> {
        None
    }

    /// The peak resident memory.
    fn read_peak_bytes(&self) -> Option<u64> {
        None
    }
}

/// Totals over consecutive calls.
#[derive(Clone, Copy, Debug)]
pub struct Batch {
    pub calls: u64,
    pub ns: f64,
    pub allocated_bytes: Option<u64>,
    pub collector_ns: Option<f64>,
}

impl Batch {
    pub fn call_ns(&self) -> f64 {
        self.ns / self.calls as f64
    }
}
