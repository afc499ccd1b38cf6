//! Pattern synonyms, and their translation to functions.
//!
//! ```text
//! pattern Pair :: a -> b -> [(a, b)]          match#Pair :: [(a, b)] -> [(a, b)]
//! pattern Pair x y = [(x, y)]          ==>    match#Pair [(x, y)] = [(x, y)]
//!                                             match#Pair _ = []
//!                                             Pair x y = [(x, y)]
//! ```
//!
//! A matcher returns the tuple of the fields in a list, or the empty list. Lists are syntax, so the
//! translation depends on no name in scope.

use dictlab_source::{Name, Span};

use super::binding::check_arity;
use super::names::{built_in, declared_name};
use super::{Parsed, Parser, error, unsupported};
use crate::ast::*;
use crate::token::Tok;

impl Parser<'_> {
    /// After `pattern`.
    pub(super) fn pattern_synonym(&mut self) -> Parsed<DeclKind> {
        let (name, form, params) = if self.peek_name().is_some_and(|(name, _)| name.is_constructor()) {
            let names = self.separated(Tok::Comma, Self::constructor_name)?;
            if names.len() > 1 || self.peek() == Tok::DoubleColon {
                self.expect(Tok::DoubleColon)?;
                return Ok(DeclKind::PatternSignature(names, self.ty()?));
            }
            match self.peek() {
                Tok::OpenBrace => (names[0], ConstructorForm::Record, self.braces(Self::variable)?),
                _ => (
                    names[0],
                    ConstructorForm::Prefix,
                    self.repeat_while(|p| p.peek().starts_atom(), Self::variable)?,
                ),
            }
        } else {
            let left = self.variable()?;
            let operator =
                self.eat_constructor_operator().ok_or_else(|| self.expected("a constructor operator"))?;
            (declared_name(operator)?, ConstructorForm::Infix, vec![left, self.variable()?])
        };
        let is_implicit = self.eat(Tok::Equals);
        if !is_implicit {
            self.expect(Tok::LeftArrow)?;
        }
        let pattern = self.pattern()?;
        let builder = if is_implicit {
            Some(vec![make_clause(
                params.iter().map(make_variable_pattern).collect(),
                convert_pattern(&pattern)?,
            )])
        } else {
            self.after(Tok::Where, |p| p.builder_clauses(name))?
        };
        Ok(DeclKind::PatternSynonym(PatternSynonym { name, params, form, pattern, builder }))
    }

    fn builder_clauses(&mut self, name: Ident) -> Parsed<Vec<Clause>> {
        let clauses = self.block(|p| {
            let head = p.pattern_chain()?;
            let patterns = match &head.kind {
                PatKind::Con(defined, patterns) if defined.name == name.name => patterns.clone(),
                PatKind::Chain(links)
                    if let [Link::Operand(left), Link::Operator(defined), Link::Operand(right)] =
                        &links[..]
                        && defined.name == name.name =>
                {
                    vec![left.clone(), right.clone()]
                }
                _ => return Err(error(head.span, format!("this clause must define `{}`", name.name))),
            };
            Ok(Clause { patterns, rhs: p.rhs(Tok::Equals)?, span: p.span_from(head.span) })
        })?;
        let first = clauses.first().ok_or_else(|| self.expected("a clause of the pattern's builder"))?;
        clauses.iter().try_for_each(|clause| check_arity(name, first, clause))?;
        Ok(clauses)
    }
}

/// Adds the functions and signatures that the pattern synonyms among `decls` stand for.
pub(super) fn expand_pattern_synonyms(decls: &mut Vec<Decl>) -> Parsed<()> {
    let synonyms: std::collections::BTreeMap<Name, &PatternSynonym> = decls
        .iter()
        .filter_map(|decl| {
            if let DeclKind::PatternSynonym(synonym) = &decl.kind {
                Some((synonym.name.name, synonym))
            } else {
                None
            }
        })
        .collect();
    let mut added = Vec::new();
    for Decl { kind, span } in decls.iter() {
        let mut add = |kind| added.push(Decl { kind, span: *span });
        match kind {
            DeclKind::PatternSynonym(synonym) => {
                let PatternSynonym { name, params, pattern, .. } = synonym;
                add(DeclKind::Function(name_matcher(*name), make_matcher(synonym)));
                if let Some(clauses) = &synonym.builder {
                    add(DeclKind::Function(*name, clauses.clone()));
                }
                for field in params.iter().filter(|_| synonym.form == ConstructorForm::Record) {
                    add(DeclKind::Function(
                        *field,
                        vec![make_clause(vec![pattern.clone()], make_variable(field))],
                    ));
                }
            }
            DeclKind::PatternSignature(names, ty) => {
                for name in names {
                    let synonym = synonyms.get(&name.name).ok_or_else(|| {
                        error(
                            name.span,
                            format!("the pattern `{}` has a signature but no definition", name.name),
                        )
                    })?;
                    let matcher_type = make_matcher_type(ty, synonym.params.len(), false)?;
                    add(DeclKind::Signature(vec![name_matcher(*name)], matcher_type));
                    if synonym.builder.is_some() {
                        add(DeclKind::Signature(vec![*name], ty.clone()));
                    }
                }
            }
            _ => {}
        }
    }
    decls.extend(added);
    Ok(())
}

