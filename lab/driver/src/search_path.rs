//! Where the file of an imported module is sought.

use std::path::{Path, PathBuf};

use crate::cpp::CppOptions;

/// Modules that are compiled with the same options: a cabal component, or a whole program.
#[derive(Clone, Debug, Default)]
pub(crate) struct Unit {
    pub directories: Vec<PathBuf>,
    /// The modules that a component declares.
    pub modules: Vec<String>,
    pub extensions: Vec<String>,
    pub cpp_options: CppOptions,
}

/// The files that may hold `module`, relative to a source directory.
pub(crate) fn list_module_files(module: &str) -> [PathBuf; 2] {
    ["hs", "lhs"].map(|extension| format!("{}.{extension}", module.replace('.', "/")).into())
}

/// The paths to try for `module`, each with the index of its unit.
///
/// Components often share a directory, so one that declares the module precedes one that does not.
/// After that, the importer's own unit comes first.
pub(crate) fn list_candidates(units: &[Unit], importer_index: usize, module: &str) -> Vec<(usize, PathBuf)> {
    let mut indices: Vec<usize> = (0..units.len()).collect();
    indices.sort_by_key(|&index| {
        (units[index].modules.iter().all(|each| each != module), index != importer_index)
    });
    let files = &list_module_files(module);
    let list_paths = |index: usize| {
        units[index]
            .directories
            .iter()
            .flat_map(move |directory| files.iter().map(move |file| (index, directory.join(file))))
    };
    indices.into_iter().flat_map(list_paths).collect()
}

/// The source root that a module's name implies: `src` for the module `A.B` in `src/A/B.hs`.
pub(crate) fn infer_source_root(file: &Path, module: &str) -> Option<PathBuf> {
    let qualifier: PathBuf = module.rsplit_once('.')?.0.split('.').collect();
    let (directory, depth) = (file.parent()?, qualifier.components().count());
    if directory.ends_with(&qualifier) {
        return directory.ancestors().nth(depth).map(Path::to_owned);
    }
    // The working directory may be inside the module hierarchy.
    file.canonicalize().ok()?.parent()?.ends_with(&qualifier).then(|| directory.join("../".repeat(depth)))
}
