//! Results go to standard output; progress and errors go to standard error.

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use dictlab::{Error, Progress};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// A command that gives `Failure` has already said why.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Success,
    Failure,
    Usage,
    Interrupted,
    /// That of the program that `run` ran.
    Program(u8),
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> ExitCode {
        ExitCode::from(match status {
            Status::Success => 0,
            Status::Failure => 1,
            Status::Usage => 2,
            // What a shell gives for Ctrl-C.
            Status::Interrupted => 130,
            Status::Program(code) => code,
        })
    }
}

/// A reader that has gone, such as `head`, is not an error.
pub fn print(text: &str) -> Result<(), Error> {
    let mut stdout = io::stdout();
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::Environment(format!("cannot write to standard output: {error}")))
        }
        _ => Ok(()),
    }
}

/// A line on standard error, in colour only if that is a terminal and NO_COLOR is not set.
pub fn say(text: &str) {
    // If nobody reads it, there is nobody to tell.
    let _ = writeln!(anstream::stderr(), "{text}");
}

pub fn note(text: &str) {
    say(&format!("note: {text}"));
}

pub fn error(error: &Error) {
    match error {
        Error::Compile(error) => say(&error.render(true)),
        // The command has said how far it got.
        Error::Interrupted => {}
        error => complain(&error.to_string()),
    }
}

pub fn complain(message: &str) {
    let style = anstyle::AnsiColor::BrightRed.on_default().bold();
    say(&format!("{style}error{style:#}: {message}"));
}

/// A bar on a terminal, and plain lines elsewhere. The bar goes when the closure is dropped.
///
/// It is drawn only between steps, since a ticking thread would disturb the timing.
pub fn progress() -> impl Fn(Progress) {
    let style =
        ProgressStyle::with_template("{bar:24} {pos}/{len} {wide_msg}").expect("the template is valid");
    let bar = ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear);
    move |Progress { done, total, kernel, activity }| {
        if io::stderr().is_terminal() {
            bar.set_length(total as u64);
            bar.set_position(done as u64);
            bar.set_message(format!("{kernel}: {activity}"));
        } else {
            say(&format!("[{}/{total}] {kernel}: {activity}", done + 1));
        }
    }
}

/// For `map_err` on a results file.
pub fn environment(error: impl ToString) -> Error {
    Error::Environment(error.to_string())
}
