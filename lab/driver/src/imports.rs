//! Reads and parses the root module and all it imports, and puts them in order.
//!
//! `import A.B` means `A/B.hs` or `A/B.lhs` in a source directory, or else the library's `A.B`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use dictlab_core::library_items::INTERNAL;
use dictlab_source::{Diagnostic, Name};
use dictlab_syntax::ast::{Ident, Module};

use crate::error::{Error, SourceFile};
use crate::options::Options;
use crate::search_path::{Unit, infer_source_root, list_candidates};
use crate::target::Target;

/// The user's files and their modules, each after those it imports. The root is last, unless the target
/// is a library component.
pub(crate) fn parse_program(
    target: &Target,
    options: &Options,
    library: &[Name],
) -> Result<(Vec<SourceFile>, Vec<Module>), Error> {
    let mut walk = Walk {
        target,
        library,
        units: list_units(target, options)?,
        importers: Vec::new(),
        paths: BTreeMap::new(),
        sources: Vec::new(),
        modules: Vec::new(),
        diagnostics: Vec::new(),
    };
    for root in
        [&target.root].into_iter().chain(target.package.iter().flat_map(|package| &package.extra_roots))
    {
        if walk.sources.iter().all(|source| Path::new(&source.path) != root) {
            let missing = || Error::Environment(format!("there is no file {}", root.display()));
            walk.visit_file(target.source(root)?.ok_or_else(missing)?, 0, None)?;
        }
    }
    let Walk { sources, modules, diagnostics, .. } = walk;
    if diagnostics.is_empty() { Ok((sources, modules)) } else { Err(Error::Source { diagnostics, sources }) }
}

/// The target's units, with the directories and extensions of `options` added to each.
fn list_units(target: &Target, options: &Options) -> Result<Vec<Unit>, Error> {
    let standalone = || vec![Unit { directories: vec![target.path_of("")], ..Unit::default() }];
    let mut units = target.package.as_ref().map_or_else(standalone, |package| package.units.clone());
    let directories: Vec<PathBuf> =
        options.source_directories.iter().flat_map(std::env::split_paths).collect();
    if let Some(missing) = directories.iter().find(|directory| !directory.join(".").is_dir()) {
        return Err(Error::Usage(format!("-i {}: there is no such directory", missing.display())));
    }
    for unit in &mut units {
        unit.directories.extend(directories.iter().cloned());
        unit.cpp_options.include_directories.extend(directories.iter().cloned());
        unit.extensions.extend(options.extensions.iter().cloned());
    }
    Ok(units)
}

struct Walk<'a> {
    target: &'a Target,
    library: &'a [Name],
    units: Vec<Unit>,
    /// The modules being visited, from the root, each with the import of it being followed.
    importers: Vec<(Name, Ident)>,
    /// The file of each module that has been sought; `None` if it is the library's, or missing.
    paths: BTreeMap<Name, Option<PathBuf>>,
    sources: Vec<SourceFile>,
    modules: Vec<Module>,
    diagnostics: Vec<Diagnostic>,
}

impl Walk<'_> {
    fn visit_file(
        &mut self,
        mut source: SourceFile,
        unit_index: usize,
        imported_as: Option<Ident>,
    ) -> Result<(), Error> {
        let unit = &self.units[unit_index];
        source.extensions = unit.extensions.clone();
        source.preprocess(&unit.cpp_options, &|path| self.target.source(path))?;
        match (source.parse(), imported_as) {
            (Err(diagnostics), _) => self.diagnostics.extend(diagnostics),
            (Ok(module), Some(expected)) if module.name.name != expected.name => {
                self.diagnostics.push(report_wrong_name(&source, &module, expected));
            }
            (Ok(module), _) => {
                source.module = module.name.name;
                if imported_as.is_none() {
                    self.add_root(Path::new(&source.path), source.module);
                }
                for import in &module.imports {
                    self.importers.push((source.module, import.module));
                    self.follow_import(import.module, unit_index)?;
                    self.importers.pop();
                }
                self.modules.push(module);
            }
        }
        self.sources.push(source);
        Ok(())
    }

    fn add_root(&mut self, file: &Path, module: Name) {
        self.paths.insert(module, Some(file.to_owned()));
        if self.target.package.is_none()
            && let Some(source_root) = infer_source_root(file, &module)
        {
            self.units[0].directories.insert(0, source_root);
        }
    }

    fn follow_import(&mut self, import: Ident, importer_index: usize) -> Result<(), Error> {
        if let Some(start) = self.importers.iter().position(|(importer, _)| *importer == import.name) {
            self.diagnostics.push(report_cycle(&self.importers[start..]));
            return Ok(());
        }
        let candidates = list_candidates(&self.units, importer_index, &import.name);
        let found = candidates.iter().find(|(_, path)| self.target.has_file(path));
        let path = found.map(|(_, path)| path);
        match (self.paths.insert(import.name, path.cloned()), found) {
            (Some(Some(previous)), Some((_, path))) if previous != *path => {
                let (name, previous, path) = (import.name, previous.display(), path.display());
                let diagnostic =
                    Diagnostic::new(format!("both {previous} and {path} hold a module `{name}`"))
                        .at(import.span, "")
                        .hint("the lab compiles all components as one program: rename one of the modules");
                self.diagnostics.push(diagnostic);
            }
            (Some(_), _) => {}
            (None, Some((unit_index, path))) => {
                let missing = || Error::Environment(format!("there is no file {}", path.display()));
                self.visit_file(self.target.source(path)?.ok_or_else(missing)?, *unit_index, Some(import))?;
            }
            (None, None) if self.library.contains(&import.name) => {}
            (None, None) => self.diagnostics.push(self.report_missing_module(import, &candidates)),
        }
        Ok(())
    }

    fn report_missing_module(&self, import: Ident, candidates: &[(usize, PathBuf)]) -> Diagnostic {
        let plain_files =
            candidates.iter().map(|(_, path)| path.to_string_lossy()).filter(|path| path.ends_with(".hs"));
        let diagnostic =
            Diagnostic::new(format!("cannot find the module `{}`", import.name)).at(import.span, "");
        if let Some(feature) = find_unsupported_feature(&import.name) {
            return diagnostic
                .hint(format!("the lab's compiler does not support {feature}"))
                .hint("`dictlab profile` builds the program with GHC, and lists its overloaded calls");
        }
        let diagnostic = diagnostic.hint(format!(
            "it is not in the lab's library, and there is no file {}",
            Vec::from_iter(plain_files).join(" or ")
        ));
        let mut similar: Vec<(f64, &str)> = (self.library.iter().filter(|name| !name.starts_with(INTERNAL)))
            .map(|name| (strsim::normalized_levenshtein(name, &import.name), name.as_str()))
            .filter(|(similarity, _)| *similarity >= MIN_SIMILARITY)
            .collect();
        similar.sort_by(|a, b| b.0.total_cmp(&a.0));
        let names: BTreeSet<&str> = similar.iter().take(MAX_SUGGESTIONS).map(|(_, name)| *name).collect();
        if names.is_empty() {
            return diagnostic
                .hint("name its source directory with -i; for another package, use `dictlab profile`");
        }
        diagnostic.hint(format!("the library has {}", Vec::from_iter(names).join(", ")))
    }
}

