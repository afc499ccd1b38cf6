//! A program to compile, wherever its files are: on disk, embedded in the lab, or in memory.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use dictlab_source::Diagnostic;
use dictlab_syntax::limits;
use include_dir::{Dir, include_dir};
use serde::Deserialize;
use walkdir::WalkDir;

use crate::error::{Error, SourceFile};
use crate::package::PackageTarget;
use crate::source_file::INVALID_BYTE;

static KERNELS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../kernels");

const ABOUT_FILE: &str = "kernel.toml";

#[derive(Clone, Debug)]
pub struct Target {
    pub name: String,
    /// The root module's file, as messages show it.
    pub root: PathBuf,
    pub about: About,
    pub bundled: bool,
    /// Set for a component of a cabal package.
    pub package: Option<PackageTarget>,
    store: Store,
}

/// What `kernel.toml` says.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct About {
    pub title: Option<String>,
    pub teaches: Option<String>,
    pub sizes: Vec<i64>,
    /// `false` selects call-by-value.
    pub lazy: bool,
}

impl Default for About {
    fn default() -> About {
        About { title: None, teaches: None, sizes: Vec::new(), lazy: true }
    }
}

#[derive(Clone, Debug)]
enum Store {
    Disk,
    Embedded,
    Memory(Arc<BTreeMap<PathBuf, String>>),
}

impl Target {
    /// A `.hs` or `.lhs` file, a cabal package, a folder that holds `Main.hs`, or else a bundled kernel's name.
    /// The user's own folder comes first, so that a copy of a kernel is never mistaken for the original.
    pub fn find(spec: &str) -> Result<Target, Error> {
        Target::find_component(spec, None)
    }

    /// As [`Target::find`]. `component` chooses among a cabal package's executables and benchmarks.
    pub fn find_component(spec: &str, component: Option<&str>) -> Result<Target, Error> {
        let path = Path::new(spec);
        let is_cabal_file = path.is_file() && (spec.ends_with(".cabal") || path.ends_with("cabal.project"));
        let directory = if is_cabal_file { path.with_file_name(".") } else { path.to_owned() };
        if directory.is_dir() && dictlab_cabal::is_package_directory(&directory) {
            match PackageTarget::read(&directory, component) {
                Ok((package, name, root)) => {
                    let mut target =
                        Target { package: Some(package), ..Target::new(name, root, Store::Disk) };
                    target.about = target.read_about()?;
                    return Ok(target);
                }
                // With no component to prefer, a folder that holds `Main.hs` means that file.
                Err(Error::Usage(_)) if component.is_none() && main_file(path).is_some() => {}
                Err(error) => return Err(error),
            }
        } else if let Some(component) = component {
            return Err(Error::Usage(format!("--component {component}: `{spec}` is not a cabal package")));
        }
        let is_haskell = path
            .extension()
            .is_some_and(|extension| ["hs", "lhs"].iter().any(|known| extension.eq_ignore_ascii_case(known)));
        if is_haskell && path.is_file() {
            return Target::on_disk(path.to_owned());
        }
        if let Some(root) = main_file(path) {
            return Target::on_disk(root);
        }
        Target::bundled().into_iter().find(|kernel| kernel.name == spec).ok_or_else(|| {
            Error::Usage(if path.is_dir() {
                format!("the folder `{spec}` holds no Main.hs and no .cabal file; name the file to compile")
            } else if path.exists() {
                format!("`{spec}` is not a Haskell file: the name of one ends in .hs or .lhs")
            } else if is_haskell {
                format!("there is no file `{spec}`")
            } else {
                format!("`{spec}` is not a file, a folder or a bundled kernel; `dictlab kernels` lists those")
            })
        })
    }

    /// The kernels built into the lab, by name.
    pub fn bundled() -> Vec<Target> {
        let mut kernels: Vec<Target> = KERNELS
            .dirs()
            .map(|folder| folder.path().join("Main.hs"))
            .filter(|root| KERNELS.contains(root))
            .map(|root| {
                let mut kernel = Target::new(folder_name(&root), root, Store::Embedded);
                kernel.about = kernel.read_about().expect("a bundled kernel.toml is well formed");
                kernel
            })
            .collect();
        kernels.sort_by(|a, b| a.name.cmp(&b.name));
        kernels
    }

