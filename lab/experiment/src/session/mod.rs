//! One kernel, from source to rows: build everything, check the outputs, then time, then count.
//!
//! The steps never overlap, so nothing is compiled or counted while anything is timed.

mod builds;
mod counts;

use std::collections::BTreeSet;
use std::slice;

use dictlab_driver::{Entry, Target};
use dictlab_results::{Failure, Kernel, Mark, Results, Row};
use dictlab_sampler::{Calibration, measure_growth};
use dictlab_toolchain::{Artifact, Ghc, Peer, Toolchain, Workload};

use self::builds::Builds;
use crate::lazy_reference::LazyWork;
use crate::rows::{Measurement, RowContext, WITNESS, create_rows};
use crate::{Error, Lab, Plan, ablation};

pub struct Session<'a> {
    lab: &'a Lab,
    plan: &'a Plan,
    target: &'a Target,
    report_progress: &'a dyn Fn(&str),
    kernel: Kernel,
    rows: Vec<Row>,
    failures: Vec<Failure>,
    notes: Vec<String>,
}

impl<'a> Session<'a> {
    pub fn new(
        lab: &'a Lab,
        plan: &'a Plan,
        target: &'a Target,
        name: &str,
        report_progress: &'a dyn Fn(&str),
    ) -> Self {
        let kernel = Kernel {
            name: name.into(),
            title: target.about.title.clone(),
            teaches: target.about.teaches.clone(),
            bundled: target.bundled,
            ..Kernel::default()
        };
        Session { lab, plan, target, report_progress, kernel, rows: vec![], failures: vec![], notes: vec![] }
    }

    /// Keeps the sizes that had finished even if it returns an error.
    pub fn measure_into(
        mut self,
        peers: &[(Peer, Box<dyn Toolchain>)],
        results: &mut Results,
    ) -> Result<(), Error> {
        let outcome = self.measure_kernel(peers);
        let outcome = self.record_failure(None, None, outcome);
        results.kernels.push(self.kernel);
        results.results.extend(self.rows);
        results.failures.extend(self.failures);
        results.notes.extend(self.notes);
        outcome.map(drop)
    }

    /// Records an error and returns `None`, unless the error must end the whole run.
    fn record_failure<T>(
        &mut self,
        strategy: Option<&str>,
        size: Option<i64>,
        outcome: Result<T, Error>,
    ) -> Result<Option<T>, Error> {
        let error = match outcome {
            Ok(value) => return Ok(Some(value)),
            Err(error @ Error::Usage(_)) => return Err(error),
            Err(error) => error,
        };
        self.lab.cancellation.check_cancelled()?;
        let message = error.to_string().trim_prefix("error: ").trim_end().to_string();
        if !self.failures.iter().any(|failure| failure.size == size && failure.message == message) {
            let (kernel, strategy) = (self.kernel.name.clone(), strategy.map(String::from));
            self.failures.push(Failure { kernel, strategy, size, message });
        }
        Ok(None)
    }

    fn measure_kernel(&mut self, peers: &[(Peer, Box<dyn Toolchain>)]) -> Result<(), Error> {
        self.lab.cancellation.check_cancelled()?;
        (self.report_progress)("building");
        let has_ghc = peers.iter().any(|(peer, _)| *peer == Peer::Ghc);
        let checked = match Workload::check(self.lab, self.target) {
            Err(error @ Error::Compile(_)) if has_ghc && self.target.package.is_some() => {
                let (kernel, error) = (&self.kernel.name, error.to_string());
                let reason = error.trim_prefix("error: ").lines().next().unwrap_or_default();
                self.notes
                    .push(format!("{kernel} has only GHC's rows, since the lab cannot compile it: {reason}"));
                None
            }
            outcome => self.record_failure(None, None, outcome)?,
        };
        let workload = match checked {
            Some(workload) => workload,
            None if has_ghc => Ghc::check_workload(self.lab, self.target)?,
            None => return Ok(()),
        };
        self.kernel.lazy = workload.is_lazy();
        let builds = self.build_strategies(&workload)?;
        let builds = Builds { peers: self.build_peers(&workload, peers)?, ..builds };
        for size in self.select_sizes(&workload, &builds)? {
            let outcome = self.measure_size(&workload, &builds, size);
            self.record_failure(None, size, outcome)?;
        }
        Ok(())
    }

    /// In ascending order. Also chooses the size that stands for the kernel.
    fn select_sizes(&mut self, workload: &Workload, builds: &Builds) -> Result<BTreeSet<Option<i64>>, Error> {
        let largest = self.plan.sizes.iter().max().copied();
        self.notes.extend(workload.explain_unused_size(largest));
        let others = match largest {
            _ if workload.entry == Entry::Main => &[][..],
            None if self.plan.scaling => &self.target.about.sizes,
            _ => &self.plan.sizes,
        };
        // If the lab cannot run the program, a peer still may.
        for artifacts in [&builds.requested, &builds.peers].into_iter().filter(|each| !each.is_empty()) {
            let size = workload.select_size(largest, || {
                (self.report_progress)("finding a size");
                Ok(artifacts)
            });
            if let Some(size) = self.record_failure(None, None, size)? {
                self.kernel.size = size;
                return Ok(others.iter().copied().map(Some).chain([size]).collect());
            }
        }
        Ok(BTreeSet::new())
    }

