//! The types of terms.

use super::Checker;
use super::signatures::Signature;
use crate::diagnostics::count;
use crate::solver::Origin;
use crate::term::{self, Failure, Id, Number, Term, TermKind};
use crate::typed::{Arg, Body, Clause, Match, Typed};
use crate::types::{self, Printer};
use dictlab_core::library_items as wired;
use dictlab_core::{Binder, Literal, Param, Span, Type, Var, known};
use dictlab_syntax::ast;

impl Checker<'_> {
    /// Checks a term against a type that may be polymorphic.
    pub(super) fn check(&mut self, term: &Term, expected: &Type) -> Typed {
        if types::is_scheme(expected) {
            return self
                .check_signed(term, &Signature { ty: expected.clone(), scoped: 0, span: Span::default() });
        }
        if !self.solver.has_given_equalities()
            && self.solver.variables.family_arity(&self.solver.variables.resolve(expected)).is_none()
        {
            return self.check_monomorphic(term, expected);
        }
        let normal = self.solver.normalize(expected);
        let value = match &term.kind {
            // The expected type may turn out to be a function only under the assumptions.
            TermKind::Function(clauses, _)
                if !clauses[0].patterns.is_empty() && normal.args_of(known::FUNCTION).is_none() =>
            {
                let (value, found) = self.infer(term);
                self.coerce(value, &found, &normal, term.span)
            }
            _ => self.check_monomorphic(term, &normal),
        };
        if normal == self.solver.variables.expand(expected) { value } else { value.cast(&normal, expected) }
    }

    fn check_monomorphic(&mut self, term: &Term, expected: &Type) -> Typed {
        let span = term.span;
        match &term.kind {
            TermKind::Var(_) | TermKind::Con(_) | TermKind::Apply(..) | TermKind::TypeApply(..) => {
                self.application(term, Some(expected)).0
            }
            TermKind::Annotated(..) => self.application(term, Some(expected)).0,
            TermKind::Literal(literal) => {
                self.coerce(Typed::Literal(literal.clone()), &types::of_literal(literal), expected, span)
            }
            TermKind::Number(number) => self.number(number, expected, span),
            TermKind::Function(clauses, failure) => {
                self.scoped(|this| this.function(clauses, *failure, expected, span))
            }
            TermKind::Case(scrutinee, clauses, failure) => {
                let scrutinee = self.infer(scrutinee);
                self.matching(vec![scrutinee], clauses, *failure, expected, span)
            }
            TermKind::If(parts) => {
                let condition = self.check(&parts[0], &types::named(known::BOOL));
                Typed::If(Box::new([
                    condition,
                    self.check(&parts[1], expected),
                    self.check(&parts[2], expected),
                ]))
            }
            TermKind::List(elements) => {
                let element = self.solver.unknown_named("a".into());
                let ty = types::list(element.clone());
                let needs_cast = self.unify(&ty, expected, span);
                let elements = elements.iter().map(|term| self.check(term, &element)).collect();
                let list = Typed::List(element, elements, span);
                if needs_cast { list.cast(&ty, expected) } else { list }
            }
            TermKind::Fail(message) => Typed::Fail(message.clone(), expected.clone(), span),
        }
    }

    pub(super) fn check_signed(&mut self, term: &Term, signature: &Signature) -> Typed {
        self.scoped(|this| {
            let mut params = Vec::new();
            let body = this.open(&signature.ty, &mut params, signature.span);
            this.name_variables(&params[..signature.scoped.min(params.len())]);
            Typed::lambda(params, this.check(term, &body), term.span)
        })
    }

    /// An unknown cannot stand for a higher-rank type, but a name or a signature can supply one.
    pub(super) fn infer(&mut self, term: &Term) -> (Typed, Type) {
        match &term.kind {
            TermKind::Var(_) | TermKind::Con(_) | TermKind::Apply(..) | TermKind::TypeApply(..) => {
                self.application(term, None)
            }
            TermKind::Annotated(..) => self.application(term, None),
            TermKind::Function(clauses, _)
                if let [term::Clause { patterns, body: term::Body::Plain(inner) }] = &clauses[..]
                    && patterns.is_empty() =>
            {
                self.infer(inner)
            }
            _ => {
                let ty = self.find_annotated_type(term).unwrap_or_else(|| self.solver.unknown());
                (self.check_monomorphic(term, &ty), ty)
            }
        }
    }

    /// The type of a function of one clause, if a pattern signature gives it a polymorphic parameter.
    fn find_annotated_type(&mut self, term: &Term) -> Option<Type> {
        let TermKind::Function(clauses, _) = &term.kind else { return None };
        let [term::Clause { patterns, .. }] = &clauses[..] else { return None };
        let annotations = patterns.iter().map(|pattern| match pattern.kind {
            term::PatKind::Annotated(_, written @ ast::Type { kind: ast::TypeKind::Forall(..), .. }) => {
                Some(written)
            }
            _ => None,
        });
        annotations.clone().flatten().next()?;
        let convert = |written: Option<&ast::Type>| match written {
            Some(written) => self.scoped(|this| this.pattern_signature(written)),
            None => self.solver.unknown(),
        };
        let params: Vec<Type> = annotations.map(convert).collect();
        Some(types::function(params.into_iter(), self.solver.unknown()))
    }

    /// One of the library's methods, at the type `ty`.
    pub(super) fn method_at(&mut self, name: &str, ty: &Type, origin: Origin, span: Span) -> Typed {
        let (method, _) = self.global(name.into(), span);
        let Typed::Method { class, .. } = method else { return method };
        let dictionary = self.solver.want(Type::con(class, vec![ty.clone()]), origin, span);
        method.call(Arg::instantiation(std::slice::from_ref(ty), &[dictionary]), span)
    }

    pub(super) fn number(&mut self, number: &Number, ty: &Type, span: Span) -> Typed {
        if let Some(literal) = number.at_type(&self.solver.variables.resolve(ty)) {
            return Typed::Literal(literal);
        }
        let (conversion, exact) = match number.exponent {
            None => (wired::FROM_INTEGER, Typed::Literal(Literal::Integer(number.digits.clone()))),
            Some(_) => (wired::FROM_RATIONAL, Typed::Rational(number.clone(), span)),
        };
        let mut apply =
            |method, arg| self.method_at(method, ty, Origin::Literal, span).call(vec![Arg::Value(arg)], span);
        let magnitude = apply(conversion, exact);
        let general = Box::new(if number.negated { apply(wired::NEGATE, magnitude) } else { magnitude });
        Typed::Number { number: number.clone(), ty: ty.clone(), general }
    }

    fn function(&mut self, clauses: &[term::Clause], failure: Failure, expected: &Type, span: Span) -> Typed {
        let (mut params, mut scrutinees, mut result) = (Vec::new(), Vec::new(), expected.clone());
        let arity = clauses[0].patterns.len();
        for position in 0..arity {
            let Some((ty, rest)) = self.as_function(&result, span) else {
                let what = if let Failure::Function(name) = failure {
                    format!("`{name}`")
                } else {
                    "this function".into()
                };
                let shown = Printer::new(&self.solver.variables).show(expected);
                let label = format!("but the type `{shown}` has {}", count(position, "parameter"));
                self.error(format!("{what} takes {}", count(arity, "argument")), span, label);
                return Typed::Fail(String::new(), result, span);
            };
            let named = clauses.iter().find_map(|clause| clause.patterns[position].variable());
            let var = Var::fresh(named.map_or("x".into(), |var| var.name));
            params.push(Param::Value(Binder { var, ty: ty.clone() }));
            scrutinees.push((Typed::Var(Id::Local(var)), ty));
            result = self.open(&rest, &mut params, Span::default());
        }
        Typed::lambda(params, self.matching(scrutinees, clauses, failure, &result, span), span)
    }

    fn matching(
        &mut self,
        scrutinees: Vec<(Typed, Type)>,
        clauses: &[term::Clause],
        failure: Failure,
        result: &Type,
        span: Span,
    ) -> Typed {
        let types: Vec<Type> = scrutinees.iter().map(|(_, ty)| ty.clone()).collect();
        let clauses = clauses.iter().map(|clause| self.clause(clause, &types, result)).collect();
        Typed::Match(Box::new(Match { scrutinees, clauses, result: result.clone(), failure, span }))
    }

    fn clause(&mut self, clause: &term::Clause, types: &[Type], result: &Type) -> Clause {
        self.scoped(|this| {
            let patterns =
                clause.patterns.iter().zip(types).map(|(pattern, ty)| this.pattern(pattern, ty)).collect();
            Clause { patterns, body: this.body(&clause.body, result) }
        })
    }

    fn body(&mut self, body: &term::Body, result: &Type) -> Body {
        match body {
            term::Body::Plain(term) => Body::Plain(self.check(term, result)),
            term::Body::Let(bindings, rest) => {
                Body::Let(self.local_bindings(bindings), Box::new(self.body(rest, result)))
            }
            term::Body::If(condition, rest) => {
                Body::If(self.check(condition, &types::named(known::BOOL)), Box::new(self.body(rest, result)))
            }
            term::Body::Guard(term, clause) => {
                let scrutinee = self.infer(term);
                let clause = self.clause(clause, std::slice::from_ref(&scrutinee.1), result);
                Body::Guard(Box::new(scrutinee), Box::new(clause), term.span)
            }
            term::Body::First(bodies) => {
                Body::First(bodies.iter().map(|body| self.body(body, result)).collect())
            }
        }
    }
}
