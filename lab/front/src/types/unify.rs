//! Unification: makes two types equal by solving their unknowns.
//!
//! Note [Untouchable unknowns]
//! In a branch that assumes `a ~ Int`, an unknown from outside could be solved by `a` or by `Int`, and
//! the branch cannot tell which is meant. So that equation is deferred until the context has solved the
//! unknown. An equation with a stuck type family is deferred too, since the family may yet reduce.

use super::{MAX_TYPE_SIZE, QUALIFIED, Variables};
use dictlab_core::{Head, Shape, Type, Var};

/// Why two types cannot be made equal.
#[derive(Clone, Copy, Debug)]
pub enum Clash {
    Different,
    /// An unknown would have to contain itself.
    Infinite,
    /// This rigid variable would leave its scope. See Note [Levels].
    Escapes(Var),
    /// An unknown would have to be a type with `forall`.
    Polymorphic,
    TooLarge,
}

/// The equalities that hold at one point of a program.
#[derive(Clone, Copy, Default)]
pub struct Assumptions<'a> {
    /// Each replaces a rigid variable or a stuck family application.
    pub rewrites: &'a [(Type, Type)],
    /// Unknowns of a lower level cannot be solved. See Note [Untouchable unknowns].
    pub touchable_level: u32,
}

struct Unification<'a> {
    assumptions: Assumptions<'a>,
    budget: u32,
    deferred: Vec<(Type, Type)>,
}

impl Variables {
    /// Unifies with no assumptions. An equation that would have to be deferred is a clash.
    pub fn unify(&mut self, left: &Type, right: &Type) -> Result<(), Clash> {
        let deferred = self.unify_under(left, right, Assumptions::default())?;
        if deferred.is_empty() { Ok(()) } else { Err(Clash::Different) }
    }

    /// Returns the equations that cannot be decided yet.
    pub fn unify_under(
        &mut self,
        left: &Type,
        right: &Type,
        assumptions: Assumptions,
    ) -> Result<Vec<(Type, Type)>, Clash> {
        let mut state = Unification { assumptions, budget: MAX_TYPE_SIZE, deferred: Vec::new() };
        self.unify_within(left, right, &mut state).map(|()| state.deferred)
    }

    /// `ty`, resolved, with a head that no equation or assumption replaces.
    fn normalize_head(&self, ty: &Type, rewrites: &[(Type, Type)]) -> Type {
        let ty = self.resolve(ty);
        let may_change = self.family_arity(&ty).is_some() || !rewrites.is_empty() && ty.as_con().is_none();
        if may_change { self.normalize(&ty, rewrites) } else { ty }
    }

    fn unify_within(&mut self, left: &Type, right: &Type, state: &mut Unification) -> Result<(), Clash> {
        if !self.spend(&mut state.budget) {
            return Err(Clash::TooLarge);
        }
        let [left, right] = [left, right].map(|ty| self.normalize_head(ty, state.assumptions.rewrites));
        match (left.shape(), right.shape()) {
            (Shape::Forall(a, left), Shape::Forall(b, right)) => {
                let shared = [Type::var(self.fresh(a.name, u32::MAX, true))];
                self.unify_within(
                    &left.instantiate(&[*a], &shared),
                    &right.instantiate(&[*b], &shared),
                    state,
                )
            }
            (Shape::Apply(a, lefts), Shape::Apply(b, rights)) => {
                // `m x` against `Either e y` pairs `m` with `Either e`, and `x` with `y`.
                let count_free =
                    |ty, args: &[Type]| args.len().saturating_sub(self.family_arity(ty).unwrap_or(0));
                let paired = count_free(&left, lefts).min(count_free(&right, rights));
                let (left_rest, lefts) = lefts.split_at(lefts.len() - paired);
                let (right_rest, rights) = rights.split_at(rights.len() - paired);
                self.unify_heads((*a, left_rest), (*b, right_rest), state)?;
                lefts.iter().zip(rights).try_for_each(|(left, right)| self.unify_within(left, right, state))
            }
            _ if self.unknown_head(&left).or(self.unknown_head(&right)).is_some() => Err(Clash::Polymorphic),
            _ => Err(Clash::Different),
        }
    }

    fn unify_heads(
        &mut self,
        left: (Head, &[Type]),
        right: (Head, &[Type]),
        state: &mut Unification,
    ) -> Result<(), Clash> {
        if left == right {
            return Ok(());
        }
        let Assumptions { rewrites, touchable_level } = state.assumptions;
        let [left, right]: [Type; 2] =
            [left, right].map(|(head, args)| Shape::Apply(head, args.to_vec()).into());
        let unknown = |ty: &Type| super::as_var(ty).filter(|var| self.is_unknown(*var));
        let touchable = |ty: &Type| unknown(ty).filter(|var| self.level(*var) >= touchable_level);
        let (var, value) = match (touchable(&left), touchable(&right)) {
            // Solving the younger keeps chains of variables short.
            (Some(a), Some(b)) if a.id < b.id => (b, &left),
            (Some(a), _) => (a, &right),
            (_, Some(b)) => (b, &left),
            _ if [&left, &right]
                .iter()
                .any(|ty| unknown(ty).is_some() || self.family_arity(ty).is_some()) =>
            {
                state.deferred.push((left, right));
                return Ok(());
            }
            _ => return Err(Clash::Different),
        };
        let mut value = if rewrites.is_empty() { value.clone() } else { self.normalize(value, rewrites) };
        let mut prepared = self.prepare(var, &value, &mut { MAX_TYPE_SIZE });
        // The variable that causes the clash may be an argument that a family drops.
        if matches!(prepared, Err(Clash::Infinite | Clash::Escapes(_))) && self.mentions_family(&value) {
            value = self.normalize(&value, rewrites);
            prepared = self.prepare(var, &value, &mut { MAX_TYPE_SIZE });
            if prepared.is_err() && self.mentions_family(&value) {
                state.deferred.push((left, right));
                return Ok(());
            }
        }
        prepared?;
        self.slot_mut(var).value = Some(value);
        self.progress += 1;
        Ok(())
    }

    /// Checks that `ty` may stand in the solution of `unknown`, and gives its unknowns that level.
    fn prepare(&mut self, unknown: Var, ty: &Type, budget: &mut u32) -> Result<(), Clash> {
        if !self.spend(budget) {
            return Err(Clash::TooLarge);
        }
        let ty = self.resolve(ty);
        let Shape::Apply(head, args) = ty.shape() else { return Err(Clash::Polymorphic) };
        match *head {
            Head::Con(name) if name == QUALIFIED => return Err(Clash::Polymorphic),
            Head::Var(var) if var == unknown => return Err(Clash::Infinite),
            Head::Var(var) if self.level(var) > self.level(unknown) => {
                if !self.is_unknown(var) {
                    return Err(Clash::Escapes(var));
                }
                self.slot_mut(var).level = self.level(unknown);
            }
            _ => {}
        }
        args.iter().try_for_each(|arg| self.prepare(unknown, arg, budget))
    }
}
