//! One untimed run before sampling: the output, and a first estimate of a call's time.

use crate::warm_up::warm_up_jit;
use crate::{Batch, Error, Executable, Placement, Runner, RunnerConfig};

/// An executable that has run at a size.
pub struct Calibration<'a, E> {
    pub executable: &'a E,
    pub size: Option<i64>,
    pub output: String,
    pub call_ns: f64,
    pub allocated_bytes: Option<u64>,
}

impl<'a, E: Executable> Calibration<'a, E> {
    pub fn measure(executable: &'a E, size: Option<i64>, config: &RunnerConfig) -> Result<Self, Error> {
        let runner = &mut *executable.spawn(config, Placement::default())?;
        let output = runner.read_output(size)?;
        warm_up_jit(executable, runner, size)?;
        let first = runner.time_batch(size, 1)?;
        let call_ns =
            if executable.has_process_per_call() { first.ns } else { find_minimum_ns(runner, size, first)? };
        Ok(Calibration { executable, size, output, call_ns, allocated_bytes: first.allocated_bytes })
    }

    /// The fastest of several builds of one program. They alternate, so that a slow moment does not decide.
    pub fn measure_fastest(builds: &'a [E], size: Option<i64>, config: &RunnerConfig) -> Result<Self, Error> {
        let repetitions = if builds.len() > 1 { 3 } else { 1 };
        let runs = builds.iter().cycle().take(repetitions * builds.len());
        let runs = runs.map(|build| Self::measure(build, size, config)).collect::<Result<Vec<_>, _>>()?;
        Ok(runs.into_iter().min_by(|a, b| a.call_ns.total_cmp(&b.call_ns)).expect("there is a build"))
    }

    pub fn check_same_output(&self, expected: &Self) -> Result<(), Error> {
        check_same_output(
            (expected.executable.name(), &expected.output),
            (self.executable.name(), &self.output),
        )
    }
}

/// Each argument is a name and an output.
pub fn check_same_output(expected: (&str, &str), actual: (&str, &str)) -> Result<(), Error> {
    if expected.1 == actual.1 {
        return Ok(());
    }
    let common = expected.1.chars().zip(actual.1.chars()).take_while(|(a, b)| a == b).count();
    let [expected, actual] = [expected, actual].map(|(name, output)| {
        format!("  {name}: {:?}", output.chars().skip(common.saturating_sub(30)).take(70).collect::<String>())
    });
    Err(Error::Failed(format!("the outputs differ at character {}:\n{expected}\n{actual}", common + 1)))
}

/// The least time of a call over a few short batches, of which `batch` is the first.
pub fn find_minimum_ns(runner: &mut dyn Runner, size: Option<i64>, mut batch: Batch) -> Result<f64, Error> {
    while batch.ns < 50e3 {
        batch = runner.time_batch(size, batch.calls * 4)?;
    }
    let (mut minimum_ns, mut elapsed_ns) = (batch.call_ns(), batch.ns);
    for _ in 0..4 {
        if elapsed_ns < 20e6 {
            batch = runner.time_batch(size, batch.calls)?;
            (minimum_ns, elapsed_ns) = (minimum_ns.min(batch.call_ns()), elapsed_ns + batch.ns);
        }
    }
    Ok(minimum_ns)
}
