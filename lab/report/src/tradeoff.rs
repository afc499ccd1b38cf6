//! Which strategy to choose, from a run's own figures.

use dictlab_results::{Group, Ratio, Results, SweepPoint, Verdict, show};

use crate::palette::Palette;
use crate::runs::{self, Exclusions};
use crate::table::{Cell, Table};
use crate::{prose, tables};

/// A strategy's geometric means, relative to the baseline.
pub struct Tradeoff {
    pub strategy: String,
    pub is_baseline: bool,
    pub time: Option<Ratio>,
    pub code: Option<f64>,
}

/// One for each of the lab's strategies, the baseline first.
pub fn list_tradeoffs(run: &Results) -> Vec<Tradeoff> {
    let names = runs::list_lab_strategies(run);
    let means = run.means().into_iter().filter(|mean| names.contains(&mean.strategy.as_str()));
    let tradeoffs = means.enumerate().map(|(index, mean)| Tradeoff {
        is_baseline: index == 0,
        time: if index == 0 { Some(Ratio::new(1.0, 1.0, 1.0)) } else { mean.time },
        code: mean.code,
        strategy: mean.strategy,
    });
    tradeoffs.collect()
}

/// What is compared, for a reader who does not know the lab.
pub fn describe_comparison(run: &Results) -> String {
    let (groups, strategy_count) = (run.headline_groups(), runs::list_lab_strategies(run).len());
    let subject = match &groups[..] {
        _ if strategy_count < 2 => return prose::summarize_run(run),
        [group] => format!("one Haskell program, or kernel ({}),", prose::describe_kernel(group.rows[0])),
        _ => format!("{} Haskell programs, or kernels,", groups.len()),
    };
    let baseline = runs::get_baseline(run);
    let summary =
        run.strategy(baseline).map(|strategy| format!(" ({})", strategy.summary)).unwrap_or_default();
    format!(
        "One compiler built {subject} with {strategy_count} strategies for compiling generic code. Only the \
         strategy differs between builds. Run time and code size are {} relative to {baseline}{summary}; lower is better.",
        if groups.len() > 1 { "geometric means," } else { "given" }
    )
}

/// Goals, each with the strategy that serves it best.
pub fn list_recommendations(run: &Results) -> Vec<(String, String)> {
    let tradeoffs = list_tradeoffs(run);
    let recommendations = [
        ("For speed", recommend_for_speed(&tradeoffs)),
        ("For code size", recommend_for_code_size(&tradeoffs)),
        ("For many types", recommend_for_many_types(run)),
    ];
    recommendations.into_iter().filter_map(|(goal, text)| Some((goal.into(), text?))).collect()
}

fn recommend_for_speed(tradeoffs: &[Tradeoff]) -> Option<String> {
    let baseline = &tradeoffs.first()?.strategy;
    let mut ranked =
        Vec::from_iter(tradeoffs.iter().filter_map(|each| Some((each.time?, each.strategy.as_str()))));
    ranked.sort_by(|a, b| a.0.ratio.total_cmp(&b.0.ratio));
    let [(best, _), _, ..] = ranked[..] else { return None };
    let (tied, slower): (Vec<_>, Vec<_>) = ranked.into_iter().partition(|(time, _)| time.low <= best.high);
    let names = Vec::from_iter(tied.iter().map(|(_, name)| *name));
    let detail = match (&names[..], slower.first()) {
        ([only], _) if only != baseline => {
            format!(", at {} the time of {baseline}.", show::times(best.ratio))
        }
        ([_], Some((time, next))) => {
            format!(". The next fastest, {next}, takes {} its time.", show::times(time.ratio))
        }
        _ => ". No difference in time was found between them.".into(),
    };
    Some(names.join(" or ") + &detail)
}

fn recommend_for_code_size(tradeoffs: &[Tradeoff]) -> Option<String> {
    let baseline = &tradeoffs.first()?.strategy;
    let mut ranked = Vec::from_iter(tradeoffs.iter().filter_map(|each| Some((each.code?, each))));
    ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
    let [(code, best), (next_code, next), ..] = ranked[..] else { return None };
    let (name, next_name) = (&best.strategy, &next.strategy);
    Some(if !best.is_baseline {
        format!(
            "{name}, with {} the code of {baseline}. It {}.",
            show::times(code),
            prose::describe_time_ratio(best.time)
        )
    } else if next_code == code {
        format!("{name} or {next_name}, which have the same amount of code.")
    } else {
        format!("{name}. The next smallest, {next_name}, has {} its code.", show::times(next_code))
    })
}

/// The points of `strategy` in the sweep, in order, each with its code size over the baseline's.
fn list_sweep_ratios<'a>(run: &'a Results, strategy: &str) -> Vec<(&'a SweepPoint, f64)> {
    let baseline = runs::get_baseline(run);
    let points = run.sweep.iter().filter(|point| point.strategy == strategy && point.code_bytes > 0);
    let mut ratios = Vec::from_iter(points.filter_map(|point| {
        let is_base = |other: &&SweepPoint| {
            other.strategy == baseline && other.types == point.types && other.code_bytes > 0
        };
        Some((point, point.code_bytes as f64 / run.sweep.iter().find(is_base)?.code_bytes as f64))
    }));
    ratios.sort_by_key(|(point, _)| point.types);
    ratios
}

