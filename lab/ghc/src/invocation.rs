//! Runs a built program in the working copy, with the user's arguments and input.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;

use dictlab_sampler::{self as sampler, ProcessLimits, ToolOutput, cannot, run_tool};

use crate::project::{Builder, get_log_tail};
use crate::working_copy::{WorkingCopy, copy_file};
use crate::{Error, Project, ProjectOptions, describe_failure};

/// The argument of `kernel`, and how many times to call it. `None` runs `main`.
pub type KernelCall = Option<(i64, u64)>;

#[derive(Clone)]
pub struct Invocation {
    directory: PathBuf,
    arguments: Vec<String>,
    stdin: OnceLock<PathBuf>,
    environment: Vec<(String, PathBuf)>,
    max_heap_bytes: usize,
}

impl Invocation {
    pub fn new(
        options: &ProjectOptions,
        builder: &Builder,
        copy: &WorkingCopy,
        target_directory: &Path,
    ) -> Result<Invocation, Error> {
        let current = std::env::current_dir().map_err(describe_failure("find the current directory"))?;
        let directory = [&current, target_directory]
            .into_iter()
            .find_map(|path| copy.map_path(path).filter(|path| path.is_dir()));
        let directory = directory.unwrap_or_else(|| copy.root.clone());
        // An argument that names a file must name it in the copy too. The program gets a copy, since it may write to it.
        let mut arguments = options.arguments.clone();
        for (index, argument) in arguments.iter_mut().enumerate() {
            let path = PathBuf::from(&argument);
            let is_in_copy =
                path.is_relative() && copy.map_path(&current).is_some() && directory.join(&path).is_file();
            if path.is_file() && !is_in_copy {
                let relative =
                    Path::new(&format!(".dictlab-input-{index}")).join(path.file_name().unwrap_or_default());
                copy_file(&path, &directory.join(&relative))?;
                *argument = relative.display().to_string();
            }
        }
        let environment = match builder {
            Builder::Cabal(builder) => builder.list_data_directories(),
            Builder::Modules(_) => Vec::new(),
        };
        let stdin = options.stdin.clone().map(OnceLock::from).unwrap_or_default();
        Ok(Invocation { directory, arguments, stdin, environment, max_heap_bytes: options.max_heap_bytes })
    }

    /// With a `counter_file`, the runtime writes the plugin's counters there and its statistics to standard error.
    pub fn create_command(
        &self,
        executable: &Path,
        call: KernelCall,
        counter_file: Option<&Path>,
    ) -> Result<Command, sampler::Error> {
        let mut command = Command::new(executable);
        command.current_dir(&self.directory).envs(self.environment.iter().cloned());
        command.env(
            "GHCRTS",
            format!("-M{}{}", self.max_heap_bytes, if counter_file.is_some() { " -t" } else { "" }),
        );
        if let Some(file) = counter_file {
            // The runtime would add to the counters of an earlier run.
            let _ = fs::remove_file(file);
            command.env("HPCTIXFILE", file);
        }
        match call {
            Some((size, repetitions)) => command.args([size.to_string(), repetitions.to_string()]),
            None => command.args(&self.arguments),
        };
        command.stdin(match self.stdin.get() {
            Some(path) => File::open(path).map_err(cannot(&format!("read {}", path.display())))?,
            // Reading a write-only descriptor fails, so a missing input is not mistaken for an empty one.
            None => File::options().write(true).open("/dev/null").map_err(cannot("open /dev/null"))?,
        });
        Ok(command)
    }
}

impl Project {
    /// Fails unless the program succeeds.
    pub(crate) fn run_program(
        &self,
        executable: &Path,
        call: KernelCall,
        counter_file: Option<&Path>,
    ) -> Result<ToolOutput, Error> {
        let command = self.invocation.create_command(executable, call, counter_file)?;
        let output = match run_tool(command, ProcessLimits::default(), &self.get_runner_config()) {
            Err(sampler::Error::Exhausted(_)) => Err(sampler::Error::timed_out(self.options.timeout)),
            result => result,
        }?;
        if output.status.success() {
            return Ok(output);
        }
        if self.invocation.stdin.get().is_none() && output.stderr.contains("<stdin>: ") {
            let input = (self.options.read_missing_input)()?;
            self.invocation.stdin.get_or_init(|| input);
            return self.run_program(executable, call, counter_file);
        }
        let stderr =
            Vec::from_iter(output.stderr.lines().filter(|line| !line.starts_with("<<ghc:"))).join("\n");
        let hint = match call {
            _ if stderr.contains("Heap exhausted") => "\n  = --max-heap raises the limit",
            None if self.options.arguments.is_empty() => {
                "\n  = it ran with no arguments; pass any that it needs after --"
            }
            _ => "",
        };
        let message = format!("{} failed ({}):\n{}{hint}", self.name, output.status, get_log_tail(&stderr));
        Err(sampler::Error::Failed(message).into())
    }
}
