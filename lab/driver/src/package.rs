//! A component of a cabal package, as a target.

use std::path::{Component as PathComponent, Path, PathBuf};

use dictlab_cabal::{Component, Package, Project};

use crate::cpp::CppOptions;
use crate::error::Error;
use crate::search_path::{Unit, list_module_files};

#[derive(Clone, Debug)]
pub struct PackageTarget {
    /// The directory of the `.cabal` or `cabal.project` file.
    pub directory: PathBuf,
    /// As `cabal build` names it: `tally:exe:tally`.
    pub component: String,
    /// The component, then the local libraries that it depends on.
    pub(crate) units: Vec<Unit>,
    /// For a library, its modules other than the root, which are checked although nothing imports them.
    pub(crate) extra_roots: Vec<PathBuf>,
}

impl PackageTarget {
    /// Gives the component's name and root file too: its `main-is`, or a library's first module.
    pub(crate) fn read(
        directory: &Path,
        name: Option<&str>,
    ) -> Result<(PackageTarget, String, PathBuf), Error> {
        let project = Project::read(directory).map_err(convert_error)?;
        let (package, component) = project.select_component(name).map_err(convert_error)?;
        let components = project.list_with_dependencies(package, component);
        let units: Vec<Unit> =
            components.into_iter().map(|(package, each)| create_unit(package, each)).collect();
        let target_name = package.format_target(component);
        let find_file = |candidates: &[PathBuf]| {
            let paths =
                units[0].directories.iter().flat_map(|root| candidates.iter().map(|file| root.join(file)));
            paths.into_iter().find(|path| path.is_file()).ok_or_else(|| {
                let (cabal_file, file) = (package.cabal_file.display(), candidates[0].display());
                Error::Environment(format!(
                    "{cabal_file}: the hs-source-dirs of {target_name} do not contain {file}"
                ))
            })
        };
        let mut roots = match &component.main_is {
            Some(main_is) => vec![find_file(std::slice::from_ref(main_is))?],
            None => {
                let written = component.modules.iter().filter(|module| !module.starts_with("Paths_"));
                written.map(|module| find_file(&list_module_files(module))).collect::<Result<_, _>>()?
            }
        };
        if roots.is_empty() {
            return Err(Error::Usage(format!("{target_name} has no `main-is` and no modules")));
        }
        let root = roots.remove(0);
        let target = PackageTarget {
            directory: directory.to_owned(),
            component: target_name,
            units,
            extra_roots: roots,
        };
        Ok((target, component.name.clone(), root))
    }
}

fn convert_error(error: dictlab_cabal::Error) -> Error {
    match error {
        dictlab_cabal::Error::Selection(message) => Error::Usage(message),
        _ => Error::Environment(error.to_string()),
    }
}

fn create_unit(package: &Package, component: &Component) -> Unit {
    let resolve = |relative: &Path| -> PathBuf {
        package.directory.join(relative).components().filter(|part| *part != PathComponent::CurDir).collect()
    };
    let options = || component.ghc_options.iter().chain(&component.cpp_options);
    let list_values = |flag: &'static str| options().filter_map(move |option| option.strip_prefix(flag));
    let extensions =
        (component.default_language.iter().chain(&component.default_extensions).map(String::as_str))
            .chain(list_values("-X"))
            .chain(options().any(|option| option == "-cpp").then_some("CPP"));
    let include_directories = component.include_directories.iter().map(PathBuf::as_path);
    Unit {
        directories: component.source_directories.iter().map(|directory| resolve(directory)).collect(),
        modules: component.modules.clone(),
        extensions: extensions.map(str::to_owned).collect(),
        cpp_options: CppOptions {
            definitions: list_values("-D").map(str::to_owned).collect(),
            // GHC runs in the package's directory, and searches it too.
            include_directories: (include_directories.chain(list_values("-I").chain(["."]).map(Path::new)))
                .map(resolve)
                .collect(),
        },
    }
}
