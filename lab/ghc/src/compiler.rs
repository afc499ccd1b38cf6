//! The installed GHC, and the profiling plugin built for it.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs};

use dictlab_sampler::{
    self as sampler, CancellationToken, ProcessLimits, RunnerConfig, ToolOutput, run_tool,
};

use crate::{Error, describe_failure};

const PLUGIN_UNIT: &str = "dictlab-plugin";
const PLUGIN_SOURCES: [(&str, &str); 4] = [
    ("Common", include_str!("../haskell/Dictlab/Common.hs")),
    ("Describe", include_str!("../haskell/Dictlab/Describe.hs")),
    ("Instrument", include_str!("../haskell/Dictlab/Instrument.hs")),
    ("Plugin", include_str!("../haskell/Dictlab/Plugin.hs")),
];

/// The first build of a package may include all its dependencies.
const BUILD_TIMEOUT: Duration = Duration::from_hours(6);

pub fn is_installed() -> bool {
    which::which("ghc").is_ok()
}

/// Searches `PATH` unless `program` has a directory.
pub fn find_program(program: &Path) -> Result<PathBuf, Error> {
    which::which(program).map_err(|_| {
        let message = format!("`{}` is not installed, or is not on PATH", program.display());
        sampler::Error::Environment(message).into()
    })
}

pub struct Compiler {
    pub path: PathBuf,
    pub version: String,
    pub config: RunnerConfig,
    /// When the user's time limit ends.
    pub deadline: Option<Instant>,
    /// The tools' `TMPDIR`, so that one that is killed leaves nothing behind.
    temporary_directory: PathBuf,
}

impl Compiler {
    pub fn find(
        program: &Path,
        temporary_directory: &Path,
        cancellation: &CancellationToken,
        deadline: Option<Instant>,
    ) -> Result<Compiler, Error> {
        let config = RunnerConfig { timeout: BUILD_TIMEOUT, cancellation: cancellation.clone() };
        let mut compiler = Compiler {
            path: find_program(program)?,
            version: String::new(),
            config,
            deadline,
            temporary_directory: temporary_directory.into(),
        };
        compiler.version = compiler.query("--numeric-version")?.trim().into();
        Ok(compiler)
    }

    fn query(&self, flag: &str) -> Result<String, Error> {
        let mut command = Command::new(&self.path);
        command.arg(flag);
        Ok(self.run_build_tool(command)?.require_success()?.stdout)
    }

    pub fn is_at_least(&self, major: u32, minor: u32) -> bool {
        Vec::from_iter(self.version.split('.').filter_map(|part| part.parse::<u32>().ok()))
            >= vec![major, minor]
    }

    /// `ghc-pkg` beside `ghc`, or `ghc-pkg-9.6.6` beside `ghc-9.6.6`.
    pub fn find_package_tool(&self) -> Result<PathBuf, Error> {
        let name = self.path.file_name().unwrap_or_default().to_string_lossy().replacen("ghc", "ghc-pkg", 1);
        find_program(&self.path.with_file_name(name)).or_else(|_| find_program(Path::new("ghc-pkg")))
    }

    /// Runs GHC, ghc-pkg or cabal.
    pub fn run_build_tool(&self, mut command: Command) -> Result<ToolOutput, Error> {
        // GHC reads its own runtime flags from GHCRTS, and cannot name a non-ASCII path in the C locale.
        command
            .stdin(Stdio::null())
            .env_remove("GHCRTS")
            .env("LC_ALL", "C.UTF-8")
            .env("TMPDIR", &self.temporary_directory);
        let timeout = self
            .deadline
            .map_or(BUILD_TIMEOUT, |deadline| deadline.saturating_duration_since(Instant::now()));
        match run_tool(command, ProcessLimits::default(), &self.config.with_timeout(timeout)) {
            Err(sampler::Error::Exhausted(_)) if self.deadline.is_some() => Err(sampler::Error::Exhausted(
                "--time-limit ended before the unchanged program was built".into(),
            )
            .into()),
            result => Ok(result?),
        }
    }

