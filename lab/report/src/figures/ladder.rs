//! Charts of the cost ladder: an ablation that changes one thing in each step.

use dictlab_results::{Kernel, Results, Step, Verdict, show};

use super::Figure;
use crate::chart::{Glyph, Mark, Panel, Plot, Rows, Scale, Unit};
use crate::palette::Palette;
use crate::prose;
use crate::runs::Exclusions;

/// A step's cost in the few words that fit in a chart: "dispatch and generic code" is "dispatch".
fn abbreviate_cost(step: &Step) -> String {
    step.cost.split(" and ").next().filter(|cost| !cost.is_empty()).unwrap_or(&step.strategy).into()
}

/// One kernel's ladder as a waterfall: each bar starts where the one above it ends.
pub fn plot_waterfall(run: &Results, kernel: &Kernel, palette: &Palette) -> Option<Figure> {
    let steps = &kernel.ladder.as_ref()?.steps;
    let [first, .., last] = &steps[..] else { return None };
    let mut panel = Panel::new("Time of one call", Scale::Linear(Unit::Nanoseconds));
    let mut names = Vec::new();
    let mut from = 0.0;
    for (index, step) in steps.iter().enumerate() {
        let style = palette.get_style(&step.strategy);
        panel.marks.push(Mark::new(index, step.time_ns.into(), style, Glyph::Bar { from }));
        from = step.time_ns.geometric_mean;
        let added_ns = step.added_ns.map(|added| added.geometric_mean);
        panel.value_labels.push(added_ns.map_or(show::time(from), prose::format_signed_time));
        names.push(if index == 0 { step.strategy.clone() } else { abbreviate_cost(step) });
    }
    let strategies: Vec<&str> = steps.iter().map(|step| step.strategy.as_str()).collect();
    let warning = match Exclusions::new(run).contains_kernel(&kernel.name) {
        true => " The strategies do not all do the same work, so the steps depend on the size.",
        false => "",
    };
    let caption = format!(
        "{}: {}. Whiskers are {} of the cumulative time.{warning}",
        kernel.name,
        strategies.join(" → "),
        prose::describe_intervals(run)
    );

    let [start, end] = [first, last].map(|step| show::time(step.time_ns.geometric_mean));
    let slowdowns =
        steps.iter().filter(|step| step.vs_previous.is_some_and(|ratio| ratio.verdict == Verdict::Slower));
    let largest = slowdowns
        .filter_map(|step| Some((step.added_ns?.geometric_mean, &step.cost)))
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map_or("No step is measurably slower".into(), |(added_ns, cost)| {
            format!("The largest step is {cost}, at {}", prose::format_signed_time(added_ns))
        });
    let finding =
        format!("The time goes from {start} ({}) to {end} ({}). {largest}.", first.strategy, last.strategy);
    let plot = Plot::Rows(Rows { names, panels: vec![panel], legend: Vec::new(), row_height: 34 });
    Some(Figure::new(format!("{}-ladder", kernel.name), caption, finding, plot))
}

/// One panel for each step, one row for each kernel. A kernel that the means leave out is left out here.
pub fn plot_steps(run: &Results, palette: &Palette) -> Option<Figure> {
    let exclusions = Exclusions::new(run);
    let ladders: Vec<(&str, &[Step])> = run
        .kernels
        .iter()
        .filter(|kernel| !exclusions.contains_kernel(&kernel.name))
        .filter_map(|kernel| Some((kernel.name.as_str(), kernel.ladder.as_ref()?.steps.get(1..)?)))
        .filter(|(_, steps)| !steps.is_empty())
        .collect();
    // A lazy kernel's ladder may have one more step than a strict kernel's.
    let (_, longest) = ladders.iter().max_by_key(|(_, steps)| steps.len())?;
    let ratios = ladders.iter().flat_map(|(_, steps)| steps.iter().filter_map(|step| step.vs_previous));
    let domain = Vec::from_iter(ratios.flat_map(|ratio| [ratio.low, ratio.high]));

    let (mut panels, mut clauses) = (Vec::new(), Vec::new());
    for step in *longest {
        let marks = Vec::from_iter(ladders.iter().enumerate().filter_map(|(row, (_, steps))| {
            let ratio = steps.iter().find(|other| other.strategy == step.strategy)?.vs_previous?;
            Some(Mark::new(row, ratio.into(), palette.get_style(&step.strategy), Glyph::Bar { from: 1.0 }))
        }));
        if !marks.is_empty() {
            let mean =
                (marks.iter().map(|mark| mark.estimate.value.ln()).sum::<f64>() / marks.len() as f64).exp();
            let scope = match marks.len() < ladders.len() {
                true => format!(" (in {})", prose::pluralize(marks.len(), "kernel")),
                false => String::new(),
            };
            clauses.push(format!("{} for {}{scope}", show::times(mean), step.cost));
        }
        let panel = Panel::new(abbreviate_cost(step), Scale::Log(Unit::Ratio));
        panels.push(Panel { marks, extra_domain: domain.clone(), ..panel });
    }
    let scope = match &ladders[..] {
        [(kernel, _)] => format!("On {kernel}"),
        _ => format!("As a geometric mean over {} kernels", ladders.len()),
    };
    let finding = format!("{scope}, the time is multiplied by {}.", clauses.join("; by "));
    let caption = format!(
        "The factor by which each step multiplies the time, on one log scale. A bar to the left of 1× is a \
         step that saved time. Whiskers are {}.",
        prose::describe_intervals(run)
    );
    let names = ladders.iter().map(|(name, _)| name.to_string()).collect();
    Some(Figure::new(
        "ladder",
        caption,
        finding,
        Plot::Rows(Rows { names, panels, legend: Vec::new(), row_height: 22 }),
    ))
}
