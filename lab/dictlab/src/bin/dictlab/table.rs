//! Results as text for a terminal.

use std::collections::BTreeSet;

use dictlab::results::{Group, Ladder, Mark, Ratio, Results, Row, Verdict, show};

use crate::grid::{Column, render_grid};

pub fn render(results: &Results, functions: bool) -> String {
    let mut parts = Vec::new();
    for group in results.groups() {
        parts.push(measurements(&group));
        parts.push(group.rows.iter().map(|row| findings(row)).collect());
        let ladder = results.kernel(group.kernel).and_then(|kernel| kernel.ladder.as_ref());
        parts.extend(ladder.filter(|ladder| ladder.size == group.size).map(steps));
        parts.extend(group.rows.iter().filter(|row| functions && !row.peer).map(|row| sizes(row)));
    }
    parts.extend([means(results), sweep(results), legend(results)]);
    parts.retain(|part| !part.is_empty());
    parts.join("\n")
}

fn verdict(ratio: &Ratio) -> String {
    let word = if ratio.verdict == Verdict::Same { "same" } else { ratio.verdict.text() };
    format!("{} {word}", show::ratio(ratio))
}

fn measurements(group: &Group) -> String {
    let size = group.size.map_or("all of main".into(), |size| format!("size {size}"));
    let against = format!("<against {}", group.rows[0].strategy);
    let beside_lazy = group.rows.iter().any(|row| row.lazy);
    let labels = |row: &&Row| {
        let evaluation = beside_lazy.then_some(if row.lazy { "lazy" } else { "strict" });
        let titles: Vec<_> =
            evaluation.into_iter().chain(row.labels.iter().map(|label| label.title())).collect();
        (!titles.is_empty()).then(|| titles.join(", "))
    };
    let columns: &[Column<&Row>] = &[
        ("<strategy", &|row| Some(row.strategy.clone())),
        ("time", &|row| Some(show::time_interval(&row.time_ns))),
        (&against, &|row| row.vs_baseline.as_ref().map(verdict)),
        ("code", &|row| row.build.code_bytes.map(show::bytes)),
        ("allocated", &|row| row.allocated_bytes.map(show::bytes)),
        ("collector", &|row| row.collector_share.map(show::percent)),
        ("dict calls", &|row| row.dictionary_calls.map(show::count)),
        ("boxes", &|row| row.boxes.map(show::count)),
        ("thunks", &|row| row.cells.filter(|_| row.lazy).map(show::count)),
        ("instructions", &|row| row.instructions.map(show::count)),
        ("indirect calls", &|row| row.indirect_calls.map(show::count)),
        ("<", &labels),
    ];
    format!("{}, {size}\n{}", group.kernel, render_grid(&group.rows, columns))
}

/// Where the counts come from, and what kept its dictionary.
fn findings(row: &Row) -> String {
    let mut lines = Vec::new();
    for (kind, what) in [(Mark::MethodCall, "dictionary calls"), (Mark::Box, "boxes")] {
        let sites = row.sites.iter().filter(|site| site.kind == kind).take(2).map(|site| {
            let place = site.place.as_ref().map(|place| format!(" at {place}")).unwrap_or_default();
            format!("{} in {}{place}", show::count(site.count), site.function)
        });
        let sites: Vec<String> = sites.collect();
        lines.extend((!sites.is_empty()).then(|| format!("{what}: {}", sites.join(", "))));
    }
    if let (Some(hits), Some(misses)) = (row.cache_hits, row.cache_misses)
        && hits + misses > 0
    {
        lines.push(format!("call-site caches: {} hits, {} misses", show::count(hits), show::count(misses)));
    }
    if let Some(bytes @ 1..) = row.build.uncalled_bytes {
        lines.push(format!("{} of its code is in copies that were never called", show::bytes(bytes)));
    }
    for fallback in &row.build.fallbacks {
        let place = fallback.place.as_ref().map(|place| format!(" at {place}")).unwrap_or_default();
        lines.push(format!("{} kept its dictionary{place}: {}", fallback.function, fallback.reason));
    }
    lines.extend(row.note.clone());
    lines.iter().map(|line| format!("  {}: {line}\n", row.strategy)).collect()
}

