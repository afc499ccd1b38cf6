//! What each of the real systems' strategies is said to do is in the code that it makes.

mod ghc_model;
#[path = "../../../../examples/custom-strategy/src/tag_switch.rs"]
mod tag_switch;

use crate::{Program, bytes_of};
use dictlab::{Evaluation, Lab, Plan, Representation, Strategy, StrategyId, Target};

const FACTORIAL: &str =
    "factorial :: (Eq a, Num a) => a -> a\nfactorial 0 = 1\nfactorial n = n * factorial (n - 1)\n";
const KERNEL: &str = "kernel :: Int -> Int\nkernel = factorial\n";

fn across_modules(library: &str, kernel: &str) -> Program {
    let library = format!("module Specialize where\n{FACTORIAL}{library}");
    Program::of(&[("Specialize.hs", &library), ("Main.hs", &format!("import Specialize\n{kernel}"))])
}

fn dictionary_calls(program: &Program, options: &str) -> u64 {
    program.rows(["specialize"], &format!("--size 20 {options}"))[0].dictionary_calls.unwrap()
}

#[test]
fn specialize_stops_at_the_module_boundary() {
    assert_eq!(dictionary_calls(&Program::new(&format!("{FACTORIAL}{KERNEL}")), ""), 0);
    let [apart] = across_modules("", KERNEL).rows(["specialize"], "--size 20");
    assert_eq!(apart.dictionary_calls, Some(63));
    assert!(apart.build.fallbacks[0].reason.contains("another module, Specialize"));
}

#[test]
fn a_pragma_crosses_the_boundary_and_costs_bytes() {
    let pragmas = across_modules("{-# SPECIALIZE factorial :: Int -> Int, Integer -> Integer #-}", KERNEL);
    let ([with], [without]) = (
        pragmas.rows(["specialize"], "--size 20"),
        across_modules("", KERNEL).rows(["specialize"], "--size 20"),
    );
    assert_eq!((with.dictionary_calls, with.boxes), (Some(0), Some(0)));
    assert!(bytes_of(&with, "Specialize.factorial") > bytes_of(&without, "Specialize.factorial"));
    assert!(with.build.code_bytes.unwrap() > without.build.code_bytes.unwrap());
    let dump = pragmas.output("dump Main.hs --strategy specialize --after specialise");
    assert!(
        dump.contains("= Specialize.factorial@Int\n--   fired at Specialize.hs:4\n--   fired at Main.hs:3"),
        "{dump}"
    );
    assert!(dump.contains("= Specialize.factorial@Integer\n--   fired at Specialize.hs:4\n\n"), "{dump}");
}

#[test]
fn inlinable_and_a_pragma_on_the_command_line_cross_it_too() {
    assert_eq!(dictionary_calls(&across_modules("{-# INLINABLE factorial #-}", KERNEL), ""), 0);
    assert_eq!(dictionary_calls(&across_modules("", KERNEL), "--specialize 'factorial :: Int -> Int'"), 0);
    assert_eq!(
        dictionary_calls(&across_modules("", KERNEL), "--specialize 'factorial :: Double -> Double'"),
        63
    );
}

#[test]
fn a_rule_fires_through_an_inline_wrapper() {
    let wrapper = "{-# INLINE wrapper #-}\nwrapper :: (Eq a, Num a) => a -> a\nwrapper n = factorial n + 1\n";
    let kernel = "kernel :: Int -> Int\nkernel n = wrapper n";
    assert_eq!(dictionary_calls(&across_modules(wrapper, kernel), ""), 63);
    assert_eq!(
        dictionary_calls(
            &across_modules(&format!("{wrapper}{{-# SPECIALIZE factorial :: Int -> Int #-}}"), kernel),
            ""
        ),
        0
    );
}

#[test]
fn a_partial_pragma_leaves_the_other_dictionary() {
    let raise = "raise :: (Num a, Integral b) => a -> b -> a\nraise x n = if n == 0 then x else x * raise x (n - 1)\n\
        {-# SPECIALIZE raise :: Num a => a -> Int -> a #-}";
    assert_eq!(
        dictionary_calls(&across_modules(raise, "kernel :: Int -> Double\nkernel n = raise 1.5 n"), ""),
        20
    );
}

#[test]
fn structural_calls_a_helper_for_int_and_looks_up_a_newtype_by_name() {
    let at = |ty| {
        let kernel = format!(
            "newtype N = N Int deriving (Eq, Num, Show)\nkernel :: Int -> {ty}\nkernel n = factorial (fromIntegral n)"
        );
        let [row] = Program::new(&format!("{FACTORIAL}{kernel}")).rows(["structural"], "--size 20");
        (row.cache_hits, row.cache_misses)
    };
    // At Int only the two literals go by name.
    assert_eq!((at("Int"), at("N")), ((Some(2), Some(0)), (Some(63), Some(0))));
}

#[test]
fn a_structural_site_turns_megamorphic_past_160_classes() {
    let misses = |classes: usize| {
        let declare = |n| format!("data T{n} = T{n}\ninstance C T{n} where size _ = {n}\n");
        let (types, values): (String, Vec<String>) =
            (0..classes).map(|n| (declare(n), format!("S T{n}"))).unzip();
        let kernel = format!(
            "kernel :: Int -> Int\nkernel n = sum [size x * n | S x <- values]\nvalues = [{}]",
            values.join(", ")
        );
        let program = Program::new(&format!(
            "class C a where size :: a -> Int\ndata S = forall a. C a => S a\n{types}{kernel}"
        ));
        program.rows(["structural"], "--size 1 --opt 0")[0].cache_misses
    };
    assert_eq!((misses(160), misses(161)), (Some(0), Some(161)));
}

