//! Charts across the kernels of a run.

use dictlab_results::{Group, Results, show};

use super::{Figure, compute_jitter, subsample};
use crate::chart::{Estimate, Glyph, Mark, Panel, Plane, Plot, Point, Rows, Scale, Series, Unit};
use crate::palette::{MarkerStyle, Palette};
use crate::prose;
use crate::runs::{self, Exclusions};
use crate::tradeoff::{self, Tradeoff};

const RATIO_SCALE: Scale = Scale::Log(Unit::Ratio);

/// Adds a row to `panel`: a dot for each of `values`, and a large marker for their `summary`.
fn add_distribution(
    panel: &mut Panel,
    style: MarkerStyle,
    values: &[f64],
    summary: Option<Estimate>,
    format_value: fn(f64) -> String,
) {
    let row = panel.value_labels.len();
    panel.marks.extend(values.iter().enumerate().map(|(index, &value)| Mark {
        offset: compute_jitter(index),
        ..Mark::new(row, Estimate::exact(value), style, Glyph::Dot)
    }));
    panel.marks.extend(summary.map(|estimate| Mark::new(row, estimate, style, Glyph::LargeMarker)));
    panel.value_labels.push(show::or_missing(summary.map(|estimate| estimate.value), format_value));
}

/// What each strategy costs in time and in code size.
pub fn plot_summary(run: &Results, palette: &Palette) -> Option<Figure> {
    let (tradeoffs, groups, exclusions) =
        (tradeoff::list_tradeoffs(run), run.headline_groups(), Exclusions::new(run));
    if tradeoffs.len() < 2 {
        return None;
    }
    let mut time_panel = Panel::new("Time (log scale)", RATIO_SCALE);
    let mut code_panel = Panel::new("Code size (log scale)", RATIO_SCALE);
    for Tradeoff { strategy, time, code, is_baseline } in &tradeoffs {
        let style = palette.get_style(strategy);
        let groups = || groups.iter().filter(|_| !is_baseline);
        let times = Vec::from_iter(
            groups().filter_map(|group| Some(exclusions.get_time_ratio(group, strategy)?.ratio)),
        );
        let codes = Vec::from_iter(groups().filter_map(|group| runs::compute_code_ratio(group, strategy)));
        add_distribution(&mut time_panel, style, &times, time.map(Estimate::from), show::times);
        add_distribution(&mut code_panel, style, &codes, code.map(Estimate::exact), show::times);
    }
    let names = tradeoffs.into_iter().map(|tradeoff| tradeoff.strategy).collect();
    let rows = Rows { names, panels: vec![time_panel, code_panel], legend: Vec::new(), row_height: 34 };
    let dots = if groups.len() > 1 {
        " A large mark is the geometric mean, and each dot is one kernel."
    } else {
        ""
    };
    let caption = format!(
        "Relative to {}; further left is better.{dots} Whiskers are {}.",
        runs::get_baseline(run),
        prose::describe_intervals(run)
    );
    Some(Figure::new("summary", caption, prose::summarize_run(run), Plot::Rows(rows)))
}

/// Each kernel's time against the baseline under `strategies`, sorted by the first of them. Of more than
/// `max_kernels`, that many are taken evenly along the order.
pub fn plot_kernels(
    name: &str,
    run: &Results,
    palette: &Palette,
    strategies: &[&str],
    max_kernels: usize,
) -> Option<Figure> {
    let (exclusions, groups, baseline) =
        (Exclusions::new(run), run.headline_groups(), runs::get_baseline(run));
    let get_ratio = |group: &Group, strategy: &str| exclusions.get_time_ratio(group, strategy);
    let strategies = Vec::from_iter(
        strategies
            .iter()
            .copied()
            .filter(|strategy| groups.iter().any(|group| get_ratio(group, strategy).is_some())),
    );
    let &first_strategy = strategies.first()?;
    let get_sort_key = |group| strategies.iter().find_map(|strategy| Some(get_ratio(group, strategy)?.ratio));
    let mut ranked = Vec::from_iter(groups.iter().filter_map(|group| Some((get_sort_key(group)?, group))));
    ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
    let shown = subsample(&ranked, max_kernels);

    let mut panel = Panel::new("Relative time (log scale)", RATIO_SCALE);
    for (row, (_, group)) in shown.iter().enumerate() {
        panel.marks.extend(strategies.iter().enumerate().filter_map(|(index, strategy)| {
            let offset = ((index as f64 + 0.5) / strategies.len() as f64 - 0.5) * 0.7;
            let estimate = get_ratio(group, strategy)?.into();
            Some(Mark { offset, ..Mark::new(row, estimate, palette.get_style(strategy), Glyph::Marker) })
        }));
    }
    let selection = match shown.len() < ranked.len() {
        true => format!("{} of {} kernels, spanning the range. ", shown.len(), ranked.len()),
        false => String::new(),
    };
    let caption = format!(
        "{selection}The line at 1× is {baseline}. Whiskers are {}. Ratios that the means leave out are not drawn.",
        prose::describe_intervals(run)
    );
    let ratios =
        groups.iter().filter_map(|group| Some((get_ratio(group, first_strategy)?.ratio, group.kernel)));
    let finding = format!(
        "{first_strategy} takes {} the time of {baseline}.",
        prose::describe_range(ratios, show::times)?
    );
    let rows = Rows {
        names: shown.iter().map(|(_, group)| group.kernel.into()).collect(),
        panels: vec![panel],
        legend: strategies.iter().map(|&name| (name.into(), palette.get_style(name))).collect(),
        row_height: 18 + 3 * strategies.len() as u32,
    };
    Some(Figure::new(name, caption, finding, Plot::Rows(rows)))
}

