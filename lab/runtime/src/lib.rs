//! Loads built code and runs it, with a heap, Integer, input and output, and run-time errors.
//!
//! Nothing here knows the compiler or LLVM, so a process that only runs programs starts quickly.
#![allow(unsafe_code)]

mod bytes;
mod exceptions;
mod heap;
mod integer;
mod io;
mod mapping;
mod program;
mod running;
mod services;
mod signals;
mod stack;
mod unicode;

use std::fmt;
use std::time::Duration;

pub use program::{LoadError, MEASURED_SYMBOL, Program};

pub const DEFAULT_HEAP_LIMIT: usize = 2 << 30;

#[derive(Clone, Debug)]
pub struct Config {
    /// In bytes.
    pub heap_limit: usize,
    /// What `getProgName` returns.
    pub program_name: String,
    pub arguments: Vec<String>,
    pub input: Input,
    pub output: Output,
    /// Collects very often and overwrites what it frees, so that a lost pointer shows in a test.
    pub stress: bool,
    /// It must end the process. Every handle is flushed first.
    pub on_failure: fn(Failure) -> !,
}

impl Default for Config {
    fn default() -> Self {
        Config {
            heap_limit: DEFAULT_HEAP_LIMIT,
            program_name: "main".into(),
            arguments: Vec::new(),
            input: Input::Stdin,
            output: Output::Stdout,
            stress: false,
            on_failure: report_and_exit,
        }
    }
}

fn report_and_exit(failure: Failure) -> ! {
    match failure {
        Failure::OutputClosed => std::process::exit(0),
        Failure::Exit(status) => std::process::exit(status),
        _ => {}
    }
    eprintln!("error: {failure}");
    std::process::exit(1)
}

#[derive(Clone, Debug)]
pub enum Input {
    Stdin,
    /// Each run of `main` and each call of `kernel` reads them from the start.
    Bytes(Vec<u8>),
    /// An attempt to read stops the program with [`Failure::MissingInput`].
    Missing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Output {
    /// The process's streams and the real files. SIGXCPU, SIGINT and SIGTERM flush them.
    Stdout,
    /// Kept for [`Program::take_output`] and [`Program::take_error_output`]. No file is changed: see
    /// Note [The overlay].
    Capture,
}

/// Why a program stopped early.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Failure {
    /// An uncaught exception: a call of `error`, a failed match, a division by zero.
    #[error("{0}")]
    Error(String),
    #[error("the value of `{0}` depends on itself")]
    Cycle(String),
    #[error("heap exhausted: the program needs more than {}", Size(*limit))]
    HeapExhausted { limit: usize },
    #[error("stack exhausted: the program's recursion needs more than {}", Size(*limit))]
    StackExhausted { limit: usize },
    /// The reader of a pipe has gone, as `head` does. It is no fault of the program's.
    #[error("standard output was closed")]
    OutputClosed,
    #[error("cannot write the program's output: {0}")]
    Output(String),
    /// A call of `exitWith`. In `main`, status 0 is no failure and only ends the run.
    #[error("the program exited with status {0}")]
    Exit(i32),
    #[error("the program reads standard input, and none was given")]
    MissingInput,
}

/// A number of bytes, in the largest unit that divides it.
struct Size(usize);

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let units = [(30, "GB"), (20, "MB"), (10, "KB")].into_iter();
        let mut exact = units.filter(|&(shift, _)| self.0.trailing_zeros() >= shift);
        let (shift, unit) = exact.next().unwrap_or((0, "bytes"));
        write!(f, "{} {unit}", self.0 >> shift)
    }
}

/// What some calls cost, all together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Usage {
    pub elapsed: Duration,
    pub allocated_bytes: u64,
    pub collections: u64,
    /// A part of `elapsed`.
    pub collector_time: Duration,
}
