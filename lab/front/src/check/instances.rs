//! The heads of instances.

use super::Checker;
use crate::interface::{Data, Instance};
use crate::names::short;
use crate::types::{self, CONSTRAINT, Printer};
use dictlab_core::library_items as wired;
use dictlab_core::{Equation, Span, Type, Var};
use dictlab_source::Diagnostic;
use dictlab_syntax::ast::{self, DeclKind, Overlap};
use std::sync::Arc;

/// The classes whose instances only the solver makes.
const SOLVED_CLASSES: [&str; 5] =
    [wired::EQUALITY, wired::COERCIBLE, wired::TYPEABLE, wired::KNOWN_NAT, wired::KNOWN_SYMBOL];

/// An instance whose methods are still to be checked.
pub struct Pending<'a> {
    pub instance: Arc<Instance>,
    pub source: Source<'a>,
    pub span: Span,
}

/// Where an instance's methods come from.
pub enum Source<'a> {
    /// The body of the declaration at this position in the module.
    Written(usize, &'a [ast::Decl]),
    /// Generated from the constructors.
    Stock(Arc<Data>),
    /// Those of the dictionary for this constraint: a newtype's representation, or what a knot stands for.
    Forwarded(Type),
    /// Those of the dictionary for this constraint, each coerced.
    Via(Type),
    /// The name or the value of the instance's argument, for `Typeable`, `KnownNat` or `KnownSymbol`.
    Described,
}