/// Mean time against mean code size, with the Pareto frontier.
pub fn plot_frontier(run: &Results, palette: &Palette) -> Option<Figure> {
    let points: Vec<(String, Point)> = tradeoff::list_tradeoffs(run)
        .into_iter()
        .filter_map(|tradeoff| {
            Some((tradeoff.strategy, Point { x: tradeoff.code?, y: tradeoff.time?.into() }))
        })
        .collect();
    if points.len() < 2 {
        return None;
    }
    // No larger and measurably faster, or smaller and no slower.
    let dominates =
        |a: Point, b: Point| (a.x <= b.x && a.y.high < b.y.low) || (a.x < b.x && a.y.value <= b.y.value);
    let (optimal_names, mut guide): (Vec<&str>, Vec<(f64, f64)>) = points
        .iter()
        .filter(|(_, point)| !points.iter().any(|(_, other)| dominates(*other, *point)))
        .map(|(name, point)| (name.as_str(), (point.x, point.y.value)))
        .unzip();
    guide.sort_by(|a, b| a.0.total_cmp(&b.0));
    let finding = match &optimal_names[..] {
        all if all.len() == points.len() => {
            "Every strategy is on the Pareto frontier: none beats another in both time and code size.".into()
        }
        [only] => format!("On these kernels there is no trade-off: {only} alone is on the Pareto frontier."),
        names => format!(
            "The Pareto frontier holds {}. Each other strategy is beaten in both time and code size.",
            prose::join_list(names)
        ),
    };
    let dashes = if guide.len() > 1 { " The dashed line joins the Pareto frontier." } else { "" };
    let caption =
        format!("Geometric means relative to {}; down and left is better.{dashes}", runs::get_baseline(run));
    let plane = Plane {
        x_title: "Relative code size (log scale)".into(),
        x_scale: RATIO_SCALE,
        y_title: "Relative time (log scale)".into(),
        y_scale: RATIO_SCALE,
        series: Series::collect(palette, points.iter().map(|(name, point)| (name.as_str(), *point))),
        guide,
    };
    Some(Figure::new("frontier", caption, finding, Plot::Plane(plane)))
}

pub fn plot_compile_time(run: &Results, palette: &Palette) -> Option<Figure> {
    let groups = run.headline_groups();
    let mut panel = Panel::new("Compile time (log scale)", Scale::Log(Unit::Nanoseconds));
    let mut medians = Vec::new();
    for strategy in run.strategy_names() {
        let mut times = Vec::from_iter(
            groups.iter().filter_map(|group| Some(group.row(strategy)?.build.compile_ms? * 1e6)),
        );
        times.sort_by(f64::total_cmp);
        let Some(upper) = times.get(times.len() / 2) else { continue };
        let median = upper.midpoint(times[(times.len() - 1) / 2]);
        add_distribution(
            &mut panel,
            palette.get_style(strategy),
            &times,
            Some(Estimate::exact(median)),
            show::time,
        );
        medians.push((median, strategy));
    }
    let finding =
        format!("The median build takes {}.", prose::describe_range(medians.iter().copied(), show::time)?);
    let caption = "A large mark is the median, and each dot is one kernel. Builds ran concurrently.";
    let names = medians.into_iter().map(|(_, strategy)| strategy.into()).collect();
    let rows = Rows { names, panels: vec![panel], legend: Vec::new(), row_height: 32 };
    Some(Figure::new("compile-time", caption, finding, Plot::Rows(rows)))
}
