//! The advisor's backend for GHC. Every count and time is from a build of the edited working copy.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::time::Instant;

use dictlab_advisor::{
    AdviceBackend, AdviceOptions, AdviceResult, Candidate, Measurement, PragmaSet, Recommendation, TextEdit,
    TimeLimit, find_advice,
};
use dictlab_results::advice::{self, Advice, Backend, GhcBuild, Useless};
use dictlab_results::profile::{Cause, FunctionProfile};
use dictlab_results::{Place, show};
use dictlab_sampler::{self as sampler, check_same_output};

use crate::budget::BuildBudget;
use crate::counts::RunCounts;
use crate::diagnosis::describe_functions;
use crate::discovery::{SIGNIFICANT_SHARE, list_hot_functions};
use crate::profiler::Profiler;
use crate::program::DefinitionId;
use crate::tactics::Tactic;
use crate::timing::TimedBuild;
use crate::wording::{Sources, Wording};
use crate::working_copy::FileEdits;
use crate::{BLANKET_FLAGS, Error, Project, ProjectOptions, ReportProgress};

/// In a shorter run, process start-up hides much of any gain.
const SHORT_RUN_NS: f64 = 20e6;

pub(crate) struct Proposal {
    pub tactic: Tactic,
    pub wording: Wording,
    /// The definition that it should make faster.
    pub subject: DefinitionId,
    pub weight: u64,
}

pub(crate) struct GhcBackend<'a> {
    pub project: Project,
    pub profiler: Profiler,
    pub sources: Sources,
    pub budget: BuildBudget,
    /// One for each candidate.
    pub proposals: Vec<Proposal>,
    pub tried_definitions: BTreeSet<DefinitionId>,
    pub notes: Vec<String>,
    options: &'a AdviceOptions,
    report_progress: ReportProgress<'a>,
    size: Option<i64>,
    existing_pragmas: Vec<(Useless, PathBuf, TextEdit)>,
    /// By the added and the removed pragmas.
    counts: BTreeMap<(PragmaSet, Vec<usize>), RunCounts>,
    builds: BTreeMap<PragmaSet, TimedBuild>,
}

/// The size of `kernel` is that of `project_options`.
pub fn advise(
    project_options: &ProjectOptions,
    options: &AdviceOptions,
    report_progress: ReportProgress,
) -> Result<AdviceResult, Error> {
    let mut backend = GhcBackend::start(project_options, options, report_progress)?;
    let Recommendation { mut advice, pragmas } = find_advice(&mut backend, options.budget)?;
    merge_superseded_pragmas(&mut advice);
    advice.unresolved = backend.list_unresolved(&pragmas)?;
    if options.compare_with_ghc {
        advice.ghc = backend.compare_with_blanket_flags(&pragmas)?;
    }
    let edits = backend.collect_edits(&pragmas, &[]);
    let tree = backend.project.copy.create_tree(&edits);
    let advice = Advice {
        backend: Backend::Ghc,
        ghc_version: Some(backend.project.get_ghc_version().into()),
        kernel: backend.project.name.clone(),
        size: backend.size,
        candidates: backend.describe_candidates(),
        patch: String::from_utf8_lossy_owned(tree.format_patch()),
        notes: [backend.notes, advice.notes].concat(),
        ..advice
    };
    Ok(AdviceResult { advice, tree })
}

