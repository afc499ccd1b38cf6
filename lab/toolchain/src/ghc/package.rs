//! GHC's rows for a cabal package: cabal builds a copy of it, and each call is one run of its executable.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use dictlab_ghc::{Project, ProjectOptions};
use dictlab_results::Build;

use super::{GhcVariant, OMIT_UNFOLDINGS};
use crate::artifact::Program;
use crate::{Artifact, Error, ToolchainConfig};

impl ToolchainConfig {
    /// For building `target` with the user's GHC, with this configuration's input and limits.
    pub fn create_project_options(
        &self,
        target: &Path,
        component: Option<&str>,
    ) -> Result<ProjectOptions, Error> {
        let input = self.input.clone();
        let read_missing_input = move || {
            input.supply_on_demand(|| {
                input.get_snapshot()?.map(PathBuf::from).ok_or(dictlab_sampler::Error::MissingInput)
            })
        };
        Ok(ProjectOptions {
            component: component.map(String::from),
            compiler: self.ghc.compiler.clone(),
            cabal_options: self.ghc.cabal_options.clone(),
            import_directories: self.options.source_directories.clone(),
            extensions: self.options.extensions.clone(),
            arguments: self.input.arguments.clone(),
            stdin: self.input.get_snapshot()?.map(PathBuf::from),
            read_missing_input: Arc::new(read_missing_input),
            timeout: self.runner_config().timeout,
            max_heap_bytes: self.limits.heap,
            cancellation: self.cancellation.clone(),
            ..ProjectOptions::new(target)
        })
    }
}

impl From<dictlab_ghc::Error> for Error {
    fn from(error: dictlab_ghc::Error) -> Error {
        match error {
            dictlab_ghc::Error::Usage(message) => Error::Usage(message),
            dictlab_ghc::Error::Build(_) => Error::Failed(error.to_string()),
            dictlab_ghc::Error::Run(error) => error.into(),
        }
    }
}

pub fn build_variants(options: &ProjectOptions, variants: &[GhcVariant]) -> Result<Vec<Artifact>, Error> {
    let mut project = Project::open(options)?;
    let mut builds = Vec::new();
    for &variant in variants {
        let mut flags = variant.list_flags().to_vec();
        flags.extend((variant == GhcVariant::Dictionary).then_some(OMIT_UNFOLDINGS.0));
        let built = project.build(&flags)?;
        builds.push((variant, flags, project.create_executable(variant.row().0, &built, None)?, built));
    }
    let project = Arc::new(project);
    let create_artifact = |(variant, flags, executable, built): (
        GhcVariant,
        Vec<&str>,
        _,
        dictlab_ghc::Artifact,
    )| {
        let added = if flags.is_empty() { String::new() } else { format!(" and {}", flags.join(" ")) };
        let caveat = if variant == GhcVariant::Dictionary { OMIT_UNFOLDINGS.1 } else { "" };
        let note = format!(
            "Built with the package's own flags{added}{caveat}. The size leaves out its dependencies. The time \
             is the processor time of a whole run, start-up included."
        );
        Artifact {
            name: variant.row().0.into(),
            summary: Build { compile_ms: Some(built.compile_ms), ..super::summarize_sizes(built.sizes) },
            note: Some(note),
            is_lazy: true,
            program: Program::Command { executable, _project: project.clone() },
        }
    };
    Ok(builds.into_iter().map(create_artifact).collect())
}
