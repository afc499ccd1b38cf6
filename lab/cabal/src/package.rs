//! One `.cabal` file.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::condition::Environment;
use crate::syntax::{Entry, read_entries, split_list, split_options};
use crate::{Error, SyntaxError};

#[derive(Clone, Debug)]
pub struct Package {
    pub name: String,
    pub version: String,
    /// The directory of `cabal_file`. A component's paths are relative to it.
    pub directory: PathBuf,
    pub cabal_file: PathBuf,
    /// The buildable components, in file order.
    pub components: Vec<Component>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ComponentKind {
    #[default]
    Library,
    Executable,
    Benchmark,
    TestSuite,
}

#[derive(Clone, Debug, Default)]
pub struct Component {
    pub kind: ComponentKind,
    /// The main library has the package's name.
    pub name: String,
    /// `hs-source-dirs`; never empty.
    pub source_directories: Vec<PathBuf>,
    pub main_is: Option<PathBuf>,
    /// `exposed-modules` and `other-modules`.
    pub modules: Vec<String>,
    pub default_extensions: Vec<String>,
    pub default_language: Option<String>,
    pub ghc_options: Vec<String>,
    pub cpp_options: Vec<String>,
    pub include_directories: Vec<PathBuf>,
    /// The names in `build-depends`. `package:sublibrary` gives the sublibrary's name.
    pub dependencies: Vec<String>,
}

impl ComponentKind {
    /// As in cabal's targets: the `exe` of `tally:exe:tally`.
    pub fn get_prefix(self) -> &'static str {
        match self {
            ComponentKind::Library => "lib",
            ComponentKind::Executable => "exe",
            ComponentKind::Benchmark => "bench",
            ComponentKind::TestSuite => "test",
        }
    }
}

impl Package {
    /// The component as `cabal build` names it: `tally:exe:tally`.
    pub fn format_target(&self, component: &Component) -> String {
        format!("{}:{}:{}", self.name, component.kind.get_prefix(), component.name)
    }

    /// `get_flags` gives the project's flag assignments for a package name.
    pub(crate) fn read(
        cabal_file: &Path,
        ghc_version: &[u32],
        get_flags: impl Fn(&str) -> Vec<(String, bool)>,
    ) -> Result<Package, Error> {
        let entries = read_entries(cabal_file)?;
        let missing_name = || SyntaxError { line: 1, message: "the package has no `name` field".into() };
        let name = find_field(&entries, "name").ok_or_else(|| missing_name().with_path(cabal_file))?;
        let declared_flags = entries.iter().filter(|entry| entry.name == "flag").map(|flag| {
            let default = find_field(flag.children.as_deref().unwrap_or_default(), "default");
            (flag.value.to_lowercase(), default.is_none_or(|value| value.eq_ignore_ascii_case("true")))
        });
        let environment = Environment { flags: declared_flags.chain(get_flags(name)).collect(), ghc_version };
        let components =
            read_components(&entries, name, &environment).map_err(|error| error.with_path(cabal_file))?;
        Ok(Package {
            name: name.to_owned(),
            version: find_field(&entries, "version").unwrap_or_default().to_owned(),
            directory: cabal_file.parent().unwrap_or(cabal_file).to_owned(),
            cabal_file: cabal_file.to_owned(),
            components,
        })
    }
}

fn find_field<'a>(entries: &'a [Entry], name: &str) -> Option<&'a str> {
    entries.iter().find(|entry| entry.name == name && entry.children.is_none()).map(|entry| &*entry.value)
}

fn read_components(
    entries: &[Entry],
    package_name: &str,
    environment: &Environment,
) -> Result<Vec<Component>, SyntaxError> {
    let (mut common_stanzas, mut components) = (BTreeMap::new(), Vec::new());
    for section in entries {
        let Some(children) = &section.children else { continue };
        let kind = match section.name.as_str() {
            "common" => None,
            "library" => Some(ComponentKind::Library),
            "executable" => Some(ComponentKind::Executable),
            "benchmark" => Some(ComponentKind::Benchmark),
            "test-suite" => Some(ComponentKind::TestSuite),
            _ => continue,
        };
        let mut fields = Vec::new();
        collect_fields(children, &common_stanzas, environment, &mut fields)?;
        let name = split_list(&section.value).pop().unwrap_or_else(|| package_name.to_owned());
        let is_disabled =
            |field: &&Entry| field.name == "buildable" && field.value.eq_ignore_ascii_case("false");
        match kind {
            None => drop(common_stanzas.insert(name, fields)),
            Some(_) if fields.iter().any(is_disabled) => {}
            Some(kind) => components.push(build_component(kind, name, &fields)),
        }
    }
    Ok(components)
}

/// Appends the fields that apply: those of imported common stanzas and of the branches taken.
fn collect_fields<'a>(
    entries: &'a [Entry],
    common_stanzas: &BTreeMap<String, Vec<&'a Entry>>,
    environment: &Environment,
    fields: &mut Vec<&'a Entry>,
) -> Result<(), SyntaxError> {
    let mut is_branch_taken = false;
    for entry in entries {
        match (entry.name.as_str(), &entry.children) {
            ("import", None) => {
                for name in split_list(&entry.value) {
                    let undefined =
                        || entry.create_error(format!("no common stanza `{name}` precedes this line"));
                    // A stanza that arrives through two imports counts once.
                    for &field in common_stanzas.get(&name).ok_or_else(undefined)? {
                        if !fields.iter().any(|seen| seen.line == field.line) {
                            fields.push(field);
                        }
                    }
                }
            }
            (_, None) => fields.push(entry),
            ("elif" | "else", _) if is_branch_taken => {}
            (keyword @ ("if" | "elif" | "else"), Some(children)) => {
                is_branch_taken = keyword == "else"
                    || environment
                        .evaluate_condition(&entry.value)
                        .map_err(|message| entry.create_error(message))?;
                if is_branch_taken {
                    collect_fields(children, common_stanzas, environment, fields)?;
                }
            }
            (name, _) => {
                return Err(entry.create_error(format!("expected `:` after the field name `{name}`")));
            }
        }
    }
    Ok(())
}

fn build_component(kind: ComponentKind, name: String, fields: &[&Entry]) -> Component {
    let mut component = Component { kind, name, ..Component::default() };
    for Entry { name, value, .. } in fields {
        let paths = || split_list(value).into_iter().map(PathBuf::from);
        match name.as_str() {
            "hs-source-dirs" | "hs-source-dir" => component.source_directories.extend(paths()),
            "include-dirs" => component.include_directories.extend(paths()),
            "main-is" => component.main_is = paths().next(),
            "exposed-modules" | "other-modules" => component.modules.extend(split_list(value)),
            "default-extensions" | "extensions" => component.default_extensions.extend(split_list(value)),
            "default-language" => component.default_language = split_list(value).pop(),
            "ghc-options" => component.ghc_options.extend(split_options(value)),
            "cpp-options" => component.cpp_options.extend(split_options(value)),
            "build-depends" => component.dependencies.extend(value.split(',').filter_map(parse_dependency)),
            _ => {}
        }
    }
    if component.source_directories.is_empty() {
        component.source_directories.push(".".into());
    }
    component
}

/// `base >= 4` gives `base`; `tally:internal` and `tally:{internal` give `internal`.
fn parse_dependency(text: &str) -> Option<String> {
    let library = text.rsplit(':').next()?.trim_start_matches(|c: char| c == '{' || c.is_whitespace());
    let name = library.split(|c: char| !c.is_alphanumeric() && c != '-').next()?;
    name.contains(char::is_alphabetic).then(|| name.to_owned())
}
