//! A temporary copy of the user's files, in which everything is edited, built and run.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use dictlab_advisor::{EditedFile, EditedTree, FileContent, LineOrigin, TextEdit, apply_edits, trace_line};
use dictlab_results::show;
use walkdir::{DirEntry, WalkDir};

use crate::compiler::write_file;
use crate::source::SourceFile;
use crate::{Error, describe_failure};

const MAX_TREE_BYTES: u64 = 2_000_000_000;
const MAX_TREE_FILES: usize = 100_000;

/// Version control, and the output of build tools.
const SKIPPED_DIRECTORIES: [&str; 8] =
    [".git", ".hg", ".jj", "_darcs", ".stack-work", ".direnv", "dist-newstyle", "node_modules"];

/// The edits to each file, whose path is relative to the root.
pub type FileEdits = BTreeMap<PathBuf, Vec<TextEdit>>;

pub struct WorkingCopy {
    /// The user's directory. It is only read.
    pub original_root: PathBuf,
    pub root: PathBuf,
    /// The files that make up the program, relative to either root.
    files: BTreeSet<PathBuf>,
    /// The edits that every build has, but that are not part of any advice.
    pub fixed_edits: FileEdits,
    applied_edits: FileEdits,
    /// The content of each file that was read or edited; `None` if the user has no such file.
    originals: BTreeMap<PathBuf, Option<Vec<u8>>>,
}

/// The files under `directory`. Links are followed, so that no write to a copy can reach an original.
pub fn list_files(directory: &Path) -> Result<Vec<PathBuf>, Error> {
    let is_included = |entry: &DirEntry| {
        let is_skipped = SKIPPED_DIRECTORIES.iter().any(|name| entry.file_name() == *name)
            || entry.path().join("CACHEDIR.TAG").exists()
            || entry.path().join("cache/plan.json").exists();
        entry.depth() == 0 || !is_skipped
    };
    let (mut files, mut total_bytes) = (Vec::new(), 0);
    // A dangling link, a link cycle or an unreadable directory cannot be part of a build that succeeds.
    for entry in WalkDir::new(directory).follow_links(true).into_iter().filter_entry(is_included).flatten() {
        if entry.file_type().is_file() {
            total_bytes += entry.metadata().map_or(0, |metadata| metadata.len());
            files.push(entry.into_path());
        }
        if total_bytes > MAX_TREE_BYTES || files.len() > MAX_TREE_FILES {
            return Err(Error::Usage(format!(
                "{} is too large to copy: it holds more than {} or {} files",
                directory.display(),
                show::bytes(MAX_TREE_BYTES),
                show::count(MAX_TREE_FILES as u64)
            )));
        }
    }
    Ok(files)
}

/// The copy is writable even if the original is not.
pub fn copy_file(original: &Path, destination: &Path) -> Result<(), Error> {
    let copy = || {
        fs::create_dir_all(destination.parent().unwrap_or(destination))?;
        fs::copy(original, destination)?;
        let mode = fs::metadata(destination)?.permissions().mode();
        fs::set_permissions(destination, fs::Permissions::from_mode(mode | 0o600))
    };
    copy().map_err(describe_failure(&format!("copy {}", original.display())))
}

impl WorkingCopy {
    /// `files` are absolute paths under `original_root`.
    pub fn create(original_root: PathBuf, files: &[PathBuf], root: PathBuf) -> Result<WorkingCopy, Error> {
        let files: BTreeSet<PathBuf> =
            files.iter().filter_map(|file| Some(file.strip_prefix(&original_root).ok()?.into())).collect();
        files.iter().try_for_each(|file| copy_file(&original_root.join(file), &root.join(file)))?;
        let (fixed_edits, applied_edits, originals) = Default::default();
        Ok(WorkingCopy { original_root, root, files, fixed_edits, applied_edits, originals })
    }

    /// The counterpart in the copy of an absolute path, if that is under the original root.
    pub fn map_path(&self, original: &Path) -> Option<PathBuf> {
        Some(self.root.join(original.strip_prefix(&self.original_root).ok()?))
    }

    /// The file as it was copied, before any edit.
    pub fn read_original(&mut self, file: &Path) -> Option<&[u8]> {
        let read = || self.files.contains(file).then(|| fs::read(self.root.join(file)).ok()).flatten();
        self.originals.entry(file.into()).or_insert_with(read).as_deref()
    }

    /// `None` for a generated file, and for the input of a preprocessor such as happy.
    pub fn parse_source(&mut self, file: &Path) -> Option<SourceFile> {
        let is_literate = match file.extension()?.to_str()? {
            "hs" | "hsc" => false,
            "lhs" => true,
            _ => return None,
        };
        Some(SourceFile::parse(self.read_original(file)?, is_literate))
    }

    /// Replaces the edits that the copy has. Only files that change are written, so GHC recompiles no others.
    pub fn set_edits(&mut self, edits: &FileEdits) -> Result<(), Error> {
        let mut combined = self.fixed_edits.clone();
        for (file, additions) in edits {
            combined.entry(file.clone()).or_default().extend(additions.iter().cloned());
        }
        let files: BTreeSet<PathBuf> = combined.keys().chain(self.applied_edits.keys()).cloned().collect();
        for file in files {
            if combined.get(&file) == self.applied_edits.get(&file) {
                continue;
            }
            let path = self.root.join(&file);
            match (self.read_original(&file), Vec::from_iter(combined.get(&file).into_iter().flatten())) {
                (None, edits) if edits.is_empty() => {
                    fs::remove_file(path).map_err(describe_failure("undo an edit"))?
                }
                (original, edits) => write_file(&path, apply_edits(original.unwrap_or_default(), &edits))?,
            }
        }
        self.applied_edits = combined;
        Ok(())
    }

    /// The origin of a line of the copy, and the edit that inserted it.
    pub fn trace_line(&self, file: &Path, line: u32) -> (u32, Option<&TextEdit>) {
        let edits = Vec::from_iter(self.applied_edits.get(file).into_iter().flatten());
        let LineOrigin { line, edit_index } = trace_line(&edits, line);
        (line, edit_index.map(|index| edits[index]))
    }

    /// The user's files with `edits` applied.
    pub fn create_tree(&mut self, edits: &FileEdits) -> EditedTree {
        let paths: BTreeSet<PathBuf> = self.files.iter().chain(edits.keys()).cloned().collect();
        let create_file = |path: PathBuf| {
            let content = edits.get(&path).map_or(FileContent::Unchanged, |edits| {
                let original = self.read_original(&path).map(Vec::from);
                let edited = apply_edits(original.as_deref().unwrap_or_default(), &Vec::from_iter(edits));
                FileContent::Edited { original, edited }
            });
            let original_path = self.files.contains(&path).then(|| self.original_root.join(&path));
            EditedFile { path, original_path, content }
        };
        EditedTree { files: paths.into_iter().map(create_file).collect(), root: self.original_root.clone() }
    }
}