    /// The artifacts that run, and give the same output.
    fn calibrate_all<'b>(
        &mut self,
        workload: &Workload,
        builds: &'b Builds,
        size: Option<i64>,
    ) -> Result<Vec<Calibration<'b, Artifact>>, Error> {
        let has_ladder = size == self.kernel.size;
        let mut calibrations: Vec<Calibration<Artifact>> = Vec::new();
        for artifact in builds.requested.iter().chain(builds.steps.iter().filter(|_| has_ladder)) {
            let outcome = workload.calibrate(slice::from_ref(artifact), size);
            match (self.record_failure(Some(&artifact.name), size, outcome)?, calibrations.first()) {
                // The baseline failed, and the others would only fail again as slowly.
                (None, None) => break,
                (None, Some(_)) => {}
                (Some(calibration), baseline) => {
                    baseline.map_or(Ok(()), |baseline| calibration.check_same_output(baseline))?;
                    calibrations.push(calibration);
                }
            }
        }
        let lazy_mono = calibrations.iter().find(|each| ablation::is_first_step(each.executable));
        if let (Some((strict, artifact)), Some(lazy), true) = (&builds.strict_step, lazy_mono, has_ladder) {
            // The step stands for the cost of thunks only if strict evaluation does the same work.
            let is_comparable =
                |step: &Calibration<_>| step.output == lazy.output && step.call_ns < 2.0 * lazy.call_ns;
            calibrations.extend(strict.calibrate(slice::from_ref(artifact), size).ok().filter(is_comparable));
        }
        for alternatives in builds.peers.chunk_by(|a, b| a.name == b.name) {
            let outcome = workload.calibrate(alternatives, size).and_then(|calibration| {
                calibrations.first().map_or(Ok(()), |baseline| calibration.check_same_output(baseline))?;
                Ok(calibration)
            });
            calibrations.extend(self.record_failure(Some(&alternatives[0].name), size, outcome)?);
        }
        Ok(calibrations)
    }

    /// `None` where there is nothing to compare a strict baseline with.
    fn measure_lazy_work(
        &mut self,
        builds: &Builds,
        baseline: &Calibration<Artifact>,
    ) -> Result<Option<LazyWork>, Error> {
        let Some(reference) = builds.lazy_reference.as_ref().filter(|_| !baseline.executable.is_lazy) else {
            return Ok(None);
        };
        let work = reference.measure_work(baseline)?;
        if work.is_none() {
            let kernel = &self.kernel.name;
            self.notes.push(format!("{kernel} exceeds a limit under lazy evaluation, so its strict rows were not checked against it."));
        }
        Ok(work)
    }

    fn measure_size(&mut self, workload: &Workload, builds: &Builds, size: Option<i64>) -> Result<(), Error> {
        (self.report_progress)(&size.map_or("timing main".into(), |size| format!("timing size {size}")));
        let calibrations = self.calibrate_all(workload, builds, size)?;
        let Some(baseline) = calibrations.first() else { return Ok(()) };
        let lazy_work = self.measure_lazy_work(builds, baseline)?;
        let sampler = self.plan.create_sampler(self.lab, calibrations.len());
        let growths =
            size.map(|size| measure_growth(&calibrations, size, &sampler.config)).transpose()?.flatten();
        let samples = sampler.sample(&calibrations)?;

        let timed: Vec<&Artifact> = calibrations.iter().map(|each| each.executable).collect();
        let events = self.count_events(builds, &timed, size)?;
        let counts = self.count_instructions(&timed, size)?;
        let mut measurements: Vec<Measurement> = (calibrations.iter().zip(&samples.series).enumerate())
            .map(|(index, (calibration, series))| Measurement {
                calibration,
                series,
                estimate: samples.compute_estimate(index),
                growth: growths.as_ref().map(|growths| growths[index]),
                events: events.get(&calibration.executable.name),
                counts: counts.get(&calibration.executable.name),
            })
            .collect();
        if self.plan.ladder && size == self.kernel.size {
            self.kernel.ladder = ablation::compute_ablation(&measurements, samples.analysis, size);
        }
        let has_row = |name: &str| builds.requested.iter().chain(&builds.peers).any(|each| each.name == name);
        measurements.retain(|each| has_row(&each.artifact().name));
        let context = RowContext {
            kernel: &self.kernel.name,
            has_input: size.is_some() || !self.lab.input.is_empty(),
            witness_calls: events.get(WITNESS.name()).map(|events| events.count(Mark::MethodCall)),
            lazy_work,
        };
        self.rows.extend(create_rows(&context, &measurements));
        Ok(())
    }
}
