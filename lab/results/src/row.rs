//! One kernel, at one size, under one strategy.

use serde::{Deserialize, Serialize};

use crate::{Mark, Place};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Row {
    pub kernel: String,
    /// `None` where all of `main` is measured.
    pub size: Option<i64>,
    pub strategy: String,
    /// What the call gave, as text: without its last newline, and cut short if it is very long.
    #[serde(default)]
    pub output: String,
    pub time_ns: Interval,
    /// Every timed batch, as the time of one call, process after process.
    #[serde(default)]
    pub samples_ns: Vec<f64>,
    /// The time of one call in each process, which `time_ns` summarises.
    #[serde(default)]
    pub rounds_ns: Vec<f64>,
    /// How many fresh processes the samples come from, in equal shares.
    pub processes: Option<u32>,
    /// `None` in the baseline's own row.
    pub vs_baseline: Option<Ratio>,
    #[serde(flatten)]
    pub build: Build,
    pub allocated_bytes: Option<u64>,
    /// The fraction of the time that went to the collector.
    pub collector_share: Option<f64>,
    /// The most memory that the process held.
    pub peak_bytes: Option<u64>,
    pub instructions: Option<u64>,
    /// Calls and tail jumps of the built code through a register or memory.
    pub indirect_calls: Option<u64>,
    pub dictionary_calls: Option<u64>,
    pub dictionaries_built: Option<u64>,
    /// Boxes that were allocated.
    pub boxes: Option<u64>,
    /// Boxes that came from the cache of small values.
    pub cached_boxes: Option<u64>,
    /// Thunks that were allocated.
    pub cells: Option<u64>,
    /// Structural calls that found their method in the call site's cache.
    pub cache_hits: Option<u64>,
    pub cache_misses: Option<u64>,
    /// Where the counted events happened, most frequent first.
    #[serde(default)]
    pub sites: Vec<Site>,
    #[serde(default)]
    pub labels: Vec<Label>,
    /// Built by another compiler, not by the lab.
    #[serde(default)]
    pub peer: bool,
    /// Evaluated as Haskell defines it, not strictly.
    #[serde(default)]
    pub lazy: bool,
    /// A sentence about this row alone, such as the flags that a peer was built with.
    pub note: Option<String>,
}

impl Row {
    pub fn has(&self, label: Label) -> bool {
        self.labels.contains(&label)
    }
}

/// The code and its making. In the file its fields stand among the row's.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Build {
    /// `kernel_bytes` plus `library_bytes`, which is the sum over `functions`.
    pub code_bytes: Option<u64>,
    pub kernel_bytes: Option<u64>,
    pub library_bytes: Option<u64>,
    /// Code that only dictionary slots which nothing selects would keep. Not in `code_bytes`.
    pub unselected_bytes: Option<u64>,
    /// The part of `code_bytes` in copies that the kernel never called, which a JIT would not compile.
    pub uncalled_bytes: Option<u64>,
    /// Dictionaries, tables and other static data.
    pub data_bytes: Option<u64>,
    /// Largest first.
    pub functions: Vec<Function>,
    pub compile_ms: Option<f64>,
    pub phases: Vec<Phase>,
    pub fallbacks: Vec<crate::Fallback>,
}

/// A time over several processes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "StoredInterval")]
pub struct Interval {
    pub median: f64,
    /// The estimate that ratios and the confidence interval are computed from.
    pub geometric_mean: f64,
    pub low: f64,
    pub high: f64,
}

impl Interval {
    /// The wider side of the interval, as a fraction of the geometric mean.
    pub fn relative_margin(&self) -> f64 {
        (self.high - self.geometric_mean).max(self.geometric_mean - self.low) / self.geometric_mean
    }
}

/// A file without `geometric_mean` stores that statistic in `median`.
#[derive(Deserialize)]
struct StoredInterval {
    median: f64,
    geometric_mean: Option<f64>,
    low: f64,
    high: f64,
}

impl From<StoredInterval> for Interval {
    fn from(StoredInterval { median, geometric_mean, low, high }: StoredInterval) -> Interval {
        Interval { median, geometric_mean: geometric_mean.unwrap_or(median), low, high }
    }
}

