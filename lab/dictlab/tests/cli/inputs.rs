//! Source files as people really have them, and files that are no source at all.

use std::fs;

use crate::Sandbox;

#[test]
fn what_is_no_program_is_refused_with_the_cause() {
    let nested = format!("main = print {}1{}", "(".repeat(100_000), ")".repeat(100_000));
    let sandbox = Sandbox::with(&[("Empty.hs", ""), ("Zero.hs", "\0\0"), ("Nested.hs", &nested)]);
    fs::write(sandbox.path("Binary.hs"), b"\x7fELF\x02\xff\xfe").unwrap();
    fs::File::create(sandbox.path("Huge.hs")).unwrap().set_len(100_000_000).unwrap();
    for (file, cause) in [
        ("Empty.hs", "neither `main` nor `kernel`"),
        ("Zero.hs", "is this a text file?"),
        ("Binary.hs", "is this a text file?"),
        ("Huge.hs", "4 MiB"),
        ("Nested.hs", "more than 1000 deep"),
    ] {
        sandbox.assert_failure(&format!("run {file}"), 1, cause);
    }
    sandbox.assert_failure("compare Binary.hs Empty.hs", 1, "Binary.hs is damaged");
}

#[test]
fn a_file_from_windows_runs() {
    let sandbox =
        Sandbox::with(&[("mon café/é x.hs", "\u{feff}main = do\r\n\tprint 1\r\n        putStrLn \"é\"")]);
    assert_eq!(sandbox.assert_success("run 'mon café/é x.hs'"), "1\né\n");
}

#[test]
fn a_size_may_be_zero_or_negative() {
    let sandbox = Sandbox::with(&[("Sum.hs", "kernel :: Int -> Int\nkernel n = n + sum [1 .. n]")]);
    let rows = sandbox.measure("Sum.hs --strategy mono --size -1,0").results;
    assert_eq!(Vec::from_iter(rows.iter().map(|row| &*row.output)), ["-1", "0"]);
}

#[test]
fn a_kernel_that_cannot_be_measured_is_not_passed_over_in_silence() {
    let sandbox =
        Sandbox::with(&[("Both.hs", "main = print (kernel 1 2)\nkernel :: Int -> Int -> Int\nkernel = (+)")]);
    let note = "Both.hs:3: only `main` can be measured, not `kernel`";
    sandbox.assert_failure("run Both.hs --size 1", 2, note);
    let results = sandbox.measure("Both.hs --strategy mono");
    assert!(results.notes[0].starts_with(note) && results.results[0].output == "3", "{results:?}");
}

#[test]
fn each_pragma_that_is_ignored_gets_a_note() {
    let source = r#"main = print (twice 1) where
  twice :: Num a => a -> a
  twice x = x + x
  {-# INLINE twice #-}
  {-# SPECIALIZE twice :: Int -> Int #-}
{-# RULES "id" forall x. id x = x #-}
{-# SPECIALIZE show :: Int -> String #-}
{-# NOINLINE main #-}
"#;
    let sandbox = Sandbox::with(&[("Main.hs", source)]);
    let said = sandbox.run_to_end(&mut sandbox.command("check Main.hs")).stderr;
    let noted = said.lines().filter(|line| line.contains("ignored")).map(|line| &line[..15]);
    assert_eq!(Vec::from_iter(noted), [4, 5, 6, 7].map(|line| format!("note: Main.hs:{line}")), "{said}");
}

#[test]
fn errors_have_colour_only_where_it_is_wanted() {
    let sandbox = Sandbox::with(&[("Bad.hs", "main = 'x' -- \u{1b}[2J")]);
    let has_escapes = |variables: &[&str]| {
        let mut command = sandbox.command("check Bad.hs");
        command.env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE");
        sandbox.run_to_end(command.envs(variables.iter().map(|name| (name, "1")))).stderr.contains('\u{1b}')
    };
    assert!(has_escapes(&["CLICOLOR_FORCE"]));
    assert!(!has_escapes(&[]) && !has_escapes(&["CLICOLOR_FORCE", "NO_COLOR"]));
}
