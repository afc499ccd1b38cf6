//! Moves overloaded literals and dictionaries out of loops, lambdas and recursion.
//!
//! ```text
//! factorial d n = if d.(==) n (d.fromInteger 0) then … else … factorial d m
//!     ==>   factorial d n = let zero = d.fromInteger 0 in rec go n = if d.(==) n zero then … go m in go n
//! ```
//!
//! `fromInteger` may fail, so a literal waits in a thunk unless it is certain to be used.

use crate::occurrences::Occurrences;
use crate::{demand, static_argument_transform};
use dictlab_core::*;
use rustc_hash::{FxHashMap, FxHashSet};

/// Says whether it moved anything. The result is not in normal form.
pub fn hoist(declarations: &Declarations, definition: &mut Definition) -> bool {
    if !declarations.takes_dictionary(definition.body.params()) {
        return false;
    }
    let mut trial = definition.clone();
    if let Some(calls) = static_argument_transform::self_calls(&trial) {
        static_argument_transform::split_static_parameters(declarations, &mut trial, &calls);
    }
    let occurrences = Occurrences::of(&mut trial.body);
    let (params, mut body, span) = trial.body.into_function();
    let dictionaries = binders(&params).filter(|binder| declarations.is_dictionary(&binder.ty));
    let mut typing = Typing::new(declarations, &|_| None);
    typing.locals.extend(binders(&params).map(|binder| (binder.var, binder.ty.clone())));
    let mut hoister = Hoister {
        declarations,
        typing,
        occurrences,
        types: params
            .iter()
            .filter_map(|param| if let Param::Type(var) = param { Some(*var) } else { None })
            .collect(),
        invariant: dictionaries.map(|binder| (binder.var, binder.expr())).collect(),
        hoisted: Vec::new(),
    };
    hoister.visit(&mut body, false);
    if hoister.hoisted.is_empty() {
        return false;
    }
    let thunks: FxHashSet<Var> = hoister.hoisted.iter().map(|(binder, _)| binder.var).collect();
    body = hoister.hoisted.into_iter().rfold(body, |body, (binder, value)| Expr::let_in(binder, value, body));
    demand::evaluate_early(declarations, &mut body, &|thunk| thunks.contains(&thunk));
    definition.body = Expr::Lambda { params, body: Box::new(body), span };
    true
}

struct Hoister<'a> {
    declarations: &'a Declarations,
    typing: Typing<'a>,
    occurrences: Occurrences,
    types: Vec<Var>,
    /// The variables that depend on the function's dictionaries alone, each written out in full.
    invariant: FxHashMap<Var, Expr>,
    hoisted: Vec<(Binder, Expr)>,
}

impl Hoister<'_> {
    fn visit(&mut self, expr: &mut Expr, is_repeated: bool) {
        match expr {
            Expr::Let { binders, value, .. } => {
                let whole = self.written_out(value).filter(|whole| !self.is_literal(whole));
                self.invariant.extend(whole.map(|whole| (binders[0].var, whole)));
            }
            Expr::Join { points, body } if self.occurrences.get(points[0].label).is_loop => {
                points.iter_mut().for_each(|point| self.visit(&mut point.body, true));
                return self.visit(body, is_repeated);
            }
            Expr::Call { .. } | Expr::Instance { .. } if is_repeated => {
                if let Some(whole) = self.written_out(expr).filter(|whole| whole.has_variables())
                    && let Some(ty) = self.typing.of(&whole)
                {
                    return *expr = if self.is_literal(&whole) {
                        let thunk = Binder::fresh("literal", ty.cell());
                        Expr::Force(Box::new(self.share(thunk, Expr::Delay(Box::new(whole)))))
                    } else {
                        self.share(Binder::fresh("d", ty), whole)
                    };
                }
            }
            _ => {}
        }
        let is_repeated = is_repeated || expr.arity() > 0;
        expr.each_child_mut(|child| self.visit(child, is_repeated));
    }

    fn share(&mut self, binder: Binder, value: Expr) -> Expr {
        let position = self.hoisted.iter().position(|(_, earlier)| is_same(earlier.clone(), value.clone()));
        let position = position.unwrap_or_else(|| {
            self.hoisted.push((binder, value));
            self.hoisted.len() - 1
        });
        self.hoisted[position].0.expr()
    }

    fn is_literal(&self, whole: &Expr) -> bool {
        let (Expr::Select { class, slot, .. }, [_]) = whole.spine() else { return false };
        self.declarations.converts_literal(*class, *slot)
    }

    /// The operation in terms of the function's own parameters, if that is all it depends on.
    fn written_out(&self, value: &Expr) -> Option<Expr> {
        let is_small = |whole: &&Expr| whole.size_up_to(64) <= 64;
        let mut whole = match value {
            Expr::Var(var) => return self.invariant.get(var).filter(is_small).cloned(),
            Expr::Literal(_) | Expr::Con { .. } | Expr::Instance { .. } => value.clone(),
            Expr::Delay(result) if crate::normal::is_atom(result) => value.clone(),
            Expr::Select { slot: Slot::Superclass(_), .. } => value.clone(),
            Expr::Call { callee, args, span } if self.is_literal(value) => {
                let Expr::Select { class, slot, dictionary, span: at } = &**callee else { return None };
                let dictionary = Box::new(self.written_out(dictionary)?);
                let literal = Arg::Value(self.written_out(values(args).next()?)?);
                return Some(Expr::call(
                    Expr::Select { class: *class, slot: *slot, dictionary, span: *at },
                    vec![literal],
                    *span,
                ));
            }
            _ => return None,
        };
        let mut free = Vec::new();
        whole.each_part(|part| {
            if let Part::Type(ty) = part {
                ty.free_variables(&mut free);
            }
        });
        let mut is_invariant = free.iter().all(|var| self.types.contains(var));
        whole.each_child_mut(|child| match self.written_out(child) {
            Some(written) => *child = written,
            None => is_invariant = false,
        });
        is_invariant.then_some(whole)
    }
}

/// Equality, wherever in the source the two stand.
fn is_same(mut a: Expr, mut b: Expr) -> bool {
    for expr in [&mut a, &mut b] {
        expr.rewrite(&mut |node| {
            if let Expr::Call { span, .. } | Expr::Select { span, .. } | Expr::Con { span, .. } = node {
                *span = Span::default();
            }
        });
    }
    a == b
}
