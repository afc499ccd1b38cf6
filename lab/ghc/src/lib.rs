//! Profiles and advice from the GHC that the user has installed. It does not use the lab's compiler.
//!
//! | step | modules |
//! |---|---|
//! | copy the program, and build it with cabal or `ghc --make` | `project`, `working_copy`, `cabal`, `modules`, `invocation` |
//! | count its calls with the plugin in `haskell/` | `compiler`, `profiler`, `tables`, `counts` |
//! | find the types of those calls, and why they remain | `program`, `types`, `diagnosis` |
//! | propose edits, and measure them for the advisor | `discovery`, `tactics`, `wording`, `source`, `backend`, `budget`, `timing` |

mod backend;
mod budget;
mod cabal;
mod compiler;
mod counts;
mod diagnosis;
mod discovery;
mod invocation;
mod modules;
mod objects;
mod profiler;
mod program;
mod project;
mod source;
mod tables;
mod tactics;
mod timing;
mod types;
mod wording;
mod working_copy;

pub use backend::advise;
pub use cabal::is_cabal_target;
pub use compiler::is_installed;
pub use objects::{ObjectSizes, read_object_sizes};
pub use profiler::{ProfileResult, profile};
pub use project::{Artifact, Project, ProjectOptions, ReadInput};

/// The flags that make GHC specialise all it can. Worker/wrapper can take a dictionary apart before the
/// unfolding is exported, but disabling it slows other programs, so both variants are tried.
pub const BLANKET_FLAGS: [&[&str]; 2] = [
    &["-fexpose-all-unfoldings", "-fspecialise-aggressively"],
    &["-fexpose-all-unfoldings", "-fspecialise-aggressively", "-fno-worker-wrapper"],
];

/// Is told of each step as it starts.
pub type ReportProgress<'a> = &'a dyn Fn(&str);

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{0}")]
    Usage(String),
    /// The output of GHC or cabal.
    #[error("the program does not build with GHC:\n{0}")]
    Build(String),
    #[error(transparent)]
    Run(#[from] dictlab_sampler::Error),
}

/// For `map_err`: names the action that the system refused.
fn describe_failure<E: std::fmt::Display>(action: &str) -> impl Fn(E) -> Error {
    move |error| dictlab_sampler::cannot(action)(error).into()
}
