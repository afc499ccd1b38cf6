//! `specialize` keeps a dictionary where `ghc -O2` does. GHC 9.0 and 9.6 agree on every case here.

use crate::Program;
use dictlab::{Entry, Evaluation, Options, Pass, StrategyId, Target};
use std::fs;
use std::process::Command;

const F: &str = "f :: (Eq a, Num a) => a -> a\nf 0 = 1\nf n = n * f (n - 1)\n";
const W: &str = "w :: (Eq a, Num a) => a -> a\n";
const USE_AT_INT: &str = "g :: Int -> Int\ng n = f n + 1\n";
const SPECIALIZE: &str = "{-# SPECIALIZE f :: Int -> Int #-}\n";
const INLINABLE: &str = "{-# INLINABLE f #-}\n";
const NOINLINE: &str = "{-# NOINLINE f #-}\n";

/// `Main` calls `w` at `Int` if `declarations` define it, and else `f`.
#[derive(Debug, Default)]
struct Case<'a> {
    /// What `Lib` has besides `f`.
    declarations: &'a [&'a str],
    exports: &'a str,
    lib_flags: &'a str,
    main_flags: &'a str,
}

fn declare<'a>(declarations: &'a [&'a str]) -> Case<'a> {
    Case { declarations, ..Case::default() }
}

#[track_caller]
fn assert_keeps_dictionary(expected: bool, case: Case) {
    let Case { declarations, exports, lib_flags, main_flags } = case;
    let callee = if declarations.contains(&W) { "w" } else { "f" };
    let lib = format!(
        "{{-# OPTIONS_GHC {lib_flags} #-}}\nmodule Lib {exports} where\n{F}{}",
        declarations.concat()
    );
    let main = format!(
        "{{-# OPTIONS_GHC {main_flags} #-}}\nimport Lib\nkernel :: Int -> Int\nkernel n = {callee} n\n\
        main = getLine >>= putStrLn . flip replicate 'x' . kernel . length"
    );
    let program = Program::of(&[("Lib.hs", &lib), ("Main.hs", &main)]);
    let flags = ["-O2", "-no-link", "-ddump-simpl", "-ddump-to-file", "Main.hs"];
    let ghc =
        Command::new("ghc").args(flags).current_dir(&program.0).output().expect("scripts/test installs GHC");
    assert!(ghc.status.success(), "{ghc:?}");
    let core = fs::read_to_string(program.0.path().join("Main.dump-simpl")).unwrap();
    assert_eq!(core.contains("$fNumInt"), expected, "GHC: {case:?}");

    let target = Target::from_sources("case", vec![("Main.hs".into(), main), ("Lib.hs".into(), lib)]);
    for evaluation in [Evaluation::Lazy, Evaluation::Strict] {
        let options = Options { evaluation: Some(evaluation), check_core: true, ..Options::default() };
        let (checked, strategy) =
            (dictlab::check(&target, &options).unwrap(), StrategyId::Specialize.to_strategy());
        let dump = checked.dump_pass(&strategy, Entry::Kernel, Pass::Specialise, None).unwrap();
        assert_eq!(dump.contains("keeps its dictionary"), expected, "{evaluation:?}: {case:?}\n{dump}");
    }
}

#[test]
fn a_pragma_crosses_the_module_boundary() {
    assert_keeps_dictionary(true, declare(&[]));
    assert_keeps_dictionary(false, declare(&[SPECIALIZE]));
    assert_keeps_dictionary(true, declare(&[&SPECIALIZE.replace("Int", "Integer")]));
    assert_keeps_dictionary(false, declare(&[INLINABLE]));
}

#[test]
fn a_use_in_the_defining_module_exports_a_rule() {
    assert_keeps_dictionary(false, declare(&[USE_AT_INT]));
    assert_keeps_dictionary(true, Case { exports: "(f)", ..declare(&[USE_AT_INT]) });
    assert_keeps_dictionary(true, declare(&[USE_AT_INT, NOINLINE]));
}

#[test]
fn a_phase_overrides_noinline() {
    assert_keeps_dictionary(true, declare(&[NOINLINE, SPECIALIZE]));
    assert_keeps_dictionary(false, declare(&[NOINLINE, "{-# SPECIALIZE [1] f :: Int -> Int #-}"]));
    assert_keeps_dictionary(false, declare(&[W, "w n = n * n\n{-# NOINLINE [1] w #-}"]));
}

#[test]
fn options_pragmas_change_what_is_specialised() {
    let (lib_flags, main_flags) =
        ("-fexpose-all-unfoldings -fno-worker-wrapper", "-fspecialise-aggressively");
    assert_keeps_dictionary(false, Case { lib_flags, main_flags, ..Case::default() });
    assert_keeps_dictionary(true, Case { lib_flags, ..Case::default() });
    assert_keeps_dictionary(true, Case { main_flags, ..Case::default() });
    for main_flags in ["-fno-specialise", "-fno-cross-module-specialise"] {
        assert_keeps_dictionary(true, Case { main_flags, ..declare(&[INLINABLE]) });
    }
    assert_keeps_dictionary(true, Case { main_flags: "-O0", ..declare(&[SPECIALIZE]) });
    assert_keeps_dictionary(true, Case { lib_flags: "-fomit-interface-pragmas", ..declare(&[SPECIALIZE]) });
}

#[test]
fn a_wrapper_is_inlined_only_if_its_unfolding_is_small() {
    const INLINE_WRAPPER: &str = "w n = f n + 1\n{-# INLINE w #-}\n";
    assert_keeps_dictionary(false, declare(&[W, "w n = n * n"]));
    assert_keeps_dictionary(true, declare(&[W, INLINE_WRAPPER]));
    assert_keeps_dictionary(false, declare(&[SPECIALIZE, W, INLINE_WRAPPER]));
    assert_keeps_dictionary(false, declare(&[INLINABLE, W, "w n = f (f n)"]));
    assert_keeps_dictionary(true, declare(&[INLINABLE, W, "w n = f (f (f (f n)))"]));
    let helper = "h :: (Eq a, Num a) => a -> a\nh n = f (f (f (f n)))\n{-# INLINABLE h #-}\n";
    assert_keeps_dictionary(
        true,
        Case { exports: "(w)", ..declare(&[INLINABLE, helper, W, "w n = h n + 1"]) },
    );
}

#[test]
fn a_dictionary_with_a_type_variable_is_not_specialised_on() {
    let money = "newtype Money c = Money Int deriving Eq\n\
        instance Num (Money c) where { Money a * Money b = Money (a * b); Money a - Money b = Money (a - b); \
        fromInteger = Money . fromInteger }\n\
        {-# NOINLINE project #-}\nproject :: Money c -> Money c\nproject m = f m\n\
        kernel :: Int -> Int\nkernel n = case project (Money n) of Money m -> m\n";
    let count_calls = |pragma| {
        Program::new(&format!("{F}{money}{pragma}")).rows(["specialize"], "--size 20")[0].dictionary_calls
    };
    assert_eq!(count_calls(""), Some(63));
    assert_eq!(count_calls("{-# SPECIALIZE f :: Money c -> Money c #-}"), Some(0));
}
