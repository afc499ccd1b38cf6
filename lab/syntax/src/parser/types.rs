//! Types. A context or the head of a declaration is read as a type, and then taken apart.

use dictlab_source::Span;

use super::names::{built_in, declared_name};
use super::{Parsed, Parser, error};
use crate::ast::*;
use crate::token::Tok;

impl Parser<'_> {
    pub(super) fn ty(&mut self) -> Parsed<Type> {
        self.nested(|p| {
            let start = p.span();
            let kind = if let Some(binders) = p.forall()? {
                TypeKind::Forall(binders, Box::new(p.ty()?))
            } else {
                let left = p.type_operand()?;
                if p.eat(Tok::RightArrow) {
                    TypeKind::Function(Box::new(left), Box::new(p.ty()?))
                } else if p.eat(Tok::FatArrow) {
                    TypeKind::Qualified(constraints(left), Box::new(p.ty()?))
                } else {
                    return Ok(left);
                }
            };
            Ok(Type { kind, span: p.span_from(start) })
        })
    }

    /// `forall a b.`
    pub(super) fn forall(&mut self) -> Parsed<Option<Vec<TypeBinder>>> {
        if !self.eat_word("forall") {
            return Ok(None);
        }
        let binders = self.repeat_while(
            |p| p.peek().starts_atom() || p.peek() == Tok::OpenBrace,
            |p| {
                if p.peek() != Tok::OpenBrace {
                    return binder(p.atomic_type()?);
                }
                let opening = p.advance();
                let inferred = binder(p.kinded_type()?)?;
                p.close(Tok::CloseBrace, opening).map(|_| TypeBinder { is_inferred: true, ..inferred })
            },
        )?;
        if self.eat_word(".") {
            Ok(Some(binders))
        } else {
            Err(self.expected("`.` after the type variables"))
        }
    }

    /// `(Eq a, Show a) => Num a`
    pub(super) fn context_and_head(&mut self) -> Parsed<(Vec<Type>, Type)> {
        let first = self.type_operand()?;
        Ok(match self.after(Tok::FatArrow, Self::type_operand)? {
            Some(head) => (constraints(first), head),
            None => (Vec::new(), first),
        })
    }

    /// The context, name and parameters of a new type or class.
    pub(super) fn declared_head(&mut self) -> Parsed<(Vec<Type>, Ident, Vec<TypeBinder>)> {
        let (context, head) = self.context_and_head()?;
        let (name, params) = split_declared_head(head)?;
        Ok((context, name, params))
    }

    /// Applications joined by operators other than an arrow.
    pub(super) fn type_operand(&mut self) -> Parsed<Type> {
        let depth = self.depth;
        let result = self.type_chain();
        self.depth = depth;
        result
    }

    fn type_chain(&mut self) -> Parsed<Type> {
        let first = self.applied_type()?;
        let mut chain = Vec::new();
        while let Some(operator) = self.eat_type_operator()? {
            self.deepen()?;
            chain.push((operator, self.applied_type()?));
        }
        if chain.len() <= 1 {
            return Ok(chain
                .into_iter()
                .fold(first, |left, (operator, right)| Type::apply_operator(left, operator, right)));
        }
        let span = self.span_from(first.span);
        let rest =
            chain.into_iter().flat_map(|(operator, right)| [Link::Operator(operator), Link::Operand(right)]);
        Ok(Type { kind: TypeKind::Chain([Link::Operand(first)].into_iter().chain(rest).collect()), span })
    }

    fn eat_type_operator(&mut self) -> Parsed<Option<QName>> {
        if self.peek().is_word("!") {
            return Err(error(self.span(), "`!` can mark only a whole field of a constructor"));
        }
        if !self.eat(Tok::Tick) {
            return Ok(self.eat_operator());
        }
        Ok(Some(promote(self.eat_constructor_operator().ok_or_else(|| self.expected("a constructor"))?)))
    }

    fn at_type_argument(&self) -> bool {
        match self.peek() {
            Tok::Tick => !matches!(self.peek_ahead(1), Tok::ConSym(_) | Tok::Backquote),
            tok => {
                tok.starts_atom()
                    || tok.is_word("*")
                        && self.lexed.has_extension("StarIsType")
                        && !self.peek_ahead(1).starts_atom()
            }
        }
    }

    pub(super) fn applied_type(&mut self) -> Parsed<Type> {
        let start = self.span();
        let head = self.atomic_type()?;
        let arguments = self.repeat_while(Self::at_type_argument, Self::atomic_type)?;
        Ok(Type { span: self.span_from(start), ..apply(head, arguments) })
    }

    pub(super) fn atomic_type(&mut self) -> Parsed<Type> {
        let start = self.span();
        let kind = match self.eat_constructor() {
            Some(name) => TypeKind::Con(name),
            None => match self.peek() {
                Tok::VarId(word) if !word.is("forall") => TypeKind::Var(self.variable()?.name),
                Tok::OpenParen if let Some(operator) = self.eat_name() => {
                    if operator.name == "*" && self.lexed.has_extension("StarIsType") {
                        TypeKind::Star
                    } else {
                        TypeKind::Con(operator)
                    }
                }
                Tok::OpenParen => self.parenthesized_type()?,
                Tok::OpenBracket => {
                    self.advance();
                    let mut elements = self.commas_until(Tok::CloseBracket, start, Self::kinded_type)?;
                    match elements.len() {
                        1 => TypeKind::List(Box::new(elements.remove(0))),
                        _ => self.promote_list(elements, start)?,
                    }
                }
                Tok::Tick => self.promoted_type()?,
                Tok::Literal(_) => {
                    self.require_extension("DataKinds", "literals in types")?;
                    match self.eat_literal() {
                        Some(Literal::Fractional { .. }) | None => {
                            return Err(error(start, "a number in a type must be an integer"));
                        }
                        Some(literal) => TypeKind::Literal(literal),
                    }
                }
                _ if self.eat(Tok::Underscore) => TypeKind::Wildcard,
                _ if self.eat_word("*") => TypeKind::Star,
                _ => return Err(self.expected("a type")),
            },
        };
        Ok(Type { kind, span: self.span_from(start) })
    }

    /// `'Just`, `'[a, b]` or `'(a, b)`
    fn promoted_type(&mut self) -> Parsed<TypeKind> {
        self.advance();
        if let Some(name) = self.eat_constructor() {
            return Ok(TypeKind::Con(promote(name)));
        }
        let closing = self.peek().closing_bracket().ok_or_else(|| self.expected("a constructor"))?;
        let opening = self.advance();
        let parts = self.commas_until(closing, opening, Self::kinded_type)?;
        match closing {
            Tok::CloseBracket => self.promote_list(parts, opening),
            Tok::CloseParen if parts.len() > 1 => {
                let tuple = built_in(&format!("'({})", ",".repeat(parts.len() - 1)), opening);
                Ok(TypeKind::App(Box::new(Type { kind: TypeKind::Con(tuple), span: opening }), parts))
            }
            _ => Err(error(opening, "expected a constructor, a list or a tuple after `'`")),
        }
    }

    /// `a ': b ': '[]`
    fn promote_list(&mut self, elements: Vec<Type>, span: Span) -> Parsed<TypeKind> {
        self.require_extension("DataKinds", "lists of types")?;
        self.nested(|p| elements.iter().try_for_each(|_| p.deepen()))?;
        let nil = Type { kind: TypeKind::Con(built_in("'[]", span)), span };
        Ok(elements
            .into_iter()
            .rfold(nil, |tail, head| Type::apply_operator(head, built_in("':", span), tail))
            .kind)
    }

    fn parenthesized_type(&mut self) -> Parsed<TypeKind> {
        let opening = self.advance();
        if self.eat(Tok::RightArrow) {
            return Ok(TypeKind::Con(built_in("->", opening.to(self.close(Tok::CloseParen, opening)?))));
        }
        let mut types = self.commas_until(Tok::CloseParen, opening, Self::kinded_type)?;
        Ok(if types.len() == 1 { types.remove(0).kind } else { TypeKind::Tuple(types) })
    }

    pub(super) fn kinded_type(&mut self) -> Parsed<Type> {
        let ty = self.ty()?;
        Ok(match self.after(Tok::DoubleColon, Self::ty)? {
            Some(kind) => {
                Type { span: ty.span.to(kind.span), kind: TypeKind::Kinded(Box::new(ty), Box::new(kind)) }
            }
            None => ty,
        })
    }
}