impl<'a> GhcBackend<'a> {
    fn start(
        project_options: &ProjectOptions,
        options: &'a AdviceOptions,
        report_progress: ReportProgress<'a>,
    ) -> Result<Self, Error> {
        let start = Instant::now();
        let deadline = options.time_limit.map(|limit| start + limit);
        report_progress("configuring");
        let mut project = Project::open_with_deadline(project_options, deadline)?;
        // This build comes first because it also builds the dependencies, which are not part of the compile time.
        report_progress("building with the profiling plugin");
        let profiler = Profiler::start(&project)?;
        report_progress("building the unchanged program");
        let build_start = Instant::now();
        let artifact = project.build(&[])?;
        let build_time = build_start.elapsed();

        report_progress("profiling");
        let size = match project_options.size {
            _ if !project.has_kernel_entry() => None,
            None => Some(project.find_size(&artifact)?),
            size => size,
        };
        let unchanged = project.calibrate(&artifact, size)?;
        let run_start = Instant::now();
        let (counts, output) = profiler.run(&project, size)?;
        let run_time = run_start.elapsed().max(std::time::Duration::from_nanos(unchanged.run_ns as u64));
        check_same_output(("first run", &unchanged.output), ("second run", &output)).map_err(|error| {
            sampler::Error::Failed(format!(
                "the program is not deterministic, so an edit cannot be checked against its output: {error}"
            ))
        })?;
        // From here on the budget keeps the time limit, so that it ends in an answer and not an error.
        project.compiler.deadline = None;

        let mut notes = Vec::from_iter(project.explain_unused_size());
        if unchanged.run_ns < SHORT_RUN_NS {
            let time = show::time(unchanged.run_ns);
            notes.push(format!(
                "A run takes only {time}, so process start-up hides part of any gain: give it a larger input."
            ));
        }
        let sources = Sources::read(&profiler.program, &mut project);
        Ok(GhcBackend {
            budget: BuildBudget::new(
                TimeLimit::new(options, start, build_time, run_time),
                artifact.compile_ms,
            ),
            existing_pragmas: sources.list_specialize_pragmas(),
            counts: BTreeMap::from([(Default::default(), counts)]),
            builds: BTreeMap::from([(PragmaSet::new(), unchanged)]),
            proposals: Vec::new(),
            tried_definitions: BTreeSet::new(),
            project,
            profiler,
            sources,
            notes,
            options,
            report_progress,
            size,
        })
    }

    pub fn get_unchanged_counts(&self) -> &RunCounts {
        &self.counts[&Default::default()]
    }

    fn collect_edits(&self, added: &PragmaSet, removed: &[usize]) -> FileEdits {
        let proposals = Vec::from_iter(added.iter().map(|id| &self.proposals[id.0]));
        // A function may have only one of the two pragmas.
        let is_superseded = |proposal: &Proposal| matches!(proposal.tactic, Tactic::Inlinable(id) if proposals.iter().any(|other| other.tactic == Tactic::Inline(id)));
        let wordings =
            proposals.iter().filter(|proposal| !is_superseded(proposal)).map(|proposal| &proposal.wording);
        let additions = wordings.flat_map(|wording| wording.edits.iter().map(|edit| (&wording.file, edit)));
        let removals =
            removed.iter().map(|&index| (&self.existing_pragmas[index].1, &self.existing_pragmas[index].2));
        let mut edits = FileEdits::new();
        for (file, edit) in additions.chain(removals) {
            let file_edits = edits.entry(file.clone()).or_default();
            if !file_edits.contains(edit) {
                file_edits.push(edit.clone());
            }
        }
        // At one position, file pragmas must precede imports, and imports declarations.
        let get_rank = |edit: &TextEdit| match edit {
            TextEdit::Insert { text, .. } => {
                ["{-# OPTIONS_GHC", "import "].map(|prefix| !text.starts_with(prefix))
            }
            _ => [true; 2],
        };
        edits.values_mut().for_each(|file_edits| file_edits.sort_by_key(get_rank));
        edits
    }

