//! Results as tables.

use std::collections::BTreeMap;

use dictlab_results::{Interval, Ladder, Ratio, Results, Role, Row, Verdict, show};

use crate::palette::Palette;
use crate::table::{Cell, Table};
use crate::{prose, runs};

/// A figure that is counted, not timed.
#[derive(Clone, Copy, Debug)]
pub struct Count {
    /// What a lecture's slot calls it.
    pub key: &'static str,
    pub title: &'static str,
    pub get: fn(&Row) -> Option<u64>,
    pub show: fn(u64) -> String,
    /// Measured only with `--counts`.
    pub needs_callgrind: bool,
}

impl Count {
    const fn bytes(key: &'static str, title: &'static str, get: fn(&Row) -> Option<u64>) -> Count {
        Count { key, title, get, show: show::bytes, needs_callgrind: false }
    }

    const fn events(key: &'static str, title: &'static str, get: fn(&Row) -> Option<u64>) -> Count {
        Count { key, title, get, show: show::count, needs_callgrind: false }
    }

    const fn with_callgrind(self) -> Count {
        Count { needs_callgrind: true, ..self }
    }

    pub fn build_cell(self, row: &Row) -> Cell {
        Cell::figure((self.get)(row).map(|count| count as f64), |count| (self.show)(count as u64))
    }
}

pub const CODE: Count = Count::bytes("code", "Code", |row| row.build.code_bytes);
pub const ALLOCATED: Count = Count::bytes("allocated", "Allocated", |row| row.allocated_bytes);
pub const INSTRUCTIONS: Count =
    Count::events("instructions", "Instructions", |row| row.instructions).with_callgrind();
pub const DICTIONARY_CALLS: Count =
    Count::events("dictionary-calls", "Dictionary calls", |row| row.dictionary_calls);

pub const SIZES: [Count; 6] = [
    CODE,
    Count::bytes("kernel-code", "In the kernel", |row| row.build.kernel_bytes),
    Count::bytes("library-code", "In the library", |row| row.build.library_bytes),
    Count::bytes("data", "Data", |row| row.build.data_bytes),
    Count::bytes("unselected-code", "Unselected slots", |row| row.build.unselected_bytes),
    Count::bytes("uncalled-code", "Never called", |row| row.build.uncalled_bytes),
];

pub const EVENTS: [Count; 9] = [
    INSTRUCTIONS,
    Count::events("indirect-calls", "Indirect calls", |row| row.indirect_calls).with_callgrind(),
    DICTIONARY_CALLS,
    Count::events("dictionaries-built", "Dictionaries built", |row| row.dictionaries_built),
    Count::events("boxes", "Boxes", |row| row.boxes),
    Count::events("cached-boxes", "Cached boxes", |row| row.cached_boxes),
    Count::events("thunks", "Thunks", |row| row.cells.filter(|_| row.lazy)),
    Count::events("cache-hits", "Cache hits", |row| row.cache_hits),
    Count::events("cache-misses", "Cache misses", |row| row.cache_misses),
];

pub fn build_strategy_cell(name: &str, palette: &Palette) -> Cell {
    Cell { swatch: Some(palette.get_style(name).to_css()), ..Cell::text(name) }
}

pub fn build_ratio_cell(ratio: Option<Ratio>) -> Cell {
    let cell = Cell::figure(ratio.map(|ratio| ratio.ratio), show::times);
    let Some(ratio) = ratio else { return cell };
    let interval = format!("{}–{}", show::number(ratio.low), show::number(ratio.high));
    match ratio.verdict {
        Verdict::Same => Cell { text: format!("≈ {}", cell.text), detail: interval, ..cell },
        _ => Cell { detail: interval, ..cell }.with_heat(ratio.ratio),
    }
}

