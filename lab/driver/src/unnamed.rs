//! Temporary files that other programs can open, and that no signal can leave behind.

use std::fs::{self, File};
use std::io::{self, Write};
use std::os::fd::AsRawFd;
use std::path::{Path, PathBuf};

/// A file in no folder, which goes when this is dropped or the process ends.
pub struct UnnamedFile {
    _open: File,
    path: PathBuf,
}

impl UnnamedFile {
    pub fn holding(contents: &[u8]) -> io::Result<UnnamedFile> {
        let mut file = tempfile::tempfile()?;
        file.write_all(contents)?;
        let path = fs::canonicalize("/proc/self/fd")?.join(file.as_raw_fd().to_string());
        Ok(UnnamedFile { _open: file, path })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }
}
