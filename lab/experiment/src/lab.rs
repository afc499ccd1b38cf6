//! The entry points: `run` one program, or `measure` several.

use std::ops::{Deref, DerefMut};
use std::path::PathBuf;
use std::time::SystemTime;

use dictlab_driver::{Evaluation, Strategy, Target};
use dictlab_results::{self as results, Machine, Method, Results};
use dictlab_sampler::cannot;
use dictlab_toolchain::lab::{RunOptions, is_valgrind_installed, run_program};
use dictlab_toolchain::{Ghc, LabToolchain, Peer, Toolchain, ToolchainConfig, Workload};
use procfs::{CpuInfo, Current};

use crate::session::Session;
use crate::{Error, Plan, sweep};

/// Its settings are the fields of [`ToolchainConfig`]: `lab.options`, `lab.limits` and `lab.input`.
#[derive(Clone)]
pub struct Lab(ToolchainConfig);

impl Deref for Lab {
    type Target = ToolchainConfig;

    fn deref(&self) -> &ToolchainConfig {
        &self.0
    }
}

impl DerefMut for Lab {
    fn deref_mut(&mut self) -> &mut ToolchainConfig {
        &mut self.0
    }
}

/// Reported at the start of each step.
pub struct Progress<'a> {
    /// Kernels finished.
    pub done: usize,
    pub total: usize,
    pub kernel: &'a str,
    pub activity: &'a str,
}

impl Lab {
    /// Call this first in `main`.
    ///
    /// Built code runs in `dictlab-worker` if that lies beside this program. A crate that depends on the
    /// lab has no such binary, so its own program is started again, and then this call never returns.
    pub fn start() -> Result<Lab, Error> {
        dictlab_worker::work_if_asked();
        let current = std::env::current_exe().map_err(cannot("find this program"))?;
        let sibling = current.with_file_name("dictlab-worker");
        Ok(Lab::with_worker(if sibling.is_file() { sibling } else { current }))
    }

    /// For a program whose `main` is not yours, such as a test.
    pub fn with_worker(worker: impl Into<PathBuf>) -> Lab {
        Lab(ToolchainConfig {
            options: Default::default(),
            limits: Default::default(),
            input: Default::default(),
            ghc: Default::default(),
            cancellation: Default::default(),
            worker: worker.into(),
        })
    }

    /// Runs a program once on this process's standard streams, and returns its exit status.
    pub fn run(
        &self,
        target: &Target,
        strategy: &Strategy,
        options: RunOptions,
        report_note: &dyn Fn(&str),
    ) -> Result<u8, Error> {
        self.check_host()?;
        let workload = Workload::check(self, target)?;
        workload.require_checked()?.notes().iter().for_each(|note| report_note(note));
        run_program(&workload, strategy, options)
    }

    /// A kernel that fails is listed in `failures` and the rest go on. After an interruption the results
    /// hold what had finished. An `Err` means that nothing could be measured as asked.
    pub fn measure(
        &self,
        targets: &[Target],
        plan: &Plan,
        report_progress: &dyn Fn(Progress),
    ) -> Result<Results, Error> {
        if plan.strategies.is_empty() {
            return Err(Error::Usage("name at least one strategy".into()));
        }
        self.check_host()?;
        self.input.get_snapshot()?;
        // A package is GHC's to build, whether or not the lab can compile it too.
        let needs_ghc =
            !plan.peers.contains(&Peer::Ghc) && targets.iter().any(|target| target.package.is_some());
        let implied = (needs_ghc && Ghc::new(&self.ghc).list_variants().is_ok()).then_some(&Peer::Ghc);
        let peers: Vec<_> =
            plan.peers.iter().chain(implied).map(|&peer| (peer, peer.create_toolchain(self))).collect();
        let mut results = self.create_empty_results(plan, peers.iter().map(|(_, toolchain)| &**toolchain))?;
        let mut plan = plan.clone();
        if plan.counts && !is_valgrind_installed() {
            plan.counts = false;
            results
                .notes
                .push("Instructions and indirect calls were not counted: install `valgrind`.".into());
        }
        let sweep = if plan.sweep { sweep::TYPE_COUNTS } else { &[] };
        let total = targets.len() + sweep.len();
        let mut measure_all = || {
            for (done, target) in targets.iter().enumerate() {
                let name = choose_unused_name(&target.name, &results);
                let report =
                    |activity: &str| report_progress(Progress { done, total, kernel: &name, activity });
                Session::new(self, &plan, target, &name, &report).measure_into(&peers, &mut results)?;
            }
            for (done, &type_count) in (targets.len()..).zip(sweep) {
                let name = format!("sweep-{type_count}");
                let report =
                    |activity: &str| report_progress(Progress { done, total, kernel: &name, activity });
                sweep::measure_into(self, &plan, type_count, &name, &report, &mut results)?;
            }
            Ok(())
        };
        match measure_all() {
            Ok(()) | Err(Error::Interrupted) => {
                Ok(Results { interrupted: self.cancellation.is_cancelled(), ..results })
            }
            Err(error) => Err(error),
        }
    }

    fn create_empty_results<'a>(
        &self,
        plan: &Plan,
        peers: impl Iterator<Item = &'a dyn Toolchain>,
    ) -> Result<Results, Error> {
        let own = plan.strategies.iter().map(|strategy| LabToolchain::new(strategy).list_variants());
        let strategies =
            own.chain(peers.map(Toolchain::list_variants)).collect::<Result<Vec<_>, _>>()?.concat();
        let options = &self.options;
        Ok(Results {
            started: humantime::format_rfc3339_seconds(SystemTime::now()).to_string(),
            options: results::Options {
                opt: options.opt.to_string(),
                cpu: options.cpu.clone(),
                lto: options.lto,
                lazy: options.evaluation == Some(Evaluation::Lazy),
                strict: options.evaluation == Some(Evaluation::Strict),
                haskell98: options.haskell98,
                deriving: options.deriving.to_string(),
                specialize: options.specialize.clone(),
                plugins: options.plugins.iter().map(|plugin| plugin.name().to_string()).collect(),
            },
            method: Method {
                confidence: dictlab_sampler::CONFIDENCE,
                seed: plan.seed,
                precision: plan.precision,
                seconds: plan.compute_seconds(strategies.len()),
            },
            strategies,
            ..Results::new(describe_machine())
        })
    }
}

/// Two directories may have the same name, and their rows must stay apart.
fn choose_unused_name(name: &str, results: &Results) -> String {
    let mut names = std::iter::once(name.to_string()).chain((2..).map(|number| format!("{name}-{number}")));
    names.find(|name| results.kernel(name).is_none()).expect("the names are unbounded")
}

pub fn describe_machine() -> Machine {
    let (cpu_info, system) = (CpuInfo::current().ok(), rustix::system::uname());
    Machine {
        cpu: cpu_info.as_ref().and_then(|info| info.model_name(0)).unwrap_or("unknown").into(),
        llvm: dictlab_llvm::version(),
        dictlab: env!("CARGO_PKG_VERSION").into(),
        cores: std::thread::available_parallelism().ok().map(|cores| cores.get() as u32),
        os: format!("{} {}", system.sysname().to_string_lossy(), system.release().to_string_lossy()),
    }
}
