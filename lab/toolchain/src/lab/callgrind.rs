//! Exact counts of instructions and indirect calls, from callgrind's count for each address.

use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Duration;

use dictlab_sampler::{ProcessLimits, cannot, run_tool};
use dictlab_worker::Task;
use tempfile::TempPath;

use super::LabBuild;
use crate::Error;

/// Callgrind keeps a record of every tail jump, so a long kernel would otherwise fill the machine.
const CALLGRIND_MEMORY_BYTES: u64 = 3 << 30;

pub struct InstructionCounts {
    /// Of the built code and of the runtime that it calls.
    pub instructions: u64,
    pub indirect_calls: u64,
    /// The instructions of each symbol of the built code.
    pub by_symbol: BTreeMap<String, u64>,
}

pub fn is_valgrind_installed() -> bool {
    Command::new("valgrind").arg("--version").output().is_ok_and(|output| output.status.success())
}

/// A command that makes a worker call the kernel once inside `ENTRY_POINT`. It can be used once, while
/// this value lives.
pub struct CountingCommand {
    pub program: PathBuf,
    pub arguments: [String; 2],
    library: TempPath,
}

impl CountingCommand {
    pub const ENTRY_POINT: &str = dictlab_runtime::MEASURED_SYMBOL;
}

impl LabBuild {
    pub fn create_counting_command(&self, size: Option<i64>) -> Result<CountingCommand, Error> {
        let library = self.program.link_library(None)?;
        let mut job = self.program.create_measured_job(Task::Count { size }, &library)?;
        // A benchmark harness may start the worker, so this process need not be its parent.
        job.limits.parent_id = None;
        job.limits.cpu_seconds = Some(self.compute_counting_timeout().as_secs());
        Ok(CountingCommand {
            program: std::path::absolute(&self.program.config.worker).map_err(cannot("find the worker"))?,
            arguments: job.to_arguments().map_err(cannot("encode a worker's job"))?,
            library,
        })
    }

    fn compute_counting_timeout(&self) -> Duration {
        Duration::from_secs(30) + self.program.config.runner_config().timeout * 10
    }

    pub fn count_instructions(&self, size: Option<i64>) -> Result<InstructionCounts, Error> {
        let (config, worker) = (&self.program.config, self.create_counting_command(size)?);
        let output = tempfile::NamedTempFile::new().map_err(cannot("make a temporary file"))?;
        let flags = "--tool=callgrind --quiet --vgdb=no --dump-instr=yes --dump-line=no --compress-pos=no \
                     --compress-strings=no --callgrind-out-file=%q{DICTLAB_COUNTS}";
        let mut command = Command::new("valgrind");
        command.args(flags.split(' ')).arg(format!("--toggle-collect={}", CountingCommand::ENTRY_POINT));
        command.arg(&worker.program).args(&worker.arguments).env("DICTLAB_COUNTS", output.path());
        command.stdin(Stdio::null());
        let memory_bytes = Some(CALLGRIND_MEMORY_BYTES.saturating_add(config.limits.heap as u64));
        let runner_config = config.runner_config().with_timeout(self.compute_counting_timeout());
        run_tool(command, ProcessLimits { memory_bytes, ..ProcessLimits::default() }, &runner_config)?
            .require_success()?;

        let text = std::fs::read(output.path()).map_err(cannot("read callgrind's output"))?;
        let file_name = worker.library.file_name().unwrap_or_default().to_string_lossy();
        let (instructions, by_address) = parse_counts(&String::from_utf8_lossy(&text), &file_name);
        if by_address.is_empty() {
            return Err(Error::Environment("callgrind saw none of the built code run".into()));
        }
        let mut counts = InstructionCounts { instructions, indirect_calls: 0, by_symbol: BTreeMap::new() };
        for symbol in self.image.symbols.iter().filter(|symbol| symbol.function.is_some()) {
            let code = symbol.decode_instructions();
            let total = counts.by_symbol.entry(symbol.name.clone()).or_default();
            for (index, instruction) in code.iter().enumerate() {
                let runs = by_address.get(&instruction.ip()).copied().unwrap_or(0);
                *total += runs;
                if self.image.ends_in_indirect_call(&code[..=index]) {
                    counts.indirect_calls += runs;
                }
            }
        }
        Ok(counts)
    }
}

/// All instructions run, and how often each address in `library` was.
fn parse_counts(text: &str, library: &str) -> (u64, HashMap<u64, u64>) {
    let (mut total, mut by_address, mut in_library) = (0, HashMap::new(), false);
    let mut lines = text.lines();
    while let Some(line) = lines.next() {
        let cost = || {
            let (address, runs) = line.strip_prefix("0x")?.split_once(' ')?;
            Some((u64::from_str_radix(address, 16).ok()?, runs.trim().parse::<u64>().ok()?))
        };
        if let Some(object) = line.strip_prefix("ob=") {
            in_library = object.ends_with(library);
        } else if line.starts_with("calls=") {
            // The next line is the cost of the callee, which is also listed under the callee.
            lines.next();
        } else if let Some((address, runs)) = cost() {
            total += runs;
            if in_library {
                *by_address.entry(address).or_default() += runs;
            }
        }
    }
    (total, by_address)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_callees_cost_is_counted_once() {
        let text = "events: Ir\nob=/a/k.so\nfn=f\n0x10 3\ncob=/a/worker\ncfn=g\ncalls=3 0x10\n0x10 60\n0x12 3\n\
                    ob=/a/worker\nfn=g\n0x10 60\nob=/a/k.so\nfn=f'2\n0x10 1\ntotals: 67\n";
        assert_eq!(parse_counts(text, "k.so"), (67, HashMap::from([(0x10, 4), (0x12, 3)])));
    }
}
