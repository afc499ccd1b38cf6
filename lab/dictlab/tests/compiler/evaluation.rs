//! The rules of evaluation, and what they promise about stack and heap.

mod effects;
mod streams;

use crate::{Program, prints, prints_with};

#[test]
fn a_partly_applied_branch_skips_its_operand() {
    prints_with(
        "--strict",
        "main = print (map (maybe (head []) (+ 1)) [Just 1, Just 2 :: Maybe Int])",
        "[2,3]\n",
    );
}

#[test]
fn a_binding_used_only_under_a_lambda_waits_for_that_use() {
    prints_with(
        "--strict",
        "f :: Int -> [Int] -> [Int]\nf n xs = map (+ q) xs where q = 100 `div` n\nmain = print (f 0 [], f 5 [1])",
        "([],[21])\n",
    );
}

#[test]
fn a_literal_that_is_hoisted_is_still_evaluated_only_if_used() {
    let source = "data V = V deriving Show\ninstance Num V where _ + _ = V\n\
        f :: Num a => [Bool] -> a -> a\nf [] x = x\nf (b : bs) x = f bs (if b then x + 1 else x + x)\n\
        main = print (f [False, False] V)";
    prints_with("--strict", source, "V\n");
}

#[test]
fn a_fold_over_a_range_builds_no_list() {
    let source = "import Data.List\nkernel :: Int -> Int\nkernel n = foldl' (\\a x -> a * 3 + x) 0 [x * x | x <- [1 .. n], odd x]";
    let [mono] = Program::new(source).rows(["mono"], "--size 1000");
    assert_eq!(mono.allocated_bytes, Some(0));
}

#[test]
fn tail_calls_through_closures_that_return_a_double_use_no_stack() {
    let source = "newtype K = K (K -> Int -> Double)\n{-# NOINLINE step #-}\nstep :: K -> Int -> Double\n\
        step k@(K f) n = if n == 0 then 0.5 else f k (n - 1)\nmain = print (step (K step) 100000000)";
    prints(source, "0.5\n");
}

#[test]
fn a_number_that_looks_like_a_thunk_is_still_a_number() {
    let source = "{-# NOINLINE pair #-}\npair :: Int -> [Int]\npair !n = [n, n + 1]\nmain = print (pair (-7 * 2 ^ 48))";
    prints(source, "[-1970324836974592,-1970324836974591]\n");
}

#[test]
fn a_value_that_depends_on_itself_is_reported() {
    let outcome = Program::new("main = print (let x = x + 1 :: Int in x)").attempt("run Main.hs");
    assert!(outcome.status == Some(1) && outcome.stderr.contains("`x` depends on itself"), "{outcome:#?}");
}

#[test]
fn a_list_of_ten_million_elements_fits_the_stack() {
    let source = "import Data.List\n{-# NOINLINE xs #-}\nxs :: [Int]\nxs = [1 .. 10000000]\n\
        main = print (foldr (-) 0 xs, last (reverse (xs ++ xs)), length (fst (partition even xs)), maximum (scanr (+) 0 xs))";
    assert_eq!(
        Program::new(source).output("run Main.hs --strategy dict --strict"),
        "(-5000000,1,5000000,50000005000000)\n"
    );
}

#[test]
fn conversion_through_rational_counts_its_intermediate_integers() {
    let source = "import Data.List\nkernel :: Int -> Float\n\
        kernel n = foldl' (\\m i -> max m (fromRational (toRational (fromIntegral i / 7 :: Double)))) 0 [1 .. n]";
    let program = Program::new(source);
    let [first, second] = [(); 2].map(|()| program.rows(["mono"], "--size 1000")[0].allocated_bytes);
    assert!(first == second && first >= Some(16 * 1000), "{first:?} and {second:?}");
}
