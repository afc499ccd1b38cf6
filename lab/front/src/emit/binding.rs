//! Bindings, with the parameters that generalisation gave them.

use super::Emitter;
use crate::term::Id;
use crate::typed::{self, Component, Group, GroupId, Typed};
use crate::types;
use dictlab_core::{Arg, Binder, Binding, Expr, Param, Span, Type};

impl<'s> Emitter<'s> {
    /// The group, unless it is not generalised after all.
    fn generalisation(&self, group: Option<GroupId>) -> Option<&'s Group> {
        group.map(|id| &self.solution.groups[id.0]).filter(|group| !group.settled)
    }

    pub(super) fn generalised_type(&mut self, group: Option<GroupId>, ty: &Type) -> Type {
        let Some(group) = self.generalisation(group) else { return self.ty(ty) };
        let context: Vec<Type> = group.dictionaries.iter().map(|(binder, _)| binder.ty.clone()).collect();
        self.ty(&types::scheme(&group.variables, &context, ty.clone()))
    }

    pub(super) fn generalised_value(&mut self, group: Option<GroupId>, value: &Typed, span: Span) -> Expr {
        let Some(group) = self.generalisation(group) else { return self.expr(value) };
        let dictionaries = group.dictionaries.iter().map(|(binder, _)| Param::Value(binder.clone()));
        let params: Vec<Param> =
            group.variables.iter().copied().map(Param::Type).chain(dictionaries).collect();
        Expr::lambda(self.params(&params), self.expr(value), span)
    }

    /// Inside its own group a binding is used at the group's own parameters.
    pub(super) fn recursive_use(&mut self, id: Id, group: GroupId) -> Expr {
        let callee = self.variable(id);
        let Some(group) = self.generalisation(Some(group)) else { return callee };
        let mut args: Vec<Arg> =
            self.types(&types::of_vars(&group.variables)).into_iter().map(Arg::Type).collect();
        args.extend(group.dictionaries.iter().map(|(_, id)| Arg::Value(self.evidence(*id))));
        Expr::call(callee, args, Span::default())
    }

    /// How many leading arguments of a call `callee` no longer takes. See Note [Used at one type].
    pub(super) fn settled_arguments(&self, callee: &Typed) -> usize {
        let Typed::Var(Id::Local(var)) = callee else { return 0 };
        let group = self.solution.group_of.get(var).map(|id| &self.solution.groups[id.0]);
        group
            .filter(|group| group.settled)
            .map_or(0, |group| group.variables.len() + group.dictionaries.len())
    }

    pub(super) fn let_in(&mut self, components: &[Component], body: impl FnOnce(&mut Self) -> Expr) -> Expr {
        let emitted: Vec<Vec<Binding>> =
            components.iter().map(|component| self.component(component)).collect();
        let mut body = body(self);
        for (component, mut bindings) in components.iter().zip(emitted).rev() {
            if let Some(only) = bindings.pop_if(|_| !component.is_recursive && component.bindings[0].strict) {
                body = Expr::let_in(only.binder, only.value, body);
                continue;
            }
            for (binding, _) in bindings.iter().zip(&component.bindings).filter(|(_, typed)| typed.strict) {
                let forced = Binder { var: self.fresh("forced"), ty: binding.binder.ty.clone() };
                body = Expr::let_in(forced, Expr::Var(binding.binder.var), body);
            }
            body = Expr::Where { bindings, body: Box::new(body) };
        }
        body
    }

    fn component(&mut self, component: &Component) -> Vec<Binding> {
        let binder = |binding: &typed::Binding| {
            let Id::Local(var) = binding.id else { unreachable!("a `let` binds only locals") };
            Binder { var: self.bind(var), ty: self.generalised_type(binding.group, &binding.ty) }
        };
        let binders: Vec<Binder> = component.bindings.iter().map(binder).collect();
        let binding = |(binder, binding): (Binder, &typed::Binding)| Binding {
            binder,
            value: self.generalised_value(binding.group, &binding.value, binding.span),
            span: binding.span,
        };
        binders.into_iter().zip(&component.bindings).map(binding).collect()
    }
}
