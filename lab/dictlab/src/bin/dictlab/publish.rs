//! `dictlab report` and `dictlab slides`.

use std::path::{Path, PathBuf};
use std::slice;

use clap::Args;
use dictlab::report::{self, KernelRequirements, Lecture, Requirements};
use dictlab::results::{self, Kernel, Results};
use dictlab::{Error, Lab, Plan, Strategy, StrategyId, Target};

use crate::advise;
use crate::lecture::{LECTURE_FILE, LectureSource, is_built_in};
use crate::measure::{self, Measure};
use crate::output::{self, Status, environment};
use crate::output_directory::{OutputDirectory, name_results_file};
use crate::output_file::{add_signature, rescue_results, resolve_path};

#[derive(Args)]
pub struct Publish {
    /// The directory to write to
    #[arg(long, value_name = "DIR")]
    pub out: PathBuf,
    /// Use this results file; with no TARGET, nothing is measured
    #[arg(long, value_name = "FILE")]
    pub from: Vec<PathBuf>,
    /// Find the SPECIALIZE pragmas that pay in every kernel, not only in one
    #[arg(long)]
    pub advise: bool,
    #[command(flatten)]
    pub measure: Measure,
}

/// The most time that a report spends sampling, unless --seconds says otherwise or that would leave a
/// kernel less than `MIN_KERNEL_SECONDS`.
const SAMPLING_SECONDS: f64 = 10.0;
const MIN_KERNEL_SECONDS: f64 = 0.3;

pub fn write_report(arguments: &Publish) -> Result<Status, Error> {
    let (plan, mut runs) = (arguments.measure.create_plan()?, arguments.read_stored_runs()?);
    let targets = if arguments.is_rebuild() { Vec::new() } else { arguments.measure.find_targets()? };
    let directory = arguments.claim_directory("index.html")?;
    let mut status = Status::Success;
    if !arguments.is_rebuild() {
        // The lecture can then be made from the report's results.
        let lecture = Lecture::parse(report::LECTURE, Path::new("")).expect("the built-in lecture is valid");
        let plan = Plan { sweep: plan.sweep || arguments.measure.targets.is_empty(), ..plan };
        let run = arguments.measure_main_run(targets, plan, &lecture.list_requirements())?;
        status = arguments.add_runs(&mut runs, vec![run])?;
    }
    arguments.save_results(&directory, &runs)?;
    let report = report::report(&runs);
    let page = directory.write_page(&report.html)?;
    directory.write_optional("table.md", &add_signature(&report.markdown))?;
    for chart in &report.charts {
        directory.write_optional(&format!("charts/{}.svg", chart.name), &add_signature(&chart.svg))?;
    }
    arguments.print_page_path(&page).map(|()| status)
}

pub fn write_slides(arguments: &Publish, requested: Option<&Path>) -> Result<Status, Error> {
    let (mut plan, mut runs) = (arguments.measure.create_plan()?, arguments.read_stored_runs()?);
    let has_targets = !arguments.measure.targets.is_empty();
    let stored = arguments.from.first().map(|file| (file.as_path(), &runs[..]));
    let source = LectureSource::select(requested, &arguments.out, stored, has_targets)?;
    let lecture = source.parse()?;
    let requirements = lecture.list_requirements();

    let mut targets = if has_targets { arguments.measure.find_targets()? } else { Vec::new() };
    for KernelRequirements { name, .. } in requirements.kernels.iter().filter(|_| !arguments.is_rebuild()) {
        if targets.iter().all(|target| target.name != *name)
            && runs.iter().all(|run| run.kernel(name).is_none())
        {
            targets.extend(Target::bundled().into_iter().find(|target| target.name == *name));
        }
    }
    source.check_names(&lecture, &targets, &runs, &arguments.measure.compile.to_options()?)?;
    if targets.is_empty() && runs.is_empty() {
        return Err(Error::Usage(
            "the lecture names no bundled kernel: give a TARGET, or --from FILE".into(),
        ));
    }
    let directory = arguments.claim_directory("slides.html")?;
    let mut status = Status::Success;
    if !arguments.is_rebuild() {
        if arguments.measure.strategy.is_empty() {
            let is_needed = |id: &StrategyId| {
                (requirements.all_strategies && !has_targets)
                    || requirements.strategies.iter().any(|name| name == id.name())
                    || plan.strategies.iter().any(|strategy| strategy.id == Some(*id))
            };
            plan.strategies =
                StrategyId::PRESETS.into_iter().filter(is_needed).map(StrategyId::to_strategy).collect();
        }
        plan.sweep |= requirements.sweep;
        plan.counts |= requirements.kernels.iter().any(|kernel| kernel.counts);
        let mut new_runs = vec![arguments.measure_main_run(targets.clone(), plan.clone(), &requirements)?];
        new_runs.extend(measure_deriving_modes(
            &arguments.measure.create_lab()?,
            &targets,
            &plan,
            &requirements,
        )?);
        status = arguments.add_runs(&mut runs, new_runs)?;
    }
    arguments.save_results(&directory, &runs)?;
    let page = directory.write_page(&lecture.render(&runs))?;
    directory.write_unless_edited(LECTURE_FILE, &source.text, is_built_in)?;
    arguments.print_page_path(&page).map(|()| status)
}

