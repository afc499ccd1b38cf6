//! What a profile needs to tell a generic function's uses apart: a specialisation for each type, which still
//! takes its dictionary and so still makes the calls that a true specialisation would save.
//!
//! ```text
//! … total @Int Num[Int] xs …   ==>   … total@Int Num[Int] xs …
//! ```

use super::Specialiser;
use dictlab_core::*;

/// Empty unless the policy decided on `Decision::Split`.
#[derive(Clone, Debug, Default)]
pub struct Survey {
    pub splits: Vec<Split>,
    /// Each caller and callee that the entry reaches.
    pub calls: Vec<(Lineage, Lineage)>,
}

/// A specialisation that still takes its dictionaries, and what a pragma would have to say to remove them.
#[derive(Clone, Debug)]
pub struct Split {
    pub copy: Lineage,
    /// The function's type there, or for a method its instance's head. What no constraint mentions is
    /// left a variable.
    pub ty: Type,
    pub is_method: bool,
    pub inline: Inline,
    /// The function's definition, or the method's instance.
    pub span: Span,
}

impl Specialiser<'_> {
    pub(super) fn note_split(&mut self, function: Name, copy: Name, args: &[Arg]) {
        // Were it inlined, its calls would count as its caller's.
        self.unvisited.entry(copy).and_modify(|(definition, _)| definition.inline = Inline::Never);
        let split = Split::of(self.declarations, &self.generic[&function], args, self.program.lineage(copy));
        self.splits.extend(split.map(|split| (copy, split)));
    }
}

impl Split {
    /// `None` if a dictionary depends on a type that is not known at the call.
    fn of(declarations: &Declarations, callee: &Definition, args: &[Arg], copy: Lineage) -> Option<Split> {
        let params = callee.ty.spelled_out().0;
        let mut constrained = Vec::new();
        params.iter().take(args.len()).flatten().for_each(|class| class.free_variables(&mut constrained));
        let (mut general, mut types, mut unknown) = (Vec::new(), Vec::new(), Vec::new());
        for (param, arg) in params.iter().zip(args) {
            general.push(match (param, arg) {
                (Err(var), _) if !constrained.contains(var) => Arg::Type(Type::var(Var::fresh(var.name))),
                (_, Arg::Type(ty)) => {
                    ty.free_variables(&mut unknown);
                    arg.clone()
                }
                _ => arg.clone(),
            });
            if let Some(Arg::Type(ty)) = general.last() {
                types.push(ty.clone());
            }
        }
        if values(args).any(Expr::has_variables) && !unknown.is_empty() {
            return None;
        }
        let instance = declarations.instances.values().find(|each| each.methods.contains(&callee.name));
        let (ty, span) = match instance {
            Some(instance) => (instance.head.instantiate(&instance.params, &types), instance.span),
            None => (declarations.result_type(&callee.ty, &general)?, callee.span),
        };
        Some(Split { copy, ty, is_method: instance.is_some(), inline: callee.inline, span })
    }
}

impl Survey {
    pub(super) fn of(
        program: &Program,
        reached: &OrderedSet<Name>,
        splits: OrderedMap<Name, Split>,
    ) -> Survey {
        if splits.is_empty() {
            return Survey::default();
        }
        let mut calls = Vec::new();
        for caller in reached.iter().filter_map(|name| program.definitions.get(name)) {
            caller.body.walk(&mut |node| {
                if let Expr::Global(callee) = node {
                    calls.push((program.lineage(caller.name), program.lineage(*callee)));
                }
            });
        }
        let splits = splits.into_iter().filter(|(copy, _)| reached.contains(copy));
        Survey { splits: splits.map(|(_, split)| split).collect(), calls }
    }
}
