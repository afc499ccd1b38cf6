//! `dictlab advise`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::{Args, ValueEnum};
use dictlab::advisor::{WriteError, check_output_directory};
use dictlab::results::{Kernel, Results};
use dictlab::{
    AdviceOptions, AdviceResult, Error, Lab, Plan, Progress, Target, describe_machine, ghc, report,
};

use super::advice_text::render_advice;
use super::ghc::{find_ghc_target, find_lab_option, reject_lab_options};
use super::{create_progress_reporter, write_output};
use crate::arguments::{Compile, Input, parse_seconds};
use crate::output::{self, Status, environment};
use crate::output_file::{OutputKind, add_signature, check_output_file, is_stdout, resolve_path};
use crate::signals;

/// Marks a file that --patch may replace. `git apply` and `patch` ignore it.
const PATCH_HEADER: &str = "# Written by dictlab advise\n";

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Backend {
    /// Builds and measures every edit with your GHC
    Ghc,
    /// Estimates with the lab's model of GHC
    Lab,
}

#[derive(Args)]
pub struct AdviseArguments {
    /// A cabal package or project, a directory that holds Main.hs, a file, or a bundled kernel
    target: String,
    /// [default: ghc where one is installed]
    #[arg(long)]
    backend: Option<Backend>,
    /// Measure `kernel N` [default: the first size in kernel.toml, or else one that is long enough to time]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    size: Option<i64>,
    /// The most code to add, such as 2000 or 4K [default: stop at the frontier's knee]
    #[arg(long, value_name = "BYTES", value_parser = parse_budget, allow_negative_numbers = true)]
    budget: Option<u64>,
    /// Answer within this time [default with GHC: build for ten times the program's build time, or 20 s]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    time_limit: Option<f64>,
    /// Write a complete copy of the program with the advice applied
    #[arg(long, value_name = "DIR")]
    write: Option<PathBuf>,
    /// Write the advice as a diff for `git apply`; `-` is standard output, in place of the text
    #[arg(long, value_name = "FILE")]
    patch: Option<PathBuf>,
    /// Write the advice as JSON; `-` is standard output, in place of the text
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
    /// Write the advice as a self-contained page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Also time GHC before and after the advice, and with its blanket specialisation flags
    #[arg(long, value_name = "PEER", value_parser = ["ghc"])]
    peers: Option<String>,
    /// The time to sample each group of builds
    #[arg(long, default_value_t = AdviceOptions::default().seconds, value_parser = parse_seconds)]
    seconds: f64,
    #[command(flatten)]
    compile: Compile,
    #[command(flatten)]
    input: Input,
}

fn parse_budget(text: &str) -> Result<u64, &'static str> {
    parse_size::parse_size(text).map_err(|_| "give a number of bytes, such as 2000 or 4K")
}

impl AdviseArguments {
    fn list_output_files(&self) -> Vec<(&str, &Path, OutputKind)> {
        let files = [
            ("--json", &self.json, OutputKind::Advice),
            ("--patch", &self.patch, OutputKind::Patch),
            ("--html", &self.html, OutputKind::Page),
        ];
        files.into_iter().filter_map(|(option, path, kind)| Some((option, path.as_deref()?, kind))).collect()
    }

    /// A search can take minutes, so whatever would prevent writing its result is found first.
    fn check_outputs(&self) -> Result<(), Error> {
        let files = self.list_output_files();
        for (index, &(option, path, kind)) in files.iter().enumerate() {
            check_output_file(option, path, kind)?;
            if let Some((other, ..)) =
                files[..index].iter().find(|(_, other, _)| resolve_path(other) == resolve_path(path))
            {
                return Err(Error::Usage(format!("{other} and {option} both name {}", path.display())));
            }
        }
        self.write
            .iter()
            .try_for_each(|directory| check_output_directory(directory).map_err(convert_write_error))
    }

    fn select_backend(&self, lab: &Lab) -> Backend {
        let needs_ghc = self.compile.with_ghc.is_some() || ghc::is_cabal_target(Path::new(&self.target));
        let prefers_ghc = (needs_ghc || ghc::is_installed()) && find_lab_option(&lab.options).is_none();
        self.backend.unwrap_or(if prefers_ghc { Backend::Ghc } else { Backend::Lab })
    }
}