fn name_matcher(synonym: Ident) -> Ident {
    Ident { name: matcher_name(&synonym.name), span: synonym.span }
}

fn make_matcher(synonym: &PatternSynonym) -> Vec<Clause> {
    let span = synonym.pattern.span;
    let make = |kind| Expr { kind, span };
    let fields = match &synonym.params[..] {
        [] => make(ExprKind::Con(built_in("()", span))),
        [only] => make_variable(only),
        several => make(ExprKind::Tuple(several.iter().map(make_variable).collect())),
    };
    vec![
        make_clause(vec![synonym.pattern.clone()], make(ExprKind::List(vec![fields]))),
        make_clause(vec![Pat { kind: PatKind::Wildcard, span }], make(ExprKind::Con(built_in("[]", span)))),
    ]
}

/// `context => a -> b -> T` becomes `context => T -> [(a, b)]`.
fn make_matcher_type(ty: &Type, arity: usize, follows_context: bool) -> Parsed<Type> {
    let make = |kind| Type { kind, span: ty.span };
    match &ty.kind {
        TypeKind::Forall(..) | TypeKind::Qualified(..) if follows_context => {
            let instead = "match on the existential constructor itself";
            Err(unsupported(ty.span, "pattern synonyms that provide types or constraints", instead))
        }
        TypeKind::Forall(binders, body) => {
            Ok(make(TypeKind::Forall(binders.clone(), Box::new(make_matcher_type(body, arity, false)?))))
        }
        TypeKind::Qualified(context, body) => {
            Ok(make(TypeKind::Qualified(context.clone(), Box::new(make_matcher_type(body, arity, true)?))))
        }
        _ => {
            let (mut fields, mut result) = (Vec::new(), ty);
            while fields.len() < arity {
                let TypeKind::Function(field, rest) = &result.kind else {
                    return Err(error(
                        ty.span,
                        format!("the pattern has {arity} arguments, but its type has {}", fields.len()),
                    ));
                };
                fields.push((**field).clone());
                result = rest;
            }
            let fields = match arity {
                0 => make(TypeKind::Con(built_in("()", ty.span))),
                1 => fields.remove(0),
                _ => make(TypeKind::Tuple(fields)),
            };
            Ok(make(TypeKind::Function(
                Box::new(result.clone()),
                Box::new(make(TypeKind::List(Box::new(fields)))),
            )))
        }
    }
}

/// The expression that builds what `pattern` matches.
fn convert_pattern(pattern: &Pat) -> Parsed<Expr> {
    let span: Span = pattern.span;
    let convert_all = |parts: &[Pat]| parts.iter().map(convert_pattern).collect::<Parsed<Vec<Expr>>>();
    let kind = match &pattern.kind {
        PatKind::Var(name) => ExprKind::Var(Ident { name: *name, span }.into()),
        PatKind::Literal(literal) => ExprKind::Literal(literal.clone()),
        PatKind::Con(name, fields) if fields.is_empty() => ExprKind::Con(*name),
        PatKind::Con(name, fields) => {
            ExprKind::App(Box::new(Expr { kind: ExprKind::Con(*name), span }), convert_all(fields)?)
        }
        PatKind::Chain(links) => {
            let convert_link = |link: &Link<Pat>| match link {
                Link::Operand(operand) => convert_pattern(operand).map(Link::Operand),
                Link::Operator(name) => Ok(Link::Operator(*name)),
                Link::Negate(span) => Ok(Link::Negate(*span)),
            };
            ExprKind::Chain(links.iter().map(convert_link).collect::<Parsed<_>>()?)
        }
        PatKind::Record(name, Fields { named, wildcard }) => {
            let named = named.iter().map(|(field, value)| Ok((*field, convert_pattern(value)?)));
            ExprKind::Record(*name, Fields { named: named.collect::<Parsed<_>>()?, wildcard: *wildcard })
        }
        PatKind::Tuple(parts) => ExprKind::Tuple(convert_all(parts)?),
        PatKind::List(parts) => ExprKind::List(convert_all(parts)?),
        PatKind::Bang(inner) | PatKind::Typed(inner, _) => return convert_pattern(inner),
        _ => {
            return Err(error(span, "this pattern cannot be used as an expression")
                .hint("define the synonym with `<-`, and its builder in a `where` clause"));
        }
    };
    Ok(Expr { kind, span })
}

fn make_variable(name: &Ident) -> Expr {
    Expr { kind: ExprKind::Var((*name).into()), span: name.span }
}

fn make_variable_pattern(name: &Ident) -> Pat {
    Pat { kind: PatKind::Var(name.name), span: name.span }
}

fn make_clause(patterns: Vec<Pat>, body: Expr) -> Clause {
    let span = body.span;
    Clause {
        patterns,
        rhs: Rhs { bodies: vec![Guarded { guards: Vec::new(), body }], wheres: Vec::new() },
        span,
    }
}
