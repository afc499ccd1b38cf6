//! Simplifies single operations, and the bindings of lambdas and thunks.

use super::{Cont, Fact, Reducer, Unfolding};
use crate::arity::is_cheap_to_run;
use crate::fold::{compose, fold};
use crate::normal::is_operand;
use dictlab_core::*;
use std::rc::Rc;

/// Whether a branch stops the program within a few steps, and so needs no continuation.
pub fn fails_at_once(mut expr: &Expr) -> bool {
    for _ in 0..8 {
        match expr {
            Expr::Let { body, .. } => expr = body,
            _ => break,
        }
    }
    matches!(expr, Expr::Fail { .. })
}

impl Reducer<'_> {
    /// `operation` has been through the substitution.
    pub(super) fn operation(&mut self, operation: Expr, cont: Cont) -> Expr {
        match operation {
            Expr::Fail { .. } => operation,
            Expr::Call { callee, args, span } => self.call(*callee, args, span, cont),
            Expr::Global(_) | Expr::Select { .. } => self.call(operation, Vec::new(), Span::default(), cont),
            Expr::Prim { prim: Prim::Cast, types, mut args, .. }
                if self.declarations.are_equal(&types[0], &types[1]) =>
            {
                self.replaced(args.remove(0), cont)
            }
            Expr::Prim { prim, ref args, span, .. } => {
                let shorter = fold(prim, args).or_else(|| {
                    let Expr::Prim { prim: inner, args, .. } = &*self.origin(args.first()?) else {
                        return None;
                    };
                    Some(match compose(prim, *inner)? {
                        Some(prim) => Expr::Prim { prim, types: Vec::new(), args: args.clone(), span },
                        None => args[0].clone(),
                    })
                });
                match shorter {
                    Some(shorter) => self.replaced(shorter, cont),
                    None => self.emit(operation, cont),
                }
            }
            Expr::Force(ref thunk) => match &*self.origin(thunk) {
                Expr::Delay(value) => self.replaced((**value).clone(), cont),
                _ => self.emit(operation, cont),
            },
            _ if is_operand(&operation) || matches!(operation, Expr::Values(_)) => {
                self.deliver(operation, cont)
            }
            _ => self.emit(operation, cont),
        }
    }

    fn replaced(&mut self, operation: Expr, cont: Cont) -> Expr {
        self.changed = true;
        self.operation(operation, cont)
    }

    /// Simplifies what follows `let result = operation`.
    pub(super) fn knowing(
        &mut self,
        result: &Expr,
        operation: &Expr,
        rest: impl FnOnce(&mut Self) -> Expr,
    ) -> Expr {
        match operation {
            Expr::Force(thunk) => self.assuming(thunk, Expr::Delay(Box::new(result.clone())), rest),
            Expr::Con { .. }
            | Expr::Instance { .. }
            | Expr::Prim { prim: Prim::IntToInteger | Prim::WordToInteger, .. } => {
                self.assuming(result, operation.clone(), rest)
            }
            Expr::Call { callee, args, .. }
                if matches!(**callee, Expr::Var(_)) && values(args).count() == 0 =>
            {
                self.assuming(result, operation.clone(), rest)
            }
            _ => rest(self),
        }
    }

    /// Simplifies `let binders = value in body`, where `value` is a lambda or a thunk.
    pub(super) fn closure(&mut self, mut binders: Vec<Binder>, value: Expr, body: Expr, cont: Cont) -> Expr {
        let mut binder = binders.remove(0);
        let value = match value {
            Expr::Delay(work) if matches!(*work, Expr::Force(_)) => {
                let Expr::Force(thunk) = *work else { unreachable!("it was just matched") };
                return self.expr(Expr::let_in(binder, *thunk, body), cont);
            }
            Expr::Delay(work) if !self.is_evaluated(&work) && is_better_run_now(&binder, &work, &body) => {
                self.changed = true;
                let Some([ty]) = binder.ty.args_of(known::CELL) else {
                    unreachable!("a thunk has a thunk's type")
                };
                let result = Binder::fresh(binder.var.name, ty.clone());
                let rest = Expr::let_in(binder, Expr::Delay(Box::new(result.expr())), body);
                return self.expr(Expr::let_in(result, *work, rest), cont);
            }
            value => value,
        };
        self.declare(&mut binder);
        let is_returned_to_a_call = body == binder.expr() && matches!(cont, Cont::Apply { .. });
        let is_used_once = self.occurrences.is_called_once(binder.var) || is_returned_to_a_call;
        if is_used_once && value.arity() > 0 && !self.is_overloaded(&value) {
            self.waiting_functions.insert(binder.var, value);
            return self.expr(body, cont);
        }
        let value = self.function(value);
        let fact = match &value {
            Expr::Delay(result) => self.is_evaluated(result).then(|| Fact::Is(Rc::new(value.clone()))),
            _ => Some(Fact::Function(Rc::new(Unfolding::of(self.declarations, &value, Inline::Unstated)))),
        };
        self.facts.extend(fact.map(|fact| (binder.var, fact)));
        Expr::let_in(binder, value, self.expr(body, cont))
    }

    /// See Note [Opaque dictionaries].
    fn is_overloaded(&self, function: &Expr) -> bool {
        self.declarations.takes_dictionary(function.params())
    }

    fn is_evaluated(&self, expr: &Expr) -> bool {
        match expr {
            Expr::Global(name) => self.globals[name].unfolding.arity > 0,
            _ => is_operand(expr),
        }
    }
}

/// A thunk is pointless if it is forced next, or if its work is cheaper than making it.
fn is_better_run_now(thunk: &Binder, work: &Expr, body: &Expr) -> bool {
    const CHEAPER_THAN_A_CELL: usize = 12;
    let next = if let Expr::Let { value, .. } = body { value } else { body };
    matches!(next, Expr::Force(forced) if **forced == thunk.expr())
        || is_cheap_to_run(work, CHEAPER_THAN_A_CELL)
}
