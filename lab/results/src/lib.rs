//! The results file: everything that a run measured, and everything that a report needs.
//!
//! Times and counts are for one call. A figure that was not measured is `None`, never 0. A field may
//! be added without changing [`FORMAT`], so all but the core fields have defaults.

pub mod advice;
mod compare;
mod file;
mod kernel;
pub mod profile;
mod row;
pub mod show;
mod summary;
mod table;

pub use compare::{Change, Comparison, Incomparable, Metric, Mismatch, Pair, compare};
pub use file::{Error, merge, write_atomically};
pub use kernel::{Code, Fallback, Kernel, Ladder, Line, Listing, Mark, Place, Share, Source, Step};
pub use row::{Build, Function, Interval, Label, Phase, Ratio, Role, Row, Site, Verdict};
pub use summary::{Group, Mean};

use serde::{Deserialize, Serialize};

/// The newest format that this crate reads, and the one it writes.
pub const FORMAT: u32 = 1;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Results {
    pub format: u32,
    pub machine: Machine,
    /// The command line that repeats the run, quoted for a shell.
    #[serde(default)]
    pub command: String,
    /// When the run began, as RFC 3339 in UTC.
    #[serde(default)]
    pub started: String,
    #[serde(default)]
    pub options: Options,
    #[serde(default)]
    pub method: Method,
    /// The run was stopped early, and this is the part that had finished.
    #[serde(default)]
    pub interrupted: bool,
    /// The strategies and then the peers, in the order asked for. The first is the baseline.
    #[serde(default)]
    pub strategies: Vec<Strategy>,
    /// By kernel, then size, then strategy.
    pub results: Vec<Row>,
    #[serde(default)]
    pub kernels: Vec<Kernel>,
    /// One generated function, used at more and more types.
    #[serde(default)]
    pub sweep: Vec<SweepPoint>,
    #[serde(default)]
    pub failures: Vec<Failure>,
    /// Sentences about the whole run, such as why counts are missing.
    #[serde(default)]
    pub notes: Vec<String>,
}

impl Results {
    /// An empty run in the current format.
    pub fn new(machine: Machine) -> Results {
        Results { format: FORMAT, machine, ..Results::default() }
    }

    pub fn kernel(&self, name: &str) -> Option<&Kernel> {
        self.kernels.iter().find(|kernel| kernel.name == name)
    }

    pub fn strategy(&self, name: &str) -> Option<&Strategy> {
        self.strategies.iter().find(|strategy| strategy.name == name)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Machine {
    pub cpu: String,
    pub llvm: String,
    pub dictlab: String,
    pub cores: Option<u32>,
    pub os: String,
}

/// The compiler's options, as they are spelled on the command line.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Options {
    pub opt: String,
    /// `None` is the lab's fixed default.
    pub cpu: Option<String>,
    pub lto: bool,
    pub lazy: bool,
    pub strict: bool,
    pub haskell98: bool,
    pub deriving: String,
    pub specialize: Vec<String>,
    pub plugins: Vec<String>,
}

/// How the times were sampled.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Method {
    /// The level of every interval: 0.99.
    pub confidence: f64,
    /// Fixes the order of samples and the layouts.
    pub seed: u64,
    /// Sampling stops once every ratio is known to within this fraction...
    pub precision: f64,
    /// ...or after this long, for one kernel at one size.
    pub seconds: f64,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Strategy {
    pub name: String,
    pub summary: String,
    /// The real system that it stands for. For a peer, the compiler's version.
    pub models: String,
    /// Built by another compiler, not by the lab.
    pub peer: bool,
}

/// One strategy at one number of types. The total work is the same at every number of types.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SweepPoint {
    pub types: u32,
    pub strategy: String,
    pub time_ns: Interval,
    pub vs_baseline: Option<Ratio>,
    pub code_bytes: u64,
    /// The bytes of the overloaded function and its copies alone.
    pub function_bytes: u64,
    pub compile_ms: f64,
    pub cache_hits: Option<u64>,
    pub cache_misses: Option<u64>,
}

/// Something that was asked for and has no row.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Failure {
    pub kernel: String,
    pub strategy: Option<String>,
    pub size: Option<i64>,
    /// Plain text, perhaps of several lines.
    pub message: String,
}
