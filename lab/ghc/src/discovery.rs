//! Finds the candidates: edits the working copy and profiles it again, until no hot function has a tactic left.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::path::Path;

use dictlab_advisor::{Candidate, CandidateId, PragmaSet};

use crate::Error;
use crate::backend::{GhcBackend, Proposal};
use crate::counts::RunCounts;
use crate::program::DefinitionId;
use crate::tactics::{ModuleFlag, Tactic, Tiers};
use crate::wording::Wording;

const MAX_ROUNDS: usize = 5;
const MAX_FUNCTIONS_PER_ROUND: usize = 40;
/// The builds that later rounds leave for the search and for timing.
const RESERVED_BUILDS: usize = 3;
/// A function with fewer calls than this is never hot.
const MIN_CALLS: u64 = 50;
/// A function gets the first tier if its calls are this share of the overhead. It is low, because one call
/// into a dependency may stand for much work.
const HOT_SHARE: f64 = 0.001;
/// The share for later tiers, and the gain for which a round's edits are kept.
pub const SIGNIFICANT_SHARE: f64 = 0.01;

/// Hottest first.
pub fn list_hot_functions(run: &RunCounts, share: f64) -> Vec<(DefinitionId, u64)> {
    let threshold = MIN_CALLS.max((share * run.get_overhead() as f64) as u64);
    let mut functions = Vec::from_iter(run.functions.iter().map(|(&id, counts)| (id, counts.get_weight())));
    functions.retain(|(_, weight)| *weight >= threshold);
    functions.sort_by_key(|(_, weight)| Reverse(*weight));
    functions
}

