//! Finds the pragmas that are worth their bytes. It knows no compiler: an [`AdviceBackend`] proposes the
//! candidates, and builds, counts and times sets of them.
//!
//! | step | module | criterion |
//! |---|---|---|
//! | keep the candidates that remove overhead | `search` | counts |
//! | time sets of those, and recommend one | `frontier` | time and bytes |
//! | apply the recommendation | `edit`, `tree` | |
//!
//! Counts are deterministic, so only the second step depends on the clock.

mod edit;
mod frontier;
mod search;
mod timing;
mod tree;

use std::collections::BTreeSet;

use dictlab_results::advice::{Advice, Point, Pragma, Useless};

pub use edit::{LineOrigin, Position, TextEdit, apply_edits, trace_line};
pub use timing::{TimeLimit, compute_points};
pub use tree::{EditedFile, EditedTree, FileContent, WriteError, check_output_directory};

/// An index into the result of [`AdviceBackend::find_candidates`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CandidateId(pub usize);

pub type PragmaSet = BTreeSet<CandidateId>;

/// One edit that might make the program faster.
#[derive(Clone, Debug, Default)]
pub struct Candidate {
    /// How the advice shows it. The search fills in `bytes` and `gain`.
    pub pragma: Pragma,
    /// The overhead in the function that it targets. It only orders the search.
    pub weight: u64,
    /// The candidates without which it may have no effect: those of its function's callers, transitively.
    pub prerequisites: PragmaSet,
}

/// A set of pragmas, built and timed against the unchanged program.
#[derive(Clone, Debug, Default)]
pub struct Measurement {
    pub point: Point,
    /// Equal for two builds that have the same code.
    pub code_hash: u64,
}

#[derive(Clone, Debug)]
pub struct AdviceOptions {
    /// The argument of `kernel`. By default the kernel's own size, or else one that is long enough to time.
    pub size: Option<i64>,
    /// The most bytes of code to add.
    pub budget: Option<u64>,
    /// Also time GHC's builds before and after, and with its blanket specialisation flags.
    pub compare_with_ghc: bool,
    /// The sampling time for each group of builds.
    pub seconds: f64,
    /// Fixes the order of samples.
    pub seed: u64,
    /// Stop exploring in time to answer within this duration.
    pub time_limit: Option<std::time::Duration>,
}

impl Default for AdviceOptions {
    fn default() -> AdviceOptions {
        AdviceOptions {
            size: None,
            budget: None,
            compare_with_ghc: false,
            seconds: 3.0,
            seed: 1,
            time_limit: None,
        }
    }
}

pub trait AdviceBackend {
    type Error;

    /// Profiles the program, and returns the edits that compile.
    fn find_candidates(&mut self) -> Result<Vec<Candidate>, Self::Error>;

    /// The pragmas in the source that may be useless. The search fills in `events_saved`.
    fn list_existing_pragmas(&self) -> Vec<Useless>;

    /// A deterministic count of the work in one run, with `added` inserted and the existing pragmas at the
    /// indices `removed` deleted. `None` if that program does not compile.
    fn count_overhead(&mut self, added: &PragmaSet, removed: &[usize]) -> Result<Option<u64>, Self::Error>;

    /// Builds the sets, checks that their outputs agree, and times them together. The first set is empty.
    fn measure_sets(&mut self, sets: &[PragmaSet]) -> Result<Vec<Measurement>, Self::Error>;

    /// How many more programs can be built within the time limit.
    fn estimate_remaining_builds(&self) -> usize;
}

pub struct AdviceResult {
    pub advice: Advice,
    /// The program's files with the advice applied.
    pub tree: EditedTree,
}

pub struct Recommendation {
    /// All but the fields that describe the target and its profile.
    pub advice: Advice,
    pub pragmas: PragmaSet,
}

/// `budget` is the most bytes of code to add.
pub fn find_advice<B: AdviceBackend>(
    backend: &mut B,
    budget: Option<u64>,
) -> Result<Recommendation, B::Error> {
    let candidates = backend.find_candidates()?;
    let essential = search::find_essential_set(backend, &candidates, budget.is_some())?;
    let choice = frontier::choose_set(backend, &candidates, &essential.pragmas, budget)?;
    let useless = search::find_useless_pragmas(backend, &essential.pragmas)?;

    let notes = [
        (
            choice.frontier.iter().chain(&choice.everything).any(Point::is_noisy),
            "The times are noisy, so the advice may be off: raise --seconds, or use a quieter machine.",
        ),
        (
            choice.steps.iter().any(|step| step.pragmas.len() > 1),
            "Some pragmas were timed in groups. Each shows an equal part of its group's gain and bytes.",
        ),
        (
            essential.is_truncated || useless.is_truncated,
            "The time limit ended the search early, so some pragmas may be unnecessary: raise --time-limit.",
        ),
    ];
    let mut advice = Advice {
        budget,
        pragmas: choice.steps.iter().flat_map(|step| describe_step(step, &candidates)).collect(),
        frontier: choice.frontier,
        everything: choice.everything,
        useless: useless.pragmas,
        notes: notes.into_iter().filter(|(applies, _)| *applies).map(|(_, note)| note.into()).collect(),
        ..Advice::default()
    };
    (advice.speedup, advice.added_bytes) =
        advice.recommended().map_or((1.0, 0), |point| (point.speedup, point.added_bytes));
    Ok(Recommendation { advice, pragmas: choice.steps.into_iter().flat_map(|step| step.pragmas).collect() })
}

fn describe_step(step: &frontier::Step, candidates: &[Candidate]) -> Vec<Pragma> {
    let part_count = step.pragmas.len() as i64;
    let describe_part = |(id, part): (&CandidateId, i64)| Pragma {
        // Rounded so that the parts sum to the whole.
        bytes: (step.bytes + part).div_euclid(part_count),
        gain: step.gain / part_count as f64,
        ..candidates[id.0].pragma.clone()
    };
    step.pragmas.iter().zip(0..).map(describe_part).collect()
}

fn list_ids(candidates: &[Candidate]) -> PragmaSet {
    (0..candidates.len()).map(CandidateId).collect()
}

fn include_prerequisites(candidates: &[Candidate], id: CandidateId) -> PragmaSet {
    candidates[id.0].prerequisites.iter().copied().chain([id]).collect()
}
