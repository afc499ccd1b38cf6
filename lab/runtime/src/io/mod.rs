//! A program's handles, files and command line.

mod device;
mod error;
mod files;
mod handle;
pub mod services;

use std::io::SeekFrom;
use std::mem;
use std::path::Path;

use crate::{Config, Failure, Input, Output};
use device::{Device, SharedBytes};
use error::Cause;
pub use error::IoError;
use files::{Files, Mode};
use handle::{Buffering, Handle};

const STDIN: usize = 0;
const STDOUT: usize = 1;
const STDERR: usize = 2;

/// The message of an error may be endless.
const MESSAGE_LIMIT: usize = 1 << 20;

pub struct Io {
    /// The program's name, then its arguments.
    command_line: Vec<String>,
    input: InputSource,
    /// Standard output and standard error, if they are captured.
    captured: Option<[SharedBytes; 2]>,
    /// A Haskell `Handle` is an index here. An index is not reused within a run.
    handles: Vec<Handle>,
    files: Files,
    /// The path that built code is passing, a character at a time.
    path: String,
    /// The message of the error that is about to be raised.
    message: String,
    /// The strings that the last service returned, which built code reads a character at a time.
    results: Vec<Vec<char>>,
    /// Whether a service has run since the last restart.
    pub is_dirty: bool,
    pub has_read_input: bool,
}

enum InputSource {
    Stdin,
    Bytes(SharedBytes),
    Missing,
}

/// A surrogate is a Haskell `Char`, but UTF-8 has no form for it.
fn to_char(code: u64) -> char {
    char::from_u32(code as u32).unwrap_or(char::REPLACEMENT_CHARACTER)
}

impl Io {
    pub fn new(config: &Config) -> Self {
        let is_captured = config.output == Output::Capture;
        let mut io = Io {
            command_line: [&config.program_name].into_iter().chain(&config.arguments).cloned().collect(),
            input: match &config.input {
                Input::Stdin => InputSource::Stdin,
                Input::Bytes(bytes) => InputSource::Bytes(SharedBytes::new(bytes.clone().into())),
                Input::Missing => InputSource::Missing,
            },
            captured: is_captured.then(Default::default),
            handles: Vec::new(),
            files: Files::new(is_captured),
            path: String::new(),
            message: String::new(),
            results: Vec::new(),
            is_dirty: false,
            has_read_input: false,
        };
        io.handles = io.open_standard_handles().into();
        io
    }

    fn open_input(&self) -> Device {
        match &self.input {
            InputSource::Stdin => Device::standard(libc::STDIN_FILENO),
            InputSource::Bytes(bytes) => Device::memory(bytes),
            InputSource::Missing => Device::MissingInput,
        }
    }

    fn open_standard_handles(&self) -> [Handle; 3] {
        let [output, error_output] = match &self.captured {
            Some(captured) => captured.each_ref().map(Device::memory),
            None => [libc::STDOUT_FILENO, libc::STDERR_FILENO].map(Device::standard),
        };
        let mut handles = [
            Handle::new("<stdin>".into(), self.open_input(), Mode::Read),
            Handle::new("<stdout>".into(), output, Mode::Write),
            Handle::new("<stderr>".into(), error_output, Mode::Write),
        ];
        handles[STDERR].buffering = Buffering::None;
        handles
    }

    /// Closes the files, empties the overlay and the captured output, and rewinds [`Input::Bytes`].
    #[inline(never)]
    pub fn restart(&mut self) -> Result<(), Failure> {
        self.finish()?;
        self.captured.iter().flatten().for_each(|bytes| bytes.borrow_mut().clear());
        self.files.reset();
        self.handles.truncate(STDERR + 1);
        for (index, handle) in self.open_standard_handles().into_iter().enumerate() {
            // Bytes that were read ahead from the process's input cannot be read from it again.
            if index != STDIN || !matches!(self.input, InputSource::Stdin) {
                self.handles[index].replace(handle);
            }
        }
        self.is_dirty = false;
        Ok(())
    }

