//! Charts of one kernel.

use dictlab_results::{Results, Row, show};

use super::{Figure, compute_jitter, subsample};
use crate::chart::{Estimate, Glyph, Mark, Panel, Plane, Plot, Point, Rows, Scale, Series, Unit};
use crate::palette::Palette;
use crate::prose;
use crate::runs::{self, Exclusions};

/// More dots than this make a page larger, and show no more.
const MAX_SAMPLES: usize = 48;

fn build_plot(rows: &[&Row], panel: Panel) -> Plot {
    let names = rows.iter().map(|row| row.strategy.clone()).collect();
    Plot::Rows(Rows { names, panels: vec![panel], legend: Vec::new(), row_height: 34 })
}

/// A sentence for the caption, if the rows did not all do the same work.
fn describe_exclusions(run: &Results, rows: &[&Row]) -> String {
    let exclusions = Exclusions::new(run);
    let excluded = rows.iter().filter(|row| exclusions.contains(&row.kernel, &row.strategy));
    match Vec::from_iter(excluded.map(|row| prose::append_labels(&row.strategy, row))) {
        names if names.is_empty() => String::new(),
        names => format!(" Not comparable with the baseline: {}.", prose::join_list(&names)),
    }
}

/// The distribution of the samples of rows that were timed together.
pub fn plot_samples(run: &Results, rows: &[&Row], palette: &Palette) -> Option<Figure> {
    let kernel = &rows.first()?.kernel;
    let mut panel = Panel::new("Time of one call (log scale)", Scale::Log(Unit::Nanoseconds));
    for (index, row) in rows.iter().enumerate() {
        let style = palette.get_style(&row.strategy);
        let mut samples = row.samples_ns.clone();
        samples.sort_by(f64::total_cmp);
        panel.marks.extend(subsample(&samples, MAX_SAMPLES).into_iter().enumerate().map(
            |(rank, &sample)| Mark {
                offset: compute_jitter(rank),
                ..Mark::new(index, Estimate::exact(sample), style, Glyph::Dot)
            },
        ));
        panel.marks.push(Mark::new(index, row.time_ns.into(), style, Glyph::Marker));
        panel.value_labels.push(show::time_interval(&row.time_ns));
    }
    let caption = format!(
        "{}. Dots are samples, or {MAX_SAMPLES} quantiles of them; solid marks are estimates, with {}.{}",
        prose::describe_kernel(rows[0]),
        prose::describe_intervals(run),
        describe_exclusions(run, rows)
    );
    let finding = prose::describe_times(rows, runs::get_baseline(run));
    Some(Figure::new(format!("{kernel}-samples"), caption, finding, build_plot(rows, panel)))
}

pub fn plot_times(run: &Results, rows: &[&Row], palette: &Palette) -> Option<Figure> {
    let first = rows.first()?;
    let mut panel = Panel::new("Time of one call", Scale::Linear(Unit::Nanoseconds));
    for (index, row) in rows.iter().enumerate() {
        let style = palette.get_style(&row.strategy);
        panel.marks.push(Mark::new(index, row.time_ns.into(), style, Glyph::Bar { from: 0.0 }));
        panel.value_labels.push(show::time_interval(&row.time_ns));
    }
    let caption = format!(
        "{}. Whiskers are {}.{}",
        prose::describe_kernel(first),
        prose::describe_intervals(run),
        describe_exclusions(run, rows)
    );
    let finding = prose::describe_times(rows, runs::get_baseline(run));
    Some(Figure::new(format!("{}-times", first.kernel), caption, finding, build_plot(rows, panel)))
}

pub fn plot_code_sizes(rows: &[&Row], palette: &Palette) -> Option<Figure> {
    let (rows, sizes): (Vec<&Row>, Vec<u64>) =
        rows.iter().filter_map(|&row| Some((row, row.build.code_bytes?))).unzip();
    let kernel = &rows.first()?.kernel;
    let mut panel = Panel::new("Code size", Scale::Linear(Unit::Bytes));
    for (index, (row, &bytes)) in rows.iter().zip(&sizes).enumerate() {
        let (estimate, style) = (Estimate::exact(bytes as f64), palette.get_style(&row.strategy));
        panel.marks.push(Mark::new(index, estimate, style, Glyph::Bar { from: 0.0 }));
        panel.value_labels.push(show::bytes(bytes));
    }
    let values = rows.iter().zip(sizes).map(|(row, bytes)| (bytes as f64, &row.strategy));
    let finding =
        format!("The code takes {}.", prose::describe_range(values, |bytes| show::bytes(bytes as u64))?);
    let caption = format!("{kernel}: the reachable functions of kernel and library, without the runtime.");
    Some(Figure::new(format!("{kernel}-code"), caption, finding, build_plot(&rows, panel)))
}

/// Time against size, for a kernel measured at several.
pub fn plot_scaling(run: &Results, kernel: &str, palette: &Palette) -> Option<Figure> {
    let rows = Vec::from_iter(run.results.iter().filter(|row| row.kernel == kernel && row.size > Some(0)));
    let max_size = rows.iter().map(|row| row.size).max()?;
    let largest_rows = Vec::from_iter(rows.iter().copied().filter(|row| row.size == max_size));
    if largest_rows.len() == rows.len() {
        return None;
    }
    let points = rows
        .iter()
        .filter_map(|row| Some((&*row.strategy, Point { x: row.size? as f64, y: row.time_ns.into() })));
    let plane = Plane {
        x_title: "Input size (log scale)".into(),
        x_scale: Scale::Log(Unit::Count),
        y_title: "Time of one call (log scale)".into(),
        y_scale: Scale::Log(Unit::Nanoseconds),
        series: Series::collect(palette, points),
        guide: Vec::new(),
    };
    let caption =
        format!("Kernel {kernel}. Where lines are parallel, the ratio does not depend on the size.");
    let finding = prose::describe_times(&largest_rows, runs::get_baseline(run));
    Some(Figure::new(format!("{kernel}-scaling"), caption, finding, Plot::Plane(plane)))
}
