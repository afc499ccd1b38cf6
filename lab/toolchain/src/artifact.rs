//! What a toolchain builds: an executable, and what is known of it without running it.

use std::ffi::OsString;
use std::process::Command;
use std::sync::Arc;
use std::time::Duration;

use dictlab_driver::StrategyId;
use dictlab_results::Build;
use dictlab_sampler::{
    CommandExecutable, Error, Executable, Placement, ProcessLimits, Runner, RunnerConfig, Worker, cannot,
};

use crate::ToolchainConfig;
use crate::directory::BuildDirectory;
use crate::lab::LabBuild;
use crate::sandbox::restrict_writes;

#[derive(Clone)]
pub struct Artifact {
    /// The name of its row.
    pub name: String,
    pub summary: Build,
    /// How a peer was built.
    pub note: Option<String>,
    pub is_lazy: bool,
    pub(crate) program: Program,
}

#[derive(Clone)]
pub(crate) enum Program {
    Lab(Arc<LabBuild>),
    Peer(Arc<Harness>),
    /// The project holds the executable's file and its working directory.
    Command {
        executable: CommandExecutable,
        _project: Arc<dictlab_ghc::Project>,
    },
}

/// A peer's program, which speaks the worker's protocol.
#[derive(Clone)]
pub(crate) struct Harness {
    pub config: ToolchainConfig,
    pub directory: BuildDirectory,
    pub program: OsString,
    pub arguments: Vec<String>,
    pub has_process_per_call: bool,
    pub jit_warm_up: Duration,
}

impl Harness {
    /// A native program that answers every request in one process.
    pub fn new(
        config: &ToolchainConfig,
        directory: &BuildDirectory,
        program: impl Into<OsString>,
    ) -> Harness {
        Harness {
            config: config.clone(),
            directory: directory.clone(),
            program: program.into(),
            arguments: Vec::new(),
            has_process_per_call: false,
            jit_warm_up: Duration::ZERO,
        }
    }

    /// Its layout is its own compiler's: only its addresses change from process to process.
    fn spawn(&self, config: &RunnerConfig, core: Option<usize>) -> Result<Worker, Error> {
        let mut command = Command::new(&self.program);
        self.directory.set_environment(command.args(&self.arguments));
        if let Some(snapshot) = self.config.input.get_snapshot()? {
            // A process with restricted writes cannot open this process's unnamed files.
            let copy = self.directory.join("stdin");
            if !copy.exists() {
                std::fs::copy(snapshot, &copy).map_err(cannot("copy the program's input"))?;
            }
            command.env("DICTLAB_STDIN", copy);
        }
        // The heap, and room for a stack like the lab's and for a runtime.
        let memory_bytes = Some((self.config.limits.heap as u64).saturating_add(2 << 30));
        ProcessLimits { core, memory_bytes, ..ProcessLimits::default() }.apply_to(&mut command);
        restrict_writes(&mut command, &self.directory.join(""))
            .map_err(cannot("restrict a peer's writes"))?;
        Worker::spawn(command, config)
    }
}

impl Artifact {
    pub(crate) fn from_harness(name: &str, harness: Harness, summary: Build, note: String) -> Artifact {
        Artifact {
            name: name.into(),
            summary,
            note: Some(note),
            is_lazy: false,
            program: Program::Peer(Arc::new(harness)),
        }
    }

    /// `None` for a peer's.
    pub fn lab_build(&self) -> Option<&LabBuild> {
        match &self.program {
            Program::Lab(build) => Some(build),
            _ => None,
        }
    }

    /// `None` for a peer's, and for a custom strategy's.
    pub fn strategy_id(&self) -> Option<StrategyId> {
        self.lab_build()?.strategy_id
    }
}

impl Executable for Artifact {
    fn name(&self) -> &str {
        &self.name
    }

    fn spawn(&self, config: &RunnerConfig, placement: Placement) -> Result<Box<dyn Runner>, Error> {
        Ok(Box::new(match &self.program {
            Program::Lab(build) => build.program.spawn(config, placement)?,
            Program::Peer(harness) => harness.spawn(config, placement.core)?,
            Program::Command { executable, .. } => return executable.spawn(config, placement),
        }))
    }

    fn has_process_per_call(&self) -> bool {
        match &self.program {
            Program::Lab(_) => false,
            Program::Peer(harness) => harness.has_process_per_call,
            Program::Command { .. } => true,
        }
    }

    fn jit_warm_up(&self) -> Duration {
        if let Program::Peer(harness) = &self.program { harness.jit_warm_up } else { Duration::ZERO }
    }
}
