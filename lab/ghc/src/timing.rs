//! Times whole runs of uninstrumented builds, by CPU time.

use std::sync::Arc;

use dictlab_advisor::{AdviceOptions, compute_points};
use dictlab_results::advice::Point;
use dictlab_sampler::{Calibration, CommandExecutable, ProcessLimits, read_children_cpu_ns};

use crate::{Artifact, Error, Project};

/// A kernel is repeated until a run takes this long, so that process start-up is about 1% of it.
const MIN_RUN_NS: f64 = 50e6;
const MAX_REPETITIONS: u64 = 10_000_000;
/// Without a given size, it grows until one call takes this long.
const MIN_CALL_NS: f64 = 15e6;
const MAX_SIZE: i64 = 100_000_000;

/// A build that has run.
#[derive(Clone)]
pub struct TimedBuild {
    pub artifact: Artifact,
    pub output: String,
    /// The calls of `kernel` in one run; 1 for `main`.
    repetitions: u64,
    pub run_ns: f64,
}

impl Project {
    /// `artifact` for the sampler. A call is one run of `main`, or of `kernel` at the size of the call.
    /// It runs once here, at `size`, so that a failure is explained and piped input is read.
    pub fn create_executable(
        &self,
        name: &str,
        artifact: &Artifact,
        size: Option<i64>,
    ) -> Result<CommandExecutable, Error> {
        self.run_once(artifact, size, 1)?;
        Ok(self.create_repeating_executable(name, artifact, 1))
    }

    fn create_repeating_executable(
        &self,
        name: &str,
        artifact: &Artifact,
        repetitions: u64,
    ) -> CommandExecutable {
        let (invocation, executable) = (self.invocation.clone(), artifact.executable.clone());
        let create_command = move |size: Option<i64>| {
            invocation.create_command(&executable, size.map(|size| (size, repetitions)), None)
        };
        CommandExecutable {
            name: name.into(),
            limits: ProcessLimits::default(),
            create_command: Arc::new(create_command),
        }
    }

    fn run_once(
        &self,
        artifact: &Artifact,
        size: Option<i64>,
        repetitions: u64,
    ) -> Result<TimedBuild, Error> {
        let start_ns = read_children_cpu_ns()?;
        let output =
            self.run_program(&artifact.executable, size.map(|size| (size, repetitions)), None)?.stdout;
        let run_ns = (read_children_cpu_ns()? - start_ns).max(1) as f64;
        Ok(TimedBuild { artifact: artifact.clone(), output, repetitions, run_ns })
    }

    /// The first size at which a call of `kernel` is long enough to time. It grows slowly at first, in case
    /// the kernel's cost is exponential.
    pub(crate) fn find_size(&self, artifact: &Artifact) -> Result<i64, Error> {
        let mut size = 1;
        while size < MAX_SIZE && self.run_once(artifact, Some(size), 1)?.run_ns < MIN_CALL_NS {
            size = if size < 64 { size + size / 8 + 1 } else { size * 2 };
        }
        Ok(size)
    }

    pub(crate) fn calibrate(&self, artifact: &Artifact, size: Option<i64>) -> Result<TimedBuild, Error> {
        let mut build = self.run_once(artifact, size, 1)?;
        while size.is_some() && build.run_ns < MIN_RUN_NS && build.repetitions < MAX_REPETITIONS {
            let factor = (1.2 * MIN_RUN_NS / build.run_ns).ceil() as u64;
            build = self.run_once(artifact, size, build.repetitions * factor)?;
        }
        Ok(build)
    }

    /// Samples the builds together. The first is the baseline.
    pub(crate) fn compare_builds(
        &self,
        builds: &[&TimedBuild],
        size: Option<i64>,
        options: &AdviceOptions,
    ) -> Result<Vec<Point>, Error> {
        let executables =
            Vec::from_iter(builds.iter().map(|build| {
                self.create_repeating_executable(&self.name, &build.artifact, build.repetitions)
            }));
        let calibrations =
            Vec::from_iter(builds.iter().zip(&executables).map(|(build, executable)| Calibration {
                executable,
                size,
                output: String::new(),
                call_ns: build.run_ns,
                allocated_bytes: None,
            }));
        let mut samples = options.create_sampler(self.get_runner_config()).sample(&calibrations)?;
        for (series, build) in samples.series.iter_mut().zip(builds) {
            series.rounds_ns.iter_mut().for_each(|ns| *ns /= build.repetitions as f64);
        }
        let points = compute_points(
            &samples,
            &Vec::from_iter(builds.iter().map(|build| build.artifact.sizes.code_bytes)),
        );
        Ok(points
            .into_iter()
            .zip(builds)
            .map(|(point, build)| Point { compile_ms: Some(build.artifact.compile_ms), ..point })
            .collect())
    }
}