    /// Every folder at or below `dir` that holds `Main.hs`, in order. `dir/a/b` is named `a-b`.
    pub fn in_folder(dir: &Path) -> Result<Vec<Target>, Error> {
        let mut targets = Vec::new();
        for entry in WalkDir::new(dir).sort_by_file_name() {
            let entry = entry.map_err(|error| Error::Environment(format!("cannot list kernels: {error}")))?;
            let Some(root) = main_file(entry.path()) else { continue };
            let mut target = Target::on_disk(root)?;
            if let Ok(below) = entry.path().strip_prefix(dir)
                && entry.depth() > 0
            {
                target.name = below.to_string_lossy().replace('/', "-");
            }
            targets.push(target);
        }
        if targets.is_empty() {
            return Err(Error::Usage(format!("no folder in `{}` holds a Main.hs", dir.display())));
        }
        Ok(targets)
    }

    /// A program in memory, as paths and texts. The first file is the root.
    pub fn from_sources(name: &str, files: Vec<(String, String)>) -> Target {
        let root = files.first().map_or("Main.hs", |(path, _)| path).into();
        let files = files.into_iter().map(|(path, text)| (path.into(), text)).collect();
        Target::new(name.to_owned(), root, Store::Memory(Arc::new(files)))
    }

    /// A file beside the root, without a byte order mark and with plain line ends.
    pub fn read(&self, relative: &str) -> io::Result<String> {
        let bytes = self.bytes(&self.path_of(relative))?;
        String::from_utf8(bytes).map(|text| tidy(&text)).map_err(|_| io::ErrorKind::InvalidData.into())
    }

    /// The path that messages and spans give to a file beside the root.
    pub fn path_of(&self, relative: &str) -> PathBuf {
        self.root.with_file_name(relative)
    }

    /// Like `read`, with errors that name the path; `None` if there is no such file.
    pub(crate) fn source(&self, path: &Path) -> Result<Option<SourceFile>, Error> {
        let shown = path.to_string_lossy();
        let bytes = match self.bytes(path) {
            Ok(bytes) => bytes,
            Err(error) if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => {
                return Ok(None);
            }
            Err(error) => return Err(Error::Environment(format!("cannot read {shown}: {error}"))),
        };
        let chunks = bytes.utf8_chunks();
        let text: String = chunks
            .map(|chunk| chunk.valid().to_owned() + &INVALID_BYTE.repeat(chunk.invalid().len()))
            .collect();
        Ok(Some(SourceFile::new(shown, tidy(&text))))
    }

    pub(crate) fn has_file(&self, path: &Path) -> bool {
        match &self.store {
            Store::Disk => path.is_file(),
            Store::Embedded => KERNELS.get_file(path).is_some(),
            Store::Memory(files) => files.contains_key(path),
        }
    }

    fn new(name: String, root: PathBuf, store: Store) -> Target {
        Target {
            name,
            root,
            about: About::default(),
            bundled: matches!(store, Store::Embedded),
            package: None,
            store,
        }
    }

    fn on_disk(root: PathBuf) -> Result<Target, Error> {
        let stem = root.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let is_main = stem == "Main";
        // kernel.toml describes the folder's Main.hs where there is one, not its other modules.
        let is_described = is_main || main_file(&root.with_file_name(".")).is_none();
        let name =
            if is_main { folder_name(&root.canonicalize().unwrap_or_else(|_| root.clone())) } else { stem };
        let mut target = Target::new(name, root, Store::Disk);
        if is_described {
            target.about = target.read_about()?;
        }
        Ok(target)
    }

    fn read_about(&self) -> Result<About, Error> {
        let Some(source) = self.source(&self.path_of(ABOUT_FILE))? else { return Ok(About::default()) };
        toml::from_str(&source.text).map_err(|error| {
            let diagnostic = Diagnostic::new(format!("{} is not a kernel's description", source.path))
                .at(source.span(error.span().unwrap_or_default()), error.message())
                .hint("it may hold title = \"..\", teaches = \"..\", sizes = [100, 1000] and lazy = false");
            Error::Source { diagnostics: vec![diagnostic], sources: vec![source.clone()] }
        })
    }

