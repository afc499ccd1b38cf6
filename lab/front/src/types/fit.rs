//! Matching: compares types without solving anything, as choosing an instance must.

use super::{MAX_TYPE_SIZE, Variables};
use dictlab_core::{Head, Shape, Type, TypeMap};

/// Ordered so that the fit of a whole is the least of its parts'.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    No,
    /// It depends on how unknowns are solved.
    Maybe,
    Yes,
}

impl Variables {
    /// Whether each pair is a pattern and an instance of it. `found` gets the patterns' variables.
    pub fn fit<'t>(&self, pairs: impl IntoIterator<Item = (&'t Type, &'t Type)>, found: &mut TypeMap) -> Fit {
        let mut budget = MAX_TYPE_SIZE;
        self.fit_all(&mut pairs.into_iter(), found, &mut budget)
    }

    pub fn same(&self, left: &Type, right: &Type) -> Fit {
        self.fit([(left, right)], &mut TypeMap::default())
    }

    fn fit_all(
        &self,
        pairs: &mut dyn Iterator<Item = (&Type, &Type)>,
        found: &mut TypeMap,
        budget: &mut u32,
    ) -> Fit {
        let mut fit = Fit::Yes;
        for (pattern, ty) in pairs {
            fit = fit.min(self.fit_one(pattern, ty, found, budget));
            if fit == Fit::No {
                break;
            }
        }
        fit
    }

    fn fit_one(&self, pattern: &Type, ty: &Type, found: &mut TypeMap, budget: &mut u32) -> Fit {
        let (pattern, ty) = (self.resolve(pattern), self.resolve(ty));
        let (Shape::Apply(wanted, patterns), Shape::Apply(head, args)) = (pattern.shape(), ty.shape()) else {
            return Fit::No;
        };
        if !self.spend(budget) {
            return Fit::No;
        }
        // A stuck family may yet reduce to any type, and only a variable can stand for it.
        if let Some(arity) = self.family_arity(&ty).or(self.family_arity(&pattern)) {
            let is_variable = matches!(*wanted, Head::Var(var) if self.slot(var).is_none());
            if !is_variable || args.len() < arity + patterns.len() {
                return if self.expand(&pattern) == self.expand(&ty) { Fit::Yes } else { Fit::Maybe };
            }
        }
        let (rest, paired) = args.split_at(args.len().saturating_sub(patterns.len()));
        let heads = match *wanted {
            Head::Var(var) if self.slot(var).is_none() && args.len() >= patterns.len() => {
                let value: Type = Shape::Apply(*head, rest.to_vec()).into();
                match found.insert(var, value.clone()) {
                    Some(earlier) => self.fit_one(&earlier, &value, found, budget),
                    None => Fit::Yes,
                }
            }
            _ if wanted == head && patterns.len() == args.len() => Fit::Yes,
            _ if self.unknown_head(&pattern).or(self.unknown_head(&ty)).is_some() => Fit::Maybe,
            _ => return Fit::No,
        };
        heads.min(self.fit_all(&mut patterns.iter().rev().zip(paired.iter().rev()), found, budget))
    }
}
