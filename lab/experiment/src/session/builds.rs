//! All the builds that measuring one kernel needs.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use dictlab_driver::{Evaluation, Strategy, StrategyId};
use dictlab_results::Code;
use dictlab_toolchain::lab::InstrumentedBuild;
use dictlab_toolchain::{Artifact, LabToolchain, Peer, Toolchain, Workload};
use rayon::prelude::*;

use super::Session;
use crate::Error;
use crate::ablation::STRICT_STEP;
use crate::lazy_reference::{LazyReference, change_evaluation};
use crate::rows::WITNESS;

/// A program that needs laziness may never end under strict evaluation, so its strict step gets little time.
const STRICT_STEP_TIMEOUT: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct Builds {
    /// The strategies that get rows.
    pub requested: Vec<Artifact>,
    /// The steps of the ladder that were not requested.
    pub steps: Vec<Artifact>,
    /// Strict `mono`, below the ladder of a lazy kernel.
    pub strict_step: Option<(Workload, Artifact)>,
    pub instrumented: BTreeMap<String, InstrumentedBuild>,
    pub lazy_reference: Option<LazyReference>,
    pub peers: Vec<Artifact>,
}

impl Session<'_> {
    /// The lab's own builds, made in parallel.
    pub(super) fn build_strategies(&mut self, workload: &Workload) -> Result<Builds, Error> {
        let Some(checked) = workload.checked() else { return Ok(Builds::default()) };
        let plan = self.plan;
        self.kernel.sources = workload.list_sources();
        self.notes.extend(checked.notes());

        let is_requested = |step: &Strategy| plan.strategies.iter().any(|each| each.name == step.name);
        let steps = StrategyId::LADDER.iter().map(|step| step.strategy.to_strategy());
        let steps = steps.filter(|step| plan.ladder && !is_requested(step));
        let timed: Vec<Strategy> = plan.strategies.iter().cloned().chain(steps).collect();
        let witness = WITNESS.to_strategy();
        let counted: BTreeMap<_, _> =
            timed.iter().chain([&witness]).map(|each| (each.name.clone(), each)).collect();

        let build = |strategy| {
            LabToolchain { strategy, detail: plan.detail && is_requested(strategy) }.build(workload)
        };
        let instrument = |(name, strategy)| (name, InstrumentedBuild::build(workload, strategy));
        let ((artifacts, instrumented), lazy_reference): ((Vec<_>, Vec<(String, _)>), _) = rayon::join(
            || {
                rayon::join(
                    || timed.par_iter().map(build).collect(),
                    || counted.into_par_iter().map(instrument).collect(),
                )
            },
            || LazyReference::build(workload, &timed[0]),
        );

        let mut builds = Builds::default();
        for (index, (strategy, outcome)) in timed.iter().zip(artifacts).enumerate() {
            match self.record_failure(Some(&strategy.name), None, outcome)? {
                // Without its baseline no ratio would mean what the others do.
                None if index == 0 => return Ok(Builds::default()),
                None => {}
                Some(artifacts) if is_requested(strategy) => builds.requested.extend(artifacts),
                Some(artifacts) => builds.steps.extend(artifacts),
            }
        }
        for (name, outcome) in instrumented {
            builds
                .instrumented
                .extend(self.record_failure(Some(&name), None, outcome)?.map(|build| (name, build)));
        }
        builds.lazy_reference = lazy_reference?;
        if plan.ladder && workload.is_lazy() {
            let mut strict = change_evaluation(workload, Evaluation::Strict)?;
            strict.config.limits.timeout = Some(STRICT_STEP_TIMEOUT);
            let strategy = Strategy { name: STRICT_STEP.into(), ..StrategyId::Mono.to_strategy() };
            builds.instrumented.insert(strategy.name.clone(), InstrumentedBuild::build(&strict, &strategy)?);
            let artifact = LabToolchain::new(&strategy).build_artifact(&strict)?;
            builds.strict_step = Some((strict, artifact));
        }
        if plan.detail {
            let mut names = BTreeSet::new();
            let list_code = |artifact: &Artifact| {
                Some(Code {
                    strategy: artifact.name.clone(),
                    functions: artifact.lab_build()?.list_functions(),
                })
            };
            self.kernel.code = builds
                .requested
                .iter()
                .filter(|each| names.insert(&each.name))
                .filter_map(list_code)
                .collect();
        }
        Ok(builds)
    }

    pub(super) fn build_peers(
        &mut self,
        workload: &Workload,
        peers: &[(Peer, Box<dyn Toolchain>)],
    ) -> Result<Vec<Artifact>, Error> {
        let mut artifacts = Vec::new();
        for (peer, toolchain) in peers {
            (self.report_progress)(&format!("building for {peer}"));
            match self.record_failure(Some(&peer.to_string()), None, toolchain.build(workload))? {
                Some(built) if built.is_empty() => {
                    self.notes.push(format!("{} has no {peer} twin.", self.kernel.name))
                }
                built => artifacts.extend(built.into_iter().flatten()),
            }
        }
        Ok(artifacts)
    }
}
