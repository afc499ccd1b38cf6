//! A package, a directory or a file, copied so that it can be edited, built and run.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use dictlab_sampler::{self as sampler, CancellationToken, RunnerConfig, ToolOutput, read_children_cpu_ns};
use tempfile::TempDir;

use crate::cabal::{self, CabalBuilder, is_cabal_target};
use crate::compiler::Compiler;
use crate::invocation::Invocation;
use crate::modules::ModuleBuilder;
use crate::working_copy::{WorkingCopy, copy_file, list_files};
use crate::{Error, ObjectSizes, describe_failure, read_object_sizes};

/// The build directory of uninstrumented builds.
const PLAIN_BUILD: &str = "plain";
/// Of a failed build's log, the end has the error.
const MAX_LOG_BYTES: usize = 20_000;

/// Returns a file that holds the program's standard input.
pub type ReadInput = dyn Fn() -> Result<PathBuf, sampler::Error> + Send + Sync;

#[derive(Clone)]
pub struct ProjectOptions {
    /// A cabal package or project, a directory that holds `Main.hs`, or a Haskell file.
    pub target: PathBuf,
    pub component: Option<String>,
    /// By default the project's `with-compiler`, or else `ghc`.
    pub compiler: Option<PathBuf>,
    pub cabal_options: Vec<String>,
    /// These two apply only without a package.
    pub import_directories: Vec<PathBuf>,
    pub extensions: Vec<String>,
    /// The argument of `kernel`.
    pub size: Option<i64>,
    /// Without a `size`, run `kernel` even if there is a `main`.
    pub prefers_kernel: bool,
    pub arguments: Vec<String>,
    pub stdin: Option<PathBuf>,
    /// Without `stdin`, this is called if the program turns out to read its standard input.
    pub read_missing_input: Arc<ReadInput>,
    /// For one run.
    pub timeout: Duration,
    pub max_heap_bytes: usize,
    pub cancellation: CancellationToken,
}

impl ProjectOptions {
    pub fn new(target: impl Into<PathBuf>) -> ProjectOptions {
        ProjectOptions {
            target: target.into(),
            component: None,
            compiler: None,
            cabal_options: Vec::new(),
            import_directories: Vec::new(),
            extensions: Vec::new(),
            size: None,
            prefers_kernel: false,
            arguments: Vec::new(),
            stdin: None,
            read_missing_input: Arc::new(|| Err(sampler::Error::MissingInput)),
            timeout: Duration::from_secs(30),
            max_heap_bytes: 2 << 30,
            cancellation: CancellationToken::default(),
        }
    }
}

/// An uninstrumented build. It is deleted with its [`Project`].
#[derive(Clone, Debug)]
pub struct Artifact {
    pub executable: PathBuf,
    pub sizes: ObjectSizes,
    /// The CPU time of a clean build.
    pub compile_ms: f64,
}

pub(crate) enum Builder {
    Cabal(CabalBuilder),
    Modules(ModuleBuilder),
}

pub struct Project {
    /// The component, or the name of the directory or file.
    pub name: String,
    pub(crate) options: ProjectOptions,
    pub(crate) compiler: Compiler,
    pub(crate) copy: WorkingCopy,
    pub(crate) builder: Builder,
    pub(crate) invocation: Invocation,
    pub(crate) directory: PathBuf,
    artifact_count: usize,
    _temporary: TempDir,
}

impl Project {
    pub fn open(options: &ProjectOptions) -> Result<Project, Error> {
        Project::open_with_deadline(options, None)
    }

