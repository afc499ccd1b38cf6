//! Each of the simplifier's local rewrites alone, applied by a plugin.

use crate::Example;
use dictlab_driver::ir::Program;
use dictlab_driver::{Diagnostic, Pass, Plugin};
use dictlab_simplify::{Rewrite, apply_rewrite};
use std::sync::Arc;

struct RewritePlugin(Rewrite);

impl Plugin for RewritePlugin {
    fn name(&self) -> &str {
        "rewrite"
    }

    fn description(&self) -> &str {
        "applies one rewrite of the simplifier"
    }

    fn runs_after(&self) -> &str {
        Pass::Normalise.name()
    }

    fn run(&self, program: &mut Program) -> Vec<Diagnostic> {
        apply_rewrite(program, self.0);
        Vec::new()
    }
}

/// Shows `f` before and after the last of `rewrites`; the others give its input the right form.
#[track_caller]
fn assert_rewrite(mut example: Example, rewrites: &[Rewrite]) {
    let (mut before, mut after) = (String::new(), example.dump(Pass::Normalise, &["f"]));
    for rewrite in rewrites {
        example.options.plugins.push(Arc::new(RewritePlugin(*rewrite)));
        before = std::mem::replace(&mut after, example.dump(Pass::Normalise, &["f"]));
    }
    let name = format!("{:?}", rewrites.last().unwrap());
    assert_ne!(before, after, "{name} changes nothing in its example");
    let sections = [(format!("before {name}"), before), (format!("after {name}"), after)];
    example.assert_snapshot(&format!("rewrite-{name}"), &sections);
}

#[test]
fn reduce_removes_a_known_function_and_a_known_constructor() {
    let source = "
f :: Int -> Int
f n = case wrap n of { Just x -> x; Nothing -> 0 } where wrap (y :: Int) = Just y

kernel :: Int -> Int
kernel n = f n";
    assert_rewrite(Example::new(source), &[Rewrite::Reduce]);
}

#[test]
fn eta_expand_adds_the_parameter_of_the_returned_function() {
    let source = "
f :: [Bool] -> Int -> Int
f bits n = go bits n
  where
    go :: [Bool] -> Int -> Int
    go [] = \\s -> s
    go (_ : rest) = \\s -> go rest s

kernel :: Int -> Int
kernel n = f [True] n";
    assert_rewrite(Example::new(source), &[Rewrite::Reduce, Rewrite::EtaExpand]);
}

#[test]
fn let_to_case_keeps_an_accumulator_evaluated() {
    let source = "
f :: (Int -> Int) -> [Bool] -> Int
f g bits = go 0 bits
  where
    go :: Int -> [Bool] -> Int
    go n [] = n
    go n (_ : rest) = go (n `seq` g n) rest

kernel :: Int -> Int
kernel n = f (+ n) [True]";
    let rewrites = [Rewrite::Reduce, Rewrite::Contify, Rewrite::LetToCase];
    assert_rewrite(Example::new(source).with_laziness(), &rewrites);
}

#[test]
fn call_at_jumps_calls_the_chosen_function_in_each_branch() {
    let source = "
f :: Bool -> (Int -> Int) -> Int -> Int
f c g n = let !h = if c then \\x -> g x else \\x -> x in g (g (h n))

kernel :: Int -> Int
kernel n = f True negate n";
    assert_rewrite(Example::new(source), &[Rewrite::Reduce, Rewrite::CallAtJumps]);
}

#[test]
fn float_in_moves_an_allocation_into_its_branch() {
    let source = "
f :: Bool -> Int -> [Maybe Int]
f c n = let !m = Just n in if c then [m, m] else []

kernel :: Int -> [Maybe Int]
kernel n = f True n";
    assert_rewrite(Example::new(source), &[Rewrite::Reduce, Rewrite::FloatIn]);
}

#[test]
fn contify_turns_a_tail_recursive_function_into_a_loop() {
    let source = "
f :: [Int] -> Int
f xs = go xs 0
  where
    go :: [Int] -> Int -> Int
    go [] y = y
    go (y : rest) _ = go rest y

kernel :: Int -> Int
kernel n = f [n]";
    assert_rewrite(Example::new(source), &[Rewrite::Reduce, Rewrite::Contify]);
}

#[test]
fn improve_joins_passes_the_fields_of_a_pair() {
    let source = "
f :: [Bool] -> Int -> Int
f bits n = go (n, 0) bits
  where
    go :: (Int, Int) -> [Bool] -> Int
    go (a, b) rest = case rest of { [] -> a; _ : more -> go (b, a) more }

kernel :: Int -> Int
kernel n = f [True] n";
    assert_rewrite(Example::new(source), &[Rewrite::Reduce, Rewrite::Contify, Rewrite::ImproveJoins]);
}
