//! What to measure.

use std::time::{Duration, SystemTime};

use dictlab_driver::{Strategy, StrategyId};
use dictlab_sampler::{Budget, Sampler};
use dictlab_toolchain::{Peer, ToolchainConfig};

#[derive(Clone)]
pub struct Plan {
    /// The first is the baseline. One named twice is built and timed twice.
    pub strategies: Vec<Strategy>,
    pub peers: Vec<Peer>,
    /// If empty, a kernel's own size is used, or else one is found.
    pub sizes: Vec<i64>,
    /// Use every size in a `kernel.toml`, not only the first.
    pub scaling: bool,
    /// Count instructions and indirect calls with callgrind.
    pub counts: bool,
    /// Split the gap between `mono` and `erased` into its causes.
    pub ladder: bool,
    /// Measure a generated function at more and more types.
    pub sweep: bool,
    /// Keep what only a report shows: listings, and the size of unselected dictionary slots.
    pub detail: bool,
    /// The time to sample one kernel at one size. By default it grows with the number of rows.
    pub seconds: Option<f64>,
    /// Sampling stops early when every ratio is known to within this fraction.
    pub precision: f64,
    pub seed: u64,
}

impl Default for Plan {
    fn default() -> Plan {
        Plan {
            strategies: [StrategyId::Mono, StrategyId::Dict, StrategyId::Erased]
                .map(StrategyId::to_strategy)
                .into(),
            peers: Vec::new(),
            sizes: Vec::new(),
            scaling: false,
            counts: false,
            ladder: false,
            sweep: false,
            detail: false,
            seconds: None,
            precision: 0.02,
            // A fixed seed would give every run the same layouts, and so the same error.
            seed: SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.subsec_nanos().into()),
        }
    }
}

impl Plan {
    pub(crate) fn compute_seconds(&self, row_count: usize) -> f64 {
        self.seconds.unwrap_or((row_count as f64 * 0.45).max(1.6))
    }

    pub(crate) fn create_sampler(&self, config: &ToolchainConfig, row_count: usize) -> Sampler {
        let time = Duration::from_secs_f64(self.compute_seconds(row_count));
        let budget = if self.seconds.is_some() { Budget::Fixed(time) } else { Budget::Elastic(time) };
        Sampler { config: config.runner_config(), precision: self.precision, budget, seed: self.seed }
    }
}