impl GhcBackend<'_> {
    pub(crate) fn discover_candidates(&mut self) -> Result<Vec<Candidate>, Error> {
        let (mut tried, mut run) = (BTreeSet::new(), self.get_unchanged_counts().clone());
        let (mut best_overhead, mut best_count) = (run.get_overhead(), 0);
        for round in 0..MAX_ROUNDS {
            let first_new = self.proposals.len();
            self.propose_tactics(&run, &mut tried);
            if self.proposals.len() == first_new {
                break;
            }
            if self.budget.estimate_remaining_builds() <= if round == 0 { 1 } else { RESERVED_BUILDS } {
                self.notes.push("The time limit left some edits untried: raise --time-limit.".into());
                break;
            }
            let Some(counts) = self.profile_proposals(first_new, &mut tried)? else { continue };
            run = counts;
            if (run.get_overhead() as f64) < best_overhead as f64 * (1.0 - SIGNIFICANT_SHARE) {
                (best_overhead, best_count) = (run.get_overhead(), self.proposals.len());
            }
        }
        self.tried_definitions = self.proposals.iter().map(|proposal| proposal.subject).collect();
        self.proposals.truncate(best_count);
        Ok((0..best_count).map(|index| self.create_candidate(index)).collect())
    }

    /// Adds, for each hot function, the first tier that has a tactic which no earlier round tried.
    fn propose_tactics(&mut self, run: &RunCounts, tried: &mut BTreeSet<Tactic>) {
        let (program, earlier) = (&self.profiler.program, tried.clone());
        let word_tactic = |tactic: &Tactic| self.sources.word_tactic(program, &self.project, tactic);
        let is_in_scope = |instantiation| {
            word_tactic(&Tactic::Specialize(instantiation)).is_some_and(|wording| wording.edits.len() == 1)
        };
        let significant_count = list_hot_functions(run, SIGNIFICANT_SHARE).len();
        for (rank, (id, weight)) in
            list_hot_functions(run, HOT_SHARE).into_iter().take(MAX_FUNCTIONS_PER_ROUND).enumerate()
        {
            let tiers = Tiers::new(program, run, id).list_tiers(&is_in_scope);
            let tiers = tiers.into_iter().take(if rank < significant_count { usize::MAX } else { 1 });
            let mut worded = tiers.map(|tier| {
                let untried = tier.into_iter().filter(|tactic| !earlier.contains(tactic));
                Vec::from_iter(untried.filter_map(|tactic| Some((word_tactic(&tactic)?, tactic))))
            });
            for (wording, tactic) in
                worded.find(|tier: &Vec<(Wording, Tactic)>| !tier.is_empty()).unwrap_or_default()
            {
                if tried.insert(tactic.clone()) {
                    let subject = tactic.get_definition().unwrap_or(id);
                    let weight =
                        run.functions.get(&subject).map_or(weight, |counts| counts.get_weight().min(weight));
                    self.proposals.push(Proposal { tactic, wording, subject, weight });
                }
            }
        }
    }

    /// Profiles the program with all proposals. Those from `first_new` on are dropped if GHC rejects them.
    fn profile_proposals(
        &mut self,
        first_new: usize,
        tried: &mut BTreeSet<Tactic>,
    ) -> Result<Option<RunCounts>, Error> {
        while self.proposals.len() > first_new && self.budget.estimate_remaining_builds() > 0 {
            let all: PragmaSet = (0..self.proposals.len()).map(CandidateId).collect();
            let rejected = match self.profile_edits(&all, &[]) {
                Ok(Some(counts)) => return Ok(Some(counts)),
                Ok(None) => break,
                Err(Error::Build(log)) => self.find_rejected_proposals(&log, first_new),
                Err(error) => return Err(error),
            };
            for index in rejected.into_iter().rev() {
                let Proposal { tactic, subject, weight, .. } = self.proposals.remove(index);
                // A type or an instance was out of scope; the caller's module has both.
                let fallback = Tactic::Inlinable(subject);
                if matches!(tactic, Tactic::Specialize(_))
                    && self.profiler.program[subject].accepts_inlinable()
                    && let Some(wording) =
                        self.sources.word_tactic(&self.profiler.program, &self.project, &fallback)
                    && tried.insert(fallback.clone())
                {
                    self.proposals.push(Proposal { tactic: fallback, wording, subject, weight });
                }
            }
        }
        self.proposals.truncate(first_new);
        Ok(None)
    }

    /// The indices of the new proposals that GHC's `log` blames, as precisely as it allows. Never empty.
    fn find_rejected_proposals(&self, log: &str, first_new: usize) -> Vec<usize> {
        let errors = Vec::from_iter(log.lines().filter(|line| line.contains(": error")).filter_map(|line| {
            let (file, rest) = line.split_once(':')?;
            let line = rest.trim_prefix('(').split(|character: char| !character.is_ascii_digit()).next()?;
            Some((Path::new(file.trim_prefix("./")), line.parse::<u32>().ok()?))
        }));
        let list_error_lines = |proposal: &Proposal| {
            Vec::from_iter(
                errors
                    .iter()
                    .filter(|(file, _)| proposal.wording.file.ends_with(file))
                    .map(|(_, line)| *line),
            )
        };
        let has_error_in_edit = |proposal: &Proposal| {
            let mut edits = list_error_lines(proposal)
                .into_iter()
                .filter_map(|line| self.project.copy.trace_line(&proposal.wording.file, line).1);
            edits.any(|edit| proposal.wording.edits.contains(edit))
        };
        let criteria: [&dyn Fn(&Proposal) -> bool; 4] = [
            &has_error_in_edit,
            &|proposal| !list_error_lines(proposal).is_empty(),
            &|proposal| proposal.wording.edits.len() > 1,
            &|_| true,
        ];
        let selections = criteria.map(|is_blamed| {
            Vec::from_iter(
                (first_new..self.proposals.len()).filter(|&index| is_blamed(&self.proposals[index])),
            )
        });
        selections.into_iter().find(|indices| !indices.is_empty()).unwrap_or_default()
    }

    fn create_candidate(&self, index: usize) -> Candidate {
        let (program, proposal) = (&self.profiler.program, &self.proposals[index]);
        let chain = BTreeSet::from_iter(
            program
                .trace_dictionaries(program.list_instantiations(proposal.subject))
                .into_iter()
                .map(|(id, _)| id),
        );
        let is_prerequisite = |other: &Proposal| match other.tactic {
            Tactic::ModuleFlag(module, ModuleFlag::NoSpecConstr) => {
                chain.iter().any(|&id| program[id].module == module && program[id].is_overloaded())
            }
            // Two pragmas on one function are alternatives, but a flag and a pragma work together.
            _ if other.subject == proposal.subject => {
                other.tactic.get_definition().and(proposal.tactic.get_definition()).is_none()
            }
            _ => chain.contains(&other.subject) && program[other.subject].is_overloaded(),
        };
        let prerequisites = (0..self.proposals.len())
            .filter(|&other| other != index && is_prerequisite(&self.proposals[other]));
        Candidate {
            pragma: proposal.wording.pragma.clone(),
            weight: proposal.weight,
            prerequisites: prerequisites.map(CandidateId).collect(),
        }
    }
}
