//! One kernel under one strategy, for an outside harness such as criterion or gungraun.

use std::slice;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use dictlab_driver::{Strategy, Target};
use dictlab_results::Ratio;
use dictlab_sampler::{
    Calibration, Cores, Executable, Host, Placement, Runner, check_same_output, sample_steady_state,
};
use dictlab_toolchain::lab::CountingCommand;
use dictlab_toolchain::{Artifact, LabToolchain, Workload};
use rayon::prelude::*;

use crate::lazy_reference::LazyReference;
use crate::{Error, Lab, Plan};

/// A kernel that is ready to be built under any strategy.
pub struct Subject {
    workload: Arc<Workload>,
    /// `None` where all of `main` is measured.
    size: Option<i64>,
    /// The name and output of the first strategy that was built.
    expected: OnceLock<(String, String)>,
}

pub struct Benchmark {
    workload: Arc<Workload>,
    size: Option<i64>,
    strategy: Strategy,
    artifact: Artifact,
    call_ns: f64,
}

/// A worker in its steady state.
pub struct Timer {
    runner: Box<dyn Runner>,
    cores: Cores,
    size: Option<i64>,
}

impl Lab {
    /// Checks a kernel, and selects its size.
    pub fn prepare_subject(&self, target: &Target) -> Result<Subject, Error> {
        self.check_host()?;
        let workload = Workload::check(self, target)?;
        // By the default strategies, so that the size does not depend on which are then timed.
        let size = workload.select_size(None, || -> Result<Vec<_>, _> {
            let strategies = Plan::default().strategies;
            strategies.par_iter().map(|each| LabToolchain::new(each).build_artifact(&workload)).collect()
        })?;
        Ok(Subject { workload: Arc::new(workload), size, expected: OnceLock::new() })
    }

    /// Times any two benchmarks side by side, as `measure` times strategies: two versions of a source,
    /// say, or two sizes. Returns the second's time over the first's.
    pub fn measure_ratio(&self, first: &Benchmark, second: &Benchmark, plan: &Plan) -> Result<Ratio, Error> {
        let samples = plan.create_sampler(self, 2).sample(&[first.calibrate()?, second.calibrate()?])?;
        Ok(samples.compute_estimate(1).vs_baseline.expect("the second is not the baseline"))
    }
}

impl Subject {
    /// Fails if the output is not that of the first strategy that was built.
    pub fn build_benchmark(&self, strategy: &Strategy) -> Result<Benchmark, Error> {
        let artifact = LabToolchain::new(strategy).build_artifact(&self.workload)?;
        let Calibration { output, call_ns, .. } =
            self.workload.calibrate(slice::from_ref(&artifact), self.size)?;
        let (first, expected) = self.expected.get_or_init(|| (strategy.name.clone(), output.clone()));
        check_same_output((first, expected), (&strategy.name, &output))?;
        Ok(Benchmark {
            workload: self.workload.clone(),
            size: self.size,
            strategy: strategy.clone(),
            artifact,
            call_ns,
        })
    }
}

impl Benchmark {
    fn calibrate(&self) -> Result<Calibration<'_, Artifact>, Error> {
        self.workload.calibrate(slice::from_ref(&self.artifact), self.size)
    }

    /// Whether it is strict and takes over twice the time of a lazy build. Fails if their outputs differ.
    pub fn detect_extra_work(&self) -> Result<bool, Error> {
        let Some(reference) = LazyReference::build(&self.workload, &self.strategy)? else { return Ok(false) };
        let strict = self.calibrate()?;
        Ok(reference
            .measure_work(&strict)?
            .is_some_and(|work| work.is_exceeded_by_time(strict.call_ns.min(self.call_ns))))
    }

    /// A fresh process, with the order of functions that `layout_seed` gives.
    pub fn start_timer(&self, layout_seed: u64) -> Result<Timer, Error> {
        let (config, size) = (self.workload.config.runner_config(), self.size);
        let mut runner =
            self.artifact.spawn(&config, Placement { layout_seed: Some(layout_seed), core: None })?;
        let mut cores = Cores::new()?;
        cores.run_on_idle_core(&mut *runner, |runner| sample_steady_state(runner, size, self.call_ns))?;
        Ok(Timer { runner, cores, size })
    }

    pub fn create_counting_command(&self) -> Result<CountingCommand, Error> {
        self.artifact.lab_build().expect("the lab built it").create_counting_command(self.size)
    }
}

impl Timer {
    /// The time of `calls` consecutive calls, for criterion's `iter_custom`.
    pub fn time_calls(&mut self, calls: u64) -> Result<Duration, Error> {
        let page_faults = self.runner.count_page_faults();
        let mut time_batch = |runner: &mut dyn Runner| {
            self.cores.run_on_idle_core(runner, |runner| runner.time_batch(self.size, calls))
        };
        let mut batch = time_batch(&mut *self.runner)?;
        // A long run may grow the heap further than the warm-up did.
        if self.runner.count_page_faults() != page_faults {
            batch = time_batch(&mut *self.runner)?;
        }
        Ok(Duration::from_nanos(batch.ns as u64))
    }
}
