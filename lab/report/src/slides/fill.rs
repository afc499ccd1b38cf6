//! What each slot of a lecture stands for. `None` means that its figure is not in the results.

use std::collections::BTreeMap;
use std::mem;

use dictlab_results::{Group, Kernel, Listing, Results, Role, Row, show};

use super::excerpt::{self, Excerpt};
use super::requirements::DERIVING_MODES;
use super::slot::{BlockKind, ChartKind, FIRST_KERNEL, PhraseKind, Slot};
use crate::block::Block;
use crate::chart::Canvas;
use crate::figures::{self, Figure};
use crate::inlining::SourceMap;
use crate::listing::{self, Stage};
use crate::palette::Palette;
use crate::table::{Cell, Table};
use crate::{advice, prose, runs, tables, tradeoff};

/// The rows of a slide's table of functions.
const MAX_DEFINITIONS: usize = 5;
/// The strategies in that table, if the slot names none.
const MAX_DEFAULT_COLUMNS: usize = 4;
/// The rows of a slide's chart of kernels.
const MAX_KERNELS: usize = 9;

pub struct SlotFiller<'a> {
    runs: &'a [Results],
    palette: Palette,
}

/// A slot's kernel, in the first run that has it.
struct Subject<'a> {
    run: &'a Results,
    group: Group<'a>,
    /// The rows of the slot's strategies, or all rows if it names none.
    rows: Vec<&'a Row>,
}

impl<'a> Subject<'a> {
    fn get_kernel(&self) -> Option<&'a Kernel> {
        self.run.kernel(self.group.kernel)
    }

    fn get_baseline(&self) -> &'a str {
        self.group.baseline().map_or("the baseline", |row| &row.strategy)
    }

    /// Every strategy's functions that have `name` as their symbol or definition; by default those of
    /// the hottest definition.
    fn list_functions(&self, name: Option<&str>) -> Vec<(&'a str, &'a Listing)> {
        let Some(kernel) = self.get_kernel() else { return Vec::new() };
        let name = name.or_else(|| listing::find_hottest_definition(kernel, &self.group.rows, &[]));
        let functions = kernel
            .code
            .iter()
            .flat_map(|code| code.functions.iter().map(|function| (&*code.strategy, function)));
        functions
            .filter(|(_, function)| {
                name.is_some_and(|name| name == function.source_name || name == function.name)
            })
            .collect()
    }
}

impl<'a> SlotFiller<'a> {
    pub fn new(runs: &'a [Results]) -> SlotFiller<'a> {
        SlotFiller { runs, palette: Palette::new(runs) }
    }

    /// Plain text.
    pub fn fill_phrase(&self, kind: PhraseKind, slot: &Slot) -> Option<String> {
        let (run, subject) = (self.runs.first()?, self.find_subject(slot));
        let row = subject.as_ref().and_then(|subject| subject.rows.first().copied());
        let kernel = subject.as_ref().and_then(Subject::get_kernel);
        Some(match kind {
            PhraseKind::Answer => prose::summarize_run(run),
            PhraseKind::Machine => prose::describe_machine(&run.machine),
            PhraseKind::Command => run.command.clone(),
            PhraseKind::Name => subject?.group.kernel.into(),
            PhraseKind::Title => {
                kernel.and_then(|kernel| kernel.title.clone()).unwrap_or(subject?.group.kernel.into())
            }
            PhraseKind::Teaches => kernel?.teaches.clone().unwrap_or_default(),
            PhraseKind::Size => prose::format_size(subject?.group.size),
            PhraseKind::Time => show::time(row?.time_ns.geometric_mean),
            PhraseKind::Compare => prose::describe_ratio(row?, subject?.get_baseline()),
            PhraseKind::Count => (slot.count?.show)((slot.count?.get)(row?)?),
            PhraseKind::Finding(chart) => self.build_figure(chart, slot)?.finding,
        })
    }

    /// HTML.
    pub fn fill_block(&self, kind: BlockKind, slot: &Slot, canvas: Canvas) -> Option<String> {
        let (run, subject, palette) = (self.runs.first(), self.find_subject(slot), &self.palette);
        let omissions = subject.as_ref().map(|subject| describe_omissions(subject, slot)).unwrap_or_default();
        let table = match kind {
            BlockKind::Diagram => return Some(format!("<div class=\"scroller\">{}</div>", slot.diagram?)),
            BlockKind::Warnings => return Some(Block::Warnings(prose::list_caveats(run?)).to_string()),
            BlockKind::Choices => {
                return Some(Block::Facts(tradeoff::list_recommendations(run?)).to_string());
            }
            BlockKind::Source => return render_source(&subject?, slot.module.as_deref()),
            BlockKind::Code(stage) => return self.render_code(&subject?, stage, slot),
            BlockKind::Chart(chart) => {
                return Some(self.build_figure(chart, slot)?.render_for_slide(canvas) + &omissions);
            }
            BlockKind::Deriving => {
                return Some(
                    self.build_deriving_table(subject?.group.kernel, &slot.strategies[0]).to_string(),
                );
            }
            BlockKind::Strategies => {
                tables::build_glossary(run?, &runs::list_lab_strategies(run?), "What it models", palette)?
            }
            BlockKind::Functions => {
                let mut rows = subject?.rows;
                rows.truncate(MAX_DEFAULT_COLUMNS.max(slot.strategies.len()));
                tables::build_function_table(&rows, MAX_DEFINITIONS, palette)?
            }
            BlockKind::Table => {
                let (subject, counts) =
                    (subject?, [tables::CODE, tables::ALLOCATED, tables::DICTIONARY_CALLS]);
                tables::build_timing_table(&subject.rows, subject.get_baseline(), &counts, palette)
            }
        };
        (!table.body.is_empty()).then(|| render_table(table) + &omissions)
    }

    fn find_subject(&self, slot: &Slot) -> Option<Subject<'a>> {
        let kernel = slot.kernel.as_deref()?;
        self.runs.iter().find_map(|run| {
            let name = if kernel == FIRST_KERNEL { &run.results.first()?.kernel } else { kernel };
            let group = runs::find_headline_group(run, name)?;
            let rows = match &slot.strategies[..] {
                [] => group.rows.clone(),
                names => names.iter().filter_map(|name| group.row(name)).collect(),
            };
            Some(Subject { run, group, rows })
        })
    }

