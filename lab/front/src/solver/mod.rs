//! The constraint solver: finds the dictionary for each wanted constraint, and decides equalities.
//! It knows types and declarations, but no terms.
//!
//! ```text
//! wanted Eq [a], given d :: Ord a    ==>    Eq[[a]] @a (superclass 0 of d)
//! ```
//!
//! A wanted constraint remembers the givens at its place, and its evidence is written at that place.
//! So all can wait in one list, until enough is known of their types.

mod cycles;
mod defaulting;
mod equality;
mod givens;
mod instances;
mod report;
mod roles;

use crate::env::Env;
use crate::interface::Instance;
use crate::names::short;
use crate::scope::Scope;
use crate::typed::{Evidence, EvidenceId};
use crate::types::{self, Fit, Variables};
use cycles::Goals;
use dictlab_core::library_items as wired;
use dictlab_core::{Name, Span, Type, Var};
use dictlab_source::Diagnostic;
pub use givens::Givens;
pub use instances::MadeInstance;
use rustc_hash::FxHashSet;
use std::cell::Cell;
use std::rc::Rc;

/// The longest chain of instances behind one dictionary.
pub const MAX_INSTANCE_DEPTH: u32 = 200;
/// The most instances in one dictionary.
pub const MAX_INSTANCE_STEPS: u32 = 10_000;

/// Why a constraint is wanted.
#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    Use(&'static str),
    Expression,
    Literal,
    LiteralPattern,
    /// An instance of this class needs its superclass.
    Superclass(&'static str),
    Deriving(&'static str),
    KernelResult,
    /// Two types must be equal, and unification could not decide it at once.
    Unification,
}

/// A constraint as it first arose.
pub struct Root {
    pub constraint: Type,
    pub origin: Origin,
    pub span: Span,
    steps: Cell<u32>,
}

pub struct Wanted {
    pub constraint: Type,
    pub evidence: EvidenceId,
    pub givens: Option<Rc<Givens>>,
    pub root: Rc<Root>,
    depth: u32,
    goals: Goals,
    /// No instance fits, and it is not a constraint on a variable that a signature could supply.
    pub hopeless: bool,
}

pub struct Solver<'a> {
    scope: &'a Scope,
    pub env: Env,
    pub variables: Variables,
    pub evidence: Vec<Evidence>,
    pub wanted: Vec<Wanted>,
    /// See Note [Levels].
    pub level: u32,
    pub givens: Option<Rc<Givens>>,
    /// What to blame for every constraint, in code that the user did not write.
    pub blame: Option<Origin>,
    pub made_instances: Vec<MadeInstance>,
    instance_names: FxHashSet<Name>,
    unfinished_knots: usize,
    /// Errors that the checker has not yet collected.
    pub errors: Vec<Diagnostic>,
}

impl<'a> Solver<'a> {
    pub fn new(scope: &'a Scope, mut env: Env) -> Self {
        let mut variables = Variables::default();
        variables.families = std::mem::take(&mut env.families);
        Solver {
            scope,
            env,
            variables,
            evidence: Vec::new(),
            wanted: Vec::new(),
            level: 0,
            givens: None,
            blame: None,
            made_instances: Vec::new(),
            instance_names: FxHashSet::default(),
            unfinished_knots: 0,
            errors: Vec::new(),
        }
    }

    pub fn unknown(&mut self) -> Type {
        self.unknown_named("t".into())
    }

    pub fn unknown_named(&mut self, name: Name) -> Type {
        Type::var(self.variables.fresh(name, self.level, false))
    }

    pub fn unknowns_for(&mut self, vars: &[Var]) -> Vec<Type> {
        vars.iter().map(|var| self.unknown_named(var.name)).collect()
    }

    pub fn rigid_for(&mut self, vars: &[Var]) -> Vec<Var> {
        vars.iter().map(|var| self.variables.fresh(var.name, self.level, true)).collect()
    }

    pub fn record(&mut self, evidence: Evidence) -> EvidenceId {
        self.evidence.push(evidence);
        EvidenceId(self.evidence.len() - 1)
    }

    pub fn want(&mut self, constraint: Type, origin: Origin, span: Span) -> EvidenceId {
        let evidence = self.record(Evidence::Pending);
        let origin = self.blame.unwrap_or(origin);
        let root = Rc::new(Root { constraint: constraint.clone(), origin, span, steps: Cell::new(0) });
        self.wanted.push(Wanted {
            constraint,
            evidence,
            givens: self.givens.clone(),
            root,
            depth: 0,
            goals: None,
            hopeless: false,
        });
        evidence
    }

