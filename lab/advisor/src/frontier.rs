//! Times sets of the essential pragmas, keeps the Pareto frontier of speed against bytes, and recommends
//! one point.
//!
//! There are too many sets to build. So the pragmas are first added one by one, callers first, which
//! gives each a gain and a cost. Their sums predict which other sets are promising. Only sets that were
//! then built and timed are reported.

use std::cmp::Reverse;

use dictlab_results::advice::Point;

use crate::{AdviceBackend, Candidate, CandidateId, PragmaSet, include_prerequisites, list_ids};

/// The knee is the smallest set that saves this share of the time that the fastest saves...
const KNEE_SAVING_SHARE: f64 = 0.96;
/// ...and that the fastest beats by at most this factor, which matters where little time is left.
const KNEE_MAX_SLOWDOWN: f64 = 1.07;
/// A smaller speed-up is not worth a line of source.
const MIN_SPEEDUP: f64 = 1.03;
/// The counts have shown that overhead is removed, so this speed-up is accepted even if its interval includes 1.
const MIN_NOISY_SPEEDUP: f64 = 1.15;
/// Within a budget, a set must be faster by this factor to be preferred to a smaller one.
const MIN_BUDGETED_GAIN: f64 = 1.01;
/// With no more steps than this, every subset of them is timed.
const MAX_EXHAUSTIVE_STEPS: usize = 3;
const MAX_PROMISING_SETS: usize = 8;
/// Each step builds the whole program, so past this many pragmas some share a step.
const MAX_STEPS: usize = 12;

/// Pragmas that are added in one step.
type Group = Vec<CandidateId>;

/// The effect of a group when it was added to the groups before it.
pub struct Step {
    pub pragmas: Group,
    pub bytes: i64,
    pub gain: f64,
}

pub struct Choice {
    pub steps: Vec<Step>,
    pub frontier: Vec<Point>,
    pub everything: Option<Point>,
}

pub fn choose_set<B: AdviceBackend>(
    backend: &mut B,
    candidates: &[Candidate],
    essential: &PragmaSet,
    budget: Option<u64>,
) -> Result<Choice, B::Error> {
    let budget = budget.map(|bytes| i64::try_from(bytes).unwrap_or(i64::MAX));
    let build_count = backend.estimate_remaining_builds().max(1);
    let order = group_into_steps(order_callers_first(candidates, essential), build_count.min(MAX_STEPS));
    let mut sets = list_prefixes(&order);
    let others = if order.len() <= MAX_EXHAUSTIVE_STEPS {
        list_subsets(&order)
    } else if build_count > order.len() {
        let (points, _) = measure_points(backend, candidates, &sets)?;
        find_promising_sets(candidates, &compute_steps(&order, &points), budget)
    } else {
        Vec::new()
    };
    let everything = list_ids(candidates);
    let max_set_count = build_count.saturating_add(1);
    add_new_sets(&mut sets, others, max_set_count);
    let eligible_count = sets.len();
    add_new_sets(&mut sets, vec![everything.clone()], max_set_count);
    let (points, code_hashes) = measure_points(backend, candidates, &sets)?;

    // A callee's pragma without its caller's may change nothing, and then only noise could favour it.
    let has_redundant_pragma = |index: usize| {
        (0..eligible_count).any(|other| {
            other != index && sets[other].is_subset(&sets[index]) && code_hashes[other] == code_hashes[index]
        })
    };
    let distinct = (1..eligible_count).filter(|&index| !has_redundant_pragma(index)).collect();
    let mut frontier =
        find_undominated(distinct, |&index| (points[index].added_bytes, points[index].speedup));
    frontier.retain(|&index| points[index].speedup > 1.0);
    frontier.insert(0, 0);
    let best =
        frontier[recommend_point(&Vec::from_iter(frontier.iter().map(|&index| &points[index])), budget)];

    let find_point =
        |expected: &PragmaSet| Some(points[sets.iter().position(|set| set == expected)?].clone());
    let mut chosen = order;
    chosen.iter_mut().for_each(|group| group.retain(|id| sets[best].contains(id)));
    chosen.retain(|group| !group.is_empty());
    let chosen = merge_untimed_steps(chosen, &sets);
    let prefix_points: Vec<Point> = list_prefixes(&chosen).iter().filter_map(find_point).collect();
    Ok(Choice {
        steps: compute_steps(&chosen, &prefix_points),
        frontier: frontier
            .iter()
            .map(|&index| Point { recommended: index == best, ..points[index].clone() })
            .collect(),
        everything: find_point(&everything).filter(|_| !everything.is_empty()),
    })
}

