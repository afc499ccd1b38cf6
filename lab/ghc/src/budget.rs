//! How many more builds the search can afford.

use dictlab_advisor::TimeLimit;

/// Without a time limit, all builds together may take this many times the CPU time of a clean build, which
/// leaves a tenth for the final profile...
const BUILD_TIME_FACTOR: f64 = 9.0;
/// ...or this long, if that is more. CPU time makes the advice independent of the machine's load.
const MIN_BUILD_TIME_MS: f64 = 20_000.0;

pub struct BuildBudget {
    time_limit: Option<TimeLimit>,
    /// The CPU time of building the unchanged program.
    clean_build_ms: f64,
    spent_ms: f64,
}

impl BuildBudget {
    pub fn new(time_limit: Option<TimeLimit>, clean_build_ms: f64) -> BuildBudget {
        // The unchanged program has been built twice, with and without counters.
        BuildBudget { time_limit, clean_build_ms, spent_ms: 2.0 * clean_build_ms }
    }

    pub fn record_build(&mut self, cpu_ms: f64) {
        self.spent_ms += cpu_ms;
    }

    pub fn estimate_remaining_builds(&self) -> usize {
        let remaining_ms = MIN_BUILD_TIME_MS.max(BUILD_TIME_FACTOR * self.clean_build_ms) - self.spent_ms;
        self.time_limit
            .as_ref()
            .map_or((remaining_ms / self.clean_build_ms) as usize, TimeLimit::estimate_remaining_builds)
    }
}
