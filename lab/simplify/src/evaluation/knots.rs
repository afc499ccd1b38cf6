//! Eta-expands recursive values of function type, which would otherwise need their own value.
//!
//! ```text
//! expr :: Parser Int                 expr = \input -> (number <|> parens expr) input
//! expr = number <|> parens expr  ==>
//! ```
//!
//! A recursive function is expanded only if it calls its group before it has looked at anything, as
//! `many p = some p <|> pure []` does. Others keep the work that they do before returning a function.

use crate::groups::components;
use crate::schedule::uses;
use dictlab_core::*;
use rustc_hash::FxHashMap;

/// More than any parser or transformer stack takes, and an end to `newtype Loop = Loop (Int -> Loop)`.
const MOST_ADDED: usize = 8;

pub fn untie_locals(declarations: &Declarations, group: &mut [Binding]) {
    let arities: FxHashMap<Var, usize> =
        group.iter().map(|each| (each.binder.var, each.value.arity())).collect();
    let arity = |callee: &Expr| if let Expr::Var(var) = callee { arities.get(var).copied() } else { None };
    for Binding { binder, value, span } in group {
        untie(declarations, value, &binder.ty, *span, &arity);
    }
}

pub fn untie_globals(program: &mut Program) {
    let declarations = program.declarations.clone();
    for group in components(program.definitions.keys().copied(), |name| uses(program, name)) {
        if group.is_recursive {
            let arity = |name: &Name| (*name, program.definitions[name].body.arity());
            let arities: FxHashMap<Name, usize> = group.members.iter().map(arity).collect();
            let arity = |callee: &Expr| {
                if let Expr::Global(name) = callee { arities.get(name).copied() } else { None }
            };
            for name in &group.members {
                let Definition { body, ty, span, .. } = &mut program.definitions[name];
                untie(&declarations, body, ty, *span, &arity);
            }
        }
    }
}

fn untie(
    declarations: &Declarations,
    value: &mut Expr,
    ty: &Type,
    span: Span,
    arity: &dyn Fn(&Expr) -> Option<usize>,
) {
    let is_constant = binders(value.params()).all(|binder| declarations.is_dictionary(&binder.ty));
    if !is_constant && !calls_at_once(value.inner(), arity) {
        return;
    }
    expand(declarations, value, ty, span);
}

/// A function that is only a failure, such as a missing method, fails when it is called and not when
/// it is passed.
pub fn defer_failure(declarations: &Declarations, Definition { body, ty, span, .. }: &mut Definition) {
    if is_failure(body.inner()) && binders(body.params()).all(|binder| declarations.is_dictionary(&binder.ty))
    {
        expand(declarations, body, ty, *span);
    }
}

pub fn is_failure(expr: &Expr) -> bool {
    match expr.spine() {
        (Expr::Global(name), args) => {
            *name == library_items::UNDEFINED || (*name == library_items::ERROR && values(args).count() == 1)
        }
        (callee, _) => matches!(callee, Expr::Fail { .. }),
    }
}

fn expand(declarations: &Declarations, value: &mut Expr, ty: &Type, span: Span) {
    let Some(result) = declarations.result_type(ty, &arguments(value.params())) else { return };
    let (added, _) = declarations.parameters(&result, MOST_ADDED);
    let (mut params, body, _) = value.take().into_function();
    let body = Expr::call(body, arguments(&added), span);
    params.extend(added);
    *value = Expr::lambda(params, body, span);
}

/// Whether evaluating `expr` runs a member of the group, whichever branches it takes.
fn calls_at_once(expr: &Expr, arity: &dyn Fn(&Expr) -> Option<usize>) -> bool {
    let mut calls = false;
    each_run_at_once(expr, &mut |run| {
        let (callee, args) = run.spine();
        calls |= arity(callee).is_some_and(|arity| values(args).count() >= arity);
    });
    calls
}

/// The parts of `expr` that are evaluated before it branches or returns.
pub fn each_run_at_once(expr: &Expr, visit: &mut dyn FnMut(&Expr)) {
    visit(expr);
    match expr {
        Expr::Lambda { .. } | Expr::Delay(_) => {}
        Expr::Case { scrutinee, alts } if alts.len() > 1 => each_run_at_once(scrutinee, visit),
        Expr::Join { body, .. } => each_run_at_once(body, visit),
        _ => expr.each_child(|child| each_run_at_once(child, visit)),
    }
}
