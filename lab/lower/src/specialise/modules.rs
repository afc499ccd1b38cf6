//! What a policy that compiles modules apart needs: rules, and facts about each function's module.
//!
//! Note [Automatic rules]
//! When GHC specialises a function for a use in its own module, it exports a rule for that specialisation,
//! as for a SPECIALIZE pragma:
//!
//! ```text
//! module Lib where                           module Main where
//! f :: Num a => a -> a                       main = print (f (3 :: Int))     -- calls f@Int
//! g :: Int -> Int; g n = f n + 1
//! ```
//!
//! So each imported module's exports and pragmas are specialised before the entry, even if the program
//! does not use them. What it does not use is not built, and adds no bytes.

use super::ghc::estimate_unfolding_size;
use super::template::{Fixing, Template};
use super::{Candidate, Chain, Function, Rule, Specialiser};
use dictlab_core::*;
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// How many times each global is mentioned.
pub fn count_uses(definitions: &OrderedMap<Name, Definition>) -> FxHashMap<Name, usize> {
    let mut counts = FxHashMap::default();
    for definition in definitions.values() {
        definition.body.walk(&mut |node| {
            if let Expr::Global(name) = node {
                *counts.entry(*name).or_default() += 1;
            }
        });
    }
    counts
}

impl Specialiser<'_> {
    pub(super) fn add_rule(&mut self, pragma: &SpecializePragma) {
        let Some((function, template)) = Template::of_pragma(pragma).filter(|(_, each)| !each.is_generic())
        else {
            return;
        };
        // A rule inherits its function's phase, which for NOINLINE is never.
        let is_active = pragma.has_phase || self.generic[&function].inline != Inline::Never;
        if !is_active || !self.program.get_flags(pragma.module).optimises {
            return;
        }
        let requester = Chain::start(Function::Local(Var::fresh("")), pragma.module);
        let copy = self.specialise_function(function, &template, false, &requester);
        let rewritten = Expr::call(Expr::Global(copy), arguments(&template.params), Span::default());
        let text =
            [pragma.usage.inner(), &rewritten].map(|side| self.declarations.show_expr(side)).join(" = ");
        self.program.kept.push(copy);
        let rule = Rule { text, copy, span: pragma.span, fired: Vec::new() };
        self.rules.push(PragmaRule { function, module: pragma.module, template, rule });
    }

    /// Whether a rule that `home` defines can fire while `module` is compiled.
    pub(super) fn sees_rules_of(&self, module: Name, home: Name) -> bool {
        self.program.get_flags(module).optimises
            && (module == home || self.program.get_flags(home).exports_unfoldings())
    }

    pub(super) fn has_automatic_rule(&self, callee: &Definition, args: &[Arg]) -> bool {
        self.automatic_rules.get(&callee.name).is_some_and(|keys| {
            let (template, _) =
                Template::of(self.declarations, self.policy, &callee.ty, args, Fixing::Everything);
            keys.contains(&template.key())
        })
    }

    /// Specialises what the imported modules contain: see Note [Automatic rules].
    pub(super) fn visit_imported_modules(&mut self) {
        let copies = self.rules.iter().map(|rule| rule.rule.copy);
        let mut reached: OrderedSet<Name> =
            copies.chain(self.program.module_exports.iter().copied()).collect();
        let mut index = 0;
        while let Some(&name) = reached.get_index(index) {
            index += 1;
            let Some(definition) = self.take_specialised(name) else { continue };
            if self.program.user_modules.contains(&definition.module) {
                definition.body.walk(&mut |node| {
                    if let Expr::Global(callee) = node {
                        reached.insert(*callee);
                    }
                });
            }
            self.visited.insert(name, definition);
        }
    }

    /// The call of the top-level function `name` with the leading `args`, as a policy sees it.
    pub(super) fn describe_call(
        &mut self,
        name: Name,
        args: &[Arg],
        chain: &Rc<Chain>,
    ) -> Candidate<'static> {
        let (callee, is_overloaded) = (&self.generic[&name], values(args).count() > 0);
        let mut candidate = Candidate::new(chain.module, is_overloaded, self.program.get_flags(chain.module));
        candidate.callee_flags = self.program.get_flags(callee.module);
        if is_overloaded && self.policy.compiles_modules_apart() {
            let find_single_use = |used: Name| {
                self.generic.get(&used).filter(|definition| {
                    self.program.user_modules.contains(&definition.module)
                        && definition.module == callee.module
                        && definition.inline != Inline::Never
                        && self.use_counts.get(&used) == Some(&1)
                        && !self.program.module_exports.contains(&used)
                })
            };
            let measure =
                || (calls_itself(&self.generic, callee), estimate_unfolding_size(callee, &find_single_use));
            (candidate.is_recursive, candidate.unfolding_size) =
                *self.unfoldings.entry(name).or_insert_with(measure);
            // The library stands for `base`, which has INLINE on more of its small functions.
            if !self.program.user_modules.contains(&callee.module) {
                candidate.unfolding_size /= 2;
            }
            let mut instances = values(args).filter_map(|dictionary| match dictionary {
                Expr::Instance { types, .. } => Some(types),
                _ => None,
            });
            candidate.has_only_open_dictionaries = instances.clone().next().is_some()
                && instances.all(|types| !types.iter().all(Type::is_closed));
        }
        candidate
    }
}

/// The rule of a SPECIALIZE pragma in `module`, for the calls of `function` that fit `template`.
pub struct PragmaRule {
    pub function: Name,
    pub module: Name,
    pub template: Template,
    pub rule: Rule,
}

/// Imports have no cycles, so the search stays in the function's module.
fn calls_itself(definitions: &OrderedMap<Name, Definition>, function: &Definition) -> bool {
    let (mut reached, mut unvisited) = (OrderedSet::default(), vec![function]);
    while let Some(caller) = unvisited.pop().filter(|_| !reached.contains(&function.name)) {
        caller.body.walk(&mut |node| {
            if let Expr::Global(callee) = node
                && reached.insert(*callee)
            {
                unvisited.extend(definitions.get(callee).filter(|callee| callee.module == function.module));
            }
        });
    }
    reached.contains(&function.name)
}
