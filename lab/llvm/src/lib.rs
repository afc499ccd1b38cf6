//! Low to an object file, through LLVM.
//!
//! Note [Opaque functions]
//! Given `factorial dict n` and its only caller `factorial numInt 20`, LLVM would move the constant
//! dictionary into the function and turn each method call into arithmetic: `dict` would measure
//! `mono`. It does that only when it knows every caller. So an opaque function is `noinline` and
//! visible outside the module while the optimiser runs. Afterwards it becomes internal like the rest,
//! and is dropped if nothing calls it any more.
#![allow(unsafe_code)]

mod arithmetic;
mod calls;
mod convention;
mod frames;
mod function;
mod heap;
mod lines;
mod listing;
mod liveness;
mod machine;
mod reach;
mod references;
mod runtime;
mod tables;
mod unit;

use std::time::{Duration, Instant};

use dictlab_low::{FunctionId, Line, Program};
use inkwell::builder::BuilderError;
use inkwell::context::Context;
use inkwell::module::{Linkage, Module};
use inkwell::passes::PassBuilderOptions;
use inkwell::support::LLVMString;
use inkwell::targets::{FileType, TargetMachine};
use inkwell::values::InstructionValueError;

use listing::{split_assembly, split_functions, without_lines};
pub use machine::{DEFAULT_CPU, runs_here};

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, strum::EnumString, strum::Display, strum::VariantNames,
)]
pub enum OptLevel {
    #[strum(serialize = "0")]
    O0,
    #[strum(serialize = "1")]
    O1,
    #[default]
    #[strum(serialize = "2")]
    O2,
    #[strum(serialize = "3")]
    O3,
    /// For size, with no unrolling or vectorising.
    #[strum(serialize = "s")]
    Size,
}

#[derive(Clone, Debug, Default)]
pub struct Settings {
    pub opt: OptLevel,
    /// `None` is [`DEFAULT_CPU`].
    pub cpu: Option<String>,
    /// Lifts the barrier of Note [Opaque functions].
    pub lto: bool,
    /// See Note [Stale words].
    pub stack_maps: bool,
    /// Functions to build even if no entry point reaches them.
    pub retain: Vec<FunctionId>,
    pub keep_ir: bool,
    pub keep_assembly: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Compiled {
    pub object: Vec<u8>,
    /// The optimised module.
    pub ir: Option<String>,
    /// Each function of `ir`, with its symbol.
    pub function_ir: Vec<(String, Vec<Line>)>,
    pub assembly: Option<String>,
    /// Each function of `assembly`, with its symbol.
    pub function_assembly: Vec<(String, String)>,
    pub translate: Duration,
    pub optimise: Duration,
    pub codegen: Duration,
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("unknown CPU `{0}`; the choices are {choices}", choices = machine::cpu_names())]
    UnknownCpu(String),
    #[error("internal error: LLVM rejects the lowered program: {0}")]
    Invalid(String),
}

macro_rules! invalid_from {
    ($($cause:ty),+) => {$(
        impl From<$cause> for Error {
            fn from(cause: $cause) -> Self {
                Error::Invalid(cause.to_string())
            }
        }
    )+};
}

invalid_from!(BuilderError, LLVMString, InstructionValueError);

type Result<T, E = Error> = std::result::Result<T, E>;

/// The version of LLVM, such as `22.1.8`.
pub fn version() -> String {
    let (major, minor, patch) = inkwell::support::get_llvm_version();
    format!("{major}.{minor}.{patch}")
}

/// Each call has an LLVM context of its own, so threads may compile at once.
pub fn compile(program: &Program, settings: &Settings) -> Result<Compiled> {
    let started = Instant::now();
    let machine = machine::create(settings)?;
    let context = Context::create();
    let (module, retained) = unit::translate(&context, &machine, program, settings)?;
    module.verify()?;
    let translate = started.elapsed();

    let started = Instant::now();
    optimise(&module, &machine, settings.opt)?;
    if settings.stack_maps {
        frames::forget_optional_tail_calls(&module);
    }
    convention::relax_tail_calls(&module);
    module.verify()?;
    for function in module.get_functions().filter(|f| f.count_basic_blocks() > 0 && !retained.contains(f)) {
        function.set_linkage(Linkage::Internal);
    }
    module.run_passes("globaldce", &machine, PassBuilderOptions::create())?;
    let optimise = started.elapsed();

    let ir = settings.keep_ir.then(|| without_lines(&module).to_string());
    let function_ir = ir.as_deref().map(|ir| split_functions(&module, ir)).unwrap_or_default();

    convention::switch_to_c(&module)?;
    if settings.stack_maps {
        frames::list_live_words(&module, &references::export_references(&module, program))?;
        tables::export_selectors(&module, program);
    }
    name_sections_and_tables(&module);
    let assembly = match settings.keep_assembly {
        true => Some(emit(&without_lines(&module), &machine, FileType::Assembly)?),
        false => None,
    };
    let assembly = assembly.map(String::from_utf8_lossy_owned);
    let function_assembly = assembly.as_deref().map(|text| split_assembly(&module, text)).unwrap_or_default();

    let started = Instant::now();
    let object = emit(&module, &machine, FileType::Object)?;
    let codegen = started.elapsed();
    Ok(Compiled { object, ir, function_ir, assembly, function_assembly, translate, optimise, codegen })
}

fn optimise(module: &Module, machine: &TargetMachine, level: OptLevel) -> Result<()> {
    let for_speed = matches!(level, OptLevel::O2 | OptLevel::O3);
    let options = PassBuilderOptions::create();
    options.set_loop_unrolling(for_speed);
    options.set_loop_interleaving(for_speed);
    options.set_loop_vectorization(for_speed);
    Ok(module.run_passes(&format!("default<O{level}>"), machine, options)?)
}

/// Gives each function a section that the linker can move, and everything a local, sized symbol. A
/// symbol must be local because the linker reads `@` in a global one as the start of a version.
fn name_sections_and_tables(module: &Module) {
    for (index, function) in module.get_functions().filter(|f| f.count_basic_blocks() > 0).enumerate() {
        function.set_linkage(Linkage::Internal);
        function.set_section(Some(&format!("{}{index}", dictlab_abi::FUNCTION_SECTION_PREFIX)));
    }
    for table in module.get_globals().filter(|global| global.get_linkage() == Linkage::Private) {
        table.set_linkage(Linkage::Internal);
    }
}

fn emit(module: &Module, machine: &TargetMachine, kind: FileType) -> Result<Vec<u8>> {
    Ok(machine.write_to_memory_buffer(module, kind)?.as_slice().to_vec())
}
