//! Declarations that start with `type`, and type and data families with their instances.

use super::binding::Place;
use super::types::split_declared_head;
use super::{Parsed, Parser, error, unsupported};
use crate::ast::*;
use crate::token::Tok;

impl Parser<'_> {
    /// A top-level declaration that starts with `type`.
    pub(super) fn type_declaration(&mut self) -> Parsed<DeclKind> {
        self.advance();
        if self.eat_word("family") {
            return self.family(false);
        }
        if self.eat(Tok::Instance) {
            return self.type_equation().map(DeclKind::TypeInstance);
        }
        if self.peek().is_word("role") && self.peek_ahead(1).starts_atom() {
            return self.role_annotation();
        }
        let (name, params) = split_declared_head(self.type_operand()?)?;
        if params.is_empty() && self.eat(Tok::DoubleColon) {
            return Ok(DeclKind::KindSignature(name, self.ty()?));
        }
        self.expect(Tok::Equals)?;
        Ok(DeclKind::Synonym(name, params, self.kinded_type()?))
    }

    fn role_annotation(&mut self) -> Parsed<DeclKind> {
        self.require_extension("RoleAnnotations", "role annotations")?;
        self.advance();
        let (name, _) = split_declared_head(self.atomic_type()?)?;
        let role = |p: &mut Self| match p.peek() {
            _ if p.eat(Tok::Underscore) => Ok(None),
            _ if p.eat_word("phantom") => Ok(Some(Role::Phantom)),
            _ if p.eat_word("representational") => Ok(Some(Role::Representational)),
            _ if p.eat_word("nominal") => Ok(Some(Role::Nominal)),
            _ => Err(p.expected("`nominal`, `representational`, `phantom` or `_`")),
        };
        Ok(DeclKind::Roles(name, self.repeat_while(|p| p.peek().starts_atom(), role)?))
    }

    /// After `type family` or `data family`.
    pub(super) fn family(&mut self, is_data: bool) -> Parsed<DeclKind> {
        self.require_extension("TypeFamilies", "type and data families")?;
        let head = self.type_operand()?;
        let mut family = self.family_signature(is_data, head)?;
        if !is_data {
            family.equations = self.after(Tok::Where, |p| p.block(Self::type_equation))?;
        }
        Ok(DeclKind::Family(family))
    }

    fn family_signature(&mut self, is_data: bool, head: Type) -> Parsed<Family> {
        let (name, params) = split_declared_head(head)?;
        if self.peek() == Tok::Equals {
            let instead = "use a data family, or a class with a functional dependency";
            return Err(unsupported(
                self.span(),
                "injectivity annotations (TypeFamilyDependencies)",
                instead,
            ));
        }
        let result_kind = self.after(Tok::DoubleColon, Self::ty)?;
        Ok(Family { is_data, name, params, result_kind, equations: None })
    }

    fn type_equation(&mut self) -> Parsed<Equation> {
        self.require_extension("TypeFamilies", "type family instances")?;
        self.forall()?;
        let left = self.type_operand()?;
        self.expect(Tok::Equals)?;
        Ok(Equation { left, right: self.kinded_type()? })
    }

    /// After `data instance` or `newtype instance`.
    pub(super) fn data_instance(&mut self, is_newtype: bool) -> Parsed<DeclKind> {
        self.require_extension("TypeFamilies", "data family instances")?;
        self.forall()?;
        let number = self.next;
        let (_, head) = self.context_and_head()?;
        let name = Ident { name: format!("Instance#{number}").into(), span: head.span };
        Ok(DeclKind::Data(Data { family_head: Some(head), ..self.data_body(is_newtype, name, Vec::new())? }))
    }

    /// A family or its default in a class, or a family's instance in an instance.
    pub(super) fn associated_type(&mut self, place: Place) -> Parsed<DeclKind> {
        self.require_extension("TypeFamilies", "associated types")?;
        let keyword = self.peek();
        let start = self.advance();
        let is_instance = self.eat(Tok::Instance) || place == Place::Instance;
        match keyword {
            Tok::Type if is_instance => return self.type_equation().map(DeclKind::TypeInstance),
            _ if place == Place::Instance => return self.data_instance(keyword == Tok::Newtype),
            _ if is_instance || keyword == Tok::Newtype => {
                return Err(error(start, "a class cannot give a default for a data family"));
            }
            _ => {}
        }
        let is_family = self.eat_word("family") || keyword == Tok::Data;
        let left = self.type_operand()?;
        if !is_family && self.eat(Tok::Equals) {
            return Ok(DeclKind::TypeInstance(Equation { left, right: self.kinded_type()? }));
        }
        self.family_signature(keyword == Tok::Data, left).map(DeclKind::Family)
    }
}
