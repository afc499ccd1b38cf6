use std::io::{BufRead, BufReader, Read};
use std::os::unix::fs::PermissionsExt;
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{fs, thread};

use rustix::process::{Pid, Signal, kill_process};

use crate::{FACTORIAL, LOOP, Outcome, Sandbox};

#[test]
fn a_limit_names_the_option_that_raises_it() {
    let endless = "from :: Int -> [Int]\nfrom n = if n == 0 then [] else n : from (n + 1)\n\
                   main :: IO ()\nmain = print (reverse (from 1))\n";
    let sandbox = Sandbox::with(&[
        ("Heap.hs", endless),
        ("Error.hs", "main :: IO ()\nmain = error \"boom\""),
        ("Loop.hs", LOOP),
    ]);
    for command in ["run", "measure"] {
        sandbox.assert_failure(&format!("{command} Heap.hs --max-heap 16M"), 1, "--max-heap");
        sandbox.assert_failure(&format!("{command} Error.hs"), 1, "boom");
        sandbox.assert_failure(&format!("{command} Loop.hs --timeout 0.2"), 1, "--timeout");
    }
}

#[test]
fn one_kernels_failure_keeps_the_others_rows() {
    let sandbox =
        Sandbox::with(&[("Bad.hs", "kernel :: Int -> Int\nkernel n = 'x'\n"), ("Fact.hs", FACTORIAL)]);
    sandbox.assert_failure(
        "measure Bad.hs Fact.hs --size 5 --strategy dict --seconds 0.01 --json r.json",
        1,
        "Bad.hs:2:",
    );
    let results = sandbox.results("r.json");
    assert_eq!((&*results.failures[0].kernel, &*results.results[0].output), ("Bad", "120"));

    sandbox.assert_failure("measure Bad.hs --json r.json", 1, "r.json is unchanged");
    assert_eq!(sandbox.results("r.json"), results);
}

#[test]
fn a_file_that_cannot_be_written_is_refused_before_measuring() {
    let outcome = Sandbox::with(&[]).assert_failure(
        "measure factorial --json no/such/r.json",
        1,
        "cannot write no/such/r.json",
    );
    assert!(!outcome.stderr.contains("building"));
}

/// The lab, once it has measured Fact.hs and a worker is stuck in Loop.hs; and that worker.
fn start_stuck_measurement(sandbox: &Sandbox) -> (Child, Pid) {
    let mut command =
        sandbox.command("measure Fact.hs Loop.hs --size 5 --strategy mono --seconds 0.01 --json r.json");
    let mut lab = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    let mut progress = BufReader::new(lab.stderr.as_mut().unwrap()).lines().map(Result::unwrap);
    assert!(progress.any(|line| line.contains("Loop: timing")));
    let children = format!("/proc/{0}/task/{0}/children", lab.id());
    let has_loaded = |pid: &&str| {
        fs::read_to_string(format!("/proc/{pid}/maps")).is_ok_and(|maps| maps.contains(".so (deleted)"))
    };
    let worker = loop {
        if let Some(worker) = fs::read_to_string(&children).unwrap().split_whitespace().find(has_loaded) {
            break worker.parse().unwrap();
        }
        thread::sleep(Duration::from_millis(10));
    };
    (lab, Pid::from_raw(worker).unwrap())
}

fn is_running(pid: Pid) -> bool {
    fs::read(format!("/proc/{}/cmdline", pid.as_raw_nonzero())).is_ok_and(|line| !line.is_empty())
}

#[test]
fn ctrl_c_keeps_what_had_finished() {
    let sandbox = Sandbox::with(&[("Fact.hs", FACTORIAL), ("Loop.hs", LOOP)]);
    let (mut lab, worker) = start_stuck_measurement(&sandbox);
    kill_process(Pid::from_child(&lab), Signal::INT).unwrap();
    assert_eq!(lab.wait().unwrap().code(), Some(130));
    let results = sandbox.results("r.json");
    assert!(results.interrupted && results.failures.is_empty() && results.results[0].output == "120");
    assert!(!is_running(worker));
    sandbox.assert_no_temporary_files();
}

