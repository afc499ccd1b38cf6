//! Runs the simplifier over a whole program: callees before callers, each to a fixpoint.

use crate::arity::{Arities, Callee};
use crate::groups::{Group, components};
use crate::reduce::{Global, Globals, Unfolding};
use crate::rewrites::{Rewrite, Rewriter};
use crate::static_argument_transform;
use dictlab_core::*;
use rustc_hash::FxHashSet;
use std::rc::Rc;

/// In a larger recursive group, looking for the fewest loop breakers would take quadratic time.
const MAX_GROUP_SIZE: usize = 40;

/// Simplifies the `stale` definitions, and every one that uses a definition simplified here.
pub fn simplify_from(program: &mut Program, stale: impl IntoIterator<Item = Name>) {
    let declarations = program.declarations.clone();
    let mut stale: FxHashSet<Name> = stale.into_iter().collect();
    let mut globals = hide_unfoldings(program);
    for group in components(program.definitions.keys().copied(), |name| uses(program, name)) {
        let is_stale = |name: &Name| {
            stale.contains(name) || uses(program, *name).iter().any(|used| stale.contains(used))
        };
        let is_stale = group.members.iter().any(is_stale);
        let mut simplifier = Simplifier { declarations: &declarations, globals: &mut globals, program };
        if is_stale {
            stale.extend(&group.members);
            simplifier.group(&group);
        }
        simplifier.publish(&group.members);
    }
    program.prune();
}

/// Applies `rewrite` once to each definition, which must be in normal form, and inlines no global. It
/// shows what one rewrite does alone.
pub fn apply_rewrite(program: &mut Program, rewrite: Rewrite) {
    let globals = hide_unfoldings(program);
    for definition in program.definitions.values_mut() {
        let mut rewriter = Rewriter::new(&program.declarations, &globals, program.is_lazy, definition);
        rewriter.apply_first(&[rewrite]);
        rewriter.drop_dead_bindings();
    }
}

fn hide_unfoldings(program: &Program) -> Globals {
    let hide = |each: &Definition| Global {
        ty: each.ty.clone(),
        unfolding: Rc::new(Unfolding::hidden(&each.body)),
        never_returns: false,
    };
    program.definitions.values().map(|each| (each.name, hide(each))).collect()
}

/// The definitions that this one may come to call directly.
pub fn uses(program: &Program, name: Name) -> Vec<Name> {
    let mut used = Vec::new();
    program.definitions[&name].body.walk(&mut |node| match node {
        Expr::Global(name) => used.push(*name),
        Expr::Instance { instance, .. } => used.extend(&program.declarations.instances[instance].methods),
        _ => {}
    });
    used
}

pub fn direct_uses(definition: &Definition) -> Vec<Name> {
    let mut used = Vec::new();
    definition.body.walk(&mut |node| {
        if let Expr::Global(name) = node {
            used.push(*name);
        }
    });
    used
}

struct Simplifier<'a> {
    declarations: &'a Declarations,
    globals: &'a mut Globals,
    program: &'a mut Program,
}

impl Simplifier<'_> {
    fn group(&mut self, group: &Group<Name>) {
        // Through dictionaries, a definition's true callees show only once it has been simplified.
        for _ in 0..if group.is_recursive { 2 } else { 1 } {
            self.each_in_order(&group.members);
        }
        for _ in 0..3 {
            if !self.raise_arities(&group.members) {
                break;
            }
            self.each_in_order(&group.members);
        }
        let (mut was_split, loops_only) = (false, self.program.is_lifted);
        for name in &group.members {
            was_split |= static_argument_transform::split_if_useful(
                self.declarations,
                &mut self.program.definitions[name],
                loops_only,
            );
        }
        if was_split {
            self.each_in_order(&group.members);
        }
    }

    fn each_in_order(&mut self, members: &[Name]) {
        members.iter().for_each(|name| self.reveal(*name, false));
        for (name, may_inline) in self.inlining_order(members) {
            self.simplify_to_fixpoint(name);
            self.reveal(name, may_inline);
        }
    }

    /// Lets later definitions see these.
    fn publish(&mut self, members: &[Name]) {
        for (name, may_inline) in self.inlining_order(members) {
            self.reveal(name, may_inline);
            let never_returns = never_returns(self.globals, &self.program.definitions[&name]);
            self.globals.entry(name).and_modify(|global| global.never_returns = never_returns);
        }
    }

    fn reveal(&mut self, name: Name, may_inline: bool) {
        let Definition { body, inline, .. } = &self.program.definitions[&name];
        let unfolding = if may_inline {
            Unfolding::of(self.declarations, body, *inline)
        } else {
            Unfolding::hidden(body)
        };
        self.globals.entry(name).and_modify(|global| global.unfolding = Rc::new(unfolding));
    }

    /// Callees first. In each cycle one definition, the loop breaker, is not inlined, and comes last.
    fn inlining_order(&self, members: &[Name]) -> Vec<(Name, bool)> {
        let definitions = &self.program.definitions;
        let mut order = Vec::new();
        for Group { mut members, is_recursive } in
            components(members.iter().copied(), |name| direct_uses(&definitions[&name]))
        {
            if !is_recursive {
                order.push((members[0], true));
                continue;
            }
            let wants_inlining =
                |name: &Name| matches!(definitions[name].inline, Inline::Always | Inline::Branch);
            members.sort_by_cached_key(|name| (!wants_inlining(name), definitions[name].body.size()));
            let inlined = if members.len() > MAX_GROUP_SIZE {
                members.partition_point(wants_inlining)
            } else {
                members.len()
            };
            let breakers = members.split_off(inlined.min(members.len() - 1));
            order.extend(self.inlining_order(&members));
            order.extend(breakers.into_iter().map(|name| (name, false)));
        }
        order
    }

    fn raise_arities(&mut self, members: &[Name]) -> bool {
        let mut taken: Vec<(Name, Type, Expr)> = Vec::new();
        for name in members {
            let definition = &mut self.program.definitions[name];
            taken.push((*name, definition.ty.clone(), definition.body.take()));
        }
        let arity = |name| self.globals[&name].unfolding.arity;
        let mut arities = Arities::new(self.declarations, &arity);
        arities.raise_group(
            taken.iter_mut().map(|(name, ty, body)| (Callee::Global(*name), &*ty, body)).collect(),
        );
        taken.into_iter().for_each(|(name, _, body)| self.program.definitions[&name].body = body);
        arities.changed
    }

    fn simplify_to_fixpoint(&mut self, name: Name) {
        let (is_lazy, definition) = (self.program.is_lazy, &mut self.program.definitions[&name]);
        Rewriter::new(self.declarations, self.globals, is_lazy, definition).simplify_to_fixpoint();
    }
}

/// Whether every way out is a failure. An endless loop alone does not count: it may be printing.
fn never_returns(globals: &Globals, definition: &Definition) -> bool {
    let (mut fails, mut returns) = (false, false);
    definition.body.inner().each_leaf(&mut |leaf| match leaf {
        Expr::Fail { .. } | Expr::Prim { prim: Prim::Raise, .. } => fails = true,
        Expr::Global(name) if globals[name].never_returns && globals[name].unfolding.arity == 0 => {
            fails = true
        }
        Expr::Jump { .. } => {}
        _ => returns = true,
    });
    fails && !returns
}