    /// A file exactly as it is stored.
    pub fn bytes(&self, path: &Path) -> io::Result<Vec<u8>> {
        let held = match &self.store {
            Store::Disk => return read_within_limit(path),
            Store::Embedded => KERNELS.get_file(path).map(|file| file.contents()),
            Store::Memory(files) => files.get(path).map(String::as_bytes),
        };
        held.map(<[u8]>::to_vec).ok_or_else(|| io::ErrorKind::NotFound.into())
    }
}

fn read_within_limit(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(limits::FILE_BYTES + 1).read_to_end(&mut bytes)?;
    limits::check_file_size("it", bytes.len() as u64).map_err(|refusal| io::Error::other(refusal.title))?;
    Ok(bytes)
}

fn tidy(text: &str) -> String {
    text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n")
}

fn main_file(folder: &Path) -> Option<PathBuf> {
    ["Main.hs", "Main.lhs"].into_iter().map(|name| folder.join(name)).find(|path| path.is_file())
}

fn folder_name(file: &Path) -> String {
    file.parent().and_then(Path::file_name).map_or("Main".into(), |name| name.to_string_lossy().into_owned())
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    fn folder(files: &[(&str, &[u8])]) -> tempfile::TempDir {
        let dir = tempfile::tempdir().unwrap();
        for (name, bytes) in files {
            let path = dir.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, bytes).unwrap();
        }
        dir
    }

    fn find(dir: &tempfile::TempDir, relative: &str) -> Result<Target, Error> {
        Target::find(dir.path().join(relative).to_str().unwrap())
    }

    #[test]
    fn bundled_kernels_are_found_by_name_and_described() {
        assert!(Target::find("factorial").unwrap().read("Factorial.hs").unwrap().contains("factorial"));
        assert!(Target::bundled().iter().all(|kernel| kernel.bundled && kernel.about.title.is_some()));
    }

    #[test]
    fn a_folder_and_its_main_file_are_one_target() {
        let about = "\u{feff}teaches = \"\"\"a\r\nb\"\"\"\r\nsizes = [1, 2]".as_bytes();
        let dir = folder(&[("é k/Main.hs", b""), ("é k/Other.hs", b""), ("é k/kernel.toml", about)]);
        for spec in ["é k", "é k/", "é k/Main.hs"] {
            let Target { name, about, .. } = find(&dir, spec).unwrap();
            assert_eq!((&*name, about.teaches.as_deref(), about.sizes), ("é k", Some("a\nb"), vec![1, 2]));
        }
        assert_eq!(find(&dir, "é k/Other.hs").unwrap().about, About::default());
    }

    #[test]
    fn kernels_below_a_folder_come_in_order() {
        let dir = folder(&[("b/Main.hs", b""), ("a/x/Main.lhs", b""), ("c/Other.hs", b"")]);
        let names: Vec<_> =
            Target::in_folder(dir.path()).unwrap().into_iter().map(|target| target.name).collect();
        assert_eq!(names, ["a-x", "b"]);
    }

    #[test]
    fn what_is_not_a_target_is_wrong_usage() {
        let dir = folder(&[("notes.txt", b"")]);
        for (spec, cause) in
            [("", "no Main.hs"), ("notes.txt", ".lhs"), ("A.hs", "no file"), ("a", "bundled kernel")]
        {
            let error = find(&dir, spec).unwrap_err();
            assert!(matches!(error, Error::Usage(_)) && error.to_string().contains(cause), "{error}");
        }
    }

    #[test]
    fn a_faulty_description_is_refused_with_its_place() {
        let huge = vec![b' '; limits::FILE_BYTES as usize + 1];
        for (about, said) in [
            (&b"\nsize = 3"[..], "kernel.toml:2:1"),
            (b"sizes = [\"ten\"]", "kernel.toml:1:10"),
            (b"title = \"open", "kernel.toml:1:"),
            (&huge, "too large"),
        ] {
            let error = find(&folder(&[("Main.hs", b""), ("kernel.toml", about)]), "").unwrap_err();
            assert!(!matches!(error, Error::Usage(_)) && error.to_string().contains(said), "{error}");
        }
    }
}