    fn build_figure(&self, kind: ChartKind, slot: &Slot) -> Option<Figure> {
        let (run, subject, palette) = (self.runs.first()?, self.find_subject(slot), &self.palette);
        let subject = subject.as_ref();
        match kind {
            ChartKind::Summary => figures::run::plot_summary(run, palette),
            ChartKind::Frontier => figures::run::plot_frontier(run, palette),
            ChartKind::TypesCode => self
                .runs
                .iter()
                .find_map(|run| figures::sweep::plot_code_size(run, &slot.strategies, palette)),
            ChartKind::TypesTime => {
                self.runs.iter().find_map(|run| figures::sweep::plot_time(run, &slot.strategies, palette))
            }
            ChartKind::Kernels => {
                let strategies = match &slot.strategies[..] {
                    [] => runs::list_lab_strategies(run),
                    names => names.iter().map(String::as_str).collect(),
                };
                figures::run::plot_kernels("kernels", run, palette, &strategies, MAX_KERNELS)
            }
            ChartKind::Advice => advice::plot_frontier(subject?.get_kernel()?.advice.as_ref()?),
            ChartKind::Ladder => {
                figures::ladder::plot_waterfall(subject?.run, subject?.get_kernel()?, palette)
            }
            ChartKind::Scaling => figures::kernel::plot_scaling(subject?.run, subject?.group.kernel, palette),
            ChartKind::Times => figures::kernel::plot_times(subject?.run, &subject?.rows, palette),
            ChartKind::Samples => figures::kernel::plot_samples(subject?.run, &subject?.rows, palette),
            ChartKind::Code => figures::kernel::plot_code_sizes(&subject?.rows, palette),
        }
    }

