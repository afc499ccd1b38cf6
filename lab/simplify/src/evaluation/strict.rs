//! Replaces Haskell's `let` by strict bindings and thunks.
//!
//! ```text
//! let q = a `div` b in if b == 0 then 0 else q + q
//!     ==>   let q = delay (a `div` b) in if b == 0 then 0 else force q + force q
//! ```
//!
//! A thunk that is certain to be forced is evaluated at once. The simplifier moves the others towards
//! their uses, and only those that stay outside a lambda or a loop are ever allocated.

use super::knots;
use crate::demand;
use dictlab_core::*;
use rustc_hash::FxHashSet;

/// `lazy_thunks` are the variables that lazy evaluation has made thunks of, if the program is lazy.
pub fn make_strict(declarations: &Declarations, body: &mut Expr, lazy_thunks: Option<FxHashSet<Var>>) {
    Strict { declarations, unties_knots: lazy_thunks.is_none(), thunks: lazy_thunks.unwrap_or_default() }
        .visit(body);
    demand::evaluate_early(declarations, body, &|_| true);
}

struct Strict<'a> {
    declarations: &'a Declarations,
    unties_knots: bool,
    thunks: FxHashSet<Var>,
}

impl Strict<'_> {
    fn visit(&mut self, expr: &mut Expr) {
        match expr {
            Expr::Var(var) if self.thunks.contains(var) => *expr = Expr::Force(Box::new(expr.take())),
            Expr::Where { bindings, body } => {
                let mut bindings = std::mem::take(bindings);
                let is_recursive = bindings.len() > 1 || bindings[0].value.mentions(bindings[0].binder.var);
                if is_recursive && self.unties_knots {
                    knots::untie_locals(self.declarations, &mut bindings);
                }
                for Binding { binder, value, .. } in &mut bindings {
                    if value.arity() == 0 && (is_recursive || !self.is_value(value)) {
                        self.thunks.insert(binder.var);
                        binder.ty = binder.ty.clone().cell();
                        *value = Expr::Delay(Box::new(value.take()));
                    }
                }
                for Binding { value, .. } in &mut bindings {
                    match value {
                        Expr::Delay(work) => self.visit(work),
                        _ => self.visit(value),
                    }
                }
                self.visit(body);
                *expr = if is_recursive {
                    Expr::Rec { bindings, body: Box::new(body.take()) }
                } else {
                    bindings
                        .into_iter()
                        .rfold(body.take(), |body, each| Expr::let_in(each.binder, each.value, body))
                };
            }
            Expr::Delay(work) if matches!(**work, Expr::Var(var) if self.thunks.contains(&var)) => {
                *expr = work.take()
            }
            _ => expr.each_child_mut(|child| self.visit(child)),
        }
    }

    /// Whether evaluating it does nothing but allocate.
    fn is_value(&self, expr: &Expr) -> bool {
        match expr {
            Expr::Var(var) => !self.thunks.contains(var),
            Expr::Literal(_) | Expr::Instance { .. } | Expr::Delay(_) => true,
            Expr::Lambda { body, .. } => expr.arity() > 0 || self.is_value(body),
            Expr::Con { fields, .. } => fields.iter().all(|field| self.is_value(field)),
            _ => false,
        }
    }
}