fn measure_points<B: AdviceBackend>(
    backend: &mut B,
    candidates: &[Candidate],
    sets: &[PragmaSet],
) -> Result<(Vec<Point>, Vec<u64>), B::Error> {
    let measurements = backend.measure_sets(sets)?.into_iter().zip(sets).map(|(measurement, set)| {
        let pragmas = set.iter().map(|id| candidates[id.0].pragma.text.clone()).collect();
        (Point { pragmas, ..measurement.point }, measurement.code_hash)
    });
    Ok(measurements.unzip())
}

fn add_new_sets(sets: &mut Vec<PragmaSet>, additions: Vec<PragmaSet>, max_set_count: usize) {
    for set in additions {
        if sets.len() < max_set_count && !sets.contains(&set) {
            sets.push(set);
        }
    }
}

/// One group for each pragma, hottest first, which also holds the prerequisites that no earlier group has.
fn order_callers_first(candidates: &[Candidate], essential: &PragmaSet) -> Vec<Group> {
    let mut hottest_first = Vec::from_iter(essential.iter().copied());
    hottest_first.sort_by_key(|id| Reverse(candidates[id.0].weight));
    let mut remaining = essential.clone();
    let groups = hottest_first.into_iter().map(|id| {
        let mut group = Vec::from_iter(include_prerequisites(candidates, id));
        group.retain(|member| remaining.remove(member));
        group.sort_by_key(|&member| include_prerequisites(candidates, member).len());
        group
    });
    groups.filter(|group| !group.is_empty()).collect()
}

/// One step for each pragma if `max_steps` allows, else for each group. Failing that, the colder groups merge.
fn group_into_steps(groups: Vec<Group>, max_steps: usize) -> Vec<Group> {
    if groups.iter().map(Vec::len).sum::<usize>() <= max_steps {
        return groups.concat().into_iter().map(|id| vec![id]).collect();
    }
    let (hotter, colder) = groups.split_at(groups.len().min(max_steps / 2));
    let merged_count = colder.len().div_ceil(max_steps - hotter.len()).max(1);
    hotter.chunks(1).chain(colder.chunks(merged_count)).map(<[Group]>::concat).collect()
}

/// Joins each step to the next unless the prefix that it ends was timed, so all figures are from one sampling.
fn merge_untimed_steps(steps: Vec<Group>, timed: &[PragmaSet]) -> Vec<Group> {
    let (mut merged, mut pending) = (Vec::new(), Group::new());
    for (step, prefix) in steps.iter().zip(&list_prefixes(&steps)[1..]) {
        pending.extend(step);
        if timed.contains(prefix) {
            merged.push(std::mem::take(&mut pending));
        }
    }
    merged
}

fn list_prefixes(order: &[Group]) -> Vec<PragmaSet> {
    (0..=order.len()).map(|length| order[..length].iter().flatten().copied().collect()).collect()
}

fn list_subsets(order: &[Group]) -> Vec<PragmaSet> {
    let select_subset = |mask: usize| {
        (0..order.len()).filter(|bit| mask >> bit & 1 == 1).flat_map(|bit| order[bit].clone()).collect()
    };
    (0..1 << order.len()).map(select_subset).collect()
}

/// `prefix_points` has a point for each prefix of `order`.
fn compute_steps(order: &[Group], prefix_points: &[Point]) -> Vec<Step> {
    let compute_step = |(pragmas, [before, after]): (&Group, &[Point; 2])| Step {
        pragmas: pragmas.clone(),
        bytes: after.added_bytes - before.added_bytes,
        gain: after.saving() - before.saving(),
    };
    order.iter().zip(prefix_points.array_windows()).map(compute_step).collect()
}

/// The sets that would be on the frontier if gains and costs were additive.
fn find_promising_sets(candidates: &[Candidate], steps: &[Step], budget: Option<i64>) -> Vec<PragmaSet> {
    let essential: PragmaSet = steps.iter().flat_map(|step| step.pragmas.clone()).collect();
    let estimate_set = |set: &PragmaSet| {
        let included = steps.iter().filter(|step| step.pragmas.iter().all(|id| set.contains(id)));
        included.fold((0, 0.0), |(bytes, gain), step| (bytes + step.bytes, gain + step.gain))
    };
    let mut sets = vec![PragmaSet::new()];
    for step in steps {
        let closure: PragmaSet =
            step.pragmas.iter().flat_map(|&id| include_prerequisites(candidates, id)).collect();
        let group = &closure & &essential;
        let larger: Vec<PragmaSet> = sets.iter().map(|set| set | &group).collect();
        sets = find_undominated([sets, larger].concat(), estimate_set);
    }
    match budget {
        // The last two exceed the budget, in case their bytes are overestimated.
        Some(budget) => {
            sets.truncate(sets.partition_point(|set| estimate_set(set).0 <= budget) + 2);
            sets.into_iter().rev().take(MAX_PROMISING_SETS).collect()
        }
        None => sets.iter().step_by(sets.len().div_ceil(MAX_PROMISING_SETS)).cloned().collect(),
    }
}

