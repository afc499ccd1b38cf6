//! Bindings, and the generalisation of those that have no signature.
//!
//! Note [MonoLocalBinds]
//! GADTs and TypeFamilies imply this extension. Under it, a local binding with no signature is
//! generalised only if it is *closed*: it mentions no local variable but closed bindings. Otherwise its
//! type could depend on equalities that only the enclosing function can decide.

use super::Checker;
use super::signatures::Signature;
use crate::interface::Value;
use crate::order::{self, components};
use crate::solver::{Givens, Wanted};
use crate::term::{self, At, Id, TermKind};
use crate::typed::{Binding, Component, Evidence, Group, GroupId, Typed};
use crate::types::{self, Fit};
use dictlab_core::{Span, Type, Var};

impl Checker<'_> {
    /// Checks a `let`, and sorts it for evaluation.
    pub(super) fn local_bindings(&mut self, bindings: &[term::Binding]) -> Vec<Component> {
        let mut checked = self.bindings(bindings);
        for binding in bindings {
            for written in &binding.specializations {
                let signature = self.signature(written);
                self.check_signed(&At(written.span).term(TermKind::Var(binding.id)), &signature);
            }
        }
        let component = |component: order::Component| Component {
            bindings: component.members.iter().filter_map(|at| checked[*at].take()).collect(),
            is_recursive: component.is_cyclic,
        };
        components(bindings.len(), |at| bindings[at].uses.iter().copied())
            .into_iter()
            .map(component)
            .collect()
    }

    /// The result is in the order of `bindings`.
    pub(super) fn bindings(&mut self, bindings: &[term::Binding]) -> Vec<Option<Binding>> {
        let signatures: Vec<Option<Signature>> =
            bindings.iter().map(|binding| binding.signature.map(|written| self.signature(written))).collect();
        for (binding, signature) in bindings.iter().zip(&signatures) {
            if let Some(signature) = signature {
                self.define(binding.id, signature.ty.clone());
                if let Id::Local(var) = binding.id
                    && types::free_variables([&signature.ty]).is_empty()
                {
                    self.locals.closed.insert(var);
                }
            }
        }
        // A binding with a signature can be used before it is checked, so it breaks cycles.
        let needs = |at: usize| bindings[at].uses.iter().copied().filter(|used| signatures[*used].is_none());
        let mut checked: Vec<Option<Binding>> = bindings.iter().map(|_| None).collect();
        for order::Component { members, is_cyclic } in components(bindings.len(), needs) {
            let first = &bindings[members[0]];
            let check = |this: &mut Self| match &signatures[members[0]] {
                Some(signature) => {
                    vec![checked_binding(first, this.check_signed(&first.term, signature), &signature.ty)]
                }
                None => {
                    this.infer_group(&members.iter().map(|at| &bindings[*at]).collect::<Vec<_>>(), is_cyclic)
                }
            };
            let results = match first.id {
                Id::Global(_) => self.top_level(first.term.span, check),
                Id::Local(_) => check(self),
            };
            for (at, binding) in members.iter().zip(results) {
                checked[*at] = Some(binding);
            }
        }
        checked
    }

    fn define(&mut self, id: Id, ty: Type) {
        match id {
            Id::Local(var) => drop(self.locals.types.insert(var, ty)),
            Id::Global(name) => self.declare_value(name, Value { ty, method: None }),
        }
    }

    fn infer_group(&mut self, bindings: &[&term::Binding], is_cyclic: bool) -> Vec<Binding> {
        let id = GroupId(self.locals.groups.len());
        self.locals.groups.push(Group::default());
        let (mark, errors) = (self.solver.wanted.len(), self.errors.len());
        let (first_local, outer_use) =
            (self.locals.types.len(), std::mem::replace(&mut self.locals.first_open_use, usize::MAX));
        self.solver.level += 1;
        let inferred =
            if is_cyclic { self.infer_recursive(bindings, id) } else { vec![self.infer(&bindings[0].term)] };
        self.solve(mark);
        self.solver.level -= 1;

        let is_closed = self.locals.first_open_use >= first_local;
        self.locals.first_open_use = self.locals.first_open_use.min(outer_use);
        let restricted = bindings.iter().any(|binding| binding.restricted)
            && self.module.has_extension("MonomorphismRestriction");
        let types: Vec<Type> = inferred.iter().map(|(_, ty)| ty.clone()).collect();
        if !is_closed && self.module.has_extension("MonoLocalBinds") {
            self.keep_monomorphic(&types);
        }
        let group = self.generalise(&types, mark, restricted);
        let context: Vec<Type> = group.dictionaries.iter().map(|(binder, _)| binder.ty.clone()).collect();
        for (binding, ty) in bindings.iter().zip(&types) {
            // A faulty binding fits every use, so that one mistake gives one error.
            let is_faulty = self.errors.len() > errors || self.solver.variables.overflowed.get();
            let scheme =
                if is_faulty { self.any_type() } else { self.quantify(&group.variables, &context, ty) };
            if bindings.len() == 1 && self.errors.len() == errors {
                self.check_unambiguous(&scheme, binding.term.span);
            }
            self.define(binding.id, scheme);
            if let Id::Local(var) = binding.id {
                self.locals.closed.extend(is_closed.then_some(var));
                self.output.solution.group_of.insert(var, id);
            }
        }
        if let Id::Local(_) = bindings[0].id {
            self.locals.generalised.push(id);
        }
        self.locals.groups[id.0] = group;
        let results = bindings.iter().zip(inferred);
        results
            .map(|(binding, (value, ty))| Binding { group: Some(id), ..checked_binding(binding, value, &ty) })
            .collect()
    }

    fn infer_recursive(&mut self, bindings: &[&term::Binding], group: GroupId) -> Vec<(Typed, Type)> {
        let types: Vec<Type> = bindings.iter().map(|_| self.solver.unknown()).collect();
        self.locals
            .inferring
            .extend(bindings.iter().zip(&types).map(|(binding, ty)| (binding.id, (ty.clone(), group))));
        let inferred =
            bindings.iter().zip(types).map(|(binding, ty)| (self.check(&binding.term, &ty), ty)).collect();
        for binding in bindings {
            self.locals.inferring.remove(&binding.id);
        }
        inferred
    }

    fn any_type(&mut self) -> Type {
        let var = self.solver.variables.bound("a".into());
        Type::forall(var, Type::var(var))
    }

    /// Chooses the variables and the constraints to generalise over, of those wanted since `mark`.
    fn generalise(&mut self, types: &[Type], mark: usize, restricted: bool) -> Group {
        let mut variables: Vec<Var> = Vec::new();
        for ty in types {
            add_new(&mut variables, self.inner_variables(ty));
        }
        variables.retain(|var| self.solver.variables.is_unknown(*var));
        let mut taken = Vec::new();
        if restricted {
            let constraints: Vec<Type> =
                self.solver.wanted[mark..].iter().map(|wanted| wanted.constraint.clone()).collect();
            self.keep_monomorphic(&constraints);
            variables.retain(|var| self.solver.variables.level(*var) > self.solver.level);
        } else if !variables.is_empty() {
            taken = self.take_connected(&mut variables, mark);
        }

        for (index, var) in variables.iter_mut().enumerate() {
            let slot = self.solver.variables.slot_mut(*var);
            (slot.rigid, slot.level, slot.name) = (true, self.solver.level + 1, types::variable_name(index));
            var.name = slot.name;
        }
        let constraints = self
            .solver
            .minimise(taken.iter().map(|wanted| self.solver.variables.expand(&wanted.constraint)).collect());
        let dictionaries = self.scoped(|this| {
            this.solver.level += 1;
            let dictionaries = this.solver.assume(&variables, &constraints, Vec::new(), Span::default());
            let closure =
                this.solver.givens.as_ref().map(|givens| givens.closure.clone()).unwrap_or_default();
            for wanted in taken {
                if let Some((Fit::Yes, given)) = this.solver.find_given(&closure, &wanted.constraint) {
                    this.solver.evidence[wanted.evidence.0] = Evidence::Same(given);
                }
            }
            dictionaries
        });
        Group { level: self.solver.level, variables, dictionaries, uses: Vec::new(), settled: false }
    }

    /// Moves the inner unknowns of `types` to the enclosing level, where they are not generalised.
    fn keep_monomorphic(&mut self, types: &[Type]) {
        for var in types.iter().flat_map(|ty| self.inner_variables(ty)).collect::<Vec<_>>() {
            if self.solver.variables.is_unknown(var) {
                self.solver.variables.slot_mut(var).level = self.solver.level;
            }
        }
    }

    /// Takes the wanted constraints on `variables`, whose other inner unknowns then join `variables`.
    fn take_connected(&mut self, variables: &mut Vec<Var>, mark: usize) -> Vec<Wanted> {
        let mut taken = Vec::new();
        loop {
            let known = variables.len();
            for wanted in self.solver.wanted.split_off(mark) {
                let inner = self.inner_variables(&wanted.constraint);
                let is_under_equality = Givens::get_touchable_level(&wanted.givens) > self.solver.level;
                let can_float = !wanted.hopeless
                    && !is_under_equality
                    && inner.iter().all(|var| self.solver.variables.is_unknown(*var));
                if can_float && inner.iter().any(|var| variables.contains(var)) {
                    add_new(variables, inner);
                    taken.push(wanted);
                } else {
                    self.solver.wanted.push(wanted);
                }
            }
            if variables.len() == known {
                return taken;
            }
        }
    }

    /// The variables of `ty` that nothing outside the binding knows. See Note [Levels].
    fn inner_variables(&self, ty: &Type) -> Vec<Var> {
        let mut variables = self.solver.variables.open_variables(ty);
        variables.retain(|var| self.solver.variables.level(*var) > self.solver.level);
        variables
    }

    /// `forall variables. context => ty`, with bound variables in place of `variables`.
    pub(super) fn quantify(&mut self, variables: &[Var], context: &[Type], ty: &Type) -> Type {
        let bound: Vec<Var> = variables.iter().map(|var| self.solver.variables.bound(var.name)).collect();
        let body = self.solver.variables.expand(&types::scheme(&[], context, ty.clone()));
        types::scheme(&bound, &[], body.instantiate(variables, &types::of_vars(&bound)))
    }
}

fn checked_binding(binding: &term::Binding, value: Typed, ty: &Type) -> Binding {
    Binding {
        id: binding.id,
        group: None,
        ty: ty.clone(),
        value,
        strict: binding.strict,
        span: binding.term.span,
    }
}

fn add_new(variables: &mut Vec<Var>, more: Vec<Var>) {
    for var in more {
        if !variables.contains(&var) {
            variables.push(var);
        }
    }
}
