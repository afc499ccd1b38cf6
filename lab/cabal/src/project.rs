//! The local packages of a directory, and the choice of one component.

use std::collections::BTreeSet;
use std::path::{Component as PathComponent, Path, PathBuf};

use crate::syntax::{Entry, read_entries, split_list};
use crate::{Component, ComponentKind, Error, GHC_VERSION, Package};

const PROJECT_FILE: &str = "cabal.project";

#[derive(Clone, Debug)]
pub struct Project {
    pub directory: PathBuf,
    pub packages: Vec<Package>,
}

/// Whether `directory` holds a `.cabal` file or a `cabal.project`.
pub fn is_package_directory(directory: &Path) -> bool {
    directory.join(PROJECT_FILE).is_file() || !find_cabal_files(directory, ".").is_empty()
}

/// The `.cabal` files that `pattern` names, directly or through their directories.
fn find_cabal_files(directory: &Path, pattern: &str) -> Vec<PathBuf> {
    let expand = |directory: &Path, pattern: &str| {
        let pattern = Path::new(&glob::Pattern::escape(&directory.to_string_lossy())).join(pattern);
        let normalized: PathBuf =
            pattern.components().filter(|part| *part != PathComponent::CurDir).collect();
        let pattern =
            if normalized.as_os_str().is_empty() { ".".into() } else { normalized.to_string_lossy() };
        glob::glob(&pattern).into_iter().flatten().flatten().collect::<Vec<_>>()
    };
    expand(directory, pattern)
        .into_iter()
        .flat_map(|path| if path.is_dir() { expand(&path, "*.cabal") } else { vec![path] })
        .filter(|path| path.is_file() && path.extension().is_some_and(|extension| extension == "cabal"))
        .collect()
}

/// The `flags: +a -b` assignments for `package_name`, at the top level or in its `package` section.
fn collect_flags(entries: &[Entry], package_name: &str) -> Vec<(String, bool)> {
    let parse_flag =
        |flag: String| (flag.trim_start_matches(['+', '-']).to_lowercase(), !flag.starts_with('-'));
    let collect = |entry: &Entry| match (entry.name.as_str(), &entry.children) {
        ("flags", None) => split_list(&entry.value).into_iter().map(parse_flag).collect(),
        ("package", Some(children)) if [package_name, "*"].contains(&&*entry.value) => {
            collect_flags(children, package_name)
        }
        _ => Vec::new(),
    };
    entries.iter().flat_map(collect).collect()
}

impl Project {
    /// Reads the packages of `directory`, with `impl(ghc ...)` decided for [`GHC_VERSION`].
    pub fn read(directory: &Path) -> Result<Project, Error> {
        Project::read_for_compiler(directory, &GHC_VERSION)
    }

    pub fn read_for_compiler(directory: &Path, ghc_version: &[u32]) -> Result<Project, Error> {
        let mut entries = Vec::new();
        for path in [PROJECT_FILE, "cabal.project.local"].map(|name| directory.join(name)) {
            if path.is_file() {
                entries.extend(read_entries(&path)?);
            }
        }
        let fields = entries.iter().filter(|entry| ["packages", "optional-packages"].contains(&&*entry.name));
        let mut patterns: Vec<String> = fields.flat_map(|field| split_list(&field.value)).collect();
        if patterns.is_empty() {
            patterns.push(".".into());
        }
        let cabal_files: BTreeSet<PathBuf> =
            patterns.iter().flat_map(|pattern| find_cabal_files(directory, pattern)).collect();
        if cabal_files.is_empty() {
            let (patterns, directory) = (patterns.join(" "), directory.display());
            return Err(Error::Selection(format!("no .cabal file matches `{patterns}` in {directory}")));
        }
        let read_package =
            |path: &PathBuf| Package::read(path, ghc_version, |name| collect_flags(&entries, name));
        let packages = cabal_files.iter().map(read_package).collect::<Result<_, _>>()?;
        Ok(Project { directory: directory.to_owned(), packages })
    }

    pub fn list_components(&self) -> impl Iterator<Item = (&Package, &Component)> {
        self.packages.iter().flat_map(|package| package.components.iter().map(move |each| (package, each)))
    }

    /// The component that `name` selects, as `NAME`, `exe:NAME` or `PACKAGE:exe:NAME`.
    ///
    /// Among several matches, or with no `name`, an executable precedes a benchmark, then a library,
    /// then a test suite. Two matches of the chosen kind are an error.
    pub fn select_component(&self, name: Option<&str>) -> Result<(&Package, &Component), Error> {
        use ComponentKind::{Benchmark, Executable, Library, TestSuite};
        let format_targets = |components: &[(&Package, &Component)]| {
            Vec::from_iter(components.iter().map(|(package, each)| package.format_target(each))).join(", ")
        };
        let is_named = |(package, component): &(&Package, &Component)| {
            name.is_none_or(|name| {
                format!(":{}", package.format_target(component)).ends_with(&format!(":{name}"))
                    || name == format!("{}:{}", package.name, component.name)
            })
        };
        for kind in [Executable, Benchmark, Library, TestSuite] {
            let matches: Vec<_> =
                self.list_components().filter(is_named).filter(|(_, c)| c.kind == kind).collect();
            match matches[..] {
                [] => {}
                [only] => return Ok(only),
                _ => {
                    return Err(Error::Selection(format!(
                        "{} has several components; choose one with --component: {}",
                        self.directory.display(),
                        format_targets(&matches)
                    )));
                }
            }
        }
        let (directory, available) = (self.directory.display(), Vec::from_iter(self.list_components()));
        Err(Error::Selection(match name {
            Some(name) if !available.is_empty() => {
                format!("{directory} has no component `{name}`; it has {}", format_targets(&available))
            }
            _ => format!("{directory} has no buildable component"),
        }))
    }

    /// `component`, then the project's libraries that it depends on, directly or not.
    pub fn list_with_dependencies<'a>(
        &'a self,
        package: &'a Package,
        component: &'a Component,
    ) -> Vec<(&'a Package, &'a Component)> {
        let mut found = vec![(package, component)];
        let mut index = 0;
        while let Some(&(_, dependent)) = found.get(index) {
            for (package, library) in self.list_components() {
                if library.kind == ComponentKind::Library
                    && dependent.dependencies.contains(&library.name)
                    && !found.iter().any(|(_, seen)| std::ptr::eq(*seen, library))
                {
                    found.push((package, library));
                }
            }
            index += 1;
        }
        found
    }
}