    /// The flags that load the plugin, which writes its tables to `table_directory`. The plugin is built
    /// on first use; without a writable cache it is built in `fallback_directory`.
    pub fn prepare_plugin(
        &self,
        table_directory: &Path,
        fallback_directory: &Path,
    ) -> Result<Vec<String>, Error> {
        if !self.is_at_least(9, 0) {
            let message =
                format!("profiling needs GHC 9.0 or later, and {} is {}", self.path.display(), self.version);
            return Err(sampler::Error::Environment(message).into());
        }
        let mut hasher = DefaultHasher::new();
        (PLUGIN_SOURCES, self.query("--info")?).hash(&mut hasher);
        let name = format!("ghc-{}-{:016x}", self.version, hasher.finish());
        let cache = find_cache_directory().filter(|cache| cache.join(&name).exists() || is_writable(cache));
        let cache = cache.as_deref().unwrap_or(fallback_directory);
        let directory = cache.join(name);
        if !directory.exists() {
            let staging =
                tempfile::tempdir_in(cache).map_err(describe_failure("create the plugin's directory"))?;
            self.build_plugin(staging.path())?;
            // The rename is atomic, and fails if a concurrent process has finished first.
            if let Err(error) = fs::rename(staging.path(), &directory)
                && !directory.exists()
            {
                return Err(describe_failure("cache the profiling plugin")(error));
            }
        }
        Ok(vec![
            format!("-package-db={}", directory.join("db").display()),
            format!("-plugin-package-id={PLUGIN_UNIT}"),
            "-fplugin=Dictlab.Plugin".into(),
            format!("-fplugin-opt=Dictlab.Plugin:{}", table_directory.display()),
            "-fplugin-trustworthy".into(),
        ])
    }

    fn build_plugin(&self, directory: &Path) -> Result<(), Error> {
        let registration = format!(
            "name: {PLUGIN_UNIT}\nversion: 0\nid: {PLUGIN_UNIT}\nkey: {PLUGIN_UNIT}\nexposed-modules: Dictlab.Plugin\n\
             import-dirs: ${{pkgroot}}\nlibrary-dirs: ${{pkgroot}}\ndynamic-library-dirs: ${{pkgroot}}\n\
             hs-libraries: HS{PLUGIN_UNIT}\n"
        );
        write_file(&directory.join("db/plugin.conf"), registration)?;
        // GHC 9.0 links a plugin's package into the program. An empty archive satisfies the linker.
        write_file(&directory.join(format!("libHS{PLUGIN_UNIT}.a")), "!<arch>\n")?;
        for (module, text) in PLUGIN_SOURCES {
            write_file(&directory.join(format!("Dictlab/{module}.hs")), text)?;
        }

        let common = format!("-v0 -w -O0 -package-env=- -package ghc -this-unit-id {PLUGIN_UNIT}");
        let objects = PLUGIN_SOURCES.map(|(module, _)| format!("Dictlab/{module}.dyn_o")).join(" ");
        for (program, arguments) in [
            (&self.path, format!("{common} --make -dynamic-too Dictlab.Plugin")),
            (
                &self.path,
                format!("{common} -dynamic -shared {objects} -o libHS{PLUGIN_UNIT}-ghc{}.so", self.version),
            ),
            (&self.find_package_tool()?, "recache --package-db db".into()),
        ] {
            let mut command = Command::new(program);
            command.current_dir(directory).args(arguments.split(' '));
            self.run_build_tool(command)?.require_success().map_err(|error| {
                sampler::Error::Environment(format!(
                    "the profiling plugin does not build with GHC {}. It supports GHC 9.0 to 9.14 with shared \
                     libraries; choose another with --with-ghc.\n{error}",
                    self.version
                ))
            })?;
        }
        Ok(())
    }
}

fn find_cache_directory() -> Option<PathBuf> {
    let configured = env::var_os("XDG_CACHE_HOME").map(PathBuf::from).filter(|path| path.is_absolute());
    Some(configured.or_else(|| Some(env::home_dir()?.join(".cache")))?.join("dictlab"))
}

fn is_writable(directory: &Path) -> bool {
    fs::create_dir_all(directory).and_then(|()| tempfile::tempfile_in(directory)).is_ok()
}

/// Also creates the file's directory.
pub fn write_file(path: &Path, content: impl AsRef<[u8]>) -> Result<(), Error> {
    let result = fs::create_dir_all(path.parent().unwrap_or(path)).and_then(|()| fs::write(path, content));
    result.map_err(describe_failure(&format!("write {}", path.display())))
}
