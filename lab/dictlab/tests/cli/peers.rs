use crate::{FACTORIAL, Sandbox};

#[test]
fn a_missing_peer_says_what_to_install() {
    let sandbox = Sandbox::with(&[]);
    let outcome = sandbox.run_to_end(sandbox.command("measure factorial --peers csharp").env("PATH", ""));
    assert!(outcome.status == Some(1) && outcome.stderr.contains("apt install mono-mcs"), "{outcome:#?}");
}

#[test]
fn a_twin_gets_a_row_only_if_its_output_agrees() {
    let twin = "pub fn generic(n: i64) -> i64 { (1..=n).product() }\npub fn dynamic(n: i64) -> i64 { n }\n";
    let sandbox = Sandbox::with(&[("Fact.hs", FACTORIAL), ("twins/twin.rs", twin)]);
    let line = "measure Fact.hs --size 5 --strategy mono --peers rust --seconds 0.01 --json r.json";
    sandbox.assert_failure(line, 1, "under rust-dyn at size 5: the outputs differ");
    let results = sandbox.results("r.json");
    assert_eq!(results.strategy_names(), ["mono", "rust-generic"]);
    assert!(results.results[1].peer && results.results[1].build.code_bytes > Some(0));
}

#[test]
fn ghc_measures_a_program_that_the_lab_refuses() {
    let source = "module Main (main) where\nimport Foreign.C.Types\nforeign import ccall \"abs\" absolute :: CInt -> CInt\n\
                  data Box = Box [CInt] deriving Show\nkernel :: Int -> Box\n\
                  kernel n = Box [1 .. absolute (fromIntegral n) + 1]\nmain :: IO ()\nmain = pure ()\n";
    let sandbox = Sandbox::with(&[("Native.hs", source)]);
    sandbox.assert_failure(
        "measure Native.hs --size 2,1000 --peers ghc --seconds 0.01 --json r.json",
        1,
        "Native.hs:",
    );
    let results = sandbox.results("r.json");
    assert_eq!(results.strategy_names(), ["ghc-plain", "ghc-dict", "ghc-spec"]);
    assert_eq!(results.results[0].output, "Box [1,2,3]");
    // The list is built anew, and to its end, in each call.
    assert!(results.results[5].allocated_bytes > Some(1000 * 24));
}

#[test]
fn ghc_dict_passes_dictionaries_where_ghc_would_inline_or_apply_a_rule() {
    let line = "horner dual-numbers tagless-final specialize-pragma --strategy mono --peers ghc";
    for group in Sandbox::with(&[]).measure(line).groups() {
        let [dict, spec] =
            ["ghc-dict", "ghc-spec"].map(|name| group.row(name).unwrap().allocated_bytes.unwrap());
        assert!(dict > 2 * spec + 1000, "{}: {dict} B against {spec} B", group.kernel);
    }
}

#[test]
fn ghc_gets_the_extensions_that_are_always_on() {
    let source = "> kernel :: Int -> (Int, Int)\n> kernel = (1_000,) . \\case { 0 -> 1; n -> n }\n";
    assert_eq!(
        Sandbox::with(&[("Modern.lhs", source)])
            .measure("Modern.lhs --size 2 --strategy mono --peers ghc")
            .results
            .len(),
        4
    );
}

#[test]
fn each_harness_agrees_with_the_lab() {
    let results = Sandbox::with(&[]).measure("factorial --strategy mono --peers rust,scala,csharp");
    assert_eq!(results.results.len(), 1 + 2 + 3 + 2);
}

#[test]
fn a_package_gets_ghcs_rows_without_asking() {
    let description = "cabal-version: 2.4\nname: sum\nversion: 0\nexecutable sum\n  main-is: Main.hs\n  \
                       build-depends: base\n  default-language: Haskell2010\n";
    let sandbox = Sandbox::with(&[
        ("sum/sum.cabal", description),
        ("sum/Main.hs", "main :: IO ()\nmain = print (1 + 2)\n"),
    ]);
    let results = sandbox.measure("sum --strategy mono --cabal-option=--offline");
    assert_eq!(results.strategy_names(), ["mono", "ghc-plain", "ghc-dict", "ghc-spec"]);
    assert!(results.results.iter().all(|row| row.output == "3") && sandbox.count("sum") == 2);
}