fn recommend_for_many_types(run: &Results) -> Option<String> {
    let (baseline, type_count) = (runs::get_baseline(run), run.sweep.iter().map(|point| point.types).max()?);
    let others = runs::list_lab_strategies(run).into_iter().skip(1);
    let last_points = others.filter_map(|strategy| list_sweep_ratios(run, strategy).pop());
    let (point, ratio) =
        last_points.filter(|(point, _)| point.types == type_count).min_by(|a, b| a.1.total_cmp(&b.1))?;
    let setting = format!("With one function used at {}", prose::pluralize(type_count as usize, "type"));
    Some(match ratio < 1.0 {
        true => format!(
            "{}, if code size matters. {setting}, it has {} the code of {baseline} and {}.",
            point.strategy,
            show::times(ratio),
            prose::describe_time_ratio(point.vs_baseline)
        ),
        false => format!("{baseline}. {setting}, no strategy has less code."),
    })
}

/// Each strategy's means, and the cases in which it matches or beats the baseline. `None` for a single strategy.
pub fn build_choice_table(run: &Results, palette: &Palette) -> Option<Table> {
    let (tradeoffs, groups, exclusions) = (list_tradeoffs(run), run.headline_groups(), Exclusions::new(run));
    let [baseline, others @ ..] = &tradeoffs[..] else { return None };
    let is_faster = |group: &Group, strategy: &str| {
        exclusions.get_time_ratio(group, strategy).is_some_and(|ratio| ratio.verdict == Verdict::Faster)
    };
    let is_close = |group: &Group, strategy: &str| {
        exclusions.get_time_ratio(group, strategy).is_some_and(|ratio| ratio.high <= 1.1)
    };
    let is_smaller = |group: &Group, strategy: &str| {
        runs::compute_code_ratio(group, strategy).is_some_and(|ratio| ratio < 1.0)
    };
    let describe_wins = |adjective: &str, is_win: &dyn Fn(&Group) -> bool| match &Vec::from_iter(
        groups.iter().filter(|group| is_win(group)),
    )[..]
    {
        [] => None,
        [only] => Some(format!("{adjective} on {}", only.kernel)),
        wins => Some(format!("{adjective} on {} of {} kernels", wins.len(), groups.len())),
    };
    let describe_advantages = |Tradeoff { strategy, is_baseline, .. }: &Tradeoff| {
        let advantages = if *is_baseline {
            let is_unbeaten_in_time = |group: &Group| {
                others.iter().any(|other| exclusions.get_time_ratio(group, &other.strategy).is_some())
                    && !others.iter().any(|other| is_faster(group, &other.strategy))
            };
            let is_unbeaten_in_size = |group: &Group| {
                others.iter().any(|other| runs::compute_code_ratio(group, &other.strategy).is_some())
                    && !others.iter().any(|other| is_smaller(group, &other.strategy))
            };
            [
                describe_wins("fastest or tied", &is_unbeaten_in_time),
                describe_wins("smallest", &is_unbeaten_in_size),
                None,
            ]
        } else {
            let sweep = list_sweep_ratios(run, strategy);
            let crossover = sweep.iter().rev().take_while(|(_, ratio)| *ratio < 1.0).last();
            [
                describe_wins("faster", &|group| is_faster(group, strategy))
                    .or_else(|| describe_wins("time within 10%", &|group| is_close(group, strategy))),
                describe_wins("smaller", &|group| is_smaller(group, strategy)),
                crossover.map(|(point, _)| {
                    format!("smaller at {} or more", prose::pluralize(point.types as usize, "type"))
                }),
            ]
        };
        match Vec::from_iter(advantages.into_iter().flatten()) {
            advantages if advantages.is_empty() => "nowhere in this run".into(),
            advantages => advantages.join("; "),
        }
    };
    let build_row = |tradeoff: &Tradeoff| {
        let code = Cell::figure(tradeoff.code, show::times);
        vec![
            tables::build_strategy_cell(&tradeoff.strategy, palette),
            match tradeoff.is_baseline {
                true => Cell::figure(Some(1.0), show::times),
                false => Cell { detail: String::new(), ..tables::build_ratio_cell(tradeoff.time) },
            },
            code.with_heat(tradeoff.code.unwrap_or(1.0)),
            Cell::text(describe_advantages(tradeoff)),
            Cell::text(run.strategy(&tradeoff.strategy).map_or("", |strategy| &strategy.models)),
        ]
    };
    let head = vec![
        Cell::text("Strategy"),
        Cell::heading("Time"),
        Cell::heading("Code"),
        Cell::text(format!("Where it matches or beats {}", baseline.strategy)),
        Cell::text("As in"),
    ];
    (!others.is_empty()).then(|| Table {
        head,
        body: tradeoffs.iter().map(build_row).collect(),
        ..Table::default()
    })
}
