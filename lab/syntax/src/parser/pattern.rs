//! Patterns, and the record fields that they share with expressions.

use dictlab_source::Span;

use super::{Parsed, Parser, error};
use crate::ast::*;
use crate::token::Tok;

impl Parser<'_> {
    /// A pattern, perhaps with `:: type`.
    pub(super) fn pattern(&mut self) -> Parsed<Pat> {
        let start = self.span();
        let pattern = self.pattern_chain()?;
        Ok(match self.after(Tok::DoubleColon, Self::ty)? {
            Some(ty) => Pat { kind: PatKind::Typed(Box::new(pattern), ty), span: self.span_from(start) },
            None => pattern,
        })
    }

    /// `Just x : rest`
    pub(super) fn pattern_chain(&mut self) -> Parsed<Pat> {
        let start = self.span();
        let first = self.applied_pattern()?;
        let mut chain = Vec::new();
        while let Some(operator) = self.eat_constructor_operator() {
            self.check_length(&chain)?;
            chain.extend([Link::Operator(operator), Link::Operand(self.applied_pattern()?)]);
        }
        if chain.is_empty() {
            return Ok(first);
        }
        chain.insert(0, Link::Operand(first));
        Ok(Pat { kind: PatKind::Chain(chain), span: self.span_from(start) })
    }

    fn applied_pattern(&mut self) -> Parsed<Pat> {
        let start = self.span();
        let kind = if self.eat_word("-") {
            PatKind::Literal(self.negated_number()?)
        } else if let Some(constructor) = self.eat_constructor() {
            match self.peek() {
                Tok::OpenBrace => self.record_pattern(constructor)?,
                _ => {
                    let is_type = |p: &Self| p.peek() == Tok::At && p.token().is_prefix;
                    let mut arguments = self.repeat_while(is_type, |p| {
                        let start = p.advance();
                        Ok(Pat { kind: PatKind::TypeArgument(p.atomic_type()?), span: p.span_from(start) })
                    })?;
                    arguments.extend(self.argument_patterns()?);
                    PatKind::Con(constructor, arguments)
                }
            }
        } else {
            return self.atomic_pattern();
        };
        Ok(Pat { kind, span: self.span_from(start) })
    }

    fn negated_number(&mut self) -> Parsed<Literal> {
        let start = self.span();
        let negated = self.eat_literal().and_then(Literal::negate);
        negated.ok_or_else(|| error(start, "in a pattern, only a number can follow `-`"))
    }

    pub(super) fn eat_literal(&mut self) -> Option<Literal> {
        let Tok::Literal(index) = self.peek() else { return None };
        self.advance();
        Some(self.lexed.literals[index].clone())
    }

    pub(super) fn argument_patterns(&mut self) -> Parsed<Vec<Pat>> {
        self.repeat_while(|p| p.starts_pattern_at(p.next), Self::atomic_pattern)
    }

    fn atomic_pattern(&mut self) -> Parsed<Pat> {
        let start = self.span();
        let kind = self.nested(Self::atomic_pattern_kind)?;
        Ok(Pat { kind, span: self.span_from(start) })
    }

    fn atomic_pattern_kind(&mut self) -> Parsed<PatKind> {
        let start = self.span();
        Ok(if let Some(constructor) = self.eat_constructor() {
            match self.peek() {
                Tok::OpenBrace => self.record_pattern(constructor)?,
                _ => PatKind::Con(constructor, Vec::new()),
            }
        } else if self.peek_name().is_some() {
            let variable = self.variable()?;
            match self.after(Tok::At, Self::atomic_pattern)? {
                Some(pattern) => PatKind::As(variable, Box::new(pattern)),
                None => PatKind::Var(variable.name),
            }
        } else if let Some(literal) = self.eat_literal() {
            PatKind::Literal(literal)
        } else if self.eat(Tok::Underscore) {
            PatKind::Wildcard
        } else if self.eat_word("~") {
            PatKind::Lazy(Box::new(self.atomic_pattern()?))
        } else if self.eat_word("!") {
            PatKind::Bang(Box::new(self.atomic_pattern()?))
        } else if self.eat(Tok::OpenBracket) {
            PatKind::List(self.bracketed_patterns(Tok::CloseBracket, start)?)
        } else if self.eat(Tok::OpenParen) {
            let mut patterns = self.bracketed_patterns(Tok::CloseParen, start)?;
            if patterns.len() == 1 { patterns.remove(0).kind } else { PatKind::Tuple(patterns) }
        } else {
            return Err(self.expected("a pattern"));
        })
    }

    fn bracketed_patterns(&mut self, closing: Tok, opening: Span) -> Parsed<Vec<Pat>> {
        self.commas_until(closing, opening, Self::delimited_pattern)
    }

    /// A pattern that a bracket or a comma ends, so that it may be a view pattern or `n + 1`.
    fn delimited_pattern(&mut self) -> Parsed<Pat> {
        let start = self.span();
        if self.at_view_pattern() {
            self.require_extension("ViewPatterns", "view patterns")?;
            let function = Box::new(self.expr()?);
            self.expect(Tok::RightArrow)?;
            let kind = PatKind::View(function, Box::new(self.nested(Self::delimited_pattern)?));
            return Ok(Pat { kind, span: self.span_from(start) });
        }
        let pattern = self.pattern()?;
        match (&pattern.kind, self.peek()) {
            (PatKind::Var(name), tok) if tok.is_word("+") => {
                self.require_extension("NPlusKPatterns", "n+k patterns")?;
                let plus = self.advance();
                let Some(Literal::Integer(offset)) = self.eat_literal() else {
                    return Err(error(plus, "in a pattern, only an integer can follow `+`"));
                };
                let kind = PatKind::Successor(Ident { name: *name, span: pattern.span }, offset);
                Ok(Pat { kind, span: self.span_from(start) })
            }
            (_, tok) if tok.starts_atom() || matches!(tok, Tok::VarSym(_)) => {
                Err(error(pattern.span.to(self.span()), "a pattern cannot call a function")
                    .hint("only a constructor takes arguments in a pattern; test anything else in a guard"))
            }
            _ => Ok(pattern),
        }
    }

    fn record_pattern(&mut self, constructor: QName) -> Parsed<PatKind> {
        let pun = |field: Ident| Pat { kind: PatKind::Var(field.name), span: field.span };
        Ok(PatKind::Record(constructor, self.record_fields(Self::delimited_pattern, pun)?))
    }

    /// `{ x = value, y }`, where `pun` makes the value of a field that has none.
    pub(super) fn record_fields<T>(
        &mut self,
        value: fn(&mut Self) -> Parsed<T>,
        pun: fn(Ident) -> T,
    ) -> Parsed<Fields<T>> {
        let mut wildcard = None;
        let named = self.braces(|p| {
            if wildcard.is_some() {
                return Err(p.expected("`}` after `..`"));
            }
            if p.peek() == Tok::DotDot {
                p.require_extension("RecordWildCards", "record wildcards")?;
                wildcard = Some(p.advance());
                return Ok(None);
            }
            let field = p.qualified_variable()?;
            let written = p.after(Tok::Equals, value)?;
            Ok(Some((field, written.unwrap_or_else(|| pun(Ident { name: field.name, span: field.span })))))
        })?;
        Ok(Fields { named: named.into_iter().flatten().collect(), wildcard })
    }
}
