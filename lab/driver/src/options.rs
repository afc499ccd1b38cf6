//! What the driver can be asked for.

use crate::plugin::Plugin;
use dictlab_llvm::OptLevel;
use std::path::PathBuf;
use std::sync::Arc;

/// Choices that hold for every strategy in a run.
#[derive(Clone, Default)]
pub struct Options {
    pub opt: OptLevel,
    pub cpu: Option<String>,
    /// Lets LLVM look into overloaded functions.
    pub lto: bool,
    /// Overrides a target's `kernel.toml`. If neither gives one, evaluation is lazy.
    pub evaluation: Option<Evaluation>,
    pub haskell98: bool,
    /// Further directories to search for imported modules, as GHC's `-i`.
    pub source_directories: Vec<PathBuf>,
    /// Language extensions for every module of the target, as GHC's `-X`, without that prefix.
    pub extensions: Vec<String>,
    pub deriving: Deriving,
    /// SPECIALIZE pragmas to try, each `NAME :: TYPE`.
    pub specialize: Vec<String>,
    pub plugins: Vec<Arc<dyn Plugin>>,
    /// Type-checks Core and verifies Low after every pass, to find bugs in the lab or in a plugin.
    pub check_core: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Evaluation {
    /// Call-by-need, as Haskell defines it.
    Lazy,
    /// Call-by-value.
    Strict,
}

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display, strum::EnumString, strum::VariantNames,
)]
#[strum(serialize_all = "kebab-case")]
pub enum Deriving {
    #[default]
    Inline,
    Shared,
    PerSite,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    Main,
    Kernel,
}

/// One build.
#[derive(Clone, Debug)]
pub struct Request {
    pub entry: Entry,
    /// Counts dictionary calls, boxes and thunks. Such a build is never timed.
    pub instrument: bool,
    /// Skips LLVM's optimiser, whatever the options say. Such a build is never timed.
    pub unoptimised: bool,
    /// Builds the methods in dictionary slots that nothing selects, so that they can be sized.
    pub unselected_slots: bool,
    /// Keeps the LLVM IR of each function.
    pub listings: bool,
}

impl Request {
    pub fn new(entry: Entry) -> Request {
        Request { entry, instrument: false, unoptimised: false, unselected_slots: false, listings: false }
    }
}
