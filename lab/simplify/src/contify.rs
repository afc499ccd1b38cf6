//! Turns functions that are only ever tail-called into join points, which need no closure and no frame.
//!
//! ```text
//! rec go i = if i == 0 then r else go (i - 1) in go n
//!     ==>   join go i = if i == 0 then r else jump go (i - 1) in jump go n
//! ```

use crate::occurrences::Occurrences;
use dictlab_core::*;
use rustc_hash::{FxHashMap, FxHashSet};

/// Says whether it found any.
pub fn contify(declarations: &Declarations, expr: &mut Expr, occurrences: &Occurrences) -> bool {
    let mut finder =
        Finder { declarations, occurrences, arities: FxHashMap::default(), labels: FxHashSet::default() };
    finder.tail_calls(expr);
    if !finder.labels.is_empty() {
        expr.rewrite(&mut |node| {
            if let Expr::Call { callee, args, .. } = node
                && let Expr::Var(label) = **callee
                && finder.labels.contains(&label)
            {
                *node = Expr::Jump { label, args: values(args).cloned().collect() };
            }
        });
    }
    !finder.labels.is_empty()
}

/// How many saturated tail calls each candidate gets.
type TailCalls = FxHashMap<Var, u32>;

struct Finder<'a> {
    declarations: &'a Declarations,
    occurrences: &'a Occurrences,
    arities: FxHashMap<Var, usize>,
    labels: FxHashSet<Var>,
}

fn sum(mut a: TailCalls, mut b: TailCalls) -> TailCalls {
    if a.len() < b.len() {
        std::mem::swap(&mut a, &mut b);
    }
    b.into_iter().for_each(|(var, count)| *a.entry(var).or_default() += count);
    a
}

impl Finder<'_> {
    fn is_candidate(&self, value: &Expr) -> bool {
        value.arity() > 0
            && value.arity() == value.params().len()
            && !self.declarations.takes_dictionary(value.params())
    }

    fn tail_calls(&mut self, expr: &mut Expr) -> TailCalls {
        match expr {
            Expr::Let { binders, value, body } if self.is_candidate(value) => {
                let (calls, points) = self.group(vec![(binders[0].var, &mut **value)], body);
                if let Some(points) = points {
                    *expr = Expr::Join { points, body: Box::new(body.take()) };
                }
                calls
            }
            Expr::Rec { bindings, body }
                if bindings.iter().all(|binding| self.is_candidate(&binding.value)) =>
            {
                let functions = bindings.iter_mut().map(|binding| (binding.binder.var, &mut binding.value));
                let (calls, points) = self.group(functions.collect(), body);
                if let Some(points) = points {
                    *expr = Expr::Join { points, body: Box::new(body.take()) };
                }
                calls
            }
            Expr::Call { callee, args, .. } => match **callee {
                Expr::Var(var) if self.arities.get(&var) == Some(&args.len()) => {
                    TailCalls::from_iter([(var, 1)])
                }
                _ => TailCalls::default(),
            },
            _ => {
                let all_are_tails = matches!(expr, Expr::Case { .. } | Expr::Join { .. });
                let last_is_tail = matches!(expr, Expr::Let { .. } | Expr::Rec { .. });
                let mut calls = TailCalls::default();
                expr.each_child_mut(|child| {
                    let found = self.tail_calls(child);
                    calls = if all_are_tails { sum(std::mem::take(&mut calls), found) } else { found };
                });
                if all_are_tails || last_is_tail { calls } else { TailCalls::default() }
            }
        }
    }

    fn group(
        &mut self,
        mut functions: Vec<(Var, &mut Expr)>,
        body: &mut Expr,
    ) -> (TailCalls, Option<Vec<JoinPoint>>) {
        self.arities.extend(functions.iter().map(|(var, value)| (*var, value.arity())));
        let mut inside = TailCalls::default();
        for (_, value) in &mut functions {
            value.each_child_mut(|body| inside = sum(std::mem::take(&mut inside), self.tail_calls(body)));
        }
        let mut outside = self.tail_calls(body);
        let mut only_tail_called = true;
        for (var, _) in &functions {
            let calls = inside.remove(var).unwrap_or(0) + outside.remove(var).unwrap_or(0);
            only_tail_called &= calls > 0 && calls == self.occurrences.get(*var).count;
        }
        if !only_tail_called {
            return (outside, None);
        }
        let points = functions.into_iter().map(|(label, value)| {
            self.labels.insert(label);
            let (params, body, _) = value.take().into_function();
            JoinPoint { label, params: binders(&params).cloned().collect(), body }
        });
        let points = points.collect();
        (sum(inside, outside), Some(points))
    }
}
