//! Turns a [`Workload`] into executables that the sampler can time: with the lab's compiler, with GHC, and
//! from hand-written twins in other languages. It knows no statistics.

mod artifact;
mod config;
mod directory;
mod ghc;
mod input;
pub mod lab;
mod peer;
mod sandbox;
mod twins;
mod workload;

pub use artifact::Artifact;
pub use config::{Limits, ToolchainConfig};
pub use ghc::{Ghc, GhcOptions, GhcVariant};
pub use input::{ProgramInput, StandardInput};
pub use lab::LabToolchain;
pub use peer::Peer;
pub use workload::Workload;

pub trait Toolchain: Sync {
    /// The rows that it gives. Fails if its compiler is missing.
    fn list_variants(&self) -> Result<Vec<dictlab_results::Strategy>, Error>;

    /// Artifacts of one name are adjacent, and the fastest of them gets the row. The list is empty if the
    /// workload has no source for this toolchain.
    fn build(&self, workload: &Workload) -> Result<Vec<Artifact>, Error>;
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{0}")]
    Compile(dictlab_driver::Error),
    /// The program called `error`, or gave the wrong output.
    #[error("{0}")]
    Failed(String),
    /// The program ran out of heap, stack or time.
    #[error("{0}")]
    Exhausted(String),
    /// A tool is missing, a file cannot be written, or a worker was killed.
    #[error("{0}")]
    Environment(String),
    #[error("{0}")]
    Usage(String),
    #[error("interrupted")]
    Interrupted,
}

impl From<dictlab_driver::Error> for Error {
    fn from(error: dictlab_driver::Error) -> Error {
        match error {
            dictlab_driver::Error::Usage(message) => Error::Usage(message),
            dictlab_driver::Error::Environment(message) => Error::Environment(message),
            error => Error::Compile(error),
        }
    }
}

impl From<dictlab_sampler::Error> for Error {
    fn from(error: dictlab_sampler::Error) -> Error {
        use dictlab_sampler::Error as Sampler;
        match error {
            Sampler::Failed(_) | Sampler::MissingInput => Error::Failed(error.to_string()),
            Sampler::Exhausted(message) => Error::Exhausted(message),
            Sampler::Environment(message) => Error::Environment(message),
            Sampler::Interrupted => Error::Interrupted,
        }
    }
}
