//! Nominal equality, `a ~ b`, and representational equality, `Coercible a b`.
//!
//! Both are classes with no methods and one instance in Core, for all types. The solver allows a use
//! of that instance only where it proves the equality.

use super::givens::Theory;
use super::{MAX_INSTANCE_DEPTH, Origin, Solver, Wanted};
use crate::typed::Evidence;
use crate::types::{self, Assumptions, Clash, Fit};
use dictlab_core::library_items as wired;
use dictlab_core::{Name, Shape, Span, Type};
use dictlab_syntax::ast::Role;

impl Solver<'_> {
    /// Makes two types equal, now or later. Returns whether the proof may use an assumption, so that a
    /// value needs a cast from one to the other.
    pub fn equate(&mut self, found: &Type, expected: &Type, span: Span) -> Result<bool, Clash> {
        let has_assumptions = self.has_given_equalities();
        let theory = has_assumptions.then(|| self.get_theory(&self.givens.clone()));
        let assumptions = theory.as_deref().map(Theory::assumptions).unwrap_or_default();
        match self.variables.unify_under(found, expected, assumptions) {
            Ok(deferred) if deferred.is_empty() => return Ok(has_assumptions),
            // Solving an unknown in an assumption can make the types equal.
            Err(clash) if !has_assumptions || matches!(clash, Clash::Polymorphic | Clash::TooLarge) => {
                return Err(clash);
            }
            _ => {}
        }
        self.want(
            Type::con(wired::EQUALITY, vec![found.clone(), expected.clone()]),
            Origin::Unification,
            span,
        );
        Ok(true)
    }

    /// `ty` under the equalities that are given here.
    pub fn normalize(&mut self, ty: &Type) -> Type {
        let theory = self.get_theory(&self.givens.clone());
        self.variables.normalize(ty, theory.assumptions().rewrites)
    }

    /// Gives `wanted` the only instance of its class.
    fn record_proof(&mut self, wanted: &Wanted) {
        let Some((class, args)) = wanted.constraint.as_con() else { return };
        if let Some(instance) = self.env.all_instances(class).pop() {
            self.evidence[wanted.evidence.0] =
                Evidence::Instance { instance, types: args.to_vec(), context: Vec::new() };
        }
    }

    /// A part of the proof of `whole`, with a dictionary that nothing uses.
    fn make_subgoal(&mut self, whole: &Wanted, class: &str, (left, right): (Type, Type)) -> Wanted {
        Wanted {
            constraint: Type::con(class, vec![left, right]),
            evidence: self.record(Evidence::Pending),
            givens: whole.givens.clone(),
            root: whole.root.clone(),
            depth: whole.depth + u32::from(class == wired::COERCIBLE),
            goals: None,
            hopeless: false,
        }
    }

    pub(super) fn solve_equality(&mut self, mut wanted: Wanted, left: &Type, right: &Type, theory: &Theory) {
        self.record_proof(&wanted);
        // A given such as `a ~ [F a]` is no rewrite, since it would not terminate.
        let is_given = |sides: [&Type; 2]| {
            let constraint = Type::con(wired::EQUALITY, sides.map(Type::clone).into());
            matches!(self.find_given(&theory.dictionaries, &constraint), Some((Fit::Yes, _)))
        };
        if is_given([left, right]) || is_given([right, left]) {
            return;
        }
        let Ok(deferred) = self.variables.unify_under(left, right, theory.assumptions()) else {
            wanted.hopeless = true;
            return self.wanted.push(wanted);
        };
        for sides in deferred {
            let part = self.make_subgoal(&wanted, wired::EQUALITY, sides);
            self.wanted.push(part);
        }
    }

    /// The last resort for equations that wait on untouchable unknowns, and for `Coercible` with an
    /// unknown side: unifies the sides as they are. Returns whether that solved an unknown.
    pub(super) fn unify_stuck_sides(&mut self, class: &str) -> bool {
        let progress = self.variables.progress;
        for index in 0..self.wanted.len() {
            let Wanted { constraint, hopeless: false, .. } = &self.wanted[index] else { continue };
            if let Some([left, right]) = constraint.clone().args_of(class) {
                _ = self.variables.unify_under(left, right, Assumptions::default());
            }
        }
        self.variables.progress > progress
    }

    pub(super) fn solve_coercible(
        &mut self,
        mut wanted: Wanted,
        sides: [&Type; 2],
        theory: &Theory,
        stack: &mut Vec<Wanted>,
    ) {
        let [left, right] = sides.map(|ty| self.variables.expand(ty));
        self.record_proof(&wanted);
        let Some(parts) = self.decompose_coercible(&left, &right, theory) else {
            let mut variables = types::free_variables([&left, &right]).into_iter();
            wanted.hopeless = variables.next().is_none();
            return self.wanted.push(wanted);
        };
        let steps = &wanted.root.steps;
        steps.set(steps.get() + 1);
        if wanted.depth >= MAX_INSTANCE_DEPTH || steps.get() > super::MAX_INSTANCE_STEPS {
            steps.set(u32::MAX);
            return self.errors.push(self.endless_search(&wanted.root));
        }
        for (role, sides) in parts.into_iter().filter(|(role, _)| *role != Role::Phantom) {
            let class = if role == Role::Nominal { wired::EQUALITY } else { wired::COERCIBLE };
            stack.push(self.make_subgoal(&wanted, class, sides));
        }
    }

    /// The equalities that prove `Coercible left right`, or `None` if no rule applies.
    fn decompose_coercible(
        &mut self,
        left: &Type,
        right: &Type,
        theory: &Theory,
    ) -> Option<Vec<(Role, (Type, Type))>> {
        let reduce_to =
            |left: &Type, right: &Type| Some(vec![(Role::Representational, (left.clone(), right.clone()))]);
        let givens: Vec<&[Type]> =
            theory.dictionaries.iter().filter_map(|(given, _)| given.args_of(wired::COERCIBLE)).collect();
        let is_same = |a: &Type, b: &Type| self.variables.same(a, b) == Fit::Yes;
        let is_given = |a, b| givens.iter().any(|given| is_same(&given[0], a) && is_same(&given[1], b));
        if is_same(left, right) || is_given(left, right) || is_given(right, left) {
            return Some(Vec::new());
        }
        // A given that mentions a variable alone on one side replaces that variable.
        let replace = |ty: &Type| {
            let var = types::as_var(ty)?;
            givens.iter().find_map(|given| {
                let [first, second] = [&given[0], &given[1]].map(|side| self.variables.expand(side));
                let (from, to) =
                    if types::as_var(&first).is_some() { (first, second) } else { (second, first) };
                (from == *ty && !types::mentions(&to, var)).then_some(to)
            })
        };
        // Unwrapping a recursive newtype on both sides would not end, so its roles decide.
        let is_recursive = |name| {
            self.env.data.get(&name).is_some_and(|data| {
                data.cons().any(|con| con.fields.iter().any(|field| mentions_constructor(&field.ty, name)))
            })
        };
        let needs_roles =
            left.as_con().zip(right.as_con()).is_some_and(|((a, _), (b, _))| a == b && is_recursive(a));
        let unwrap = |ty: &Type| self.unwrap_newtype(ty).filter(|_| !needs_roles).or_else(|| replace(ty));
        if let Some(inner) = unwrap(left) {
            return reduce_to(&inner, right);
        }
        if let Some(inner) = unwrap(right) {
            return reduce_to(left, &inner);
        }
        match (left.shape(), right.shape()) {
            (Shape::Forall(a, left), Shape::Forall(b, right)) => {
                let shared = [Type::var(self.variables.fresh(a.name, u32::MAX, true))];
                reduce_to(&left.instantiate(&[*a], &shared), &right.instantiate(&[*b], &shared))
            }
            (Shape::Apply(a, lefts), Shape::Apply(b, rights))
                if a == b && lefts.len() == rights.len() && self.variables.family_arity(left).is_none() =>
            {
                let roles = left.as_con().map(|(name, _)| self.infer_roles(name)).unwrap_or_default();
                let roles = roles.into_iter().chain(std::iter::repeat(Role::Nominal));
                Some(roles.zip(lefts.iter().cloned().zip(rights.iter().cloned())).collect())
            }
            _ => None,
        }
    }

    /// The field's type, if `ty` is a newtype whose constructor is in scope.
    fn unwrap_newtype(&self, ty: &Type) -> Option<Type> {
        let (data, args) = self.env.find_data(ty).filter(|(data, _)| data.is_newtype)?;
        let parent: Name = ty.as_con()?.0;
        self.scope.has_member(parent, data.constructors[0].name).then(|| data.unwrap_newtype(&args))?
    }
}

fn mentions_constructor(ty: &Type, name: Name) -> bool {
    match ty.shape() {
        Shape::Forall(_, body) => mentions_constructor(body, name),
        Shape::Apply(_, args) => {
            ty.args_of(&name).is_some() || args.iter().any(|arg| mentions_constructor(arg, name))
        }
    }
}