/// Keeps applications flat: `(Either a) b` is `Either a b`.
pub(super) fn apply(head: Type, arguments: Vec<Type>) -> Type {
    let Some(last) = arguments.last() else { return head };
    let span = head.span.to(last.span);
    let kind = match head.kind {
        TypeKind::App(head, mut earlier) => {
            earlier.extend(arguments);
            TypeKind::App(head, earlier)
        }
        _ => TypeKind::App(Box::new(head), arguments),
    };
    Type { kind, span }
}

/// The parts of `(Eq a, Show a)`, `Eq a` or `()`.
pub(super) fn constraints(context: Type) -> Vec<Type> {
    match context.kind {
        TypeKind::Tuple(parts) => parts.into_iter().flat_map(constraints).collect(),
        TypeKind::Con(name) if name.name == "()" => Vec::new(),
        _ => vec![context],
    }
}

fn promote(constructor: QName) -> QName {
    QName { name: format!("'{}", constructor.name).into(), ..constructor }
}

/// The name and parameters of `Name a b` or `a :+: b`.
pub(super) fn split_declared_head(ty: Type) -> Parsed<(Ident, Vec<TypeBinder>)> {
    let (head, arguments) = match ty.kind {
        TypeKind::App(head, arguments) => (*head, arguments),
        _ => (ty, Vec::new()),
    };
    match head.kind {
        TypeKind::Con(name) => {
            Ok((declared_name(name)?, arguments.into_iter().map(binder).collect::<Parsed<_>>()?))
        }
        _ => {
            Err(error(head.span, "expected the name of a type or class")
                .hint("it starts with a capital letter"))
        }
    }
}

fn binder(ty: Type) -> Parsed<TypeBinder> {
    let (variable, kind) = match ty.kind {
        TypeKind::Kinded(variable, kind) => (*variable, Some(*kind)),
        _ => (ty, None),
    };
    match variable.kind {
        TypeKind::Var(name) => {
            Ok(TypeBinder { name: Ident { name, span: variable.span }, kind, is_inferred: false })
        }
        _ => {
            Err(error(variable.span, "expected a type variable")
                .hint("it starts with a small letter, as in `a`"))
        }
    }
}