    fn render_code(&self, subject: &Subject<'a>, stage: Stage, slot: &Slot) -> Option<String> {
        let (kernel, strategy) = (subject.get_kernel()?, &slot.strategies[0]);
        // The definition has to exist under some strategy, and this strategy has to have listings.
        let functions = subject.list_functions(slot.function.as_deref());
        let definition = &functions.first()?.1.source_name;
        let code = kernel.code.iter().find(|code| code.strategy == *strategy)?;

        let render_excerpt = |prefix: &str, function: &Listing, focus_indices: &[usize]| {
            let title = format!("{strategy}, {}: {prefix}{}", stage.get_title(), function.name);
            let lines = stage.get_lines(function);
            let is_focus = |index: usize| match focus_indices {
                [] => listing::is_dispatch(&lines[index]),
                _ => focus_indices.contains(&index),
            };
            Excerpt::new(title, self.palette.get_style(strategy).to_css(), lines, is_focus).to_string()
        };
        let named = functions.iter().filter(|(owner, _)| owner == strategy).map(|&(_, function)| function);
        let siblings = code.functions.iter().filter(|function| function.source_name == *definition);
        if let Some(function) = select_function(named, stage).or_else(|| select_function(siblings, stage)) {
            return Some(render_excerpt("", function, &[]));
        }
        if let Some(site) = SourceMap::new(kernel).find_inline_sites(code, stage).get(&**definition) {
            let prefix = if site.line_indices.is_empty() { "within its caller " } else { "inlined into " };
            return Some(render_excerpt(prefix, &code.functions[site.function_index], &site.line_indices));
        }
        let message = format!("Under {strategy}, no code remains that can be traced to {definition}.");
        Some(
            match select_function(
                code.functions.iter().filter(|function| function.role == Role::Kernel),
                stage,
            ) {
                Some(other) => render_excerpt("", other, &[]) + &Block::Note(message).to_string(),
                None => Block::Absent(message).to_string(),
            },
        )
    }

    /// One row for each deriving mode. Each is a run of its own, so their times have no ratio.
    fn build_deriving_table(&self, kernel: &str, strategy: &str) -> Table {
        let build_row = |mode: &str| {
            let mut runs = self.runs.iter().filter(|run| run.options.deriving == mode);
            let row = runs.find_map(|run| runs::find_headline_group(run, kernel)?.row(strategy));
            let build_cell =
                |format_row: fn(&Row) -> String| Cell::heading(row.map_or("not measured".into(), format_row));
            vec![
                Cell::text(format!("--deriving {mode}")),
                build_cell(|row| show::or_missing(row.build.code_bytes, show::bytes)),
                build_cell(|row| show::time_interval(&row.time_ns)),
                build_cell(|row| show::or_missing(row.build.compile_ms, |ms| show::time(ms * 1e6))),
            ]
        };
        let head = [Cell::text(format!("{kernel}, {strategy}"))]
            .into_iter()
            .chain(["Code", "Time", "Compile time"].map(Cell::heading));
        Table { head: head.collect(), body: DERIVING_MODES.map(build_row).into(), ..Table::default() }
    }
}

/// Moves the cells' labels to one note beneath the table, since in 18 pt type they would double its height.
fn render_table(mut table: Table) -> String {
    let mut rows_by_labels: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for row in &mut table.body {
        let name = row[0].text.clone();
        for cell in row.iter_mut().filter(|cell| !cell.warning.is_empty()) {
            rows_by_labels.entry(mem::take(&mut cell.warning)).or_default().push(name.clone());
        }
    }
    let notes =
        rows_by_labels.iter().map(|(labels, names)| format!("{}: {labels}.", prose::join_list(names)));
    let warnings = Vec::from_iter(Some(Vec::from_iter(notes).join(" ")).filter(|note| !note.is_empty()));
    format!("{}{}", Table { sortable: false, ..table }, Block::Warnings(warnings))
}

/// The function with the most dispatch at `stage`, and then the longest.
fn select_function<'a>(functions: impl Iterator<Item = &'a Listing>, stage: Stage) -> Option<&'a Listing> {
    functions.filter(|function| !stage.get_lines(function).is_empty()).max_by_key(|function| {
        let lines = stage.get_lines(function);
        (lines.iter().filter(|line| listing::is_dispatch(line)).count(), lines.len())
    })
}

/// A note on the strategies that `slot` names and the results lack.
fn describe_omissions(subject: &Subject, slot: &Slot) -> String {
    match Vec::from_iter(slot.strategies.iter().filter(|name| subject.group.row(name).is_none())) {
        missing if missing.is_empty() => String::new(),
        missing => Block::Note(format!("Not measured: {}.", prose::join_list(&missing))).to_string(),
    }
}

/// The module named `module`, or by default the one that holds the hottest definition.
fn render_source(subject: &Subject, module: Option<&str>) -> Option<String> {
    let sources = &subject.get_kernel()?.sources;
    let focus =
        subject.list_functions(None).into_iter().filter_map(|(_, function)| function.place.as_ref()).min();
    let source = match module {
        Some(module) => sources.iter().find(|source| source.module == module)?,
        None => sources
            .iter()
            .find(|source| focus.is_some_and(|location| location.file == source.path))
            .or(sources.first())?,
    };
    let focus_line = focus.filter(|location| location.file == source.path).map(|location| location.line);
    Some(excerpt::cut_source(source, focus_line).to_string())
}
