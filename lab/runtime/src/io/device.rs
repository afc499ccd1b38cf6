//! What a handle reads and writes: a file descriptor, or bytes in memory.

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::mem::ManuallyDrop;
use std::os::fd::{AsRawFd, FromRawFd, RawFd};
use std::rc::Rc;

use super::error::Cause;
use crate::{Failure, Size, signals};

/// The largest size of captured output, and of a file in the overlay.
const MEMORY_LIMIT: usize = 256 << 20;

pub type SharedBytes = Rc<RefCell<Vec<u8>>>;

pub enum Device {
    File(File),
    /// A standard stream of the process, which outlives the handle.
    Standard(ManuallyDrop<File>),
    Memory {
        bytes: SharedBytes,
        position: usize,
    },
    /// See [`crate::Input::Missing`].
    MissingInput,
    Closed,
}

fn check_memory_limit(length: usize) -> Result<(), Failure> {
    match length {
        ..=MEMORY_LIMIT => Ok(()),
        _ => Err(Failure::Output(format!("there is more than {}", Size(MEMORY_LIMIT)))),
    }
}

impl Device {
    pub fn standard(descriptor: RawFd) -> Device {
        // SAFETY: the standard descriptors stay open while the process lives, and this never closes them.
        Device::Standard(ManuallyDrop::new(unsafe { File::from_raw_fd(descriptor) }))
    }

    pub fn memory(bytes: &SharedBytes) -> Device {
        Device::Memory { bytes: bytes.clone(), position: 0 }
    }

    pub fn get_file(&self) -> Option<&File> {
        match self {
            Device::File(file) => Some(file),
            Device::Standard(file) => Some(file),
            _ => None,
        }
    }

    pub fn is_seekable(&self) -> bool {
        match self.get_file() {
            Some(file) => file.metadata().is_ok_and(|metadata| metadata.is_file()),
            None => matches!(self, Device::Memory { .. }),
        }
    }

    /// Appends at most `limit` bytes to `buffer`, and returns their count, which is 0 at end of file.
    pub fn read(&mut self, buffer: &mut Vec<u8>, limit: usize) -> Result<usize, Cause> {
        let start = buffer.len();
        match self {
            Device::Memory { bytes, position } => {
                let bytes = bytes.borrow();
                let rest = bytes.get(*position..).unwrap_or_default();
                buffer.extend_from_slice(&rest[..rest.len().min(limit)]);
                *position += buffer.len() - start;
            }
            Device::MissingInput => return Err(Failure::MissingInput.into()),
            _ if let Some(mut file) = self.get_file() => {
                buffer.resize(start + limit, 0);
                let result = signals::retry_interrupted(|| file.read(&mut buffer[start..]));
                buffer.truncate(start + result.as_ref().map_or(0, |count| *count));
                result?;
            }
            _ => {}
        }
        Ok(buffer.len() - start)
    }

    /// On a file descriptor it does not allocate, so a signal handler may call it.
    pub fn write(&mut self, data: &[u8]) -> Result<(), Cause> {
        match self {
            Device::Memory { bytes, position } => {
                let (mut bytes, end) = (bytes.borrow_mut(), *position + data.len());
                check_memory_limit(end)?;
                if end > bytes.len() {
                    bytes.resize(end, 0);
                }
                bytes[*position..end].copy_from_slice(data);
                *position = end;
            }
            _ if let Some(mut file) = self.get_file() => file.write_all(data)?,
            _ => {}
        }
        Ok(())
    }

    pub fn seek(&mut self, target: SeekFrom) -> Result<u64, Cause> {
        match self {
            Device::Memory { bytes, position } => {
                let (base, offset) = match target {
                    SeekFrom::Start(offset) => (0, offset as i64),
                    SeekFrom::Current(offset) => (*position, offset),
                    SeekFrom::End(offset) => (bytes.borrow().len(), offset),
                };
                let moved = (base as i64).checked_add(offset).and_then(|sum| sum.try_into().ok());
                *position = moved.ok_or_else(|| io::Error::from_raw_os_error(libc::EINVAL))?;
                Ok(*position as u64)
            }
            _ if let Some(mut file) = self.get_file() => Ok(file.seek(target)?),
            _ => Ok(0),
        }
    }

    pub fn get_size(&self) -> Result<u64, Cause> {
        match self {
            Device::Memory { bytes, .. } => Ok(bytes.borrow().len() as u64),
            _ if let Some(file) = self.get_file() => Ok(file.metadata()?.len()),
            _ => Ok(0),
        }
    }

    pub fn set_size(&mut self, size: u64) -> Result<(), Cause> {
        match self {
            Device::Memory { bytes, .. } => {
                check_memory_limit(size as usize)?;
                bytes.borrow_mut().resize(size as usize, 0);
            }
            _ if let Some(file) = self.get_file() => file.set_len(size)?,
            _ => {}
        }
        Ok(())
    }

    /// Whether a read would not block, after waiting up to `timeout_ms`; a negative timeout is unlimited.
    pub fn wait_until_readable(&self, timeout_ms: i32) -> io::Result<bool> {
        let Some(file) = self.get_file() else { return Ok(true) };
        let mut request = libc::pollfd { fd: file.as_raw_fd(), events: libc::POLLIN, revents: 0 };
        // SAFETY: `request` is one valid entry.
        signals::retry_interrupted(|| match unsafe { libc::poll(&mut request, 1, timeout_ms) } {
            ..0 => Err(io::Error::last_os_error()),
            ready_count => Ok(ready_count > 0),
        })
    }

    /// The settings of a terminal; any other device has none.
    pub fn get_terminal_settings(&self) -> Option<libc::termios> {
        let mut settings = std::mem::MaybeUninit::zeroed();
        // SAFETY: `tcgetattr` fills `settings`, for which all zeros is valid too.
        unsafe {
            (libc::tcgetattr(self.get_file()?.as_raw_fd(), settings.as_mut_ptr()) == 0)
                .then(|| settings.assume_init())
        }
    }

    pub fn set_terminal_settings(&self, settings: &libc::termios) {
        if let Some(file) = self.get_file() {
            // SAFETY: `settings` is valid, and the call only reads it.
            unsafe { libc::tcsetattr(file.as_raw_fd(), libc::TCSANOW, settings) };
        }
    }
}
