//! The processor that code is built for.

use std::ffi::CStr;
use std::ptr;
use std::sync::Once;

use inkwell::OptimizationLevel;
use inkwell::llvm_sys::support::LLVMParseCommandLineOptions;
use inkwell::targets::{CodeModel, InitializationConfig, RelocMode, Target, TargetMachine, TargetTriple};

use crate::{Error, OptLevel, Result, Settings};

/// Fixed, so that sizes and counts agree between machines, and old enough for valgrind.
pub const DEFAULT_CPU: &str = "x86-64-v2";

/// Vectorises loops and not straight-line code. That would read two fields with one load, which stalls
/// if they have just been stored one by one, as a new object's have.
const LOOPS_ONLY: &CStr = c"-slp-threshold=1000";

/// Each CPU with the level of x86-64 that it needs. LLVM ends the process on a name it does not know,
/// and its C interface has no list of those it does.
const CPUS: &[(&str, u8)] = &[
    ("x86-64", 1),
    ("x86-64-v2", 2),
    ("x86-64-v3", 3),
    ("x86-64-v4", 4),
    ("native", 1),
    ("nehalem", 2),
    ("haswell", 3),
    ("skylake", 3),
    ("alderlake", 3),
    ("znver1", 3),
    ("znver2", 3),
    ("znver3", 3),
    ("skylake-avx512", 4),
    ("icelake-server", 4),
    ("sapphirerapids", 4),
    ("znver4", 4),
    ("znver5", 4),
];

pub(crate) fn cpu_names() -> String {
    CPUS.iter().map(|(name, _)| *name).collect::<Vec<_>>().join(", ")
}

fn level(cpu: &str) -> Result<u8> {
    let known = CPUS.iter().find(|(name, _)| *name == cpu);
    known.map(|(_, level)| *level).ok_or_else(|| Error::UnknownCpu(cpu.to_owned()))
}

/// Whether this machine has the level of x86-64 that code built for `cpu` needs.
pub fn runs_here(cpu: &str) -> Result<bool> {
    Ok(match level(cpu)? {
        1 => true,
        2 => is_x86_feature_detected!("sse4.2") && is_x86_feature_detected!("popcnt"),
        3 => is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi2"),
        _ => is_x86_feature_detected!("avx512vl"),
    })
}

pub(crate) fn create(settings: &Settings) -> Result<TargetMachine> {
    static INITIALISE: Once = Once::new();
    INITIALISE.call_once(|| {
        Target::initialize_x86(&InitializationConfig::default());
        // SAFETY: both are C strings, and no thread is using LLVM yet.
        unsafe {
            LLVMParseCommandLineOptions(2, [c"dictlab".as_ptr(), LOOPS_ONLY.as_ptr()].as_ptr(), ptr::null())
        };
    });

    let cpu = settings.cpu.as_deref().unwrap_or(DEFAULT_CPU);
    level(cpu)?;
    let (cpu, features) = match cpu {
        "native" => (
            TargetMachine::get_host_cpu_name().to_string(),
            TargetMachine::get_host_cpu_features().to_string(),
        ),
        _ => (cpu.to_owned(), String::new()),
    };
    let effort = match settings.opt {
        OptLevel::O0 => OptimizationLevel::None,
        OptLevel::O1 => OptimizationLevel::Less,
        OptLevel::O2 | OptLevel::Size => OptimizationLevel::Default,
        OptLevel::O3 => OptimizationLevel::Aggressive,
    };
    let triple = TargetTriple::create("x86_64-unknown-linux-gnu");
    Target::from_triple(&triple)?
        .create_target_machine(&triple, &cpu, &features, effort, RelocMode::PIC, CodeModel::Small)
        .ok_or(Error::UnknownCpu(cpu))
}
