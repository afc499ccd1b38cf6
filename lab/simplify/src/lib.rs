//! Core to Core: the evaluation rules and the simplifier.
//!
//! LLVM cannot see through closures or a collected heap, so these passes have to. Every strategy gets
//! the same ones, in the order of the driver's pass list.

mod actions;
mod arity;
mod call_arity;
mod contify;
mod demand;
mod evaluation;
mod float_in;
mod fold;
mod groups;
mod hoist;
mod joins;
mod lift;
mod normal;
mod occurrences;
mod reduce;
mod rewrites;
mod schedule;
mod speculate;
mod static_argument_transform;
mod workers;

pub use evaluation::{Source, SourceCache, fix_evaluation, fuse_lists, resolve_methods, unfold_branches};
pub use lift::lift_lambdas;
pub use rewrites::Rewrite;
pub use schedule::{apply_rewrite, simplify_from};

use dictlab_core::{Name, Program, Type};
use rustc_hash::FxHashMap;

/// Names every intermediate result. All later passes take and give this normal form.
pub fn normalise_program(program: &mut Program) {
    normalise(program, &Vec::from_iter(program.definitions.keys().copied()));
}

/// Runs the simplifier on every definition: inlines, removes closures, and makes loops.
pub fn simplify_program(program: &mut Program) {
    simplify_from(program, Vec::from_iter(program.definitions.keys().copied()));
}

/// A caller that takes more arguments passes more, so this spreads down the call graph.
pub fn raise_call_arity(program: &mut Program) {
    for _ in 0..4 {
        let raised = call_arity::raise_to_calls(program);
        if raised.is_empty() {
            break;
        }
        simplify_from(program, raised);
    }
}

/// Returns the definitions that it changed, which are in normal form but not yet simplified.
pub fn hoist_literals(program: &mut Program) -> Vec<Name> {
    let declarations = program.declarations.clone();
    let definitions = program.definitions.values_mut();
    let hoisted: Vec<Name> =
        definitions.filter_map(|each| hoist::hoist(&declarations, each).then_some(each.name)).collect();
    normalise(program, &hoisted);
    hoisted
}

/// Passes a value in place of each thunk that the callee is certain to force.
pub fn unbox_strict_arguments(program: &mut Program) {
    if program.is_lazy {
        let split = workers::split_strict_workers(program);
        simplify_from(program, split);
        raise_call_arity(program);
    }
}

/// Passes and returns the fields of products in registers.
pub fn unbox_products(program: &mut Program) {
    let split = workers::split_workers(program);
    simplify_from(program, split);
}

/// Further rounds reach products inside products, and the callers of the earlier rounds' workers.
pub fn repeat_worker_wrapper(program: &mut Program) {
    for _ in 0..2 {
        unbox_strict_arguments(program);
        unbox_products(program);
    }
    if program.is_lazy {
        let split = workers::split_strict_workers(program);
        simplify_from(program, split);
    }
}

pub fn speculate_thunks(program: &mut Program) {
    if program.is_lazy {
        program.definitions.values_mut().for_each(|each| speculate::speculate(&mut each.body));
    }
}

fn normalise(program: &mut Program, names: &[Name]) {
    let types: FxHashMap<Name, Type> =
        program.definitions.values().map(|each| (each.name, each.ty.clone())).collect();
    for name in names {
        normal::normalise(
            &program.declarations,
            &|name| types.get(&name).cloned(),
            &mut program.definitions[name].body,
        );
    }
}
