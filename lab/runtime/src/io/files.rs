//! Opens files: the real ones, or an overlay in memory while a program is measured.
//!
//! Note [The overlay]
//! Measuring runs a program hundreds of times, and each run must start from the user's files as they are.
//! So a file that is opened for writing is copied to memory, and later reads of its path see the copy.
//! The overlay is emptied before each run.

use std::collections::BTreeMap;
use std::ffi::CString;
use std::fs::{self, File};
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use super::device::{Device, SharedBytes};
use super::error::{Cause, ErrorType};

/// The constructors of Haskell's `IOMode` in order, then the mode of `openTempFile`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::FromRepr)]
pub enum Mode {
    Read,
    Write,
    Append,
    ReadWrite,
    CreateNew,
}

#[derive(Default)]
pub struct Files {
    /// By canonical path. Without it, writes go to the real files.
    overlay: Option<BTreeMap<PathBuf, SharedBytes>>,
    /// Haskell allows a regular file one writer or any number of readers.
    locks: BTreeMap<PathBuf, Lock>,
}

enum Lock {
    Writer,
    Readers(usize),
}

/// One name for all the paths of a file, which need not exist yet.
fn canonicalize(path: &Path) -> io::Result<PathBuf> {
    fs::canonicalize(path).or_else(|error| match path.file_name() {
        Some(name) if error.kind() == io::ErrorKind::NotFound => {
            let directory = path.parent().filter(|parent| !parent.is_empty()).unwrap_or(Path::new("."));
            Ok(fs::canonicalize(directory)?.join(name))
        }
        _ => Err(error),
    })
}

fn check_writable(path: &Path) -> io::Result<()> {
    let path = CString::new(path.as_os_str().as_bytes())?;
    // SAFETY: `path` is a terminated string.
    match unsafe { libc::access(path.as_ptr(), libc::W_OK) } {
        0 => Ok(()),
        _ => Err(io::Error::last_os_error()),
    }
}

impl Files {
    pub fn new(has_overlay: bool) -> Files {
        Files { overlay: has_overlay.then(BTreeMap::new), locks: BTreeMap::new() }
    }

    pub fn reset(&mut self) {
        *self = Files::new(self.overlay.is_some());
    }

    /// Returns the device, and the key to pass to [`Files::unlock`] if the file was locked.
    pub fn open(&mut self, path: &Path, mode: Mode) -> Result<(Device, Option<PathBuf>), Cause> {
        let key = canonicalize(path)?;
        let metadata = fs::metadata(path).ok();
        if metadata.as_ref().is_some_and(fs::Metadata::is_dir) {
            return Err(Cause::Detected(ErrorType::InappropriateType, "is a directory"));
        }
        let in_overlay = self.overlay.as_ref().is_some_and(|overlay| overlay.contains_key(&key));
        if mode == Mode::CreateNew && (in_overlay || metadata.is_some()) {
            return Err(io::Error::from_raw_os_error(libc::EEXIST).into());
        }
        if let (Some(Lock::Writer), _) | (Some(_), false) = (self.locks.get(&key), mode == Mode::Read) {
            return Err(Cause::Detected(ErrorType::ResourceBusy, "file is locked"));
        }
        let is_regular = metadata.as_ref().is_none_or(fs::Metadata::is_file);
        let device = match &mut self.overlay {
            Some(overlay) if in_overlay => {
                if mode == Mode::Write {
                    overlay[&key].borrow_mut().clear();
                }
                Device::memory(&overlay[&key])
            }
            Some(overlay) if mode != Mode::Read => {
                check_writable(if metadata.is_some() { path } else { key.parent().unwrap_or(&key) })?;
                let bytes = SharedBytes::default();
                if is_regular && metadata.is_some() && mode != Mode::Write {
                    bytes.replace(fs::read(path)?);
                }
                // What is written to a device, such as /dev/null, cannot be read back.
                overlay.extend(is_regular.then(|| (key.clone(), bytes.clone())));
                Device::memory(&bytes)
            }
            _ => Device::File(
                File::options()
                    .read(!matches!(mode, Mode::Write | Mode::Append))
                    .write(mode != Mode::Read)
                    .append(mode == Mode::Append)
                    .truncate(mode == Mode::Write)
                    .create(mode != Mode::Read)
                    .create_new(mode == Mode::CreateNew)
                    .open(path)?,
            ),
        };
        if is_regular {
            let unlocked = if mode == Mode::Read { Lock::Readers(0) } else { Lock::Writer };
            if let Lock::Readers(count) = self.locks.entry(key.clone()).or_insert(unlocked) {
                *count += 1;
            }
        }
        Ok((device, is_regular.then_some(key)))
    }

    pub fn unlock(&mut self, key: &Path) {
        match self.locks.get_mut(key) {
            Some(Lock::Readers(count @ 2..)) => *count -= 1,
            _ => _ = self.locks.remove(key),
        }
    }
}