pub fn build_time_cell(time_ns: Interval) -> Cell {
    let text = show::time_interval(&time_ns);
    let (time, margin) = text.rsplit_once(' ').unwrap_or((&text, ""));
    Cell { detail: margin.into(), ..Cell::figure(Some(time_ns.geometric_mean), |_| time.into()) }
}

pub fn add_labels(cell: Cell, row: &Row) -> Cell {
    Cell { warning: row.labels.iter().map(|label| label.title()).collect::<Vec<_>>().join(", "), ..cell }
}

/// Rows that were timed together: time, ratio, and the counts asked for.
pub fn build_timing_table(rows: &[&Row], baseline: &str, counts: &[Count], palette: &Palette) -> Table {
    let mut table = self::build_count_table(rows, counts, palette);
    table.head.splice(1..1, [Cell::heading("Time"), Cell::heading(format!("Against {baseline}"))]);
    for (line, row) in table.body.iter_mut().zip(rows) {
        line.splice(1..1, [add_labels(build_time_cell(row.time_ns), row), build_ratio_cell(row.vs_baseline)]);
    }
    table.without_empty_columns()
}

pub fn add_collector_column(mut table: Table, rows: &[&Row]) -> Table {
    table.head.push(Cell::heading("GC time"));
    for (line, row) in table.body.iter_mut().zip(rows) {
        line.push(Cell::figure(row.collector_share, show::percent));
    }
    table.without_empty_columns()
}

pub fn build_count_table(rows: &[&Row], counts: &[Count], palette: &Palette) -> Table {
    let head =
        [Cell::text("Strategy")].into_iter().chain(counts.iter().map(|count| Cell::heading(count.title)));
    let line = |row: &&Row| {
        [build_strategy_cell(&row.strategy, palette)]
            .into_iter()
            .chain(counts.iter().map(|count| count.build_cell(row)))
            .collect()
    };
    Table { head: head.collect(), body: rows.iter().map(line).collect(), ..Table::default() }
        .without_empty_columns()
}

/// Bytes for each Haskell definition under each strategy, largest first. Those past `max_rows` are added up.
pub fn build_function_table(rows: &[&Row], max_rows: usize, palette: &Palette) -> Option<Table> {
    #[derive(Clone, Copy, Default)]
    struct Total {
        bytes: u64,
        count: usize,
    }
    let rows: Vec<&Row> = rows.iter().copied().filter(|row| !row.build.functions.is_empty()).collect();
    let mut definitions: BTreeMap<(&str, bool), Vec<Total>> = BTreeMap::new();
    for (column, row) in rows.iter().enumerate() {
        for function in &row.build.functions {
            let name = if function.source_name.is_empty() { &function.name } else { &function.source_name };
            let key = (name.as_str(), function.role == Role::Library);
            let total =
                &mut definitions.entry(key).or_insert_with(|| vec![Total::default(); rows.len()])[column];
            *total = Total { bytes: total.bytes + function.bytes, count: total.count + 1 };
        }
    }
    let mut definitions = Vec::from_iter(definitions);
    definitions.sort_by_key(|(_, columns)| std::cmp::Reverse(columns.iter().map(|total| total.bytes).max()));
    let rest = definitions.split_off(max_rows.min(definitions.len()));

    let bytes =
        |bytes: u64| Cell::figure((bytes > 0).then_some(bytes as f64), |bytes| show::bytes(bytes as u64));
    let line = |((name, library), columns): &((&str, bool), Vec<Total>)| {
        let name = Cell { detail: if *library { "library" } else { "" }.into(), ..Cell::text(*name) };
        let cells = columns.iter().map(|total| Cell {
            detail: if total.count > 1 { prose::pluralize(total.count, "function") } else { String::new() },
            ..bytes(total.bytes)
        });
        [name].into_iter().chain(cells).collect()
    };
    let others = (!rest.is_empty()).then(|| {
        let sums =
            (0..rows.len()).map(|column| bytes(rest.iter().map(|(_, columns)| columns[column].bytes).sum()));
        [Cell::text(prose::pluralize(rest.len(), "other"))].into_iter().chain(sums).collect()
    });
    let total =
        [Cell::text("Total")].into_iter().chain(rows.iter().map(|row| CODE.build_cell(row))).collect();
    let head = rows.iter().map(|row| Cell { numeric: true, ..build_strategy_cell(&row.strategy, palette) });
    (!rows.is_empty()).then(|| Table {
        head: [Cell::text("Definition")].into_iter().chain(head).collect(),
        body: definitions.iter().map(line).collect(),
        foot: others.into_iter().chain([total]).collect(),
        sortable: true,
    })
}