#[test]
fn a_killed_worker_is_one_failure() {
    let sandbox = Sandbox::with(&[("Fact.hs", FACTORIAL), ("Loop.hs", LOOP)]);
    let (mut lab, worker) = start_stuck_measurement(&sandbox);
    kill_process(worker, Signal::KILL).unwrap();
    let mut said = String::new();
    lab.stderr.take().unwrap().read_to_string(&mut said).unwrap();
    assert!(lab.wait().unwrap().code() == Some(1) && said.contains("SIGKILL"), "{said}");
    assert_eq!(sandbox.results("r.json").results.len(), 1);
}

#[test]
fn a_worker_dies_with_the_lab() {
    let sandbox = Sandbox::with(&[("Fact.hs", FACTORIAL), ("Loop.hs", LOOP)]);
    let (mut lab, worker) = start_stuck_measurement(&sandbox);
    lab.kill().unwrap();
    lab.wait().unwrap();
    let mut looks = (0..1000).map(|_| thread::sleep(Duration::from_millis(10)));
    if !looks.any(|()| !is_running(worker)) {
        kill_process(worker, Signal::KILL).unwrap();
        panic!("the worker outlived the lab");
    }
    sandbox.assert_no_temporary_files();
}

/// The command, in a shell that has first run `setting`.
fn run_after_setting(setting: &str, sandbox: &Sandbox, line: &str) -> Outcome {
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("{setting}; exec \"$0\" {line}"), env!("CARGO_BIN_EXE_dictlab")]);
    sandbox.run_to_end(shell.current_dir(&sandbox.directory).env("TMPDIR", sandbox.temporary.path()))
}

#[test]
fn what_the_machine_lacks_is_named() {
    let sandbox = Sandbox::with(&[]);
    for (setting, cause) in [
        ("PATH=/nowhere", "binutils"),
        ("ulimit -d 200000", "ulimit"),
        ("TMPDIR=/nowhere", "/nowhere: entity not found\n  = set TMPDIR"),
    ] {
        let outcome = run_after_setting(setting, &sandbox, "run factorial");
        assert!(outcome.status == Some(1) && outcome.stderr.contains(cause), "{outcome:#?}");
    }
}

#[test]
fn a_noexec_temporary_directory_is_named() {
    // Mounting needs a user namespace, which a container may refuse.
    if !Command::new("unshare").args(["-rm", "true"]).status().is_ok_and(|status| status.success()) {
        return eprintln!("skipped: `unshare -rm` is not allowed here");
    }
    let sandbox = Sandbox::with(&[]);
    let script = "mount -t tmpfs -o noexec none \"$TMPDIR\" && exec \"$0\" run factorial";
    let mut shell = Command::new("unshare");
    shell.args(["-rm", "sh", "-c", script, env!("CARGO_BIN_EXE_dictlab")]);
    let outcome = sandbox.run_to_end(shell.env("TMPDIR", sandbox.temporary.path()));
    assert!(outcome.status == Some(1) && outcome.stderr.contains("noexec\n  = set TMPDIR"), "{outcome:#?}");
}

#[test]
fn a_full_disk_costs_no_earlier_file() {
    let sandbox = Sandbox::with(&[("Fact.hs", FACTORIAL)]);
    sandbox.assert_success("report Fact.hs --size 5 --strategy mono --seconds 0.01 --out out");
    let state = || (sandbox.read("out/results.json"), sandbox.read("out/index.html"), sandbox.count("out"));
    let before = state();
    for line in ["report --from out/results.json --out out", "report Fact.hs --out out", "new mine"] {
        let outcome = run_after_setting("trap '' XFSZ; ulimit -f 0", &sandbox, line);
        assert!(
            outcome.status == Some(1) && outcome.stderr.starts_with("error: cannot write"),
            "{outcome:#?}"
        );
    }
    assert!(state() == before);
    sandbox.assert_success("new mine");
}

#[test]
fn a_signal_while_linking_leaves_no_file() {
    // Not SIGINT, which a job in the background ignores.
    let sandbox = Sandbox::with(&[("ld", "#!/bin/sh\nkill -TERM $PPID\n")]);
    fs::set_permissions(sandbox.path("ld"), fs::Permissions::from_mode(0o755)).unwrap();
    for (line, status) in [("run factorial", None), ("report factorial --out out", Some(130))] {
        let outcome = sandbox.run_to_end(sandbox.command(line).env("PATH", sandbox.directory.path()));
        assert_eq!(outcome.status, status, "{outcome:#?}");
    }
}