/// `.` in a lecture is the first target.
fn find_requirements<'a>(
    requirements: &'a Requirements,
    targets: &[Target],
    target: &Target,
) -> impl Iterator<Item = &'a KernelRequirements> + use<'a> {
    let (name, is_bundled, is_first) = (target.name.clone(), target.bundled, targets[0].name == target.name);
    requirements
        .kernels
        .iter()
        .filter(move |each| (is_bundled && each.name == name) || (is_first && each.name == "."))
}

/// One small run for each way of deriving that the lecture compares and the main run did not use.
fn measure_deriving_modes(
    lab: &Lab,
    targets: &[Target],
    plan: &Plan,
    requirements: &Requirements,
) -> Result<Vec<Results>, Error> {
    let mut runs = Vec::new();
    for target in targets {
        for needed in find_requirements(requirements, targets, target) {
            let mut strategies = plan.strategies.clone();
            let is_named = |strategy: &Strategy| needed.deriving_strategies.contains(&strategy.name);
            if strategies.iter().any(is_named) {
                strategies.retain(is_named);
            }
            let plan =
                Plan { strategies, sizes: plan.sizes.clone(), seconds: plan.seconds, ..Plan::default() };
            for mode in needed.deriving_modes.iter().filter_map(|mode| mode.parse().ok()) {
                if mode != lab.options.deriving && !lab.cancellation.is_cancelled() {
                    let mut lab = lab.clone();
                    lab.options.deriving = mode;
                    runs.push(measure::measure_targets(&lab, slice::from_ref(target), &plan)?);
                }
            }
        }
    }
    Ok(runs)
}

impl Publish {
    /// Nothing is measured.
    fn is_rebuild(&self) -> bool {
        !self.from.is_empty() && self.measure.targets.is_empty()
    }

    /// Each --from file, and the further files that the same command wrote beside it.
    fn read_stored_runs(&self) -> Result<Vec<Results>, Error> {
        let requested: Vec<PathBuf> = self.from.iter().map(|path| resolve_path(path)).collect();
        let mut runs = Vec::new();
        for path in &self.from {
            let command = runs.push_mut(Results::read(path).map_err(environment)?).command.clone();
            if path.ends_with(name_results_file(0)) {
                let siblings = (1..).map(|index| path.with_file_name(name_results_file(index)));
                let siblings = siblings.take_while(|path| path.is_file());
                let unrequested = siblings.filter(|path| !requested.contains(&resolve_path(path)));
                runs.extend(
                    unrequested
                        .filter_map(|path| Results::read(&path).ok())
                        .filter(|run| run.command == command),
                );
            }
        }
        Ok(runs)
    }

    fn claim_directory(&self, page: &'static str) -> Result<OutputDirectory, Error> {
        let directory = OutputDirectory::claim(&self.out, page)?;
        for (option, path, _) in self.measure.list_outputs() {
            if resolve_path(path) == resolve_path(&self.out.join(page)) {
                return Err(Error::Usage(format!("{option} names {}, which is the page", path.display())));
            }
        }
        self.measure.check_outputs().map(|()| directory)
    }

    fn measure_main_run(
        &self,
        mut targets: Vec<Target>,
        plan: Plan,
        requirements: &Requirements,
    ) -> Result<Results, Error> {
        // Every size of every bundled kernel would take over a minute.
        if self.measure.targets.is_empty() && !plan.scaling {
            for index in 0..targets.len() {
                if !find_requirements(requirements, &targets, &targets[index]).any(|each| each.scaling) {
                    targets[index].about.sizes.truncate(1);
                }
            }
        }
        let share = (SAMPLING_SECONDS / targets.len() as f64).max(MIN_KERNEL_SECONDS);
        let seconds = plan.seconds.or((share < 2.0 && plan.peers.is_empty()).then_some(share));
        let plan = Plan { scaling: true, ladder: true, detail: true, seconds, ..plan };
        let lab = self.measure.create_lab()?;
        let mut run = measure::measure_targets(&lab, &targets, &plan)?;
        let needs_advice = |target: &Target, kernel: &Kernel| match targets.len() {
            _ if self.advise => true,
            1 => kernel.sources.len() > 1,
            _ => find_requirements(requirements, &targets, target).any(|each| each.advice),
        };
        advise::add_to(&mut run, &lab, &targets, &needs_advice, seconds)?;
        Ok(run)
    }

    /// Reports the failures of `new_runs`, and fails if the first has no rows.
    fn add_runs(&self, runs: &mut Vec<Results>, new_runs: Vec<Results>) -> Result<Status, Error> {
        let status = new_runs.iter().map(measure::report_failures).max().unwrap_or(Status::Success);
        if new_runs[0].results.is_empty() {
            let unchanged = format!("nothing was measured, so {} is unchanged", self.out.display());
            return Err(if new_runs[0].interrupted { Error::Interrupted } else { Error::Failed(unchanged) });
        }
        runs.extend(new_runs.into_iter().filter(|run| !run.results.is_empty()));
        Ok(status)
    }

    /// Before any page is drawn, since measuring cannot be repeated exactly.
    fn save_results(&self, directory: &OutputDirectory, runs: &[Results]) -> Result<(), Error> {
        let files = results::merge(runs.to_vec());
        match directory.write_results(&files) {
            Err(error) if !self.is_rebuild() => {
                Err(files.iter().fold(error, |error, file| rescue_results(file, error)))
            }
            outcome => outcome.and_then(|()| self.measure.export_results(&files[0])),
        }
    }

    fn print_page_path(&self, page: &Path) -> Result<(), Error> {
        if self.measure.uses_stdout() { Ok(()) } else { output::print(&format!("{}\n", page.display())) }
    }
}
