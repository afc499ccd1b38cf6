//! The bodies of instances and classes. Each method becomes a definition of its own.
//!
//! ```text
//! instance Eq a => Eq [a] where         Eq[[a]].== = \@a dEq xs ys -> ...
//!   xs == ys = ...               ==>    Eq[[a]]./= = \@a dEq -> Eq[default]./= @[a] (Eq[[a]] @a dEq)
//! ```

use super::Checker;
use super::classes::{default_signatures, signatures};
use super::instances::{Pending, Source};
use super::pragmas::inlinings;
use super::signatures::Signature;
use crate::derive;
use crate::interface::{Class, Instance, Method};
use crate::names::short;
use crate::solver::Origin;
use crate::term::{At, Id, Term, located};
use crate::typed::{Arg, CheckedInstance, Definition, Evidence, EvidenceId, Typed};
use crate::types;
use dictlab_core::library_items as wired;
use dictlab_core::{Inline, Name, Param, Span, Type};
use dictlab_syntax::ast::{self, Ident};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// Method bodies, by the methods' original names.
type Bodies<'t> = FxHashMap<Name, Term<'t>>;

impl Checker<'_> {
    pub(super) fn check_defaults(&mut self, written: &ast::Class, defined: Vec<(Ident, Term)>) {
        let class = self.solver.env.classes[&self.scope.own_name(written.name.name)].clone();
        let (bodies, pragmas) = (self.by_method(&class, defined), inlinings(&written.body));
        for (method, (_, ty)) in class.methods.iter().zip(signatures(&written.body)) {
            let (Some(name), Some(term)) = (method.default, bodies.get(&method.name)) else { continue };
            let stated = default_signatures(&written.body).find(|(name, _)| name.name == short(method.name));
            let written = stated.map_or(ty, |(_, ty)| ty);
            let own_variables = match &written.kind {
                ast::TypeKind::Forall(binders, _) if stated.is_some() => binders.len(),
                _ => 0,
            };
            let ty = class.quantify(method.default_type.as_ref().unwrap_or(&method.ty));
            // The class's dictionary stands between its variables and the method's own.
            let signature =
                Signature { ty, scoped: class.params.len() + 1 + own_variables, span: written.span };
            let value = self.top_level(term.span, |this| this.check_signed(term, &signature));
            let inline = Inline::Default { always: pragmas.get(short(method.name)) == Some(&Inline::Always) };
            self.output
                .definitions
                .push(Definition { inline, ..Definition::new(name, signature.ty, value, term.span) });
        }
    }

    fn by_method<'t>(&mut self, class: &Class, defined: Vec<(Ident, Term<'t>)>) -> Bodies<'t> {
        let methods: FxHashMap<&str, Name> =
            class.methods.iter().map(|method| (short(method.name), method.name)).collect();
        let body = |(Ident { name, span }, term): (Ident, Term<'t>)| {
            let method = methods.get(name.as_str());
            if method.is_none() {
                self.error(
                    format!("`{name}` is not a method of `{}`", short(class.name)),
                    span,
                    "not in the class",
                );
            }
            Some((*method?, term))
        };
        defined.into_iter().filter_map(body).collect()
    }

    pub(super) fn check_instance(&mut self, pending: &Pending, defined: Vec<(Ident, Term)>) {
        let Pending { instance, source, span } = pending;
        let class = self.solver.env.classes[&instance.class].clone();
        let (bodies, decls) = match source {
            Source::Written(_, decls) => (self.by_method(&class, defined), *decls),
            Source::Stock(data) => {
                let mirrored = self.methods_by_mirror(instance, data, *span);
                (
                    mirrored
                        .unwrap_or_else(|| derive::methods(class.name, data, &self.solver.env, At(*span))),
                    &[][..],
                )
            }
            Source::Described => (derive::describe(class.name, &instance.args[0], At(*span)), &[][..]),
            Source::Forwarded(_) | Source::Via(_) => (Bodies::default(), &[][..]),
        };
        let derived = !matches!(source, Source::Written(..));
        let (pragmas, mut knots) = (inlinings(decls), Vec::new());
        self.scoped(|this| {
            let mut params = Vec::new();
            let head = this.open(
                &types::scheme(&instance.params, &instance.context, instance.head()),
                &mut params,
                *span,
            );
            this.name_variables(&params);
            let args = head.args_of(&class.name).unwrap_or_default();
            let rigid: Vec<Type> = params
                .iter()
                .filter_map(|param| if let Param::Type(var) = param { Some(Type::var(*var)) } else { None })
                .collect();
            let superclasses = this.superclass_evidence(instance, &rigid, *span, &mut knots);
            this.solver.blame = derived.then_some(Origin::Deriving(short(class.name)));
            for (method, index) in class.methods.iter().zip(0..) {
                let ty = method.ty.instantiate(&class.params, args);
                let term = bodies.get(&method.name);
                let at = term.map_or(*span, |term| term.span);
                let value = this.top_level(at, |this| match (term, source) {
                    (Some(term), _) => {
                        let written = signatures(decls).find(|(name, _)| name.name == short(method.name));
                        this.check_method(term, &ty, written.map(|(_, ty)| ty))
                    }
                    (None, Source::Forwarded(inner) | Source::Via(inner)) => {
                        let callee =
                            Typed::Method { class: class.name, params: class.params.len(), index, span: at };
                        let inner = inner.instantiate(&instance.params, &rigid);
                        let value = this.apply_to_instance(callee, &inner, at);
                        // The stock classes' methods are safe to coerce, and a knot forwards to its own type.
                        let is_via = matches!(source, Source::Via(_));
                        if !is_via && (derive::is_stock(class.name) || inner == head) {
                            return value;
                        }
                        let found = method
                            .ty
                            .instantiate(&class.params, inner.args_of(&class.name).unwrap_or_default());
                        this.solver.want(
                            Type::con(wired::COERCIBLE, vec![found.clone(), ty.clone()]),
                            Origin::Expression,
                            at,
                        );
                        if is_via { value.cast(&found, &ty) } else { value }
                    }
                    (None, _) => this.omitted_method(method, &head, &ty, at),
                });
                let stated = pragmas.get(short(method.name)).copied().unwrap_or_default();
                let inline =
                    if let Source::Forwarded(_) | Source::Via(_) = source { Inline::Always } else { stated };
                let whole = method.ty.instantiate(&class.params, &instance.args);
                let whole = types::scheme(&instance.params, &instance.context, whole);
                let value = Typed::lambda(params.clone(), value, at);
                this.output.definitions.push(Definition {
                    inline,
                    ..Definition::new(instance.definition_of(method), whole, value, at)
                });
            }
            this.solver.blame = None;
            let methods = class.methods.iter().map(|method| instance.definition_of(method)).collect();
            let (instance, head) = (instance.clone(), head.clone());
            this.output.instances.push(CheckedInstance {
                instance,
                params,
                head,
                superclasses,
                methods,
                derived,
                span: *span,
            });
        });
        for instance in knots {
            let source = Source::Forwarded(instance.head());
            self.check_instance(&Pending { instance, source, span: *span }, Vec::new());
        }
    }

    /// The superclasses of `instance`, whose parameters are `rigid`. It adds the knots that they need.
    fn superclass_evidence(
        &mut self,
        instance: &Instance,
        rigid: &[Type],
        span: Span,
        knots: &mut Vec<Arc<Instance>>,
    ) -> Vec<EvidenceId> {
        let (superclasses, origin) =
            (self.solver.superclasses(&instance.head()), Origin::Superclass(short(instance.class)));
        let want = |this: &mut Self, ty: &Type| {
            this.solver.want(ty.instantiate(&instance.params, rigid), origin, span)
        };
        let evidence = |superclass: &Type| {
            let direct = self.top_level(span, |this| want(this, superclass));
            let Some(knot) = self.solver.superclass_knot(instance, superclass, direct) else { return direct };
            let context = self.top_level(span, |this| knot.context.iter().map(|ty| want(this, ty)).collect());
            knots.push(knot.clone());
            self.solver.record(Evidence::Instance { instance: knot, types: rigid.to_vec(), context })
        };
        superclasses.iter().map(evidence).collect()
    }

    /// A signature in an instance must be at least as general as the class's.
    fn check_method(&mut self, term: &Term, ty: &Type, written: Option<&ast::Type>) -> Typed {
        let Some(written) = written else { return self.check(term, ty) };
        let signature = self.signature(written);
        let general = self.check_signed(term, &signature);
        if self.solver.variables.unify(&signature.ty, ty).is_ok() {
            return general;
        }
        self.subsume(general, &signature.ty, ty, written.span)
    }

    /// `value`, whose type `general` must be at least as general as `expected`, at that type.
    fn subsume(&mut self, value: Typed, general: &Type, expected: &Type, span: Span) -> Typed {
        self.scoped(|this| {
            let (mut params, mut args) = (Vec::new(), Vec::new());
            let expected = this.open(expected, &mut params, Span::default());
            let found = this.instantiate(general, &mut args, Origin::Expression, span);
            Typed::lambda(params, this.coerce(value.call(args, span), &found, &expected, span), span)
        })
    }

    /// Defines the methods of the solver's own instances. It comes last, since solving anything may make one.
    pub(super) fn check_made_instances(&mut self, defaults: &[Type]) {
        let mut next = 0;
        while let Some(made) =
            self.solver.made_instances.get(next).cloned().filter(|_| self.errors.is_empty())
        {
            let source =
                if made.is_knot { Source::Forwarded(made.instance.head()) } else { Source::Described };
            self.check_instance(&Pending { instance: made.instance, source, span: made.span }, Vec::new());
            self.solve_everything(defaults);
            next += 1;
        }
    }

    fn omitted_method(&mut self, method: &Method, head: &Type, ty: &Type, span: Span) -> Typed {
        if let Some(default) = method.default {
            let value = self.apply_to_instance(Typed::Var(Id::Global(default)), head, span);
            let Some((general, (class, args))) =
                method.default_type.as_ref().zip(self.solver.env.class_of(head))
            else {
                return value;
            };
            return self.subsume(value, &general.instantiate(&class.params, args), ty, span);
        }
        let message = format!("No instance nor default method for class operation {}", short(method.name));
        Typed::Fail(located(span, message), ty.clone(), span)
    }

    /// `callee @types dictionary`, for the types and the dictionary of `constraint`.
    fn apply_to_instance(&mut self, callee: Typed, constraint: &Type, span: Span) -> Typed {
        let dictionary = self.solver.want(constraint.clone(), Origin::Expression, span);
        let types = constraint.as_con().map_or(&[][..], |(_, args)| args);
        callee.call(Arg::instantiation(types, &[dictionary]), span)
    }
}
