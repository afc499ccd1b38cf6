//! The directory that `report` and `slides` write to. Nothing in it is deleted, only the lab's own files
//! are replaced, and one command at a time uses it.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use dictlab::Error;
use dictlab::results::{Results, write_atomically};

use crate::output::{self, environment};
use crate::output_file::{OutputKind, add_signature, check_writable};

const RESULTS: &str = "results.json";
const PREVIOUS_RESULTS: &str = "results-previous.json";

/// What the page and results of one small kernel take. With less, measuring would be in vain.
const MIN_FREE_BYTES: usize = 256 << 10;

/// Runs that cannot share a file go on in `results-2.json` and so on.
pub fn name_results_file(index: usize) -> String {
    if index == 0 { RESULTS.into() } else { format!("results-{}.json", index + 1) }
}

pub struct OutputDirectory {
    path: PathBuf,
    page: &'static str,
    _lock: Option<File>,
}

impl OutputDirectory {
    pub fn claim(path: &Path, page: &'static str) -> Result<OutputDirectory, Error> {
        create_directory(path)?;
        let lock = lock_directory(path);
        if let Some(file) = [path.join(page), path.join(RESULTS)].iter().find(|file| is_foreign(file)) {
            let file = file.display();
            return Err(environment(format!(
                "dictlab did not write {file}: move it, or choose another --out"
            )));
        }
        check_writable(&path.join(page), MIN_FREE_BYTES)?;
        Ok(OutputDirectory { path: path.into(), page, _lock: lock })
    }

    /// The results that these replace are kept, since measuring cannot bring them back.
    pub fn write_results(&self, files: &[Results]) -> Result<(), Error> {
        let first = files[0].to_json();
        let path = self.path.join(RESULTS);
        if path.is_file()
            && let Some(old) = fs::read_to_string(path).ok().filter(|old| *old != first)
        {
            self.write_optional(PREVIOUS_RESULTS, &old)?;
        }
        self.write_file(RESULTS, &first)?;
        let mut others = files.iter().enumerate().skip(1);
        others.try_for_each(|(index, file)| self.write_optional(&name_results_file(index), &file.to_json()))
    }

    /// Gives the page's path.
    pub fn write_page(&self, html: &str) -> Result<PathBuf, Error> {
        self.write_file(self.page, &add_signature(html)).map(|()| self.path.join(self.page))
    }

    /// For a file that the command can do without.
    pub fn write_optional(&self, name: &str, text: &str) -> Result<(), Error> {
        let file = self.path.join(name);
        if is_foreign(&file) {
            output::note(&format!("dictlab did not write {}, so it is unchanged", file.display()));
            return Ok(());
        }
        self.write_file(name, text)
    }

    /// For a file that the user may edit. It is replaced only if `is_unedited` accepts its text.
    pub fn write_unless_edited(
        &self,
        name: &str,
        text: &str,
        is_unedited: fn(&str) -> bool,
    ) -> Result<(), Error> {
        let file = self.path.join(name);
        let is_replaceable = !file.is_file() || fs::read_to_string(file).is_ok_and(|old| is_unedited(&old));
        if is_replaceable { self.write_file(name, text) } else { Ok(()) }
    }

    fn write_file(&self, name: &str, text: &str) -> Result<(), Error> {
        let file = self.path.join(name);
        create_directory(file.parent().unwrap_or(&self.path))?;
        write_atomically(&file, text.as_bytes()).map_err(environment)
    }
}

fn create_directory(directory: &Path) -> Result<(), Error> {
    fs::create_dir_all(directory)
        .map_err(|error| environment(format!("cannot make {}: {error}", directory.display())))
}

/// Waits for any other command, so that the page and the results come from one run. Where the file
/// system has no locks, each file is still replaced whole.
fn lock_directory(directory: &Path) -> Option<File> {
    let file = File::open(directory).ok()?;
    if let Err(TryLockError::WouldBlock) = file.try_lock() {
        output::say(&format!("waiting for another dictlab to finish with {}", directory.display()));
        file.lock().ok()?;
    }
    Some(file)
}

fn is_foreign(file: &Path) -> bool {
    let is_json = file.extension().is_some_and(|extension| extension == "json");
    file.is_file() && !(if is_json { OutputKind::Results } else { OutputKind::Page }).recognizes(file)
}
