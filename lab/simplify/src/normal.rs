//! Puts Core in normal form: every operand is an atom, and every lambda and thunk has a name.
//!
//! ```text
//! f (g x) (\y -> y)     ==>   let a = g x in let b = \y -> y in f a b
//! ```

use dictlab_core::*;

pub fn is_atom(expr: &Expr) -> bool {
    match expr {
        Expr::Var(_) | Expr::Literal(_) => true,
        Expr::Con { fields, .. } => fields.is_empty(),
        Expr::Instance { context, .. } => context.is_empty(),
        _ => false,
    }
}

/// In normal form a global stands as an operand only if it is a function: reading a constant may fail.
pub fn is_operand(expr: &Expr) -> bool {
    is_atom(expr) || matches!(expr, Expr::Global(_))
}

pub fn normalise(declarations: &Declarations, global: &dyn Fn(Name) -> Option<Type>, body: &mut Expr) {
    let mut typing = Typing::new(declarations, global);
    typing.learn(body);
    Normaliser { typing }.bound(body);
}

struct Normaliser<'a> {
    typing: Typing<'a>,
}

impl Normaliser<'_> {
    fn binder_for(&mut self, expr: &Expr) -> Binder {
        let name = match expr {
            Expr::Lambda { .. } => "f",
            Expr::Instance { .. } | Expr::Select { slot: Slot::Superclass(_), .. } => "d",
            _ => "t",
        };
        // Only an expression that never returns has no type.
        let binder = Binder::fresh(name, self.typing.of(expr).unwrap_or_else(|| Type::named(known::UNIT)));
        self.typing.locals.insert(binder.var, binder.ty.clone());
        binder
    }

    fn operand(&mut self, expr: &mut Expr, named: &mut Vec<(Binder, Expr)>) {
        if !is_atom(expr) {
            let binder = self.binder_for(expr);
            self.bound(expr);
            named.push((binder.clone(), std::mem::replace(expr, binder.expr())));
        }
    }

    /// An expression that has a name already.
    fn bound(&mut self, expr: &mut Expr) {
        match expr {
            Expr::Lambda { body, .. } | Expr::Delay(body) => self.tail(body),
            _ => self.tail(expr),
        }
    }

    fn tail(&mut self, expr: &mut Expr) {
        let mut named = Vec::new();
        match expr {
            Expr::Lambda { .. } | Expr::Delay(_) => self.operand(expr, &mut named),
            Expr::Let { value, body, .. } => {
                self.bound(value);
                self.tail(body);
            }
            Expr::Rec { bindings, body } => {
                bindings.iter_mut().for_each(|binding| self.bound(&mut binding.value));
                self.tail(body);
            }
            Expr::Join { .. } => expr.each_child_mut(|child| self.tail(child)),
            Expr::Case { scrutinee, alts } => {
                self.operand(scrutinee, &mut named);
                alts.iter_mut().for_each(|alt| self.tail(&mut alt.body));
            }
            Expr::Call { callee, args, .. } => {
                match &mut **callee {
                    Expr::Global(_) => {}
                    Expr::Select { dictionary, .. } => self.operand(dictionary, &mut named),
                    _ => self.operand(callee, &mut named),
                }
                // A computed callee is named last, next to its call, where the two can be merged.
                let computed = named.pop_if(|_| matches!(**callee, Expr::Var(_)));
                for arg in args {
                    if let Arg::Value(value) = arg {
                        self.operand(value, &mut named);
                    }
                }
                named.extend(computed);
            }
            _ => expr.each_child_mut(|child| self.operand(child, &mut named)),
        }
        *expr =
            named.into_iter().rfold(expr.take(), |body, (binder, value)| Expr::let_in(binder, value, body));
    }
}
