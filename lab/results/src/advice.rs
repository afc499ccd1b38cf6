//! What `dictlab advise` found: which pragmas pay, and what each number of bytes buys.

use serde::{Deserialize, Serialize};

use crate::profile::FunctionProfile;
use crate::{Interval, Machine, Place, Ratio};

/// The compiler whose builds were measured.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Backend {
    Ghc,
    /// The lab's `specialize` model of GHC, so every figure is an estimate.
    #[default]
    Lab,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Advice {
    pub backend: Backend,
    /// Set by the `ghc` backend.
    pub ghc_version: Option<String>,
    pub kernel: String,
    pub size: Option<i64>,
    pub machine: Machine,
    pub budget: Option<u64>,
    /// What to add, callers before the functions that they call. Empty if nothing is worth adding.
    pub pragmas: Vec<Pragma>,
    /// The time without `pragmas` over the time with them.
    pub speedup: f64,
    /// Negative where the copies replace more code than they add.
    pub added_bytes: i64,
    /// The program as it is, then ever larger and faster sets of pragmas. One is `recommended`.
    pub frontier: Vec<Point>,
    /// With the pragma of every candidate, if there is any.
    pub everything: Option<Point>,
    /// Every function and type that still passes a dictionary, hottest first.
    pub candidates: Vec<Candidate>,
    /// The pragmas in the source that save next to nothing.
    pub useless: Vec<Useless>,
    /// The functions that are still hot with the advice applied, and why. Set by the `ghc` backend.
    pub unresolved: Vec<FunctionProfile>,
    /// The advice as a unified diff.
    pub patch: String,
    /// GHC's builds, if they were asked for. The first is plain `-O2` on the program as it is.
    pub ghc: Vec<GhcBuild>,
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Pragma {
    pub text: String,
    pub file: String,
    /// It goes above this line of the unchanged file.
    pub line: u32,
    /// What it adds to the code once the pragmas before it are in.
    pub bytes: i64,
    /// What it then saves, as a fraction of the unchanged program's time.
    pub gain: f64,
    /// Why it is not a SPECIALIZE pragma, or the imports that it needs.
    pub note: Option<String>,
}

/// The program with one set of pragmas, built and timed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Point {
    pub pragmas: Vec<String>,
    pub code_bytes: u64,
    pub added_bytes: i64,
    /// The CPU time of a clean build. Set by the `ghc` backend.
    pub compile_ms: Option<f64>,
    pub time_ns: Interval,
    pub speedup: f64,
    /// `speedup` with its interval; the unchanged program has none.
    pub speedup_interval: Option<Ratio>,
    pub recommended: bool,
}

impl Point {
    /// The fraction of the unchanged program's time that it saves.
    pub fn saving(&self) -> f64 {
        1.0 - 1.0 / self.speedup
    }

    /// Whether its speed-up is not known to within a fifth.
    pub fn is_noisy(&self) -> bool {
        self.speedup_interval.is_some_and(|speedup| speedup.high > 1.2 * speedup.ratio)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Candidate {
    /// `name :: type`.
    pub signature: String,
    pub place: Place,
    /// Made at this type in one run, by the function and by the helpers that its copy would specialise.
    pub dictionary_calls: u64,
    /// `None` if no pragma in the user's modules can reach it.
    pub pragma: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Useless {
    pub text: String,
    pub file: String,
    pub line: u32,
    /// The calls and boxes that one run would gain without it.
    pub events_saved: u64,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct GhcBuild {
    /// `ghc-before`, `ghc-after` or `ghc-spec`.
    pub name: String,
    pub note: String,
    pub point: Point,
}

impl Advice {
    pub fn recommended(&self) -> Option<&Point> {
        self.frontier.iter().find(|point| point.recommended)
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("advice has only text for keys") + "\n"
    }
}
