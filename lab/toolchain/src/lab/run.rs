//! Runs a program once, on this process's standard streams.

use std::fs::File;
use std::os::unix::process::ExitStatusExt;
use std::time::Duration;

use dictlab_driver::{Entry, Request, Strategy, UnnamedFile};
use dictlab_low::Op;
use dictlab_sampler::{ProcessLimits, Runner, Worker, cannot};
use dictlab_worker::Task;
use rustix::process::Signal;

use super::LabProgram;
use crate::input::describe_read_error;
use crate::{Error, StandardInput, Workload};

/// Well under what LLVM takes to optimise a small program.
const TRIAL_TIMEOUT: Duration = Duration::from_millis(40);

#[derive(Clone, Copy, Debug, Default)]
pub struct RunOptions {
    /// Print `kernel size` in place of running `main`.
    pub size: Option<i64>,
    /// Skip LLVM's optimiser for a program that soon ends without it.
    pub quick_start: bool,
}

/// Returns the program's exit status. A program that fails has printed why.
pub fn run_program(workload: &Workload, strategy: &Strategy, options: RunOptions) -> Result<u8, Error> {
    let (name, size, config) = (&workload.target.name, options.size, &workload.config);
    let entry = match (workload.entry, size) {
        (Entry::Kernel, Some(_)) => Entry::Kernel,
        (Entry::Main, Some(_)) => {
            return Err(Error::Usage(format!(
                "--size needs `kernel :: Int -> r`, and {name} has only `main`"
            )));
        }
        (_, None) if workload.require_checked()?.has_main() => Entry::Main,
        (_, None) => {
            return Err(Error::Usage(format!("{name} has no `main`: pass --size N to run `kernel N`")));
        }
    };
    let stdin = match config.input.stdin() {
        StandardInput::File(path) => {
            Some(File::open(path).map_err(|error| Error::Environment(describe_read_error(path, &error)))?)
        }
        StandardInput::None | StandardInput::Piped => None,
    };
    let build =
        |unoptimised| LabProgram::build(workload, strategy, &Request { unoptimised, ..Request::new(entry) });
    let program = match options.quick_start.then(|| build(true)).transpose()? {
        Some(program) if !has_external_effects(&program) && ends_within_trial(&program, size) => program,
        _ => build(false)?,
    };
    let library = link_unnamed(&program)?;

    // The limit is on processor time, so that waiting for input or for a pager does not count.
    let cpu_seconds = config.limits.timeout.map(|timeout| timeout.as_secs_f64().ceil() as u64);
    let mut job = program.create_job(Task::Run { size }, library.path());
    job.limits = ProcessLimits { cpu_seconds, allows_flush: true, ..job.limits };
    let mut command = config.create_worker_command(&job)?;
    if let Some(file) = stdin {
        command.stdin(file);
    }
    let status = command.status().map_err(cannot("start a worker"))?;
    match (status.code(), cpu_seconds) {
        (Some(code), _) => Ok(code as u8),
        (None, Some(seconds)) if status.signal() == Some(Signal::XCPU.as_raw()) => {
            Err(dictlab_sampler::Error::timed_out(Duration::from_secs(seconds)).into())
        }
        (None, _) => Err(Error::Environment(format!("the worker was killed ({status})"))),
    }
}

/// Such a program gets no trial, so that each of its effects happens once.
fn has_external_effects(program: &LabProgram) -> bool {
    let blocks = program.built.program.functions.iter().flat_map(|function| &function.blocks);
    blocks
        .flat_map(|block| &block.instructions)
        .any(|each| matches!(each.op, Op::Service(service, _) if service.has_external_effect()))
}

/// The trial's output is discarded.
fn ends_within_trial(program: &LabProgram, size: Option<i64>) -> bool {
    let run_trial = || {
        let (library, config) = (link_unnamed(program)?, &program.config);
        let command = config.create_worker_command(&program.create_job(Task::Serve, library.path()))?;
        Worker::spawn(command, &config.runner_config().with_timeout(TRIAL_TIMEOUT))?.read_output(size)
    };
    matches!(run_trial(), Ok(_) | Err(dictlab_sampler::Error::Failed(_)))
}

/// Nothing here catches Ctrl-C, so a file with a name could be left behind.
fn link_unnamed(program: &LabProgram) -> Result<UnnamedFile, dictlab_sampler::Error> {
    let file = UnnamedFile::holding(&[]).map_err(cannot("make a temporary file"))?;
    program.link_library_to(file.path(), None).map(|()| file)
}
