//! Dictionaries that contain themselves.
//!
//! ```text
//! instance Show (f (Fix f)) => Show (Fix f)
//! wanted Show (Fix Maybe), which wants Show (Maybe (Fix Maybe)), which wants Show (Fix Maybe)
//! ```
//!
//! A dictionary in Core is a finite tree, so the second `Show (Fix Maybe)` gets an instance of its own,
//! a knot. Each method of the knot calls that of the whole dictionary, which has the knot inside it.
//!
//! ```text
//! class Named a => Sized a; instance Sized a => Named a; instance Sized Int
//! `Sized Int` holds its superclass `Named Int`, which holds `Sized Int`
//! ```
//!
//! Here the superclass becomes the knot.

use super::MadeInstance;
use super::Solver;
use crate::interface::Instance;
use crate::typed::{Evidence, EvidenceId};
use crate::types::{self, Fit, Variables};
use dictlab_core::{Span, Type, TypeMap, Var};
use std::rc::Rc;
use std::sync::Arc;

/// Tying one knot can call for another without end. Past this the search is reported as too deep.
const MOST_UNFINISHED_KNOTS: usize = 8;

/// A constraint that is being solved, and those that it is being solved for.
pub struct Goal {
    constraint: Type,
    outer: Goals,
}

pub type Goals = Option<Rc<Goal>>;

/// The goals of `instance`'s context, where it solves `constraint`. A cycle passes through an instance
/// whose context is no smaller than its head, so only those are remembered.
pub fn goals_within(instance: &Instance, constraint: &Type, outer: &Goals, variables: &Variables) -> Goals {
    let shrinks = instance
        .context
        .iter()
        .all(|part| part.size() < instance.head().size() && !variables.mentions_family(part));
    if shrinks {
        outer.clone()
    } else {
        Some(Rc::new(Goal { constraint: constraint.clone(), outer: outer.clone() }))
    }
}

impl Solver<'_> {
    /// The knot for `constraint` and the types of its parameters, if it is among its own `goals`.
    pub fn knot_for(
        &mut self,
        constraint: &Type,
        goals: &Goals,
        span: Span,
    ) -> Option<(Arc<Instance>, TypeMap)> {
        let mut goals = std::iter::successors(goals.as_deref(), |goal| goal.outer.as_deref());
        goals.find(|goal| self.variables.same(&goal.constraint, constraint) == Fit::Yes)?;
        self.tied_knot(constraint).or_else(|| {
            self.tie_knot(constraint, span)?;
            self.tied_knot(constraint)
        })
    }

    fn tied_knot(&self, constraint: &Type) -> Option<(Arc<Instance>, TypeMap)> {
        self.made_instances.iter().filter(|made| made.is_knot).find_map(
            |MadeInstance { instance: knot, .. }| {
                let mut found = TypeMap::default();
                let fit = self.variables.fit([(&knot.head(), constraint)], &mut found);
                (fit == Fit::Yes).then(|| (knot.clone(), found))
            },
        )
    }

    /// The knot's context is what is left of the constraint when the knot itself needs nothing.
    fn tie_knot(&mut self, constraint: &Type, span: Span) -> Option<()> {
        let unfinished = self.unfinished_knots;
        if unfinished >= MOST_UNFINISHED_KNOTS {
            return None;
        }
        let (position, errors) = (self.made_instances.len(), self.errors.len());
        let constraint = self.variables.expand(constraint);
        let free = types::free_variables([&constraint]);
        let params: Vec<Var> = free.iter().map(|var| Var::fresh(var.name)).collect();
        let head = constraint.instantiate(&free, &types::of_vars(&params));
        let knot = self.new_instance(params, &head)?;
        self.unfinished_knots += 1;
        self.made_instances.push(MadeInstance { instance: Arc::new(knot.clone()), span, is_knot: true });
        let residue = self.residue(&knot, &[head], span);
        // This search has no end, so the knot stays unfinished. The caller's search will report it.
        if self.errors.len() > errors || self.unfinished_knots > unfinished + 1 {
            self.errors.truncate(errors);
            return None;
        }
        self.unfinished_knots = unfinished;
        let context = self.minimise(residue.into_iter().collect());
        self.made_instances[position].instance = Arc::new(Instance { context, ..knot });
        Some(())
    }

    /// A knot to stand for `superclass` of `instance`, if the `evidence` for that might lead back to it.
    pub fn superclass_knot(
        &mut self,
        instance: &Instance,
        superclass: &Type,
        evidence: EvidenceId,
    ) -> Option<Arc<Instance>> {
        let Evidence::Instance { context, .. } = &self.evidence[evidence.0] else { return None };
        context.iter().find(|part| self.may_hold_one_of(instance.head().size(), **part))?;
        let knot = self.new_instance(instance.params.clone(), superclass)?;
        Some(Arc::new(Instance { context: instance.context.clone(), ..knot }))
    }

    /// Whether `evidence` builds a dictionary that has superclasses and a type of at least this size.
    /// Following superclasses ends if every such dictionary is smaller than the one that holds it.
    fn may_hold_one_of(&self, size: u32, evidence: EvidenceId) -> bool {
        let Evidence::Instance { instance, types, context } = &self.evidence[evidence.0] else {
            return false;
        };
        let head = self.variables.expand(&instance.head().instantiate(&instance.params, types));
        // A superclass may be larger than its class, as in `class Data Ctx a => Default a`.
        let implied = self.implied(std::slice::from_ref(&head));
        !implied.is_empty() && implied.iter().chain([&head]).any(|ty| ty.size() >= size)
            || context.iter().any(|part| self.may_hold_one_of(size, *part))
    }
}
