//! Carries out a [`Plan`]: builds each kernel with the toolchains, times it with the sampler, and returns
//! results with their labels. It knows no HTML.
//!
//! `session` takes one kernel from source to rows.

mod ablation;
mod advise;
mod benchmark;
mod lab;
mod lazy_reference;
mod plan;
mod rows;
mod session;
mod sweep;

pub use benchmark::{Benchmark, Subject, Timer};
use dictlab_toolchain::Error;
pub use lab::{Lab, Progress, describe_machine};
pub use plan::Plan;
