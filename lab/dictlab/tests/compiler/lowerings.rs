//! `mono`, `dict` and `erased` are what they claim to be, even for a kernel in one file.

use crate::{Program, bytes_of};

const FACTORIAL: &str =
    "factorial :: (Eq a, Num a) => a -> a\nfactorial 0 = 1\nfactorial n = n * factorial (n - 1)\n";

fn factorial() -> Program {
    Program::new(&format!("{FACTORIAL}kernel :: Int -> Int\nkernel = factorial"))
}

#[test]
fn dict_calls_through_the_record_and_mono_does_not() {
    let [mono, dict] = factorial().rows(["mono", "dict"], "--size 20 --counts --strict");
    assert_eq!(
        (mono.dictionary_calls, mono.indirect_calls, mono.allocated_bytes),
        (Some(0), Some(0), Some(0))
    );
    assert_eq!(mono.build.data_bytes, Some(0), "mono has no dictionary");
    // 21 comparisons, 20 subtractions, 20 multiplications, and each literal once.
    assert_eq!(
        (dict.dictionary_calls, dict.indirect_calls, dict.allocated_bytes),
        (Some(63), Some(63), Some(0))
    );
}

#[test]
fn erased_boxes_what_the_cache_does_not_hold() {
    let [erased] = factorial().rows(["erased"], "--size 20 --strict");
    // The products from 6! to 20! are above 127.
    assert_eq!((erased.boxes, erased.allocated_bytes), (Some(15), Some(15 * 16)));
    assert!(erased.cached_boxes.unwrap() > 20);
}

#[test]
fn even_a_tiny_overloaded_function_keeps_its_dictionary_unless_it_says_inline() {
    let square = |pragma| {
        Program::new(&format!(
            "{pragma}\nsquare :: Num a => a -> a\nsquare x = x * x\nkernel :: Int -> Int\nkernel = square"
        ))
    };
    let indirect_calls = |pragma, options| {
        square(pragma).rows(["dict"], &format!("--size 3 --counts --strict {options}"))[0].indirect_calls
    };
    assert_eq!(indirect_calls("", ""), Some(1));
    assert_eq!(indirect_calls("{-# INLINE square #-}", ""), Some(0));
    assert_eq!(indirect_calls("", "--lto"), Some(0));
}

#[test]
fn more_types_grow_the_function_under_mono_and_not_under_dict() {
    let at = |types: &[&str]| {
        let uses: Vec<String> =
            types.iter().map(|ty| format!("factorial (fromIntegral n :: {ty}) == 7")).collect();
        let kernel = format!("kernel :: Int -> [Bool]\nkernel n = [{}]", uses.join(", "));
        let program = Program::new(&format!("import Data.Int\nimport Data.Word\n{FACTORIAL}{kernel}"));
        program.rows(["mono", "dict"], "--size 10").map(|row| bytes_of(&row, "Main.factorial"))
    };
    let [mono, dict] = at(&["Int"]);
    let [mono_at_eight, dict_at_eight] =
        at(&["Int", "Integer", "Double", "Float", "Int16", "Int32", "Word16", "Word32"]);
    assert!(mono > 0 && mono_at_eight > 2 * mono, "{mono} bytes, then {mono_at_eight}");
    assert!(dict > 0 && dict_at_eight == dict, "{dict} bytes, then {dict_at_eight}");
}

#[test]
fn a_dictionary_is_not_rebuilt_in_a_loop() {
    let source = "count :: Eq a => Int -> a -> Int\ncount 0 _ = 0\ncount n x = fromEnum (same [x] [x]) + count (n - 1) x\n\
        same :: Eq a => a -> a -> Bool\nsame a b = a == b\nkernel :: Int -> Int\nkernel n = count n 'x'";
    for evaluation in ["--strict", "--lazy"] {
        let [row] = Program::new(source).rows(["dict"], &format!("--size 100 {evaluation}"));
        assert_eq!(row.dictionaries_built, Some(1), "{evaluation}");
    }
}

#[test]
fn mono_reports_each_kind_of_fallback() {
    let source = "data S = forall a. Show a => S a\n\
        nest :: Show a => Int -> a -> String\nnest 0 x = show x\nnest n x = nest (n - 1) [x]\n\
        both :: (forall a. Show a => a -> String) -> String\nboth f = f 'c' ++ f True\n\
        kernel :: Int -> String\nkernel n = nest n () ++ both show ++ concat [show x | S x <- [S n]]";
    for evaluation in ["--strict", "--lazy"] {
        let [mono] = Program::new(source).rows(["mono"], &format!("--size 6 {evaluation}"));
        assert_eq!(mono.output, "\"[[[[[[()]]]]]]'c'True6\"");
        for reason in ["polymorphic recursion", "higher-rank", "existential"] {
            assert!(
                mono.build.fallbacks.iter().any(|fallback| fallback.reason.contains(reason)),
                "{reason} {evaluation}"
            );
        }
    }
}

#[test]
fn haskell_98_gives_num_a_dictionary_of_nine_fields() {
    let program = Program::new(&format!(
        "{}main = print (factorial 5 :: Int)",
        FACTORIAL.replace("(Eq a, Num a)", "Num a")
    ));
    assert_eq!(program.output("run Main.hs --haskell98 --strategy dict"), "120\n");
    let low = program.output("dump Main.hs --haskell98 --strategy dict --after lower");
    let dictionary =
        low.lines().find(|line| line.starts_with("data") && line.contains("Num[Int]$dictionary")).unwrap();
    assert_eq!(dictionary.matches(", ").count() + 1, 9, "{dictionary}");
}

#[test]
fn mono_removes_a_fixed_dictionary_while_an_unconstrained_type_grows() {
    let source = "largest :: Ord a => Int -> t -> a -> a -> a\nlargest 0 _ x y = max x y\n\
        largest n t x y = if x < y then largest (n - 1) (t, t) y x else largest (n - 1) [t] y x\n\
        kernel :: Int -> Int\nkernel n = largest n () 3 4";
    let [mono] = Program::new(source).rows(["mono"], "--size 20");
    assert_eq!((&*mono.output, mono.dictionary_calls, mono.build.fallbacks.len()), ("4", Some(0), 0));
}
