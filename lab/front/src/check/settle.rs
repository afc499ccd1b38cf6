//! Takes back the generalisation of local bindings that did not need it.
//!
//! Note [Used at one type]
//! Haskell generalises `go` in `total = go 0 where go acc = ...`, so it would take a `Num`
//! dictionary that the author never asked for, and strategies that make no copies would be blamed
//! for its cost. So once the module is solved, a local binding with no signature whose uses all give
//! it the same types is defined at those types, provided that they are in scope where it stands.

use super::Checker;
use crate::term::Id;
use crate::typed::{Arg, Evidence, EvidenceId, Group, Typed};
use dictlab_core::Type;

/// The most nodes in one binding's types, and in its dictionaries. Writing them out at every use
/// could double their size at each binding of a chain.
const MAX_SETTLED_SIZE: u32 = 500;

impl Checker<'_> {
    /// Notes how a call instantiates its head, if that is a generalised local.
    pub(super) fn note_use(&mut self, head: &Typed, args: &[Arg]) {
        let Typed::Var(Id::Local(var)) = head else { return };
        let Some(id) = self.output.solution.group_of.get(var) else { return };
        let group = &mut self.locals.groups[id.0];
        let (mut types, mut dictionaries) = (Vec::new(), Vec::new());
        for arg in args.iter().take(group.variables.len() + group.dictionaries.len()) {
            match arg {
                Arg::Type(ty) => types.push(ty.clone()),
                Arg::Value(Typed::Dictionary(id)) => dictionaries.push(*id),
                Arg::Value(_) => {}
            }
        }
        group.uses.push((types, dictionaries));
    }

    pub(super) fn settle_local_groups(&mut self) {
        // Users go first: settling one can make its uses of another agree.
        for id in std::mem::take(&mut self.locals.generalised).into_iter().rev() {
            let group = &self.locals.groups[id.0];
            if !self.is_used_at_one_type(group) {
                continue;
            }
            let (types, dictionaries) = &group.uses[0];
            for (var, ty) in group.variables.iter().zip(types) {
                self.solver.variables.slot_mut(*var).value = Some(self.solver.variables.expand(ty));
            }
            for ((_, parameter), argument) in group.dictionaries.iter().zip(dictionaries) {
                self.solver.evidence[parameter.0] = Evidence::Same(self.source_of(*argument));
            }
            self.locals.groups[id.0].settled = true;
        }
    }

    fn is_used_at_one_type(&self, group: &Group) -> bool {
        let Some(((types, dictionaries), others)) = group.uses.split_first() else { return false };
        let finished =
            |types: &[Type]| types.iter().map(|ty| self.solver.variables.finish(ty)).collect::<Vec<_>>();
        let types = finished(types);
        let mut budget = MAX_SETTLED_SIZE;
        others.iter().all(|(other, _)| finished(other) == types)
            && types.iter().map(Type::size).sum::<u32>() <= MAX_SETTLED_SIZE
            && types.iter().all(|ty| self.type_is_in_scope(ty, group.level))
            && dictionaries.iter().all(|id| self.evidence_can_move(*id, group.level, &mut budget))
    }

    fn type_is_in_scope(&self, ty: &Type, level: u32) -> bool {
        let in_scope =
            |var| self.solver.variables.is_unknown(var) || self.solver.variables.level(var) <= level;
        self.solver.variables.open_variables(ty).into_iter().all(in_scope)
    }

    fn evidence_can_move(&self, id: EvidenceId, level: u32, budget: &mut u32) -> bool {
        *budget = budget.saturating_sub(1);
        match &self.solver.evidence[id.0] {
            _ if *budget == 0 => false,
            Evidence::Pending | Evidence::Cast { .. } => false,
            Evidence::Given(_, bound_at) => *bound_at <= level,
            Evidence::Superclass { of: other, .. } | Evidence::Same(other) => {
                self.evidence_can_move(*other, level, budget)
            }
            Evidence::Instance { types, context, .. } => {
                types.iter().all(|ty| self.type_is_in_scope(ty, level))
                    && context.iter().all(|id| self.evidence_can_move(*id, level, budget))
            }
        }
    }

    /// Skips the links that only pass a dictionary on, so that they form no long chains.
    fn source_of(&self, mut id: EvidenceId) -> EvidenceId {
        while let Evidence::Same(other) = self.solver.evidence[id.0] {
            id = other;
        }
        id
    }
}
