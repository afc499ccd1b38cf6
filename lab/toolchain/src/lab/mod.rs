//! The lab's own compiler as a toolchain, and what can be read from its builds.

mod callgrind;
mod events;
mod image;
mod listing;
mod program;
mod run;

use std::sync::Arc;
use std::time::Duration;

use dictlab_driver::{Request, Strategy, StrategyId};
use dictlab_low::{Role, Span};
use dictlab_results::{self as results, Fallback, Phase, Place};

pub use self::callgrind::{CountingCommand, InstructionCounts, is_valgrind_installed};
pub use self::events::{Events, InstrumentedBuild};
use self::image::Image;
use self::program::LabProgram;
pub use self::run::{RunOptions, run_program};
use crate::artifact::Program;
use crate::{Artifact, Error, Toolchain, Workload};

pub struct LabToolchain<'a> {
    pub strategy: &'a Strategy,
    /// Keeps listings, and builds a second time to size the dictionary slots that nothing selects.
    pub detail: bool,
}

impl Toolchain for LabToolchain<'_> {
    fn list_variants(&self) -> Result<Vec<results::Strategy>, Error> {
        let Strategy { name, summary, models, .. } = self.strategy.clone();
        Ok(vec![results::Strategy { name, summary, models, peer: false }])
    }

    fn build(&self, workload: &Workload) -> Result<Vec<Artifact>, Error> {
        Ok(vec![self.build_artifact(workload)?])
    }
}

impl<'a> LabToolchain<'a> {
    pub fn new(strategy: &'a Strategy) -> Self {
        LabToolchain { strategy, detail: false }
    }

    pub fn build_artifact(&self, workload: &Workload) -> Result<Artifact, Error> {
        let request = Request::new(workload.entry);
        let program =
            LabProgram::build(workload, self.strategy, &Request { listings: self.detail, ..request })?;
        let build = LabBuild { image: Image::read(&program)?, program, strategy_id: self.strategy.id };
        let mut summary = build.summarize();
        if self.detail {
            let whole =
                LabProgram::build(workload, self.strategy, &Request { unselected_slots: true, ..request })?;
            summary.unselected_bytes = Some(Image::read(&whole)?.code_bytes(Role::Unselected));
        }
        let (name, is_lazy) = (self.strategy.name.clone(), build.program.built.lazy);
        Ok(Artifact { name, summary, note: None, is_lazy, program: Program::Lab(Arc::new(build)) })
    }
}

/// The code that is both timed and sized.
pub struct LabBuild {
    pub(crate) program: LabProgram,
    pub(crate) strategy_id: Option<StrategyId>,
    image: Image,
}

impl LabBuild {
    pub fn built(&self) -> &dictlab_driver::Built {
        &self.program.built
    }

    fn summarize(&self) -> results::Build {
        let describe = |symbol: &image::Symbol| {
            let function = &self.built().program.functions[symbol.function?];
            Some(results::Function {
                name: symbol.name.clone(),
                bytes: symbol.bytes,
                role: convert_role(function.role)?,
                source_name: function.source_name.to_string(),
                types: function.types.clone(),
                place: convert_span(function.span),
                instructions: None,
            })
        };
        let mut functions: Vec<_> = self.image.symbols.iter().filter_map(describe).collect();
        functions.sort_by(|a, b| b.bytes.cmp(&a.bytes).then_with(|| a.name.cmp(&b.name)));

        let ms = |time: Duration| time.as_secs_f64() * 1e3;
        let phases: Vec<_> = self
            .built()
            .phases
            .iter()
            .map(|&(name, time)| Phase { name: name.into(), ms: ms(time) })
            .collect();
        let fallbacks = self.built().fallbacks.iter().map(|fallback| Fallback {
            function: fallback.function.clone(),
            reason: fallback.reason.clone(),
            place: convert_span(fallback.span),
        });
        let (kernel, library) = (self.image.code_bytes(Role::Kernel), self.image.code_bytes(Role::Library));
        results::Build {
            code_bytes: Some(kernel + library),
            kernel_bytes: Some(kernel),
            library_bytes: Some(library),
            unselected_bytes: None,
            uncalled_bytes: None,
            data_bytes: Some(self.image.data_bytes()),
            functions,
            compile_ms: Some(phases.iter().map(|phase| phase.ms).sum()),
            phases,
            fallbacks: fallbacks.collect(),
        }
    }
}

/// `None` for what is not part of a kernel's size.
fn convert_role(role: Role) -> Option<results::Role> {
    match role {
        Role::Kernel => Some(results::Role::Kernel),
        Role::Library => Some(results::Role::Library),
        Role::Unselected | Role::Runtime | Role::Printing => None,
    }
}

pub fn convert_span(span: Span) -> Option<Place> {
    span.is_known().then(|| Place { file: span.file.to_string(), line: span.line })
}