fn convert_write_error(error: WriteError) -> Error {
    match error {
        WriteError::Io { .. } | WriteError::File(_) => environment(error),
        _ => Error::Usage(error.to_string()),
    }
}

pub fn run_command(arguments: &AdviseArguments) -> Result<Status, Error> {
    arguments.check_outputs()?;
    let lab = signals::make_interruptible(arguments.compile.create_lab(&arguments.input)?)?;
    let options = AdviceOptions {
        size: arguments.size,
        budget: arguments.budget,
        compare_with_ghc: arguments.peers.is_some(),
        seconds: arguments.seconds,
        seed: Plan::default().seed,
        time_limit: arguments.time_limit.map(Duration::from_secs_f64),
    };
    let report_progress = create_progress_reporter(&arguments.target);
    // It may hold the files that --write copies.
    let mut ghc_target;
    let result = match arguments.select_backend(&lab) {
        Backend::Lab => {
            let target = arguments.compile.find_target(&arguments.target)?;
            if target.package.is_some() && arguments.write.is_some() {
                return Err(Error::Usage(
                    "--write cannot copy a whole package with --backend lab: use --patch".into(),
                ));
            }
            lab.advise(&target, &options, &report_progress)
        }
        Backend::Ghc => {
            reject_lab_options(&lab.options)?;
            ghc_target = find_ghc_target(&arguments.target, arguments.size, &arguments.compile, &lab)?;
            ghc_target.options.prefers_kernel = true;
            ghc::advise(&ghc_target.options, &options, &report_progress).map_err(Error::from)
        }
    };
    drop(report_progress);
    lab.cancellation.check_cancelled()?;
    let mut result = result?;
    result.advice.machine = describe_machine();
    write_results(arguments, &result)?;
    Ok(Status::Success)
}

fn write_results(
    arguments: &AdviseArguments,
    AdviceResult { advice, tree }: &AdviceResult,
) -> Result<(), Error> {
    advice.notes.iter().for_each(|note| output::note(note));
    if !arguments.list_output_files().iter().any(|(_, path, _)| is_stdout(path)) {
        output::print(&render_advice(advice))?;
    }
    if let Some(path) = &arguments.json {
        write_output(path, advice.to_json().as_bytes())?;
    }
    if let Some(path) = &arguments.html {
        write_output(path, add_signature(&report::render_advice_page(advice)).as_bytes())?;
    }
    if let Some(path) = &arguments.patch {
        let patch = tree.format_patch();
        write_output(
            path,
            &if patch.is_empty() { patch } else { [PATCH_HEADER.as_bytes(), &patch].concat() },
        )?;
        if !advice.pragmas.is_empty() {
            output::say(&format!("apply the patch in {}", tree.root.display()));
        }
    }
    if let Some(directory) = &arguments.write {
        let file_count = tree.write_copy(directory).map_err(convert_write_error)?.len();
        output::say(&format!("wrote {file_count} files to {}", directory.display()));
    }
    Ok(())
}

/// Adds the lab's advice to the kernels of a report or a lecture that `is_selected` accepts.
pub fn add_to(
    run: &mut Results,
    lab: &Lab,
    targets: &[Target],
    is_selected: &dyn Fn(&Target, &Kernel) -> bool,
    seconds: Option<f64>,
) -> Result<(), Error> {
    let progress = output::progress();
    for (done, (kernel, target)) in run.kernels.iter_mut().zip(targets).enumerate() {
        let has_rows = run.results.iter().any(|row| row.kernel == kernel.name && !row.peer);
        if run.interrupted || !has_rows || !is_selected(target, kernel) {
            continue;
        }
        let (seconds, seed) = (seconds.unwrap_or(1.0), run.method.seed);
        let options = AdviceOptions { size: kernel.size, seconds, seed, ..AdviceOptions::default() };
        let report_progress = |activity: &str| {
            let activity = &format!("advice: {activity}");
            progress(Progress { done, total: targets.len(), kernel: &target.name, activity })
        };
        match lab.advise(target, &options, &report_progress) {
            Ok(result) => kernel.advice = Some(result.advice),
            Err(Error::Interrupted) => run.interrupted = true,
            Err(error) => run.notes.push(format!("There is no advice on {}: {error}", kernel.name)),
        }
    }
    Ok(())
}
