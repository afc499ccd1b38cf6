//! What later phases rely on in the front end's Core.

use crate::{compile, compile_with};
use dictlab_front::Settings;

/// The Core of `name`, on one line.
fn core_of(source: &str, name: &str) -> String {
    let (declarations, module) = compile(source).unwrap();
    let definition = module.definitions.iter().find(|definition| definition.name == name).unwrap();
    declarations.show_expr(&definition.body).split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn a_local_function_used_at_one_type_takes_no_dictionary() {
    let source =
        "f :: Int -> Int\nf n = go n 0 where\n  go 0 a = a\n  go k a = go (k - 1) (step a)\n  step a = a + 1";
    assert!(!core_of(source, "Main.f").contains("dNum"));
}

#[test]
fn a_local_function_used_at_two_types_keeps_its_dictionary() {
    let source = "f :: (Int, Double)\nf = (twice 1, twice 2) where twice x = x + x";
    assert!(core_of(source, "Main.f").contains("dNum"));
}

#[test]
fn a_literal_of_a_built_in_type_is_not_converted() {
    assert!(!core_of("x = (1, -2.5, length [] + 3)", "Main.x").contains("from"));
    assert!(core_of("f x = x + 1", "Main.f").contains("fromInteger"));
}

#[test]
fn no_right_hand_side_is_written_twice() {
    let source = "f (Just True) (Just True) = 'a'\nf _ (Just False) = 'b'\nf _ _ = succ 'c'";
    assert_eq!(core_of(source, "Main.f").matches("succ").count(), 1);
}

#[test]
fn only_a_pattern_that_can_fail_needs_monad_fail() {
    assert!(!core_of("f m = do { (a, _) <- m; a }", "Main.f").contains("MonadFail"));
    assert!(core_of("f m = do { [a] <- m; a }", "Main.f").contains("MonadFail"));
}

#[test]
fn a_failed_match_names_its_function_and_line() {
    assert!(core_of("\nf True = ()", "Main.f").contains("Test.hs:2: Non-exhaustive patterns in function f"));
}

#[test]
fn the_strict_pragma_forces_parameters() {
    assert_ne!(core_of("f x = ()", "Main.f"), core_of("f !x = ()", "Main.f"));
    assert_eq!(core_of("{-# LANGUAGE Strict #-}\nf x = ()", "Main.f"), core_of("f !x = ()", "Main.f"));
}

#[test]
fn a_kernel_that_cannot_be_measured_is_ignored_beside_main() {
    let entries =
        |source| compile_with(&[source], Settings { root: true, ..Settings::default() }).unwrap().1.entries;
    assert!(entries("main = return ()\nkernel n = n * 2").print.is_some());
    assert!(entries("main = return ()\nkernel = not").kernel.is_none());
}

#[test]
fn a_command_line_pragma_reaches_an_unexported_function() {
    let inner = "module Inner (six) where\nsix = double (3 :: Int)\ndouble x = x + x";
    let pragmas = [dictlab_syntax::parse_signature("--specialize".into(), "double :: Int -> Int").unwrap()];
    let settings = Settings { extra_pragmas: &pragmas, ..Settings::default() };
    let (_, module) = compile_with(&[inner, "import Inner"], settings).unwrap();
    assert_eq!(
        (module.pragmas[0].module.as_str(), module.pragmas[0].function.as_str()),
        ("Inner", "Inner.double")
    );
}
