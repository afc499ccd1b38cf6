//! A lab that shows what polymorphism costs: it lowers a Haskell program's type classes in several
//! ways, through one back end, and measures the speed and size of each.
//!
//! ```no_run
//! use dictlab::{Lab, Plan, Target};
//!
//! fn main() -> Result<(), Box<dyn std::error::Error>> {
//!     // First in `main`: the lab may start this program again, to run built code in it.
//!     let lab = Lab::start()?;
//!     let results = lab.measure(&[Target::find("factorial")?], &Plan::default(), &|_| {})?;
//!     print!("{}", results.to_csv());
//!     Ok(())
//! }
//! ```
//!
//! Add a [`Strategy`] of your own to [`Plan::strategies`], or a [`Plugin`] to [`Lab::options`]. With the
//! `criterion` feature, `bench::folder` is the whole of a benchmark of your own kernels.

#[cfg(feature = "criterion")]
pub mod bench;

pub use dictlab_advisor as advisor;
pub use dictlab_advisor::{AdviceOptions, AdviceResult};
pub use dictlab_driver::{Error as CompileError, *};
pub use dictlab_experiment::*;
pub use dictlab_ghc as ghc;
pub use dictlab_report as report;
pub use dictlab_results as results;
pub use dictlab_sampler::CancellationToken;
pub use dictlab_toolchain::lab::{CountingCommand, RunOptions};
pub use dictlab_toolchain::{Error, GhcOptions, Limits, Peer, ProgramInput, StandardInput, ToolchainConfig};
