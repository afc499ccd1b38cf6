//! Standard input, arguments and `kernel :: Int -> IO r`.

use std::fs::File;
use std::io::Write;
use std::process::Stdio;

use dictlab::results::{Label, Results};

use crate::{FACTORIAL, Sandbox};

const SUM: &str = "import System.Environment\nmain :: IO ()\nmain = do\n  arguments <- getArgs\n  \
                   numbers <- getContents\n  print (arguments, sum (map read (lines numbers)) :: Int)\n";

const SCALE: &str = "kernel :: Int -> IO Int\nkernel n = do\n  factor <- readLn\n  putStrLn \"scaling\"\n  \
                     pure (sum (map (* factor) [1 .. n]))\n";

fn list_outputs(results: &Results) -> Vec<&str> {
    results.results.iter().map(|row| &*row.output).collect()
}

#[test]
fn every_row_gets_the_input_file_and_the_arguments() {
    let sandbox = Sandbox::with(&[("Sum.hs", SUM), ("numbers é", "1\n2\n")]);
    let input = "--stdin 'numbers é' -- +RTS 'a b'";
    let expected = "([\"+RTS\",\"a b\"],3)";
    assert_eq!(sandbox.assert_success(&format!("run Sum.hs {input}")).trim_end(), expected);
    sandbox.assert_success(&format!(
        "measure Sum.hs --strategy dict --peers ghc --counts --seconds 0.01 --json r.json {input}"
    ));
    let results = sandbox.results("r.json");
    assert_eq!(list_outputs(&results), [expected; 4]);
    assert!(results.results[0].instructions.is_some() && !results.results[0].has(Label::NoInput));
}

#[test]
fn redirected_and_piped_input_is_measured() {
    let sandbox = Sandbox::with(&[("Sum.hs", SUM), ("numbers", "4\n5\n")]);
    let (reader, mut writer) = std::io::pipe().unwrap();
    writer.write_all(b"4\n5\n").unwrap();
    drop(writer);
    for stdin in [Stdio::from(reader), Stdio::from(File::open(sandbox.path("numbers")).unwrap())] {
        let outcome = sandbox.run_to_end(
            sandbox.command("measure Sum.hs --strategy mono --seconds 0.01 --json -").stdin(stdin),
        );
        assert_eq!(list_outputs(&serde_json::from_str(&outcome.stdout).unwrap()), ["([],9)"], "{outcome:#?}");
    }
}

#[test]
fn an_open_pipe_is_not_read_for_a_program_without_input() {
    let sandbox = Sandbox::with(&[("Fact.hs", FACTORIAL)]);
    let (reader, _writer) = std::io::pipe().unwrap();
    let outcome = sandbox
        .run_to_end(sandbox.command("measure Fact.hs --size 5 --strategy mono --seconds 0.01").stdin(reader));
    assert_eq!(outcome.status, Some(0), "{outcome:#?}");
}

#[test]
fn missing_input_is_an_error_that_names_the_option() {
    let sandbox = Sandbox::with(&[("Sum.hs", SUM), ("Scale.hs", SCALE)]);
    for line in ["measure Sum.hs", "measure Scale.hs", "report Sum.hs --out out", "advise Sum.hs"] {
        sandbox.assert_failure(line, 1, "--stdin FILE");
    }
    sandbox.assert_failure("measure Sum.hs --stdin absent", 1, "cannot read --stdin absent");
    assert_eq!(list_outputs(&sandbox.measure("Sum.hs --strategy mono --stdin /dev/null")), ["([],0)"]);
}

#[test]
fn each_call_of_an_io_kernel_reads_the_input_from_its_start() {
    let sandbox = Sandbox::with(&[("Scale.hs", SCALE), ("factor", "10\n")]);
    assert_eq!(sandbox.assert_success("run Scale.hs --size 3 --stdin factor"), "scaling\n60\n");
    let results = sandbox.measure("Scale.hs --size 3 --strategy mono --peers ghc --stdin factor");
    assert_eq!(list_outputs(&results), ["scaling\n60"; 4]);
}

#[test]
fn run_has_the_programs_exit_status() {
    let source = "import System.Exit\nmain :: IO ()\nmain = putStrLn \"bye\" >> exitWith (ExitFailure 7)\n";
    assert_eq!(Sandbox::with(&[("Exit.hs", source)]).assert_failure("run Exit.hs", 7, "").stdout, "bye\n");
}

#[test]
fn a_timeout_keeps_what_was_printed() {
    let source = format!("{}\n", crate::LOOP.replace("main = ", "main = putStr \"started\" >> "));
    assert_eq!(
        Sandbox::with(&[("Loop.hs", &source)])
            .assert_failure("run Loop.hs --timeout 1", 1, "timed out")
            .stdout,
        "started"
    );
}

#[test]
fn run_has_no_time_limit_unless_one_is_given() {
    let source =
        "main :: IO ()\nmain = readFile \"/proc/self/limits\" >>= putStr . (!! 3) . words . (!! 1) . lines\n";
    let sandbox = Sandbox::with(&[("Limit.hs", source)]);
    let inherited = rustix::process::getrlimit(rustix::process::Resource::Cpu).current;
    assert_eq!(sandbox.assert_success("run Limit.hs").parse().ok(), inherited);
    assert_eq!(sandbox.assert_success("run Limit.hs --timeout 7"), "7");
}
