//! A supervised child: reads from it obey a deadline and cancellation, and dropping it kills its group.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::os::unix::process::CommandExt;
use std::process::{Child, ChildStdout, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Pid, Signal, kill_process_group};

use crate::{CancellationToken, Error, ProcessLimits, RunnerConfig, cannot};

/// How often a wait checks for cancellation.
const POLL_INTERVAL: Timespec = Timespec { tv_sec: 0, tv_nsec: 50_000_000 };

/// The most that is read from either stream of a child.
const MAX_OUTPUT_BYTES: u64 = 256 << 20;

pub struct Process {
    pub child: Child,
    pub deadline: Instant,
    pub cancellation: CancellationToken,
    stdout: ChildStdout,
    /// An unnamed file and not a pipe, so that the child never blocks on it.
    stderr: File,
}

impl Process {
    pub fn spawn(command: &mut Command, config: &RunnerConfig) -> Result<Process, Error> {
        config.cancellation.check_cancelled()?;
        let action = format!("start {}", command.get_program().display());
        let stderr = tempfile::tempfile().map_err(cannot("make a temporary file"))?;
        command.stderr(stderr.try_clone().map_err(cannot(&action))?);
        // In a group of its own it does not see Ctrl-C, so its death is not mistaken for a failure.
        let mut child = command.stdout(Stdio::piped()).process_group(0).spawn().map_err(cannot(&action))?;
        let stdout = child.stdout.take().expect("it is piped");
        let (deadline, cancellation) = (Instant::now() + config.timeout, config.cancellation.clone());
        Ok(Process { child, deadline, cancellation, stdout, stderr })
    }

    /// For a child that has closed its output. Also returns its standard error.
    pub fn wait_for_exit(&mut self) -> io::Result<(ExitStatus, String)> {
        let status = loop {
            self.check_deadline()?;
            match self.child.try_wait()? {
                Some(status) => break status,
                None => std::thread::sleep(Duration::from_micros(200)),
            }
        };
        self.stderr.rewind()?;
        Ok((status, read_text(&self.stderr)?))
    }

    fn check_deadline(&self) -> io::Result<()> {
        self.cancellation.check_cancelled().map_err(io::Error::other)?;
        if Instant::now() > self.deadline { Err(io::ErrorKind::TimedOut.into()) } else { Ok(()) }
    }
}

impl Read for Process {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            self.check_deadline()?;
            if poll(&mut [PollFd::new(&self.stdout, PollFlags::IN)], Some(&POLL_INTERVAL))? > 0 {
                return self.stdout.read(buffer);
            }
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Once the child is reaped its id may be another's.
        if let Ok(None) = self.child.try_wait() {
            let _ = kill_process_group(Pid::from_child(&self.child), Signal::KILL);
            let _ = self.child.wait();
        }
    }
}

fn read_text(stream: impl Read) -> io::Result<String> {
    let mut bytes = Vec::new();
    if stream.take(MAX_OUTPUT_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_OUTPUT_BYTES {
        return Err(io::Error::other(format!("it printed more than {} MiB", MAX_OUTPUT_BYTES >> 20)));
    }
    Ok(String::from_utf8_lossy_owned(bytes))
}

#[derive(Debug)]
pub struct ToolOutput {
    pub program: String,
    pub status: ExitStatus,
    pub stdout: String,
    pub stderr: String,
}

impl ToolOutput {
    /// Turns a non-zero status into an error that quotes the start of both streams.
    pub fn require_success(self) -> Result<ToolOutput, Error> {
        let ToolOutput { program, status, stdout, stderr } = &self;
        if status.success() {
            return Ok(self);
        }
        let printed = format!("{}{}", truncate_message(stdout), truncate_message(stderr));
        Err(Error::Failed(format!("{program} failed ({status}):\n{}", printed.trim_end())))
    }
}

pub fn truncate_message(text: &str) -> &str {
    &text[..text.floor_char_boundary(4000)]
}

/// Runs a compiler or a program to its end. The caller sets the command's standard input.
pub fn run_tool(
    mut command: Command,
    limits: ProcessLimits,
    config: &RunnerConfig,
) -> Result<ToolOutput, Error> {
    limits.apply_to(&mut command);
    let program = command.get_program().display().to_string();
    let mut process = Process::spawn(&mut command, config)?;
    let outcome = read_text(&mut process).and_then(|stdout| Ok((stdout, process.wait_for_exit()?)));
    config.cancellation.check_cancelled()?;
    match outcome {
        Ok((stdout, (status, stderr))) => Ok(ToolOutput { program, status, stdout, stderr }),
        Err(error) if error.kind() == io::ErrorKind::TimedOut => {
            Err(Error::Exhausted(format!("{program} timed out after {} s", config.timeout.as_secs_f64())))
        }
        Err(error) => Err(cannot(&format!("run {program}"))(error)),
    }
}
