//! The report: one page, with a part for each run.

mod code_view;
mod grid;
mod kernel;
mod sections;

use std::collections::{BTreeMap, BTreeSet};

use askama::Template;
use dictlab_results::{Results, show};

use crate::block::Block;
use crate::palette::Palette;
use crate::table::{Cell, Table, escape_markdown};
use crate::{Chart, Report, assets, figures, prose, runs, tables, tradeoff};
use grid::Grid;
use kernel::KernelView;
use sections::Section;

#[derive(Template)]
#[template(path = "report.html")]
struct Page {
    /// The runs side by side, if there are several.
    overview: Option<Table>,
    runs: Vec<RunView>,
    assets: assets::PageAssets,
}

struct RunView {
    id: String,
    /// The machine and options.
    setting: String,
    comparison: String,
    /// Goals, and the strategy for each.
    recommendations: Vec<(String, String)>,
    choices: Option<Table>,
    summary: Vec<Block>,
    sections: Vec<Section>,
    kernels_id: String,
    kernels: Vec<KernelView>,
    markdown: String,
}

/// Allocates ids that are unique in the report, and safe as ids and as file ids.
#[derive(Default)]
struct IdAllocator {
    taken: BTreeSet<String>,
    /// Sets one run's ids apart from another's.
    prefix: String,
}

impl IdAllocator {
    fn allocate(&mut self, name_hint: &str) -> String {
        let safe = |c: char| if c.is_ascii_alphanumeric() { c.to_ascii_lowercase() } else { '-' };
        let stem: String = name_hint.chars().map(safe).take(80).collect();
        let stem = format!("{}{}", self.prefix, stem.trim_matches('-'));
        let mut name = stem.clone();
        for suffix in 2.. {
            if self.taken.insert(name.clone()) {
                break;
            }
            name = format!("{stem}-{suffix}");
        }
        name
    }
}

pub fn render_report(runs: &[Results]) -> Report {
    let palette = Palette::new(runs);
    let mut ids = IdAllocator::default();
    let mut charts = Vec::new();
    let mut parts = Vec::new();
    for (run, number) in runs.iter().zip(1..) {
        ids.prefix = if runs.len() > 1 { format!("run-{number}-") } else { String::new() };
        let mut part = build_run_view(run, &palette, &mut ids);
        export_figures(&mut part, &mut ids, &mut charts);
        parts.push(part);
    }
    let markdown = parts.iter().map(|part| part.markdown.as_str()).collect::<Vec<_>>().join("\n---\n\n");
    let page = Page {
        overview: (runs.len() > 1).then(|| build_overview(runs, &parts, &palette)),
        runs: parts,
        assets: assets::REPORT,
    };
    Report { html: page.to_string(), markdown, charts }
}

fn build_run_view(run: &Results, palette: &Palette, ids: &mut IdAllocator) -> RunView {
    let groups = run.headline_groups();
    let links: BTreeMap<&str, String> = groups
        .iter()
        .map(|group| (group.kernel, ids.allocate(&format!("kernel-{}", group.kernel))))
        .collect();
    let grid = |strategies| Grid { run, palette, strategies, links: &links };
    let setting = [prose::describe_machine(&run.machine), prose::format_options(run)]
        .join(" · ")
        .trim_matches([' ', '·'])
        .to_string();

    let mut summary = vec![Block::Warnings(prose::list_caveats(run))];
    summary.extend(figures::run::plot_summary(run, palette).map(Block::from));
    summary.extend(
        tables::build_glossary(run, &runs::list_lab_strategies(run), "What it models", palette)
            .map(Block::Table),
    );
    summary.push(Block::Note(prose::describe_evaluation(run)));

    let mut sections = sections::build_sections(&grid(runs::list_lab_strategies(run)));
    for section in &mut sections {
        section.id = ids.allocate(&section.id);
    }
    RunView {
        id: ids.allocate("answer"),
        comparison: tradeoff::describe_comparison(run),
        recommendations: tradeoff::list_recommendations(run),
        choices: tradeoff::build_choice_table(run, palette),
        summary,
        sections,
        kernels_id: ids.allocate("kernels"),
        kernels: groups
            .iter()
            .map(|group| kernel::build_view(run, group, links[group.kernel].clone(), palette))
            .collect(),
        markdown: render_markdown(&grid(run.strategy_names()), &setting),
        setting,
    }
}

fn export_figures(part: &mut RunView, ids: &mut IdAllocator, charts: &mut Vec<Chart>) {
    let sections = part.sections.iter_mut().flat_map(|section| &mut section.blocks);
    let kernels = part.kernels.iter_mut().flat_map(|kernel| &mut kernel.blocks);
    for block in part.summary.iter_mut().chain(sections).chain(kernels) {
        let Block::Figures(figures) = block else { continue };
        for figure in figures {
            figure.name = ids.allocate(&figure.name);
            charts.push(Chart { name: figure.name.clone(), svg: figure.render_file() });
        }
    }
}

fn render_markdown(grid: &Grid, setting: &str) -> String {
    let run = grid.run;
    let mut sentences = vec![prose::summarize_run(run)];
    sentences.extend(prose::list_caveats(run));
    sentences.push(prose::describe_evaluation(run));
    let tabs = [grid.build_time_tab(), grid.build_code_tab()].map(|tab| {
        format!("**{}.** {}\n\n{}\n", tab.title, escape_markdown(&tab.description), tab.table.to_markdown())
    });
    format!("{}\n\n{}{}\n", escape_markdown(&sentences.join(" ")), tabs.concat(), escape_markdown(setting))
}

fn build_overview(runs: &[Results], parts: &[RunView], palette: &Palette) -> Table {
    let mut strategies: Vec<&str> = Vec::new();
    for name in runs.iter().flat_map(runs::list_lab_strategies) {
        if !strategies.contains(&name) {
            strategies.push(name);
        }
    }
    let line = |(index, (run, part)): (usize, (&Results, &RunView))| {
        let means = run.means();
        let cells = strategies.iter().map(|name| match *name == runs::get_baseline(run) {
            true => Cell::heading("baseline"),
            false => tables::build_ratio_cell(
                means.iter().find(|mean| mean.strategy == *name).and_then(|mean| mean.time),
            ),
        });
        let title = Cell {
            link: Some(part.id.clone()),
            detail: part.setting.clone(),
            ..Cell::text(format!("Run {}", index + 1))
        };
        [title, Cell::heading(show::count(part.kernels.len() as u64))].into_iter().chain(cells).collect()
    };
    let head =
        strategies.iter().map(|name| Cell { numeric: true, ..tables::build_strategy_cell(name, palette) });
    Table {
        head: [Cell::text("Run"), Cell::heading("Kernels")].into_iter().chain(head).collect(),
        body: runs.iter().zip(parts).enumerate().map(line).collect(),
        ..Table::default()
    }
}
