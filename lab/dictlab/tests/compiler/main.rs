//! The compiler, from Haskell source to what the built code prints and counts.

mod allocation;
mod corpus;
mod evaluation;
mod generated;
mod generator;
mod lowerings;
mod mechanisms;

use dictlab::Strategy;
use dictlab::results::{Results, Row};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use tempfile::TempDir;

#[derive(Debug)]
struct Outcome {
    status: Option<i32>,
    stdout: String,
    stderr: String,
}

fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn strategies() -> Vec<String> {
    Strategy::all().into_iter().map(|strategy| strategy.name).collect()
}

/// Runs the command in a folder, checking Core after every phase. Its own limits cap heap and time.
fn dictlab(folder: &Path, line: &str) -> Outcome {
    let mut command = Command::new(env!("CARGO_BIN_EXE_dictlab"));
    command.args(shell_words::split(line).unwrap()).args(["--check-core", "--timeout", "120"]);
    // Otherwise `run` would leave these short programs unoptimised.
    if line.starts_with("run ") && !line.contains("--opt") {
        command.args(["--opt", "2"]);
    }
    let output = command.current_dir(folder).stdin(Stdio::null()).output().unwrap();
    let text = |bytes: Vec<u8>| String::from_utf8_lossy(&bytes).into_owned();
    Outcome { status: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
}

/// Source files in a folder of their own.
struct Program(TempDir);

impl Program {
    fn of(files: &[(&str, &str)]) -> Program {
        let folder = TempDir::new().unwrap();
        files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
        Program(folder)
    }

    fn new(main: &str) -> Program {
        Program::of(&[("Main.hs", main)])
    }

    fn attempt(&self, line: &str) -> Outcome {
        dictlab(self.0.path(), line)
    }

    #[track_caller]
    fn output(&self, line: &str) -> String {
        let outcome = self.attempt(line);
        assert_eq!(outcome.status, Some(0), "{line}: {outcome:#?}");
        outcome.stdout
    }

    /// One row for each strategy, sampled as briefly as can be.
    #[track_caller]
    fn rows<const N: usize>(&self, strategies: [&str; N], options: &str) -> [Row; N] {
        let line =
            format!("measure Main.hs --strategy {} --seconds 0.01 --json - {options}", strategies.join(","));
        Results::from_json(self.output(&line).as_bytes(), Path::new("-")).unwrap().results.try_into().unwrap()
    }
}

#[track_caller]
fn prints_with(options: &str, source: &str, expected: &str) {
    let program = Program::new(source);
    for strategy in strategies() {
        assert_eq!(
            program.output(&format!("run Main.hs --strategy {strategy} {options}")),
            expected,
            "{strategy}"
        );
    }
}

#[track_caller]
fn prints(source: &str, expected: &str) {
    prints_with("", source, expected);
}

/// The bytes of a source function, with its copies and helpers.
fn bytes_of(row: &Row, source_name: &str) -> u64 {
    row.build
        .functions
        .iter()
        .filter(|function| function.source_name == source_name)
        .map(|function| function.bytes)
        .sum()
}
