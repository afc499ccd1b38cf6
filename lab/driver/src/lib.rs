//! The pass list: files in, a shared library out.

mod bundled_plugins;
mod checked;
mod cpp;
mod div_by_zero;
mod dump;
mod error;
mod imports;
mod job;
mod link;
mod load;
mod options;
mod package;
mod passes;
mod plugin;
mod search_path;
mod source_file;
mod stack;
mod target;
mod unnamed;

pub use bundled_plugins::{plugin_named, plugins};
pub use checked::{Built, Checked, Listings, check};
/// Core, for plugins and policies.
pub use dictlab_core as ir;
pub use dictlab_llvm::OptLevel;
/// Low, for implementations of [`Dispatch`] and [`Layout`].
pub use dictlab_low as low;
pub use dictlab_lower::{
    Candidate, Decision, Dispatch, Evidence, Fallback, IntoDispatch, IntoLayout, LadderStep, Layout, Policy,
    Representation, Rule, Split, Strategy, StrategyId, Survey, lowering,
};
pub use dictlab_source::Diagnostic;
pub use error::{Error, SourceFile};
pub use job::Language;
pub use options::{Deriving, Entry, Evaluation, Options, Request};
pub use package::PackageTarget;
pub use passes::{Pass, phases};
pub use plugin::{Plugin, PluginOption};
pub use stack::with_large_stack;
pub use target::{About, Target};
pub use unnamed::UnnamedFile;
