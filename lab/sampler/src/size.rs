//! Finds a size at which a kernel is long enough to time.

use std::time::Duration;

use crate::{Error, Executable, Placement, Runner, RunnerConfig};

/// One more step must not cost the whole timeout.
const STEP_TIMEOUT: Duration = Duration::from_secs(2);

/// Every automatic size. The steps are short at first, since the cost may be exponential.
pub fn list_sizes() -> impl Iterator<Item = i64> {
    [1, 2, 3, 4, 6, 8, 10, 12, 15, 20, 25, 30, 40, 50, 100, 300]
        .into_iter()
        .chain((3..=9).map(|exponent| 10_i64.pow(exponent)))
}

/// The first automatic size at which some executable's call is long enough to time.
///
/// Allocation usually decides before time does. It is exact, so two runs choose the same size.
pub fn find_size(executables: &[impl Executable], config: &RunnerConfig) -> Result<i64, Error> {
    let spawn_all = || -> Result<Vec<_>, _> {
        executables.iter().map(|each| each.spawn(config, Placement::default())).collect()
    };
    let mut runners = spawn_all()?;
    let (mut chosen, mut fixed_cost, mut first_failure) = (None, None, None);
    for size in list_sizes() {
        let (ns, allocated_bytes) = match measure_maximum_cost(&mut runners, size) {
            Ok(cost) => cost,
            // A kernel may refuse sizes that are too small for it.
            Err(error @ Error::Failed(_)) if chosen.is_none() && size < 1000 => {
                first_failure.get_or_insert(error);
                runners = spawn_all()?;
                continue;
            }
            Err(error @ (Error::Failed(_) | Error::Exhausted(_))) => {
                return chosen.ok_or(first_failure.unwrap_or(error));
            }
            Err(error) => return Err(error),
        };
        chosen = Some(size);
        // What the smallest size costs is set-up, which must not be most of what is measured.
        let (fixed_ns, fixed_bytes) = *fixed_cost.get_or_insert((ns, allocated_bytes));
        if allocated_bytes >= 250_000 + 4 * fixed_bytes || ns >= (500e3 + 4.0 * fixed_ns).min(50e6) {
            break;
        }
        runners.iter_mut().for_each(|runner| runner.set_timeout(config.timeout.min(STEP_TIMEOUT)));
    }
    Ok(chosen.expect("the list of sizes is not empty"))
}

/// The most time and the most allocation of any runner's call.
pub fn measure_maximum_cost(runners: &mut [Box<dyn Runner>], size: i64) -> Result<(f64, u64), Error> {
    let (mut ns, mut allocated_bytes) = (0.0_f64, 0);
    for runner in runners {
        let (first, second) = (runner.time_batch(Some(size), 1)?, runner.time_batch(Some(size), 1)?);
        ns = ns.max(first.ns.min(second.ns));
        allocated_bytes = allocated_bytes.max(second.allocated_bytes.unwrap_or(0));
    }
    Ok((ns, allocated_bytes))
}
