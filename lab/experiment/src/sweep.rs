//! One overloaded function at more and more types, with the same total work.
//!
//! Specialisations make the code grow with the types. Shared code stays put, but its call sites see a different
//! method at every visit, which costs a branch predictor or an inline cache more as the types grow.

use dictlab_driver::Target;
use dictlab_results::{Results, SweepPoint};

use crate::session::Session;
use crate::{Error, Lab, Plan};

/// The last is past the 160 classes that a structural call site remembers.
pub const TYPE_COUNTS: &[u32] = &[1, 4, 16, 64, 192];

/// How often the function is called: a multiple of every count.
const CALLS: i64 = 192 * 20;

pub fn measure_into(
    lab: &Lab,
    plan: &Plan,
    types: u32,
    name: &str,
    report_progress: &dyn Fn(&str),
    results: &mut Results,
) -> Result<(), Error> {
    let files = vec![
        ("Main.hs".into(), generate_main_module(types)),
        ("Mix.hs".into(), include_str!("sweep/Mix.hs").into()),
    ];
    let target = Target::from_sources(name, files);
    let plan = Plan {
        sizes: vec![CALLS],
        peers: vec![],
        counts: false,
        ladder: false,
        detail: false,
        ..plan.clone()
    };
    // The user's pragmas name the user's functions.
    let mut lab = lab.clone();
    lab.options.specialize.clear();

    let mut own = Results::default();
    Session::new(&lab, &plan, &target, name, report_progress).measure_into(&[], &mut own)?;
    results.failures.extend(own.failures);
    results.sweep.extend(own.results.into_iter().map(|row| {
        let specialisations = row.build.functions.iter().filter(|function| function.source_name == "Mix.mix");
        SweepPoint {
            types,
            time_ns: row.time_ns,
            vs_baseline: row.vs_baseline,
            code_bytes: row.build.code_bytes.unwrap_or_default(),
            function_bytes: specialisations.map(|function| function.bytes).sum(),
            compile_ms: row.build.compile_ms.unwrap_or_default(),
            cache_hits: row.cache_hits,
            cache_misses: row.cache_misses,
            strategy: row.strategy,
        }
    }));
    Ok(())
}

/// Each type has its own constant, so that no two specialisations are the same code.
fn generate_main_module(types: u32) -> String {
    let instances = (1..=types).map(|k| {
        let factor = 1_000_003 + 2 * k;
        format!(
            "newtype T{k} = T{k} Int\n\
             instance Step T{k} where\n  step (T{k} x) = T{k} (scramble {factor} x)\n  finish (T{k} x) = x\n\n"
        )
    });
    let uses = (1..=types).map(|k| format!("    x{k} = mix (T{k} x{})\n", k - 1));
    format!(
        "module Main (kernel) where\n\nimport Mix\n\n{}\
         visitAll :: Int -> Int\nvisitAll x0 = x{types}\n  where\n{}\n\
         kernel :: Int -> Int\nkernel n = go n n\n  where\n    go :: Int -> Int -> Int\n    \
         go left x = if left <= 0 then x else go (left - {types}) $! visitAll x\n",
        instances.collect::<String>(),
        uses.collect::<String>(),
    )
}
