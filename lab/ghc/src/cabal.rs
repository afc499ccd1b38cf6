//! Builds one component of a cabal package or project. Cabal's own build plan says which components exist.

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde::Deserialize;

use crate::compiler::{Compiler, find_program, write_file};
use crate::project::check_build;
use crate::{Error, ProjectOptions, describe_failure};

pub const PROJECT_FILE: &str = "cabal.project";

/// Whether `path` is a directory with a `.cabal` file or a `cabal.project`, or is such a file.
pub fn is_cabal_target(path: &Path) -> bool {
    let is_description = |file: &Path| {
        file.is_file()
            && (file.ends_with(PROJECT_FILE) || file.extension().is_some_and(|name| name == "cabal"))
    };
    is_description(path)
        || fs::read_dir(path).into_iter().flatten().flatten().any(|entry| is_description(&entry.path()))
}

/// As cabal does, searches upwards for a project file.
pub fn find_project_root(directory: &Path) -> &Path {
    let home = std::env::home_dir();
    let mut ancestors = directory.ancestors().take_while(|ancestor| Some(*ancestor) != home.as_deref());
    ancestors.find(|ancestor| ancestor.join(PROJECT_FILE).is_file()).unwrap_or(directory)
}

fn has_user_configuration() -> bool {
    let home = std::env::home_dir().unwrap_or_default();
    let configuration =
        std::env::var_os("XDG_CONFIG_HOME").map_or_else(|| home.join(".config"), PathBuf::from);
    ["CABAL_DIR", "CABAL_CONFIG"].iter().any(|name| std::env::var_os(name).is_some())
        || [home.join(".cabal/config"), configuration.join("cabal/config")].iter().any(|file| file.exists())
}

/// The value of the last line of `file` that sets `field`.
fn read_field(file: &Path, field: &str) -> Option<String> {
    let text = String::from_utf8_lossy_owned(fs::read(file).ok()?);
    let (_, value) = text
        .lines()
        .filter_map(|line| line.split_once(':'))
        .rfind(|(key, _)| key.trim().eq_ignore_ascii_case(field))?;
    Some(value.trim().trim_matches('"').into())
}

