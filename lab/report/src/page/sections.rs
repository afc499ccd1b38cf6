//! The sections that look across a run's kernels.

use dictlab_results::{Results, show};

use super::grid::Grid;
use crate::block::Block;
use crate::figures::{self, Figure};
use crate::{prose, runs, tables};

pub struct Section {
    pub id: String,
    pub title: &'static str,
    /// Its name in the navigation bar.
    pub short_title: &'static str,
    pub blocks: Vec<Block>,
    /// The run's Markdown is offered here.
    pub offers_markdown: bool,
}

pub fn build_sections(grid: &Grid) -> Vec<Section> {
    let new_section = |id: &str, short_title, title, blocks| Section {
        id: id.into(),
        title,
        short_title,
        blocks,
        offers_markdown: false,
    };
    vec![
        Section {
            offers_markdown: true,
            ..new_section("table", "Table", "Kernel by strategy", build_table_blocks(grid))
        },
        new_section("trade", "Trade-off", "Time against code size", build_frontier_blocks(grid)),
        new_section("causes", "Causes", "Where the time goes", build_ladder_blocks(grid)),
        new_section("scaling", "Scaling", "Scaling", build_scaling_blocks(grid)),
        new_section("peers", "Peers", "Beside other compilers", build_peer_blocks(grid)),
        new_section("compiling", "Compile time", "Compile time", build_compile_time_blocks(grid)),
        new_section("method", "Method", "Machine and method", build_method_blocks(grid.run)),
    ]
}

/// The figure under its finding, or else `absence_message`.
fn present_figure(figure: Option<Figure>, absence_message: &str) -> Vec<Block> {
    match figure {
        Some(figure) => vec![Block::Text(figure.finding.clone()), figure.into()],
        None => vec![Block::Absent(absence_message.into())],
    }
}

fn build_table_blocks(grid: &Grid) -> Vec<Block> {
    let mut tabs = vec![grid.build_time_tab(), grid.build_code_tab()];
    tabs.extend(grid.build_allocation_tab());
    tabs.extend(
        [tables::DICTIONARY_CALLS, tables::INSTRUCTIONS]
            .into_iter()
            .filter_map(|count| grid.build_count_tab(count)),
    );
    let figure =
        figures::run::plot_kernels("time-by-kernel", grid.run, grid.palette, &grid.strategies, usize::MAX);
    [Block::Tabs(tabs)].into_iter().chain(figure.map(Block::from)).collect()
}

fn build_frontier_blocks(grid: &Grid) -> Vec<Block> {
    let figure = figures::run::plot_frontier(grid.run, grid.palette);
    present_figure(figure, "This needs the time and code size of two strategies or more.")
}

fn build_ladder_blocks(grid: &Grid) -> Vec<Block> {
    let figure = figures::ladder::plot_steps(grid.run, grid.palette);
    let ladders = grid.run.kernels.iter().filter_map(|kernel| kernel.ladder.as_ref());
    let method = ladders.max_by_key(|ladder| ladder.steps.len()).filter(|_| figure.is_some()).map(|ladder| {
        let strategies = Vec::from_iter(ladder.steps.iter().map(|step| step.strategy.as_str()));
        Block::Note(format!(
            "The cost ladder is an ablation: each build in {} differs from the one before it in one respect. \
             The split depends on this order.",
            strategies.join(" → ")
        ))
    });
    let mut blocks = present_figure(
        figure,
        "These results hold no ladder of costs that can be averaged. Measure with --ladder to add one.",
    );
    blocks.extend(method);
    blocks
}

fn build_scaling_blocks(grid: &Grid) -> Vec<Block> {
    let (run, palette) = (grid.run, grid.palette);
    let lay_out = |figures: Vec<Figure>, absence_message: &str| match figures.is_empty() {
        true => Block::Absent(absence_message.into()),
        false => Block::Figures(
            figures.into_iter().map(|figure| Figure { is_half_width: true, ..figure }).collect(),
        ),
    };
    let by_types =
        [figures::sweep::plot_code_size(run, &[], palette), figures::sweep::plot_time(run, &[], palette)];
    let groups = run.headline_groups();
    let by_size = groups.iter().filter_map(|group| figures::kernel::plot_scaling(run, group.kernel, palette));
    vec![
        Block::Heading("With the number of types".into()),
        lay_out(
            by_types.into_iter().flatten().collect(),
            "These results hold no sweep over the number of types. Measure with --sweep to add one.",
        ),
        Block::Heading("With the size of the input".into()),
        lay_out(
            by_size.collect(),
            "Each kernel was measured at one size. Measure with --scaling, or --size 1000,10000.",
        ),
    ]
}

