//! Signatures, and the type variables that they bind.

use super::written::parts;
use super::{Checker, TypeVariable};
use crate::scope::check_distinct;
use crate::types;
use dictlab_core::{Name, Span, Type, Var};
use dictlab_source::Diagnostic;
use dictlab_syntax::ast::{self, TypeBinder, TypeKind};

/// A type as a signature gives it.
#[derive(Clone)]
pub struct Signature {
    pub ty: Type,
    /// How many of its leading variables the definition can name: those of an explicit `forall`.
    pub scoped: usize,
    pub span: Span,
}

impl Checker<'_> {
    /// Variables that are not in scope are quantified.
    pub(super) fn signature(&mut self, written: &ast::Type) -> Signature {
        let signature = self.convert_signature(written);
        self.check_unambiguous(&signature.ty, written.span);
        signature
    }

    /// As `signature`, with no check for ambiguity.
    pub(super) fn convert_signature(&mut self, written: &ast::Type) -> Signature {
        let (ty, scoped) = self.scoped(|this| match &written.kind {
            TypeKind::Forall(binders, _) => (this.value_type(written), binders.len()),
            _ => {
                let vars = this.bind_free_variables([written]);
                (types::scheme(&vars, &[], this.value_type(written)), 0)
            }
        });
        Signature { ty, scoped, span: written.span }
    }

    /// Refuses a type such as `Show a => Int` or `Elem c -> Int`, where no use could choose the variable.
    pub(super) fn check_unambiguous(&mut self, ty: &Type, span: Span) {
        let (mut vars, mut context, mut body) = (Vec::new(), Vec::new(), ty);
        while types::is_scheme(body) {
            let (more_vars, rest) = types::split_forall(body);
            let (more_context, rest) = types::split_context(rest);
            vars.extend(more_vars);
            context.extend(more_context);
            body = rest;
        }
        let variables = &self.solver.variables;
        if context.is_empty() && !variables.mentions_family(body)
            || self.module.has_extension("AllowAmbiguousTypes")
        {
            return;
        }
        let context: Vec<Type> =
            context.iter().map(|constraint| variables.normalize(constraint, &[])).collect();
        let body = variables.normalize(body, &[]);
        let mut determined = types::free_variables([ty]);
        types::collect_injective_variables(&body, variables, &mut determined);
        self.solver.close_over_dependencies(&context, &mut determined);
        let mentioned = types::free_variables(context.iter().chain([&body]));
        if let Some(var) = mentioned.iter().find(|var| vars.contains(var) && !determined.contains(var)) {
            let error = Diagnostic::new(format!("the type variable `{}` is ambiguous", var.name))
                .at(span, "it occurs only in a constraint or under a type family, so no use can choose it");
            self.errors
                .push(error.hint(format!("add an argument that mentions it, such as `Proxy {}`", var.name)));
        }
    }

    /// The type of a pattern signature, whose new variables name whatever types they meet.
    pub(super) fn pattern_signature(&mut self, written: &ast::Type) -> Type {
        self.name_unknowns(written);
        self.value_type(written)
    }

    /// The type after `@` in a constructor pattern.
    pub(super) fn type_pattern(&mut self, written: &ast::Type) -> Type {
        self.name_unknowns(written);
        self.type_argument(written)
    }

    /// Makes each variable of `written` that is not in scope the name of a new unknown.
    pub(super) fn name_unknowns(&mut self, written: &ast::Type) {
        for name in self.free_names([written]) {
            let ty = self.solver.unknown_named(name);
            self.type_scope.push(TypeVariable { name, ty, kind: None });
        }
    }

    fn free_names<'t>(&self, written: impl IntoIterator<Item = &'t ast::Type>) -> Vec<Name> {
        fn collect(written: &ast::Type, bound: &mut Vec<Name>, found: &mut Vec<Name>) {
            let outer = bound.len();
            match &written.kind {
                TypeKind::Var(name) if !bound.contains(name) && !found.contains(name) => found.push(*name),
                TypeKind::Chain(links) => {
                    let variables = links.iter().filter_map(|link| match link {
                        ast::Link::Operator(name) if name.name.starts_with(char::is_lowercase) => {
                            Some(name.name)
                        }
                        _ => None,
                    });
                    variables.for_each(|name| {
                        found.extend((!bound.contains(&name) && !found.contains(&name)).then_some(name))
                    });
                }
                TypeKind::Forall(binders, _) => bound.extend(binders.iter().map(|binder| binder.name.name)),
                _ => {}
            }
            parts(written).into_iter().for_each(|part| collect(part, bound, found));
            bound.truncate(outer);
        }
        let mut bound = self.type_scope.iter().map(|variable| variable.name).collect();
        let mut found = Vec::new();
        written.into_iter().for_each(|ty| collect(ty, &mut bound, &mut found));
        found
    }

    pub(super) fn bind_free_variables<'t>(
        &mut self,
        written: impl IntoIterator<Item = &'t ast::Type>,
    ) -> Vec<Var> {
        let names = self.free_names(written);
        let bind = |name| {
            let kind = self.kind(None);
            self.bind_variable(name, kind)
        };
        names.into_iter().map(bind).collect()
    }

    pub(super) fn bind_variables(&mut self, binders: &[TypeBinder]) -> Vec<Var> {
        check_distinct(binders.iter().map(|binder| binder.name), &mut self.errors);
        let bind = |binder: &TypeBinder| {
            let kind = self.kind(binder.kind.as_ref());
            let var = self.bind_variable(binder.name.name, kind);
            if !binder.is_inferred {
                return var;
            }
            let var = Var { name: format!("{{{}}}", var.name).into(), ..var };
            self.type_scope.last_mut().into_iter().for_each(|variable| variable.ty = Type::var(var));
            var
        };
        binders.iter().map(bind).collect()
    }

    pub(super) fn bind_variable(&mut self, name: Name, kind: Type) -> Var {
        let var = self.solver.variables.bound(name);
        self.type_scope.push(TypeVariable { name, ty: Type::var(var), kind: Some(kind) });
        var
    }
}
