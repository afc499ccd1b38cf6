//! A model of when `ghc -O2` removes a dictionary. It follows GHC 9.6 where the versions differ.
//!
//! GHC specialises a function that it has the code of: one of the module being compiled, or an imported
//! one with an INLINABLE pragma. It also inlines a small imported function, with the same effect.

use super::policy::{Candidate, Decision, Policy};
use dictlab_core::*;

pub struct Ghc;

impl Policy for Ghc {
    fn decide(&self, candidate: &Candidate) -> Decision {
        let keep = |reason: &str| Decision::Keep(reason.into());
        let (caller, home) = (candidate.caller_flags, candidate.callee_flags);
        let callee = match candidate.callee {
            _ if !candidate.is_overloaded => return keep(""),
            _ if !caller.optimises => return keep("its caller is compiled with -O0"),
            None => return Decision::Copy,
            Some(callee) => callee,
        };
        let (module, is_imported) = (callee.module, callee.module != candidate.module);
        let has_unfolding = home.exposes_all_unfoldings
            || (!candidate.is_recursive && candidate.unfolding_size <= MAX_UNFOLDING_SIZE);
        match callee.inline {
            Inline::Never => keep("it is NOINLINE"),
            _ if is_imported && !home.exports_unfoldings() => {
                keep(&format!("its module, {module}, is compiled with -O0 or -fomit-interface-pragmas"))
            }
            Inline::Always | Inline::Branch => Decision::Copy,
            _ if candidate.unfolding_size <= INLINING_THRESHOLD && !candidate.is_recursive => Decision::Copy,
            _ if !caller.specialises => keep("its caller is compiled with -fno-specialise"),
            _ if candidate.has_only_open_dictionaries => keep(
                "its dictionary mentions a type variable of the caller, so only a SPECIALIZE pragma applies",
            ),
            _ if !is_imported => Decision::Copy,
            _ if !caller.specialises_across_modules => {
                keep("its caller is compiled with -fno-cross-module-specialise")
            }
            Inline::Inlinable => Decision::Copy,
            _ if caller.specialises_aggressively && has_unfolding => Decision::Copy,
            _ => keep(&format!(
                "it is defined in another module, {module}, with no INLINABLE pragma and no SPECIALIZE pragma for this type"
            )),
        }
    }

    fn compiles_modules_apart(&self) -> bool {
        true
    }
}

/// GHC's `-funfolding-use-threshold` of 90, plus the cost of a typical call that inlining removes.
const INLINING_THRESHOLD: usize = 130;
/// GHC's `-funfolding-creation-threshold`.
const MAX_UNFOLDING_SIZE: usize = 750;

/// The size of `function` as its module exports it, exact up to `MAX_UNFOLDING_SIZE`. By then GHC has
/// inlined each private function that has one use, so a short wrapper can have a large unfolding.
pub fn estimate_unfolding_size<'a>(
    function: &'a Definition,
    find_single_use: &dyn Fn(Name) -> Option<&'a Definition>,
) -> usize {
    let (mut size, mut unvisited) = (0, vec![function]);
    while let Some(definition) = unvisited.pop().filter(|_| size <= MAX_UNFOLDING_SIZE) {
        definition.body.inner().walk(&mut |node| {
            size += estimate_node_size(node);
            if let Expr::Global(name) = node {
                unvisited.extend(find_single_use(*name).filter(|_| *name != function.name));
            }
        });
    }
    size
}

/// In GHC's units, less its discount for a method of a known dictionary. Thunks are implicit in GHC's
/// Core, so the size is the same under both evaluations.
fn estimate_node_size(node: &Expr) -> usize {
    const WORD: usize = 10;
    WORD * match node {
        Expr::Call { callee, args, .. } => match (&**callee, values(args).count()) {
            (_, 0) => 0,
            (Expr::Select { .. }, arg_count) => arg_count - 1,
            (_, arg_count) => arg_count + 1,
        },
        Expr::Case { alts, .. } => alts.len(),
        Expr::Con { fields, .. } => fields.len().min(1),
        Expr::Lambda { .. } | Expr::Rec { .. } | Expr::Prim { .. } => 1,
        _ => 0,
    }
}