impl<'a> Checker<'a> {
    pub(super) fn declare_instances(&mut self) -> Vec<Pending<'a>> {
        let (mut all, mut inferred) = (Vec::new(), Vec::new());
        let mut position = 0;
        for (decl, container) in self.module.flatten_declarations() {
            position += usize::from(container.is_none());
            match &decl.kind {
                DeclKind::Instance(head, body) => {
                    let instance = self.scoped(|this| this.instance_head(head));
                    all.extend(instance.and_then(|instance| {
                        self.register(instance, Source::Written(position - 1, body), head.span)
                    }));
                }
                DeclKind::Deriving(strategy, head) => {
                    let planned = self.scoped(|this| {
                        let instance = this.instance_head_unless(head, |class| class == wired::TYPEABLE)?;
                        let kind = this.get_last_parameter_kind(&instance);
                        let strategy = this.convert_strategy(strategy.as_ref(), kind);
                        Some((this.plan_derivation(&instance, strategy, head.span)?.0, instance))
                    });
                    all.extend(
                        planned.and_then(|(source, instance)| self.register(instance, source, head.span)),
                    );
                }
                DeclKind::Data(data) => {
                    for derived in &data.deriving {
                        let span = derived.class.span;
                        let Some((instance, strategy)) = self.scoped(|this| this.derived_head(data, derived))
                        else {
                            continue;
                        };
                        let Some((source, needs)) = self.plan_derivation(&instance, strategy, span) else {
                            continue;
                        };
                        if let Source::Stock(data) = &source {
                            self.require_inferable_context(instance.class, data, span);
                        }
                        let Some(pending) = self.register(instance, source, span) else { continue };
                        inferred.push((all.len(), needs));
                        all.push(pending);
                    }
                }
                _ => {}
            }
        }
        self.infer_contexts(&mut all, &inferred);
        self.output.declared.instances = all.iter().map(|pending| pending.instance.clone()).collect();
        all
    }

    /// The variables, the context and the constraint. The variables stay in scope.
    pub(super) fn convert_instance_head(&mut self, head: &ast::InstanceHead) -> (Vec<Var>, Vec<Type>, Type) {
        let mut params = self.bind_variables(&head.binders);
        if head.binders.is_empty() {
            params = self.bind_free_variables([&head.constraint].into_iter().chain(&head.context));
        }
        let constraint = self.convert(&head.constraint, &types::named(CONSTRAINT));
        (params, self.context(&head.context), constraint)
    }

    fn instance_head(&mut self, head: &ast::InstanceHead) -> Option<Instance> {
        self.instance_head_unless(head, |_| false)
    }

    /// `None` after an error, or if the class `is_skipped`.
    fn instance_head_unless(
        &mut self,
        head: &ast::InstanceHead,
        is_skipped: fn(&str) -> bool,
    ) -> Option<Instance> {
        let errors = self.errors.len();
        let (params, context, constraint) = self.convert_instance_head(head);
        if constraint.as_con().is_some_and(|(class, _)| is_skipped(&class)) {
            return None;
        }
        let overlaps = |way| {
            head.overlap == Some(way)
                || head.overlap == Some(Overlap::Overlaps)
                || self.module.has_extension("OverlappingInstances")
        };
        let (overlapping, overlappable) = (overlaps(Overlap::Overlapping), overlaps(Overlap::Overlappable));
        let instance = self.new_instance(params, &constraint, head.span, errors)?;
        self.check_coverage(&instance, &context, head.span);
        Some(Instance { context, overlapping, overlappable, ..instance })
    }

    /// An instance with no context, unless reading its head has added to the `errors` before it.
    pub(super) fn new_instance(
        &mut self,
        params: Vec<Var>,
        head: &Type,
        span: Span,
        errors: usize,
    ) -> Option<Instance> {
        if self.errors.len() > errors {
            return None;
        }
        let label = match self.solver.env.class_of(head) {
            Some((class, _)) if SOLVED_CLASSES.contains(&class.name.as_str()) && !self.settings.library => {
                "the compiler makes all instances of this class"
            }
            Some(_) if self.solver.variables.mentions_family(head) => {
                "the head of an instance cannot apply a type family"
            }
            Some((class, _)) if class.name != wired::BOTH || self.settings.library => {
                return self.solver.new_instance(params, head);
            }
            _ => "an instance is of one class",
        };
        self.error("this cannot be an instance", span, label);
        None
    }

    /// Under `a -> b`, the variables of `a` must determine those of `b`, if need be through the context.
    fn check_coverage(&mut self, instance: &Instance, context: &[Type], span: Span) {
        for dependency in &self.solver.env.classes[&instance.class].clone().dependencies {
            let list_variables =
                |indices: &[usize]| types::free_variables(indices.iter().map(|index| &instance.args[*index]));
            let mut determined = list_variables(&dependency.from);
            self.solver.close_over_dependencies(context, &mut determined);
            if let Some(var) = list_variables(&dependency.to).iter().find(|var| !determined.contains(var)) {
                let title =
                    format!("this instance breaks the functional dependency of `{}`", short(instance.class));
                self.error(title, span, format!("nothing determines `{}`", var.name));
            }
        }
    }

    fn register(&mut self, instance: Instance, source: Source<'a>, span: Span) -> Option<Pending<'a>> {
        let shown = |instance: &Instance| Printer::new(&self.solver.variables).show(&instance.head());
        let con = instance.args.first().and_then(Type::as_con).map(|(con, _)| con);
        let rivals = self.solver.env.instances_for(instance.class, con);
        if let Some(twin) = rivals.iter().find(|other| other.covers(&instance) && instance.covers(other)) {
            let is_own = self.instance_spans.contains_key(&twin.name);
            let hint = if is_own {
                "remove one of them"
            } else {
                "an import provides it: remove this one, or use a newtype"
            };
            let error = Diagnostic::new(format!("there are two instances of `{}`", shown(&instance)));
            self.errors.push(error.at(span, "the second").hint(hint));
            return None;
        }
        if let Some(other) = self.conflicting_dependency(&instance) {
            let label =
                format!("it contradicts `{}`", Printer::new(&self.solver.variables).show(&other.head()));
            let mut error = Diagnostic::new("this instance breaks its class's functional dependency");
            error
                .labels
                .extend(self.instance_spans.get(&other.name).map(|first| (*first, "the first".to_owned())));
            self.errors.push(error.at(span, label));
            return None;
        }
        match &source {
            Source::Written(_, body) => self.complete_associated_types(&instance, body, None, span),
            Source::Forwarded(inner) | Source::Via(inner) => {
                self.complete_associated_types(&instance, &[], Some(inner), span)
            }
            Source::Stock(data) => {
                if let Some((family, equation)) =
                    crate::derive::generic::represent(&instance, data, &self.solver.env)
                {
                    self.add_equation(family, equation, span);
                }
            }
            Source::Described => {}
        }
        self.instance_spans.insert(instance.name, span);
        let instance = Arc::new(instance);
        self.solver.env.add_instance(&instance);
        Some(Pending { instance, source, span })
    }

    /// An instance that agrees with this one on what determines, but not on what is determined.
    fn conflicting_dependency(&self, instance: &Instance) -> Option<Arc<Instance>> {
        let class = &self.solver.env.classes[&instance.class];
        class.dependencies.iter().find_map(|dependency| {
            // A dependency is an open family from one side to the other. Variables that only the
            // context determines stand for no type in particular, so they are not compared.
            let as_equation = |instance: &Instance, to: usize| {
                let args: Vec<Type> =
                    dependency.from.iter().map(|index| instance.args[*index].clone()).collect();
                Equation { params: instance.params.clone(), args, result: instance.args[to].clone() }
            };
            self.solver.env.all_instances(class.name).into_iter().find(|other| {
                dependency.to.iter().any(|to| {
                    let [mut own, mut other] = [instance, other].map(|instance| as_equation(instance, *to));
                    let is_covered = |equation: &Equation| {
                        let bound = types::free_variables(&equation.args);
                        types::free_variables([&equation.result]).iter().all(|var| bound.contains(var))
                    };
                    if is_covered(&own) && is_covered(&other) {
                        return !own.is_compatible_with(&other);
                    }
                    let overlap = own.may_apply_to(&other.args, &|_| None);
                    own.args.push(own.result.clone());
                    other.args.push(other.result.clone());
                    overlap && !own.may_apply_to(&other.args, &|_| None)
                })
            })
        })
    }
}
