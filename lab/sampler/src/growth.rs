//! How time grows with the size, which shows whether an optimiser removed the work.

use std::time::Duration;

use crate::calibration::find_minimum_ns;
use crate::size::{list_sizes, measure_maximum_cost};
use crate::warm_up::warm_up_jit;
use crate::{Calibration, Error, Executable, Placement, RunnerConfig};

/// One executable's time at two sizes, the second four times the first.
#[derive(Clone, Copy, Debug)]
pub struct Growth {
    small_ns: f64,
    large_ns: f64,
}

impl Growth {
    fn factor(self) -> f64 {
        self.large_ns / self.small_ns
    }

    /// Flat beside one that grows, or growing by a lower power and already far ahead.
    pub fn is_optimized_away(self, all: &[Growth]) -> bool {
        all.iter().any(|other| {
            let flat = self.factor() < 1.3 && other.factor() > 2.0 && other.large_ns > 2.0 * self.large_ns;
            flat || (other.factor() > 3.0 * self.factor() && other.large_ns > 100.0 * self.large_ns)
        })
    }

    pub fn is_flat(self) -> bool {
        self.factor() < 1.05
    }
}

/// The growth of each executable near `size`, or `None` if the kernel fails at the other sizes.
pub fn measure_growth<E: Executable>(
    calibrations: &[Calibration<E>],
    size: i64,
    config: &RunnerConfig,
) -> Result<Option<Vec<Growth>>, Error> {
    match time_two_sizes(calibrations, size, config) {
        Err(Error::Failed(_) | Error::Exhausted(_)) => Ok(None),
        outcome => outcome.map(Some),
    }
}

fn time_two_sizes<E: Executable>(
    calibrations: &[Calibration<E>],
    size: i64,
    config: &RunnerConfig,
) -> Result<Vec<Growth>, Error> {
    let mut slowest_ns = calibrations.iter().map(|each| each.call_ns).fold(0.0, f64::max);
    let mut runners = Vec::new();
    for Calibration { executable, .. } in calibrations {
        let mut runner = executable.spawn(config, Placement::default())?;
        warm_up_jit(*executable, &mut *runner, Some(size))?;
        runner.set_timeout(Duration::from_secs(1) + Duration::from_nanos(10 * slowest_ns as u64));
        runners.push(runner);
    }
    // In a very short call the fixed costs hide the growth, so then look at larger sizes.
    let mut large = size.max(4);
    for larger in list_sizes().skip_while(|&larger| larger <= size.max(4)) {
        if slowest_ns >= 5e3 {
            break;
        }
        (large, slowest_ns) = (larger, measure_maximum_cost(&mut runners, larger)?.0);
    }
    // Noise only adds time, so the minimum of several attempts is best. Most kernels need one attempt, and
    // a label needs all of them to agree.
    let mut growths = vec![Growth { small_ns: f64::INFINITY, large_ns: f64::INFINITY }; runners.len()];
    for _ in 0..8 {
        for (runner, growth) in runners.iter_mut().zip(&mut growths) {
            for (size, minimum_ns) in [(large, &mut growth.large_ns), (large / 4, &mut growth.small_ns)] {
                let first = runner.time_batch(Some(size), 1)?;
                *minimum_ns = minimum_ns.min(find_minimum_ns(&mut **runner, Some(size), first)?);
            }
        }
        let is_suspect = growths.iter().any(|growth| growth.is_flat() || growth.is_optimized_away(&growths));
        if !is_suspect || slowest_ns > 100e6 {
            break;
        }
    }
    Ok(growths)
}
