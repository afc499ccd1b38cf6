//! What both backends need of the clock: the sampler's settings, its results as points, and the time limit.

use std::time::{Duration, Instant};

use dictlab_results::advice::Point;
use dictlab_sampler::{Budget, RunnerConfig, Sampler, Samples};

use crate::AdviceOptions;

const PRECISION: f64 = 0.01;
/// One calibration run and the sampler's minimum of five rounds.
const RUNS_PER_BUILD: f64 = 6.0;
/// A build with more specialisations takes longer than the unchanged program's.
const SAFETY_FACTOR: f64 = 1.25;

impl AdviceOptions {
    pub fn create_sampler(&self, config: RunnerConfig) -> Sampler {
        let budget = Budget::Fixed(Duration::from_secs_f64(self.seconds));
        Sampler { config, precision: PRECISION, budget, seed: self.seed }
    }
}

/// One point for each series of `samples`, against the first. `code_bytes` has the size of each build.
pub fn compute_points(samples: &Samples, code_bytes: &[u64]) -> Vec<Point> {
    let compute_point = |index: usize| {
        let (baseline_ns, rounds_ns) = (&samples.series[0].rounds_ns, &samples.series[index].rounds_ns);
        let speedup_interval = (index > 0).then(|| samples.analysis.estimate_ratio(baseline_ns, rounds_ns));
        Point {
            code_bytes: code_bytes[index],
            added_bytes: code_bytes[index] as i64 - code_bytes[0] as i64,
            time_ns: samples.analysis.estimate_time(rounds_ns),
            speedup: speedup_interval.map_or(1.0, |speedup| speedup.ratio),
            speedup_interval,
            ..Point::default()
        }
    };
    (0..code_bytes.len()).map(compute_point).collect()
}

/// Converts [`AdviceOptions::time_limit`] to a number of builds.
pub struct TimeLimit {
    /// When the search's last build must have ended.
    deadline: Instant,
    /// To build and to time one program.
    seconds_per_build: f64,
}

impl TimeLimit {
    /// `build` and `run` are the elapsed times of the unchanged program. `None` if `options` has no limit.
    pub fn new(options: &AdviceOptions, start: Instant, build: Duration, run: Duration) -> Option<TimeLimit> {
        let seconds_per_build = SAFETY_FACTOR * (build.as_secs_f64() + RUNS_PER_BUILD * run.as_secs_f64());
        let sampling = 2.0 * options.seconds + RUNS_PER_BUILD * run.as_secs_f64();
        // The comparison with GHC's blanket flags makes at least two builds, and samples once more.
        let comparison =
            if options.compare_with_ghc { options.seconds + 3.0 * seconds_per_build } else { 0.0 };
        let deadline =
            start + options.time_limit?.saturating_sub(Duration::from_secs_f64(sampling + comparison));
        Some(TimeLimit { deadline, seconds_per_build })
    }

    pub fn estimate_remaining_builds(&self) -> usize {
        (self.deadline.saturating_duration_since(Instant::now()).as_secs_f64() / self.seconds_per_build)
            as usize
    }
}
