//! One of the lab's builds as a process: linked to a library, and loaded by a worker.

use std::path::Path;

use dictlab_driver::{Built, Request, Strategy};
use dictlab_sampler::{Placement, ProcessLimits, RunnerConfig, Worker, cannot};
use dictlab_worker::{Job, Task};
use tempfile::TempPath;

use crate::{Error, ToolchainConfig, Workload};

pub struct LabProgram {
    pub built: Built,
    pub(super) config: ToolchainConfig,
    name: String,
}

impl LabProgram {
    pub fn build(workload: &Workload, strategy: &Strategy, request: &Request) -> Result<LabProgram, Error> {
        workload.config.cancellation.check_cancelled()?;
        let built = workload.require_checked()?.build(strategy, request)?;
        Ok(LabProgram { built, config: workload.config.clone(), name: workload.target.name.clone() })
    }

    /// The file is removed when the path is dropped, if no worker has removed it by then.
    pub(super) fn link_library(&self, layout_seed: Option<u64>) -> Result<TempPath, dictlab_sampler::Error> {
        let file = tempfile::Builder::new().prefix("dictlab-").suffix(".so").tempfile();
        let path = file.map_err(cannot("make a temporary file"))?.into_temp_path();
        self.link_library_to(&path, layout_seed).map(|()| path)
    }

    pub(super) fn link_library_to(
        &self,
        path: &Path,
        layout_seed: Option<u64>,
    ) -> Result<(), dictlab_sampler::Error> {
        let describe = |error| dictlab_sampler::Error::Environment(Error::from(error).to_string());
        self.built.link(layout_seed, path).map_err(describe)
    }

    pub(super) fn create_job(&self, task: Task, library: &Path) -> Job {
        Job {
            task,
            library: library.into(),
            program_name: self.name.clone(),
            arguments: self.config.input.arguments.clone(),
            stdin: None,
            heap_bytes: self.config.limits.heap,
            gc_stress: self.config.limits.gc_stress,
            limits: ProcessLimits::default(),
        }
    }

    /// A job whose runs read the snapshot of standard input.
    pub(super) fn create_measured_job(
        &self,
        task: Task,
        library: &Path,
    ) -> Result<Job, dictlab_sampler::Error> {
        Ok(Job {
            stdin: self.config.input.get_snapshot()?.map(Path::to_path_buf),
            ..self.create_job(task, library)
        })
    }

    pub fn spawn(
        &self,
        config: &RunnerConfig,
        placement: Placement,
    ) -> Result<Worker, dictlab_sampler::Error> {
        let library = self.link_library(placement.layout_seed)?;
        let mut job = self.create_measured_job(Task::Serve, &library)?;
        job.limits.core = placement.core;
        Worker::spawn(self.config.create_worker_command(&job)?, config)
    }
}