/// The bytes of one generic function, used at these values' types.
fn generic_bytes(strategy: &str, values: &[&str]) -> u64 {
    let uses: Vec<String> = values.iter().map(|value| format!("runs (replicate n {value})")).collect();
    let runs =
        "runs :: Eq a => [a] -> Int\nruns (x : y : rest) = fromEnum (x /= y) + runs (y : rest)\nruns _ = 1\n";
    let program = Program::new(&format!("{runs}kernel :: Int -> [Int]\nkernel n = [{}]", uses.join(", ")));
    bytes_of(&program.rows([strategy], "--size 9")[0], "Main.runs")
}

const REFERENCES: [&str; 3] = ["\"text\"", "(Just n)", "[True]"];
const VALUES: [&str; 3] = ["n", "'c'", "(n, 'c', n)"];

#[test]
fn shared_grows_with_value_types_and_not_with_reference_types() {
    assert_eq!(generic_bytes("shared", &REFERENCES[..1]), generic_bytes("shared", &REFERENCES));
    assert!(generic_bytes("shared", &VALUES) > 2 * generic_bytes("shared", &VALUES[..1]));
}

#[test]
fn gsharedvt_grows_with_neither() {
    let one = generic_bytes("gsharedvt", &VALUES[..1]);
    assert!(one > 0 && one == generic_bytes("gsharedvt", &[VALUES, REFERENCES].concat()));
}

#[test]
fn gsharedvt_passes_a_product_flat_where_dict_allocates_it() {
    let source = "data V = V Int Double Int deriving Show\nclass Twice a where twice :: a -> a\n\
        instance Twice V where twice (V a b c) = V c (b + 1) a\n\
        times :: Twice a => Int -> a -> a\ntimes 0 x = x\ntimes n x = times (n - 1) (twice x)\n\
        kernel :: Int -> V\nkernel n = times n (V n 0 1)";
    let [dict, gsharedvt] = Program::new(source).rows(["dict", "gsharedvt"], "--size 1000 --strict");
    assert!(
        dict.allocated_bytes.unwrap() >= 24_000 && gsharedvt.allocated_bytes.unwrap() < 100,
        "{:?}",
        gsharedvt.allocated_bytes
    );
    assert_eq!(gsharedvt.boxes, Some(0));
}

#[test]
fn a_default_method_boxes_a_receiver_of_a_value_type() {
    let boxes = |instance: &str, value: &str| {
        let class = "class C a where\n  size :: a -> Int\n  double :: a -> Int\n  double x = 2 * size x\n";
        let kernel = format!("kernel :: Int -> Int\nkernel n = sum [double {value} | k <- [1 .. n]]");
        Program::new(&format!("{class}instance C {instance}\n{kernel}"))
            .rows(["mono", "shared", "gsharedvt"], "--size 10 --strict")
            .map(|row| row.boxes.unwrap())
    };
    assert_eq!(boxes("Int where size = id", "k"), [0, 10, 10]);
    assert_eq!(boxes("Int where { size = id; double = (* 2) }", "k"), [0, 0, 0]);
    assert_eq!(boxes("[a] where size = length", "[k]"), [0, 0, 0]);
}

#[test]
fn div_by_zero_points_at_a_literal_zero_divisor() {
    let program = Program::new(
        "f :: Integral a => a -> a\nf x = x `mod` 0\nmain = print (map (`div` 0) [1 :: Int], 1 / 0)",
    );
    let check_stderr = |plugin| program.attempt(&format!("check Main.hs --plugin {plugin}")).stderr;
    assert!(check_stderr("div-by-zero").contains("Main.hs:2:"), "{}", check_stderr("div-by-zero"));
    assert_eq!(
        ["div-by-zero", "div-by-zero:fractional"]
            .map(|plugin| check_stderr(plugin).matches("division by zero").count()),
        [2, 3]
    );
    assert_eq!(program.attempt("check Main.hs").status, Some(0));
}

#[test]
fn a_dispatch_from_another_crate_finds_methods_under_every_layout() {
    let source = format!(
        "{FACTORIAL}same :: Eq a => a -> Bool\nsame x = [x] == [x]\n\
        kernel :: Int -> (Int, Double, Bool)\nkernel _ = (factorial 5, factorial 3, same 'x')"
    );
    let targets = [Target::from_sources("example", vec![("Main.hs".into(), source)])];
    let build_strategy = |layout| {
        Strategy::new(&format!("switch-{layout:?}"), "", "").calling(tag_switch::TagSwitch).holding(layout)
    };
    let layouts = [Representation::Word, Representation::Boxed, Representation::Reference];
    let strategies =
        [StrategyId::Dict.to_strategy()].into_iter().chain(layouts.map(build_strategy)).collect();
    let plan = Plan { strategies, seconds: Some(0.01), sizes: vec![1], ..Plan::default() };
    for evaluation in [Evaluation::Strict, Evaluation::Lazy] {
        let mut lab = Lab::with_worker(env!("CARGO_BIN_EXE_dictlab-worker"));
        (lab.options.evaluation, lab.options.check_core) = (Some(evaluation), true);
        let rows = lab.measure(&targets, &plan, &|_| {}).unwrap().results;
        assert_eq!(rows.len(), 4);
        for row in &rows {
            assert_eq!(row.output, "(120,6.0,True)");
            assert_eq!(row.dictionary_calls.unwrap(), rows[0].dictionary_calls.unwrap(), "{}", row.strategy);
            let has_switch = row.build.functions.iter().any(|function| function.name.starts_with("switch "));
            assert_eq!(has_switch, row.strategy != rows[0].strategy, "{}", row.strategy);
        }
    }
}
