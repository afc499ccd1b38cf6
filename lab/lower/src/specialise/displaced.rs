//! Keeps the dictionaries that a pragma's rule has made unnecessary.
//!
//! An instance is compiled with its module, whether or not a call still needs it. Were its methods to
//! drop out of the count when a rule fires, a pragma could seem to make a program smaller.

use super::Specialiser;
use dictlab_core::*;

impl Specialiser<'_> {
    pub(super) fn keep_dictionaries(&mut self, args: &[Arg]) {
        let typing = Typing::new(self.declarations, &|_| None);
        for dictionary in values(args) {
            let Some(ty) = typing.of(dictionary).filter(|ty| ty.is_closed() && !dictionary.has_variables())
            else {
                continue;
            };
            let name = Name::from(&format!("keeper of {}", self.declarations.show_expr(dictionary)));
            let params = vec![Param::Value(Binder::fresh("_", Type::named(known::UNIT)))];
            let (ty, span) = (function_type(&params, ty), Span::default());
            let body = Expr::lambda(params, dictionary.clone(), span);
            // It belongs to no module, so its own bytes are not counted.
            let keeper =
                Definition { inline: Inline::Never, ..Definition::new(name, Name::default(), ty, body) };
            if self.generic.insert(name, keeper).is_none() {
                self.program.kept.push(name);
            }
        }
    }
}
