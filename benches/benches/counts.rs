//! gungraun counts the instructions of one call of every kernel under every strategy.
//!
//! This program has three roles. Started by cargo, it reads the name filter, which gungraun would
//! apply only to this file's name, and starts itself again without it. Then it builds the kernels and
//! describes them to the runner. The runner is this program once more: see `build.rs`.

use std::error::Error;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::sync::Mutex;
use std::{env, process};

use dictlab::{CountingCommand, Lab, Strategy, Target};
use rayon::prelude::*;
use regex::Regex;

const WORKER: &str = env!("CARGO_BIN_EXE_bench-worker");
const ALLOW_ASLR: &str = "GUNGRAUN_ALLOW_ASLR";
const FILTER: &str = "DICTLAB_BENCH_FILTER";

/// Each kernel's name, and a command for each of its strategies.
type Kernels = Vec<(String, Vec<(String, CountingCommand)>)>;

/// The macros below take no arguments.
static KERNELS: Mutex<Kernels> = Mutex::new(Vec::new());

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let has = |flag: &str| arguments.iter().any(|argument| argument == flag);
    if has("--bin-bench") {
        return Ok(gungraun_runner::runner::run::run()?);
    }
    let Ok(filter) = env::var(FILTER) else {
        // `cargo test --all-targets` starts benchmarks too, without this flag.
        if !has("--bench") {
            return Ok(());
        }
        let pattern = dictlab::bench::find_name_filter(&arguments);
        let pattern = if has("--exact") { format!("^{}$", regex::escape(pattern)) } else { pattern.into() };
        let mut again = process::Command::new(env::current_exe()?);
        // Otherwise gungraun runs `setarch -R`, which Docker's default profile refuses. Counts do not need it.
        again.env(ALLOW_ASLR, env::var_os(ALLOW_ASLR).unwrap_or("true".into()));
        return Err(again
            .env(FILTER, pattern)
            .arg("--bench")
            .args(has("--list").then_some("--list"))
            .exec()
            .into());
    };
    let kernels = build_kernels(&Regex::new(&filter)?, has("--list"))?;
    if !kernels.is_empty() {
        *KERNELS.lock()? = kernels;
        harness::run();
        KERNELS.lock()?.clear();
    }
    Ok(())
}

fn build_kernels(filter: &Regex, only_list: bool) -> Result<Kernels, dictlab::Error> {
    let lab = Lab::with_worker(WORKER);
    let mut kernels = Vec::new();
    for target in Target::in_folder(Path::new("../kernels"))? {
        let mut strategies = Strategy::all();
        strategies.retain(|strategy| filter.is_match(&format!("{}/{}", target.name, strategy.name)));
        if only_list {
            strategies.iter().for_each(|strategy| println!("{}/{}: benchmark", target.name, strategy.name));
        } else if !strategies.is_empty() {
            let subject = lab.prepare_subject(&target)?;
            let command = |strategy: Strategy| {
                Ok((strategy.name.clone(), subject.build_benchmark(&strategy)?.create_counting_command()?))
            };
            kernels.push((
                target.name,
                strategies.into_par_iter().map(command).collect::<Result<_, dictlab::Error>>()?,
            ));
        }
    }
    Ok(kernels)
}

mod harness {
    use dictlab::CountingCommand;
    use gungraun::{
        Bench, BinaryBenchmark, BinaryBenchmarkConfig, Callgrind, Command, EntryPoint,
        binary_benchmark_group, main,
    };

    binary_benchmark_group!(name = kernels; benchmarks = |group: &mut BinaryBenchmarkGroup| add_benchmarks(group));
    main!(config = create_config(); binary_benchmark_groups = kernels);

    pub fn run() {
        main();
    }

    fn create_config() -> BinaryBenchmarkConfig {
        let entry = EntryPoint::Custom(CountingCommand::ENTRY_POINT.into());
        BinaryBenchmarkConfig::default().tool(Callgrind::default().entry_point(entry)).clone()
    }

    fn add_benchmarks(group: &mut gungraun::BinaryBenchmarkGroup) {
        let identifier = |name: &str| name.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        for (kernel, strategies) in super::KERNELS.lock().expect("nothing has panicked").iter() {
            let mut benchmark = BinaryBenchmark::new(identifier(kernel));
            for (strategy, command) in strategies {
                benchmark.bench(
                    Bench::new(identifier(strategy))
                        .command(Command::new(&command.program).args(&command.arguments)),
                );
            }
            group.binary_benchmark(benchmark);
        }
    }
}