fn build_peer_blocks(grid: &Grid) -> Vec<Block> {
    let run = grid.run;
    let mut peers = run.strategy_names();
    peers.retain(|name| runs::is_peer(run, name));
    if peers.is_empty() {
        return vec![Block::Absent(
            "No other compiler was measured. Measure with --peers to add one.".into(),
        )];
    }
    // The baseline and the first strategy that is compared with it give the scale.
    let mut strategies = run.strategy_names();
    strategies
        .retain(|name| peers.contains(name) || grid.strategies.iter().take(2).any(|shown| shown == name));
    let peer_grid = Grid { strategies, ..*grid };
    let mut blocks = vec![Block::Text(format!(
        "{} A mean covers only the kernels that its column has.",
        prose::describe_evaluation(run)
    ))];
    blocks.extend(tables::build_glossary(run, &peers, "Compiler", grid.palette).map(Block::Table));
    let figure =
        figures::run::plot_kernels("peers-by-kernel", run, grid.palette, &peer_grid.strategies, usize::MAX);
    blocks.extend(figure.map(Block::from));
    let tabs = [peer_grid.build_time_tab(), peer_grid.build_code_tab()];
    blocks.push(Block::Tabs(tabs.into_iter().chain(peer_grid.build_allocation_tab()).collect()));
    blocks
}

fn build_compile_time_blocks(grid: &Grid) -> Vec<Block> {
    let figure = figures::run::plot_compile_time(grid.run, grid.palette);
    let mut blocks = present_figure(figure, "These results hold no compile times.");
    blocks.extend(tables::build_phase_table(grid.run, grid.palette).map(Block::Table));
    blocks
}

fn build_method_blocks(run: &Results) -> Vec<Block> {
    let method = &run.method;
    let sampling = (method.confidence > 0.0).then(|| {
        format!(
            "Strategies are timed interleaved, in seeded random order (seed {}), in several fresh processes, each \
             with its own order of functions. Sampling of a kernel stops once the ratios' {} are within {}, or \
             after {}.",
            method.seed,
            prose::describe_intervals(run),
            show::percent(method.precision),
            show::time(method.seconds * 1e9)
        )
    });
    let facts = [
        ("Machine", prose::describe_machine(&run.machine)),
        ("System", run.machine.os.clone()),
        ("dictlab", run.machine.dictlab.clone()),
        ("Options", prose::format_options(run)),
        ("Evaluation", prose::describe_evaluation(run)),
        ("Started", run.started.clone()),
        ("Sampling", sampling.unwrap_or_default()),
        (
            "Means",
            "Geometric, each kernel once. A mean's interval covers the noise in these kernels' times, not the \
             choice of kernels."
                .into(),
        ),
        (
            "Code",
            "The reachable functions of kernel and library, without padding or runtime. Dictionaries and tables \
             count as data."
                .into(),
        ),
    ];
    let facts =
        facts.into_iter().filter(|(_, text)| !text.is_empty()).map(|(term, text)| (term.into(), text));
    let mut blocks = vec![Block::Facts(facts.collect()), Block::Warnings(run.notes.clone())];
    if !run.command.trim().is_empty() {
        blocks.extend([Block::Heading("To repeat it".into()), Block::Verbatim(run.command.clone())]);
    }
    for failure in &run.failures {
        let under = failure.strategy.as_ref().map(|name| format!(" under {name}")).unwrap_or_default();
        let at = failure
            .size
            .map(|_| format!(" at size {}", prose::format_size(failure.size)))
            .unwrap_or_default();
        blocks.push(Block::Heading(format!("Failed: {}{under}{at}", failure.kernel)));
        blocks.push(Block::Verbatim(failure.message.clone()));
    }
    blocks
}
