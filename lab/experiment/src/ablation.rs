//! Splits the gap between `mono` and `erased` into steps that each change one thing.

use std::collections::BTreeMap;

use dictlab_driver::StrategyId;
use dictlab_results::{Ladder, Mark, Share, Step};
use dictlab_sampler::Analysis;
use dictlab_toolchain::Artifact;

use crate::rows::Measurement;

/// Strict `mono`, which is the first step when the rest are lazy.
pub const STRICT_STEP: &str = "mono-strict";

pub fn is_first_step(artifact: &Artifact) -> bool {
    artifact.strategy_id() == Some(StrategyId::LADDER[0].strategy)
}

/// `None` if a step could not be measured.
pub fn compute_ablation(
    measurements: &[Measurement],
    analysis: Analysis,
    size: Option<i64>,
) -> Option<Ladder> {
    let find = |name: &str| measurements.iter().find(|each| each.artifact().name == name);
    let mut changes = StrategyId::LADDER.map(|step| (step.strategy.name(), step.added_cost)).to_vec();
    if find(STRICT_STEP).is_some() {
        changes[0].1 = "thunks";
        changes.insert(0, (STRICT_STEP, ""));
    }
    let mut steps = Vec::new();
    let mut previous: Option<&Measurement> = None;
    for (strategy, cost) in changes {
        let current = find(strategy)?;
        let rounds_ns = &current.series.rounds_ns;
        steps.push(Step {
            strategy: strategy.into(),
            cost: cost.into(),
            time_ns: current.estimate.time_ns,
            added_ns: previous
                .map(|previous| analysis.estimate_difference(rounds_ns, &previous.series.rounds_ns)),
            vs_previous: previous
                .map(|previous| analysis.estimate_ratio(rounds_ns, &previous.series.rounds_ns)),
            allocated_bytes: current.calibration.allocated_bytes,
            collector_share: current.series.collector_share(),
            functions: previous.map(|previous| attribute_growth(previous, current)).unwrap_or_default(),
        });
        previous = Some(current);
    }
    Some(Ladder { size, steps })
}

/// The definitions whose work grew most from one step to the next.
fn attribute_growth(previous: &Measurement, current: &Measurement) -> Vec<Share> {
    let (unit, before, after) = match (list_instructions(previous), list_instructions(current)) {
        (Some(before), Some(after)) => ("instructions", before, after),
        _ => ("dictionary calls, boxes and thunks", list_events(previous), list_events(current)),
    };
    let mut added: BTreeMap<String, i64> = BTreeMap::new();
    for (sign, work) in [(-1, before), (1, after)] {
        for (function, amount) in work {
            *added.entry(function).or_default() += sign * amount as i64;
        }
    }
    let grown = added.into_iter().filter(|&(_, added)| added > 0);
    let mut shares: Vec<Share> =
        grown.map(|(function, added)| Share { function, added, unit: unit.into() }).collect();
    shares.sort_by_key(|share| -share.added);
    shares.truncate(5);
    shares
}

fn list_instructions(measurement: &Measurement) -> Option<Vec<(String, u64)>> {
    let (build, counts) = (measurement.artifact().lab_build()?, measurement.counts?);
    let functions = build.built().program.functions.iter();
    Some(
        functions
            .filter_map(|each| Some((each.source_name.to_string(), *counts.by_symbol.get(&each.symbol)?)))
            .collect(),
    )
}

fn list_events(measurement: &Measurement) -> Vec<(String, u64)> {
    let sites = measurement.events.iter().flat_map(|events| &events.sites);
    let costly =
        sites.filter(|site| matches!(site.kind, Mark::MethodCall | Mark::Box | Mark::CachedBox | Mark::Cell));
    costly.map(|site| (site.function.clone(), site.count)).collect()
}
