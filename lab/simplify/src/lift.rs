//! Lifts local functions that are only ever called to the top level, so that they need no closure.
//!
//! ```text
//! f k xs = rec go ys = … k … go zs … in go xs      ==>   f k xs = f$go k xs
//!                                                        f$go k ys = … k … f$go k zs …
//! ```

use dictlab_core::*;
use rustc_hash::{FxHashMap, FxHashSet};

/// Passing more than this at every call costs more than one closure does.
const MOST_PASSED: usize = 12;

pub fn lift_lambdas(program: &mut Program) {
    program.is_lifted = true;
    let mut next = 0;
    while let Some((_, definition)) = program.definitions.get_index_mut(next) {
        let (parent, mut body) = (definition.clone_head(), definition.body.take());
        let mut lifter =
            Lifter { program, parent, types: FxHashMap::default(), fewest_args: FxHashMap::default() };
        lifter.survey(&mut body);
        lifter.visit(&mut body);
        program.definitions[next].body = body;
        next += 1;
    }
}

struct Lifter<'a> {
    program: &'a mut Program,
    parent: Definition,
    types: FxHashMap<Var, Type>,
    fewest_args: FxHashMap<Var, usize>,
}

impl Lifter<'_> {
    fn survey(&mut self, expr: &mut Expr) {
        expr.each_part(|part| {
            if let Part::Binder(binder) = part {
                self.types.insert(binder.var, binder.ty.clone());
            }
        });
        let mut is_callee = matches!(expr, Expr::Call { callee, .. } if matches!(**callee, Expr::Var(_)));
        if let (Expr::Var(var), args) = expr.spine() {
            let fewest = self.fewest_args.entry(*var).or_insert(usize::MAX);
            *fewest = values(args).count().min(*fewest);
        }
        expr.each_child_mut(|child| {
            if !std::mem::take(&mut is_callee) {
                self.survey(child);
            }
        });
    }

    fn visit(&mut self, expr: &mut Expr) {
        loop {
            let (group, body) = match expr {
                Expr::Let { binders, value, body } if value.arity() > 0 => {
                    (vec![(&binders[0], &mut **value)], body)
                }
                Expr::Rec { bindings, body } => {
                    (bindings.iter_mut().map(|each| (&each.binder, &mut each.value)).collect(), body)
                }
                _ => break,
            };
            if !self.lift(group, body) {
                break;
            }
            *expr = body.take();
        }
        expr.each_child_mut(|child| self.visit(child));
    }

    fn lift(&mut self, mut group: Vec<(&Binder, &mut Expr)>, body: &mut Expr) -> bool {
        let is_only_called = |(binder, value): &(&Binder, &mut Expr)| {
            value.arity() > 0
                && self.fewest_args.get(&binder.var).is_none_or(|fewest| *fewest >= value.arity())
        };
        if !group.iter().all(is_only_called) {
            return false;
        }
        let outer = self.free_parameters(&mut group);
        if binders(&outer).count() > MOST_PASSED {
            return false;
        }
        let name = |(binder, _): &(&Binder, _)| {
            (binder.var, self.program.child_name(self.parent.name, &binder.var.name))
        };
        let names: FxHashMap<Var, Name> = group.iter().map(name).collect();
        let mut redirect = |node: &mut Expr| {
            if let Expr::Call { callee, args, .. } = node
                && let Expr::Var(var) = **callee
                && let Some(name) = names.get(&var)
            {
                **callee = Expr::Global(*name);
                args.splice(0..0, arguments(&outer));
            }
        };
        body.rewrite(&mut redirect);
        for (binder, value) in group {
            value.rewrite(&mut redirect);
            let (params, body, span) = value.take().into_function();
            let body = Expr::Lambda { params: [&outer[..], &params].concat(), body: Box::new(body), span }
                .fresh_copy();
            let (name, ty) = (names[&binder.var], function_type(&outer, binder.ty.clone()));
            let span = if span.is_known() { span } else { self.parent.span };
            let definition =
                Definition { name, ty, body, span, inline: Inline::Unstated, ..self.parent.clone_head() };
            self.program.definitions.insert(name, definition);
        }
        true
    }

    /// The type variables and variables that the group takes from around it.
    fn free_parameters(&self, group: &mut [(&Binder, &mut Expr)]) -> Vec<Param> {
        let mut bound: FxHashSet<Var> = group.iter().map(|(binder, _)| binder.var).collect();
        let (mut used, mut types) = (OrderedSet::default(), Vec::new());
        for (binder, value) in group {
            binder.ty.free_variables(&mut types);
            value.rewrite(&mut |node| {
                if let Expr::Var(var) = node {
                    used.insert(*var);
                }
                node.each_part(|part| match part {
                    Part::Type(ty) => ty.free_variables(&mut types),
                    Part::Binder(binder) => {
                        binder.ty.free_variables(&mut types);
                        bound.insert(binder.var);
                    }
                    Part::TypeBinder(var) | Part::Label(var) => _ = bound.insert(*var),
                });
            });
        }
        let free = used.into_iter().filter(|var| !bound.contains(var));
        let free: Vec<Binder> = free.map(|var| Binder { var, ty: self.types[&var].clone() }).collect();
        free.iter().for_each(|binder| binder.ty.free_variables(&mut types));
        let types = types.into_iter().filter(|var| !bound.contains(var)).map(Param::Type);
        types.chain(free.into_iter().map(Param::Value)).collect()
    }
}