/// One time over another.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ratio {
    pub ratio: f64,
    pub low: f64,
    pub high: f64,
    pub verdict: Verdict,
}

impl Ratio {
    /// A difference is found when the interval leaves out 1.
    pub fn new(ratio: f64, low: f64, high: f64) -> Ratio {
        let verdict = match (low > 1.0, high < 1.0) {
            (true, _) => Verdict::Slower,
            (_, true) => Verdict::Faster,
            _ => Verdict::Same,
        };
        Ratio { ratio, low, high, verdict }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    Slower,
    Faster,
    /// No difference found.
    Same,
}

impl Verdict {
    pub fn text(self) -> &'static str {
        match self {
            Verdict::Slower => "slower",
            Verdict::Faster => "faster",
            Verdict::Same => "no difference found",
        }
    }
}

/// A function in the object file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Function {
    /// The symbol: `Factorial.factorial@Int`.
    pub name: String,
    pub bytes: u64,
    pub role: Role,
    /// The Haskell definition that it comes from: `Factorial.factorial`.
    pub source_name: String,
    /// The types that this copy is for, if it is a copy.
    pub types: Vec<String>,
    pub place: Option<Place>,
    /// The instructions run in this function itself, in one call of the kernel.
    pub instructions: Option<u64>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Role {
    /// Written in the user's modules.
    #[default]
    Kernel,
    Library,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Phase {
    pub name: String,
    pub ms: f64,
}

/// How often one kind of event happened at one place.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Site {
    pub kind: Mark,
    pub count: u64,
    /// The source name of the function that it is in.
    pub function: String,
    pub place: Option<Place>,
}

/// A warning against misreading a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Label {
    RemovedWork,
    /// The baseline has `RemovedWork` and this row has not.
    BaselineRemovedWork,
    /// Strict evaluation does over twice the work of lazy evaluation.
    ExtraWork,
    NothingOverloaded,
    NoInput,
    SizeIgnored,
    CachedBoxes,
    Imprecise,
    /// From a newer version of the lab.
    #[serde(other)]
    Unknown,
}

impl Label {
    /// Whether a ratio with this label on either side is left out of means.
    pub fn excludes_from_means(self) -> bool {
        matches!(self, Label::RemovedWork | Label::ExtraWork)
    }

    /// A few words, for a cell of a table.
    pub fn title(self) -> &'static str {
        match self {
            Label::RemovedWork => "work removed",
            Label::BaselineRemovedWork => "baseline's work removed",
            Label::ExtraWork => "extra work",
            Label::NothingOverloaded => "nothing overloaded",
            Label::NoInput => "no input",
            Label::SizeIgnored => "size ignored",
            Label::CachedBoxes => "cached boxes",
            Label::Imprecise => "imprecise",
            Label::Unknown => "unknown label",
        }
    }

    pub fn explanation(self) -> &'static str {
        match self {
            Label::RemovedWork => {
                "Its time hardly grows with the size while another strategy's does, so the optimiser removed \
                 the work. Ratios against it depend on the size, and averages leave it out."
            }
            Label::BaselineRemovedWork => {
                "The optimiser removed the baseline's work, so this ratio depends on the size and is not the \
                 cost of a call. Averages leave it out."
            }
            Label::ExtraWork => {
                "Strict evaluation does over twice the work that Haskell does on this program, so the time is \
                 not the program's. Averages leave it out. Measure it with --lazy."
            }
            Label::NothingOverloaded => {
                "The hot path makes next to no dictionary calls, so this row says nothing about what they cost."
            }
            Label::NoInput => {
                "All of `main` is measured. It has no run-time input, so some of it may be precomputed. \
                 Define `kernel :: Int -> r`, or read the input from --stdin or from arguments, to prevent that."
            }
            Label::SizeIgnored => {
                "No strategy's time grows with the size: the kernel ignores it, or the work was removed under \
                 all of them."
            }
            Label::CachedBoxes => {
                "Most boxes came from the cache of small values, which hides the cost of allocating them."
            }
            Label::Imprecise => {
                "The time ran out before the interval was within 5%. Use a quieter machine, or raise --seconds."
            }
            Label::Unknown => "A newer version of dictlab wrote this label.",
        }
    }
}
