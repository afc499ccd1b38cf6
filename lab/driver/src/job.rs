//! The state of one build, which the passes transform.

use crate::error::Error;
use crate::options::{Options, Request};
use dictlab_core::check::check_program;
use dictlab_core::{Name, Program};
use dictlab_llvm::{Compiled, OptLevel};
use dictlab_lower::{Lowered, Specialised, Strategy};
use dictlab_simplify::{Source, SourceCache};
use std::time::Duration;

/// What a pass produces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    Syntax,
    Core,
    Low,
    LlvmIr,
    Assembly,
}

/// Each result is empty until its pass has run.
pub struct Job<'a> {
    pub source: SourceCache<'a>,
    options: &'a Options,
    pub strategy: &'a Strategy,
    request: &'a Request,
    pub keeps_assembly: bool,
    pub core: Program,
    /// The definitions that have changed since the simplifier last ran.
    pub unsimplified: Vec<Name>,
    pub specialised: Specialised,
    pub lowered: Lowered,
    pub compiled: Compiled,
}

impl<'a> Job<'a> {
    pub fn new(
        source: &'a dyn Source,
        options: &'a Options,
        strategy: &'a Strategy,
        request: &'a Request,
        core: Program,
    ) -> Self {
        Job {
            source: SourceCache::new(source),
            options,
            strategy,
            request,
            keeps_assembly: false,
            core,
            unsimplified: Vec::new(),
            specialised: Specialised::default(),
            lowered: Lowered::default(),
            compiled: Compiled::default(),
        }
    }

    pub fn specialise(&mut self) {
        if let Some(policy) = &self.strategy.instantiation {
            self.specialised = dictlab_lower::specialise(&mut self.core, &**policy);
        }
    }

    pub fn instrument(&mut self) {
        if self.request.instrument {
            dictlab_lower::instrument(&mut self.lowered.program);
        }
    }

    pub fn compile(&mut self) -> Result<(), Error> {
        let (options, request) = (self.options, self.request);
        let settings = dictlab_llvm::Settings {
            // What is counted is fixed in Low, so optimising it would only take time.
            opt: if request.instrument || request.unoptimised { OptLevel::O0 } else { options.opt },
            cpu: options.cpu.clone(),
            lto: options.lto,
            stack_maps: self.core.is_lazy,
            retain: self.lowered.kept.clone(),
            keep_ir: request.listings,
            keep_assembly: self.keeps_assembly,
        };
        self.compiled =
            dictlab_llvm::compile(&self.lowered.program, &settings).map_err(|error| match error {
                dictlab_llvm::Error::UnknownCpu(_) => Error::Usage(error.to_string()),
                dictlab_llvm::Error::Invalid(_) => Error::Environment(error.to_string()),
            })?;
        Ok(())
    }

    /// The time of the pass that has just produced `output`. `compile` both optimises and generates code,
    /// and reports how long the latter took.
    pub fn attribute_time(&self, output: Language, elapsed: Duration) -> Duration {
        match output {
            Language::LlvmIr => elapsed.saturating_sub(self.compiled.codegen),
            Language::Assembly => self.compiled.codegen,
            _ => elapsed,
        }
    }

    /// Checks the program in `language`. LLVM's own verifier runs in every build.
    pub fn verify(&self, language: Language) -> Result<(), String> {
        match language {
            Language::Core => check_program(&self.core),
            Language::Low => dictlab_low::verify_program(&self.lowered.program),
            Language::Syntax | Language::LlvmIr | Language::Assembly => Ok(()),
        }
    }
}