    /// A build that is still running at `deadline` fails.
    pub(crate) fn open_with_deadline(
        options: &ProjectOptions,
        deadline: Option<Instant>,
    ) -> Result<Project, Error> {
        let target = options
            .target
            .canonicalize()
            .map_err(|error| Error::Usage(format!("cannot read {}: {error}", options.target.display())))?;
        let target_directory = if target.is_dir() { &target } else { target.parent().unwrap_or(&target) };
        let temporary = tempfile::Builder::new()
            .prefix("dictlab-ghc")
            .permissions(fs::Permissions::from_mode(0o700))
            .tempdir()
            .map_err(describe_failure("create a temporary directory"))?;
        let directory =
            temporary.path().canonicalize().map_err(describe_failure("find the temporary directory"))?;
        let (copy_root, tools) = (directory.join("copy"), directory.join("tools"));
        let find_compiler = |configured: Option<PathBuf>| {
            Compiler::find(
                &options.compiler.clone().or(configured).unwrap_or_else(|| "ghc".into()),
                &directory,
                &options.cancellation,
                deadline,
            )
        };

        let (name, compiler, builder, copy) = if is_cabal_target(&target) {
            let root = cabal::find_project_root(target_directory);
            let compiler = find_compiler(cabal::find_configured_compiler(root))?;
            let copy = WorkingCopy::create(root.into(), &list_files(root)?, copy_root.clone())?;
            let packages = copy.map_path(target_directory).expect("the root is an ancestor");
            let builder = CabalBuilder::configure(
                &compiler,
                options,
                [&copy_root, &packages, &directory.join(PLAIN_BUILD), &tools],
            )?;
            (builder.component.clone(), compiler, Builder::Cabal(builder), copy)
        } else {
            let root_file = ["Main.hs", "Main.lhs"]
                .map(|name| target.join(name))
                .into_iter()
                .chain([target.clone()])
                .find(|path| path.is_file());
            let root_file = root_file.ok_or_else(|| {
                Error::Usage(format!(
                    "{} holds no .cabal file, cabal.project or Main.hs",
                    options.target.display()
                ))
            })?;
            if options.component.is_some() {
                return Err(Error::Usage(format!(
                    "--component needs a cabal package, and {} is not one",
                    options.target.display()
                )));
            }
            let compiler = find_compiler(None)?;
            let (builder, copy) =
                ModuleBuilder::configure(&compiler, options, [&root_file, &copy_root, &tools])?;
            let name = root_file.file_stem().filter(|stem| *stem != "Main").or(target_directory.file_name());
            (name.unwrap_or_default().to_string_lossy().into(), compiler, Builder::Modules(builder), copy)
        };
        let invocation = Invocation::new(options, &builder, &copy, target_directory)?;
        let mut project = Project {
            name,
            options: options.clone(),
            compiler,
            copy,
            builder,
            invocation,
            directory,
            artifact_count: 0,
            _temporary: temporary,
        };
        project.copy.set_edits(&Default::default())?;
        Ok(project)
    }

    pub fn get_ghc_version(&self) -> &str {
        &self.compiler.version
    }

    /// Whether a run calls `kernel`, and so needs a size.
    pub fn has_kernel_entry(&self) -> bool {
        matches!(&self.builder, Builder::Modules(builder) if builder.has_kernel_entry)
    }

    /// Builds from scratch, with `flags` after the program's own. Dependencies are built only once.
    pub fn build(&mut self, flags: &[&str]) -> Result<Artifact, Error> {
        let objects = self.directory.join(PLAIN_BUILD).join("build");
        // It is absent before the first build.
        let _ = fs::remove_dir_all(&objects);
        let (built, compile_ms) =
            self.build_incrementally(PLAIN_BUILD, &Vec::from_iter(flags.iter().map(|&flag| flag.into())))?;
        self.artifact_count += 1;
        // Each keeps its file name, which the program may print.
        let executable = self
            .directory
            .join(format!("artifacts/{}", self.artifact_count))
            .join(built.file_name().unwrap_or_default());
        copy_file(&built, &executable)?;
        Ok(Artifact { executable, sizes: read_object_sizes(&objects)?, compile_ms })
    }

    /// Returns the executable and the CPU time in milliseconds. Each `build_name` must keep its flags.
    pub(crate) fn build_incrementally(
        &self,
        build_name: &str,
        flags: &[String],
    ) -> Result<(PathBuf, f64), Error> {
        let (directory, flags) = (self.directory.join(build_name), [flags, &["-rtsopts".into()]].concat());
        let start_ns = read_children_cpu_ns()?;
        let executable = match &self.builder {
            Builder::Cabal(builder) => builder.build(&self.compiler, &directory, &flags),
            Builder::Modules(builder) => builder.build(&self.compiler, &directory, &flags),
        }?;
        Ok((executable, (read_children_cpu_ns()? - start_ns) as f64 / 1e6))
    }

    pub(crate) fn get_runner_config(&self) -> RunnerConfig {
        self.compiler.config.with_timeout(self.options.timeout)
    }

    pub(crate) fn explain_unused_size(&self) -> Option<String> {
        let is_unused = self.options.size.is_some() && !self.has_kernel_entry();
        is_unused.then(|| format!("{} has no `kernel`, so --size does not apply to it.", self.name))
    }
}

pub(crate) fn check_build(output: ToolOutput) -> Result<(), Error> {
    let log = if output.stderr.trim().is_empty() { &output.stdout } else { &output.stderr };
    if output.status.success() { Ok(()) } else { Err(Error::Build(get_log_tail(log).into())) }
}

pub(crate) fn get_log_tail(log: &str) -> &str {
    log[log.ceil_char_boundary(log.len().saturating_sub(MAX_LOG_BYTES))..].trim()
}
