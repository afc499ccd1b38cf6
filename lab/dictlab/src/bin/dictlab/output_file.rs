//! Files that an option names as output. Such a file replaces only an earlier output of its kind, and is
//! checked before anything is measured.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use dictlab::Error;
use dictlab::results::Results;
use serde::de::IgnoredAny;

/// Ends each page, table and chart, so that the next run can tell them from the user's own files. It is a
/// comment in HTML, Markdown and SVG alike.
const SIGNATURE: &str = "<!-- Written by dictlab, which replaces this file. -->";

pub fn add_signature(text: &str) -> String {
    format!("{}\n\n{SIGNATURE}\n", text.trim_end())
}

#[derive(Clone, Copy)]
pub enum OutputKind {
    Results,
    Csv,
    Advice,
    Profile,
    Patch,
    Page,
}

impl OutputKind {
    fn description(self) -> &'static str {
        match self {
            OutputKind::Results => "a results file",
            OutputKind::Csv => "a CSV file of results",
            OutputKind::Advice => "a file of advice",
            OutputKind::Profile => "a profile",
            OutputKind::Patch => "a patch that dictlab wrote",
            OutputKind::Page => "a page that dictlab wrote",
        }
    }

    pub fn recognizes(self, path: &Path) -> bool {
        let Ok(mut file) = File::open(path).map(BufReader::new) else { return false };
        if file.fill_buf().is_ok_and(|start| start.starts_with("\u{feff}".as_bytes())) {
            file.consume("\u{feff}".len());
        }
        match self {
            OutputKind::Results => has_json_keys(file, &["format", "machine", "results"]),
            OutputKind::Advice => has_json_keys(file, &["frontier", "pragmas", "machine"]),
            OutputKind::Profile => has_json_keys(file, &["profile_format", "functions"]),
            OutputKind::Patch => has_prefix(file, "# Written by dictlab advise"),
            OutputKind::Page => io::read_to_string(file).is_ok_and(|text| text.contains(SIGNATURE)),
            OutputKind::Csv => has_prefix(file, "kernel,size,strategy,time_ns,"),
        }
    }
}

fn has_json_keys(file: impl Read, keys: &[&str]) -> bool {
    let object = serde_json::from_reader::<_, std::collections::HashMap<String, IgnoredAny>>(file);
    object.is_ok_and(|object| keys.iter().all(|key| object.contains_key(*key)))
}

fn has_prefix(file: impl Read, prefix: &str) -> bool {
    io::read_to_string(file.take(prefix.len() as u64)).is_ok_and(|start| start == prefix)
}

pub fn is_stdout(path: &Path) -> bool {
    path == Path::new("-")
}

/// The same for every spelling of a file's path, whether or not the file exists.
pub fn resolve_path(path: &Path) -> PathBuf {
    let resolve_parent =
        || Some(fs::canonicalize(std::path::absolute(path).ok()?.parent()?).ok()?.join(path.file_name()?));
    fs::canonicalize(path).ok().or_else(resolve_parent).unwrap_or_else(|| path.into())
}

/// Checks the file that `option` names. An empty file, as `mktemp` makes, may be replaced.
pub fn check_output_file(option: &str, path: &Path, kind: OutputKind) -> Result<(), Error> {
    if is_stdout(path) {
        return Ok(());
    }
    if path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0) && !kind.recognizes(path) {
        let (path, description) = (path.display(), kind.description());
        return Err(Error::Usage(format!(
            "{option} would replace {path}, which is not {description}: name another file, or remove it"
        )));
    }
    check_writable(path, 1)
}

/// Writes `byte_count` bytes beside `path`, since a full disk still lets an empty file be created.
pub fn check_writable(path: &Path, byte_count: usize) -> Result<(), Error> {
    let refuse = |reason: String| Error::Environment(format!("cannot write {}: {reason}", path.display()));
    if path.is_dir() {
        return Err(refuse("it is a directory".into()));
    }
    if path.exists() && !path.is_file() {
        return Ok(());
    }
    let probe = tempfile::tempfile_in(resolve_path(path).with_file_name("."));
    probe
        .and_then(|mut file| file.write_all(&vec![1; byte_count]))
        .map_err(|error| refuse(error.kind().to_string()))
}

/// After `error` kept `results` from their file, saves them elsewhere and adds the path to the error.
pub fn rescue_results(results: &Results, error: Error) -> Error {
    let json = results.to_json();
    let save_in = |directory: PathBuf| -> io::Result<PathBuf> {
        let mut file =
            tempfile::Builder::new().prefix("dictlab-results-").suffix(".json").tempfile_in(directory)?;
        file.write_all(json.as_bytes())?;
        Ok(file.keep()?.1)
    };
    // /dev/shm is in memory, so it has room when the only disk is full.
    match [std::env::temp_dir(), "/dev/shm".into()].into_iter().find_map(|directory| save_in(directory).ok())
    {
        Some(path) => Error::Environment(format!(
            "{error}\n  = the results are saved in {}, which `report --from` reads",
            path.display()
        )),
        None => error,
    }
}
