//! The syntax of slots: `{{time factorial dict}}`.

use crate::listing::Stage;
use crate::prose;
use crate::tables::{self, Count};

/// Stands for the first kernel in the results.
pub const FIRST_KERNEL: &str = ".";

#[derive(Clone, Debug)]
pub struct Slot {
    pub kind: SlotKind,
    /// The line of the lecture, from 1.
    pub line: usize,
    /// The text between the braces.
    pub text: String,
    pub kernel: Option<String>,
    pub strategies: Vec<String>,
    pub module: Option<String>,
    pub function: Option<String>,
    pub count: Option<Count>,
    /// The SVG of the diagram.
    pub diagram: Option<&'static str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SlotKind {
    /// Allowed within a sentence.
    Phrase(PhraseKind),
    /// Needs a paragraph of its own.
    Block(BlockKind),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PhraseKind {
    Answer,
    Machine,
    Command,
    Name,
    Title,
    Teaches,
    Size,
    Time,
    Compare,
    Count,
    /// The result of a chart, as a sentence.
    Finding(ChartKind),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlockKind {
    Warnings,
    Choices,
    Strategies,
    Source,
    Code(Stage),
    Table,
    Functions,
    Deriving,
    Diagram,
    Chart(ChartKind),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChartKind {
    Summary,
    Frontier,
    TypesCode,
    TypesTime,
    Kernels,
    Ladder,
    Advice,
    Scaling,
    Times,
    Samples,
    Code,
}

// In a pattern, a lower-case word is literal, `[X]` is optional, and `[X...]` takes all that remains.

const PHRASE_PATTERNS: [(&str, PhraseKind); 11] = [
    ("answer", PhraseKind::Answer),
    ("machine", PhraseKind::Machine),
    ("command", PhraseKind::Command),
    ("frontier", PhraseKind::Finding(ChartKind::Frontier)),
    ("name KERNEL", PhraseKind::Name),
    ("title KERNEL", PhraseKind::Title),
    ("teaches KERNEL", PhraseKind::Teaches),
    ("size KERNEL", PhraseKind::Size),
    ("time KERNEL STRATEGY", PhraseKind::Time),
    ("compare KERNEL STRATEGY", PhraseKind::Compare),
    ("count KERNEL STRATEGY WHAT", PhraseKind::Count),
];

const BLOCK_PATTERNS: [(&str, BlockKind); 11] = [
    ("choices", BlockKind::Choices),
    ("warnings", BlockKind::Warnings),
    ("strategies", BlockKind::Strategies),
    ("source KERNEL [MODULE]", BlockKind::Source),
    ("lowered KERNEL STRATEGY [FUNCTION]", BlockKind::Code(Stage::Lowered)),
    ("llvm KERNEL STRATEGY [FUNCTION]", BlockKind::Code(Stage::Llvm)),
    ("asm KERNEL STRATEGY [FUNCTION]", BlockKind::Code(Stage::Assembly)),
    ("table KERNEL [STRATEGY...]", BlockKind::Table),
    ("functions KERNEL [STRATEGY...]", BlockKind::Functions),
    ("deriving KERNEL STRATEGY", BlockKind::Deriving),
    ("diagram NAME", BlockKind::Diagram),
];

/// Each follows `chart` or `finding`.
const CHART_PATTERNS: [(&str, ChartKind); 11] = [
    ("summary", ChartKind::Summary),
    ("frontier", ChartKind::Frontier),
    ("types-code [STRATEGY...]", ChartKind::TypesCode),
    ("types-time [STRATEGY...]", ChartKind::TypesTime),
    ("kernels [STRATEGY...]", ChartKind::Kernels),
    ("ladder KERNEL", ChartKind::Ladder),
    ("advice KERNEL", ChartKind::Advice),
    ("scaling KERNEL", ChartKind::Scaling),
    ("times KERNEL [STRATEGY...]", ChartKind::Times),
    ("samples KERNEL [STRATEGY...]", ChartKind::Samples),
    ("code KERNEL [STRATEGY...]", ChartKind::Code),
];

macro_rules! diagrams {
    ($($name:literal)+) => { [$(($name, include_str!(concat!("../../assets/diagrams/", $name, ".svg")))),+] };
}

const DIAGRAMS: [(&str, &str); 9] = diagrams!("dictionary" "context" "boundary" "thunk" "box" "interface" "structural" "sharing" "derivation");

fn list_patterns() -> Vec<(String, SlotKind)> {
    let phrases = PHRASE_PATTERNS.map(|(pattern, kind)| (pattern.into(), SlotKind::Phrase(kind)));
    let blocks = BLOCK_PATTERNS.map(|(pattern, kind)| (pattern.into(), SlotKind::Block(kind)));
    let charts = CHART_PATTERNS.into_iter().flat_map(|(pattern, kind)| {
        [
            (format!("chart {pattern}"), SlotKind::Block(BlockKind::Chart(kind))),
            (format!("finding {pattern}"), SlotKind::Phrase(PhraseKind::Finding(kind))),
        ]
    });
    phrases.into_iter().chain(blocks).chain(charts).collect()
}

impl Slot {
    /// Parses the `text` between the braces. The error is a message for the lecturer.
    pub fn parse(text: &str, line: usize) -> Result<Slot, String> {
        let tokens: Vec<&str> = text.split_whitespace().collect();
        let (pattern, kind) = match_pattern(&tokens)?;
        let mut slot = Slot {
            kind,
            line,
            text: tokens.join(" "),
            kernel: None,
            strategies: Vec::new(),
            module: None,
            function: None,
            count: None,
            diagram: None,
        };
        let parameters: Vec<&str> = pattern.split(' ').collect();
        let required_count = parameters.iter().filter(|parameter| !parameter.starts_with('[')).count();
        if tokens.len() < required_count || (tokens.len() > parameters.len() && !pattern.ends_with("...]")) {
            return Err(format!("this slot is written `{{{{{pattern}}}}}`"));
        }
        for (index, &token) in tokens.iter().enumerate() {
            match parameters[index.min(parameters.len() - 1)].trim_matches(['[', ']', '.']) {
                "KERNEL" => slot.kernel = Some(token.into()),
                "STRATEGY" => slot.strategies.push(token.into()),
                "MODULE" => slot.module = Some(token.into()),
                "FUNCTION" => slot.function = Some(token.into()),
                "WHAT" => {
                    let counts = tables::SIZES.into_iter().chain([tables::ALLOCATED]).chain(tables::EVENTS);
                    slot.count = Some(look_up("count", token, counts.map(|count| (count.key, count)))?);
                }
                "NAME" => slot.diagram = Some(look_up("diagram", token, DIAGRAMS)?),
                _ => {}
            }
        }
        Ok(slot)
    }

    /// The chart that the slot draws or describes.
    pub fn get_chart_kind(&self) -> Option<ChartKind> {
        match self.kind {
            SlotKind::Phrase(PhraseKind::Finding(kind)) | SlotKind::Block(BlockKind::Chart(kind)) => {
                Some(kind)
            }
            _ => None,
        }
    }
}

/// The pattern whose literal words begin `tokens`.
fn match_pattern(tokens: &[&str]) -> Result<(String, SlotKind), String> {
    let mut patterns = list_patterns();
    for (index, noun) in ["slot", "chart"].into_iter().enumerate() {
        let token = tokens.get(index).copied().unwrap_or_default();
        let get_word = |pattern: &str| pattern.split(' ').nth(index).unwrap_or_default().to_string();
        let mut names: Vec<String> = patterns.iter().map(|(pattern, _)| get_word(pattern)).collect();
        patterns.retain(|(pattern, _)| get_word(pattern) == token);
        match patterns.len() {
            0 => {
                names.sort();
                names.dedup();
                return Err(format!(
                    "unknown {noun} `{token}`; the {noun}s are {}",
                    prose::join_list(&names)
                ));
            }
            1 => break,
            _ => {}
        }
    }
    Ok(patterns.swap_remove(0))
}

fn look_up<T>(
    noun: &str,
    name: &str,
    entries: impl IntoIterator<Item = (&'static str, T)>,
) -> Result<T, String> {
    let (names, mut values): (Vec<&str>, Vec<T>) = entries.into_iter().unzip();
    match names.iter().position(|known| *known == name) {
        Some(index) => Ok(values.swap_remove(index)),
        None => Err(format!("there is no {noun} `{name}`; there are {}", prose::join_list(&names))),
    }
}
