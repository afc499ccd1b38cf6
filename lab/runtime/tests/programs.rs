//! Built Haskell programs against the runtime's interface: repeated runs, the overlay, input and signals.

use std::io::Read;
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::{env, fs};

use dictlab_driver::{Entry, Options, Request, StrategyId, Target, check, with_large_stack};
use dictlab_runtime::{Config, Input, Output, Program};
use tempfile::TempDir;

/// Names the library that a child process of this test binary runs.
const LIBRARY_VARIABLE: &str = "DICTLAB_TEST_LIBRARY";

fn build_library(directory: &TempDir, source: &str, entry: Entry) -> PathBuf {
    let path = directory.path().join("program.so");
    with_large_stack(|| {
        let target = Target::from_sources("test", vec![("Main.hs".into(), source.into())]);
        let checked = check(&target, &Options::default()).unwrap();
        checked
            .build(&StrategyId::Dict.to_strategy(), &Request::new(entry))
            .unwrap()
            .link(None, &path)
            .unwrap();
    });
    path
}

fn load_captured(source: &str, entry: Entry, input: &str) -> Program {
    let directory = TempDir::new().unwrap();
    let config = Config { input: Input::Bytes(input.into()), output: Output::Capture, ..Config::default() };
    Program::load(&build_library(&directory, source, entry), config).unwrap()
}

#[test]
fn captured_runs_write_files_only_to_an_overlay_that_is_reset() {
    let directory = TempDir::new().unwrap();
    let [existing, created] = ["existing", "created"].map(|name| directory.path().join(name));
    fs::write(&existing, "real").unwrap();
    let source = format!(
        "import System.Exit\nimport System.IO\nmain = do\n  \
        appendFile {existing:?} \"+\"\n  readFile {existing:?} >>= putStrLn\n  \
        appendFile {created:?} \"new\"\n  readFile {created:?} >>= hPutStr stderr\n  \
        writeFile {existing:?} \"replaced\"\n  exitSuccess\n"
    );
    let mut program = load_captured(&source, Entry::Main, "");
    program.run_main(3);
    assert_eq!([program.take_output(), program.take_error_output()], ["real+\n", "new"]);
    assert_eq!(fs::read_to_string(existing).unwrap(), "real");
    assert!(!created.exists() && !program.has_read_input());
}

#[test]
fn each_call_of_an_io_kernel_restarts_input_and_output() {
    let source = "kernel :: Int -> IO Int\nkernel n = getContents >>= \\text -> putStr text >> return (n + length text)";
    let mut program = load_captured(source, Entry::Kernel, "aλ\n");
    program.run_kernel(10, 3);
    program.print_result();
    assert_eq!(program.take_output(), "aλ\n13\n");
    assert!(program.has_read_input());
}

#[test]
fn repeated_calls_of_a_kernel_keep_its_constants() {
    let source = "naturals :: [Int]\nnaturals = iterate (+ 1) 0\nkernel :: Int -> Int\nkernel n = length (takeWhile (< n) naturals)";
    let mut program = load_captured(source, Entry::Kernel, "");
    let [first, second] = [(); 2].map(|()| program.run_kernel(1_000_000, 1).allocated_bytes);
    assert!(first >= second + 16_000_000, "{first} and {second}");
}

/// Not a test of its own: the body of the processes that [`spawn_child`] starts.
#[test]
#[ignore = "runs only as a child process"]
fn run_as_child() {
    let Some(library) = env::var_os(LIBRARY_VARIABLE) else { return };
    Program::load(Path::new(&library), Config { input: Input::Missing, ..Config::default() })
        .unwrap()
        .run_main(1);
}

fn spawn_child(library: &Path) -> Child {
    let mut command = Command::new(env::current_exe().unwrap());
    command
        .args(["run_as_child", "--ignored", "--nocapture", "--test-threads", "1"])
        .env(LIBRARY_VARIABLE, library);
    command
        .current_dir(library.parent().unwrap())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

#[test]
fn reading_missing_input_stops_the_program() {
    let directory = TempDir::new().unwrap();
    let library = build_library(&directory, "import System.IO\nmain = isEOF >>= print", Entry::Main);
    let output = spawn_child(&library).wait_with_output().unwrap();
    assert_eq!(
        String::from_utf8_lossy(&output.stderr),
        "error: the program reads standard input, and none was given\n"
    );
}

#[test]
fn a_terminating_signal_flushes_the_output() {
    let directory = TempDir::new().unwrap();
    let source = "import System.IO\nspin :: Int -> Int\nspin n = if n == 1 then n else spin (n + 2)\n\
        main = putStr \"buffered\" >> hPutChar stderr '!' >> print (spin 0)";
    let library = build_library(&directory, source, Entry::Main);
    for signal in [libc::SIGXCPU, libc::SIGTERM] {
        let mut child = spawn_child(&library);
        // Standard error has no buffer, so this waits until the program is in its loop.
        child.stderr.as_mut().unwrap().read_exact(&mut [0]).unwrap();
        let pid = rustix::process::Pid::from_child(&child);
        rustix::process::kill_process(pid, rustix::process::Signal::from_named_raw(signal).unwrap()).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.signal(), Some(signal));
        assert!(output.stdout.ends_with(b"buffered"), "{output:?}");
    }
}
