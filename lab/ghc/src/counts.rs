//! Attributes the counters of the optimised program to definitions in the source.
//!
//! The optimiser splits a definition into workers (`$wf`), specialisations (`$sf`, possibly in another
//! module) and floated bindings (`lvl`, `poly_go`). The first two are recognised by name. A floated binding
//! belongs to the nearest recognised binding that refers to it.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use crate::program::{
    DefinitionId, DefinitionKind, ENTRY_MODULE, InstantiationId, ModuleId, Program, ResolveLocation,
};
use crate::tables::{BindingRow, SiteKind, SiteRow, SiteTable};

/// One run of an instrumented build.
#[derive(Clone, Default)]
pub struct RunCounts {
    pub allocated_bytes: u64,
    pub functions: BTreeMap<DefinitionId, FunctionCounts>,
}

#[derive(Clone, Default)]
pub struct FunctionCounts {
    pub overloaded_calls: u64,
    pub received_calls: u64,
    pub unknown_calls: u64,
    pub rational_conversions: u64,
    /// Divides `overloaded_calls`.
    pub callees: BTreeMap<CallTarget, u64>,
    /// The modules whose code holds its counters.
    pub modules: BTreeSet<ModuleId>,
    /// Calls ran in a specialisation that is still polymorphic, which is what SpecConstr makes.
    pub has_spec_constr_copy: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum CallTarget {
    /// The name is unknown if the method was selected before the call.
    Method(Option<String>),
    Local(DefinitionId),
    /// A function that is local to the caller.
    Nested,
    Dependency {
        name: String,
        unit: String,
        has_unfolding: bool,
    },
}

/// About the time of one indirect call, in bytes allocated.
const BYTES_PER_CALL: u64 = 32;
/// A dependency has no counters, so a call that passes it a dictionary is assumed to cause this many more.
const CALLS_PER_DEPENDENCY_CALL: u64 = 16;

impl FunctionCounts {
    /// The calls that a specialisation or an inlining could remove.
    pub fn get_weight(&self) -> u64 {
        let dependencies =
            self.callees.iter().filter(|(target, _)| matches!(target, CallTarget::Dependency { .. }));
        let uncounted_calls = CALLS_PER_DEPENDENCY_CALL * dependencies.map(|(_, calls)| calls).sum::<u64>();
        self.overloaded_calls.max(self.received_calls)
            + uncounted_calls
            + self.unknown_calls
            + self.rational_conversions
    }
}

impl RunCounts {
    pub fn new(
        program: &Program,
        tables: &BTreeMap<String, SiteTable>,
        counters: &BTreeMap<String, Vec<u64>>,
        resolve_location: ResolveLocation,
        allocated_bytes: u64,
    ) -> RunCounts {
        let attribution = Attribution::new(program, tables, resolve_location);
        let mut functions: BTreeMap<DefinitionId, FunctionCounts> = BTreeMap::new();
        for (&module, (table, owners)) in &attribution.modules {
            let counters = counters.get(&program[module].key).into_iter().flatten();
            for (site, &count) in table.sites.iter().zip(counters).filter(|(_, count)| **count > 0) {
                let Some(owner) = owners[site.binding] else { continue };
                let counts = functions.entry(owner).or_default();
                counts.modules.insert(module);
                let target = match site.kind {
                    SiteKind::Unknown => {
                        counts.unknown_calls += count;
                        continue;
                    }
                    SiteKind::Rational => {
                        counts.rational_conversions += count;
                        continue;
                    }
                    SiteKind::Method => {
                        let is_selector = !site.callee_module.is_empty() && site.callee_binding.is_none();
                        CallTarget::Method(is_selector.then(|| site.callee.clone()))
                    }
                    SiteKind::Dictionary => attribution.resolve_callee(module, site),
                };
                let binding = &table.bindings[site.binding];
                counts.has_spec_constr_copy |=
                    binding.is_polymorphic && binding.name.contains("$s") && program[owner].module == module;
                counts.overloaded_calls += count;
                *counts.callees.entry(target.clone()).or_default() += count;
                if let CallTarget::Local(callee) = target {
                    functions.entry(callee).or_default().received_calls += count;
                }
            }
        }
        RunCounts { allocated_bytes, functions }
    }

    /// The overloaded callees of `id` that have no counts. Either they never ran, or GHC inlined or
    /// specialised them, and then `id` has the counts of what remains.
    pub fn list_absent_callees(&self, program: &Program, id: DefinitionId) -> Vec<InstantiationId> {
        let mut callees = program.list_overloaded_callees(id);
        callees.retain(|(callee, _)| !self.functions.contains_key(callee));
        callees
    }

