//! Times executables side by side.
//!
//! A round starts each executable in a new process with a new order of functions, all on one core. In
//! random order, each is then timed in its steady state: see Note [Warm-up].
//! Note [The unit of replication] says why there are rounds.

use std::time::Duration;

use dictlab_results::{Interval, Ratio};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use crate::warm_up::{estimate_call_ns, sample_steady_state, warm_up_jit};
use crate::{Analysis, Batch, Calibration, Cores, Error, Executable, Host, Placement, RunnerConfig};

/// The samples of one executable.
#[derive(Default)]
pub struct Series {
    pub batches: Vec<Batch>,
    /// The time of one call in each round.
    pub rounds_ns: Vec<f64>,
    pub peak_bytes: Option<u64>,
}

impl Series {
    pub fn collector_share(&self) -> Option<f64> {
        let collector_ns: f64 = self.batches.iter().map(|batch| batch.collector_ns).sum::<Option<f64>>()?;
        Some(collector_ns / self.batches.iter().map(|batch| batch.ns).sum::<f64>())
    }
}

pub struct Samples {
    /// One for each executable, the baseline's first.
    pub series: Vec<Series>,
    pub analysis: Analysis,
}

#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    pub time_ns: Interval,
    /// `None` for the baseline.
    pub vs_baseline: Option<Ratio>,
}

impl Samples {
    pub fn compute_estimate(&self, index: usize) -> Estimate {
        let (rounds_ns, baseline_ns) = (&self.series[index].rounds_ns, &self.series[0].rounds_ns);
        Estimate {
            time_ns: self.analysis.estimate_time(rounds_ns),
            vs_baseline: (index > 0).then(|| self.analysis.estimate_ratio(rounds_ns, baseline_ns)),
        }
    }
}

#[derive(Clone, Copy)]
pub enum Budget {
    Fixed(Duration),
    /// Stretches to three times as long for a kernel whose rounds are slow, as few rounds give wide intervals.
    Elastic(Duration),
}

impl Budget {
    /// It does not depend on the times, so it takes nothing from the confidence of an interval.
    fn is_spent(self, elapsed: Duration, round_count: usize) -> bool {
        match self {
            Budget::Elastic(time) if round_count < 21 => elapsed >= 3 * time,
            Budget::Elastic(time) | Budget::Fixed(time) => elapsed >= time,
        }
    }
}

pub struct Sampler {
    pub config: RunnerConfig,
    /// Sampling stops early when every ratio is known to within this fraction.
    pub precision: f64,
    pub budget: Budget,
    /// Fixes the order of the executables in each round, and their layouts.
    pub seed: u64,
}

impl Sampler {
    /// The first executable is the baseline.
    pub fn sample<E: Executable>(&self, calibrations: &[Calibration<E>]) -> Result<Samples, Error> {
        self.sample_on(&mut Cores::new()?, calibrations)
    }

    pub fn sample_on<E: Executable>(
        &self,
        host: &mut impl Host,
        calibrations: &[Calibration<E>],
    ) -> Result<Samples, Error> {
        let mut random = ChaCha8Rng::seed_from_u64(self.seed);
        let mut series: Vec<Series> = calibrations.iter().map(|_| Series::default()).collect();
        loop {
            self.run_round(host, calibrations, &mut series, &mut random)?;
            let times: Vec<&[f64]> = series.iter().map(|series| &series.rounds_ns[..]).collect();
            let is_budget_spent = self.budget.is_spent(host.elapsed(), times[0].len());
            if let Some(analysis) = Analysis::decide_stop(&times, self.precision, is_budget_spent) {
                return Ok(Samples { series, analysis });
            }
        }
    }

    fn run_round<E: Executable>(
        &self,
        host: &mut impl Host,
        calibrations: &[Calibration<E>],
        series: &mut [Series],
        random: &mut ChaCha8Rng,
    ) -> Result<(), Error> {
        let core = Some(host.current_core());
        let mut order: Vec<(usize, Placement)> = (0..calibrations.len())
            .map(|index| (index, Placement { layout_seed: Some(random.random()), core }))
            .collect();
        order.shuffle(random);
        let spawn = |&(index, placement): &(usize, Placement)| {
            Ok((index, calibrations[index].executable.spawn(&self.config, placement)?))
        };
        let mut runners: Vec<_> = order.par_iter().map(spawn).collect::<Result<_, Error>>()?;

        // All stay alive to the end, so that no process is being torn down while another is timed.
        for (index, runner) in &mut runners {
            let (calibration, series) = (&calibrations[*index], &mut series[*index]);
            warm_up_jit(calibration.executable, &mut **runner, calibration.size)?;
            let batches = host.run_on_idle_core(&mut **runner, |runner| {
                if calibration.executable.has_process_per_call() {
                    return Ok(vec![runner.time_batch(calibration.size, 1)?]);
                }
                sample_steady_state(runner, calibration.size, calibration.call_ns)
            })?;
            series.rounds_ns.push(estimate_call_ns(&batches));
            series.batches.extend(batches);
            if !calibration.executable.has_process_per_call() {
                series.peak_bytes = series.peak_bytes.max(runner.read_peak_bytes());
            }
        }
        Ok(())
    }
}
