//! The heads and contexts of derived instances. `crate::derive` writes their methods.
//!
//! ```text
//! data Rose a = Rose a [Rose a] deriving Eq    ==>    instance Eq a => Eq (Rose a)
//! ```
//!
//! The context is the least one under which every field has the instance. It starts empty and grows
//! until it suffices; when it grows, the instances that relied on it are looked at again.

use super::instances::{Pending, Source};
use super::{Checker, TypeVariable};
use crate::derive;
use crate::interface::{Data, Instance};
use crate::names::short;
use crate::solver::MAX_INSTANCE_DEPTH;
use crate::typed::Evidence;
use crate::types::{self, CONSTRAINT};
use dictlab_core::library_items as wired;
use dictlab_core::{Name, Span, Type};
use dictlab_syntax::ast::{self, DerivingStrategy};
use indexmap::IndexSet;
use rustc_hash::FxHashMap;
use std::sync::Arc;

#[derive(PartialEq)]
pub enum Strategy {
    Unstated,
    Stock,
    Newtype,
    Anyclass,
    Via(Type),
}

impl<'a> Checker<'a> {
    pub(super) fn get_last_parameter_kind(&mut self, instance: &Instance) -> Option<Type> {
        let mut kind = self.kind_of(instance.class);
        for _ in 1..instance.args.len() {
            kind = self.split_function_kind(&kind)?.1;
        }
        Some(self.split_function_kind(&kind)?.0)
    }

    /// `kind` is that of the class's last parameter, if it is known.
    pub(super) fn convert_strategy(
        &mut self,
        written: Option<&DerivingStrategy>,
        kind: Option<Type>,
    ) -> Strategy {
        match written {
            None => Strategy::Unstated,
            Some(DerivingStrategy::Stock) => Strategy::Stock,
            Some(DerivingStrategy::Newtype) => Strategy::Newtype,
            Some(DerivingStrategy::Anyclass) => Strategy::Anyclass,
            Some(DerivingStrategy::Via(ty)) => {
                let kind = kind.unwrap_or_else(|| self.kind(None));
                Strategy::Via(self.convert(ty, &kind))
            }
        }
    }

    /// The class's kind says how many of the type's parameters the instance leaves off.
    pub(super) fn derived_head(
        &mut self,
        written: &ast::Data,
        derived: &ast::Derived,
    ) -> Option<(Instance, Strategy)> {
        let (class, data) =
            (&derived.class, self.solver.env.data[&self.scope.own_name(written.name.name)].clone());
        let (errors, class_kind) = (self.errors.len(), self.kind(None));
        self.type_scope.extend(data.params.iter().map(|var| TypeVariable {
            name: var.name,
            ty: Type::var(*var),
            kind: None,
        }));
        self.bind_free_variables([class]);
        let constraint = self.convert(class, &Type::function(class_kind.clone(), types::named(CONSTRAINT)));
        // Every type is `Typeable` already.
        if constraint.args_of(wired::TYPEABLE).is_some() {
            return None;
        }
        let strategy = self.convert_strategy(derived.strategy.as_ref(), Some(class_kind.clone()));
        let whole = data.ty();
        let (name, args) = whole.as_con()?;
        let (kept, dropped) = args.split_at(args.len().saturating_sub(self.kind_arity(&class_kind).0));
        let kind = self.kind_of(name);
        let kind = kept.iter().try_fold(kind, |kind, _| Some(self.split_function_kind(&kind)?.1))?;
        let head = constraint.apply(&[Type::con(name, kept.to_vec())]);
        let can_drop = |arg: &Type| types::as_var(arg).is_some_and(|var| !types::mentions(&head, var));
        if self.solver.variables.unify(&kind, &class_kind).is_err() || !dropped.iter().all(can_drop) {
            self.error(
                format!("cannot derive this class for `{}`", short(name)),
                class.span,
                "the class is for types of another kind",
            );
        }
        Some((self.new_instance(types::free_variables([&head]), &head, class.span, errors)?, strategy))
    }

    /// As in GHC, only a standalone declaration can derive for existential and GADT constructors.
    pub(super) fn require_inferable_context(&mut self, class: Name, data: &Arc<Data>, span: Span) {
        if let Some(con) = data.cons().find(|con| !con.is_vanilla()).filter(|_| !derive::is_container(class))
        {
            let label = format!(
                "`{}` has existentials, a context or a refined result; use `deriving instance`",
                short(con.name)
            );
            self.error(format!("a deriving clause cannot derive `{}` here", short(class)), span, label);
        }
    }

    /// How to derive an instance, and the constraints that its methods will want.
    pub(super) fn plan_derivation(
        &mut self,
        instance: &Instance,
        strategy: Strategy,
        span: Span,
    ) -> Option<(Source<'a>, Vec<Type>)> {
        let plan = self.try_plan(instance, strategy).map_err(|reason| {
            let shown = types::Printer::new(&self.solver.variables).show(&instance.head());
            self.error(format!("cannot derive `{shown}`"), span, reason);
        });
        plan.ok()
            .map(|(source, needs)| (source, [needs, self.solver.superclasses(&instance.head())].concat()))
    }