/// In ascending order of cost, the items whose value exceeds that of every cheaper one.
fn find_undominated<T>(mut items: Vec<T>, get_cost_and_value: impl Fn(&T) -> (i64, f64)) -> Vec<T> {
    items.sort_by(|left, right| {
        let (left, right) = (get_cost_and_value(left), get_cost_and_value(right));
        left.0.cmp(&right.0).then(right.1.total_cmp(&left.1))
    });
    let mut max_value = f64::NEG_INFINITY;
    items.retain(|item| {
        let (previous, value) = (max_value, get_cost_and_value(item).1);
        max_value = max_value.max(value);
        value > previous
    });
    items
}

/// An index into `frontier`, whose first point is the unchanged program.
fn recommend_point(frontier: &[&Point], budget: Option<i64>) -> usize {
    let is_eligible = |point: &Point| {
        let is_significant = point.speedup_interval.is_some_and(|speedup| speedup.low > 1.0);
        point.speedup >= if is_significant { MIN_SPEEDUP } else { MIN_NOISY_SPEEDUP }
            && budget.is_none_or(|budget| point.added_bytes <= budget)
    };
    let Some(fastest) = frontier.iter().rfind(|point| is_eligible(point)) else { return 0 };
    let is_fast_enough = |point: &Point| match budget {
        Some(_) => point.speedup * MIN_BUDGETED_GAIN >= fastest.speedup,
        None => {
            // The counts favour the larger set, so an imprecise time does not overrule them.
            let is_precise = point
                .speedup_interval
                .is_some_and(|speedup| speedup.low * KNEE_MAX_SLOWDOWN >= speedup.ratio);
            point.speedup == fastest.speedup
                || is_precise
                    && point.saving() >= KNEE_SAVING_SHARE * fastest.saving()
                    && point.speedup * KNEE_MAX_SLOWDOWN >= fastest.speedup
        }
    };
    frontier.iter().position(|point| is_eligible(point) && is_fast_enough(point)).unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use dictlab_results::Ratio;

    use super::*;

    /// Each point is bytes and a speed-up that is known to within `margin`.
    fn recommend(points: &[(i64, f64)], margin: f64, budget: Option<i64>) -> usize {
        let create_point = |&(added_bytes, speedup): &(i64, f64)| Point {
            added_bytes,
            speedup,
            speedup_interval: Some(Ratio::new(speedup, speedup - margin, speedup + margin)),
            ..Point::default()
        };
        let points: Vec<Point> = points.iter().map(create_point).collect();
        recommend_point(&points.iter().collect::<Vec<_>>(), budget)
    }

    #[test]
    fn recommends_the_knee_unless_there_is_a_budget() {
        let points = [(0, 1.0), (100, 2.0), (200, 4.0), (900, 4.2), (1000, 4.21)];
        let budgets = [None, Some(0), Some(199), Some(200), Some(5000)];
        assert_eq!(budgets.map(|budget| recommend(&points, 0.01, budget)), [2, 0, 1, 2, 3]);
        assert_eq!(recommend(&points, 0.5, None), 4);
        assert_eq!(recommend(&[(0, 1.0), (100, 10.0), (200, 14.0)], 0.01, None), 2);
    }

    #[test]
    fn rejects_a_small_or_insignificant_gain() {
        assert_eq!(recommend(&[(0, 1.0), (100, 1.02)], 0.001, None), 0);
        assert_eq!(recommend(&[(0, 1.0), (100, 1.1)], 0.3, None), 0);
        assert_eq!(recommend(&[(0, 1.0), (100, 1.1)], 0.05, None), 1);
    }

    #[test]
    fn bounds_the_step_count() {
        for (count, max_steps) in [(0, 12), (5, 12), (12, 12), (13, 12), (300, 12), (7, 1), (7, 2)] {
            let groups = Vec::from_iter((0..count).map(|index| vec![CandidateId(index)]));
            let steps = group_into_steps(groups.clone(), max_steps);
            assert_eq!(steps.concat(), groups.concat());
            assert!(steps.len() <= max_steps && (count > max_steps || steps.len() == count));
        }
    }

    #[test]
    fn drops_points_that_are_larger_and_no_faster() {
        let points = vec![(300, 2.0), (100, 1.5), (100, 2.0), (-5, 1.1), (400, 3.0)];
        assert_eq!(find_undominated(points, |point| *point), [(-5, 1.1), (100, 2.0), (400, 3.0)]);
    }
}
