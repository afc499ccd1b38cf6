//! `advise` with the lab's model. A recommendation depends on the clock, so one is asserted only where the
//! gain is severalfold.

mod with_ghc;

use dictlab::results::advice::Advice;

use crate::{FACTORIAL, Sandbox};

const MAIN: &str = "\
module Main (main, kernel) where
import qualified Data.Map as Map
import Inner
import Outer

newtype Own = Own Int deriving (Eq, Ord)

kernel :: Int -> (Int, Double, Int, Pair Int, Int)
kernel n = (outer n 1, outer 1 1, rising [Own n, Own 2], Pair n 1 + Pair 2 n, keys 1 (Map.singleton n 'x'))

main :: IO ()
main = print (kernel 3)
";

const OUTER: &str = "\u{feff}module Outer where\r
import Inner\r
-- | A comment.\r
outer :: Num a => Int -> a -> a\r
outer 0 x = x\r
outer n x = outer (n - 1) $! inner 30 (x + x)\r
{-# SPECIALIZE outer :: Int -> Word -> Word #-}";

const INNER: &str = "\
module Inner where
import qualified Data.Map as M

data Pair a = Pair a a deriving Show

instance Num a => Num (Pair a) where
  Pair a b + Pair c d = Pair (a * c + b * d + a * d + b * c + a + b) (a * a + b * b + c * c + d * d + c + d)
  negate = id
  fromInteger n = Pair (fromInteger n) (fromInteger n)

inner :: Num a => Int -> a -> a
inner 0 x = x
inner n x = inner (n - 1) $! x + x + 1

rising :: Ord a => [a] -> Int
rising (x : rest) = after x rest
rising _ = 0

after :: Ord a => a -> [a] -> Int
after x rest = fromEnum (any (x <) rest) + rising rest

keys :: Num k => Int -> M.Map k v -> k
keys 0 _ = 0
keys n table = sum (M.keys table) + keys (n - 1) table
";

fn advise(sandbox: &Sandbox, arguments: &str) -> Advice {
    serde_json::from_str(
        &sandbox.assert_success(&format!("advise {arguments} --backend lab --seconds 0.01 --json -")),
    )
    .unwrap()
}

#[test]
fn candidates_are_ranked_worded_and_written() {
    let files = [("p/Main.hs", MAIN), ("p/Outer.hs", OUTER), ("p/Inner.hs", INNER)];
    let sandbox = Sandbox::with(&files);
    let advice = advise(&sandbox, "p --size 3000 --write out");

    let pragmas: Vec<_> = advice.candidates.iter().filter_map(|each| each.pragma.as_deref()).collect();
    assert_eq!(pragmas[0], "{-# SPECIALIZE inner :: Int -> Int -> Int #-}");
    for expected in [
        "{-# SPECIALIZE outer :: Int -> Double -> Double #-}",
        "{-# SPECIALIZE keys :: Int -> M.Map Int v -> Int #-}",
        "{-# SPECIALIZE instance Num (Pair Int) #-}",
        "{-# INLINABLE rising #-}",
    ] {
        assert!(pragmas.contains(&expected), "{expected} is not among {pragmas:#?}");
    }
    let useless: Vec<_> =
        advice.useless.iter().map(|each| (&*each.file, each.line, each.events_saved)).collect();
    assert_eq!(useless, [("p/Outer.hs", 7, 0)]);

    // Only the hot pair is ever tried.
    let mut tried = advice.frontier.iter().flat_map(|point| &point.pragmas);
    assert!(tried.all(|pragma| pragma.ends_with(":: Int -> Int -> Int #-}")));
    let advised = Vec::from_iter(advice.pragmas.iter().map(|pragma| (&*pragma.file, pragma.line)));
    assert_eq!(advised, [("p/Outer.hs", 5), ("p/Inner.hs", 12)]);
    assert_eq!(advice.pragmas.iter().map(|pragma| pragma.bytes).sum::<i64>(), advice.added_bytes);

    for (name, text) in files {
        assert_eq!(sandbox.read(name), text);
        let mut lines: Vec<String> = text.split_inclusive('\n').map(String::from).collect();
        for pragma in advice.pragmas.iter().filter(|pragma| pragma.file == name) {
            let end = if text.contains('\r') { "\r\n" } else { "\n" };
            lines[pragma.line as usize - 1].insert_str(0, &format!("{}{end}", pragma.text));
        }
        assert_eq!(sandbox.read(&name.replace("p/", "out/")), lines.concat());
    }
    assert_eq!(sandbox.assert_success("run out --strategy specialize"), sandbox.assert_success("run p"));
}

#[test]
fn one_module_needs_nothing_and_its_source_is_never_replaced() {
    let sandbox = Sandbox::with(&[("Fact.hs", FACTORIAL)]);
    let text = sandbox.assert_success("advise Fact.hs --backend lab --size 20 --seconds 0.01");
    assert!(text.contains("Nothing is worth adding") && text.contains("an estimate"), "{text}");
    sandbox.assert_failure("advise Fact.hs --write .", 2, "would replace the original");
    sandbox.assert_failure("advise Fact.hs --patch Fact.hs", 2, "would replace Fact.hs");
    sandbox.assert_failure("advise Fact.hs --json a --html ./a", 2, "both name");
    sandbox.assert_failure(
        "advise Fact.hs --backend ghc --strict",
        2,
        "--strict applies to the lab's compiler",
    );
    assert_eq!(sandbox.read("Fact.hs"), FACTORIAL);
    sandbox.assert_failure("advise Fact.hs --budget lots", 2, "give a number of bytes");
    sandbox.assert_failure("advise Fact.hs --write Fact.hs", 2, "needs a directory");
}

#[test]
fn a_budget_is_kept_and_laziness_does_not_show_in_a_type() {
    let advice = advise(&Sandbox::with(&[]), "specialize-boundary --size 2000 --budget 0 --lazy");
    assert!(advice.candidates.len() == 1 && advice.added_bytes <= 0, "{advice:#?}");
    assert_eq!(advice.candidates[0].signature, "factorial :: Int -> Int");
}

#[test]
fn advice_is_lazy_unless_told_otherwise() {
    let main = "kernel :: Int -> Int\nkernel n = foldl step 0 [1 .. n]\n\n\
                {-# NOINLINE step #-}\nstep :: Num a => a -> a -> a\nstep total x = 3 * total + x\n";
    let sandbox = Sandbox::with(&[("Pile.hs", main)]);
    let notes =
        |options: &str| advise(&sandbox, &format!("Pile.hs --max-heap 16M {options}")).notes.join(" ");
    assert!(notes("--size 100").contains("from lazy evaluation"));
    assert!(notes("--size 100 --strict").contains("from strict evaluation"));
    sandbox.assert_failure("advise Pile.hs --backend lab --max-heap 16M --size 2000000", 1, "heap");
    sandbox.assert_failure("advise Pile.hs --strict --lazy", 2, "cannot be used with");
}
