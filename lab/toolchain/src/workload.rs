//! A program to measure, with all that a toolchain needs to build it.

use dictlab_driver::{Checked, Entry, Target};
use dictlab_results::Source;
use dictlab_sampler::{Calibration, find_size};

use crate::{Artifact, Error, ToolchainConfig};

pub struct Workload {
    pub config: ToolchainConfig,
    pub target: Target,
    /// What is measured: `kernel` where there is one, but `main` in a package, which cabal builds as it is.
    pub entry: Entry,
    /// `None` if only GHC accepts the program.
    pub(crate) checked: Option<Checked>,
}

impl Workload {
    /// Runs the lab's front end.
    pub fn check(config: &ToolchainConfig, target: &Target) -> Result<Workload, Error> {
        config.cancellation.check_cancelled()?;
        let checked = dictlab_driver::check(target, &config.options)?;
        if !checked.has_kernel() && !checked.has_main() {
            return Err(Error::Failed(format!(
                "{} defines neither `kernel :: Int -> r` nor `main`",
                target.name
            )));
        }
        let entry =
            if checked.has_kernel() && target.package.is_none() { Entry::Kernel } else { Entry::Main };
        Ok(Workload { config: config.clone(), target: target.clone(), entry, checked: Some(checked) })
    }

    pub fn checked(&self) -> Option<&Checked> {
        self.checked.as_ref()
    }

    pub fn require_checked(&self) -> Result<&Checked, Error> {
        self.checked().ok_or_else(|| Error::Failed(format!("the lab cannot compile {}", self.target.name)))
    }

    pub fn is_lazy(&self) -> bool {
        self.checked().is_none_or(Checked::is_lazy)
    }

    /// The user's modules, the root last.
    pub fn list_sources(&self) -> Vec<Source> {
        let files = self.checked().into_iter().flat_map(Checked::sources);
        files
            .map(|file| Source {
                path: file.path.clone(),
                module: file.module.to_string(),
                text: file.text.clone(),
            })
            .collect()
    }

    /// `requested`, or the first size in `kernel.toml`, or else one at which `artifacts` are long enough to
    /// time. `None` where all of `main` is measured.
    pub fn select_size<Artifacts: AsRef<[Artifact]>>(
        &self,
        requested: Option<i64>,
        artifacts: impl FnOnce() -> Result<Artifacts, Error>,
    ) -> Result<Option<i64>, Error> {
        match (self.entry, requested.or(self.target.about.sizes.first().copied())) {
            (Entry::Main, _) => Ok(None),
            (Entry::Kernel, Some(size)) => Ok(Some(size)),
            (Entry::Kernel, None) => {
                let (artifacts, config) = (artifacts()?, self.config.runner_config());
                Ok(Some(self.config.input.supply_on_demand(|| find_size(artifacts.as_ref(), &config))?))
            }
        }
    }

    /// A note for the user, if a size was requested of a program with no `kernel`.
    pub fn explain_unused_size(&self, requested: Option<i64>) -> Option<String> {
        (requested.is_some() && self.entry == Entry::Main)
            .then(|| format!("{} has no `kernel`, so --size does not apply to it.", self.target.name))
    }

    /// Calibrates the fastest of `alternatives`, which are builds for one row.
    pub fn calibrate<'a>(
        &self,
        alternatives: &'a [Artifact],
        size: Option<i64>,
    ) -> Result<Calibration<'a, Artifact>, Error> {
        let config = self.config.runner_config();
        Ok(self
            .config
            .input
            .supply_on_demand(|| Calibration::measure_fastest(alternatives, size, &config))?)
    }
}
