//! Counts how each variable is used. On the way it drops dead bindings, and splits recursive groups
//! into their strongly connected parts.

use crate::groups::components;
use crate::normal::is_atom;
use dictlab_core::*;
use rustc_hash::FxHashMap;

#[derive(Clone, Copy, Default)]
pub struct Use {
    pub count: u32,
    /// As the callee of a call with value arguments.
    pub called: u32,
    pub scrutinised: u32,
    /// For a label: whether its own group jumps to it.
    pub is_loop: bool,
}

#[derive(Default)]
pub struct Occurrences(FxHashMap<Var, Use>);

/// Whether the value is made without running anything that could fail, loop or be seen.
pub fn is_droppable(value: &Expr) -> bool {
    match value {
        Expr::Lambda { body, .. } => value.arity() > 0 || is_droppable(body),
        Expr::Con { .. } | Expr::Delay(_) | Expr::Instance { .. } | Expr::Values(_) => true,
        Expr::Select { slot, .. } => matches!(slot, Slot::Superclass(_)),
        Expr::Prim { prim, .. } => prim.purity() != Purity::Effect,
        Expr::Call { callee, args, .. } => is_atom(callee) && values(args).count() == 0,
        Expr::Let { value, body, .. } => is_droppable(value) && is_droppable(body),
        _ => is_atom(value),
    }
}

impl Occurrences {
    pub fn of(expr: &mut Expr) -> Occurrences {
        let mut occurrences = Occurrences::default();
        occurrences.add(expr);
        occurrences
    }

    pub fn get(&self, var: Var) -> Use {
        self.0.get(&var).copied().unwrap_or_default()
    }

    pub fn is_called_once(&self, var: Var) -> bool {
        let uses = self.get(var);
        uses.count == 1 && uses.called == 1
    }

    fn entry(&mut self, var: Var) -> &mut Use {
        self.0.entry(var).or_default()
    }

    fn are_dead<'a>(&self, binders: impl IntoIterator<Item = &'a Binder>) -> bool {
        binders.into_iter().all(|binder| self.get(binder.var).count == 0)
    }

    pub fn add(&mut self, expr: &mut Expr) {
        split_group(expr);
        match expr {
            Expr::Let { binders, value, body } => {
                self.add(body);
                if self.are_dead(&*binders) && is_droppable(value) {
                    *expr = body.take();
                } else {
                    self.add(value);
                }
            }
            Expr::Rec { bindings, body } => {
                self.add(body);
                if self.are_dead(bindings.iter().map(|binding| &binding.binder)) {
                    return *expr = body.take();
                }
                let outside = self.get(bindings[0].binder.var).count;
                bindings.iter_mut().for_each(|binding| self.add(&mut binding.value));
                if let [only] = &mut bindings[..]
                    && self.get(only.binder.var).count == outside
                {
                    *expr = Expr::let_in(only.binder.clone(), only.value.take(), body.take());
                }
            }
            Expr::Join { points, body } => {
                self.add(body);
                if points.iter().all(|point| self.get(point.label).count == 0) {
                    return *expr = body.take();
                }
                let outside = self.get(points[0].label).count;
                points.iter_mut().for_each(|point| self.add(&mut point.body));
                let is_loop = points.len() > 1 || self.get(points[0].label).count > outside;
                points.iter().for_each(|point| self.entry(point.label).is_loop = is_loop);
            }
            Expr::Case { scrutinee, alts } => {
                alts.iter_mut().for_each(|alt| self.add(&mut alt.body));
                let tells_nothing = |pattern: &Pattern| match pattern {
                    Pattern::Con { types, fields, .. } => types.is_empty() && self.are_dead(fields),
                    _ => true,
                };
                if let [only] = &mut alts[..]
                    && tells_nothing(&only.pattern)
                {
                    return *expr = only.body.take();
                }
                if let Expr::Var(var) = **scrutinee {
                    self.entry(var).scrutinised += 1;
                }
                self.add(scrutinee);
            }
            _ => {
                match (&*expr, expr.spine()) {
                    (Expr::Var(var) | Expr::Jump { label: var, .. }, _) => self.entry(*var).count += 1,
                    (_, (Expr::Var(var), args)) if values(args).count() > 0 => self.entry(*var).called += 1,
                    _ => {}
                }
                expr.each_child_mut(|child| self.add(child));
            }
        }
    }
}

fn split_group(expr: &mut Expr) {
    match expr {
        Expr::Rec { bindings, body } if bindings.len() > 1 => {
            let groups = split(std::mem::take(bindings), |binding| (binding.binder.var, &binding.value));
            *expr = groups
                .into_iter()
                .rfold(body.take(), |body, bindings| Expr::Rec { bindings, body: Box::new(body) });
        }
        Expr::Join { points, body } if points.len() > 1 => {
            let groups = split(std::mem::take(points), |point| (point.label, &point.body));
            *expr = groups
                .into_iter()
                .rfold(body.take(), |body, points| Expr::Join { points, body: Box::new(body) });
        }
        _ => {}
    }
}

fn split<T>(members: Vec<T>, parts: impl Fn(&T) -> (Var, &Expr)) -> Vec<Vec<T>> {
    let mut members: OrderedMap<Var, T> =
        members.into_iter().map(|member| (parts(&member).0, member)).collect();
    let groups = components(members.keys().copied(), |var| {
        let mut used = Vec::new();
        parts(&members[&var]).1.walk(&mut |node| {
            if let Expr::Var(var) | Expr::Jump { label: var, .. } = node {
                used.push(*var);
            }
        });
        used
    });
    groups
        .iter()
        .map(|group| group.members.iter().filter_map(|var| members.swap_remove(var)).collect())
        .collect()
}
