//! The passes that give Core.

use crate::Example;
use dictlab_driver::{Pass, StrategyId};

pub const SQUARE: &str = "
square :: Num a => a -> a
square x = x * x

kernel :: Int -> Int
kernel n = square n";

const POWER: &str = "
power :: Num a => a -> Int -> a
power x n = if n == 0 then x else 2 * power x (n - 1)

kernel :: Int -> Int
kernel n = power 1 n";

#[test]
fn core_passes_dictionaries() {
    let example = Example::new(SQUARE);
    example.assert_snapshot("core", &[("after core".into(), example.dump(Pass::Core, &["square"]))]);
}

#[test]
fn unfold_branches_short_circuits() {
    let source = "
both :: Bool -> Bool -> Bool
both a b = a && b

kernel :: Int -> Bool
kernel n = both (n > 0) (n < 9)";
    Example::new(source).assert_pass(Pass::UnfoldBranches, &["both"]);
}

#[test]
fn fuse_lists_replaces_lists_by_generators() {
    let source = "
total :: (Int -> Int) -> [Int] -> Int
total f xs = sum (map f xs)

kernel :: Int -> Int
kernel n = total negate [n]";
    Example::new(source).assert_pass(Pass::FuseLists, &["total"]);
}

#[test]
fn resolve_methods_calls_a_known_instance_directly() {
    let source = "
class Size a where size :: a -> Int
instance Size Bool where size _ = 1

sizes :: Size a => Bool -> a -> (Int, Int)
sizes known unknown = (size known, size unknown)

kernel :: Int -> (Int, Int)
kernel _ = sizes True False";
    Example::new(source).assert_pass(Pass::ResolveMethods, &["sizes"]);
}

#[test]
fn evaluation_makes_thunks_explicit() {
    let source = "
data Stream = Cons Int Stream

from :: Int -> Stream
from n = Cons n (from (n + 1))

kernel :: Int -> Int
kernel n = case from n of Cons x _ -> x";
    Example::new(source).with_laziness().assert_pass(Pass::Evaluation, &["from"]);
}

#[test]
fn prepare_dispatch_boxes_the_receiver_of_a_default_method() {
    let source = "
class Shape a where
  area, volume :: a -> Int
  volume x = area x

instance Shape Int where area n = n

kernel :: Int -> Int
kernel n = volume n";
    let example = Example::new(source).with_strategy(StrategyId::Shared);
    example.assert_pass(Pass::PrepareDispatch, &["Shape[Int].volume"]);
}

#[test]
fn specialise_removes_the_dictionary() {
    Example::new(SQUARE).with_strategy(StrategyId::Mono).assert_pass(Pass::Specialise, &["square"]);
}

#[test]
fn normalise_names_intermediate_results() {
    let source = "
twice :: (a -> a) -> a -> a
twice f x = f (f x)

kernel :: Int -> Int
kernel n = twice negate n";
    Example::new(source).assert_pass(Pass::Normalise, &["twice"]);
}

#[test]
fn inline_specialises_a_loop_on_its_function_argument() {
    let source = "
times :: (a -> a) -> Int -> a -> a
times f n x = if n == 0 then x else times f (n - 1) (f x)

{-# NOINLINE grow #-}
grow :: Int -> Int
grow n = times (\\x -> x * 3) n 1

kernel :: Int -> Int
kernel n = grow n";
    Example::new(source).assert_pass(Pass::Inline, &["grow"]);
}

#[test]
fn call_arity_adds_the_argument_that_every_call_passes() {
    let source = "
{-# NOINLINE expensive #-}
expensive :: Int -> Int
expensive n = n * n

{-# NOINLINE add #-}
add :: Int -> Int -> Int
add n = expensive n `seq` \\m -> n + m

kernel :: Int -> Int
kernel n = add n 1";
    Example::new(source).assert_pass(Pass::CallArity, &["add"]);
}

#[test]
fn hoist_literals_moves_a_literal_out_of_recursion() {
    Example::new(POWER).assert_pass(Pass::HoistLiterals, &["power"]);
}

#[test]
fn simplify_cleans_up_after_hoisting() {
    let source = "
double :: Num a => Int -> a -> a
double n x = if n == 0 then x + 1 else double (n - 1) (x * 2) + 1

kernel :: Int -> Int
kernel n = double n 1";
    Example::new(source).assert_pass(Pass::Simplify, &["double"]);
}

#[test]
fn lift_lambdas_passes_free_variables_as_arguments() {
    let source = "
{-# NOINLINE scale #-}
scale :: Int -> Int -> Int
scale k n = go n where go i = if i == 0 then 0 else k + go (i - 1)

kernel :: Int -> Int
kernel n = scale n n";
    Example::new(source).assert_pass(Pass::LiftLambdas, &["scale"]);
}

#[test]
fn strictness_passes_a_value_in_place_of_a_thunk() {
    let source = "
{-# NOINLINE choose #-}
choose :: Bool -> a -> a -> a
choose c x y = if c then x else y

kernel :: Int -> Int
kernel n = choose (n > 0) n 0";
    Example::new(source).with_laziness().assert_pass(Pass::Strictness, &["choose"]);
}

#[test]
fn unbox_products_passes_fields_in_registers() {
    let source = "
{-# NOINLINE step #-}
step :: (Int, Int) -> (Int, Int)
step (a, b) = (b, a + b)

kernel :: Int -> Int
kernel n = case step (n, 1) of (a, b) -> a * b";
    Example::new(source).assert_pass(Pass::UnboxProducts, &["step"]);
}

#[test]
fn workers_reach_a_product_inside_a_product() {
    let source = "
{-# NOINLINE total #-}
total :: ((Int, Int), Int) -> Int
total ((a, b), c) = a + b + c

kernel :: Int -> Int
kernel n = total ((n, 1), 2)";
    Example::new(source).assert_pass(Pass::Workers, &["total"]);
}

#[test]
fn speculate_runs_a_cheap_thunk_whose_operand_is_evaluated() {
    let source = "
{-# NOINLINE next #-}
next :: Int -> Maybe Int
next n = Just (n + 1)

kernel :: Int -> Maybe Int
kernel n = next n";
    Example::new(source).with_laziness().assert_pass(Pass::Speculate, &["next"]);
}

#[test]
fn split_lambdas_limits_the_arity_of_a_closure() {
    let source = "
{-# NOINLINE wide #-}
wide :: Int -> Maybe (a -> a -> a -> a -> a -> a -> a -> Int)
wide n = Just (\\a b c d e f g -> n)

kernel :: Int -> Int
kernel n = maybe 0 (\\f -> f n n n n n n n) (wide n)";
    Example::new(source).assert_pass(Pass::SplitLambdas, &["wide"]);
}