    fn try_plan(&self, instance: &Instance, strategy: Strategy) -> Result<(Source<'a>, Vec<Type>), String> {
        let class = instance.class;
        let replace_last = |ty: Type| {
            Type::con(class, [&instance.args[..instance.args.len().saturating_sub(1)], &[ty]].concat())
        };
        let allows_anyclass = self.module.has_extension("DeriveAnyClass");
        match &strategy {
            Strategy::Via(ty)
                if types::free_variables([ty]).iter().all(|var| instance.params.contains(var)) =>
            {
                return Ok((Source::Via(replace_last(ty.clone())), vec![replace_last(ty.clone())]));
            }
            Strategy::Via(_) => {
                return Err("the `via` type has a variable that the instance lacks".to_owned());
            }
            Strategy::Anyclass if !allows_anyclass => {
                return Err("`anyclass` needs the extension DeriveAnyClass".to_owned());
            }
            Strategy::Anyclass | Strategy::Unstated
                if allows_anyclass && (strategy == Strategy::Anyclass || !derive::is_stock(class)) =>
            {
                return Ok((Source::Written(usize::MAX, &[]), self.list_default_constraints(instance)));
            }
            _ => {}
        }
        let (data, args) = instance
            .args
            .last()
            .and_then(|ty| self.solver.env.find_data(ty))
            .ok_or("only a `data` or `newtype` type has constructors to derive from")?;
        // These classes show the constructor, or would need it under a type variable.
        let needs_constructor =
            [wired::SHOW, wired::READ, wired::TRAVERSABLE, wired::GENERIC, wired::GENERIC1]
                .contains(&class.as_str());
        let by_newtype =
            strategy == Strategy::Newtype || strategy == Strategy::Unstated && !needs_constructor;
        if let Some(inner) = data.unwrap_newtype(&args).filter(|inner| by_newtype && !types::is_scheme(inner))
        {
            return Ok((Source::Forwarded(replace_last(inner.clone())), vec![replace_last(inner)]));
        }
        if !derive::is_stock(class) || strategy == Strategy::Newtype {
            return Err(match data.is_newtype {
                true => {
                    "the type inside the newtype does not end in the newtype's last parameters".to_owned()
                }
                false => format!("`{}` can be derived only for a newtype; write an instance", short(class)),
            });
        }
        let last = data.params.last().filter(|_| derive::is_container(class) || class == wired::GENERIC1);
        let mut fields = data.constructors.iter().flat_map(|con| &con.fields);
        if last.is_some_and(|last| {
            fields.any(|field| types::is_family_argument(*last, &field.ty, &self.solver.variables))
        }) {
            return Err("its last parameter is an argument of a type family".to_owned());
        }
        let needs = derive::requirements(class, &data)?;
        Ok((
            Source::Stock(data.clone()),
            needs.iter().map(|ty| ty.instantiate(&data.params, &args)).collect(),
        ))
    }

    /// What the default signatures of an instance's class require of the instance's own variables.
    fn list_default_constraints(&self, instance: &Instance) -> Vec<Type> {
        let class = &self.solver.env.classes[&instance.class];
        let defaults = class.methods.iter().filter_map(|method| method.default_type.as_ref());
        let constraints = defaults.flat_map(|ty| types::split_context(types::split_forall(ty).1).0);
        let on_class = constraints.filter(|constraint| {
            types::free_variables([constraint]).iter().all(|var| class.params.contains(var))
        });
        on_class.map(|constraint| constraint.instantiate(&class.params, &instance.args)).collect()
    }

    /// `inferred` has the position in `all` of each instance from a `deriving` clause, and its needs.
    pub(super) fn infer_contexts(&mut self, all: &mut [Pending], inferred: &[(usize, Vec<Type>)]) {
        let mut relying: FxHashMap<Name, IndexSet<usize>> = FxHashMap::default();
        let mut work: IndexSet<usize> = (0..inferred.len()).rev().collect();
        while let Some(next) = work.pop() {
            let (position, needs) = &inferred[next];
            let Pending { instance, span, .. } = &mut all[*position];
            let start = self.solver.evidence.len();
            let residue = self.solver.residue(instance, needs, *span);
            self.errors.append(&mut self.solver.errors);
            for evidence in self.solver.evidence.drain(start..) {
                if let Evidence::Instance { instance, .. } = evidence {
                    relying.entry(instance.name).or_default().insert(next);
                }
            }
            let context = self.solver.minimise(instance.context.iter().cloned().chain(residue).collect());
            let size: u32 = context.iter().map(Type::size).sum();
            if context != instance.context && size <= 5 * MAX_INSTANCE_DEPTH {
                *instance = Arc::new(Instance { context, ..(**instance).clone() });
                self.solver.env.add_instance(instance);
                work.extend(relying.get(&instance.name).into_iter().flatten());
            }
        }
    }
}
