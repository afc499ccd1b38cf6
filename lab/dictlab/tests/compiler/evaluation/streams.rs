//! Streams run in constant memory. Each one here is several times the size of the heap.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use crate::{Program, prints_with, strategies};

#[test]
fn a_consumed_stream_is_not_kept() {
    let source = "{-# NOINLINE from #-}\nfrom :: Num a => a -> [a]\nfrom !n = n : from (n + 1)\n\
        {-# NOINLINE at #-}\nat :: Int -> [a] -> a\nat 0 (x : _) = x\nat k (_ : xs) = at (k - 1) xs\n\
        {-# NOINLINE same #-}\nsame :: a -> a\nsame x = x\n\
        main = let xs = same (from (1 :: Int)) in print (head xs) >> print (at 3000000 xs) >> putStrLn \"done\"";
    prints_with("--max-heap 8M", source, "1\n3000001\ndone\n");
}

#[test]
fn a_consumed_stream_is_not_kept_by_a_generic_caller() {
    let source = "{-# NOINLINE through #-}\nthrough :: (a -> b) -> (b -> c) -> a -> c\n\
        through f g !x = g $! f x\n{-# NOINLINE from #-}\nfrom :: Int -> [Int]\nfrom !n = n : from (n + 1)\n\
        main = print (through (!! 3000000) negate (from 1))";
    prints_with("--max-heap 8M", source, "-3000001\n");
}

#[test]
fn a_waiting_half_of_a_lazy_pair_does_not_keep_the_other() {
    let program = Program::new(include_str!("Selectors.hs"));
    for strategy in strategies() {
        let opt = if strategy == "mono" { 2 } else { 0 };
        let output = program.output(&format!("run Main.hs --strategy {strategy} --opt {opt} --max-heap 4M"));
        assert_eq!(output, include_str!("Selectors.stdout"), "{strategy}");
    }
}

/// Under stress the collector reaches the two selectors before the program forces them.
#[test]
fn selectors_that_select_each_other_are_a_cycle() {
    let source = "{-# NOINLINE swap #-}\nswap :: a -> b -> (b, a)\nswap x y = (y, x)\n\
        main = let (a, b) = pair; pair = swap a b :: (Int, Int) in \
        pair `seq` print (length (show [1 .. 1000 :: Int])) >> print (a + b)";
    let outcome = Program::new(source).attempt("run Main.hs --gc-stress");
    assert_eq!((outcome.status, &*outcome.stdout), (Some(1), "3894\n"));
    assert!(outcome.stderr.contains("depends on itself"), "{outcome:#?}");
}

#[test]
fn dead_constants_are_freed_and_live_ones_are_evaluated_once() {
    let program = Program::new(include_str!("Constants.hs"));
    for (strategy, opt) in strategies().iter().flat_map(|strategy| [(strategy, 0), (strategy, 2)]) {
        let outcome =
            program.attempt(&format!("run Main.hs --strategy {strategy} --opt {opt} --max-heap 8M"));
        let expected = ("(144,110)\n125230500000\n4\n5\n", "table\n");
        assert_eq!((&*outcome.stdout, &*outcome.stderr), expected, "{strategy} at --opt {opt}");
    }
}

#[test]
fn a_single_run_of_a_kernel_frees_dead_constants() {
    let output = Program::new(include_str!("Constants.hs")).output("run Main.hs --size 500000 --max-heap 8M");
    assert_eq!(output, "125230500009\n");
}

#[test]
fn interact_answers_before_end_of_file_and_in_constant_memory() {
    let program = Program::new("main = interact (unlines . map (show . length) . lines)");
    let mut command = Command::new(env!("CARGO_BIN_EXE_dictlab"));
    command.args(["run", "Main.hs", "--max-heap", "4M", "--timeout", "120"]).current_dir(program.0.path());
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for length in [3, 1_000_000] {
        writeln!(input, "{}", "λ".repeat(length)).unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), length.to_string());
    }
    drop(input);
    assert!(answers.next().is_none() && child.wait().unwrap().success());
}
