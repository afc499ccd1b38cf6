//! Lazy evaluation is the default, and a strict measurement is checked against it.

use dictlab::results::Label;

use crate::{FACTORIAL, Sandbox};

const EXTRA_WORK_CASES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/extra-work");

#[test]
fn the_command_line_overrides_kernel_toml() {
    let sandbox = Sandbox::with(&[("Fact.hs", FACTORIAL)]);
    let is_lazy = |line: &str| sandbox.measure(&format!("{line} --size 5 --strategy mono")).results[0].lazy;
    assert_eq!(
        ["Fact.hs", "Fact.hs --strict", "factorial", "factorial --lazy"].map(is_lazy),
        [true, false, false, true]
    );
}

#[test]
fn strict_evaluation_is_never_replaced_by_a_guess() {
    let sandbox = Sandbox::with(&[("Pair.hs", "main :: IO ()\nmain = print (fst (1, error \"unused\"))\n")]);
    assert_eq!(sandbox.assert_success("run Pair.hs"), "1\n");
    sandbox.assert_failure("run Pair.hs --strict", 1, "unused");
}

#[test]
fn strict_rows_that_do_extra_work_are_labelled_and_left_out_of_means() {
    let sandbox = Sandbox::with(&[]);
    for case in ["compare-mappend", "foldr-exit2", "lazy-writer", "take-filter-lib"] {
        let line = format!("'{EXTRA_WORK_CASES}/{case}' --size 3000 --strategy mono,dict");
        let strict = sandbox.measure(&format!("{line} --strict"));
        assert!(strict.results[1].has(Label::ExtraWork), "{case}");
        assert_eq!(strict.means()[1].left_out, [case]);
        let default = sandbox.measure(&line);
        assert!(default.results.iter().all(|row| row.lazy && !row.has(Label::ExtraWork)), "{case}");
    }
}

#[test]
fn a_strict_kernel_that_does_the_same_work_has_no_label() {
    let rows = Sandbox::with(&[]).measure("merge-sort --strategy mono,dict").results;
    assert!(rows.iter().all(|row| !row.lazy && !row.has(Label::ExtraWork)));
}
