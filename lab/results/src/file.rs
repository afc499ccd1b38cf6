//! Reading and writing results files.

use std::fs::{self, File, Permissions};
use std::io::{self, Read, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use crate::{FORMAT, Interval, Results};

const MOST_BYTES: u64 = 512 << 20;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot read {}: {source}", path.display())]
    Read { path: PathBuf, source: io::Error },
    #[error("cannot write {}: {source}", path.display())]
    Write { path: PathBuf, source: io::Error },
    #[error("{} is damaged, or is not a results file: {reason}", path.display())]
    Damaged { path: PathBuf, reason: String },
    #[error("{} is in format {found}, and this dictlab reads format {FORMAT}: use a newer dictlab", path.display())]
    Newer { path: PathBuf, found: u32 },
}

impl Results {
    pub fn read(path: &Path) -> Result<Results, Error> {
        let mut bytes = Vec::new();
        let read = File::open(path).and_then(|file| file.take(MOST_BYTES + 1).read_to_end(&mut bytes));
        if read.map_err(|source| Error::Read { path: path.into(), source })? as u64 > MOST_BYTES {
            let reason = format!("it is larger than {} MiB", MOST_BYTES >> 20);
            return Err(Error::Damaged { path: path.into(), reason });
        }
        Results::from_json(&bytes, path)
    }

    /// `path` only names the file in an error.
    pub fn from_json(bytes: &[u8], path: &Path) -> Result<Results, Error> {
        #[derive(Deserialize)]
        #[serde(expecting = "an object with a `format`")]
        struct Header {
            format: u32,
        }
        let damaged = |reason: String| Error::Damaged { path: path.into(), reason };
        let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);

        // The version is read alone, since a newer file need not parse as this one does.
        let Header { format } = serde_json::from_slice(bytes).map_err(|error| damaged(error.to_string()))?;
        match format {
            FORMAT => {}
            0 => return Err(damaged("there is no format 0".into())),
            found => return Err(Error::Newer { path: path.into(), found }),
        }
        let results: Results = serde_json::from_slice(bytes).map_err(|error| damaged(error.to_string()))?;

        // Ratios and logarithmic axes need positive figures.
        for row in &results.results {
            let ratios = row.vs_baseline.iter().flat_map(|ratio| [ratio.ratio, ratio.low, ratio.high]);
            let Interval { median, geometric_mean, low, high } = row.time_ns;
            if ratios.chain([median, geometric_mean, low, high]).any(|x| x <= 0.0) {
                return Err(damaged(format!(
                    "a time of {} under {} is not positive",
                    row.kernel, row.strategy
                )));
            }
        }
        Ok(results)
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("results hold only strings, numbers and lists") + "\n"
    }

    pub fn write(&self, path: &Path) -> Result<(), Error> {
        write_atomically(path, self.to_json().as_bytes())
    }
}

/// Replaces a file in one step, so that a failure or a second writer never leaves half of it.
pub fn write_atomically(path: &Path, contents: &[u8]) -> Result<(), Error> {
    let write = || {
        // Renaming would replace a device or a pipe, and a link in place of its target.
        if path.exists() && !path.is_file() {
            return fs::write(path, contents);
        }
        let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let mut file = tempfile::Builder::new()
            .permissions(Permissions::from_mode(0o666))
            .tempfile_in(path.parent().unwrap_or(&path))
            .map_err(|error| io::Error::from(error.kind()))?;
        file.as_file_mut().write_all(contents)?;
        file.as_file().sync_all()?;
        file.persist(&path).map(drop).map_err(|failure| failure.error)
    };
    write().map_err(|source| Error::Write { path: path.into(), source })
}

/// Joins the runs that one file can hold: those of different kernels, on one machine, with the same
/// options and strategies.
pub fn merge(runs: Vec<Results>) -> Vec<Results> {
    let mut files: Vec<Results> = Vec::new();
    for run in runs {
        let fits = |file: &&mut Results| {
            (&file.machine, &file.options, &file.strategies) == (&run.machine, &run.options, &run.strategies)
                && file.results.iter().all(|old| run.results.iter().all(|new| new.kernel != old.kernel))
                && file.kernels.iter().all(|old| run.kernel(&old.name).is_none())
                && (file.sweep.is_empty() || run.sweep.is_empty())
        };
        let Some(file) = files.iter_mut().find(fits) else {
            files.push(run);
            continue;
        };
        file.command = format!("{}; {}", file.command, run.command);
        file.interrupted |= run.interrupted;
        file.results.extend(run.results);
        file.kernels.extend(run.kernels);
        file.sweep.extend(run.sweep);
        file.failures.extend(run.failures);
        file.notes.extend(run.notes);
    }
    files
}
