//! `dictlab measure`, and the measuring that `report` and `slides` share with it.

use std::path::{Path, PathBuf};

use clap::Args;
use dictlab::results::{Results, write_atomically};
use dictlab::{Error, Lab, Peer, Plan, Strategy, Target};

use crate::arguments::{Compile, Input, create_enum_parser, parse_percent, parse_seconds, parse_strategy};
use crate::output::{self, Status, environment};
use crate::output_file::{OutputKind, check_output_file, is_stdout, rescue_results, resolve_path};
use crate::{signals, table};

#[derive(Args)]
#[group(id = "measuring")]
pub struct Measure {
    /// With none, the bundled kernels
    #[arg(value_name = "TARGET")]
    pub targets: Vec<String>,
    /// The first is the baseline, and `all` names every one [default: mono,dict,erased]
    #[arg(long, value_name = "S,S", value_delimiter = ',')]
    pub strategy: Vec<String>,
    /// [default: the first in kernel.toml, or else one that is long enough to time]
    #[arg(long, value_name = "N,N", value_delimiter = ',', allow_hyphen_values = true)]
    size: Vec<i64>,
    /// Measure every size in kernel.toml
    #[arg(long)]
    scaling: bool,
    /// Count instructions and indirect calls with valgrind
    #[arg(long)]
    counts: bool,
    /// Split the gap between mono and erased into lost optimisation, dispatch, boxing and bridges
    #[arg(long)]
    ladder: bool,
    /// Also measure one generated function at more and more types
    #[arg(long)]
    sweep: bool,
    /// Measure real compilers beside the lab
    #[arg(long, value_name = "P,P", value_delimiter = ',', value_parser = create_enum_parser::<Peer>())]
    peers: Vec<Peer>,
    /// Write the results as JSON; `-` is standard output, in place of the table
    #[arg(long, value_name = "FILE")]
    pub json: Option<PathBuf>,
    /// Write the rows as CSV; `-` is standard output, in place of the table
    #[arg(long, value_name = "FILE")]
    pub csv: Option<PathBuf>,
    /// The time to sample each kernel at each size [default: 0.45 for each row, at least 1.6]
    #[arg(long, value_parser = parse_seconds)]
    seconds: Option<f64>,
    /// Stop sampling sooner if every ratio is known this well
    #[arg(long, value_name = "PERCENT", default_value = "2", value_parser = parse_percent)]
    precision: f64,
    /// Fixes the order of samples and of functions [default: a new one for each run]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    pub compile: Compile,
    #[command(flatten)]
    input: Input,
}

impl Measure {
    pub fn create_plan(&self) -> Result<Plan, Error> {
        let default = Plan::default();
        let mut strategies = Vec::new();
        for name in &self.strategy {
            if name == "all" {
                let mut rest = Strategy::all();
                rest.retain(|new| strategies.iter().all(|named: &Strategy| named.name != new.name));
                strategies.extend(rest);
            } else {
                strategies.push(parse_strategy(name).map_err(Error::Usage)?);
            }
        }
        let is_first_mention = |&(index, peer): &(usize, &Peer)| !self.peers[..index].contains(peer);
        Ok(Plan {
            strategies: if strategies.is_empty() { default.strategies } else { strategies },
            peers: self.peers.iter().enumerate().filter(is_first_mention).map(|(_, &peer)| peer).collect(),
            sizes: self.size.clone(),
            scaling: self.scaling,
            counts: self.counts,
            ladder: self.ladder,
            sweep: self.sweep,
            detail: self.json.is_some(),
            seconds: self.seconds,
            precision: self.precision / 100.0,
            seed: self.seed.unwrap_or(default.seed),
        })
    }

    pub fn find_targets(&self) -> Result<Vec<Target>, Error> {
        match &self.targets[..] {
            [] => Ok(Target::bundled()),
            names => names.iter().map(|name| self.compile.find_target(name)).collect(),
        }
    }

    pub fn create_lab(&self) -> Result<Lab, Error> {
        signals::make_interruptible(self.compile.create_lab(&self.input)?)
    }

    pub fn list_outputs(&self) -> impl Iterator<Item = (&'static str, &Path, OutputKind)> {
        let outputs = [("--json", &self.json, OutputKind::Results), ("--csv", &self.csv, OutputKind::Csv)];
        outputs.into_iter().filter_map(|(option, path, kind)| Some((option, path.as_deref()?, kind)))
    }

    pub fn check_outputs(&self) -> Result<(), Error> {
        if let (Some(json), Some(csv)) = (&self.json, &self.csv)
            && resolve_path(json) == resolve_path(csv)
        {
            return Err(Error::Usage("--json and --csv cannot write to the same file".into()));
        }
        self.list_outputs().try_for_each(|(option, path, kind)| check_output_file(option, path, kind))
    }

    pub fn uses_stdout(&self) -> bool {
        self.list_outputs().any(|(_, path, _)| is_stdout(path))
    }

    /// Writes what --json and --csv ask for. A run with no rows does not replace an earlier file.
    pub fn export_results(&self, results: &Results) -> Result<(), Error> {
        for (_, path, kind) in self.list_outputs() {
            let text = if matches!(kind, OutputKind::Csv) { results.to_csv() } else { results.to_json() };
            if is_stdout(path) {
                output::print(&text)?;
            } else if results.results.is_empty() && path.is_file() {
                output::note(&format!("nothing was measured, so {} is unchanged", path.display()));
            } else {
                write_atomically(path, text.as_bytes())
                    .map_err(|error| rescue_results(results, environment(error)))?;
            }
        }
        Ok(())
    }
}

pub fn run_command(arguments: &Measure, functions: bool) -> Result<Status, Error> {
    arguments.check_outputs()?;
    let (plan, targets) = (arguments.create_plan()?, arguments.find_targets()?);
    let results = measure_targets(&arguments.create_lab()?, &targets, &plan)?;
    let printed =
        if arguments.uses_stdout() { Ok(()) } else { output::print(&table::render(&results, functions)) };
    let exported = arguments.export_results(&results);
    let status = report_failures(&results);
    exported.and(printed).map(|()| status)
}

pub fn measure_targets(lab: &Lab, targets: &[Target], plan: &Plan) -> Result<Results, Error> {
    let results = lab.measure(targets, plan, &output::progress())?;
    let words = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned());
    Ok(Results { command: format!("dictlab {}", shell_words::join(words)), ..results })
}

/// Says what is missing from a run, and gives its status.
pub fn report_failures(results: &Results) -> Status {
    results.notes.iter().for_each(|note| output::note(note));
    for failure in &results.failures {
        let strategy = failure.strategy.as_ref().map(|name| format!(" under {name}")).unwrap_or_default();
        let size = failure.size.map(|size| format!(" at size {size}")).unwrap_or_default();
        output::complain(&format!("{}{strategy}{size}: {}", failure.kernel, failure.message));
    }
    if results.interrupted {
        output::say(&format!("interrupted: {} rows had finished", results.results.len()));
        Status::Interrupted
    } else if results.failures.is_empty() {
        Status::Success
    } else {
        Status::Failure
    }
}
