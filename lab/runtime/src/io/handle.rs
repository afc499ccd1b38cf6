//! A Haskell `Handle`: a device, its buffers and its text encoding.

use std::borrow::Cow;
use std::io::{self, SeekFrom};
use std::path::PathBuf;

use super::device::Device;
use super::error::{Cause, ErrorType};
use super::files::Mode;
use crate::Failure;

const BUFFER_BYTES: usize = 32 << 10;
const INVALID_BYTES: Cause = Cause::Detected(ErrorType::InvalidArgument, "invalid byte sequence");

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    Open,
    /// `hGetContents` owns the rest of the input.
    SemiClosed,
    Closed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Buffering {
    None,
    Line,
    /// With the size that the program asked for, if any. It does not change the size of the buffer.
    Block(Option<u64>),
}

pub struct Handle {
    pub name: Cow<'static, str>,
    pub device: Device,
    pub mode: Mode,
    pub state: State,
    pub buffering: Buffering,
    /// A character is one byte. Otherwise text is UTF-8, whatever the locale.
    pub is_binary: bool,
    /// The key of the file's lock.
    pub lock: Option<PathBuf>,
    pub closes_on_unwind: bool,
    /// The terminal's settings before the program changed them.
    saved_terminal: Option<libc::termios>,
    input: Vec<u8>,
    /// How many bytes of `input` the program has read.
    consumed: usize,
    output: Vec<u8>,
}

impl Handle {
    pub fn new(name: Cow<'static, str>, device: Device, mode: Mode) -> Handle {
        let is_terminal = device.get_terminal_settings().is_some();
        Handle {
            name,
            device,
            mode,
            state: State::Open,
            buffering: if is_terminal { Buffering::Line } else { Buffering::Block(None) },
            is_binary: false,
            lock: None,
            closes_on_unwind: false,
            saved_terminal: None,
            input: Vec::new(),
            consumed: 0,
            output: Vec::new(),
        }
    }

    /// Becomes `new`, but keeps its buffers' memory, so that a timed run does not allocate them again.
    pub fn replace(&mut self, new: Handle) {
        let old = std::mem::replace(self, new);
        (self.input, self.output) = (old.input, old.output);
        self.input.clear();
        self.output.clear();
    }

    pub fn is_readable(&self) -> bool {
        !matches!(self.mode, Mode::Write | Mode::Append)
    }

    #[inline]
    pub fn check_open(&self) -> Result<(), Cause> {
        match self.state {
            State::Open => Ok(()),
            State::SemiClosed => Err(Cause::illegal("handle is semi-closed")),
            State::Closed => Err(Cause::illegal("handle is closed")),
        }
    }

    pub fn begin_read(&mut self) -> Result<(), Cause> {
        self.check_open()?;
        if self.is_readable() { self.flush() } else { Err(Cause::illegal("handle is not open for reading")) }
    }

    #[inline]
    pub fn begin_write(&mut self) -> Result<(), Cause> {
        self.check_open()?;
        match self.mode {
            Mode::Read => Err(Cause::illegal("handle is not open for writing")),
            _ if self.input.is_empty() => Ok(()),
            _ => self.discard_input(),
        }
    }

    /// Makes the device's position the program's.
    pub fn begin_seek(&mut self) -> Result<(), Cause> {
        self.check_open()?;
        if self.mode == Mode::Append || !self.device.is_seekable() {
            return Err(Cause::illegal("handle is not seekable"));
        }
        self.flush()?;
        self.discard_input()
    }

    fn discard_input(&mut self) -> Result<(), Cause> {
        if self.device.is_seekable() {
            self.device.seek(SeekFrom::Current(-(self.get_unread().len() as i64)))?;
            self.input.clear();
            self.consumed = 0;
        }
        Ok(())
    }

    #[inline]
    pub fn get_unread(&self) -> &[u8] {
        &self.input[self.consumed..]
    }

    /// Reads more bytes from the device; `false` at end of file.
    pub fn fill(&mut self) -> Result<bool, Cause> {
        self.input.drain(..std::mem::take(&mut self.consumed));
        Ok(self.device.read(&mut self.input, BUFFER_BYTES)? > 0)
    }

    #[inline]
    pub fn is_at_end(&mut self) -> Result<bool, Cause> {
        Ok(self.get_unread().is_empty() && !self.fill()?)
    }