fn steps(ladder: &Ladder) -> String {
    let interval = |added: dictlab::results::Interval| {
        let sign = if added.geometric_mean < 0.0 { "" } else { "+" };
        format!(
            "{sign}{} ±{}",
            show::time(added.geometric_mean),
            show::time(added.high - added.geometric_mean)
        )
    };
    render_grid(
        &ladder.steps,
        &[
            ("<step", &|step| Some(step.strategy.clone())),
            ("<adds", &|step| Some(step.cost.clone())),
            ("time", &|step| Some(show::time(step.time_ns.geometric_mean))),
            ("<change", &|step| step.added_ns.map(interval)),
            ("allocated", &|step| step.allocated_bytes.map(show::bytes)),
            ("<mostly in", &|step| {
                let share = step.functions.first()?;
                Some(format!(
                    "{} (+{} {})",
                    share.function,
                    show::count(share.added.unsigned_abs()),
                    share.unit
                ))
            }),
        ],
    )
}

fn sizes(row: &Row) -> String {
    let bytes = |bytes| show::or_missing(bytes, show::bytes);
    let build = &row.build;
    let (kernel, library, data) =
        (bytes(build.kernel_bytes), bytes(build.library_bytes), bytes(build.data_bytes));
    let functions = render_grid(
        &build.functions,
        &[
            ("bytes", &|function| Some(show::count(function.bytes))),
            ("instructions", &|function| function.instructions.map(show::count)),
            ("<function", &|function| Some(function.name.clone())),
            ("<from", &|function| function.place.as_ref().map(ToString::to_string)),
        ],
    );
    let compiled = show::or_missing(build.compile_ms, |ms| show::time(ms * 1e6));
    format!(
        "  {}: kernel {kernel}, library {library}, data {data}, compiled in {compiled}\n{functions}",
        row.strategy
    )
}

fn means(results: &Results) -> String {
    let means = results.means();
    let [baseline, others @ ..] = &means[..] else { return String::new() };
    if results.headline_groups().len() < 2 || others.is_empty() {
        return String::new();
    }
    let table = render_grid(
        others,
        &[
            ("<strategy", &|mean| Some(mean.strategy.clone())),
            ("<time", &|mean| mean.time.as_ref().map(verdict)),
            ("<range", &|mean| {
                mean.range.map(|(low, high)| format!("{} to {}", show::times(low), show::times(high)))
            }),
            ("code", &|mean| mean.code.map(show::times)),
            ("kernels", &|mean| Some(mean.kernels.to_string())),
            ("<left out: see their labels", &|mean| {
                (!mean.left_out.is_empty()).then(|| mean.left_out.join(", "))
            }),
        ],
    );
    format!("Geometric means against {}\n{table}", baseline.strategy)
}

fn sweep(results: &Results) -> String {
    if results.sweep.is_empty() {
        return String::new();
    }
    let table = render_grid(
        &results.sweep,
        &[
            ("types", &|point| Some(point.types.to_string())),
            ("<strategy", &|point| Some(point.strategy.clone())),
            ("time", &|point| Some(show::time_interval(&point.time_ns))),
            ("function", &|point| Some(show::bytes(point.function_bytes))),
            ("all code", &|point| Some(show::bytes(point.code_bytes))),
            ("cache misses", &|point| point.cache_misses.filter(|&misses| misses > 0).map(show::count)),
        ],
    );
    format!("One function at more and more types, with the same total work\n{table}")
}

fn legend(results: &Results) -> String {
    if results.results.is_empty() {
        return String::new();
    }
    let labels: BTreeSet<_> = results.results.iter().flat_map(|row| &row.labels).collect();
    let explained = labels.iter().map(|label| format!("{}: {}\n", label.title(), label.explanation()));
    let is_same = |row: &Row| row.vs_baseline.is_some_and(|ratio| ratio.verdict == Verdict::Same);
    let same = if results.results.iter().any(is_same) {
        " \"same\" means that no difference was found."
    } else {
        ""
    };
    let confidence = show::percent(results.method.confidence);
    format!("{}Figures are for one call, with {confidence} intervals.{same}\n", explained.collect::<String>())
}
