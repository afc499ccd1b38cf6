//! Sampling, sizes and growth on fake executables, whose time is a formula and not a clock's.

use std::assert_matches;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use dictlab_results::Verdict;
use dictlab_sampler::{
    Batch, Budget, Calibration, Error, Executable, Host, Placement, Runner, RunnerConfig, Sampler, Samples,
    find_size, measure_growth,
};

/// The time of a call from the size and the layout seed, or `None` if the call fails.
type Cost = fn(i64, u64) -> Option<f64>;

struct FakeExecutable {
    cost: Cost,
    layout_seeds: Arc<Mutex<Vec<u64>>>,
}

struct FakeRunner {
    cost: Cost,
    layout_seed: u64,
    batch_count: u32,
}

/// Each timing takes 10 ms.
#[derive(Default)]
struct FakeHost(Duration);

impl Executable for FakeExecutable {
    fn name(&self) -> &str {
        "fake"
    }

    fn spawn(&self, config: &RunnerConfig, placement: Placement) -> Result<Box<dyn Runner>, Error> {
        config.cancellation.check_cancelled()?;
        self.layout_seeds.lock().unwrap().extend(placement.layout_seed);
        Ok(Box::new(FakeRunner {
            cost: self.cost,
            layout_seed: placement.layout_seed.unwrap_or(0),
            batch_count: 0,
        }))
    }
}

impl Runner for FakeRunner {
    fn read_output(&mut self, size: Option<i64>) -> Result<String, Error> {
        Ok(format!("{size:?}"))
    }

    /// The first batch of a process is cold, and takes twice as long.
    fn time_batch(&mut self, size: Option<i64>, calls: u64) -> Result<Batch, Error> {
        let call_ns =
            (self.cost)(size.unwrap(), self.layout_seed).ok_or(Error::Failed("too small".into()))?;
        self.batch_count += 1;
        let ns = call_ns * calls as f64 * if self.batch_count == 1 { 2.0 } else { 1.0 };
        Ok(Batch { calls, ns, allocated_bytes: None, collector_ns: None })
    }

    fn set_timeout(&mut self, _: Duration) {}
}

impl Host for FakeHost {
    fn elapsed(&self) -> Duration {
        self.0
    }

    fn current_core(&self) -> usize {
        0
    }

    fn run_on_idle_core<T>(
        &mut self,
        runner: &mut dyn Runner,
        timing: impl Fn(&mut dyn Runner) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.0 += Duration::from_millis(10);
        timing(runner)
    }
}

fn create_fakes<const N: usize>(costs: [Cost; N]) -> [FakeExecutable; N] {
    costs.map(|cost| FakeExecutable { cost, layout_seeds: Arc::default() })
}

fn create_config() -> RunnerConfig {
    RunnerConfig { timeout: Duration::from_secs(1), cancellation: Default::default() }
}

fn calibrate_all(fakes: &[FakeExecutable]) -> Vec<Calibration<'_, FakeExecutable>> {
    fakes.iter().map(|fake| Calibration::measure(fake, Some(1000), &create_config()).unwrap()).collect()
}

fn sample_fakes(fakes: &[FakeExecutable], budget: Budget, config: RunnerConfig) -> Result<Samples, Error> {
    Sampler { config, precision: 0.02, budget, seed: 1 }
        .sample_on(&mut FakeHost::default(), &calibrate_all(fakes))
}

const LINEAR: Cost = |size, _| Some(100.0 * size as f64);
const NOISY: Cost = |size, seed| Some((50 + seed % 100) as f64 * size as f64);
const ONE_HOUR: Budget = Budget::Fixed(Duration::from_hours(1));

#[test]
fn a_precise_ratio_stops_at_the_first_analysis_and_excludes_warm_up() {
    let fakes = create_fakes([LINEAR, |size, _| Some(300.0 * size as f64)]);
    let samples = sample_fakes(&fakes, ONE_HOUR, create_config()).unwrap();
    assert_eq!(samples.series[0].rounds_ns, [100e3; 8]);
    let ratio = samples.compute_estimate(1).vs_baseline.unwrap();
    assert!((ratio.ratio - 3.0).abs() < 1e-9 && ratio.verdict == Verdict::Slower, "{ratio:?}");
}

#[test]
fn each_round_has_a_new_layout_that_the_seed_fixes() {
    let list_seeds = || {
        let fakes = create_fakes([LINEAR]);
        sample_fakes(&fakes, ONE_HOUR, create_config()).unwrap();
        fakes[0].layout_seeds.lock().unwrap().clone()
    };
    let seeds = list_seeds();
    assert_eq!(seeds, list_seeds());
    assert_eq!(seeds.into_iter().collect::<std::collections::BTreeSet<_>>().len(), 8);
}

#[test]
fn a_noisy_ratio_is_sampled_until_the_budget_is_spent() {
    let count_rounds = |budget| {
        sample_fakes(&create_fakes([LINEAR, NOISY]), budget, create_config()).unwrap().series[0]
            .rounds_ns
            .len()
    };
    let milliseconds = Duration::from_millis;
    assert_eq!(count_rounds(Budget::Fixed(milliseconds(1))), 5);
    assert_eq!(count_rounds(Budget::Fixed(milliseconds(120))), 6);
    assert_eq!(count_rounds(Budget::Elastic(milliseconds(120))), 18);
    assert_eq!(count_rounds(Budget::Elastic(milliseconds(600))), 30);
}

#[test]
fn cancellation_stops_sampling() {
    let config = create_config();
    config.cancellation.cancel();
    assert_matches!(sample_fakes(&create_fakes([LINEAR]), ONE_HOUR, config).err(), Some(Error::Interrupted));
}

#[test]
fn the_size_is_the_first_that_is_long_enough_for_the_slowest() {
    let find = |cost| find_size(&create_fakes([LINEAR, cost]), &create_config());
    assert_eq!(find(LINEAR).unwrap(), 10_000);
    assert_eq!(find(|size, _| Some(2_f64.powi(size as i32))).unwrap(), 20);
    assert_eq!(find(|size, _| (size >= 10).then_some(1e3 * size as f64)).unwrap(), 1000);
    assert_matches!(find(|_, _| None), Err(Error::Failed(_)));
}

#[test]
fn constant_time_beside_linear_time_is_optimized_away() {
    let fakes = create_fakes([|_, _| Some(20.0), LINEAR]);
    let growths = measure_growth(&calibrate_all(&fakes), 1000, &create_config()).unwrap().unwrap();
    assert_eq!(
        growths.iter().map(|each| each.is_optimized_away(&growths)).collect::<Vec<_>>(),
        [true, false]
    );
}
