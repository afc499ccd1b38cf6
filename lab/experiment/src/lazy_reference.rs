//! Checks a strict measurement against lazy evaluation, which is what the program means.
//!
//! ```text
//! found = foldr (\x rest -> x > 10 || rest) False [1 .. n]     -- 11 steps in Haskell, n under --strict
//! ```
//!
//! Time shows extra work of any kind, but only in the strategy that is timed. Dictionary calls show the work
//! that an optimiser removes from the baseline and cannot remove from generic code.

use std::slice;

use dictlab_driver::{Evaluation, Strategy, StrategyId};
use dictlab_results::Mark;
use dictlab_sampler::{Calibration, check_same_output};
use dictlab_toolchain::lab::InstrumentedBuild;
use dictlab_toolchain::{Artifact, LabToolchain, Workload};

use crate::Error;

/// Smaller differences are fixed costs of a call, not work.
const NEGLIGIBLE_NS: f64 = 200.0;
const NEGLIGIBLE_CALLS: u64 = 50;

pub struct LazyReference {
    workload: Workload,
    baseline: Artifact,
    instrumented: InstrumentedBuild,
}

/// The cost of one lazy call.
#[derive(Clone, Copy, Debug)]
pub struct LazyWork {
    baseline_ns: f64,
    dictionary_calls: u64,
}

impl LazyWork {
    pub fn is_exceeded_by_time(self, baseline_ns: f64) -> bool {
        baseline_ns > 2.0 * self.baseline_ns + NEGLIGIBLE_NS
    }

    pub fn is_exceeded_by_calls(self, dictionary_calls: Option<u64>) -> bool {
        dictionary_calls.is_some_and(|calls| calls > 2 * self.dictionary_calls + NEGLIGIBLE_CALLS)
    }
}

/// The same program under the other evaluation.
pub fn change_evaluation(workload: &Workload, evaluation: Evaluation) -> Result<Workload, Error> {
    let mut config = workload.config.clone();
    config.options.evaluation = Some(evaluation);
    Workload::check(&config, &workload.target)
}

impl LazyReference {
    /// `None` for a workload that is lazy already.
    pub fn build(strict: &Workload, baseline: &Strategy) -> Result<Option<LazyReference>, Error> {
        if strict.is_lazy() {
            return Ok(None);
        }
        let workload = change_evaluation(strict, Evaluation::Lazy)?;
        let (baseline, instrumented) = rayon::join(
            || LabToolchain::new(baseline).build_artifact(&workload),
            || InstrumentedBuild::build(&workload, &StrategyId::Dict.to_strategy()),
        );
        Ok(Some(LazyReference { baseline: baseline?, instrumented: instrumented?, workload }))
    }

    /// Fails if the outputs differ. `None` if the lazy run exceeds a limit, as a chain of thunks can.
    pub fn measure_work(&self, strict: &Calibration<Artifact>) -> Result<Option<LazyWork>, Error> {
        let measure = || {
            let lazy = self.workload.calibrate(slice::from_ref(&self.baseline), strict.size)?;
            check_same_output(("lazy", &lazy.output), ("strict", &strict.output))?;
            let dictionary_calls = self.instrumented.count_events(strict.size)?.count(Mark::MethodCall);
            Ok(LazyWork { baseline_ns: lazy.call_ns, dictionary_calls })
        };
        match measure() {
            Err(Error::Exhausted(_)) => Ok(None),
            outcome => outcome.map(Some),
        }
    }
}
