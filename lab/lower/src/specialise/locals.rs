//! Specialisations of local polymorphic functions, which stand beside their generic function.

use super::template::{Key, leading};
use super::{Candidate, Chain, Function, Specialiser};
use dictlab_core::*;
use rustc_hash::FxHashMap;
use std::rc::Rc;

pub struct Local {
    generic: Binding,
    specialisations: FxHashMap<Key, Var>,
    unvisited: Vec<(Binding, Rc<Chain>)>,
}

impl Specialiser<'_> {
    fn is_polymorphic_function(&self, value: &Expr) -> bool {
        let params = value.params();
        value.arity() > 0
            && (matches!(params[0], Param::Type(_)) || self.declarations.takes_dictionary(&params[..1]))
    }

    pub(super) fn binds_polymorphic_function(&self, expr: &Expr) -> bool {
        match expr {
            Expr::Let { value, .. } => self.is_polymorphic_function(value),
            Expr::Rec { bindings, .. } => {
                bindings.iter().any(|binding| self.is_polymorphic_function(&binding.value))
            }
            _ => false,
        }
    }

    pub(super) fn local_group(&mut self, expr: &mut Expr, chain: &Rc<Chain>) {
        let (originals, mut body) = match expr.take() {
            Expr::Let { mut binders, value, body } => {
                (vec![Binding { binder: binders.remove(0), value: *value, span: Span::default() }], body)
            }
            Expr::Rec { bindings, body } => (bindings, body),
            _ => unreachable!("it binds a function"),
        };
        let (mut generic, mut bindings): (Vec<_>, Vec<_>) =
            originals.into_iter().partition(|each| self.is_polymorphic_function(&each.value));
        let vars: Vec<Var> = generic.iter().map(|each| each.binder.var).collect();
        let local = |generic: &Binding| {
            (
                generic.binder.var,
                Local {
                    generic: generic.clone(),
                    specialisations: FxHashMap::default(),
                    unvisited: Vec::new(),
                },
            )
        };
        self.locals.extend(generic.iter().map(local));
        self.visit(&mut body, chain);
        bindings.iter_mut().for_each(|binding| self.visit(&mut binding.value, chain));
        loop {
            let copy = vars.iter().find_map(|var| self.locals.get_mut(var)?.unvisited.pop());
            // The generic function stays only if some use of it is left.
            let is_used = |each: &Binding| {
                body.mentions(each.binder.var)
                    || bindings.iter().any(|other| other.value.mentions(each.binder.var))
            };
            let next = copy.or_else(|| {
                let used = generic.remove(generic.iter().position(is_used)?);
                let function = Function::Local(used.binder.var);
                Some((used, chain.link(function, None)))
            });
            let Some((mut binding, chain)) = next else { break };
            self.visit(&mut binding.value, &chain);
            bindings.push(binding);
        }
        vars.iter().for_each(|var| _ = self.locals.remove(var));
        *expr = if bindings.is_empty() { *body } else { Expr::Rec { bindings, body } };
    }

    /// As `global_call`.
    pub(super) fn local_call(
        &mut self,
        var: Var,
        args: &[Arg],
        span: Span,
        chain: &Rc<Chain>,
    ) -> Option<(Expr, usize)> {
        let Binding { binder, value, span: defined_at } = &self.locals[&var].generic;
        let args = &args[..leading(self.declarations, &binder.ty, args)];
        let candidate =
            Candidate::new(chain.module, values(args).count() > 0, self.program.get_flags(chain.module));
        let decision = self.policy.decide(&candidate);
        let (mut template, mut passed) =
            match self.choose_template(Function::Local(var), &binder.ty, args, decision, chain) {
                Ok(found) => Some(found).filter(|(template, _)| !template.is_generic())?,
                Err(reason) => {
                    self.fall_back(&var.name, values(args), &reason, span);
                    return None;
                }
            };
        let key = template.key();
        // A local constant would be evaluated where it stands, so such a specialisation stays a function.
        let takes_unit = value.arity() <= values(&template.args).count();
        if !self.locals[&var].specialisations.contains_key(&key) {
            template
                .params
                .extend(takes_unit.then(|| Param::Value(Binder::fresh("_", Type::named(known::UNIT)))));
            let (ty, value) = self.instance_of(&binder.ty, value, &template, *defined_at);
            let binding = Binding { binder: Binder::fresh(var.name, ty), value, span: *defined_at };
            let local = self.locals.get_mut(&var)?;
            local.specialisations.insert(key.clone(), binding.binder.var);
            local.unvisited.push((binding, chain.link(Function::Local(var), Some(&template))));
        }
        let copy = self.locals[&var].specialisations[&key];
        passed.extend(takes_unit.then(|| Arg::Value(Expr::unit())));
        Some((Expr::call(Expr::Var(copy), passed, span), args.len()))
    }
}
