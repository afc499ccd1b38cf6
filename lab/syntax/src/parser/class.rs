//! Classes and instances.

use super::binding::Place;
use super::{Parsed, Parser};
use crate::ast::*;
use crate::token::{Pragma, Tok};

impl Parser<'_> {
    pub(super) fn class(&mut self) -> Parsed<Class> {
        self.advance();
        let (context, name, params) = self.declared_head()?;
        let dependencies =
            self.after(Tok::Bar, |p| p.separated(Tok::Comma, Self::dependency))?.unwrap_or_default();
        Ok(Class { context, name, params, dependencies, body: self.where_declarations(Place::Class)? })
    }

    /// `a b -> c`
    fn dependency(&mut self) -> Parsed<(Vec<Ident>, Vec<Ident>)> {
        let variables = |p: &mut Self| p.repeat_while(|p| matches!(p.peek(), Tok::VarId(_)), Self::variable);
        let from = variables(self)?;
        self.expect(Tok::RightArrow)?;
        Ok((from, variables(self)?))
    }

    pub(super) fn instance(&mut self) -> Parsed<DeclKind> {
        Ok(DeclKind::Instance(self.instance_head()?, self.where_declarations(Place::Instance)?))
    }

    pub(super) fn standalone_deriving(&mut self) -> Parsed<DeclKind> {
        self.advance();
        Ok(DeclKind::Deriving(self.deriving_strategy()?, self.instance_head()?))
    }

    fn instance_head(&mut self) -> Parsed<InstanceHead> {
        self.expect(Tok::Instance)?;
        let overlap = match self.peek() {
            Tok::Pragma(Pragma::Overlap(overlap)) => Some(self.pragma(|_| Ok(overlap))?),
            _ => None,
        };
        let start = self.span();
        let binders = self.forall()?.unwrap_or_default();
        let (context, constraint) = self.context_and_head()?;
        Ok(InstanceHead { overlap, binders, context, constraint, span: self.span_from(start) })
    }
}
