//! Solves a class constraint by an instance, and applies functional dependencies.

use super::cycles::goals_within;
use super::givens::Theory;
use super::{MAX_INSTANCE_DEPTH, MAX_INSTANCE_STEPS, Solver, Wanted};
use crate::interface::{Class, Dependency, Instance};
use crate::names::{qualify, short};
use crate::typed::{Evidence, EvidenceId};
use crate::types::{self, Fit, MAX_TYPE_SIZE, Printer};
use dictlab_core::library_items as wired;
use dictlab_core::{Name, Span, Type, TypeMap, Var};
use std::sync::Arc;

/// An instance that the solver has made. The checker defines its methods.
#[derive(Clone)]
pub struct MadeInstance {
    pub instance: Arc<Instance>,
    /// The source location that needed it.
    pub span: Span,
    /// It forwards to the dictionary of its own head (see `cycles`). Otherwise it describes its argument.
    pub is_knot: bool,
}

impl Solver<'_> {
    /// An instance with no context and a new name. `head` must be a class constraint.
    pub fn new_instance(&mut self, params: Vec<Var>, head: &Type) -> Option<Instance> {
        let (class, args) = self.env.class_of(head)?;
        let name = self.name_instance(class.name, args);
        Some(Instance {
            name,
            params,
            context: Vec::new(),
            class: class.name,
            args: args.to_vec(),
            overlapping: false,
            overlappable: false,
        })
    }

    /// `Main.Show[Tree a]`, with primes if types of different modules would give the same name.
    fn name_instance(&mut self, class: Name, args: &[Type]) -> Name {
        let mut printer = Printer::new(&self.variables);
        let shown: Vec<String> = args.iter().map(|arg| printer.show(arg)).collect();
        let mut name = qualify(self.scope.module, format!("{}[{}]", short(class), shown.join(", ")));
        while !self.instance_names.insert(name) {
            name = format!("{name}'").into();
        }
        name
    }

    /// Makes the instance of `Typeable`, `KnownNat` or `KnownSymbol` for a type constructor or a literal.
    /// It is private to the module, and equivalent to the one that any other module makes.
    pub(super) fn make_describing_instance(
        &mut self,
        constraint: &Type,
        span: Span,
    ) -> Option<Arc<Instance>> {
        let (class, [arg]) = constraint.as_con()? else { return None };
        let arg = self.variables.resolve(arg);
        let is_described = match class.as_str() {
            wired::TYPEABLE => arg.as_con()?.1.is_empty() && self.variables.family_arity(&arg).is_none(),
            wired::KNOWN_NAT => arg.as_natural().is_some(),
            wired::KNOWN_SYMBOL => arg.as_symbol().is_some(),
            _ => false,
        };
        let head = is_described.then(|| Type::con(class, vec![arg]))?;
        let instance = Arc::new(self.new_instance(Vec::new(), &head)?);
        self.env.add_instance(&instance);
        self.made_instances.push(MadeInstance { instance: instance.clone(), span, is_knot: false });
        Some(instance)
    }

    /// Adds to `determined` the variables that functional dependencies and equalities of `context` fix.
    pub fn close_over_dependencies(&self, context: &[Type], determined: &mut Vec<Var>) {
        let mut rules: Vec<(Vec<Var>, Vec<Type>)> = Vec::new();
        for constraint in context.iter().chain(&self.implied(context)) {
            let Some((class, args)) = self.env.class_of(constraint) else { continue };
            let select =
                |indices: &[usize]| indices.iter().map(|index| args[*index].clone()).collect::<Vec<_>>();
            let mut add =
                |from: &[usize], to: &[usize]| rules.push((types::free_variables(&select(from)), select(to)));
            class.dependencies.iter().for_each(|dependency| add(&dependency.from, &dependency.to));
            if class.name == wired::EQUALITY {
                add(&[0], &[1]);
                add(&[1], &[0]);
            }
        }
        while let Some(index) =
            rules.iter().position(|(from, _)| from.iter().all(|var| determined.contains(var)))
        {
            let (_, fixed) = rules.swap_remove(index);
            fixed.iter().for_each(|ty| types::collect_injective_variables(ty, &self.variables, determined));
        }
    }

    /// The instances that fit `args` or might, less those that a more specific one overrides.
    pub fn fitting_instances(&self, class: &Class, args: &[Type]) -> Vec<(Fit, Arc<Instance>, TypeMap)> {
        let fit = |instance: Arc<Instance>| {
            let mut found = TypeMap::default();
            let fit = self.variables.fit(instance.args.iter().zip(args), &mut found);
            (fit != Fit::No).then_some((fit, instance, found))
        };
        let mut fitting: Vec<_> = self.candidates(class, args).into_iter().filter_map(fit).collect();
        let certain: Vec<_> =
            fitting.iter().filter(|fit| fit.0 == Fit::Yes).map(|fit| fit.1.clone()).collect();
        fitting.retain(|(_, general, _)| !certain.iter().any(|specific| overrides(specific, general)));
        fitting
    }

    fn candidates(&self, class: &Class, args: &[Type]) -> Vec<Arc<Instance>> {
        let first = args.first().map(|arg| self.variables.resolve(arg));
        let indexed =
            self.env.instances_for(class.name, first.as_ref().and_then(Type::as_con).map(|(con, _)| con));
        let is_open = first.is_some_and(|first| self.variables.unknown_head(&first).is_some());
        // For `Num a0` nothing is certain, and listing every instance of `Num` would not change that.
        if is_open && (args.len() > 1 || !indexed.is_empty()) {
            self.env.all_instances(class.name)
        } else {
            indexed
        }
    }

    pub(super) fn use_instance(
        &mut self,
        wanted: Wanted,
        instance: Arc<Instance>,
        found: TypeMap,
        stack: &mut Vec<Wanted>,
    ) {
        let steps = &wanted.root.steps;
        steps.set(steps.get() + 1);
        if wanted.depth >= MAX_INSTANCE_DEPTH
            || steps.get() > MAX_INSTANCE_STEPS
            || wanted.constraint.size() > MAX_TYPE_SIZE
        {
            steps.set(u32::MAX);
            return self.errors.push(self.endless_search(&wanted.root));
        }
        let goals = goals_within(&instance, &wanted.constraint, &wanted.goals, &self.variables);
        let types = self.complete(&instance, &found);
        let context: Vec<EvidenceId> =
            instance.context.iter().map(|_| self.record(Evidence::Pending)).collect();
        for (constraint, evidence) in instance.context.iter().zip(&context).rev() {
            stack.push(Wanted {
                constraint: constraint.instantiate(&instance.params, &types),
                evidence: *evidence,
                givens: wanted.givens.clone(),
                root: wanted.root.clone(),
                depth: wanted.depth + 1,
                goals: goals.clone(),
                hopeless: false,
            });
        }
        self.evidence[wanted.evidence.0] = Evidence::Instance { instance, types, context };
    }

    /// The types of an instance's parameters, with unknowns for those that matching did not find.
    fn complete(&mut self, instance: &Instance, found: &TypeMap) -> Vec<Type> {
        // The constraint may come from any depth, so the unknown must be free to meet any variable.
        let mut unknown = |var: &Var| Type::var(self.variables.fresh(var.name, u32::MAX - 1, false));
        instance.params.iter().map(|var| found.get(var).cloned().unwrap_or_else(|| unknown(var))).collect()
    }

    /// Applies functional dependencies: with `m -> s`, whatever shares `m` with `wanted` fixes its `s`.
    pub(super) fn improve(&mut self, class: &Class, args: &[Type], givens: &[(Type, EvidenceId)]) {
        for dependency in &class.dependencies {
            for (given, _) in givens {
                if let Some(given) = given.args_of(&class.name) {
                    self.improve_by(dependency, args, given);
                }
            }
            for instance in self.env.all_instances(class.name) {
                let pairs = |positions: &[usize]| {
                    positions.iter().map(|at| (&instance.args[*at], &args[*at])).collect::<Vec<_>>()
                };
                let mut found = TypeMap::default();
                if self.variables.fit(pairs(&dependency.from), &mut found) == Fit::Yes
                    && self.variables.fit(pairs(&dependency.to), &mut found.clone()) == Fit::Maybe
                {
                    let types = self.complete(&instance, &found);
                    let head: Vec<Type> =
                        instance.args.iter().map(|arg| arg.instantiate(&instance.params, &types)).collect();
                    self.improve_by(dependency, args, &head);
                }
            }
        }
    }

    /// A wanted `C a b` also wants its superclasses, whose equalities and dependencies may fix `b`.
    pub(super) fn improve_by_superclasses(&mut self, class: &Class, constraint: &Type, theory: &Theory) {
        // A superclass on one bare variable determines nothing.
        if class.superclasses.iter().all(|superclass| superclass.size() <= 2) {
            return;
        }
        for implied in self.implied(std::slice::from_ref(constraint)) {
            if let Some([left, right]) = implied.args_of(wired::EQUALITY) {
                _ = self.variables.unify_under(left, right, theory.assumptions());
            } else if let Some((superclass, args)) = self.env.class_of(&implied) {
                self.improve(&superclass, args, &theory.dictionaries);
            }
        }
    }

    /// A clash is left for the constraint to report when nothing solves it.
    fn improve_by(&mut self, dependency: &Dependency, args: &[Type], other: &[Type]) {
        if dependency.from.iter().all(|at| self.variables.same(&args[*at], &other[*at]) == Fit::Yes) {
            let progress = self.variables.progress;
            if dependency.to.iter().any(|at| self.variables.unify(&args[*at], &other[*at]).is_err()) {
                self.variables.progress = progress;
            }
        }
    }

    pub(super) fn improve_by_each_other(&mut self, mark: usize) {
        let mut seen = rustc_hash::FxHashMap::default();
        for at in mark..self.wanted.len() {
            let constraint = self.wanted[at].constraint.clone();
            let Some((class, args)) = self.env.class_of(&constraint) else { continue };
            for (index, dependency) in class.dependencies.iter().enumerate() {
                let from: Vec<Type> =
                    dependency.from.iter().map(|at| self.variables.expand(&args[*at])).collect();
                let first = seen.entry((class.name, index, from)).or_insert_with(|| args.to_vec());
                self.improve_by(dependency, args, first);
            }
        }
    }
}

/// Whether `specific` wins where both fit.
fn overrides(specific: &Instance, general: &Instance) -> bool {
    (specific.overlapping || general.overlappable) && general.covers(specific) && !specific.covers(general)
}
