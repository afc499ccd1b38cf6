//! Files, standard error, exit statuses and uncaught exceptions.

use crate::{Program, strategies};

#[test]
fn files_and_handles_behave_as_in_ghc() {
    for strategy in strategies() {
        let output = Program::new(include_str!("Files.hs"))
            .output(&format!("run Main.hs --strategy {strategy} --opt 0"));
        assert_eq!(output, include_str!("Files.stdout"), "{strategy}");
    }
}

#[test]
fn a_program_ends_with_its_status_and_keeps_what_it_printed() {
    let prelude = "import Control.Exception\nimport System.Exit\nimport System.IO\n\
        data Custom = Custom Int deriving Show\ninstance Exception Custom\n\
        deep :: Int -> Int\ndeep n = deep (n + 1) * deep n\n\
        main = putStr \"kept\" >> ";
    let cases = [
        ("exitSuccess >> putStr \"lost\"", 0, ""),
        ("hPutStr stderr \"note\" >> exitWith (ExitFailure 42)", 42, "note"),
        ("(throwIO (ExitFailure 3) `finally` hPutStr stderr \"cleaned\") :: IO ()", 3, "cleaned"),
        ("print (throw (Custom 1) :: Int)", 1, "error: Custom 1\n"),
        ("readFile \"missing\"", 1, "error: missing: openFile: does not exist (No such file or directory)\n"),
        (
            "let x = error \"twice\" :: Int in (try (print x) :: IO (Either ErrorCall ())) >> print x",
            1,
            "error: twice\n",
        ),
        ("print (length (reverse [1 :: Int ..]))", 1, "error: heap exhausted"),
        ("print (deep 0)", 1, "error: stack exhausted"),
    ];
    for (action, status, message) in cases {
        let outcome =
            Program::new(&format!("{prelude}({action})")).attempt("run Main.hs --opt 0 --max-heap 8M");
        assert_eq!((outcome.status, &*outcome.stdout), (Some(status), "kept"), "{action}");
        assert!(outcome.stderr.starts_with(message), "{action}: {outcome:#?}");
    }
}

#[test]
fn a_handler_does_not_keep_the_stream_of_its_action() {
    let source = "import Control.Exception\n{-# NOINLINE from #-}\nfrom :: Int -> [Int]\nfrom !n = n : from (n + 1)\n\
        {-# NOINLINE guarded #-}\nguarded :: [Int] -> IO ()\nguarded xs = print (xs !! 1000000) `finally` putStrLn \"done\"\n\
        main = guarded (from 0)";
    crate::prints_with("--max-heap 4M --opt 0", source, "1000000\ndone\n");
}

#[test]
fn only_a_program_that_catches_tracks_its_thunks() {
    let dump = |action: &str| {
        let source = format!(
            "import Control.Exception\nmain = getLine >>= \\line -> {action} (print (100 `div` length line))"
        );
        Program::new(&source).output("dump Main.hs --after llvm")
    };
    assert!(!dump("id").contains("dictlab.Unwind"));
    assert!(dump("handle (\\e -> print (e :: ArithException))").contains("dictlab.Unwind"));
}