    /// `None` if the edits change the program's output.
    pub fn profile_edits(
        &mut self,
        added: &PragmaSet,
        removed: &[usize],
    ) -> Result<Option<RunCounts>, Error> {
        let key = (added.clone(), removed.to_vec());
        if let Some(counts) = self.counts.get(&key) {
            return Ok(Some(counts.clone()));
        }
        (self.report_progress)(&format!("profiling with {}", format_edit_count(added.len() + removed.len())));
        self.project.copy.set_edits(&self.collect_edits(added, removed))?;
        let start_ns = sampler::read_children_cpu_ns()?;
        let result = self.profiler.rebuild(&self.project);
        self.budget.record_build((sampler::read_children_cpu_ns()? - start_ns) as f64 / 1e6);
        result?;
        let (counts, output) = self.profiler.run(&self.project, self.size)?;
        if output != self.builds[&PragmaSet::new()].output {
            let note = String::from(
                "Some edits changed the program's output, as a rewrite rule on floating point can. They were discarded.",
            );
            self.notes.extend((!self.notes.contains(&note)).then_some(note));
            return Ok(None);
        }
        self.counts.insert(key, counts.clone());
        Ok(Some(counts))
    }

    fn build_for_timing(&mut self, set: &PragmaSet, flags: &[&str]) -> Result<TimedBuild, Error> {
        self.project.copy.set_edits(&self.collect_edits(set, &[]))?;
        let artifact = self.project.build(flags)?;
        self.budget.record_build(artifact.compile_ms);
        let build = self.project.calibrate(&artifact, self.size)?;
        check_same_output(("unchanged", &self.builds[&PragmaSet::new()].output), ("edited", &build.output))?;
        Ok(build)
    }

    fn compare_with_blanket_flags(&mut self, advised: &PragmaSet) -> Result<Vec<GhcBuild>, Error> {
        let mut blanket = Vec::new();
        for flags in BLANKET_FLAGS {
            (self.report_progress)(&format!("building with {}", flags.join(" ")));
            blanket.push(self.build_for_timing(&PragmaSet::new(), flags)?);
        }
        (self.report_progress)("timing against the blanket flags");
        let builds = Vec::from_iter(
            [&self.builds[&PragmaSet::new()], &self.builds[advised]].into_iter().chain(&blanket),
        );
        let points = self.project.compare_builds(&builds, self.size, self.options)?;
        let (flags, fastest) = BLANKET_FLAGS
            .iter()
            .zip(&points[2..])
            .max_by(|left, right| left.1.speedup.total_cmp(&right.1.speedup))
            .expect("there are flags");
        let rows = [
            ("ghc-before", String::new(), &points[0]),
            ("ghc-after", String::new(), &points[1]),
            ("ghc-spec", format!("Built with {}.", flags.join(" ")), fastest),
        ];
        Ok(rows.map(|(name, note, point)| GhcBuild { name: name.into(), note, point: point.clone() }).into())
    }

    fn describe_candidates(&self) -> Vec<advice::Candidate> {
        let functions = describe_functions(&self.profiler.program, self.get_unchanged_counts());
        let candidates = functions.into_iter().filter(|(_, function)| function.overloaded_calls > 0).map(
            |(id, function)| {
                let targets = [Some(id), self.profiler.program[id].instance];
                let proposal =
                    self.proposals.iter().find(|proposal| targets.contains(&Some(proposal.subject)));
                advice::Candidate {
                    signature: [function.get_label()]
                        .into_iter()
                        .chain(function.types.first().cloned())
                        .collect::<Vec<_>>()
                        .join(" :: "),
                    place: Place { file: function.file, line: function.line },
                    dictionary_calls: function.overloaded_calls,
                    pragma: proposal.map(|proposal| proposal.wording.pragma.text.clone()),
                }
            },
        );
        candidates.collect()
    }

