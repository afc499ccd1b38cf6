//! The end of inference: ambiguous numbers get default types, and what is still wanted is an error.

use super::Solver;
use crate::types::{self, Fit};
use dictlab_core::library_items as wired;
use dictlab_core::{Name, Type, Var};
use indexmap::{IndexMap, IndexSet};

impl Solver<'_> {
    pub fn solve_everything(&mut self, defaults: &[Type]) {
        for finally in [false, true] {
            self.solve(0, finally);
            while self.unify_stuck_sides(wired::EQUALITY)
                || self.apply_defaults(defaults)
                || self.unify_stuck_sides(wired::COERCIBLE)
            {
                self.solve(0, finally);
            }
        }
    }

    /// Haskell's rule: an unknown has a default if its constraints are all of the form `C a`, all
    /// from the library, and at least one numeric. Returns whether any had.
    fn apply_defaults(&mut self, defaults: &[Type]) -> bool {
        let mut classes: IndexMap<Var, Option<IndexSet<Name>>> = IndexMap::new();
        // An equation with a stuck family may be decided once a literal has its default type.
        for wanted in self.wanted.iter().filter(|wanted| wanted.constraint.args_of(wired::EQUALITY).is_none())
        {
            let constraint = self.variables.expand(&wanted.constraint);
            let simple = self.env.class_of(&constraint).and_then(|(class, args)| {
                (class.is_library && args.len() == 1 && types::as_var(&args[0]).is_some())
                    .then_some(class.name)
            });
            for var in
                types::free_variables([&constraint]).into_iter().filter(|var| self.variables.is_unknown(*var))
            {
                match (classes.entry(var).or_insert(Some(IndexSet::new())), simple) {
                    (Some(classes), Some(class)) => drop(classes.insert(class)),
                    (entry, _) => *entry = None,
                }
            }
        }
        let progress = self.variables.progress;
        for (var, classes) in classes {
            let Some(classes) = classes.filter(|classes| classes.iter().any(|class| self.is_numeric(*class)))
            else {
                continue;
            };
            if let Some(ty) =
                defaults.iter().find(|ty| classes.iter().all(|class| self.has_instance(*class, ty)))
            {
                _ = self.variables.unify(&Type::var(var), ty);
            }
        }
        self.variables.progress > progress
    }

    fn is_numeric(&self, class: Name) -> bool {
        let mut superclasses = self.env.classes[&class].superclasses.iter().filter_map(Type::as_con);
        class == wired::NUM || superclasses.any(|(superclass, _)| self.is_numeric(superclass))
    }

    fn has_instance(&self, class: Name, ty: &Type) -> bool {
        let fitting = self.fitting_instances(&self.env.classes[&class], std::slice::from_ref(ty));
        fitting.iter().any(|(fit, ..)| *fit == Fit::Yes)
    }
}
