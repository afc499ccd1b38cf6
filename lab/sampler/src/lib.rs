//! Runs executables in supervised processes, and times them side by side. It knows no compiler.
//!
//! | step | module |
//! |---|---|
//! | choose a size | `size` |
//! | read the output, and estimate the time of a call | `calibration` |
//! | run rounds of fresh processes | `sampling`, `warm_up`, `cores` |
//! | compute intervals, and decide when to stop | `statistics` |
//!
//! All of these see a program only through [`Executable`] and [`Runner`], so tests need no clock.

mod calibration;
mod command;
mod config;
mod cores;
mod executable;
mod growth;
mod limits;
mod process;
pub mod protocol;
mod sampling;
mod size;
mod statistics;
mod warm_up;
mod worker;

pub use calibration::{Calibration, check_same_output};
pub use command::{CommandExecutable, read_children_cpu_ns};
pub use config::{CancellationToken, RunnerConfig};
pub use cores::{Cores, Host};
pub use executable::{Batch, Executable, Placement, Runner};
pub use growth::{Growth, measure_growth};
pub use limits::ProcessLimits;
pub use process::{ToolOutput, run_tool};
pub use sampling::{Budget, Estimate, Sampler, Samples, Series};
pub use size::find_size;
pub use statistics::{Analysis, CONFIDENCE, IMPRECISE_MARGIN};
pub use warm_up::sample_steady_state;
pub use worker::Worker;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The program called `error`, or gave the wrong output.
    #[error("{0}")]
    Failed(String),
    /// The program ran out of heap, stack or time.
    #[error("{0}")]
    Exhausted(String),
    /// A tool is missing, a file cannot be written, or a process was killed.
    #[error("{0}")]
    Environment(String),
    #[error("the program reads standard input, and none was given: pass --stdin FILE, or pipe it in")]
    MissingInput,
    #[error("interrupted")]
    Interrupted,
}

/// For `map_err`: names the action that the system refused.
pub fn cannot<E: std::fmt::Display>(action: &str) -> impl Fn(E) -> Error {
    move |error| Error::Environment(format!("cannot {action}: {error}"))
}
