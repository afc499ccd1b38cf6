//! A program with the advice applied, as a copy or as a patch.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use dictlab_results::write_atomically;
use similar::TextDiff;

/// Marks a directory that holds an earlier copy, whose files may be replaced.
const MARKER_FILE: &str = ".dictlab-advice";

#[derive(Clone, Debug, Default)]
pub struct EditedTree {
    /// The directory to which the files' paths are relative.
    pub root: PathBuf,
    pub files: Vec<EditedFile>,
}

#[derive(Clone, Debug)]
pub struct EditedFile {
    /// Relative to the program's root directory.
    pub path: PathBuf,
    /// The user's file, which is never replaced. `None` for a new or bundled file.
    pub original_path: Option<PathBuf>,
    pub content: FileContent,
}

#[derive(Clone, Debug)]
pub enum FileContent {
    /// That of `original_path`.
    Unchanged,
    /// `original` is `None` for a new file.
    Edited { original: Option<Vec<u8>>, edited: Vec<u8> },
}

#[derive(Debug, thiserror::Error)]
pub enum WriteError {
    #[error("--write would replace the original {}: name another directory", .0.display())]
    ReplacesOriginal(PathBuf),
    #[error("--write needs a directory, and {} is a file", .0.display())]
    NotDirectory(PathBuf),
    #[error("--write would replace the original files in {}: name a new or empty directory", .0.display())]
    NotEmpty(PathBuf),
    #[error("cannot write {}: {source}", path.display())]
    Io { path: PathBuf, source: io::Error },
    #[error(transparent)]
    File(#[from] dictlab_results::Error),
}

/// Accepts a directory that is new, empty, or the result of an earlier [`EditedTree::write_copy`].
pub fn check_output_directory(directory: &Path) -> Result<(), WriteError> {
    match fs::read_dir(directory).map(|mut entries| entries.next().is_none()) {
        Ok(false) if !directory.join(MARKER_FILE).exists() => Err(WriteError::NotEmpty(directory.into())),
        Err(error) if error.kind() == io::ErrorKind::NotADirectory => {
            Err(WriteError::NotDirectory(directory.into()))
        }
        _ => Ok(()),
    }
}

impl EditedTree {
    /// Writes every file under `directory`, and returns their paths. If one would replace an original,
    /// none is written.
    pub fn write_copy(&self, directory: &Path) -> Result<Vec<PathBuf>, WriteError> {
        let originals: BTreeSet<PathBuf> =
            self.files.iter().filter_map(|file| file.original_path.as_ref()?.canonicalize().ok()).collect();
        let destinations: Vec<PathBuf> = self.files.iter().map(|file| directory.join(&file.path)).collect();
        let convert_error = |path: &Path, source| WriteError::Io { path: path.into(), source };
        // The directory is created first, since `new/..` does not resolve until `new` exists.
        fs::create_dir_all(directory).map_err(|error| convert_error(directory, error))?;
        check_output_directory(directory)?;
        write_atomically(&directory.join(MARKER_FILE), b"Written by `dictlab advise --write`.\n")?;
        for path in &destinations {
            fs::create_dir_all(path.parent().unwrap_or(directory))
                .map_err(|error| convert_error(path, error))?;
            if path.canonicalize().is_ok_and(|path| originals.contains(&path)) {
                return Err(WriteError::ReplacesOriginal(path.clone()));
            }
        }
        for (path, file) in destinations.iter().zip(&self.files) {
            match (&file.content, &file.original_path) {
                (FileContent::Edited { edited, .. }, _) => write_atomically(path, edited)?,
                (FileContent::Unchanged, Some(original)) => {
                    // Copying over a hard link to the original would truncate the original.
                    let _ = fs::remove_file(path);
                    fs::copy(original, path).map_err(|error| convert_error(path, error))?;
                }
                (FileContent::Unchanged, None) => {}
            }
        }
        Ok(destinations)
    }

    /// A unified diff that `git apply` and `patch -p1` accept in the program's root directory.
    pub fn format_patch(&self) -> Vec<u8> {
        let mut patch = Vec::new();
        for file in &self.files {
            let FileContent::Edited { original, edited } = &file.content else { continue };
            let path = file.path.display().to_string();
            // A tab ends a name that contains spaces.
            let terminator = if path.contains(' ') { "\t" } else { "" };
            let old_name =
                if original.is_some() { format!("a/{path}{terminator}") } else { "/dev/null".into() };
            let diff = TextDiff::from_lines(original.as_deref().unwrap_or_default(), &edited[..]);
            // Only a single hunk can be written without a lossy conversion to UTF-8.
            for (index, hunk) in diff.unified_diff().iter_hunks().enumerate() {
                if index == 0 {
                    patch.extend(format!("--- {old_name}\n+++ b/{path}{terminator}\n").bytes());
                }
                hunk.to_writer(&mut patch).expect("writing to a vector cannot fail");
            }
        }
        patch
    }
}

#[cfg(test)]
mod tests {
    use std::assert_matches;

    use bstr::ByteSlice;

    use super::*;

    fn create_file(path: &str, original: Option<&[u8]>, edited: &[u8]) -> EditedFile {
        let content = FileContent::Edited { original: original.map(Vec::from), edited: edited.into() };
        EditedFile { path: path.into(), original_path: None, content }
    }

    #[test]
    fn formats_changed_and_new_files() {
        let files = vec![
            create_file("my src/A.hs", Some(b"\xe9\r\nf = 1"), b"\xe9\r\nP\r\nf = 1"),
            create_file("B.hs", Some(b"same\n"), b"same\n"),
            create_file("cabal.project", None, b"packages: .\n"),
        ];
        let expected = b"--- a/my src/A.hs\t\n+++ b/my src/A.hs\t\n@@ -1,2 +1,3 @@\n \xe9\r\n+P\r\n f = 1\n\
            \\ No newline at end of file\n--- /dev/null\n+++ b/cabal.project\n@@ -0,0 +1 @@\n+packages: .\n";
        assert_eq!(
            EditedTree { files, ..EditedTree::default() }.format_patch().as_bstr(),
            expected.as_bstr()
        );
    }

    #[test]
    fn never_replaces_an_original() {
        let directory = tempfile::tempdir().unwrap();
        let original = directory.path().join("A.hs");
        fs::write(&original, "old").unwrap();
        let file =
            EditedFile { original_path: Some(original.clone()), ..create_file("A.hs", Some(b"old"), b"new") };
        let tree = EditedTree { files: vec![file], ..EditedTree::default() };
        assert_matches!(tree.write_copy(&directory.path().join("x/..")), Err(WriteError::NotEmpty(_)));
        tree.write_copy(&directory.path().join("out")).unwrap();
        let copies = tree.write_copy(&directory.path().join("out")).unwrap();
        fs::write(directory.path().join(MARKER_FILE), "").unwrap();
        assert_matches!(tree.write_copy(directory.path()), Err(WriteError::ReplacesOriginal(_)));
        assert_eq!([&original, &copies[0]].map(|path| fs::read_to_string(path).unwrap()), ["old", "new"]);
    }
}
