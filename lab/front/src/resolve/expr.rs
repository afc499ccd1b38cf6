//! Expressions.

use super::Resolver;
use crate::term::{At, Body, Clause, Failure, Id, Number, Term, TermKind};
use dictlab_core::library_items as wired;
use dictlab_core::{Literal, Span, Var, known};
use dictlab_syntax::ast::{self, ExprKind, QName};
use dictlab_syntax::fixity::{self, Tree};
use num_traits::Signed;

impl<'a> Resolver<'_> {
    pub(super) fn expr(&mut self, expr: &'a ast::Expr) -> Term<'a> {
        // A term with an error is never checked, so any stand-in will do.
        self.try_expr(expr).unwrap_or_else(|| At(expr.span).bool(false))
    }

    fn exprs(&mut self, exprs: impl IntoIterator<Item = &'a ast::Expr>) -> Vec<Term<'a>> {
        exprs.into_iter().map(|expr| self.expr(expr)).collect()
    }

    fn try_expr(&mut self, expr: &'a ast::Expr) -> Option<Term<'a>> {
        let at = At(expr.span);
        Some(match &expr.kind {
            ExprKind::Var(name) | ExprKind::Con(name) => self.name(name)?,
            ExprKind::Literal(ast::Literal::String(codes)) if self.overloads_strings => {
                overload_string(at, codes)
            }
            ExprKind::LambdaCases(clauses) => {
                let clauses =
                    clauses.iter().map(|clause| self.clause(&clause.patterns, &clause.rhs)).collect();
                at.term(TermKind::Function(clauses, Failure::Case))
            }
            ExprKind::Literal(written) => at.term(literal(written, TermKind::Literal, TermKind::Number)),
            ExprKind::App(function, args) => at.apply(self.expr(function), self.exprs(args)),
            ExprKind::TypeApp(function, ty) => {
                at.term(TermKind::TypeApply(Box::new(self.expr(function)), ty))
            }
            ExprKind::Chain(links) => {
                let tree = self.report(fixity::resolve(links, |name| self.fixity(name)))?;
                self.tree(tree)?
            }
            ExprKind::LeftSection(links, operator) => {
                let tree =
                    self.report(fixity::resolve_left_section(links, operator, |name| self.fixity(name)))?;
                at.apply(self.name(operator)?, [self.tree(tree)?])
            }
            ExprKind::RightSection(operator, links) => {
                let tree =
                    self.report(fixity::resolve_right_section(operator, links, |name| self.fixity(name)))?;
                section(at, self.name(operator)?, vec![None, Some(self.tree(tree)?)])
            }
            ExprKind::Lambda(patterns, body) => self.scoped(|this| {
                let patterns = this.parameters(patterns);
                at.function([Clause::new(patterns, this.expr(body))])
            }),
            ExprKind::LambdaCase(alts) => {
                let var = Var::fresh("x");
                at.lambda(&[var], at.case(at.local(var), self.alternatives(alts)))
            }
            ExprKind::Let(decls, body) => {
                at.block(self.with_bindings(decls, |this| Body::Plain(this.expr(body))))
            }
            ExprKind::If(condition, yes, no) => {
                at.term(TermKind::If(Box::new([condition, yes, no].map(|part| self.expr(part)))))
            }
            ExprKind::MultiIf(bodies) => at.block(self.guarded_bodies(bodies)),
            ExprKind::Case(scrutinee, alts) => at.case(self.expr(scrutinee), self.alternatives(alts)),
            ExprKind::Do(statements) => self.do_block(statements, expr.span),
            ExprKind::Tuple(parts) => {
                at.apply(self.name(&tuple_name(parts.len(), expr.span))?, self.exprs(parts))
            }
            ExprKind::TupleSection(parts) => {
                let tuple = self.name(&tuple_name(parts.len(), expr.span))?;
                section(
                    at,
                    tuple,
                    parts.iter().map(|part| part.as_ref().map(|part| self.expr(part))).collect(),
                )
            }
            ExprKind::List(elements) => at.term(TermKind::List(self.exprs(elements))),
            ExprKind::Range { from, then, to } => {
                let method = match (then, to) {
                    (None, None) => wired::ENUM_FROM,
                    (Some(_), None) => wired::ENUM_FROM_THEN,
                    (None, Some(_)) => wired::ENUM_FROM_TO,
                    (Some(_), Some(_)) => wired::ENUM_FROM_THEN_TO,
                };
                at.call(
                    method,
                    self.exprs([Some(&**from), then.as_deref(), to.as_deref()].into_iter().flatten()),
                )
            }
            ExprKind::Comprehension(element, qualifiers) => {
                at.call(wired::GEN_TO_LIST, [self.comprehension(element, qualifiers)])
            }
            ExprKind::Record(name, fields) => self.construction(at, name, fields)?,
            ExprKind::Update(record, fields) => self.update(at, record, fields)?,
            ExprKind::Typed(inner, ty) => at.term(TermKind::Annotated(Box::new(self.expr(inner)), ty)),
        })
    }

    fn name(&mut self, name: &QName) -> Option<Term<'a>> {
        let kind = match name.is_constructor() {
            true => self.global(name).map(|original| self.use_constructor(original))?,
            false => TermKind::Var(self.variable(name)?),
        };
        Some(At(name.span).term(kind))
    }

    fn tree(&mut self, tree: Tree<'a, ast::Expr>) -> Option<Term<'a>> {
        Some(match tree {
            Tree::Operand(operand) => self.expr(operand),
            Tree::Negate(minus, operand) => {
                let operand = self.tree(*operand)?;
                let at = At(minus.to(operand.span));
                match operand.kind {
                    TermKind::Number(number) if !number.negated => {
                        at.term(TermKind::Number(Number { negated: true, ..number }))
                    }
                    _ => at.call(wired::NEGATE, [operand]),
                }
            }
            Tree::Binary(left, operator, right) => {
                let (left, operator, right) = (self.tree(*left), self.name(operator), self.tree(*right));
                let (left, operator, right) = (left?, operator?, right?);
                let at = At(left.span.to(right.span));
                match operator.kind {
                    // As in GHC, so that the argument may be polymorphic.
                    TermKind::Var(Id::Global(name)) if name == wired::APPLY => at.apply(left, [right]),
                    _ => at.apply(operator, [left, right]),
                }
            }
        })
    }

    fn alternatives(&mut self, alts: &'a [ast::Alt]) -> Vec<Clause<'a>> {
        alts.iter().map(|alt| self.clause(std::slice::from_ref(&alt.pattern), &alt.rhs)).collect()
    }

    fn clause(&mut self, patterns: &'a [ast::Pat], rhs: &'a ast::Rhs) -> Clause<'a> {
        self.scoped(|this| Clause { patterns: this.parameters(patterns), body: this.rhs(rhs) })
    }

    pub(super) fn rhs(&mut self, rhs: &'a ast::Rhs) -> Body<'a> {
        self.with_bindings(&rhs.wheres, |this| this.guarded_bodies(&rhs.bodies))
    }

    pub(super) fn function(&mut self, name: ast::Ident, clauses: &'a [ast::Clause], span: Span) -> Term<'a> {
        let clauses = clauses.iter().map(|clause| self.clause(&clause.patterns, &clause.rhs)).collect();
        At(span).term(TermKind::Function(clauses, Failure::Function(name.name)))
    }
}

/// `\x -> function x operand`, with a parameter for each missing operand. The others are evaluated
/// outside the lambda, so that its calls share them.
fn section<'a>(at: At, function: Term<'a>, operands: Vec<Option<Term<'a>>>) -> Term<'a> {
    let (mut params, mut shared) = (Vec::new(), Vec::new());
    let args = operands.into_iter().map(|operand| match operand {
        Some(atom @ Term { kind: TermKind::Var(_) | TermKind::Number(_), .. }) => atom,
        _ => {
            let var = Var::fresh("x");
            match operand {
                Some(term) => shared.push((var, term)),
                None => params.push(var),
            }
            at.local(var)
        }
    });
    let call = at.apply(function, args);
    let lambda = at.lambda(&params, call);
    shared.into_iter().rfold(lambda, |body, (var, term)| at.case(term, [Clause::new([at.bind(var)], body)]))
}

pub(super) fn overload_string<'a>(at: At, codes: &[u32]) -> Term<'a> {
    at.call(wired::FROM_STRING, [at.term(TermKind::Literal(Literal::String(codes.to_vec())))])
}

pub(super) fn tuple_name(width: usize, span: Span) -> QName {
    QName { qualifier: None, name: known::tuple(width).into(), span }
}

pub(super) fn literal<T>(written: &ast::Literal, exact: fn(Literal) -> T, overloaded: fn(Number) -> T) -> T {
    let (digits, exponent) = match written {
        ast::Literal::Char(code) => return exact(Literal::Char(*code)),
        ast::Literal::String(codes) => return exact(Literal::String(codes.clone())),
        ast::Literal::Integer(digits) => (digits, None),
        ast::Literal::Fractional { digits, exponent } => (digits, Some(*exponent)),
    };
    overloaded(Number { digits: digits.abs(), exponent, negated: digits.is_negative() })
}
