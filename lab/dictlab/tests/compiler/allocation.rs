//! What the simplifier saves, seen in bytes and counts, which are exact.

use crate::{Program, prints, prints_with};

#[test]
fn a_list_that_is_appended_to_a_producer_is_not_copied() {
    for rest in ["replicate 2 'x' ++ go (k - 1)", "drop 1 (replicate 3 'x' ++ go (k - 1))"] {
        let source = format!(
            "go :: Int -> String\ngo 0 = \"\"\ngo k = {rest}\nkernel :: Int -> Int\nkernel n = length (go n)"
        );
        for evaluation in ["--strict", "--lazy"] {
            let program = Program::new(&source);
            let [row] = program.rows(["mono"], &format!("--size 1000 {evaluation}"));
            assert!(row.allocated_bytes.unwrap() < 200_000, "{rest} {evaluation}: {:?}", row.allocated_bytes);
            assert_eq!(program.output(&format!("run Main.hs --size 1000 {evaluation}")), "2000\n");
        }
    }
}

#[test]
fn an_action_that_a_branch_chooses_needs_no_closure_or_dictionary() {
    let source = "import Control.Monad.Except\nimport Control.Monad.State.Strict\n\
        step :: Int -> StateT Int (Either String) ()\n\
        step k = do { when (odd k) (modify' (+ k)); total <- get; when (total < 0) (throwError \"wrapped\") }\n\
        kernel :: Int -> Either String Int\nkernel n = execStateT (mapM_ step [1 .. n]) 0";
    for evaluation in ["--strict", "--lazy"] {
        for row in Program::new(source).rows(["mono", "dict"], &format!("--size 1000 {evaluation}")) {
            assert!(row.allocated_bytes.unwrap() < 1000, "{evaluation}: {:?}", row.allocated_bytes);
            assert_eq!(row.dictionary_calls, Some(0));
        }
    }
}

#[test]
fn cheap_work_on_evaluated_values_makes_no_thunk() {
    let source = "{-# NOINLINE from #-}\nfrom :: Num a => a -> [a]\nfrom k = k : from (k + 1)\n\
        kernel :: Int -> Int\nkernel n = sum (take n (from n))";
    let thunks =
        Program::new(source).rows(["mono", "dict"], "--size 1000 --lazy").map(|row| row.cells.unwrap());
    // Each tail is a thunk. Each element is one only where `+` is unknown.
    assert_eq!(thunks.map(|count| (count + 500) / 1000), [1, 2]);
}

#[test]
fn cheap_work_that_would_fail_is_not_done_early() {
    let source = "{-# NOINLINE parts #-}\nparts :: Int -> [Int] -> [Int]\n\
        parts k xs = [100 `quot` k, minBound `quot` (k - 1), head xs, k + 1]\nmain = print (last (parts 0 []))";
    prints_with("--lazy", source, "1\n");
}

#[test]
fn a_square_is_one_multiplication() {
    let source = "square :: Num a => a -> a\nsquare x = x ^ 2\nkernel :: Int -> Int\nkernel = square\n\
        main = print (kernel 7, square 1.5)";
    prints(source, "(49,2.25)\n");
    assert_eq!(Program::new(source).rows(["dict"], "--size 7")[0].dictionary_calls, Some(1));
}
