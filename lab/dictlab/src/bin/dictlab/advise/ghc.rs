//! Turns the command line into a project for the user's GHC.

use std::fs;
use std::path::{Path, PathBuf};

use dictlab::ghc::{self, ProjectOptions};
use dictlab::{Error, Lab, Options, Target};
use tempfile::TempDir;

use crate::arguments::Compile;
use crate::output::environment;

pub struct GhcTarget {
    pub options: ProjectOptions,
    /// Holds the files of a bundled kernel.
    _extracted: Option<TempDir>,
}

/// Without a `size`, a kernel gets the first size in its `kernel.toml`.
pub fn find_ghc_target(
    target: &str,
    size: Option<i64>,
    compile: &Compile,
    lab: &Lab,
) -> Result<GhcTarget, Error> {
    let mut options =
        ProjectOptions { size, ..lab.create_project_options(target.as_ref(), compile.component.as_deref())? };
    let mut extracted = None;
    if !ghc::is_cabal_target(Path::new(target)) {
        let found = Target::find(target)?;
        options.size = size.or(found.about.sizes.first().copied());
        if found.bundled {
            options.target = extracted.insert(extract_kernel(&found)?).path().join(&found.name);
        }
    }
    Ok(GhcTarget { options, _extracted: extracted })
}

fn extract_kernel(target: &Target) -> Result<TempDir, Error> {
    let directory = TempDir::new().map_err(environment)?;
    let checked = dictlab::check(target, &Options::default())?;
    let paths = checked.sources().iter().map(|source| PathBuf::from(&source.path));
    for path in paths.chain([target.path_of("kernel.toml")]) {
        let destination = directory.path().join(&path);
        fs::create_dir_all(destination.parent().unwrap_or(&destination)).map_err(environment)?;
        fs::write(destination, target.bytes(&path).map_err(environment)?).map_err(environment)?;
    }
    Ok(directory)
}

/// The first option given that only the lab's compiler understands.
pub fn find_lab_option(options: &Options) -> Option<&'static str> {
    let default = Options::default();
    let candidates = [
        ("--strict", options.evaluation == Some(dictlab::Evaluation::Strict)),
        ("--opt", options.opt != default.opt),
        ("--cpu", options.cpu.is_some()),
        ("--lto", options.lto),
        ("--haskell98", options.haskell98),
        ("--deriving", options.deriving != default.deriving),
        ("--specialize", !options.specialize.is_empty()),
        ("--plugin", !options.plugins.is_empty()),
    ];
    candidates.into_iter().find_map(|(name, is_given)| is_given.then_some(name))
}

pub fn reject_lab_options(options: &Options) -> Result<(), Error> {
    find_lab_option(options)
        .map_or(Ok(()), |name| Err(Error::Usage(format!("{name} applies to the lab's compiler, not to GHC"))))
}
