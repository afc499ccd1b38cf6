//! The three uses of statements: `do` blocks, comprehensions and guards.

use super::Resolver;
use crate::builtin;
use crate::term::{At, Body, Clause, Id, Term, TermKind, located};
use dictlab_core::Span;
use dictlab_core::library_items as wired;
use dictlab_syntax::ast::{self, Stmt};

impl<'a> Resolver<'_> {
    pub(super) fn do_block(&mut self, statements: &'a [Stmt], span: Span) -> Term<'a> {
        match statements {
            [] => unreachable!("the parser ends a `do` block with an expression"),
            [Stmt::Expr(last)] => self.expr(last),
            [Stmt::Expr(action), rest @ ..] => {
                At(action.span).call(wired::THEN, [self.expr(action), self.do_block(rest, span)])
            }
            [Stmt::Let(decls), rest @ ..] => {
                At(span).block(self.with_bindings(decls, |this| Body::Plain(this.do_block(rest, span))))
            }
            [Stmt::Bind(pattern, action), rest @ ..] => {
                let at = At(pattern.span.to(action.span));
                let action = self.expr(action);
                let fail = || {
                    let message = located(at.0, "Pattern match failure in do expression");
                    at.call(wired::FAIL, [at.string(&message)])
                };
                let next = self.continuation(at, pattern, |this| this.do_block(rest, span), fail);
                at.call(wired::BIND, [action, next])
            }
        }
    }

    /// The generator of `[element | qualifiers]`.
    pub(super) fn comprehension(&mut self, element: &'a ast::Expr, qualifiers: &'a [Stmt]) -> Term<'a> {
        let at = At(element.span);
        match qualifiers {
            [] => at.call(wired::GEN_YIELD, [self.expr(element)]),
            [Stmt::Expr(condition), rest @ ..] => {
                let parts =
                    [self.expr(condition), self.comprehension(element, rest), at.global(wired::GEN_EMPTY)];
                At(condition.span).term(TermKind::If(Box::new(parts)))
            }
            [Stmt::Let(decls), rest @ ..] => {
                at.block(self.with_bindings(decls, |this| Body::Plain(this.comprehension(element, rest))))
            }
            [Stmt::Bind(pattern, list), rest @ ..] => {
                let at = At(pattern.span.to(list.span));
                let source = at.call(wired::GEN_FROM_LIST, [self.expr(list)]);
                let skip = || at.global(wired::GEN_EMPTY);
                let next = self.continuation(at, pattern, |this| this.comprehension(element, rest), skip);
                at.call(wired::GEN_BIND, [source, next])
            }
        }
    }

    /// `\case { pattern -> matched; _ -> unmatched }`
    fn continuation(
        &mut self,
        at: At,
        pattern: &'a ast::Pat,
        matched: impl FnOnce(&mut Self) -> Term<'a>,
        unmatched: impl FnOnce() -> Term<'a>,
    ) -> Term<'a> {
        self.scoped(|this| {
            let patterns = this.parameters(std::slice::from_ref(pattern));
            let fallback = patterns[0].can_fail().then(|| Clause::new([at.wildcard()], unmatched()));
            at.function([Clause::new(patterns, matched(this))].into_iter().chain(fallback))
        })
    }

    pub(super) fn guarded_bodies(&mut self, bodies: &'a [ast::Guarded]) -> Body<'a> {
        match bodies {
            [only] => self.guards(&only.guards, &only.body),
            _ => Body::First(
                bodies.iter().map(|guarded| self.guards(&guarded.guards, &guarded.body)).collect(),
            ),
        }
    }

    fn guards(&mut self, guards: &'a [Stmt], result: &'a ast::Expr) -> Body<'a> {
        match guards {
            [] => Body::Plain(self.expr(result)),
            [Stmt::Expr(condition), rest @ ..] => {
                let (condition, body) = (self.expr(condition), self.guards(rest, result));
                match condition.kind {
                    TermKind::Var(Id::Global(name)) if name == wired::OTHERWISE => body,
                    TermKind::Con(name) if name == builtin::TRUE => body,
                    _ => Body::If(condition, Box::new(body)),
                }
            }
            [Stmt::Let(decls), rest @ ..] => self.with_bindings(decls, |this| this.guards(rest, result)),
            [Stmt::Bind(pattern, value), rest @ ..] => {
                let value = self.expr(value);
                self.scoped(|this| {
                    let patterns = this.parameters(std::slice::from_ref(pattern));
                    Body::Guard(value, Box::new(Clause { patterns, body: this.guards(rest, result) }))
                })
            }
        }
    }
}
