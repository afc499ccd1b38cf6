//! The command as a user meets it. Nothing here depends on how fast anything ran.

mod advising;
mod commands;
mod deriving;
mod evaluation;
mod faults;
mod inputs;
mod manual;
mod measuring;
mod output_files;
mod peers;
mod program_input;
mod publishing;

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use dictlab::results::Results;
use tempfile::TempDir;

/// A working directory, and a directory for temporary files that must be left empty.
struct Sandbox {
    directory: TempDir,
    temporary: TempDir,
}

#[derive(Debug)]
struct Outcome {
    status: Option<i32>,
    stdout: String,
    stderr: String,
}

impl Sandbox {
    fn with(files: &[(&str, &str)]) -> Sandbox {
        let directory = tempfile::Builder::new().prefix("é sandbox ").tempdir().unwrap();
        let sandbox = Sandbox { directory, temporary: TempDir::new().unwrap() };
        for (name, text) in files {
            fs::create_dir_all(sandbox.path(name).parent().unwrap()).unwrap();
            fs::write(sandbox.path(name), text).unwrap();
        }
        sandbox
    }

    fn path(&self, name: &str) -> PathBuf {
        self.directory.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn count(&self, directory: &str) -> usize {
        fs::read_dir(self.path(directory)).unwrap().count()
    }

    fn results(&self, name: &str) -> Results {
        Results::read(&self.path(name)).unwrap()
    }

    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_dictlab"));
        command.args(shell_words::split(line).unwrap()).current_dir(&self.directory);
        command.env("TMPDIR", self.temporary.path()).stdin(Stdio::null());
        command
    }

    #[track_caller]
    fn run_to_end(&self, command: &mut Command) -> Outcome {
        let output = command.output().unwrap();
        self.assert_no_temporary_files();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Outcome { status: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }

    #[track_caller]
    fn assert_no_temporary_files(&self) {
        assert_eq!(fs::read_dir(&self.temporary).unwrap().count(), 0, "temporary files were left");
    }

    /// Gives standard output.
    #[track_caller]
    fn assert_success(&self, line: &str) -> String {
        let outcome = self.run_to_end(&mut self.command(line));
        assert_eq!(outcome.status, Some(0), "{line}: {outcome:#?}");
        outcome.stdout
    }

    #[track_caller]
    fn assert_failure(&self, line: &str, status: i32, message: &str) -> Outcome {
        let outcome = self.run_to_end(&mut self.command(line));
        assert!(outcome.status == Some(status) && outcome.stderr.contains(message), "{line}: {outcome:#?}");
        outcome
    }

    /// With the fewest rounds that sampling allows.
    #[track_caller]
    fn measure(&self, arguments: &str) -> Results {
        let json = self.assert_success(&format!("measure {arguments} --seconds 0.01 --json -"));
        serde_json::from_str(&json).unwrap()
    }
}

const FACTORIAL: &str = "\
module Fact (kernel) where

factorial :: (Eq a, Num a) => a -> a
factorial 0 = 1
factorial n = n * factorial (n - 1)

kernel :: Int -> Int
kernel = factorial
";

const LOOP: &str = "\
kernel :: Int -> Int
kernel n = if n == 0 then 0 else kernel (n * 3)
main :: IO ()
main = print (kernel 1)
";
