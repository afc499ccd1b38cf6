//! The advisor's backend for the lab's `specialize` model of GHC. Its figures are estimates.
//!
//! | step | module |
//! |---|---|
//! | find each function and type that passes a dictionary | `profile` |
//! | write a pragma that is valid at its position | `pragma`, `sources` |
//! | build, count and time sets of pragmas | `trials` |

mod pragma;
mod profile;
mod sources;
mod trials;

use std::collections::BTreeSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;
use std::time::Instant;

use dictlab_advisor::{
    AdviceBackend, AdviceOptions, AdviceResult, Candidate, CandidateId, Measurement, PragmaSet,
    Recommendation, find_advice,
};
use dictlab_driver::Target;
use dictlab_results::advice::{Advice, Backend, GhcBuild, Pragma, Useless};
use dictlab_sampler::Calibration;
use dictlab_toolchain::{Artifact, Ghc, GhcVariant, Toolchain};

use crate::{Error, Lab, describe_machine};
use profile::Profile;
use sources::Edit;
use trials::Trials;

struct LabBackend<'a> {
    trials: Trials<'a>,
    profile: Profile,
    /// Each SPECIALIZE pragma in the source, with the edit that removes it.
    existing_pragmas: Vec<(Useless, Edit)>,
    report_progress: &'a dyn Fn(&str),
}

impl Lab {
    /// Advises from the `specialize` model. `report_progress` is called at the start of each step.
    pub fn advise(
        &self,
        target: &Target,
        options: &AdviceOptions,
        report_progress: &dyn Fn(&str),
    ) -> Result<AdviceResult, Error> {
        let start = Instant::now();
        if options.compare_with_ghc {
            Ghc::new(&self.ghc).list_variants()?;
        }
        report_progress("profiling");
        let (trials, notes) = Trials::start(self, target, options, start)?;
        let existing_pragmas = trials.sources.list_specialize_pragmas();
        let mut backend =
            LabBackend { trials, profile: Profile::default(), existing_pragmas, report_progress };
        let Recommendation { mut advice, pragmas } = find_advice(&mut backend, options.budget)?;

        let LabBackend { trials, profile, .. } = backend;
        if options.compare_with_ghc {
            report_progress("building with GHC");
            advice.ghc = compare_with_ghc(&trials, &pragmas)?;
        }
        let tree = trials.sources.create_tree(&trials.list_edits(&pragmas))?;
        let advice = Advice {
            backend: Backend::Lab,
            kernel: target.name.clone(),
            size: trials.size,
            machine: describe_machine(),
            candidates: profile.candidates,
            patch: String::from_utf8_lossy_owned(tree.format_patch()),
            notes: [notes, advice.notes].concat(),
            ..advice
        };
        Ok(AdviceResult { advice, tree })
    }
}

impl AdviceBackend for LabBackend<'_> {
    type Error = Error;

    fn find_candidates(&mut self) -> Result<Vec<Candidate>, Error> {
        self.profile = Profile::collect(&mut self.trials)?;
        (self.report_progress)("searching");
        let candidates =
            self.trials.edits.iter().zip(&self.profile.pragmas).map(|(Edit { span, text }, facts)| {
                Candidate {
                    pragma: Pragma {
                        text: text.clone(),
                        file: span.file.to_string(),
                        line: span.line,
                        note: facts.note.clone(),
                        ..Pragma::default()
                    },
                    weight: facts.dictionary_calls,
                    prerequisites: facts.callers.iter().copied().map(CandidateId).collect(),
                }
            });
        Ok(candidates.collect())
    }

    fn list_existing_pragmas(&self) -> Vec<Useless> {
        self.existing_pragmas.iter().map(|(pragma, _)| pragma.clone()).collect()
    }

    fn count_overhead(&mut self, added: &PragmaSet, removed: &[usize]) -> Result<Option<u64>, Error> {
        let mut edits = self.trials.list_edits(added);
        edits.extend(removed.iter().map(|&index| &self.existing_pragmas[index].1));
        match self.trials.count_overhead(&edits) {
            Err(Error::Compile(_)) => Ok(None),
            result => result.map(Some),
        }
    }

    fn measure_sets(&mut self, sets: &[PragmaSet]) -> Result<Vec<Measurement>, Error> {
        (self.report_progress)("timing");
        let builds = self.trials.build_sets(sets)?;
        let calibrate = |build| self.trials.workload.calibrate(std::slice::from_ref(build), self.trials.size);
        let calibrations = builds.iter().map(Arc::as_ref).map(calibrate).collect::<Result<Vec<_>, _>>()?;
        let points = self.trials.compare_builds(&calibrations)?.into_iter().zip(&builds);
        Ok(points.map(|(point, build)| Measurement { point, code_hash: hash_code(build) }).collect())
    }

    fn estimate_remaining_builds(&self) -> usize {
        self.trials.time_limit.as_ref().map_or(usize::MAX, |limit| limit.estimate_remaining_builds())
    }
}

/// Of the names and sizes of the functions.
fn hash_code(artifact: &Artifact) -> u64 {
    let functions = BTreeSet::from_iter(
        artifact.summary.functions.iter().map(|function| (&function.name, function.bytes)),
    );
    BuildHasherDefault::<DefaultHasher>::new().hash_one(functions)
}

/// Plain `-O2` before and after, and GHC's blanket flags on the unchanged program.
fn compare_with_ghc(trials: &Trials, advised: &PragmaSet) -> Result<Vec<GhcBuild>, Error> {
    let (ghc, advised) = (Ghc::new(&trials.workload.config.ghc), trials.check(&trials.list_edits(advised))?);
    let variants = [GhcVariant::Plain, GhcVariant::Specialised, GhcVariant::SpecialisedWithoutWorkers];
    let mut before = ghc.build_variants(&trials.workload, &variants)?;
    let mut after = ghc.build_variants(&advised, &variants[..1])?;
    (before[0].name, after[0].name) = ("ghc-before".into(), "ghc-after".into());
    let mut calibrations = Vec::new();
    for alternatives in [&before[..1], &after, &before[1..]] {
        calibrations.push(trials.workload.calibrate(alternatives, trials.size)?);
    }
    let describe_build = |(Calibration { executable, .. }, point): (&Calibration<Artifact>, _)| GhcBuild {
        name: executable.name.clone(),
        note: executable.note.clone().unwrap_or_default(),
        point,
    };
    Ok(calibrations.iter().zip(trials.compare_builds(&calibrations)?).map(describe_build).collect())
}