    /// The next character and its length in bytes, without consuming it.
    #[inline]
    pub fn peek_char(&mut self) -> Result<Option<(char, usize)>, Cause> {
        if self.is_at_end()? {
            return Ok(None);
        }
        let first = self.get_unread()[0];
        if first.is_ascii() || self.is_binary {
            return Ok(Some((first.into(), 1)));
        }
        let length = first.leading_ones().min(4) as usize;
        while self.get_unread().len() < length && self.fill()? {}
        let text = self.get_unread().get(..length).and_then(|bytes| str::from_utf8(bytes).ok());
        Ok(Some((text.and_then(|text| text.chars().next()).ok_or(INVALID_BYTES)?, length)))
    }

    #[inline]
    pub fn read_char(&mut self) -> Result<Option<char>, Cause> {
        let Some((character, length)) = self.peek_char()? else { return Ok(None) };
        self.consumed += length;
        Ok(Some(character))
    }

    /// At most `limit` bytes, and none only at end of file.
    pub fn read_bytes(&mut self, limit: usize) -> Result<&[u8], Cause> {
        self.is_at_end()?;
        let start = self.consumed;
        self.consumed += self.get_unread().len().min(limit);
        Ok(&self.input[start..self.consumed])
    }

    /// The bytes before the next newline, which is consumed. A line longer than `heap_limit` is fatal.
    pub fn read_line(&mut self, heap_limit: usize) -> Result<Vec<u8>, Cause> {
        let mut line = Vec::new();
        while !self.is_at_end()? {
            let newline = self.get_unread().iter().position(|&byte| byte == b'\n');
            line.extend_from_slice(self.read_bytes(newline.map_or(usize::MAX, |index| index + 1))?);
            if newline.is_some() {
                line.pop();
                return Ok(line);
            } else if line.len() > heap_limit {
                return Err(Failure::HeapExhausted { limit: heap_limit }.into());
            }
        }
        if line.is_empty() { Err(Cause::END_OF_FILE) } else { Ok(line) }
    }

    pub fn decode(&self, bytes: &[u8]) -> Result<Vec<char>, Cause> {
        match self.is_binary {
            true => Ok(bytes.iter().map(|&byte| byte.into()).collect()),
            false => Ok(str::from_utf8(bytes).map_err(|_| INVALID_BYTES)?.chars().collect()),
        }
    }

    #[inline]
    pub fn write_char(&mut self, character: char) -> Result<(), Cause> {
        match character.is_ascii() || self.is_binary {
            true => self.output.push(character as u8),
            false => self.output.extend_from_slice(character.encode_utf8(&mut [0; 4]).as_bytes()),
        }
        self.flush_if_due(character == '\n')
    }

    pub fn write_bytes(&mut self, bytes: &[u8]) -> Result<(), Cause> {
        self.output.extend_from_slice(bytes);
        self.flush_if_due(true)
    }

    #[inline]
    fn flush_if_due(&mut self, ends_line: bool) -> Result<(), Cause> {
        let is_due = match self.buffering {
            Buffering::None => true,
            Buffering::Line => ends_line,
            Buffering::Block(_) => false,
        };
        if is_due || self.output.len() >= BUFFER_BYTES { self.flush() } else { Ok(()) }
    }

    pub fn flush(&mut self) -> Result<(), Cause> {
        match (self.write_output(), &self.device) {
            (Err(Cause::System(error)), Device::Standard(_)) => Err(match error.kind() {
                io::ErrorKind::BrokenPipe => Failure::OutputClosed.into(),
                _ => Failure::Output(error.to_string()).into(),
            }),
            (result, _) => result,
        }
    }

    /// On a file descriptor it does not allocate, so a signal handler may call it.
    pub fn write_output(&mut self) -> Result<(), Cause> {
        if self.output.is_empty() {
            return Ok(());
        }
        let result = self.device.write(&self.output);
        self.output.clear();
        result
    }

    /// Sets or clears a local mode of a terminal, such as `ECHO`. Other devices have none.
    pub fn set_terminal_flag(&mut self, flag: libc::tcflag_t, is_set: bool) {
        let Some(mut settings) = self.device.get_terminal_settings() else { return };
        self.saved_terminal.get_or_insert(settings);
        settings.c_lflag = if is_set { settings.c_lflag | flag } else { settings.c_lflag & !flag };
        self.device.set_terminal_settings(&settings);
    }

    pub fn restore_terminal(&mut self) {
        self.saved_terminal.take().inspect(|settings| self.device.set_terminal_settings(settings));
    }

    /// A lazy read can still consume the input that was buffered, as in GHC.
    pub fn close(&mut self) -> Result<(), Cause> {
        let result = self.flush();
        self.restore_terminal();
        self.input = if self.state == State::Open { Vec::new() } else { self.get_unread().to_vec() };
        (self.state, self.device, self.consumed, self.output) =
            (State::Closed, Device::Closed, 0, Vec::new());
        result
    }
}
