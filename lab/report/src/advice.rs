//! The advisor's findings: the frontier of speed against code size, and the pragmas to add.

use askama::Template;
use dictlab_results::advice::{self, Advice, Backend};
use dictlab_results::show;

use crate::assets::{self, PageAssets};
use crate::block::Block;
use crate::chart::{Estimate, Plane, Plot, Point, Scale, Series, Unit};
use crate::figures::Figure;
use crate::palette::{MarkerStyle, Shape};
use crate::table::{Cell, Table};
use crate::{prose, tables};

const RECOMMENDED_STYLE: MarkerStyle = MarkerStyle::new(0xd55e00, Shape::Triangle);
const UNCHANGED_STYLE: MarkerStyle = MarkerStyle::new(0xe69f00, Shape::Square);
const EVERYTHING_STYLE: MarkerStyle = MarkerStyle::new(0x0072b2, Shape::Circle);
const FRONTIER_STYLE: MarkerStyle = MarkerStyle::new(0x009e73, Shape::Diamond);

const MAX_CANDIDATES: usize = 40;

#[derive(Template)]
#[template(path = "advice.html")]
struct AdvicePage<'a> {
    assets: PageAssets,
    kernel: &'a str,
    setting: String,
    blocks: Vec<Block>,
}

pub fn render_page(advice: &Advice) -> String {
    let mut blocks = build_blocks(advice);
    let tables = [
        ("Builds that were timed", build_point_table(advice)),
        ("Functions that pass a dictionary without the advice", build_candidate_table(advice)),
    ];
    for (title, table) in tables.into_iter().filter(|(_, table)| !table.body.is_empty()) {
        blocks.extend([Block::Heading(title.into()), Block::Table(table)]);
    }
    if !advice.patch.is_empty() {
        blocks
            .extend([Block::Heading("The advice as a patch".into()), Block::Verbatim(advice.patch.clone())]);
    }
    let setting = [
        Some(prose::describe_machine(&advice.machine)).filter(|machine| !machine.is_empty()),
        advice.size.map(|_| format!("size {}", prose::format_size(advice.size))),
        advice.budget.map(|bytes| format!("budget {}", show::bytes(bytes))),
    ];
    let setting = Vec::from_iter(setting.into_iter().flatten()).join(" · ");
    AdvicePage { assets: assets::REPORT, kernel: &advice.kernel, setting, blocks }.to_string()
}

pub fn build_blocks(advice: &Advice) -> Vec<Block> {
    let mut blocks = vec![Block::Text(describe_advice(advice))];
    blocks.extend((!advice.pragmas.is_empty()).then(|| Block::Table(build_pragma_table(advice))));
    blocks.extend(plot_frontier(advice).map(Block::from));
    let useless = advice
        .useless
        .iter()
        .map(|each| format!("{}:{}: {} has no effect worth its code.", each.file, each.line, each.text));
    blocks.extend(useless.chain(advice.notes.iter().cloned()).map(Block::Note));
    if !advice.unresolved.is_empty() {
        blocks.extend([
            Block::Heading("Still overloaded with the advice".into()),
            Block::Table(build_unresolved_table(advice)),
        ]);
    }
    blocks
}

fn describe_backend(advice: &Advice) -> String {
    match (advice.backend, &advice.ghc_version) {
        (Backend::Ghc, Some(version)) => format!("Measured with GHC {version}"),
        (Backend::Ghc, None) => "Measured with GHC".into(),
        (Backend::Lab, _) => "Estimated with the lab's model of GHC".into(),
    }
}

fn describe_advice(advice: &Advice) -> String {
    let (speedup, bytes) = (show::times(advice.speedup), show::added_bytes(advice.added_bytes));
    let verdict = match advice.pragmas.len() {
        0 if advice.everything.as_ref().is_some_and(advice::Point::is_noisy) => {
            "the times are too noisy for any advice".into()
        }
        0 => "no pragma is worth adding".into(),
        count => format!(
            "with {} the program is {speedup} as fast, for {bytes} of code",
            prose::pluralize(count, "pragma")
        ),
    };
    format!("{}: {verdict}.", describe_backend(advice))
}