pub fn find_configured_compiler(root: &Path) -> Option<PathBuf> {
    ["cabal.project.local", PROJECT_FILE]
        .iter()
        .find_map(|name| Some(read_field(&root.join(name), "with-compiler")?.into()))
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
struct Plan {
    install_plan: Vec<PlannedUnit>,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
struct PlannedUnit {
    id: String,
    pkg_name: String,
    /// `local` for the project's packages; absent for one that is already installed with GHC.
    style: Option<String>,
    pkg_src: Option<PackageSource>,
    /// A unit is one component, or for a custom build type the whole package.
    component_name: Option<String>,
    bin_file: Option<PathBuf>,
    #[serde(default)]
    components: BTreeMap<String, PlannedComponent>,
}

#[derive(Deserialize)]
struct PackageSource {
    path: Option<PathBuf>,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
struct PlannedComponent {
    bin_file: Option<PathBuf>,
}

impl PlannedUnit {
    fn get_local_directory(&self) -> Option<&Path> {
        self.pkg_src.as_ref()?.path.as_deref().filter(|_| self.style.as_deref() == Some("local"))
    }

    /// Each component that can run, as `package:kind:name`, with its executable.
    fn list_programs(&self) -> impl Iterator<Item = (String, &Path)> {
        let nested = self.components.iter().map(|(name, component)| (name, &component.bin_file));
        let components = self.component_name.iter().map(|name| (name, &self.bin_file)).chain(nested);
        components.filter_map(|(name, file)| Some((format!("{}:{name}", self.pkg_name), file.as_deref()?)))
    }
}

pub struct CabalBuilder {
    cabal: PathBuf,
    root: PathBuf,
    wrapper: PathBuf,
    options: Vec<String>,
    /// A `CABAL_DIR` with no repositories, for a user who has never run cabal.
    substitute_home: Option<PathBuf>,
    /// `package:kind:name`.
    pub component: String,
    units: Vec<PlannedUnit>,
}

impl CabalBuilder {
    /// Plans a build of the copy at `root` in `build_directory`, and selects a component of the packages
    /// under `target_directory`. The wrapper script goes in `tool_directory`.
    pub fn configure(
        compiler: &Compiler,
        options: &ProjectOptions,
        [root, target_directory, build_directory, tool_directory]: [&Path; 4],
    ) -> Result<CabalBuilder, Error> {
        let wrapper = tool_directory.join("ghc");
        write_file(&wrapper, include_str!("ghc-wrapper.sh"))?;
        fs::set_permissions(&wrapper, fs::Permissions::from_mode(0o755))
            .map_err(describe_failure("create a script"))?;
        // Cabal would otherwise create its configuration and contact the network, yet have no package index.
        let substitute_home = (!has_user_configuration()).then(|| tool_directory.join("cabal"));
        substitute_home.iter().try_for_each(|home| write_file(&home.join("config"), ""))?;
        let mut builder = CabalBuilder {
            substitute_home,
            cabal: find_program(Path::new("cabal"))?,
            root: root.into(),
            wrapper,
            options: options.cabal_options.clone(),
            component: "all".into(),
            units: Vec::new(),
        };
        // Benchmarks and tests often have dependencies that the user lacks, so they are enabled only if needed.
        let (requested, mut available) = (options.component.as_deref(), Vec::new());
        for enabled in [None, Some("--enable-benchmarks"), Some("--enable-tests")] {
            builder.options =
                options.cabal_options.iter().cloned().chain(enabled.map(String::from)).collect();
            let mut command = builder.create_command(compiler, build_directory)?;
            command.arg("--dry-run");
            match check_build(compiler.run_build_tool(command)?) {
                Err(_) if !available.is_empty() && !requested.is_some_and(|name| name.contains(':')) => {
                    continue;
                }
                result => result?,
            }
            builder.units = read_plan(build_directory)?;
            let is_in_target = |unit: &&PlannedUnit| {
                unit.get_local_directory().is_some_and(|path| path.starts_with(target_directory))
            };
            let programs = builder.units.iter().filter(is_in_target).flat_map(PlannedUnit::list_programs);
            let programs = Vec::from_iter(programs.map(|(name, _)| name));
            match &select_components(&programs, requested)[..] {
                [] => available.extend(
                    programs.iter().filter(|name| !available.contains(*name)).cloned().collect::<Vec<_>>(),
                ),
                [only] => return Ok(CabalBuilder { component: (*only).into(), ..builder }),
                several => {
                    return Err(Error::Usage(format!(
                        "choose a component with --component: {}",
                        several.join(", ")
                    )));
                }
            }
        }
        Err(Error::Usage(match requested {
            Some(name) if !available.is_empty() => {
                format!("there is no component `{name}`; choose from {}", available.join(", "))
            }
            _ => "the package has no executable, benchmark or test suite to run".into(),
        }))
    }

    fn create_command(&self, compiler: &Compiler, build_directory: &Path) -> Result<Command, Error> {
        let mut command = Command::new(&self.cabal);
        command.current_dir(&self.root).args(["v2-build", &self.component]).args(&self.options);
        command.arg("--builddir").arg(build_directory).arg("--with-compiler").arg(&self.wrapper);
        command.arg("--with-hc-pkg").arg(compiler.find_package_tool()?);
        command.env("DICTLAB_GHC", &compiler.path).env("DICTLAB_ROOT", &self.root);
        command.env("DICTLAB_FLAGS_FILE", self.wrapper.with_extension("flags"));
        command.envs(self.substitute_home.iter().map(|home| ("CABAL_DIR", home)));
        Ok(command)
    }

    /// Returns the executable. Cabal cannot see `flags`, so a build directory must always get the same ones.
    pub fn build(
        &self,
        compiler: &Compiler,
        build_directory: &Path,
        flags: &[String],
    ) -> Result<PathBuf, Error> {
        write_file(&self.wrapper.with_extension("flags"), flags.join("\n") + "\n")?;
        check_build(compiler.run_build_tool(self.create_command(compiler, build_directory)?)?)?;
        let units = read_plan(build_directory)?;
        let program =
            units.iter().flat_map(PlannedUnit::list_programs).find(|(name, _)| *name == self.component);
        program
            .map(|(_, file)| file.into())
            .ok_or_else(|| Error::Build(format!("cabal did not build {}", self.component)))
    }

    /// The package of a unit that cabal builds from source, and so can build with other flags.
    pub fn find_rebuildable_package(&self, unit_id: &str) -> Option<&str> {
        Some(&self.units.iter().find(|unit| unit.id == unit_id && unit.style.is_some())?.pkg_name)
    }

    /// The variables through which a package that is not installed finds its data files, as under `cabal run`.
    pub fn list_data_directories(&self) -> Vec<(String, PathBuf)> {
        let locate = |unit: &PlannedUnit| {
            let directory = unit.get_local_directory()?;
            let data = read_field(&directory.join(format!("{}.cabal", unit.pkg_name)), "data-dir");
            Some((
                format!("{}_datadir", unit.pkg_name.replace('-', "_")),
                directory.join(data.unwrap_or_default()),
            ))
        };
        self.units.iter().filter_map(locate).collect()
    }
}

fn read_plan(build_directory: &Path) -> Result<Vec<PlannedUnit>, Error> {
    const ACTION: &str = "read cabal's build plan";
    let bytes = fs::read(build_directory.join("cache/plan.json")).map_err(describe_failure(ACTION))?;
    Ok(serde_json::from_slice::<Plan>(&bytes).map_err(describe_failure(ACTION))?.install_plan)
}

/// Those that `requested` names; without it, the executables, or else the benchmarks, or else the tests.
fn select_components<'a>(programs: &'a [String], requested: Option<&str>) -> Vec<&'a str> {
    let is_requested = |program: &&String| {
        requested.is_none_or(|name| *program == name || program.ends_with(&format!(":{name}")))
    };
    let select_kind = |kind| {
        programs.iter().filter(is_requested).filter(|name| name.contains(kind)).map(String::as_str).collect()
    };
    [":exe:", ":bench:", ":test:"]
        .into_iter()
        .map(select_kind)
        .find(|names: &Vec<_>| !names.is_empty())
        .unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn prefers_executables_unless_a_component_is_named() {
        let programs = ["p:bench:speed", "p:exe:tool", "q:exe:tool", "p:test:unit"].map(String::from);
        assert_eq!(select_components(&programs, None), ["p:exe:tool", "q:exe:tool"]);
        for name in ["speed", "bench:speed", "p:bench:speed"] {
            assert_eq!(select_components(&programs, Some(name)), ["p:bench:speed"]);
        }
        assert_eq!(select_components(&programs, Some("peed")), [""; 0]);
    }
}
