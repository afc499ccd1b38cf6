//! `data` and `newtype` declarations.

use super::layout::Context;
use super::names::declared_name;
use super::types::{apply, constraints};
use super::{Parsed, Parser, error};
use crate::ast::*;
use crate::token::Tok;

impl Parser<'_> {
    /// A top-level `data` or `newtype` declaration.
    pub(super) fn data(&mut self) -> Parsed<DeclKind> {
        let is_newtype = self.peek() == Tok::Newtype;
        self.advance();
        if !is_newtype && self.eat_word("family") {
            return self.family(true);
        }
        if self.eat(Tok::Instance) {
            return self.data_instance(is_newtype);
        }
        // A context, as in `data Eq a => Set a`, only forbids programs and gives no dictionary.
        let (_, name, params) = self.declared_head()?;
        self.data_body(is_newtype, name, params).map(DeclKind::Data)
    }

    /// What follows the head of a declaration.
    pub(super) fn data_body(
        &mut self,
        is_newtype: bool,
        name: Ident,
        params: Vec<TypeBinder>,
    ) -> Parsed<Data> {
        let kind = self.after(Tok::DoubleColon, Self::ty)?;
        let mut deriving = Vec::new();
        let constructors = if self.eat(Tok::Where) {
            // A deriving clause may line up with the constructors.
            let groups = self.block(|p| match p.peek() {
                Tok::Deriving => p.deriving_clauses(&mut deriving).map(|()| Vec::new()),
                _ => p.gadt_constructors(),
            })?;
            groups.into_iter().flatten().collect()
        } else {
            self.after(Tok::Equals, |p| p.separated(Tok::Bar, Self::constructor))?.unwrap_or_default()
        };
        let wraps_one_field = matches!(&constructors[..], [only]
            if (only.existentials.is_empty() || only.result.is_some()) && only.context.is_empty()
                && matches!(only.fields[..], [Field { strictness: Strictness::Unmarked, .. }]));
        if is_newtype && !wraps_one_field {
            let blamed = if let [only] = &constructors[..] { only.span } else { self.span_from(name.span) };
            return Err(error(
                blamed,
                format!("the newtype `{}` must have one constructor with one plain field", name.name),
            )
            .hint("use `data` for anything else, such as a strict field or a `forall`"));
        }
        self.deriving_clauses(&mut deriving)?;
        Ok(Data { is_newtype, name, params, kind, family_head: None, constructors, deriving })
    }

    fn deriving_clauses(&mut self, deriving: &mut Vec<Derived>) -> Parsed<()> {
        while self.eat(Tok::Deriving) {
            let strategy = self.deriving_strategy()?;
            let classes = constraints(self.atomic_type()?);
            let strategy = if strategy.is_none() && self.peek().is_word("via") {
                self.deriving_strategy()?
            } else {
                strategy
            };
            deriving.extend(classes.into_iter().map(|class| Derived { strategy: strategy.clone(), class }));
        }
        Ok(())
    }

    pub(super) fn deriving_strategy(&mut self) -> Parsed<Option<DerivingStrategy>> {
        if self.peek().is_word("via") {
            self.require_extension("DerivingVia", "`via` clauses")?;
            self.advance();
            return Ok(Some(DerivingStrategy::Via(self.ty()?)));
        }
        let strategy = match self.peek() {
            Tok::Newtype => DerivingStrategy::Newtype,
            tok if tok.is_word("stock") => DerivingStrategy::Stock,
            tok if tok.is_word("anyclass") => DerivingStrategy::Anyclass,
            _ => return Ok(None),
        };
        self.advance();
        Ok(Some(strategy))
    }

    /// `A, B :: forall a. Show a => !a -> T a` or `C :: { x :: Int } -> T Int`
    fn gadt_constructors(&mut self) -> Parsed<Vec<Constructor>> {
        let start = self.span();
        let names = self.separated(Tok::Comma, Self::constructor_name)?;
        self.expect(Tok::DoubleColon)?;
        let (existentials, context) = self.constructor_quantifiers()?;
        let (mut fields, mut form) = (Vec::new(), ConstructorForm::Prefix);
        if self.peek() == Tok::OpenBrace {
            (fields, form) = (self.braces(Self::named_fields)?.concat(), ConstructorForm::Record);
            self.expect(Tok::RightArrow)?;
        }
        let mut last = self.field(Self::type_operand)?;
        while form == ConstructorForm::Prefix && self.eat(Tok::RightArrow) {
            fields.push(std::mem::replace(&mut last, self.field(Self::type_operand)?));
        }
        if last.strictness != Strictness::Unmarked {
            return Err(error(
                last.ty.span,
                "the result type of a constructor cannot have a strictness mark",
            ));
        }
        let (result, span) = (Some(last.ty), self.span_from(start));
        let first = Constructor { existentials, context, name: names[0], form, fields, result, span };
        Ok(names.into_iter().map(|name| Constructor { name, ..first.clone() }).collect())
    }

    /// `forall a. Show a =>`, or either part, or nothing.
    fn constructor_quantifiers(&mut self) -> Parsed<(Vec<TypeBinder>, Vec<Type>)> {
        let binders = self.forall()?.unwrap_or_default();
        let mut context = Vec::new();
        while self.at_context() {
            context.extend(constraints(self.type_operand()?));
            self.expect(Tok::FatArrow)?;
        }
        Ok((binders, context))
    }

    fn constructor(&mut self) -> Parsed<Constructor> {
        let start = self.span();
        let (existentials, context) = self.constructor_quantifiers()?;
        let (name, form, fields) = self.constructor_body()?;
        Ok(Constructor {
            existentials,
            context,
            name,
            form,
            fields,
            result: None,
            span: self.span_from(start),
        })
    }

    /// `Node a b` and `Maybe a :+ b` start alike, so the name is read as a type and picked out later.
    fn constructor_body(&mut self) -> Parsed<(Ident, ConstructorForm, Vec<Field>)> {
        let first = match self.peek_name() {
            Some((name, _)) if name.is_constructor() => {
                self.eat_name();
                let ty = Type { kind: TypeKind::Con(name), span: name.span };
                Field { name: None, strictness: Strictness::Unmarked, ty }
            }
            _ if self.at_field() => self.field(Self::atomic_type)?,
            _ => return Err(self.expected("a constructor")),
        };
        let rest = self.repeat_while(Self::at_field, |p| p.field(Self::atomic_type))?;
        if let Some(operator) = self.eat_constructor_operator() {
            if let Some(marked) = rest.iter().find(|field| field.strictness != Strictness::Unmarked) {
                return Err(error(marked.ty.span, "a strictness mark must come before the whole field"));
            }
            let arguments = rest.into_iter().map(|field| field.ty).collect();
            let left = Field { ty: apply(first.ty, arguments), ..first };
            let right = self.field(Self::applied_type)?;
            return Ok((declared_name(operator)?, ConstructorForm::Infix, vec![left, right]));
        }
        let name = match (first.strictness, first.ty.kind) {
            (Strictness::Unmarked, TypeKind::Con(name)) => declared_name(name)?,
            _ => {
                return Err(error(first.ty.span, "expected a constructor")
                    .hint("its name starts with a capital letter"));
            }
        };
        if rest.is_empty() && self.peek() == Tok::OpenBrace {
            let groups = self.braces(Self::named_fields)?;
            return Ok((name, ConstructorForm::Record, groups.into_iter().flatten().collect()));
        }
        Ok((name, ConstructorForm::Prefix, rest))
    }

    /// `{ item, item }`
    pub(super) fn braces<T>(&mut self, item: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let opening = self.advance();
        self.within(Context::Braces, |p| p.commas_until(Tok::CloseBrace, opening, item))
    }

    /// `x, y :: !Int`
    fn named_fields(&mut self) -> Parsed<Vec<Field>> {
        let names = self.separated(Tok::Comma, Self::variable)?;
        self.expect(Tok::DoubleColon)?;
        let field = self.field(Self::ty)?;
        if self.peek().starts_atom() || self.peek() == Tok::RightArrow {
            return Err(error(field.ty.span, "a strictness mark applies to an atomic type")
                .hint("put the type in parentheses, as in `!(Maybe Int)`"));
        }
        Ok(names.into_iter().map(|name| Field { name: Some(name), ..field.clone() }).collect())
    }

    fn at_field(&self) -> bool {
        self.peek().starts_atom() || self.peek().is_word("!") || self.peek().is_word("~")
    }

    fn field(&mut self, ty: fn(&mut Self) -> Parsed<Type>) -> Parsed<Field> {
        let strictness = if self.eat_word("!") {
            Strictness::Strict
        } else if self.eat_word("~") {
            Strictness::Lazy
        } else {
            Strictness::Unmarked
        };
        let ty = if strictness == Strictness::Unmarked { ty(self)? } else { self.atomic_type()? };
        Ok(Field { name: None, strictness, ty })
    }
}
