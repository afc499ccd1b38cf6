//! The types of patterns.

use super::Checker;
use crate::interface::Con;
use crate::names::short;
use crate::solver::Origin;
use crate::term::{self, At, Id, PatKind};
use crate::typed::{Pat, Typed};
use crate::types;
use dictlab_core::library_items as wired;
use dictlab_core::{Binder, Literal, Span, Type, Var};
use dictlab_syntax::ast;

impl Checker<'_> {
    /// What an existential or GADT constructor brings into scope stays until the clause ends.
    pub(super) fn pattern(&mut self, pattern: &term::Pat, ty: &Type) -> Pat {
        let span = pattern.span;
        match &pattern.kind {
            PatKind::Wildcard => Pat::Wildcard,
            PatKind::Bind(var, inner) => {
                self.locals.types.insert(*var, ty.clone());
                Pat::Bind(Binder { var: *var, ty: ty.clone() }, Box::new(self.pattern(inner, ty)))
            }
            PatKind::Lazy(inner) => {
                let level = self.solver.level;
                let inner = self.pattern(inner, ty);
                if self.solver.level != level {
                    self.error(
                        "a lazy pattern cannot open an existential or GADT constructor",
                        span,
                        "remove the `~`",
                    );
                }
                Pat::Lazy(Box::new(inner), span)
            }
            PatKind::Bang(inner) => Pat::Bang(Box::new(self.pattern(inner, ty))),
            PatKind::Annotated(inner, written) => {
                let annotated = self.pattern_signature(written);
                let needs_cast = self.unify(&annotated, ty, span);
                cast_scrutinee(needs_cast, ty, &annotated, self.pattern(inner, &annotated), span)
            }
            PatKind::View(function, inner) => {
                let (function, function_type) = self.infer(function);
                let (argument, result) = (self.bind_argument(ty), self.solver.unknown());
                let (param, result) = self.as_function(&function_type, span).unwrap_or((ty.clone(), result));
                let function = self.coerce(
                    function,
                    &function_type,
                    &Type::function(param.clone(), result.clone()),
                    span,
                );
                let value = function.call(
                    vec![crate::typed::Arg::Value(self.check(&At(span).local(argument), &param))],
                    span,
                );
                let inner = Box::new(self.pattern(inner, &result));
                Pat::View { argument, value: Box::new(value), ty: result, inner, span }
            }
            // The remaining patterns examine the value, so a polymorphic one is instantiated first.
            _ if types::is_scheme(ty) => {
                let argument = self.bind_argument(ty);
                let (value, ty) = self.infer(&At(span).local(argument));
                Pat::View {
                    argument,
                    value: Box::new(value),
                    inner: Box::new(self.pattern(pattern, &ty)),
                    ty,
                    span,
                }
            }
            PatKind::Con(con, fields) => self.constructor_pattern(con, &[], fields, ty, span),
            PatKind::Instantiated(types, inner) => match &inner.kind {
                PatKind::Con(con, fields) => self.constructor_pattern(con, types, fields, ty, span),
                _ => {
                    self.error(
                        "type arguments of a pattern synonym are not supported",
                        span,
                        "use a pattern signature",
                    );
                    self.pattern(inner, ty)
                }
            },
            PatKind::Literal(literal) => {
                let needs_cast = self.unify(&types::of_literal(literal), ty, span);
                let test = match literal {
                    Literal::String(_) => {
                        let equals = Box::new(Typed::Var(Id::Global(wired::EQUAL_STRINGS.into())));
                        Pat::Equal { equals, value: Box::new(Typed::Literal(literal.clone())), span }
                    }
                    _ => Pat::Literal(literal.clone()),
                };
                cast_scrutinee(needs_cast, ty, &types::of_literal(literal), test, span)
            }
            PatKind::Number(number) => {
                let normal = self.solver.normalize(ty);
                let test = match self.number(number, &normal, span) {
                    Typed::Literal(literal @ Literal::Int(_)) => Pat::Literal(literal),
                    value => {
                        let equals = self.method_at(wired::EQUALS, &normal, Origin::LiteralPattern, span);
                        Pat::Equal { equals: Box::new(equals), value: Box::new(value), span }
                    }
                };
                cast_scrutinee(self.solver.has_given_equalities(), ty, &normal, test, span)
            }
        }
    }

    /// A variable for the scrutinee of a view.
    fn bind_argument(&mut self, ty: &Type) -> Var {
        let argument = Var::fresh("x");
        self.locals.types.insert(argument, ty.clone());
        argument
    }

    fn constructor_pattern(
        &mut self,
        con: &Con,
        type_arguments: &[&ast::Type],
        patterns: &[term::Pat],
        ty: &Type,
        span: Span,
    ) -> Pat {
        let scrutinee = self.solver.variables.resolve(ty);
        let known_args = scrutinee.args_of(&con.data.name).filter(|args| args.len() == con.data.params.len());
        let mut args =
            known_args.map_or_else(|| self.solver.unknowns_for(&con.data.params), <[Type]>::to_vec);
        let matched = con.data.ty().instantiate(&con.data.params, &args);
        let needs_cast = known_args.is_none() && self.unify(&matched, ty, span);

        self.solver.level += u32::from(!con.is_vanilla());
        let existentials = self.solver.rigid_for(&con.existentials);
        args.extend(types::of_vars(&existentials));
        let variables = con.variables();
        let instantiate = |ty: &Type| ty.instantiate(&variables, &args);
        let mut fields = Vec::new();
        if !con.is_vanilla() {
            let context: Vec<Type> = con.context.iter().map(instantiate).collect();
            let equalities =
                con.equalities().iter().map(|(param, arg)| (instantiate(param), instantiate(arg))).collect();
            for (binder, _) in self.solver.assume(&existentials, &context, equalities, span) {
                fields.push((Pat::Bind(binder.clone(), Box::new(Pat::Wildcard)), binder.ty));
            }
        }
        let mut specified = con.quantified_variables().into_iter().filter(|var| !types::is_inferred(*var));
        for written in type_arguments {
            let argument = self.type_pattern(written);
            match specified.next() {
                Some(var) => _ = self.unify(&argument, &instantiate(&Type::var(var)), written.span),
                None => self.error(
                    "this type argument is one too many",
                    written.span,
                    format!("`{}` has no variable left for it", short(con.name)),
                ),
            }
        }
        for (field, pattern) in con.fields.iter().zip(patterns) {
            let ty = instantiate(&field.ty);
            fields.push((self.pattern(pattern, &ty), ty));
        }
        let pattern = match fields.pop_if(|_| con.data.is_newtype) {
            Some((inner, _)) => inner,
            None => Pat::Con { con: con.clone(), existentials, fields },
        };
        cast_scrutinee(needs_cast, ty, &matched, pattern, span)
    }
}

/// A pattern for the type `from` that matches `inner`, a pattern for the equal type `to`.
fn cast_scrutinee(needs_cast: bool, from: &Type, to: &Type, inner: Pat, span: Span) -> Pat {
    if !needs_cast {
        return inner;
    }
    let argument = Var::fresh("x");
    let value = Box::new(Typed::Var(Id::Local(argument)).cast(from, to));
    Pat::View { argument, value, ty: to.clone(), inner: Box::new(inner), span }
}
