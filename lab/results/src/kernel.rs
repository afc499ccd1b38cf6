//! What a report shows of a kernel beside its rows: its source, its code and its cost ladder.

use serde::{Deserialize, Serialize};

use crate::{Interval, Ratio};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Kernel {
    /// Unique in a file.
    pub name: String,
    pub title: Option<String>,
    pub teaches: Option<String>,
    pub bundled: bool,
    /// The size that stands for the kernel in averages, where it has several.
    pub size: Option<i64>,
    /// The lab evaluated it lazily.
    pub lazy: bool,
    /// The user's modules, the root last.
    pub sources: Vec<Source>,
    /// One for each strategy, if listings were kept.
    pub code: Vec<Code>,
    pub ladder: Option<Ladder>,
    pub advice: Option<crate::advice::Advice>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Source {
    /// What `Place::file` calls it.
    pub path: String,
    pub module: String,
    pub text: String,
}

/// A line of Haskell, counted from 1. A file that is not among the kernel's sources is the library's.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Place {
    pub file: String,
    pub line: u32,
}

impl std::fmt::Display for Place {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
    }
}

/// A function that kept its dictionary under a strategy that makes copies.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fallback {
    pub function: String,
    pub reason: String,
    pub place: Option<Place>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Code {
    pub strategy: String,
    /// The kernel's functions, then the library's.
    pub functions: Vec<Listing>,
}

/// One function at each stage. `llvm` and `asm` are empty if LLVM inlined it everywhere.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Listing {
    /// The symbol, as in `Function::name`.
    pub name: String,
    pub source_name: String,
    pub role: crate::Role,
    pub place: Option<Place>,
    pub low: Vec<Line>,
    pub llvm: Vec<Line>,
    pub asm: Vec<Line>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Line {
    pub text: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub mark: Option<Mark>,
    /// The Haskell that it comes from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub place: Option<Place>,
}

/// What an instruction is there for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Mark {
    /// A call through a dictionary.
    MethodCall,
    /// A call of an unknown function.
    ClosureCall,
    DictionaryLoad,
    DictionaryBuild,
    Box,
    CachedBox,
    Unbox,
    /// A constructor or a closure.
    Allocation,
    Cell,
    CacheHit,
    CacheMiss,
    /// From a newer version of the lab.
    #[serde(other)]
    Unknown,
}

impl Mark {
    pub fn title(self) -> &'static str {
        match self {
            Mark::MethodCall => "dictionary call",
            Mark::ClosureCall => "closure call",
            Mark::DictionaryLoad => "dictionary load",
            Mark::DictionaryBuild => "dictionary built",
            Mark::Box => "box",
            Mark::CachedBox => "cached box",
            Mark::Unbox => "unbox",
            Mark::Allocation => "allocation",
            Mark::Cell => "thunk",
            Mark::CacheHit => "cache hit",
            Mark::CacheMiss => "cache miss",
            Mark::Unknown => "other",
        }
    }
}

/// The gap between `mono` and `erased`, split into one change a step. All are timed together.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Ladder {
    pub size: Option<i64>,
    /// The first is `mono` itself, or for a lazy kernel a strict `mono` if the program can run so.
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Step {
    pub strategy: String,
    /// The cost that this step adds, such as "boxing". Empty for the first.
    pub cost: String,
    pub time_ns: Interval,
    /// The time over the step before, which may be negative. `None` for the first.
    pub added_ns: Option<Interval>,
    pub vs_previous: Option<Ratio>,
    pub allocated_bytes: Option<u64>,
    pub collector_share: Option<f64>,
    /// The functions that hold the step, largest first.
    pub functions: Vec<Share>,
}

/// What one Haskell definition does in a step that it did not do in the step before.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Share {
    pub function: String,
    pub added: i64,
    /// What `added` counts: "instructions" with `--counts`, else "dictionary calls, boxes and thunks".
    pub unit: String,
}