const MIN_SIMILARITY: f64 = 0.7;
const MAX_SUGGESTIONS: usize = 4;

fn find_unsupported_feature(module: &str) -> Option<&'static str> {
    const FEATURES: [(&str, &str); 4] = [
        ("Foreign", "the foreign function interface"),
        ("Control.Concurrent", "concurrency"),
        ("Control.Monad.STM", "concurrency"),
        ("Language.Haskell.TH", "Template Haskell"),
    ];
    let is_within = |prefix: &str| {
        module.strip_prefix(prefix).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
    };
    FEATURES.into_iter().find(|(prefix, _)| is_within(prefix)).map(|(_, feature)| feature)
}

fn report_wrong_name(source: &SourceFile, module: &Module, expected: Ident) -> Diagnostic {
    Diagnostic::new(format!(
        "{} holds the module `{}`, not `{}`",
        source.path, module.name.name, expected.name
    ))
    .at(module.name.span, "")
    .at(expected.span, "imported here")
    .hint(format!("start the file with `module {} where`", expected.name))
}

fn report_cycle(imports: &[(Name, Ident)]) -> Diagnostic {
    let mut diagnostic = Diagnostic::new(format!("the module `{}` imports itself", imports[0].0));
    for (importer, import) in imports {
        diagnostic = diagnostic.at(import.span, format!("`{importer}` imports `{}`", import.name));
    }
    diagnostic.hint("imports cannot form a cycle: move what is shared into a module of its own")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn order(files: &[(&str, &str)]) -> Result<Vec<String>, String> {
        let files = files.iter().map(|&(path, text)| (path.to_owned(), text.to_owned())).collect();
        let library = ["Data.List".into(), "Data.Map".into()];
        let (sources, _) = parse_program(&Target::from_sources("test", files), &Options::default(), &library)
            .map_err(|e| e.to_string())?;
        Ok(sources.into_iter().map(|source| source.path).collect())
    }

    #[test]
    fn a_module_comes_once_and_after_its_imports() {
        let files = [
            ("Main.hs", "import A.B\nimport Data.List\nimport Data.Map"),
            ("A/B.lhs", "> module A.B where\n> import Data.Map"),
            ("Data/Map.hs", "module Data.Map where"),
        ];
        assert_eq!(order(&files).unwrap(), ["Data/Map.hs", "A/B.lhs", "Main.hs"]);
    }

    #[test]
    fn a_cycle_shows_each_of_its_imports() {
        let files = [
            ("Main.hs", "import A"),
            ("A.hs", "module A where\nimport B"),
            ("B.hs", "module B where\nimport A"),
        ];
        let message = order(&files).unwrap_err();
        assert!(
            ["cycle", "A.hs:2:8", "`A` imports `B`", "`B` imports `A`"]
                .iter()
                .all(|part| message.contains(part))
        );
    }

    #[test]
    fn an_unknown_import_says_where_it_was_sought() {
        let message = order(&[("Main.hs", "\u{feff}import Data.Lists\r\n")]).unwrap_err();
        assert!(["Main.hs:1:8", "Data/Lists.hs", "has Data.List"].iter().all(|part| message.contains(part)));
    }

    #[test]
    fn a_file_must_hold_the_module_it_is_named_for() {
        let message = order(&[("Main.hs", "import A"), ("A.hs", "x = 1")]).unwrap_err();
        assert!(message.contains("A.hs holds the module `Main`, not `A`"), "{message}");
    }

    #[test]
    fn a_very_long_line_is_named_but_not_quoted() {
        let message = order(&[("Main.hs", &format!("x = {})", "1 ".repeat(5_000)))]).unwrap_err();
        assert!(message.contains("Main.hs:1:10005") && message.len() < 200, "{message}");
    }
}
