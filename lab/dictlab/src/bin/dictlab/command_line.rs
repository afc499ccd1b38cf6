//! The subcommands.

use std::path::PathBuf;

use clap::{Parser, Subcommand};
use dictlab::Strategy;

use crate::advise::AdviceCommand;
use crate::arguments::{Compile, Input, parse_strategy};
use crate::compare::Compare;
use crate::measure::Measure;
use crate::publish::Publish;

const EXAMPLES: &str = "\
A TARGET is a bundled kernel's name, a .hs file, or a directory that holds Main.hs.
It defines `kernel :: Int -> r` (or `Int -> IO r`), or `main`, or both.

Examples:
  dictlab measure factorial                   time and size under mono, dict and erased
  dictlab measure My.hs --ladder --counts     why one is slower than another
  dictlab report --out report                 every bundled kernel, as report/index.html
  dictlab dump factorial --strategy dict --after asm
  dictlab new mine && dictlab run mine

Exit status: 0 success, 1 an error in the program or a regression, 2 wrong usage.";

const MEASURE_EXAMPLES: &str = "\
Examples:
  dictlab measure factorial --strategy all
  dictlab measure My.hs --size 100,10000 --peers ghc
  dictlab measure --counts --json before.json";

/// Shows what polymorphism costs: lowers a Haskell program's type classes in several ways, and measures
/// the speed and size of each.
#[derive(Parser)]
#[command(name = "dictlab", version, after_help = EXAMPLES)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Run `main`, or print `kernel N`
    Run {
        target: String,
        #[arg(long, default_value = "mono", value_parser = parse_strategy)]
        strategy: Strategy,
        /// Print `kernel N` in place of running `main`
        #[arg(long, value_name = "N", allow_negative_numbers = true)]
        size: Option<i64>,
        #[command(flatten)]
        compile: Compile,
        #[command(flatten)]
        input: Input,
    },
    /// Parse, check types and run plugins
    Check {
        target: String,
        #[command(flatten)]
        compile: Compile,
    },
    /// Time and size kernels under several strategies
    #[command(after_help = MEASURE_EXAMPLES)]
    Measure {
        #[command(flatten)]
        measure: Measure,
        /// List the bytes of each function
        #[arg(long)]
        functions: bool,
    },
    /// Say what changed between two results files
    Compare(Compare),
    /// Write DIR/index.html and DIR/results.json
    Report(Publish),
    /// Write a lecture as DIR/slides.html
    Slides {
        #[command(flatten)]
        publish: Publish,
        /// The lecture's text: an edited copy of DIR/lecture.md
        #[arg(long, value_name = "FILE")]
        lecture: Option<PathBuf>,
    },
    #[command(flatten)]
    Advice(AdviceCommand),
    /// Print the program as it is after a pass
    Dump {
        target: String,
        #[arg(long, default_value = "mono", value_parser = parse_strategy)]
        strategy: Strategy,
        /// One of those that `dictlab phases` lists
        #[arg(long, value_name = "PASS")]
        after: String,
        /// Print only this function and its specialisations
        #[arg(long, value_name = "NAME")]
        function: Option<String>,
        /// Start from `main` even if there is a `kernel`
        #[arg(long)]
        main: bool,
        #[command(flatten)]
        compile: Compile,
    },
    /// Start a kernel in a new directory
    New { name: PathBuf },
    /// List the bundled kernels
    Kernels,
    /// List the ways to lower type classes
    Strategies,
    /// List the compiler's passes
    Phases,
    /// List the plugins
    Plugins,
    /// Print completions for a shell
    Completions { shell: clap_complete::Shell },
}
