//! A temporary directory for a peer's sources and outputs.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::time::{Duration, Instant};

use dictlab_sampler::{ProcessLimits, cannot, run_tool};
use tempfile::TempDir;

use crate::{Error, ToolchainConfig};

const COMPILER_TIMEOUT: Duration = Duration::from_secs(600);

/// It is removed when its last clone is dropped.
#[derive(Clone)]
pub struct BuildDirectory(Arc<TempDir>);

impl BuildDirectory {
    pub fn create() -> Result<BuildDirectory, Error> {
        let directory = tempfile::Builder::new().prefix("dictlab-").tempdir();
        Ok(BuildDirectory(Arc::new(directory.map_err(cannot("make a temporary directory"))?)))
    }

    pub fn join(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read_file(&self, name: impl AsRef<Path>) -> Result<Vec<u8>, Error> {
        Ok(fs::read(self.join(name)).map_err(cannot("read a compiler's output"))?)
    }

    pub fn write_file(&self, name: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> Result<(), Error> {
        let path = self.join(name);
        let created = path.parent().map_or(Ok(()), fs::create_dir_all);
        Ok(created.and_then(|()| fs::write(&path, contents)).map_err(cannot("write a peer's source"))?)
    }

    /// The process gets UTF-8, and keeps its temporary files here.
    pub fn set_environment(&self, command: &mut Command) {
        command.env("TMPDIR", self.0.path()).env("LC_ALL", "C.UTF-8");
    }

    /// Runs a compiler in this directory, and returns the milliseconds that it took.
    pub fn run_compiler(
        &self,
        config: &ToolchainConfig,
        program: impl AsRef<std::ffi::OsStr>,
        arguments: impl IntoIterator<Item: AsRef<std::ffi::OsStr>>,
    ) -> Result<f64, Error> {
        let mut command = Command::new(program);
        self.set_environment(command.args(arguments).current_dir(self.0.path()).stdin(Stdio::null()));
        let (began, config) = (Instant::now(), config.runner_config().with_timeout(COMPILER_TIMEOUT));
        run_tool(command, ProcessLimits::default(), &config)?.require_success()?;
        Ok(began.elapsed().as_secs_f64() * 1e3)
    }
}
