//! One kernel's part of the report.

use std::collections::BTreeSet;

use askama::Template;
use dictlab_results::{Group, Results, Row, show};

use super::code_view::CodeView;
use crate::block::{Block, Tab};
use crate::palette::Palette;
use crate::table::{Cell, Table};
use crate::{figures, prose, tables};

/// The definitions that get a line of their own in the table of bytes.
const MAX_DEFINITIONS: usize = 40;
/// The sites listed for each strategy.
const MAX_SITES: usize = 3;

#[derive(Template)]
#[template(path = "kernel.html")]
pub struct KernelView {
    id: String,
    name: String,
    title: String,
    teaches: Option<String>,
    is_lazy: bool,
    pub blocks: Vec<Block>,
    code_view: Option<CodeView>,
}

pub fn build_view(run: &Results, group: &Group, id: String, palette: &Palette) -> KernelView {
    let kernel = run.kernel(group.kernel);
    let rows = &group.rows[..];
    let baseline = group.baseline().map_or("the baseline", |row| &row.strategy);
    let mut blocks = Vec::new();

    // The size that the rest of the part is about comes first.
    let mut sizes = run.groups();
    sizes.retain(|sized| sized.kernel == group.kernel);
    sizes.sort_by_key(|sized| (sized.size != group.size, sized.size));
    let build_tab = |sized: &Group| {
        let table =
            tables::build_timing_table(&sized.rows, baseline, &[tables::CODE, tables::ALLOCATED], palette);
        let title =
            sized.size.map_or("All of main".into(), |_| format!("Size {}", prose::format_size(sized.size)));
        Tab::new(title, tables::add_collector_column(table, &sized.rows))
    };
    blocks.push(Block::Tabs(sizes.iter().map(build_tab).collect()));
    let output = rows[0].output.trim_end();
    let term =
        group.size.map_or("Output".into(), |_| format!("Output at {}", prose::format_size(group.size)));
    blocks.extend((!output.is_empty()).then(|| Block::Facts(vec![(term, output.into())])));
    blocks.push(Block::Warnings(list_warnings(rows)));
    blocks.push(Block::Heading("Samples".into()));
    blocks.extend(figures::kernel::plot_samples(run, rows, palette).map(Block::from));

    if let Some(kernel) = kernel
        && let Some((ladder, figure)) =
            kernel.ladder.as_ref().zip(figures::ladder::plot_waterfall(run, kernel, palette))
    {
        let at =
            ladder.size.map(|_| format!(", at size {}", prose::format_size(ladder.size))).unwrap_or_default();
        blocks.push(Block::Heading(format!("Where the time goes{at}")));
        blocks.extend([figure.into(), Block::Table(tables::build_ladder_table(ladder, palette))]);
    }

    let mut tabs = Vec::from_iter(
        tables::build_function_table(rows, MAX_DEFINITIONS, palette).map(|table| ("Code by function", table)),
    );
    tabs.push(("Code and data", tables::build_count_table(rows, &tables::SIZES, palette)));
    tabs.push(("Counts", tables::build_count_table(rows, &tables::EVENTS, palette)));
    tabs.push(("Hottest sites", build_site_table(rows, palette)));
    tabs.retain(|(_, table)| table.head.len() > 1 && !table.body.is_empty());
    if !tabs.is_empty() {
        blocks.extend([
            Block::Heading("Code size and counts".into()),
            Block::Tabs(tabs.into_iter().map(|(title, table)| Tab::new(title, table)).collect()),
        ]);
    }

    let fallbacks = build_fallback_table(rows, palette);
    if !fallbacks.body.is_empty() {
        blocks.extend([Block::Heading("Functions that kept a dictionary".into()), Block::Table(fallbacks)]);
    }

    if let Some(advice) = kernel.and_then(|kernel| kernel.advice.as_ref()) {
        blocks.extend(
            [Block::Heading("Specialisation advice".into())]
                .into_iter()
                .chain(crate::advice::build_blocks(advice)),
        );
    }

    KernelView {
        id,
        name: group.kernel.into(),
        title: kernel.and_then(|kernel| kernel.title.clone()).unwrap_or_default(),
        teaches: kernel.and_then(|kernel| kernel.teaches.clone()),
        is_lazy: rows[0].lazy,
        blocks,
        code_view: kernel
            .filter(|kernel| !kernel.sources.is_empty())
            .map(|kernel| CodeView::new(kernel, rows, palette)),
    }
}

/// Each label once, with the strategies that carry it; then the rows' own notes.
fn list_warnings(rows: &[&Row]) -> Vec<String> {
    let labels: BTreeSet<_> = rows.iter().flat_map(|row| &row.labels).collect();
    let labelled = labels.into_iter().map(|&label| {
        let names: Vec<&str> =
            rows.iter().filter(|row| row.has(label)).map(|row| &row.strategy[..]).collect();
        format!("{}: {}", prose::join_list(&names), label.explanation())
    });
    labelled
        .chain(rows.iter().filter_map(|row| Some(format!("{}: {}", row.strategy, row.note.as_ref()?))))
        .collect()
}

fn build_site_table(rows: &[&Row], palette: &Palette) -> Table {
    let lines = rows.iter().flat_map(|row| {
        row.sites.iter().take(MAX_SITES).map(|site| {
            vec![
                tables::build_strategy_cell(&row.strategy, palette),
                Cell::text(site.kind.title()),
                Cell::text(&site.function),
                Cell::text(show::or_missing(site.place.as_ref(), ToString::to_string)),
                Cell::figure(Some(site.count as f64), |_| show::count(site.count)),
            ]
        })
    });
    let head = ["Strategy", "Event", "Function", "Location"]
        .map(Cell::text)
        .into_iter()
        .chain([Cell::heading("Count")]);
    Table { head: head.collect(), body: lines.collect(), ..Table::default() }
}

fn build_fallback_table(rows: &[&Row], palette: &Palette) -> Table {
    let lines = rows.iter().flat_map(|row| {
        row.build.fallbacks.iter().map(|fallback| {
            let location = fallback.place.as_ref().map(ToString::to_string).unwrap_or_default();
            vec![
                tables::build_strategy_cell(&row.strategy, palette),
                Cell { detail: location, ..Cell::text(&fallback.function) },
                Cell::text(&fallback.reason),
            ]
        })
    });
    Table {
        head: ["Strategy", "Function", "Reason"].map(Cell::text).into(),
        body: lines.collect(),
        ..Table::default()
    }
}