    /// A deterministic proxy for time. Allocation covers the work in dependencies, which have no counters.
    pub fn get_overhead(&self) -> u64 {
        let calls = self.functions.values().map(|counts| counts.overloaded_calls + counts.unknown_calls);
        calls.sum::<u64>() + self.allocated_bytes / BYTES_PER_CALL
    }
}

struct Attribution<'a> {
    program: &'a Program,
    /// Each module's table, and the definition that owns each of its bindings.
    modules: BTreeMap<ModuleId, (&'a SiteTable, Vec<Option<DefinitionId>>)>,
    by_name: BTreeMap<&'a str, Vec<DefinitionId>>,
}

impl<'a> Attribution<'a> {
    fn new(
        program: &'a Program,
        tables: &'a BTreeMap<String, SiteTable>,
        resolve_location: ResolveLocation,
    ) -> Self {
        let mut attribution = Attribution { program, modules: BTreeMap::new(), by_name: BTreeMap::new() };
        for id in program.list_ids().filter(|&id| program[id].kind != DefinitionKind::Generated) {
            attribution.by_name.entry(&program[id].core_name).or_default().push(id);
        }
        for module in program.list_module_ids().filter(|&module| program[module].name != ENTRY_MODULE) {
            let Some(table) = tables.get(&program[module].key) else { continue };
            let recognize = |binding: &BindingRow| {
                let line =
                    binding.location.as_ref().map(|location| resolve_location(&program[module], location).1);
                attribution.recognize_binding(module, &binding.name, line)
            };
            let mut owners: Vec<Option<DefinitionId>> = table.bindings.iter().map(recognize).collect();
            // An instance refers to the floated bindings of all its methods, so it claims last.
            for is_claimant in [|kind| kind != DefinitionKind::Instance, |_| true] {
                let has_claimant =
                    |&index: &usize| owners[index].is_some_and(|id| is_claimant(program[id].kind));
                let mut queue: VecDeque<usize> = (0..owners.len()).filter(has_claimant).collect();
                while let Some(referrer) = queue.pop_front() {
                    for &reference in &table.bindings[referrer].references {
                        if owners[reference].is_none() {
                            owners[reference] = owners[referrer];
                            queue.push_back(reference);
                        }
                    }
                }
            }
            // Only a rewrite rule refers to what remains. No count may be lost, so it goes to the module.
            let first = program.list_ids().find(|&id| program[id].module == module && program[id].line > 0);
            owners.iter_mut().for_each(|owner| *owner = owner.or(first));
            attribution.modules.insert(module, (table, owners));
        }
        attribution
    }

    /// The definition from which a binding of `module` was derived, judged by its name and `line`.
    fn recognize_binding(
        &self,
        module: ModuleId,
        binding_name: &str,
        line: Option<u32>,
    ) -> Option<DefinitionId> {
        let stem = strip_derived_prefixes(binding_name);
        // GHC appends digits to distinguish names that collide.
        let shortest = if stem == binding_name && !stem.starts_with('$') {
            stem.len()
        } else {
            stem.trim_end_matches(|character: char| character.is_ascii_digit()).len()
        };
        let namesakes = (shortest..=stem.len()).rev().filter_map(|length| self.by_name.get(&stem[..length]));
        let matches = namesakes.flatten().copied().filter(|&id| {
            let definition = &self.program[id];
            match definition.module == module {
                true => {
                    binding_name == definition.core_name && definition.kind == DefinitionKind::Function
                        || line.is_none_or(|line| line == definition.line) && stem != binding_name
                        || line == Some(definition.line)
                }
                false => binding_name.contains("$s") && definition.is_overloaded(),
            }
        });
        matches.min_by_key(|&id| {
            let instance = self.program[id].instance.map(|instance| &*self.program[instance].core_name);
            (!instance.is_some_and(|name| binding_name.contains(name)), self.program[id].module != module)
        })
    }

    fn resolve_callee(&self, module: ModuleId, site: &SiteRow) -> CallTarget {
        let home = self.modules.iter().find(|(id, _)| match site.callee_binding {
            Some(_) => **id == module,
            None => {
                self.program[**id].name == site.callee_module && self.program[**id].unit == site.callee_unit
            }
        });
        match home {
            Some((_, (table, owners))) => {
                let index = site
                    .callee_binding
                    .or_else(|| table.bindings.iter().position(|row| row.name == site.callee));
                index.and_then(|index| owners[index]).map_or(CallTarget::Nested, CallTarget::Local)
            }
            None if site.callee_module.is_empty() => CallTarget::Nested,
            None => CallTarget::Dependency {
                name: format!(
                    "{}.{}",
                    site.callee_module,
                    strip_derived_prefixes(&site.callee).trim_prefix("$c")
                ),
                unit: site.callee_unit.clone(),
                has_unfolding: site.callee_has_unfolding,
            },
        }
    }
}

/// `main_$s$wexec` becomes `exec`, and `$fNumPair_$c+` becomes `$c+`.
fn strip_derived_prefixes(name: &str) -> &str {
    let mut stem = name.rfind("_$").map_or(name, |index| &name[index + 1..]);
    while let Some(rest) = stem.strip_prefix("$w").or_else(|| stem.strip_prefix("$s")) {
        stem = rest;
    }
    stem
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn strips_the_prefixes_that_the_optimiser_adds() {
        let names = ["main_$s$wexec", "$s$fNumPair_$c+", "$w$ssort_by", "$>", "poly_go"];
        assert_eq!(names.map(strip_derived_prefixes), ["exec", "$c+", "sort_by", "$>", "poly_go"]);
    }
}
