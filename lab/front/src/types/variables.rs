//! The type variables that inference makes.
//!
//! Note [Levels]
//! A level counts the enclosing places that bind type variables: signatures, bindings whose type is
//! being inferred, and existential patterns. An unknown has the level of the outermost type in which
//! it occurs. So a binding may generalise exactly the unknowns of a deeper level than its own, and a
//! rigid variable escapes its scope exactly if it is put into an unknown of a shallower level.

use dictlab_core::{Family, FamilyKind, Head, Name, Shape, Type, Var, known};
use rustc_hash::FxHashMap;
use std::cell::Cell;

/// The most nodes that a type may have, written out.
pub const MAX_TYPE_SIZE: u32 = 10_000;

/// Ids from here index the table. Those below are bound by a `forall` or a declaration.
const FIRST_ID: u64 = 1 << 39;

#[derive(Default)]
pub struct Variables {
    slots: Vec<Slot>,
    bound_count: u64,
    /// How many unknowns have been solved: when it stands still, nothing new is known.
    pub progress: u64,
    /// Set when a type passes [`MAX_TYPE_SIZE`].
    pub overflowed: Cell<bool>,
    /// Set when the reduction of a family passes its limits.
    pub diverged: Cell<bool>,
    /// The families in scope, which decide when two types are equal.
    pub families: FxHashMap<Name, Family>,
}

pub struct Slot {
    pub name: Name,
    pub level: u32,
    /// It stands for any type, so it equals only itself. Otherwise it is an unknown.
    pub rigid: bool,
    pub value: Option<Type>,
}

impl Variables {
    /// A variable for a `forall` or a declaration to bind.
    pub fn bound(&mut self, name: Name) -> Var {
        self.bound_count += 1;
        Var { id: self.bound_count, name }
    }

    pub fn fresh(&mut self, name: Name, level: u32, rigid: bool) -> Var {
        self.slots.push(Slot { name, level, rigid, value: None });
        Var { id: FIRST_ID + self.slots.len() as u64 - 1, name }
    }

    pub fn slot(&self, var: Var) -> Option<&Slot> {
        self.slots.get(var.id.checked_sub(FIRST_ID)? as usize)
    }

    pub fn slot_mut(&mut self, var: Var) -> &mut Slot {
        &mut self.slots[(var.id - FIRST_ID) as usize]
    }

    pub fn is_unknown(&self, var: Var) -> bool {
        self.slot(var).is_some_and(|slot| !slot.rigid)
    }

    pub fn level(&self, var: Var) -> u32 {
        self.slot(var).map_or(0, |slot| slot.level)
    }

    pub fn name(&self, var: Var) -> Name {
        self.slot(var).map_or(var.name, |slot| slot.name)
    }

    /// The unknown at the head of a resolved type.
    pub fn unknown_head(&self, ty: &Type) -> Option<Var> {
        match ty.shape() {
            Shape::Apply(Head::Var(var), _) if self.is_unknown(*var) => Some(*var),
            _ => None,
        }
    }

    /// `ty`, with a solved variable at its head replaced.
    pub fn resolve(&self, ty: &Type) -> Type {
        let mut ty = ty.clone();
        while let Shape::Apply(Head::Var(var), args) = ty.shape()
            && let Some(value) = self.slot(*var).and_then(|slot| slot.value.as_ref())
        {
            ty = value.apply(args);
        }
        ty
    }

    pub fn find_type_family(&self, name: Name) -> Option<&Family> {
        self.families.get(&name).filter(|family| family.kind != FamilyKind::Data)
    }

    /// The arity of the type family at the head of a resolved type.
    pub fn family_arity(&self, ty: &Type) -> Option<usize> {
        self.find_type_family(ty.as_con()?.0).map(|family| family.arity)
    }

    pub fn mentions_family(&self, ty: &Type) -> bool {
        let (mut pending, mut budget) = (vec![ty.clone()], 0..MAX_TYPE_SIZE);
        while let Some(ty) = budget.next().and(pending.pop()).map(|ty| self.resolve(&ty)) {
            match ty.shape() {
                _ if self.family_arity(&ty).is_some() => return true,
                Shape::Apply(_, args) => pending.extend_from_slice(args),
                Shape::Forall(_, body) => pending.push(body.clone()),
            }
        }
        false
    }

    /// `ty` expanded, with its families reduced and the assumed equalities `rewrites` applied.
    pub fn normalize(&self, ty: &Type, rewrites: &[(Type, Type)]) -> Type {
        let ty = self.expand(ty);
        if self.diverged.get() || rewrites.is_empty() && !self.mentions_family(&ty) {
            return ty;
        }
        let normal = dictlab_core::normalize(&ty, &|name| self.find_type_family(name), rewrites);
        self.diverged.set(normal.is_err());
        normal.unwrap_or(ty)
    }

    /// `ty`, with every solved variable replaced. A type that is too large is cut short.
    pub fn expand(&self, ty: &Type) -> Type {
        let mut budget = MAX_TYPE_SIZE;
        self.expand_within(ty, &mut budget)
    }

    fn expand_within(&self, ty: &Type, budget: &mut u32) -> Type {
        if !self.spend(budget) {
            return super::named(known::UNIT);
        }
        let ty = self.resolve(ty);
        match ty.shape() {
            Shape::Apply(_, args) if args.is_empty() => ty,
            Shape::Apply(head, args) => {
                Shape::Apply(*head, args.iter().map(|arg| self.expand_within(arg, budget)).collect()).into()
            }
            Shape::Forall(var, body) => Type::forall(*var, self.expand_within(body, budget)),
        }
    }

    /// Pays for one node of a traversal. Sharing makes a huge type cheap to build but dear to walk.
    pub(super) fn spend(&self, budget: &mut u32) -> bool {
        *budget = budget.saturating_sub(1);
        self.overflowed.set(self.overflowed.get() || *budget == 0);
        *budget > 0
    }

    /// `ty` when inference is over: an unknown that nothing has fixed can be any type, so it is `()`.
    pub fn finish(&self, ty: &Type) -> Type {
        self.expand(ty).substitute_with(&|var| self.is_unknown(var).then(|| super::named(known::UNIT)))
    }

    /// The variables still open in `ty`, unknown or rigid, in order of appearance.
    pub fn open_variables(&self, ty: &Type) -> Vec<Var> {
        super::free_variables([&self.expand(ty)])
    }
}
