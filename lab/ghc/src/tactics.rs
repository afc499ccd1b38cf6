//! Chooses the edits to try for a hot function.
//!
//! Whether an edit works depends on the whole optimiser, so it cannot be predicted. The backend profiles
//! again after each round of edits, and a function that is still hot gets the next tier:
//!
//! | tier | for the function and each overloaded caller on its paths |
//! |---|---|
//! | 1 | SPECIALIZE if the types are few and in scope, or else INLINABLE |
//! | 2 | both, with the imports that SPECIALIZE needs |
//! | 3 | INLINE; for a callee in a dependency, its unfolding and `-fspecialise-aggressively` |
//! | 4 | `-flate-specialise` where the dictionary is supplied |

use std::collections::{BTreeMap, BTreeSet};

use crate::counts::{CallTarget, FunctionCounts, RunCounts};
use crate::diagnosis::calls_function_parameter;
use crate::program::{DefinitionId, DefinitionKind, InstantiationId, ModuleId, Program};
use crate::tables::InlinePragma;
use crate::types::Type;

/// At more types than this, one INLINABLE is preferred to a SPECIALIZE for each.
const MAX_SPECIALIZATIONS: usize = 3;
const MAX_INLINED_CALLEES: usize = 6;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tactic {
    /// Of a function or an instance.
    Specialize(InstantiationId),
    Inlinable(DefinitionId),
    Inline(DefinitionId),
    ModuleFlag(ModuleId, ModuleFlag),
    /// A `package` stanza for the dependency with this unit id.
    ExposeUnfoldings(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ModuleFlag {
    NoSpecConstr,
    SpecializeAggressively,
    LateSpecialize,
}

impl Tactic {
    /// The definition that a pragma stands beside.
    pub fn get_definition(&self) -> Option<DefinitionId> {
        match *self {
            Tactic::Specialize((id, _)) | Tactic::Inlinable(id) | Tactic::Inline(id) => Some(id),
            Tactic::ModuleFlag(..) | Tactic::ExposeUnfoldings(_) => None,
        }
    }
}

/// The tactics for one hot function.
pub struct Tiers<'a> {
    program: &'a Program,
    run: &'a RunCounts,
    id: DefinitionId,
    counts: &'a FunctionCounts,
    /// The overloaded definitions that pass it dictionaries, and itself, with their instantiations.
    chain: BTreeMap<DefinitionId, Vec<InstantiationId>>,
    /// The modules of the monomorphic definitions that supply those dictionaries.
    suppliers: BTreeSet<ModuleId>,
}

impl<'a> Tiers<'a> {
    pub fn new(program: &'a Program, run: &'a RunCounts, id: DefinitionId) -> Tiers<'a> {
        let counts = &run.functions[&id];
        let mut tiers =
            Tiers { program, run, id, counts, chain: BTreeMap::new(), suppliers: BTreeSet::new() };
        // Specialisation does not remove calls of function parameters.
        if 10 * counts.overloaded_calls.max(counts.received_calls) + 10 * counts.rational_conversions
            < counts.unknown_calls
        {
            return tiers;
        }
        // A callee that is inlined after the specialiser has run brings its dictionary calls with it.
        let mut start = program.list_instantiations(id);
        let local_calls: u64 = counts
            .callees
            .iter()
            .filter(|(target, _)| matches!(target, CallTarget::Local(_)))
            .map(|(_, calls)| calls)
            .sum();
        if !program[id].is_overloaded() && 2 * local_calls < counts.overloaded_calls {
            start.extend(run.list_absent_callees(program, id).into_iter().take(MAX_INLINED_CALLEES));
        }
        for instantiation in program.trace_dictionaries(start) {
            let (definition, types) =
                (&program[instantiation.0], &program.get_instantiation(instantiation).types);
            let is_existential =
                !definition.is_specializable(types) && types.iter().any(|ty| ty.contains(&Type::Existential));
            if !definition.is_overloaded() {
                tiers.suppliers.insert(definition.module);
            } else if definition.kind != DefinitionKind::Generated && !is_existential {
                tiers.chain.entry(instantiation.0).or_default().push(instantiation);
            }
        }
        tiers
    }

    /// `is_in_scope` says whether a SPECIALIZE pragma can be written without new imports.
    pub fn list_tiers(&self, is_in_scope: &dyn Fn(InstantiationId) -> bool) -> [Vec<Tactic>; 4] {
        let has_dictionaries = !self.chain.is_empty() || !self.program[self.id].is_overloaded();
        let late_modules =
            self.suppliers.iter().filter(|_| has_dictionaries && self.counts.overloaded_calls > 0);
        [
            self.list_preferred_pragmas(is_in_scope),
            self.chain.keys().flat_map(|&id| self.list_all_pragmas(id)).collect(),
            self.list_inlining_tactics(),
            late_modules.map(|&module| Tactic::ModuleFlag(module, ModuleFlag::LateSpecialize)).collect(),
        ]
    }

    fn list_specializations(&self, id: DefinitionId) -> Vec<InstantiationId> {
        let definition = &self.program[id];
        let takes_pragma = match definition.kind {
            DefinitionKind::Function => definition.pragma != InlinePragma::Inline,
            kind => kind == DefinitionKind::Instance,
        };
        let mut instantiations = self.chain.get(&id).filter(|_| takes_pragma).cloned().unwrap_or_default();
        instantiations
            .retain(|&each| definition.is_specializable(&self.program.get_instantiation(each).types));
        if instantiations.len() > MAX_SPECIALIZATIONS { Vec::new() } else { instantiations }
    }

    fn list_preferred_pragmas(&self, is_in_scope: &dyn Fn(InstantiationId) -> bool) -> Vec<Tactic> {
        let is_specialized = |id: DefinitionId| {
            let specializations = self.list_specializations(id);
            self.chain.get(&id) == Some(&specializations) && specializations.into_iter().all(is_in_scope)
        };
        let mut tactics = Vec::new();
        for (&id, instantiations) in &self.chain {
            let definition = &self.program[id];
            // GHC specialises a function for the specialised callers in its own module, and a method with its instance.
            let follows_callers = |&instantiation: &InstantiationId| {
                self.program.get_instantiation(instantiation).callers.iter().all(|&(caller, _)| {
                    self.program[caller].module == definition.module && is_specialized(caller)
                })
            };
            let follows_instance = definition.instance.is_some_and(|instance| {
                is_specialized(instance)
                    && self.program[instance].constraints.len() == definition.constraints.len()
            });
            if definition.pragma == InlinePragma::Inlinable {
                tactics.extend(
                    self.disable_spec_constr(id).filter(|_| {
                        self.chain.keys().all(|&id| self.program[id].pragma != InlinePragma::None)
                    }),
                );
            } else if is_specialized(id) {
                let needed = instantiations.iter().filter(|each| !follows_callers(each));
                tactics.extend(needed.copied().map(Tactic::Specialize));
            } else if !follows_instance {
                tactics.extend(self.make_inlinable(id));
            }
        }
        tactics
    }

    fn list_all_pragmas(&self, id: DefinitionId) -> Vec<Tactic> {
        let specializations = self.list_specializations(id).into_iter().map(Tactic::Specialize);
        specializations.chain(self.make_inlinable(id)).chain(self.disable_spec_constr(id)).collect()
    }

    fn make_inlinable(&self, id: DefinitionId) -> Vec<Tactic> {
        if !self.program[id].accepts_inlinable() {
            return Vec::new();
        }
        [Tactic::Inlinable(id)].into_iter().chain(self.disable_spec_constr(id)).collect()
    }

    /// A call that is rewritten to a SpecConstr copy is never specialised, whatever the pragmas say.
    fn disable_spec_constr(&self, id: DefinitionId) -> Option<Tactic> {
        let has_copy = self.run.functions.get(&id).is_some_and(|counts| counts.has_spec_constr_copy);
        has_copy.then_some(Tactic::ModuleFlag(self.program[id].module, ModuleFlag::NoSpecConstr))
    }

    fn list_inlining_tactics(&self) -> Vec<Tactic> {
        let definition = &self.program[self.id];
        let is_inlinable = matches!(definition.pragma, InlinePragma::None | InlinePragma::Inlinable)
            && definition.kind != DefinitionKind::Instance
            && definition.uses.iter().all(|(callee, _)| *callee != self.id);
        let benefits =
            calls_function_parameter(self.program, self.id, self.counts) || self.chain.contains_key(&self.id);
        let mut tactics = Vec::from_iter((is_inlinable && benefits).then_some(Tactic::Inline(self.id)));
        for (target, calls) in &self.counts.callees {
            if let CallTarget::Dependency { unit, has_unfolding, .. } = target
                && 5 * calls >= self.counts.overloaded_calls
                && (!definition.is_overloaded() || self.chain.contains_key(&self.id))
            {
                tactics.extend((!has_unfolding).then(|| Tactic::ExposeUnfoldings(unit.clone())));
                let modules = self.counts.modules.iter();
                tactics.extend(
                    modules.map(|&module| Tactic::ModuleFlag(module, ModuleFlag::SpecializeAggressively)),
                );
            }
        }
        tactics
    }
}
