//! Loading built code and calling it.

use std::fs::{self, File};
use std::io::{self, Write};
use std::os::fd::AsFd;
use std::process::exit;

use dictlab_runtime::{Config, Failure, Input, Output, Program, Usage};
use dictlab_sampler::protocol::{Request, Status, Verb, write_reply};

use crate::Job;

fn load_program(job: &Job, config: Config) -> io::Result<Program> {
    let config = Config {
        heap_limit: job.heap_bytes,
        stress: job.gc_stress,
        program_name: job.program_name.clone(),
        arguments: job.arguments.clone(),
        ..config
    };
    let program = Program::load(&job.library, config);
    // An unnamed file cannot be removed, and need not be.
    let _ = fs::remove_file(&job.library);
    program.map_err(|error| io::Error::other(error.to_string()))
}

fn load_for_measuring(job: &Job, on_failure: fn(Failure) -> !) -> io::Result<Program> {
    let input = job.stdin.as_ref().map(fs::read).transpose()?.map_or(Input::Missing, Input::Bytes);
    load_program(job, Config { input, output: Output::Capture, on_failure, ..Config::default() })
}

fn call_entry(program: &mut Program, size: Option<i64>, calls: u64) -> Usage {
    match size {
        Some(size) => program.run_kernel(size, calls),
        None => program.run_main(calls),
    }
}

pub fn run_once(job: &Job, size: Option<i64>) -> io::Result<()> {
    let mut program = load_program(job, Config { on_failure: print_failure, ..Config::default() })?;
    if let Some(size) = size {
        program.run_kernel_once(size);
        program.print_result();
    } else {
        program.run_main(1);
    }
    Ok(())
}

pub fn run_counted(job: &Job, size: Option<i64>) -> io::Result<()> {
    let mut program = load_for_measuring(job, print_failure)?;
    program.warm_up(size);
    call_entry(&mut program, size, 1);
    Ok(())
}

pub fn serve_requests(job: &Job) -> io::Result<()> {
    let mut program = load_for_measuring(job, reply_failure)?;
    // Unbuffered, so that a reply is one write and wakes the lab once.
    let replies = File::from(io::stdout().as_fd().try_clone_to_owned()?);
    write_reply(&replies, Status::Ok, "")?;
    for line in io::stdin().lines() {
        let Request { verb, size, calls } = Request::parse(&line?).ok_or(io::ErrorKind::InvalidData)?;
        let text = match verb {
            Verb::Show => {
                program.take_output();
                call_entry(&mut program, size, 1);
                if size.is_some() {
                    program.print_result();
                }
                program.take_output()
            }
            Verb::Time => {
                let Usage { elapsed, allocated_bytes, collector_time, .. } =
                    call_entry(&mut program, size, calls);
                format!("{} {allocated_bytes} {}", elapsed.as_nanos(), collector_time.as_nanos())
            }
            Verb::Count => {
                call_entry(&mut program, size, calls);
                program.take_counters().iter().map(u64::to_string).collect::<Vec<_>>().join(" ")
            }
        };
        write_reply(&replies, Status::Ok, &text)?;
    }
    Ok(())
}

fn describe_failure(failure: &Failure) -> (Status, String) {
    match failure {
        Failure::HeapExhausted { .. } => {
            (Status::Exhausted, format!("{failure}\n  = --max-heap raises the limit"))
        }
        Failure::StackExhausted { .. } | Failure::Cycle(_) => (Status::Exhausted, failure.to_string()),
        Failure::MissingInput => (Status::MissingInput, failure.to_string()),
        _ => (Status::Failed, failure.to_string()),
    }
}

fn print_failure(failure: Failure) -> ! {
    match failure {
        Failure::OutputClosed => exit(0),
        Failure::Exit(status) => exit(status),
        _ => {}
    }
    // If nobody reads the message, the status still tells.
    let _ = writeln!(io::stderr(), "error: {}", describe_failure(&failure).1);
    exit(1)
}

fn reply_failure(failure: Failure) -> ! {
    let (status, message) = describe_failure(&failure);
    let _ = write_reply(io::stdout(), status, &message);
    exit(1)
}