    /// The functions that are still hot with `advised` applied.
    fn list_unresolved(&mut self, advised: &PragmaSet) -> Result<Vec<FunctionProfile>, Error> {
        if self.options.time_limit.is_none() || self.budget.estimate_remaining_builds() > 0 {
            self.profile_edits(advised, &[])?;
        }
        let supersets =
            self.counts.iter().filter(|((added, removed), _)| removed.is_empty() && advised.is_subset(added));
        let Some((_, run)) = supersets.clone().min_by_key(|((added, _), _)| added.len()) else {
            return Ok(Vec::new());
        };
        let hot = BTreeMap::from_iter(list_hot_functions(run, SIGNIFICANT_SHARE));
        let mut functions = describe_functions(&self.profiler.program, run);
        functions.retain(|(id, _)| hot.contains_key(id));
        for (id, function) in &mut functions {
            let is_removable = |other: &RunCounts| {
                other.functions.get(id).is_none_or(|counts| {
                    2 * counts.get_weight() < hot[id]
                        || 2 * counts.overloaded_calls < function.overloaded_calls
                })
            };
            if supersets.clone().any(|(_, other)| is_removable(other)) {
                function.explanation +=
                    " An edit removes these calls, but it did not gain enough time for its bytes.";
            } else if self.tried_definitions.contains(id) {
                if matches!(function.cause, Cause::NoUnfolding | Cause::OverloadedCaller) {
                    (function.cause, function.explanation) = (
                        Cause::Unknown,
                        "Its dictionary is not constant at the call, or GHC's specialiser does not see it."
                            .into(),
                    );
                }
                function.explanation += " None of the edits that were tried removed these calls.";
            }
        }
        Ok(functions.into_iter().map(|(_, function)| function).collect())
    }
}

/// Where a function got both INLINABLE and INLINE, only INLINE was built, so only it is listed.
fn merge_superseded_pragmas(advice: &mut Advice) {
    let to_inline = |text: &str| Some(format!("{{-# INLINE {}", text.strip_prefix("{-# INLINABLE ")?));
    for index in (0..advice.pragmas.len()).rev() {
        let old = advice.pragmas[index].clone();
        let replacement = advice.pragmas.iter_mut().find(|new| {
            (&new.file, new.line) == (&old.file, old.line) && to_inline(&old.text).as_ref() == Some(&new.text)
        });
        let Some(new) = replacement else { continue };
        (new.bytes, new.gain) = (new.bytes + old.bytes, new.gain + old.gain);
        for point in advice.frontier.iter_mut().chain(&mut advice.everything) {
            if point.pragmas.contains(&new.text) {
                point.pragmas.retain(|text| *text != old.text);
            }
        }
        advice.pragmas.remove(index);
    }
}

fn format_edit_count(count: usize) -> String {
    format!("{count} edit{}", if count == 1 { "" } else { "s" })
}

impl AdviceBackend for GhcBackend<'_> {
    type Error = Error;

    fn find_candidates(&mut self) -> Result<Vec<Candidate>, Error> {
        self.discover_candidates()
    }

    fn list_existing_pragmas(&self) -> Vec<Useless> {
        self.existing_pragmas.iter().map(|(pragma, ..)| pragma.clone()).collect()
    }

    fn count_overhead(&mut self, added: &PragmaSet, removed: &[usize]) -> Result<Option<u64>, Error> {
        match self.profile_edits(added, removed) {
            Err(Error::Build(_)) => Ok(None),
            result => Ok(result?.map(|counts| counts.get_overhead())),
        }
    }

    fn measure_sets(&mut self, sets: &[PragmaSet]) -> Result<Vec<Measurement>, Error> {
        for set in sets {
            if !self.builds.contains_key(set) {
                (self.report_progress)(&format!("building with {}", format_edit_count(set.len())));
                let build = self.build_for_timing(set, &[])?;
                self.builds.insert(set.clone(), build);
            }
        }
        (self.report_progress)("timing");
        let builds = Vec::from_iter(sets.iter().map(|set| &self.builds[set]));
        let points = self.project.compare_builds(&builds, self.size, self.options)?.into_iter().zip(builds);
        Ok(points
            .map(|(point, build)| Measurement { point, code_hash: build.artifact.sizes.code_hash })
            .collect())
    }

    fn estimate_remaining_builds(&self) -> usize {
        self.budget.estimate_remaining_builds()
    }
}
