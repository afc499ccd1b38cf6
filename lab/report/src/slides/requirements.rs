//! What a lecture's slots need measured, and whether the names in them exist.

use std::collections::BTreeMap;

use super::LectureError;
use super::slot::{BlockKind, ChartKind, FIRST_KERNEL, Slot, SlotKind};

/// The values of `--deriving` that a `deriving` slot compares.
pub const DERIVING_MODES: [&str; 3] = ["inline", "shared", "per-site"];

/// The least Damerau-Levenshtein similarity at which an error suggests a name.
const MIN_SUGGESTION_SIMILARITY: f64 = 0.6;

/// What has to be measured to fill every slot of a lecture.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Requirements {
    /// In order of first use.
    pub kernels: Vec<KernelRequirements>,
    /// The strategies and peers that slots name, in order of first use. The baseline may be missing.
    pub strategies: Vec<String>,
    /// A slot shows every strategy that was measured.
    pub all_strategies: bool,
    /// A slot shows the sweep over the number of types.
    pub sweep: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct KernelRequirements {
    /// `.` is the first target.
    pub name: String,
    /// Every size in its `kernel.toml`.
    pub scaling: bool,
    pub ladder: bool,
    pub advice: bool,
    /// Instructions and indirect calls, which need callgrind.
    pub counts: bool,
    /// Each mode needs a run of its own, of `deriving_strategies` at least.
    pub deriving_modes: Vec<String>,
    pub deriving_strategies: Vec<String>,
}

/// A set of names that slots refer to. `kernel` may be `.`, the first target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Namespace<'a> {
    Kernels,
    Strategies,
    Modules {
        kernel: &'a str,
    },
    /// Qualified source names, such as `Factorial.factorial`.
    Functions {
        kernel: &'a str,
    },
}

fn extend_unique(names: &mut Vec<String>, additions: &[String]) {
    for name in additions {
        if !names.contains(name) {
            names.push(name.clone());
        }
    }
}

pub fn collect_requirements<'a>(slots: impl Iterator<Item = &'a Slot>) -> Requirements {
    let mut requirements = Requirements::default();
    for slot in slots {
        let chart = slot.get_chart_kind();
        extend_unique(&mut requirements.strategies, &slot.strategies);
        requirements.sweep |= matches!(chart, Some(ChartKind::TypesCode | ChartKind::TypesTime));
        requirements.all_strategies |= slot.strategies.is_empty()
            && (chart.is_some_and(|chart| !matches!(chart, ChartKind::Ladder | ChartKind::Advice))
                || matches!(
                    slot.kind,
                    SlotKind::Block(BlockKind::Strategies | BlockKind::Table | BlockKind::Functions)
                ));

        let Some(name) = &slot.kernel else { continue };
        let kernels = &mut requirements.kernels;
        let kernel = match kernels.iter().position(|kernel| kernel.name == *name) {
            Some(index) => &mut kernels[index],
            None => kernels.push_mut(KernelRequirements { name: name.clone(), ..Default::default() }),
        };
        kernel.scaling |= chart == Some(ChartKind::Scaling);
        kernel.ladder |= chart == Some(ChartKind::Ladder);
        kernel.advice |= chart == Some(ChartKind::Advice);
        kernel.counts |= slot.count.is_some_and(|count| count.needs_callgrind);
        if slot.kind == SlotKind::Block(BlockKind::Deriving) {
            kernel.deriving_modes = DERIVING_MODES.map(String::from).into();
            extend_unique(&mut kernel.deriving_strategies, &slot.strategies);
        }
    }
    requirements
}

pub fn check_names<'a>(
    slots: impl Iterator<Item = &'a Slot>,
    mut list_names: impl FnMut(Namespace) -> Option<Vec<String>>,
) -> Result<(), LectureError> {
    let mut cache = BTreeMap::new();
    for slot in slots {
        let kernel = slot.kernel.as_deref().unwrap_or(FIRST_KERNEL);
        let references = (kernel != FIRST_KERNEL)
            .then_some((Namespace::Kernels, kernel))
            .into_iter()
            .chain(slot.strategies.iter().map(|name| (Namespace::Strategies, name.as_str())))
            .chain(slot.module.as_deref().map(|name| (Namespace::Modules { kernel }, name)))
            .chain(slot.function.as_deref().map(|name| (Namespace::Functions { kernel }, name)));
        for (namespace, name) in references {
            if let Some(known_names) = cache.entry(namespace).or_insert_with(|| list_names(namespace))
                && !known_names.iter().any(|known_name| is_match(namespace, name, known_name))
            {
                let message = describe_unknown_name(namespace, name, known_names);
                return Err(LectureError { line: slot.line, message });
            }
        }
    }
    Ok(())
}

/// A function may also be named by a symbol derived from it: `Factorial.factorial@Int`.
fn is_match(namespace: Namespace, name: &str, known_name: &str) -> bool {
    name.strip_prefix(known_name).is_some_and(|suffix| {
        suffix.is_empty()
            || (matches!(namespace, Namespace::Functions { .. }) && suffix.starts_with(['@', '$']))
    })
}

fn describe_unknown_name(namespace: Namespace, name: &str, known_names: &[String]) -> String {
    let error = match namespace {
        Namespace::Kernels => format!("unknown kernel `{name}`"),
        Namespace::Strategies => format!("unknown strategy `{name}`"),
        Namespace::Modules { kernel } => format!("kernel `{kernel}` has no module `{name}`"),
        Namespace::Functions { kernel } => format!("kernel `{kernel}` has no function `{name}`"),
    };
    let compute_similarity = |known_name: &str| match known_name.ends_with(&format!(".{name}")) {
        true => 1.0,
        false => strsim::normalized_damerau_levenshtein(name, known_name),
    };
    let candidates = known_names.iter().map(|known_name| (compute_similarity(known_name), known_name));
    match candidates.max_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((MIN_SUGGESTION_SIMILARITY.., suggestion)) => format!("{error}; did you mean `{suggestion}`?"),
        _ => error,
    }
}
