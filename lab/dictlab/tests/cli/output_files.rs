//! Output options replace only their own kind of file, and measured results are never discarded.

use std::fs;
use std::path::Path;

use dictlab::results::Results;

use crate::{FACTORIAL, Sandbox};

#[test]
fn a_file_of_another_kind_is_refused_before_measuring() {
    let files = [("Mine.hs", "main = pure ()"), ("other.json", "{\"dictlab\": 1}"), ("Fact.hs", FACTORIAL)];
    let sandbox = Sandbox::with(&files);
    for option in [
        "measure --json",
        "measure --csv",
        "report --out out --json",
        "slides --out out --csv",
        "advise --json",
    ] {
        for (name, text) in &files[..2] {
            let outcome = sandbox.assert_failure(
                &format!("{option} {name} Fact.hs"),
                2,
                &format!("would replace {name}"),
            );
            assert!(!outcome.stderr.contains("building") && sandbox.read(name) == *text, "{outcome:#?}");
        }
    }
    sandbox.assert_failure("measure Fact.hs --json a --csv ./a", 2, "same file");
    sandbox.assert_failure("report Fact.hs --out out --json out/index.html", 2, "the page");
}

#[test]
fn an_earlier_output_or_an_empty_file_is_replaced() {
    let sandbox = Sandbox::with(&[("Fact.hs", FACTORIAL), ("r.json", "")]);
    for size in [3, 4] {
        sandbox.assert_success(&format!(
            "measure Fact.hs --size {size} --strategy mono --seconds 0.01 --json r.json --csv r.csv"
        ));
    }
    assert!(sandbox.results("r.json").results[0].output == "24" && sandbox.read("r.csv").contains("Fact,4,"));
    sandbox.assert_failure("measure Fact.hs --csv r.json", 2, "not a CSV file");
}

#[test]
fn results_that_cannot_be_written_are_saved_elsewhere() {
    let sandbox = Sandbox::with(&[("Fact.hs", FACTORIAL)]);
    fs::create_dir(sandbox.path("out")).unwrap();
    std::os::unix::fs::symlink("/dev/full", sandbox.path("out/results.json")).unwrap();
    for command in ["report --out out", "measure --json /dev/full"] {
        let line = format!("{command} Fact.hs --size 5 --strategy mono --seconds 0.01");
        let outcome = sandbox.run_to_end(sandbox.command(&line).env("TMPDIR", sandbox.path("")));
        let path = outcome.stderr.split_once("saved in ").and_then(|(_, rest)| rest.split_once(", which"));
        assert_eq!(
            Results::read(Path::new(path.expect(&outcome.stderr).0)).unwrap().results[0].output,
            "120"
        );
        assert_eq!(outcome.status, Some(1));
    }
}

#[test]
fn a_program_changes_files_once_under_run_and_never_under_measure() {
    let source = "main :: IO ()\nmain = appendFile \"log\" \"x\" >> readFile \"log\" >>= putStr\n";
    let sandbox = Sandbox::with(&[("Log.hs", source), ("log", "-")]);
    assert_eq!(sandbox.assert_success("run Log.hs"), "-x");
    sandbox.assert_failure(
        "measure Log.hs --strategy mono --peers ghc --seconds 0.01 --json r.json",
        1,
        "cannot write files",
    );
    assert_eq!((&*sandbox.results("r.json").results[0].output, &*sandbox.read("log")), ("-xx", "-x"));
}