    /// Solves what it can of the constraints wanted since `mark`. Unless `finally`, it does not use
    /// an instance where a given might yet turn out to fit.
    pub fn solve(&mut self, mark: usize, finally: bool) {
        loop {
            let progress = self.variables.progress;
            let mut stack = self.wanted.split_off(mark);
            stack.reverse();
            while let Some(wanted) = stack.pop() {
                self.step(wanted, &mut stack, finally);
            }
            self.improve_by_each_other(mark);
            if self.variables.progress == progress {
                return;
            }
        }
    }

    /// Solves `wanted`, perhaps leaving smaller constraints on `stack`; or puts it back to wait.
    fn step(&mut self, mut wanted: Wanted, stack: &mut Vec<Wanted>, finally: bool) {
        if wanted.root.steps.get() > MAX_INSTANCE_STEPS {
            return;
        }
        let theory = self.get_theory(&wanted.givens);
        self.normalize_wanted(&mut wanted, theory.assumptions().rewrites);
        if self.variables.diverged.take() {
            wanted.root.steps.set(u32::MAX);
            return self.errors.push(crate::diagnostics::reduction_too_long(wanted.root.span));
        }
        let constraint = wanted.constraint.clone();
        match constraint.as_con() {
            Some((name, [left, right])) if name == wired::EQUALITY => {
                return self.solve_equality(wanted, left, right, &theory);
            }
            Some((name, [left, right])) if name == wired::COERCIBLE => {
                return self.solve_coercible(wanted, [left, right], &theory, stack);
            }
            _ => {}
        }
        let class = self.env.class_of(&constraint);
        if let Some((class, args)) = &class {
            self.improve(class, args, &theory.dictionaries);
            self.improve_by_superclasses(class, &constraint, &theory);
        }
        match self.find_given(&theory.dictionaries, &constraint) {
            Some((Fit::Yes, given)) => return self.evidence[wanted.evidence.0] = Evidence::Same(given),
            Some(_) if !finally => return self.wanted.push(wanted),
            _ => {}
        }
        let Some((class, args)) = class else { return self.wanted.push(wanted) };
        if let Some((knot, found)) = self.knot_for(&constraint, &wanted.goals, wanted.root.span) {
            return self.use_instance(wanted, knot, found, stack);
        }
        let mut fitting = self.fitting_instances(&class, args);
        match fitting.pop() {
            Some((Fit::Yes, instance, found)) if fitting.is_empty() => {
                self.use_instance(wanted, instance, found, stack)
            }
            None if let Some(instance) = self.make_describing_instance(&constraint, wanted.root.span) => {
                self.use_instance(wanted, instance, Default::default(), stack)
            }
            other => {
                let is_open = |arg: &Type| {
                    self.variables.resolve(arg).as_con().is_none() || self.variables.mentions_family(arg)
                };
                wanted.hopeless = other.is_none() && !args.iter().any(is_open);
                self.wanted.push(wanted);
            }
        }
    }

    /// Replaces the constraint by its normal form, whose dictionary is cast if assumptions are involved.
    fn normalize_wanted(&mut self, wanted: &mut Wanted, rewrites: &[(Type, Type)]) {
        if rewrites.is_empty() && !self.variables.mentions_family(&wanted.constraint) {
            return;
        }
        let normal = self.variables.normalize(&wanted.constraint, rewrites);
        let original = std::mem::replace(&mut wanted.constraint, normal.clone());
        if !rewrites.is_empty() && normal != self.variables.expand(&original) {
            let of = self.record(Evidence::Pending);
            self.evidence[wanted.evidence.0] = Evidence::Cast { of, from: normal, to: original };
            wanted.evidence = of;
        }
    }

    /// The constraints on the instance's variables that are left when `needs` are solved. Any other
    /// that is left is reported when the methods are checked.
    pub fn residue(&mut self, instance: &Instance, needs: &[Type], span: Span) -> Vec<Type> {
        let (rigid, mark, givens) = (self.rigid_for(&instance.params), self.wanted.len(), self.givens.take());
        for need in needs {
            let need = need.instantiate(&instance.params, &types::of_vars(&rigid));
            self.want(need, Origin::Deriving(short(instance.class)), span);
        }
        self.solve(mark, true);
        self.givens = givens;
        let left =
            self.wanted.split_off(mark).into_iter().map(|wanted| self.variables.expand(&wanted.constraint));
        // As in GHC, `Show (f (g a))` is simple too: it consists of distinct variables.
        let is_simple = |constraint: &Type| {
            let variables = types::free_variables([constraint]);
            let has_variable_argument = constraint
                .as_con()
                .is_some_and(|(_, args)| args.iter().any(|arg| types::as_var(arg).is_some()));
            (has_variable_argument || constraint.size() as usize == variables.len() + 1)
                && !variables.is_empty()
                && variables.iter().all(|var| rigid.contains(var))
        };
        left.filter(is_simple)
            .map(|constraint| constraint.instantiate(&rigid, &types::of_vars(&instance.params)))
            .collect()
    }
}
