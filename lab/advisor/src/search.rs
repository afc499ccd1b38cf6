//! Narrows the candidates down to those that matter, by counts alone.
//!
//! The search removes pragmas and never adds them. A callee's pragma has no effect until its caller has
//! one too, so neither appears useful alone; but removing either from the full set shows its effect.

use std::collections::VecDeque;

use dictlab_results::advice::Useless;

use crate::{AdviceBackend, Candidate, CandidateId, PragmaSet, include_prerequisites, list_ids};

/// A change of less than this share of the program's overhead is not worth a pragma.
const NEGLIGIBLE_SHARE: f64 = 0.005;
/// Each trial builds the whole program, so past this many hot pragmas they are tried in groups.
const MAX_TRIALS: usize = 24;
/// The most builds that the search leaves for timing.
const RESERVED_BUILDS: usize = 3;

#[derive(Default)]
pub struct SearchResult<T> {
    pub pragmas: T,
    /// The time limit left some trials unmade.
    pub is_truncated: bool,
}

/// The share of the removable overhead that may remain. With a byte budget the user wants all of the gain,
/// and gets it if there are few enough candidates to time them all.
fn get_tolerance(has_budget: bool, candidate_count: usize) -> f64 {
    match (has_budget, candidate_count) {
        (false, _) => 0.02,
        (true, ..=8) => 0.0,
        (true, _) => 0.004,
    }
}

/// A minimal set that removes nearly as much overhead as all candidates together.
pub fn find_essential_set<B: AdviceBackend>(
    backend: &mut B,
    candidates: &[Candidate],
    has_budget: bool,
) -> Result<SearchResult<PragmaSet>, B::Error> {
    let mut kept = list_ids(candidates);
    if kept.is_empty() {
        return Ok(SearchResult::default());
    }
    let (Some(unchanged), Some(minimum)) =
        (backend.count_overhead(&PragmaSet::new(), &[])?, backend.count_overhead(&kept, &[])?)
    else {
        return Ok(SearchResult::default());
    };
    let removable = unchanged.saturating_sub(minimum) as f64;
    if removable <= NEGLIGIBLE_SHARE * unchanged as f64 {
        return Ok(SearchResult::default());
    }
    let tolerance = get_tolerance(has_budget, candidates.len());
    let allowed = minimum + (removable * tolerance) as u64;

    let (cold, hot) = partition_by_weight(candidates, tolerance);
    let group_size = hot.len().div_ceil(MAX_TRIALS).max(1);
    let mut groups: VecDeque<&[CandidateId]> =
        [&cold[..]].into_iter().chain(hot.chunks(group_size)).collect();
    while let Some(group) = groups.pop_front() {
        let rest: PragmaSet = kept.iter().copied().filter(|id| !group.contains(id)).collect();
        if group.is_empty() || rest.is_empty() {
            // The overhead of `kept` and that of the unchanged program are already known.
        } else if backend.estimate_remaining_builds() <= RESERVED_BUILDS.min(kept.len()) {
            return Ok(SearchResult { pragmas: kept, is_truncated: true });
        } else if backend.count_overhead(&rest, &[])?.is_some_and(|overhead| overhead <= allowed) {
            kept = rest;
            continue;
        }
        if group.len() > group_size {
            let (colder, hotter) = group.split_at(group.len() / 2);
            groups.push_front(hotter);
            groups.push_front(colder);
        }
    }
    Ok(SearchResult { pragmas: kept, is_truncated: false })
}

/// The candidates that are probably unnecessary, and the others. Both are in ascending order of weight.
fn partition_by_weight(candidates: &[Candidate], tolerance: f64) -> (Vec<CandidateId>, Vec<CandidateId>) {
    let get_weight = |id: &CandidateId| candidates[id.0].weight;
    let mut ascending = Vec::from_iter(list_ids(candidates));
    ascending.sort_by_key(get_weight);
    let mut allowance = ascending.iter().map(get_weight).sum::<u64>() as f64 * tolerance / 2.0;
    let hot = ascending.iter().skip_while(|id| {
        allowance -= get_weight(id) as f64;
        allowance >= 0.0
    });
    let needed: PragmaSet = hot.flat_map(|&id| include_prerequisites(candidates, id)).collect();
    ascending.iter().partition(|id| !needed.contains(id))
}

/// The source's own pragmas that save next to nothing, even once `essential` is added.
pub fn find_useless_pragmas<B: AdviceBackend>(
    backend: &mut B,
    essential: &PragmaSet,
) -> Result<SearchResult<Vec<Useless>>, B::Error> {
    let existing = backend.list_existing_pragmas();
    let mut result = SearchResult::<Vec<Useless>>::default();
    if existing.is_empty() {
        return Ok(result);
    }
    let (Some(unchanged), Some(advised)) =
        (backend.count_overhead(&PragmaSet::new(), &[])?, backend.count_overhead(essential, &[])?)
    else {
        return Ok(result);
    };
    // A group whose removal changes nothing settles all its members in one build.
    let indices = Vec::from_iter(0..existing.len());
    let mut groups = vec![&indices[..]];
    while let Some(group) = groups.pop() {
        if backend.estimate_remaining_builds() == 0 {
            result.is_truncated = true;
            break;
        }
        let saved =
            backend.count_overhead(essential, group)?.map(|overhead| overhead.saturating_sub(advised));
        let limit = if group.len() == 1 { NEGLIGIBLE_SHARE * unchanged as f64 } else { 0.0 };
        match saved {
            Some(events_saved) if events_saved as f64 <= limit => {
                result
                    .pragmas
                    .extend(group.iter().map(|&index| Useless { events_saved, ..existing[index].clone() }));
            }
            _ if group.len() > 1 => {
                let (first, second) = group.split_at(group.len() / 2);
                groups.extend([second, first]);
            }
            _ => {}
        }
    }
    Ok(result)
}
