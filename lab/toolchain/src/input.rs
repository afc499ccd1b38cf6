//! A program's arguments and standard input.
//!
//! Measuring runs a program hundreds of times, and a pipe can be read once. So the input is copied to a
//! snapshot, which each run reads from the start.

use std::fs::File;
use std::io::{self, Read};
use std::os::fd::AsFd;
use std::os::unix::fs::FileTypeExt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use dictlab_driver::UnnamedFile;
use dictlab_sampler::Error;

/// Each worker holds the whole input in memory.
const MAX_INPUT_BYTES: u64 = 256 << 20;

#[derive(Clone, Debug, Default)]
pub enum StandardInput {
    /// Measuring a program that reads input is an error.
    #[default]
    None,
    File(PathBuf),
    /// This process's own, if that is a pipe or a file and is not empty. It is read only once a program
    /// asks for input, since a caller may never close it.
    Piped,
}

/// Clones share one snapshot.
#[derive(Clone, Default)]
pub struct ProgramInput {
    pub arguments: Vec<String>,
    stdin: StandardInput,
    snapshot: Arc<OnceLock<Result<Option<UnnamedFile>, String>>>,
}

impl ProgramInput {
    pub fn new(stdin: StandardInput, arguments: Vec<String>) -> ProgramInput {
        ProgramInput { arguments, stdin, snapshot: Arc::default() }
    }

    pub fn stdin(&self) -> &StandardInput {
        &self.stdin
    }

    /// Whether a program that has been measured got arguments or standard input.
    pub fn is_empty(&self) -> bool {
        self.arguments.is_empty() && !matches!(self.snapshot.get(), Some(Ok(Some(_))))
    }

    /// The file that a measured run reads as its standard input.
    pub fn get_snapshot(&self) -> Result<Option<&Path>, Error> {
        match self.stdin {
            StandardInput::Piped if self.snapshot.get().is_none() => Ok(None),
            _ => self.take_snapshot(),
        }
    }

    /// Runs `first_run`, and again with the piped input if the program asks for input.
    pub fn supply_on_demand<T>(&self, first_run: impl Fn() -> Result<T, Error>) -> Result<T, Error> {
        match first_run() {
            Err(Error::MissingInput) if self.take_snapshot()?.is_some() => first_run(),
            outcome => outcome,
        }
    }

    fn take_snapshot(&self) -> Result<Option<&Path>, Error> {
        let snapshot = self.snapshot.get_or_init(|| match &self.stdin {
            StandardInput::None => Ok(None),
            StandardInput::File(path) => File::open(path)
                .and_then(read_within_limit)
                .and_then(|bytes| UnnamedFile::holding(&bytes).map(Some))
                .map_err(|error| describe_read_error(path, &error)),
            StandardInput::Piped => {
                copy_piped_input().map_err(|error| format!("cannot read standard input: {error}"))
            }
        });
        match snapshot {
            Ok(file) => Ok(file.as_ref().map(UnnamedFile::path)),
            Err(message) => Err(Error::Environment(message.clone())),
        }
    }
}

pub fn describe_read_error(path: &Path, error: &io::Error) -> String {
    format!("cannot read --stdin {}: {error}", path.display())
}

fn copy_piped_input() -> io::Result<Option<UnnamedFile>> {
    let stdin = File::from(io::stdin().as_fd().try_clone_to_owned()?);
    // A terminal, or /dev/null.
    if stdin.metadata()?.file_type().is_char_device() {
        return Ok(None);
    }
    let bytes = read_within_limit(stdin)?;
    (!bytes.is_empty()).then(|| UnnamedFile::holding(&bytes)).transpose()
}

fn read_within_limit(file: File) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if file.take(MAX_INPUT_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_INPUT_BYTES {
        return Err(io::Error::other(format!(
            "a measured input is limited to {} MiB",
            MAX_INPUT_BYTES >> 20
        )));
    }
    Ok(bytes)
}
