use std::process::Stdio;

use crate::{FACTORIAL, Sandbox};

#[test]
fn lists_give_one_item_a_line_with_the_name_first() {
    let sandbox = Sandbox::with(&[]);
    for (list, name) in
        [("kernels", "factorial"), ("strategies", "dict"), ("phases", "lower"), ("plugins", "div-by-zero")]
    {
        let text = sandbox.assert_success(list);
        assert!(text.lines().any(|line| line.split(' ').next() == Some(name)), "{text}");
    }
}

#[test]
fn help_version_and_completions() {
    let sandbox = Sandbox::with(&[]);
    assert!(sandbox.assert_success("--help").contains("dictlab measure factorial"));
    assert!(sandbox.assert_success("--version").contains(env!("CARGO_PKG_VERSION")));
    assert!(sandbox.assert_success("completions bash").contains("--fail-above"));
}

#[test]
fn wrong_usage_has_status_2_and_names_the_cause() {
    let sandbox = Sandbox::with(&[("Fact.hs", FACTORIAL)]);
    for (line, cause) in [
        ("run nothing", "`nothing`"),
        ("run Fact.hs", "--size"),
        ("run factorial --strategy fast", "mono, dict"),
        ("measure factorial --strategy mono,fast", "`fast`"),
        ("measure factorial --cpu abacus", "abacus"),
        ("measure factorial --peers cobol", "csharp"),
        ("measure factorial --json - --csv -", "same file"),
        ("run factorial --deriving none", "inline, shared, per-site"),
        ("run factorial --opt 9", "0, 1, 2, 3, s"),
        ("run factorial --max-heap lots", "512M"),
        ("run factorial --timeout 0", "above 0"),
        ("check factorial --plugin none", "`none`"),
        ("dump factorial --after lunch", "`lunch`"),
    ] {
        sandbox.assert_failure(line, 2, cause);
    }
}

#[test]
fn run_prints_the_kernel_or_runs_main_with_its_arguments() {
    let echo = "import System.Environment\nmain :: IO ()\nmain = getArgs >>= print\n";
    let sandbox = Sandbox::with(&[
        ("Fact.hs", FACTORIAL),
        ("Echo.hs", echo),
        ("Id.hs", "kernel :: Int -> Int\nkernel n = n"),
    ]);
    assert_eq!(
        sandbox.assert_success("run Fact.hs --size 20 --strategy erased --gc-stress"),
        "2432902008176640000\n"
    );
    assert_eq!(sandbox.assert_success("run Id.hs --size -1"), "-1\n");
    assert_eq!(sandbox.assert_success("run Echo.hs -- --size 'a b'"), "[\"--size\",\"a b\"]\n");
}

#[test]
fn a_new_kernel_runs_and_is_never_overwritten() {
    let sandbox = Sandbox::with(&[]);
    sandbox.assert_success("new mine");
    assert_eq!(sandbox.assert_success("run mine --size 2"), "33\n");
    sandbox.assert_failure("new mine", 2, "already exists");
}

#[test]
fn a_closed_pipe_is_a_quiet_end() {
    let sandbox = Sandbox::with(&[("Many.hs", "main :: IO ()\nmain = mapM_ print [1 .. 1000000 :: Int]\n")]);
    for line in ["run Many.hs", "kernels"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let outcome = sandbox.run_to_end(sandbox.command(line).stdout(Stdio::from(writer)));
        assert_eq!((outcome.status, &*outcome.stderr), (Some(0), ""));
    }
}

#[test]
fn the_worker_does_not_load_llvm() {
    let names_llvm = |path| std::fs::read(path).unwrap().windows(7).any(|bytes| bytes == b"libLLVM");
    assert!(!names_llvm(env!("CARGO_BIN_EXE_dictlab-worker")));
}

#[test]
fn run_prints_once_whether_or_not_the_program_ends_soon() {
    let source = "import System.Environment\nmain = do\n  [n] <- getArgs\n  putStrLn \"start\"\n  \
        print (length [k | k <- [1 .. read n :: Int], k * k `rem` 7 == 1])";
    let sandbox = Sandbox::with(&[("Main.hs", source)]);
    assert_eq!(sandbox.assert_success("run Main.hs -- 7"), "start\n2\n");
    assert_eq!(sandbox.assert_success("run Main.hs -- 210000000"), "start\n60000000\n");
}
