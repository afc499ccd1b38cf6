//! Builds the working copy with the plugin, runs it, and reads the counters.

use std::fs;
use std::path::PathBuf;

use dictlab_results::profile::{PROFILE_FORMAT, Profile};
use dictlab_sampler as sampler;

use crate::counts::RunCounts;
use crate::diagnosis::describe_functions;
use crate::program::{DefinitionKind, Module, Program};
use crate::tables::{Location, parse_counters, read_tables};
use crate::{Error, Project, ProjectOptions, ReportProgress, describe_failure};

/// For a `kernel` that has no `main` and no given size. It is fixed, so that two profiles can be compared.
const DEFAULT_SIZE: i64 = 1000;

pub struct ProfileResult {
    pub profile: Profile,
    /// The `Module.name` of every function in the program, whether or not it is in the profile.
    pub function_names: Vec<String>,
}

pub fn profile(options: &ProjectOptions, report_progress: ReportProgress) -> Result<ProfileResult, Error> {
    report_progress("configuring");
    let project = Project::open(options)?;
    report_progress("building with the profiling plugin");
    let profiler = Profiler::start(&project)?;
    report_progress("running");
    let size = project.has_kernel_entry().then_some(options.size.unwrap_or(DEFAULT_SIZE));
    let ((counts, output), (second_counts, second_output)) =
        (profiler.run(&project, size)?, profiler.run(&project, size)?);

    let program = &profiler.program;
    let mut notes = Vec::from_iter(project.explain_unused_size());
    if output != second_output || counts.get_overhead() != second_counts.get_overhead() {
        notes.push("Two runs differed in their output or their counts: the program is not deterministic, so neither is this profile.".into());
    }
    let profile = Profile {
        profile_format: PROFILE_FORMAT,
        target: project.name.clone(),
        ghc_version: project.get_ghc_version().into(),
        size,
        arguments: options.arguments.clone(),
        allocated_bytes: counts.allocated_bytes,
        functions: describe_functions(program, &counts).into_iter().map(|(_, function)| function).collect(),
        notes,
    };
    let functions = program.list_ids().filter(|&id| program[id].kind != DefinitionKind::Generated);
    Ok(ProfileResult { profile, function_names: functions.map(|id| program.format_name(id)).collect() })
}

pub struct Profiler {
    /// Of the unedited source.
    pub program: Program,
    flags: Vec<String>,
    executable: PathBuf,
}

impl Profiler {
    pub fn start(project: &Project) -> Result<Profiler, Error> {
        let tables = get_table_directory(project);
        fs::create_dir_all(&tables).map_err(describe_failure("create a directory for the profile"))?;
        let flags = project.compiler.prepare_plugin(&tables, &project.directory)?;
        let (executable, _) = project.build_incrementally("instrumented", &flags)?;
        let program = Program::new(read_tables(&tables, ".source.json")?, &|module, location| {
            resolve_location(project, module, location)
        });
        if program.modules.is_empty() {
            return Err(sampler::Error::Environment(
                "GHC built the program without running the profiling plugin".into(),
            )
            .into());
        }
        Ok(Profiler { program, flags, executable })
    }

    /// Recompiles what the working copy's edits changed.
    pub fn rebuild(&self, project: &Project) -> Result<(), Error> {
        project.build_incrementally("instrumented", &self.flags).map(drop)
    }

    /// Also returns the program's output.
    pub fn run(&self, project: &Project, size: Option<i64>) -> Result<(RunCounts, String), Error> {
        let counter_file = project.directory.join("counters.tix");
        let output =
            project.run_program(&self.executable, size.map(|size| (size, 1)), Some(&counter_file))?;

        let allocated_bytes = output
            .stderr
            .rsplit_once("<<ghc: ")
            .and_then(|(_, statistics)| statistics.split(' ').next()?.parse().ok());
        // A program with no counters writes no file.
        let counters = parse_counters(&fs::read_to_string(counter_file).unwrap_or_default());
        let (Some(allocated_bytes), Some(counters)) = (allocated_bytes, counters) else {
            let message = format!(
                "{} exited without the statistics of GHC's runtime: it may close standard error or call `exitImmediately`",
                project.name
            );
            return Err(sampler::Error::Failed(message).into());
        };
        let tables = read_tables(&get_table_directory(project), ".sites.json")?;
        let resolve = |module: &Module, location: &Location| resolve_location(project, module, location);
        Ok((RunCounts::new(&self.program, &tables, &counters, &resolve, allocated_bytes), output.stdout))
    }
}

fn get_table_directory(project: &Project) -> PathBuf {
    project.directory.join("tables")
}

fn resolve_location(project: &Project, module: &Module, location: &Location) -> (PathBuf, u32) {
    let path = normalize_path(&module.directory.join(&location.file));
    // A generated module is in a build directory.
    let file = path
        .strip_prefix(&project.copy.root)
        .map_or_else(|_| path.file_name().unwrap_or_default().into(), PathBuf::from);
    let (line, _) = project.copy.trace_line(&file, location.line);
    (file, line)
}

/// Removes `.` and `..`. That is exact in the working copy, which has no links.
fn normalize_path(path: &std::path::Path) -> PathBuf {
    path.components().fold(PathBuf::new(), |mut normalized, component| {
        match component {
            std::path::Component::ParentDir => drop(normalized.pop()),
            component => normalized.push(component),
        }
        normalized
    })
}
