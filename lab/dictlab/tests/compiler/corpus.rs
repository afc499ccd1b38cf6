//! Whole programs against what GHC made of them: `tests/corpus`, and the bundled kernels.

use crate::{dictlab, repository, strategies};
use rayon::prelude::*;
use std::fs;
use std::path::{Path, PathBuf};

fn cases(folder: &str) -> Vec<PathBuf> {
    let mut cases: Vec<PathBuf> =
        fs::read_dir(repository().join(folder)).unwrap().map(|entry| entry.unwrap().path()).collect();
    cases.sort();
    assert!(!cases.is_empty());
    cases
}

fn expected(case: &Path, file: &str) -> Option<String> {
    fs::read_to_string(case.join(file)).ok()
}

fn root(case: &Path) -> &'static str {
    if case.join("Main.lhs").exists() { "Main.lhs" } else { "Main.hs" }
}

/// What is wrong with a run of a case that prints, and then fails if it has a `stderr-has`.
fn fault(case: &Path, options: &str) -> Option<String> {
    let quote = |file: &str| shell_words::quote(&case.join(file).to_string_lossy()).into_owned();
    let input =
        if case.join("stdin").exists() { format!("--stdin {}", quote("stdin")) } else { String::new() };
    // A case may write files.
    let working_directory = tempfile::tempdir().unwrap();
    let outcome = dictlab(working_directory.path(), &format!("run {} {options} {input}", quote(root(case))));
    let failure = expected(case, "stderr-has");
    let is_right = outcome.status == Some(failure.is_some().into())
        && Some(&outcome.stdout) == expected(case, "stdout").as_ref()
        && outcome.stderr.contains(failure.unwrap_or_default().trim());
    (!is_right).then(|| format!("{} {options}: {outcome:#?}", case.display()))
}

/// `options` gets each case's number, so that what is too slow for every case can take turns.
#[track_caller]
fn assert_right(folders: &[&str], options: impl Fn(usize) -> Vec<String>) {
    let cases: Vec<PathBuf> = folders.iter().flat_map(|folder| cases(folder)).collect();
    let runs: Vec<_> = cases
        .iter()
        .enumerate()
        .flat_map(|(number, case)| options(number).into_iter().map(move |each| (case, each)))
        .collect();
    let faults: Vec<String> = runs.par_iter().filter_map(|(case, options)| fault(case, options)).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

fn in_turn(number: usize) -> String {
    strategies().swap_remove(number % strategies().len())
}

/// LLVM's pipeline is most of the time and the same for all, so one strategy in turn gets it.
fn every_strategy(number: usize) -> Vec<String> {
    strategies()
        .iter()
        .map(|name| format!("--strategy {name} --opt {}", if *name == in_turn(number) { 2 } else { 0 }))
        .collect()
}

/// Each case runs under every strategy: three of them lazily, and the rest strictly, which compiles faster.
#[test]
fn programs_print_what_ghc_prints_under_every_strategy() {
    assert_right(&["tests/corpus/run", "tests/corpus/fail"], |number| {
        let add_evaluation = |(index, options): (usize, String)| {
            if (index + number / 2) % strategies().len() < 3 { options } else { options + " --strict" }
        };
        every_strategy(number).into_iter().enumerate().map(add_evaluation).collect()
    });
}

#[test]
fn kernels_print_what_ghc_prints_under_every_strategy() {
    assert_right(&["kernels"], every_strategy);
}

#[test]
fn the_optimised_module_is_valid_though_returns_were_merged() {
    let outcome = dictlab(&repository(), "dump tests/advice/interpreter --after llvm");
    assert!(outcome.status == Some(0) && outcome.stdout.contains("tail call"), "{outcome:#?}");
}

#[test]
fn programs_that_need_laziness_run_lazily_under_every_strategy() {
    assert_right(&["tests/corpus/lazy"], |number| {
        every_strategy(number).iter().map(|each| format!("{each} --gc-stress")).collect()
    });
}

#[test]
fn wrong_programs_are_refused_on_the_line_that_ghc_blames() {
    for case in cases("tests/corpus/reject") {
        let outcome = dictlab(&case, &format!("check {}", root(&case)));
        let line = expected(&case, "line").unwrap_or_else(|| panic!("{} has no `line` file", case.display()));
        let location = format!("{}:", line.trim());
        assert!(
            outcome.status == Some(1) && outcome.stderr.contains(&location),
            "{}: {outcome:#?}",
            case.display()
        );
    }
}