    /// Flushes every handle and restores the terminal. Returns the first error.
    pub fn finish(&mut self) -> Result<(), Failure> {
        let mut result = Ok(());
        for handle in &mut self.handles {
            handle.restore_terminal();
            result = result.and(handle.flush().map_err(|cause| {
                IoError::new(cause, "hFlush", &handle.name)
                    .map_or_else(|failure| failure, |error| Failure::Output(error.to_string()))
            }));
        }
        result
    }

    /// As [`Io::finish`], for a signal handler: it neither allocates nor reports errors.
    pub fn finish_in_signal_handler(&mut self) {
        for handle in self.handles.iter_mut().filter(|handle| handle.device.get_file().is_some()) {
            handle.restore_terminal();
            let _ = handle.write_output();
        }
    }

    pub fn is_captured(&self) -> bool {
        self.captured.is_some()
    }

    pub fn take_output(&mut self) -> String {
        self.take_captured(STDOUT)
    }

    pub fn take_error_output(&mut self) -> String {
        self.take_captured(STDERR)
    }

    fn take_captured(&mut self, index: usize) -> String {
        let Some(captured) = &self.captured else { return String::new() };
        self.handles[index].device.seek(SeekFrom::Start(0)).expect("memory can seek to its start");
        String::from_utf8_lossy_owned(captured[index - STDOUT].take())
    }

    pub fn set_results<S: AsRef<str>>(&mut self, strings: impl IntoIterator<Item = S>) -> usize {
        self.results = strings.into_iter().map(|string| string.as_ref().chars().collect()).collect();
        self.results.len()
    }

    pub fn push_message(&mut self, code: u64) -> Result<(), Failure> {
        self.message.push(to_char(code));
        if self.message.len() > MESSAGE_LIMIT { Err(self.take_message()) } else { Ok(()) }
    }

    pub fn take_message(&mut self) -> Failure {
        Failure::Error(mem::take(&mut self.message))
    }

    /// A constant can keep a handle from an earlier call of `kernel`, which has been closed since.
    #[inline]
    fn get_handle(&mut self, index: usize) -> Result<&mut Handle, Cause> {
        self.handles.get_mut(index).ok_or(Cause::illegal("handle is closed"))
    }

    /// A prompt must appear before the program waits for the answer, so this may flush standard output.
    #[inline]
    fn get_input_handle(&mut self, index: usize) -> Result<&mut Handle, Cause> {
        if index == STDIN {
            self.has_read_input = true;
            if self.handles[STDIN].get_unread().is_empty() {
                self.handles[STDOUT].flush()?;
            }
        }
        self.get_handle(index)
    }

    fn open_file(&mut self, mode: Mode) -> Result<usize, Cause> {
        // A worker's own standard input carries its requests.
        let is_stdin = mode == Mode::Read && self.path == "/dev/stdin";
        self.has_read_input |= is_stdin;
        let (mut device, lock) = if is_stdin {
            (self.open_input(), None)
        } else {
            self.files.open(Path::new(&self.path), mode)?
        };
        if mode == Mode::Append && device.is_seekable() {
            device.seek(SeekFrom::End(0))?;
        }
        let mut handle = Handle::new(mem::take(&mut self.path).into(), device, mode);
        handle.lock = lock;
        self.handles.push(handle);
        Ok(self.handles.len() - 1)
    }

    fn close(&mut self, index: usize) -> Result<(), Cause> {
        let Some(handle) = self.handles.get_mut(index) else { return Ok(()) };
        handle.lock.take().inspect(|key| self.files.unlock(key));
        handle.close()
    }

    /// Runs `read` on a semi-closed handle, or closes the handle and returns `None` at end of file.
    #[inline]
    fn read_contents<'a, T>(
        &'a mut self,
        index: usize,
        read: impl FnOnce(&'a mut Handle) -> Result<T, Cause>,
    ) -> Result<Option<T>, Cause> {
        let handle = self.get_input_handle(index)?;
        if !handle.is_at_end()? {
            return read(&mut self.handles[index]).map(Some);
        }
        match handle.state {
            handle::State::Closed => Err(Cause::illegal("delayed read on closed handle")),
            _ => self.close(index).map(|()| None),
        }
    }
}
