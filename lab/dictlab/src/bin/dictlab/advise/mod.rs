//! `dictlab advise` and `dictlab profile`.

mod advice_text;
mod command;
pub mod ghc;
mod profile;
mod profile_comparison;

use std::path::Path;

use dictlab::results::write_atomically;
use dictlab::{Error, Progress};

pub use command::add_to;
pub use profile_comparison::compare_profiles;

use crate::output::{self, Status, environment};
use crate::output_file::is_stdout;

#[derive(clap::Subcommand)]
pub enum AdviceCommand {
    /// List the overloaded calls that remain at run time under your GHC
    Profile(profile::ProfileArguments),
    /// Find the pragmas that are worth their bytes
    Advise(command::AdviseArguments),
}

pub fn run_command(command: &AdviceCommand) -> Result<Status, Error> {
    let result = match command {
        AdviceCommand::Profile(arguments) => profile::run_command(arguments),
        AdviceCommand::Advise(arguments) => command::run_command(arguments),
    };
    if matches!(result, Err(Error::Interrupted)) {
        output::say("interrupted");
    }
    result
}

/// Shows each step of one job on standard error, until it is dropped.
fn create_progress_reporter(target: &str) -> impl Fn(&str) {
    let progress = output::progress();
    move |activity| progress(Progress { done: 0, total: 1, kernel: target, activity })
}

/// `-` is standard output.
fn write_output(path: &Path, content: &[u8]) -> Result<(), Error> {
    match is_stdout(path) {
        true => output::print(&String::from_utf8_lossy(content)),
        false => write_atomically(path, content).map_err(environment),
    }
}
