//! `dictlab compare`.

use std::path::PathBuf;

use clap::Args;
use dictlab::Error;
use dictlab::results::{
    Change, Comparison, Incomparable, Metric, Mismatch, Pair, Results, Row, compare, show,
};

use crate::advise::compare_profiles;
use crate::arguments::parse_percent;
use crate::grid::{Column, Format};
use crate::output::{self, Status, environment};

#[derive(Args)]
pub struct Compare {
    old: PathBuf,
    new: PathBuf,
    /// Exit with status 1 if anything grew by more than this
    #[arg(long, value_name = "PERCENT", default_value = "5", value_parser = parse_percent)]
    fail_above: f64,
    /// Print Markdown, for a pull request
    #[arg(long)]
    markdown: bool,
}

pub fn run_command(arguments: &Compare) -> Result<Status, Error> {
    let format = if arguments.markdown { Format::Markdown } else { Format::Text };
    if let Some(status) = compare_profiles(&arguments.old, &arguments.new, arguments.fail_above, format)? {
        return Ok(status);
    }
    let old = Results::read(&arguments.old).map_err(environment)?;
    let new = Results::read(&arguments.new).map_err(environment)?;
    if old.results.is_empty() {
        return Err(Error::Failed(format!("{} has no rows to compare", arguments.old.display())));
    }
    let comparison = compare(&old, &new);
    let mut verdicts = Vec::new();
    for pair in &comparison.pairs {
        verdicts.extend(pair.regressions(arguments.fail_above).map(|change| {
            let (row, metric) = (describe_row(pair.new), change.metric.title());
            format!("regression: {row}: {metric} {}", format_growth(change))
        }));
    }
    verdicts.extend(comparison.incomparable.iter().map(|row| describe_incomparable(row, &new)));
    let status = if verdicts.is_empty() { Status::Success } else { Status::Failure };
    if verdicts.is_empty() {
        verdicts.push(format!("Nothing grew by more than {}%.", arguments.fail_above));
    }
    let lines = [list_caveats(&old, &new, &comparison), verdicts].concat();
    output::print(&(render_pairs(&comparison.pairs, format) + &format.render_list(&lines)))?;
    Ok(status)
}

fn describe_row(row: &Row) -> String {
    let size = row.size.map(|size| format!(" at size {size}")).unwrap_or_default();
    format!("{} under {}{size}", row.kernel, row.strategy)
}

/// Names the options that make the new run comparable.
fn describe_incomparable(&Incomparable { old, mismatch }: &Incomparable, new: &Results) -> String {
    let size_option = old.size.map(|size| format!(" --size {size}")).unwrap_or_default();
    let reason = match mismatch {
        Mismatch::Failed => return format!("regression: {} now fails", describe_row(old)),
        Mismatch::Size(Some(size)) if old.size.is_some() => {
            format!("the new run has size {size}; measure it with{size_option}")
        }
        Mismatch::Size(_) => "one run measures `kernel` and the other `main`; measure both again".into(),
        Mismatch::Evaluation => {
            let (before, after) = if old.lazy { ("lazy", "strict") } else { ("strict", "lazy") };
            format!("its evaluation was {before} and is now {after}; measure it with --{before}")
        }
        Mismatch::Missing => {
            let cause = if new.interrupted { "was interrupted before" } else { "does not have" };
            // A peer's rows are named PEER-VARIANT.
            let option = match old.strategy.split_once('-').filter(|_| old.peer) {
                Some((peer, _)) => format!("--peers {peer}"),
                None => format!("--strategy {}", old.strategy),
            };
            format!("the new run {cause} this row; measure {} with {option}{size_option}", old.kernel)
        }
    };
    format!("cannot compare {}: {reason}", describe_row(old))
}

fn format_growth(change: &Change) -> String {
    if change.old == 0.0 {
        "from nothing".into()
    } else {
        format!("{:+.1}%", (change.new / change.old - 1.0) * 100.0)
    }
}

fn render_pairs(pairs: &[Pair], format: Format) -> String {
    if pairs.is_empty() {
        return String::new();
    }
    let cell = |metric: Metric| {
        move |pair: &Pair| {
            let change = pair.changes.iter().find(|change| change.metric == metric)?;
            let figure = |value: f64| match metric {
                Metric::Time => show::time(value),
                Metric::Instructions => show::count(value as u64),
                Metric::Allocation | Metric::Code => show::bytes(value as u64),
            };
            Some(match change.certain {
                0.0 => format!("{} (same)", figure(change.new)),
                _ => format!("{} → {} ({})", figure(change.old), figure(change.new), format_growth(change)),
            })
        }
    };
    let size = |pair: &Pair| match (pair.old.size, pair.new.size) {
        (Some(old), Some(new)) if old != new => Some(format!("{old} → {new}")),
        (_, new) => new.map(|size| size.to_string()),
    };
    let (kernel, strategy) =
        (|pair: &Pair| Some(pair.new.kernel.clone()), |pair: &Pair| Some(pair.new.strategy.clone()));
    let cells = Metric::ALL.map(|metric| (metric.title(), cell(metric)));
    let mut columns: Vec<Column<Pair>> =
        vec![("<kernel", &kernel), ("size", &size), ("<strategy", &strategy)];
    columns.extend(cells.iter().map(|(title, cell)| -> Column<Pair> { (title, cell) }));
    format.render_table(pairs, &columns) + "\n"
}

fn list_caveats(old: &Results, new: &Results, comparison: &Comparison) -> Vec<String> {
    let mut lines = Vec::new();
    if !comparison.same_machine {
        let describe = |run: &Results| {
            let cores = show::or_missing(run.machine.cores, |cores| cores.to_string());
            format!("{}, {cores} cores", run.machine.cpu)
        };
        let (old, new) = (describe(old), describe(new));
        lines.push(format!("The machines differ ({old}; {new}), so only counts and sizes are compared."));
    }
    for (tool, old, new) in [
        ("LLVM", &old.machine.llvm, &new.machine.llvm),
        ("dictlab", &old.machine.dictlab, &new.machine.dictlab),
    ] {
        lines.extend((old != new).then(|| format!("{tool} went from {old} to {new}.")));
    }
    if old.options != new.options {
        lines.push("The compiler's options differ.".into());
    }
    let changed = comparison
        .pairs
        .iter()
        .filter(|pair| pair.old.size == pair.new.size && pair.old.output != pair.new.output);
    lines.extend(changed.map(|pair| format!("The output changed: {}", describe_row(pair.new))));
    lines
        .extend(comparison.only_new.iter().map(|row| format!("Only in the new file: {}", describe_row(row))));
    lines
}