pub fn build_ladder_table(ladder: &Ladder, palette: &Palette) -> Table {
    let head = ["Step", "Adds"].map(Cell::text).into_iter();
    let head =
        head.chain(["Time added", "Factor", "Allocated"].map(Cell::heading)).chain([Cell::text("Mostly in")]);
    let body = ladder.steps.iter().skip(1).map(|step| {
        let span = step.added_ns.map(|added| {
            format!("{} to {}", prose::format_signed_time(added.low), prose::format_signed_time(added.high))
        });
        let functions: Vec<&str> =
            step.functions.iter().take(2).map(|share| share.function.as_str()).collect();
        vec![
            build_strategy_cell(&step.strategy, palette),
            Cell::text(&step.cost),
            Cell {
                detail: span.unwrap_or_default(),
                ..Cell::figure(step.added_ns.map(|added| added.geometric_mean), prose::format_signed_time)
            },
            build_ratio_cell(step.vs_previous),
            Cell::figure(step.allocated_bytes.map(|bytes| bytes as f64), |bytes| show::bytes(bytes as u64)),
            Cell::text(if functions.is_empty() { show::MISSING.into() } else { functions.join(", ") }),
        ]
    });
    Table { head: head.collect(), body: body.collect(), ..Table::default() }.without_empty_columns()
}

/// The mean time of each of the compiler's phases.
pub fn build_phase_table(run: &Results, palette: &Palette) -> Option<Table> {
    let (groups, strategies) = (run.headline_groups(), runs::list_lab_strategies(run));
    let builds = |strategy| groups.iter().filter_map(move |group| Some(&group.row(strategy)?.build));
    let mut names: Vec<&str> = Vec::new();
    for phase in strategies.iter().flat_map(|strategy| builds(strategy)).flat_map(|build| &build.phases) {
        if !names.contains(&phase.name.as_str()) {
            names.push(&phase.name);
        }
    }
    let line = |name: &&str| {
        let cells = strategies.iter().map(|strategy| {
            let phases = builds(strategy).flat_map(|build| &build.phases).filter(|phase| phase.name == *name);
            let total = phases.map(|phase| phase.ms * 1e6).reduce(|a, b| a + b);
            Cell::figure(total.map(|total| total / builds(strategy).count() as f64), show::time)
        });
        [Cell::text(*name)].into_iter().chain(cells).collect()
    };
    let head = strategies.iter().map(|name| Cell { numeric: true, ..build_strategy_cell(name, palette) });
    let head = [Cell::text("Phase, mean over the kernels")].into_iter().chain(head).collect();
    (!names.is_empty()).then(|| Table { head, body: names.iter().map(line).collect(), ..Table::default() })
}

/// What each strategy or peer is.
pub fn build_glossary(run: &Results, names: &[&str], models: &str, palette: &Palette) -> Option<Table> {
    let line = |strategy: &dictlab_results::Strategy| {
        vec![
            build_strategy_cell(&strategy.name, palette),
            Cell::text(&strategy.summary),
            Cell::text(&strategy.models),
        ]
    };
    let body: Vec<_> = names.iter().filter_map(|name| run.strategy(name)).map(line).collect();
    let head = ["Name", "What it does", models].map(Cell::text).into();
    (!body.is_empty()).then(|| Table { head, body, ..Table::default() })
}
