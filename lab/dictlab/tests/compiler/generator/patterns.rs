//! Patterns, guards and `case`. Every match ends in an alternative that cannot fail.

use super::Generator;
use super::calls::{Binding, application};
use super::types::Type;

impl Generator {
    /// A new variable, which stays in scope.
    pub fn bind(&mut self, ty: &Type) -> String {
        let name = self.fresh("x");
        self.scope.push(match ty {
            Type::Forall(scheme) => Binding::new(&name, (**scheme).clone()),
            _ => Binding::monomorphic(&name, ty.clone()),
        });
        name
    }

    /// A pattern that matches every value.
    pub fn total_pattern(&mut self, ty: &Type) -> String {
        match self.constructors(ty).as_slice() {
            [only] if self.chance(0.6) => self.fields(&only.name, &only.fields, Self::total_pattern),
            _ if ty.is_first_order() && self.chance(0.1) => format!("(!{})", self.bind(ty)),
            _ => self.bind(ty),
        }
    }

    /// A pattern that may fail.
    pub fn pattern(&mut self, ty: &Type, depth: usize) -> String {
        let constructors = self.constructors(ty);
        if depth == 0 || self.chance(0.2) {
            return self.bind(ty);
        }
        if constructors.is_empty() {
            let literal = if self.has("Eq", ty) && self.chance(0.5) { self.literal(ty) } else { None };
            return literal.unwrap_or_else(|| self.bind(ty));
        }
        let constructor = self.one_of(&constructors);
        let pattern =
            self.fields(&constructor.name, &constructor.fields, |this, ty| this.pattern(ty, depth - 1));
        if self.chance(0.15) { format!("{}@{pattern}", self.bind(ty)) } else { pattern }
    }

    fn fields(
        &mut self,
        name: &str,
        fields: &[Type],
        pattern: impl Fn(&mut Self, &Type) -> String,
    ) -> String {
        let mut words: Vec<_> = fields.iter().map(|field| pattern(self, field)).collect();
        match name {
            "(,)" | "(,,)" => format!("({})", words.join(", ")),
            "(:)" => format!("({})", words.join(" : ")),
            _ => {
                words.insert(0, name.to_string());
                application(&words)
            }
        }
    }

    pub fn guard(&mut self, depth: usize) -> String {
        if self.chance(0.75) {
            return self.condition(depth);
        }
        let (text, ty) = self.scrutinee(0);
        format!("{} <- {text}", self.pattern(&ty, 2))
    }

    pub fn case(&mut self, result: &Type, depth: usize) -> String {
        let (scrutinee, ty) = self.scrutinee(depth);
        let constructors = self.constructors(&ty);
        let mut alternatives = Vec::new();
        if !constructors.is_empty() && self.chance(0.5) {
            let depth = if constructors.len() > 3 { 0 } else { depth };
            for constructor in constructors {
                alternatives.push(self.scoped(|this| {
                    let pattern = this.fields(&constructor.name, &constructor.fields, Self::total_pattern);
                    format!("{pattern} -> {}", this.expression(result, depth))
                }));
            }
        } else {
            alternatives =
                self.several(0..=2, |this| this.scoped(|this| this.alternative(&ty, result, depth)));
            alternatives.push(self.scoped(|this| {
                let pattern = this.total_pattern(&ty);
                format!("{pattern} -> {}", this.expression(result, depth))
            }));
        }
        format!("(case {scrutinee} of {{ {} }})", alternatives.join("; "))
    }

    fn alternative(&mut self, ty: &Type, result: &Type, depth: usize) -> String {
        let mut left = self.pattern(ty, 2);
        if self.constructors(ty).len() < 2 || self.chance(0.3) {
            left += &format!(" | {}", self.guard(0));
        }
        format!("{left} -> {}", self.expression(result, depth))
    }
}
