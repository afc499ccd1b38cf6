//! Builds the program with a set of pragmas in its source, and counts or times it.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use dictlab_advisor::{AdviceOptions, PragmaSet, TimeLimit, compute_points};
use dictlab_driver::{Strategy, StrategyId, Target};
use dictlab_results::Mark;
use dictlab_results::advice::Point;
use dictlab_sampler::Calibration;
use dictlab_toolchain::lab::InstrumentedBuild;
use dictlab_toolchain::{Artifact, LabToolchain, Workload};
use rayon::prelude::*;

use super::sources::{Edit, Sources};
use crate::{Error, Lab};

/// What a dictionary costs at run time, and a specialisation can remove.
const OVERHEAD: [Mark; 6] =
    [Mark::MethodCall, Mark::ClosureCall, Mark::DictionaryBuild, Mark::Box, Mark::CachedBox, Mark::Cell];

pub struct Trials<'a> {
    lab: &'a Lab,
    options: &'a AdviceOptions,
    pub sources: Sources,
    pub strategy: Strategy,
    pub workload: Workload,
    pub size: Option<i64>,
    pub time_limit: Option<TimeLimit>,
    /// One for each candidate.
    pub edits: Vec<Edit>,
    builds: Mutex<BTreeMap<PragmaSet, Arc<Artifact>>>,
}

impl<'a> Trials<'a> {
    /// Builds the unchanged program and selects the size. Also returns notes for the user.
    pub fn start(
        lab: &'a Lab,
        target: &Target,
        options: &'a AdviceOptions,
        start: Instant,
    ) -> Result<(Self, Vec<String>), Error> {
        lab.check_host()?;
        let workload = Workload::check(lab, target)?;
        let strategy = StrategyId::Specialize.to_strategy();
        let unchanged = LabToolchain::new(&strategy).build_artifact(&workload)?;
        let build_time = start.elapsed();
        let mut notes = workload.require_checked()?.notes();
        notes.push(String::from(match workload.is_lazy() {
            true => "The advice comes from lazy evaluation, as under GHC.",
            false => "The advice comes from strict evaluation, which predicts GHC less well than lazy.",
        }));
        notes.extend(workload.explain_unused_size(options.size));
        let size = workload.select_size(options.size, || Ok(std::slice::from_ref(&unchanged)))?;
        // A program that fails should do so here, within the usual timeout.
        let call_ns = workload.calibrate(std::slice::from_ref(&unchanged), size)?.call_ns;
        let time_limit = TimeLimit::new(options, start, build_time, Duration::from_nanos(call_ns as u64));
        let builds = Mutex::new([(PragmaSet::new(), Arc::new(unchanged))].into());
        let sources = Sources::new(target, workload.require_checked()?);
        Ok((
            Trials { lab, options, sources, strategy, workload, size, time_limit, edits: Vec::new(), builds },
            notes,
        ))
    }

    pub fn list_edits(&self, set: &PragmaSet) -> Vec<&Edit> {
        set.iter().map(|id| &self.edits[id.0]).collect()
    }

    pub fn check(&self, edits: &[&Edit]) -> Result<Workload, Error> {
        Workload::check(self.lab, &self.sources.create_target(edits))
    }

    /// The calls, boxes and thunks of one run.
    pub fn count_overhead(&self, edits: &[&Edit]) -> Result<u64, Error> {
        let events =
            InstrumentedBuild::build(&self.check(edits)?, &self.strategy)?.count_events(self.size)?;
        Ok(OVERHEAD.into_iter().map(|kind| events.count(kind)).sum())
    }

    /// Each set is built once, however often it is requested.
    pub fn build_sets(&self, sets: &[PragmaSet]) -> Result<Vec<Arc<Artifact>>, Error> {
        let lock_builds = || self.builds.lock().expect("no build has panicked");
        let build_set = |set: &PragmaSet| {
            if let Some(build) = lock_builds().get(set) {
                return Ok(build.clone());
            }
            let build = Arc::new(
                LabToolchain::new(&self.strategy).build_artifact(&self.check(&self.list_edits(set))?)?,
            );
            lock_builds().insert(set.clone(), build.clone());
            Ok(build)
        };
        sets.par_iter().map(build_set).collect()
    }

    /// Checks that the outputs agree, and times the builds against the first: twice, if the times are noisy.
    pub fn compare_builds(&self, calibrations: &[Calibration<Artifact>]) -> Result<Vec<Point>, Error> {
        calibrations.iter().try_for_each(|calibration| calibration.check_same_output(&calibrations[0]))?;
        let code_bytes =
            Vec::from_iter(calibrations.iter().map(|each| each.executable.summary.code_bytes.unwrap_or(0)));
        let sample_points = |seconds: f64| -> Result<Vec<Point>, Error> {
            let sampler = AdviceOptions { seconds, ..*self.options }.create_sampler(self.lab.runner_config());
            Ok(compute_points(&sampler.sample(calibrations)?, &code_bytes))
        };
        let points = sample_points(self.options.seconds)?;
        if self.time_limit.is_none() && points.iter().any(Point::is_noisy) {
            return sample_points(self.options.seconds * 1.5);
        }
        Ok(points)
    }
}
