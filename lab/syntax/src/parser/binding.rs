//! Declarations of values: clauses, pattern bindings, signatures, fixities and their pragmas.

use dictlab_source::Diagnostic;

use super::{Parsed, Parser, error};
use crate::ast::*;
use crate::token::{Pragma, Tok};

/// Where a declaration stands, which decides the forms it may take.
#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    /// The top level, `let` or `where`.
    Values,
    Class,
    Instance,
}

impl Parser<'_> {
    pub(super) fn declarations(&mut self, place: Place) -> Parsed<Vec<Decl>> {
        group_clauses(self.block(|p| {
            let start = p.span();
            let kind = p.nested(|p| p.binding(place))?;
            Ok(Decl { kind, span: p.span_from(start) })
        })?)
    }

    pub(super) fn where_declarations(&mut self, place: Place) -> Parsed<Vec<Decl>> {
        Ok(self.after(Tok::Where, |p| p.declarations(place))?.unwrap_or_default())
    }

    pub(super) fn binding(&mut self, place: Place) -> Parsed<DeclKind> {
        let start = self.span();
        let kind = match self.peek() {
            Tok::Infix | Tok::Infixl | Tok::Infixr if place != Place::Instance => self.fixity()?,
            Tok::Pragma(Pragma::Inline(how)) => {
                let is_phased = how == Inlining::NoInline && self.peek_ahead(1) == Tok::OpenBracket;
                let how = if is_phased { Inlining::Phased } else { how };
                self.pragma(|p| Ok(DeclKind::Inline(how, p.inlined_name()?)))?
            }
            Tok::Pragma(Pragma::Specialize) => self.pragma(|p| p.specialize(place))?,
            Tok::Type | Tok::Data | Tok::Newtype if place != Place::Values => self.associated_type(place)?,
            Tok::Default if place == Place::Class => {
                self.require_extension("DefaultSignatures", "default signatures")?;
                self.advance();
                let names = self.separated(Tok::Comma, Self::variable)?;
                self.expect(Tok::DoubleColon)?;
                DeclKind::DefaultSignature(names, self.ty()?)
            }
            _ if self.at_signature() => self.signature()?,
            tok if self.starts_pattern_at(self.next) || tok.is_word("-") => self.equation()?,
            _ => return Err(self.expected("a declaration")),
        };
        if place != Place::Values && matches!(kind, DeclKind::Pattern(..)) {
            return Err(
                error(start, "a method cannot be defined by a pattern").hint("start with the method's name")
            );
        }
        Ok(kind)
    }

    fn fixity(&mut self) -> Parsed<DeclKind> {
        let associativity = match self.peek() {
            Tok::Infixl => Associativity::Left,
            Tok::Infixr => Associativity::Right,
            _ => Associativity::None,
        };
        self.advance();
        let mut precedence = Fixity::DEFAULT.precedence;
        if let Tok::Literal(_) = self.peek() {
            let span = self.advance();
            let written = self.text_of(span).parse().ok().filter(|&level| level <= 9);
            precedence = written.ok_or_else(|| error(span, "a precedence must be from 0 to 9"))?;
        }
        Ok(DeclKind::Fixity(
            Fixity { associativity, precedence },
            self.separated(Tok::Comma, Self::operator)?,
        ))
    }

    /// From `{-# NAME` to `#-}`. What steers only GHC's own simplifier, such as a phase, is skipped.
    pub(super) fn pragma<T>(&mut self, contents: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let opening = self.advance();
        self.advance_if(
            matches!(self.peek(), Tok::ConId(w) if w.is("INLINE") || w.is("NOINLINE") || w.is("CONLIKE")),
        );
        if self.eat(Tok::OpenBracket) {
            self.eat_word("~");
            self.advance_if(matches!(self.peek(), Tok::Literal(_)));
            self.expect(Tok::CloseBracket)?;
        }
        let contents = contents(self)?;
        self.close(Tok::PragmaEnd, opening)?;
        Ok(contents)
    }

    /// A variable, or `pattern P`, which stands for the synonym's matcher.
    fn inlined_name(&mut self) -> Parsed<Ident> {
        if !self.advance_if(self.peek().is_word("pattern") && self.peek_ahead(1) != Tok::PragmaEnd) {
            return self.variable();
        }
        self.constructor_name().map(|Ident { name, span }| Ident { name: matcher_name(&name), span })
    }

    fn specialize(&mut self, place: Place) -> Parsed<DeclKind> {
        if place == Place::Instance && self.eat(Tok::Instance) {
            return self.ty().map(DeclKind::SpecializeInstance);
        }
        let name = self.qualified_variable()?;
        if self.eat(Tok::At) {
            return Ok(DeclKind::SpecializeAt(name, self.separated(Tok::At, Self::atomic_type)?));
        }
        self.expect(Tok::DoubleColon)?;
        Ok(DeclKind::Specialize(name, self.separated(Tok::Comma, Self::ty)?))
    }

    /// The token after the variable that comes next, if one does.
    fn after_variable(&self) -> Option<Tok> {
        self.peek_name().filter(|(name, _)| !name.is_constructor()).map(|(_, tokens)| self.peek_ahead(tokens))
    }

    fn at_signature(&self) -> bool {
        matches!(self.after_variable(), Some(Tok::DoubleColon | Tok::Comma))
    }

    fn signature(&mut self) -> Parsed<DeclKind> {
        let names = self.separated(Tok::Comma, Self::variable)?;
        self.expect(Tok::DoubleColon)?;
        let ty = self.ty()?;
        match names[..] {
            // `x :: Int = 1`
            [Ident { name, span }] if self.peek() == Tok::Equals => {
                let kind = PatKind::Typed(Box::new(Pat { kind: PatKind::Var(name), span }), ty);
                Ok(DeclKind::Pattern(Pat { kind, span: self.span_from(span) }, self.rhs(Tok::Equals)?))
            }
            _ => Ok(DeclKind::Signature(names, ty)),
        }
    }

    fn equation(&mut self) -> Parsed<DeclKind> {
        let start = self.span();
        let (name, patterns) = match self.function_head()? {
            Some(head) => head,
            None => match self.pattern()? {
                Pat { kind: PatKind::Var(name), span } => (Ident { name, span }, Vec::new()),
                pattern => return Ok(DeclKind::Pattern(pattern, self.rhs(Tok::Equals)?)),
            },
        };
        if !matches!(self.peek(), Tok::Equals | Tok::Bar) && !patterns.is_empty() && self.at_separator() {
            return Err(error(
                self.span_from(start),
                format!("this definition of `{}` has no `=`", name.name),
            )
            .hint("an expression cannot stand alone here, and Template Haskell is not supported"));
        }
        let rhs = self.rhs(Tok::Equals)?;
        Ok(DeclKind::Function(name, vec![Clause { patterns, rhs, span: self.span_from(start) }]))
    }

    /// `f x y`, `x <+> y` or `(f . g) x`. Reads nothing if a pattern is being bound.
    fn function_head(&mut self) -> Parsed<Option<(Ident, Vec<Pat>)>> {
        if self.at_infix_definition() {
            let left = self.pattern_chain()?;
            let name = self.operator()?;
            return Ok(Some((name, vec![left, self.pattern_chain()?])));
        }
        let (name, mut patterns) = match self.after_variable() {
            Some(Tok::At | Tok::ConSym(_) | Tok::Backquote) => return Ok(None),
            Some(_) => (self.variable()?, Vec::new()),
            None if self.peek_name().is_none() && self.at_parenthesized_definition() => {
                let opening = self.advance();
                let head = self
                    .nested(Self::function_head)?
                    .ok_or_else(|| self.expected("the name of a function"))?;
                self.close(Tok::CloseParen, opening)?;
                head
            }
            None => return Ok(None),
        };
        patterns.extend(self.argument_patterns()?);
        if let Some((operator, _)) = self.peek_operator().filter(|(operator, _)| operator.is_constructor()) {
            return Err(error(
                operator.span,
                format!("a pattern with `{operator}` needs parentheses as an argument"),
            )
            .hint(format!("write it as in `{} (x:xs)`", name.name)));
        }
        Ok(Some((name, patterns)))
    }

    /// `separator` is `=` in a definition and `->` in a case alternative.
    pub(super) fn rhs(&mut self, separator: Tok) -> Parsed<Rhs> {
        let bodies = if self.peek() == Tok::Bar {
            self.guarded_bodies(separator)?
        } else {
            self.expect(separator)?;
            vec![Guarded { guards: Vec::new(), body: self.expr()? }]
        };
        Ok(Rhs { bodies, wheres: self.where_declarations(Place::Values)? })
    }

    pub(super) fn guarded_bodies(&mut self, separator: Tok) -> Parsed<Vec<Guarded>> {
        let mut bodies = Vec::new();
        while self.eat(Tok::Bar) {
            let guards = self.separated(Tok::Comma, Self::statement)?;
            self.expect(separator)?;
            bodies.push(Guarded { guards, body: self.expr()? });
        }
        Ok(bodies)
    }
}

/// Joins the adjacent clauses of each function into one declaration.
pub(super) fn group_clauses(decls: Vec<Decl>) -> Parsed<Vec<Decl>> {
    let mut grouped: Vec<Decl> = Vec::new();
    for decl in decls {
        match (grouped.last_mut(), decl.kind) {
            (
                Some(Decl { kind: DeclKind::Function(name, clauses), span }),
                DeclKind::Function(next, more),
            ) if name.name == next.name && !clauses[0].patterns.is_empty() => {
                check_arity(next, &clauses[0], &more[0])?;
                clauses.extend(more);
                *span = span.to(decl.span);
            }
            (_, kind) => grouped.push(Decl { kind, span: decl.span }),
        }
    }
    Ok(grouped)
}

pub(super) fn check_arity(function: Ident, first: &Clause, later: &Clause) -> Parsed<()> {
    if first.patterns.len() == later.patterns.len() {
        return Ok(());
    }
    let title = format!("the clauses of `{}` have different numbers of arguments", function.name);
    Err(Diagnostic::new(title)
        .at(first.span, format!("this one has {}", first.patterns.len()))
        .at(later.span, format!("this one has {}", later.patterns.len()))
        .hint("give every clause the same number, with `_` for those it does not use"))
}