/// `None` if no build with a pragma was timed.
pub fn plot_frontier(advice: &Advice) -> Option<Figure> {
    let build_series = |name: &str, style, points: &mut dyn Iterator<Item = &advice::Point>| {
        let mut points = Vec::from_iter(points.map(|point| Point {
            x: point.code_bytes as f64,
            y: point.speedup_interval.map_or(Estimate::exact(point.speedup), Estimate::from),
        }));
        points.sort_by(|a, b| a.x.total_cmp(&b.x));
        (!points.is_empty()).then(|| Series { name: name.into(), style, points })
    };
    let (unchanged, rest) = advice.frontier.split_first()?;
    if rest.is_empty() && advice.everything.is_none() {
        return None;
    }
    // A build may be smaller than the unchanged program, which is then not on the frontier.
    let frontier = if rest.iter().all(|point| point.added_bytes >= 0) { &advice.frontier[..] } else { rest };
    let series = [
        build_series("recommended", RECOMMENDED_STYLE, &mut advice.recommended().into_iter()),
        build_series("unchanged", UNCHANGED_STYLE, &mut [unchanged].into_iter()),
        build_series("every pragma", EVERYTHING_STYLE, &mut advice.everything.iter()),
        build_series("frontier", FRONTIER_STYLE, &mut frontier.iter())
            .filter(|series| series.points.len() > 1),
    ];
    let plane = Plane {
        x_title: "Code size".into(),
        x_scale: Scale::Linear(Unit::Bytes),
        y_title: "Speed-up from added pragmas".into(),
        y_scale: Scale::Linear(Unit::Ratio),
        series: series.into_iter().flatten().collect(),
        guide: Vec::new(),
    };
    let source = match advice.backend {
        Backend::Ghc => "built by GHC",
        Backend::Lab => "built by the lab's model of GHC",
    };
    let caption = format!("Each point is {} with a set of pragmas, {source}.", advice.kernel);
    Some(Figure::new(
        format!("{}-advice", advice.kernel),
        caption,
        describe_advice(advice),
        Plot::Plane(plane),
    ))
}

fn build_pragma_table(advice: &Advice) -> Table {
    let build_row = |pragma: &advice::Pragma| {
        vec![
            Cell { detail: pragma.note.clone().unwrap_or_default(), ..Cell::text(&pragma.text) },
            Cell::text(format!("{}:{}", pragma.file, pragma.line)),
            Cell::figure(Some(pragma.gain), show::percent),
            Cell::heading(show::added_bytes(pragma.bytes)),
        ]
    };
    let head = [
        Cell::text("Add, in this order"),
        Cell::text("Above"),
        Cell::heading("Time saved"),
        Cell::heading("Code"),
    ];
    Table { head: head.into(), body: advice.pragmas.iter().map(build_row).collect(), ..Table::default() }
}

fn build_point_table(advice: &Advice) -> Table {
    let name_point = |point: &advice::Point, remark: &str| Cell {
        detail: remark.into(),
        ..Cell::text(prose::pluralize(point.pragmas.len(), "pragma"))
    };
    let frontier = advice
        .frontier
        .iter()
        .map(|point| (name_point(point, if point.recommended { "recommended" } else { "" }), point));
    let everything = advice.everything.iter().map(|point| (name_point(point, "every pragma"), point));
    let ghc = advice
        .ghc
        .iter()
        .map(|build| (Cell { detail: build.note.clone(), ..Cell::text(&build.name) }, &build.point));
    let body = frontier.chain(everything).chain(ghc).map(|(name, point)| {
        vec![
            name,
            tables::build_time_cell(point.time_ns),
            Cell { heat: None, ..tables::build_ratio_cell(point.speedup_interval) },
            Cell {
                detail: show::added_bytes(point.added_bytes),
                ..Cell::figure(Some(point.code_bytes as f64), |bytes| show::bytes(bytes as u64))
            },
            Cell::figure(point.compile_ms, |ms| show::time(ms * 1e6)),
        ]
    });
    let head = [Cell::text("Build")]
        .into_iter()
        .chain(["Time", "Speed-up", "Code", "Compile time"].map(Cell::heading));
    Table { head: head.collect(), body: body.collect(), ..Table::default() }.without_empty_columns()
}

fn build_candidate_table(advice: &Advice) -> Table {
    let (shown, hidden) = advice.candidates.split_at(advice.candidates.len().min(MAX_CANDIDATES));
    let body = shown.iter().map(|candidate| {
        let detail = if candidate.pragma.is_none() { "no pragma can reach it" } else { "" };
        vec![
            Cell { detail: detail.into(), ..Cell::text(&candidate.signature) },
            Cell::text(candidate.place.to_string()),
            Cell::heading(show::count(candidate.dictionary_calls)),
        ]
    });
    let foot = (!hidden.is_empty()).then(|| {
        let call_count = hidden.iter().map(|candidate| candidate.dictionary_calls).sum();
        vec![
            Cell::text(prose::pluralize(hidden.len(), "other")),
            Cell::text(""),
            Cell::heading(show::count(call_count)),
        ]
    });
    let head = vec![Cell::text("Function"), Cell::text("Location"), Cell::heading("Dictionary calls")];
    Table { head, body: body.collect(), foot: Vec::from_iter(foot), sortable: false }
}

fn build_unresolved_table(advice: &Advice) -> Table {
    let body = advice.unresolved.iter().map(|function| {
        vec![
            Cell {
                detail: format!("{}:{}", function.file, function.line),
                ..Cell::text(function.get_label())
            },
            Cell::heading(show::count(function.overloaded_calls)),
            Cell { detail: function.explanation.clone(), ..Cell::text(function.cause.get_title()) },
            Cell::text(function.call_path.join(" → ")),
        ]
    });
    let head = vec![
        Cell::text("Function"),
        Cell::heading("Overloaded calls"),
        Cell::text("Cause"),
        Cell::text("Call path"),
    ];
    Table { head, body: body.collect(), ..Table::default() }
}
