//! Sentences about results. A claim that one thing is faster than another always follows a verdict.

use std::collections::BTreeSet;

use dictlab_results::{Label, Machine, Ratio, Results, Row, Verdict, show};

use crate::tradeoff::{self, Tradeoff};

/// A sentence lists this many strategies or kernels by name; beyond that it gives a range or a count.
const MAX_LISTED_NAMES: usize = 3;

/// `a`, `a and b`, `a, b and c`.
pub fn join_list(items: &[impl AsRef<str>]) -> String {
    let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        Some((last, others @ [_, ..])) => format!("{} and {last}", others.join(", ")),
        _ => items.concat(),
    }
}

pub fn pluralize(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// `99% intervals`.
pub fn describe_intervals(run: &Results) -> String {
    match run.method.confidence {
        0.0 => "confidence intervals".into(),
        level => format!("{} confidence intervals", show::percent(level)),
    }
}

pub fn format_size(size: Option<i64>) -> String {
    size.map_or("main".into(), |size| {
        format!("{}{}", if size < 0 { "-" } else { "" }, show::count(size.unsigned_abs()))
    })
}

pub fn describe_kernel(row: &Row) -> String {
    match row.size {
        Some(_) => format!("{} at size {}", row.kernel, format_size(row.size)),
        None => format!("{}, all of main", row.kernel),
    }
}

pub fn format_signed_time(ns: f64) -> String {
    format!("{}{}", if ns < 0.0 { "−" } else { "+" }, show::time(ns.abs()))
}

/// `from 1.20× (dict) to 9.00× (erased)`, or a single value. `None` if `values` is empty.
pub fn describe_range(
    values: impl IntoIterator<Item = (f64, impl AsRef<str>)>,
    format_value: impl Fn(f64) -> String,
) -> Option<String> {
    let values = Vec::from_iter(values);
    let min = values.iter().min_by(|a, b| a.0.total_cmp(&b.0))?;
    let max = values.iter().rev().max_by(|a, b| a.0.total_cmp(&b.0))?;
    let [low, high] = [min, max].map(|(value, name)| format!("{} ({})", format_value(*value), name.as_ref()));
    Some(if min.0 == max.0 { format_value(min.0) } else { format!("from {low} to {high}") })
}

/// `text`, followed by the labels of `row` in parentheses.
pub fn append_labels(text: &str, row: &Row) -> String {
    let titles = Vec::from_iter(row.labels.iter().map(|label| label.title()));
    if titles.is_empty() { text.into() } else { format!("{text} ({})", titles.join(", ")) }
}

/// What completes "dict ...": `takes 4.10× the time of mono`.
pub fn describe_ratio(row: &Row, baseline: &str) -> String {
    let claim = match row.vs_baseline {
        None => return "is the baseline".into(),
        Some(Ratio { verdict: Verdict::Same, .. }) => format!("shows no difference in time from {baseline}"),
        Some(ratio) => format!("takes {} the time of {baseline}", show::times(ratio.ratio)),
    };
    append_labels(&claim, row)
}

/// What completes "dict ...", where the baseline is already named: `takes 4.10× the time`.
pub fn describe_time_ratio(time: Option<Ratio>) -> String {
    match time {
        None => "has no comparable time".into(),
        Some(Ratio { verdict: Verdict::Same, .. }) => "shows no difference in time".into(),
        Some(time) => format!("takes {} the time", show::times(time.ratio)),
    }
}

/// The times of `rows`, which were timed together.
pub fn describe_times(rows: &[&Row], baseline: &str) -> String {
    let compared = Vec::from_iter(rows.iter().filter(|row| row.vs_baseline.is_some()));
    if (1..MAX_LISTED_NAMES).contains(&compared.len()) {
        let clauses =
            compared.iter().map(|row| format!("{} {}", row.strategy, describe_ratio(row, baseline)));
        return format!("{}.", Vec::from_iter(clauses).join("; "));
    }
    let times = rows.iter().map(|row| {
        let titles = row.labels.iter().map(|label| label.title());
        (row.time_ns.geometric_mean, Vec::from_iter([&*row.strategy].into_iter().chain(titles)).join(", "))
    });
    describe_range(times, show::time).map(|range| format!("One call takes {range}.")).unwrap_or_default()
}

/// A clause for each of a few strategies, or the range of many.
fn describe_tradeoffs(tradeoffs: &[Tradeoff]) -> String {
    let describe_code =
        |code: Option<String>| code.map(|code| format!(" with {code} the code")).unwrap_or_default();
    let times = tradeoffs.iter().filter_map(|each| Some((each.time?.ratio, &each.strategy)));
    if let Some(times) = describe_range(times, show::times).filter(|_| tradeoffs.len() > MAX_LISTED_NAMES) {
        let codes = tradeoffs.iter().filter_map(|each| Some((each.code?, &each.strategy)));
        let codes = describe_code(describe_range(codes, show::times));
        return format!("{} other strategies take {times} the time{codes}", tradeoffs.len());
    }
    let clauses = tradeoffs.iter().map(|Tradeoff { strategy, time, code, .. }| {
        format!("{strategy} {}{}", describe_time_ratio(*time), describe_code(code.map(show::times)))
    });
    Vec::from_iter(clauses).join("; ")
}

/// The run's result, in one sentence.
pub fn summarize_run(run: &Results) -> String {
    let (groups, tradeoffs) = (run.headline_groups(), tradeoff::list_tradeoffs(run));
    let Some((Tradeoff { strategy: baseline, .. }, others)) = tradeoffs.split_first() else {
        return "Nothing was measured.".into();
    };
    let subject = match &groups[..] {
        [group] => {
            let row = group.baseline().unwrap_or(group.rows[0]);
            let bytes = row.build.code_bytes.map(|bytes| format!(" with {} of code", show::bytes(bytes)));
            let time = show::time(row.time_ns.geometric_mean);
            format!("On {}, {} takes {time}{}", describe_kernel(row), row.strategy, bytes.unwrap_or_default())
        }
        _ => format!("Over {}", pluralize(groups.len(), "kernel")),
    };
    match (groups.len(), others.is_empty()) {
        (1, true) => format!("{subject}."),
        (1, false) => format!("{subject}; against that, {}.", describe_tradeoffs(others)),
        (_, true) => format!("{subject}, the lab measured {baseline} alone."),
        (_, false) => format!("{subject} and against {baseline}, {}.", describe_tradeoffs(others)),
    }
}

/// What a reader of the means must know beside them.
pub fn list_caveats(run: &Results) -> Vec<String> {
    let mut caveats = Vec::new();
    if run.interrupted {
        caveats.push("The run was interrupted. This is the part that had finished.".into());
    }
    if !run.failures.is_empty() {
        let failed = pluralize(run.failures.len(), "measurement");
        caveats.push(format!("{failed} failed, so a mean may cover fewer kernels. See Machine and method."));
    }
    let groups = run.headline_groups();
    let labels: BTreeSet<Label> =
        groups.iter().flat_map(|group| &group.rows).flat_map(|row| &row.labels).copied().collect();
    caveats.extend(labels.into_iter().map(|label| {
        let labelled = groups.iter().filter(|group| group.rows.iter().any(|row| row.has(label)));
        let kernels = match Vec::from_iter(labelled.map(|group| group.kernel)) {
            kernels if kernels.len() > MAX_LISTED_NAMES => pluralize(kernels.len(), "kernel"),
            kernels => join_list(&kernels),
        };
        format!("Labelled “{}” in {kernels}: {}", label.title(), label.explanation())
    }));
    caveats
}

/// Which rows are lazy and which are strict.
pub fn describe_evaluation(run: &Results) -> String {
    let count_kernels = |is_lazy: bool| {
        let rows = run.results.iter().filter(|row| !row.peer && row.lazy == is_lazy);
        BTreeSet::from_iter(rows.map(|row| &row.kernel)).len()
    };
    let mut sentences = Vec::from_iter(match (count_kernels(true), count_kernels(false)) {
        (0, 0) => None,
        (_, 0) => Some("The lab's rows are evaluated lazily, as Haskell defines.".into()),
        (0, _) => Some("The lab's rows are evaluated strictly (call-by-value).".into()),
        (lazy_count, strict_count) => Some(format!(
            "The lab evaluated {} lazily, as Haskell defines, and {strict_count} strictly (call-by-value).",
            pluralize(lazy_count, "kernel")
        )),
    });
    let lazy_peers =
        BTreeSet::from_iter(run.results.iter().filter(|row| row.peer && row.lazy).map(|row| &row.strategy));
    if !lazy_peers.is_empty() {
        sentences.push(format!("The rows of {} are lazy.", join_list(&Vec::from_iter(lazy_peers))));
    }
    sentences.join(" ")
}

/// The compiler's options, as they are typed.
pub fn format_options(run: &Results) -> String {
    let options = &run.options;
    let valued = [("opt", &options.opt), ("deriving", &options.deriving)]
        .into_iter()
        .chain(options.cpu.iter().map(|cpu| ("cpu", cpu)))
        .chain(options.plugins.iter().map(|plugin| ("plugin", plugin)))
        .filter(|(_, value)| !value.is_empty())
        .map(|(name, value)| format!("--{name} {value}"));
    let pragmas = options.specialize.iter().map(|pragma| format!("--specialize '{pragma}'"));
    let switches = [
        ("--lto", options.lto),
        ("--lazy", options.lazy),
        ("--strict", options.strict),
        ("--haskell98", options.haskell98),
    ];
    let switches = switches.into_iter().filter(|(_, on)| *on).map(|(name, _)| name.to_string());
    valued.chain(pragmas).chain(switches).collect::<Vec<_>>().join(" ")
}

pub fn describe_machine(machine: &Machine) -> String {
    let parts = [
        machine.cpu.clone(),
        machine.cores.map(|cores| pluralize(cores as usize, "core")).unwrap_or_default(),
        if machine.llvm.is_empty() { String::new() } else { format!("LLVM {}", machine.llvm) },
    ];
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", ")
}
