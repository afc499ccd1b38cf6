//! `profile` and `advise` with the installed GHC and cabal.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};

use dictlab::results::advice::{Advice, Backend};
use dictlab::results::profile::{Cause, FunctionProfile, Profile};
use rustix::process::{Pid, Signal, kill_process};

use crate::{Outcome, Sandbox};

const CAUSES_LIBRARY: &str = "\
{-# LANGUAGE ExistentialQuantification, GeneralizedNewtypeDeriving #-}
module Lib where

countDown :: (Eq a, Num a) => a -> Int
countDown n = if n == 0 then 0 else 1 + countDown (n - 1)

data Shown = forall a. Show a => Shown a

measure :: Show a => Int -> a -> Int
measure 0 _ = 0
measure n x = length (showsPrec n x \"\") + measure (n - 1) x

total :: [Shown] -> Int
total items = sum [measure 10 item | Shown item <- items]
{-# NOINLINE total #-}

newtype Metres = Metres Float deriving (Eq, Ord, Show, Num, Fractional)

convert :: Double -> Metres
convert = realToFrac
{-# NOINLINE convert #-}

specialised :: (Eq a, Num a) => a -> a
specialised n = if n == 0 then 1 else n * specialised (n - 1)
{-# SPECIALIZE specialised :: Int -> Int #-}
";

/// It has no header, so `kernel` is not exported.
const CAUSES_MAIN: &str = "\
import Lib
kernel :: Int -> IO (Int, Int, Metres, Int)
kernel n = pure (countDown n, total [Shown n, Shown 'x'], sum (map (convert . fromIntegral) [1 .. n]), specialised n)
";

const PACKAGE: &str = "\
cabal-version: 2.4
name: sums
version: 0

library
  hs-source-dirs: src
  exposed-modules: Sums
  build-depends: base
  default-language: Haskell2010

executable sums
  main-is: Main.hs
  hs-source-dirs: app
  build-depends: base, sums
  default-language: Haskell2010

executable other
  main-is: Main.hs
  hs-source-dirs: app
  build-depends: base, sums
  default-language: Haskell2010
";

const SUMS: &str = "\u{feff}module Sums (mix) where\r
\r
mix :: Integral a => Int -> a -> a\r
mix 0 total = total\r
mix n total = mix (n - 1) $! total * 31 + fromIntegral n * total + 7\r
{-# SPECIALIZE mix :: Int -> Word -> Word #-}";

const SUMS_MAIN: &str = "\
import Sums
import System.Environment (getArgs)
main :: IO ()
main = do
  [count] <- getArgs
  seed <- readLn
  print (mix (read count) seed :: Int)
";

/// With a plugin cache that the tests share, and a cabal that knows no repository.
fn configure_environment(command: &mut Command) -> &mut Command {
    let home = Path::new(env!("CARGO_TARGET_TMPDIR")).join("ghc-home");
    fs::create_dir_all(&home).unwrap();
    fs::write(home.join("config"), "").unwrap();
    command.env("XDG_CACHE_HOME", &home).env("CABAL_DIR", &home)
}

#[track_caller]
fn run_expecting(sandbox: &Sandbox, line: &str, status: i32, message: &str) -> Outcome {
    let outcome = sandbox.run_to_end(configure_environment(&mut sandbox.command(line)));
    assert!(outcome.status == Some(status) && outcome.stderr.contains(message), "{line}: {outcome:#?}");
    outcome
}

fn run_git(sandbox: &Sandbox, directory: &str, arguments: &str) {
    let identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"];
    let output = Command::new("git")
        .current_dir(sandbox.path(directory))
        .args(identity)
        .args(arguments.split(' '))
        .output()
        .unwrap();
    assert!(output.status.success(), "git {arguments}: {output:?}");
}

#[test]
fn profile_gives_counts_types_paths_and_causes() {
    let sandbox = Sandbox::with(&[("Lib.hs", CAUSES_LIBRARY), ("Root.hs", CAUSES_MAIN)]);
    let line = "profile Root.hs --size 500 --json p.json --deny Lib.specialised --deny Lib.countDown";
    let outcome = run_expecting(&sandbox, line, 1, "Lib.hs:5: Lib.countDown is denied");
    assert!(
        !outcome.stderr.contains("Lib.specialised") && outcome.stdout.contains("Main.kernel → Lib.countDown"),
        "{outcome:#?}"
    );
    assert_eq!(sandbox.count(""), 3);

    let profile: Profile = serde_json::from_str(&sandbox.read("p.json")).unwrap();
    let find_function = |name: &str| profile.functions.iter().find(|function| function.name == name).unwrap();
    let FunctionProfile { file, line, types, cause, overloaded_calls, .. } = find_function("Lib.countDown");
    assert_eq!(
        (&**file, *line, &types[..], *cause),
        ("Lib.hs", 5, &["Int -> Int".into()][..], Cause::NoUnfolding)
    );
    // Each step calls `==` and `-`; whether it also calls `fromInteger` and passes dictionaries depends on GHC.
    assert!((1001..=2510).contains(overloaded_calls), "{overloaded_calls}");
    assert_eq!(find_function("Lib.measure").cause, Cause::Existential);
    assert_eq!(
        (find_function("Lib.convert").cause, find_function("Lib.convert").rational_conversions),
        (Cause::RationalConversion, 500)
    );
    assert!(profile.allocated_bytes > 100_000);
}

#[test]
fn package_advice_is_measured_and_written_without_touching_the_package() {
    let files =
        [("p/sums.cabal", PACKAGE), ("p/src/Sums.hs", SUMS), ("p/app/Main.hs", SUMS_MAIN), ("seed", "5\n")];
    let sandbox = Sandbox::with(&files);
    run_expecting(
        &sandbox,
        "advise p",
        2,
        "choose a component with --component: sums:exe:other, sums:exe:sums",
    );
    let options =
        "--component sums --stdin seed --seconds 0.01 --write out --patch a.diff --html a.html --json -";
    let advice: Advice = serde_json::from_str(
        &run_expecting(&sandbox, &format!("advise p {options} -- 3000000"), 0, "").stdout,
    )
    .unwrap();

    let pragma = "{-# SPECIALIZE mix :: Int -> Int -> Int #-}";
    let advised =
        Vec::from_iter(advice.pragmas.iter().map(|pragma| (&*pragma.file, pragma.line, &*pragma.text)));
    assert_eq!((advice.backend, advised), (Backend::Ghc, vec![("src/Sums.hs", 4, pragma)]));
    assert!(advice.added_bytes > 0 && advice.frontier.iter().all(|point| point.compile_ms.is_some()));
    assert_eq!(Vec::from_iter(advice.useless.iter().map(|pragma| pragma.line)), [6]);
    assert!(sandbox.read("a.html").contains("SPECIALIZE mix"));

    assert!(files.iter().all(|(name, text)| sandbox.read(name) == *text) && sandbox.count("p") == 3);
    let expected = SUMS.replace("mix 0", &format!("{pragma}\r\nmix 0"));
    assert_eq!([sandbox.read("out/src/Sums.hs"), sandbox.read("out/sums.cabal")], [&expected, PACKAGE]);
    run_git(&sandbox, "p", "apply ../a.diff");
    assert_eq!(sandbox.read("p/src/Sums.hs"), expected);
}

#[test]
fn advice_falls_back_to_inlinable_for_a_type_that_is_out_of_scope() {
    let sandbox = Sandbox::with(&[]);
    let target = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/advice/exported-wrapper");
    let text =
        run_expecting(&sandbox, &format!("advise '{target}' --size 20000 --seconds 0.01 --write out"), 0, "")
            .stdout;
    assert!(
        text.contains("measured with GHC")
            && sandbox.read("out/Lib.hs").contains("{-# INLINABLE process #-}"),
        "{text}"
    );
}

#[test]
fn ci_recipe_fails_when_a_pragma_is_lost() {
    let manual = include_str!("../../../../../docs/profile.md");
    let recipe =
        manual.split_once("## A check in CI").unwrap().1.split("```").nth(1).unwrap().trim_prefix("sh");
    let main = "import Sums\nmain :: IO ()\nmain = print (mix 50000 1 :: Word)\n";
    let sandbox = Sandbox::with(&[("Sums.hs", SUMS), ("Main.hs", main)]);
    ["init -q", "add .", "commit -qm base"].iter().for_each(|arguments| run_git(&sandbox, "", arguments));
    fs::write(sandbox.path("Sums.hs"), SUMS.replace("{-# SPECIALIZE", "-- ")).unwrap();

    let directory = Path::new(env!("CARGO_BIN_EXE_dictlab")).parent().unwrap();
    let mut shell = Command::new("sh");
    shell.args(["-c", recipe]).current_dir(sandbox.path("")).env("BASE_COMMIT", "HEAD").stdin(Stdio::null());
    shell.env("PATH", format!("{}:{}", directory.display(), std::env::var("PATH").unwrap()));
    let outcome = sandbox.run_to_end(configure_environment(&mut shell));
    assert_eq!(outcome.status, Some(1), "{outcome:#?}");
    for expected in ["Sums.hs:4: overloaded calls in Sums.mix grew from 0", "allocation grew"] {
        assert!(outcome.stdout.contains(expected), "{outcome:#?}");
    }
}

#[test]
fn each_failure_has_a_clear_message() {
    let sandbox = Sandbox::with(&[
        ("IllTyped.hs", "main :: IO ()\nmain = print (1 + True)\n"),
        ("Input.hs", "main :: IO ()\nmain = interact reverse\n"),
        ("Fails.hs", "main :: IO ()\nmain = error \"no such luck\"\n"),
        ("Clock.hs", "import GHC.Clock\nmain :: IO ()\nmain = getMonotonicTimeNSec >>= print\n"),
        ("p/sums.cabal", &PACKAGE.replace("depends: base\n", "depends: base, absent-package\n")),
    ]);
    run_expecting(&sandbox, "profile IllTyped.hs", 1, "IllTyped.hs:2:");
    run_expecting(&sandbox, "profile Input.hs", 1, "pass --stdin FILE");
    run_expecting(&sandbox, "profile Fails.hs", 1, "no such luck");
    run_expecting(&sandbox, "advise Clock.hs", 1, "not deterministic");
    run_expecting(&sandbox, "advise Clock.hs --time-limit 0.001", 1, "--time-limit ended");
    run_expecting(&sandbox, "profile p", 1, "absent-package");
    run_expecting(&sandbox, "profile p --with-ghc absent-ghc", 1, "`absent-ghc` is not installed");
    run_expecting(&sandbox, "profile Fails.hs --component x", 2, "needs a cabal package");
}

#[test]
fn interrupting_a_build_leaves_nothing_behind() {
    let sandbox = Sandbox::with(&[("Main.hs", "main :: IO ()\nmain = print (length [1 :: Integer ..])\n")]);
    let mut child = configure_environment(&mut sandbox.command("profile Main.hs"))
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    assert!(lines.any(|line| line.contains("building")));
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    assert_eq!((lines.last().as_deref(), child.wait().unwrap().code()), (Some("interrupted"), Some(130)));
    sandbox.assert_no_temporary_files();
}
