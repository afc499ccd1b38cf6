//! Reads the types that the user wrote: checks their kinds and expands their synonyms.

use super::{Checker, TypeVariable};
use crate::builtin::MAX_TUPLE;
use crate::diagnostics::{count, type_too_large};
use crate::interface::Space;
use crate::names::promote;
use crate::types::{self, CONSTRAINT, MAX_TYPE_SIZE, Printer};
use dictlab_core::library_items as wired;
use dictlab_core::{Name, Span, Type, known};
use dictlab_source::Diagnostic;
use dictlab_syntax::ast::{self, Link, QName, TypeKind};
use dictlab_syntax::fixity::{self, Tree};
use std::borrow::Cow;

impl Checker<'_> {
    /// The type after `@`.
    pub(super) fn type_argument(&mut self, written: &ast::Type) -> Type {
        self.allows_holes = true;
        let ty = self.of_any_kind(written);
        self.allows_holes = false;
        self.refuse_polymorphic(&ty, written.span);
        ty
    }

    fn of_any_kind(&mut self, written: &ast::Type) -> Type {
        let kind = self.solver.unknown();
        self.convert(written, &kind)
    }

    pub(super) fn value_type(&mut self, written: &ast::Type) -> Type {
        self.convert(written, &types::star())
    }

    /// Refuses `forall` and `=>` where a type variable would have to stand for them.
    pub(super) fn refuse_polymorphic(&mut self, ty: &Type, span: Span) {
        let mut pending = vec![ty];
        while let Some(ty) = pending.pop() {
            if types::is_scheme(ty) {
                return self.error(
                    "a type argument cannot be polymorphic",
                    span,
                    "wrap the type in a newtype",
                );
            }
            pending.extend(ty.args_of(known::FUNCTION).unwrap_or_default());
        }
    }

    pub(super) fn context(&mut self, written: &[ast::Type]) -> Vec<Type> {
        let mut context = Vec::new();
        for constraint in written {
            if let TypeKind::Forall(..) | TypeKind::Qualified(..) = constraint.kind {
                let title = "quantified constraints (QuantifiedConstraints) are not supported";
                self.error(title, constraint.span, "a constraint cannot have a `forall` or a context");
                continue;
            }
            let errors = self.errors.len();
            let mut pending = vec![self.convert(constraint, &types::named(CONSTRAINT))];
            while let Some(ty) = pending.pop().filter(|_| self.errors.len() == errors) {
                match ty.as_con() {
                    Some((name, parts)) if name == wired::BOTH || name == wired::TRIVIAL => {
                        pending.extend(parts.iter().rev().cloned())
                    }
                    Some(_) if self.solver.variables.family_arity(&ty).is_none() => context.push(ty),
                    _ => context.push(Type::con(wired::ABSTRACT, vec![ty])),
                }
            }
        }
        context
    }

    /// `written`, with an operator chain at its top replaced by applications.
    pub(super) fn resolve_operators<'t>(&mut self, written: &'t ast::Type) -> Option<Cow<'t, ast::Type>> {
        fn build(tree: Tree<ast::Type>) -> ast::Type {
            match tree {
                Tree::Operand(operand) => operand.clone(),
                Tree::Binary(left, operator, right) => {
                    ast::Type::apply_operator(build(*left), *operator, build(*right))
                }
                Tree::Negate(..) => unreachable!("a type has no prefix minus"),
            }
        }
        let TypeKind::Chain(links) = &written.kind else { return Some(Cow::Borrowed(written)) };
        let get_fixity = |name: &QName| {
            let original = self.find_type_name(name).unwrap_or(name.name);
            self.solver.env.fixity(original.trim_prefix('\'').into())
        };
        fixity::resolve(links, get_fixity)
            .map(|tree| Cow::Owned(build(tree)))
            .map_err(|error| self.errors.push(error))
            .ok()
    }

    pub(super) fn convert(&mut self, written: &ast::Type, kind: &Type) -> Type {
        let (ty, found) = self.convert_inferring(written, kind);
        if self.solver.variables.unify(&found, kind).is_err() {
            let mismatch = self.kind_mismatch(&ty, &found, kind, written.span);
            let overflowed = self.solver.variables.overflowed.take();
            self.errors.push(if overflowed { type_too_large(written.span) } else { mismatch });
        }
        if ty.size() > MAX_TYPE_SIZE {
            self.errors.push(type_too_large(written.span));
            return types::named(known::UNIT);
        }
        ty
    }

    /// The type and its kind, which should be `expected`.
    fn convert_inferring(&mut self, written: &ast::Type, expected: &Type) -> (Type, Type) {
        let ty = match &written.kind {
            TypeKind::Con(name) if name.name == known::UNIT && self.is_constraint_kind(expected) => {
                return (types::named(wired::TRIVIAL), expected.clone());
            }
            TypeKind::Chain(_) => {
                let Some(resolved) = self.resolve_operators(written) else { return self.erroneous() };
                return self.convert_inferring(&resolved, expected);
            }
            TypeKind::Literal(literal) => {
                let (ty, kind) = match literal {
                    ast::Literal::String(codes) => (
                        Type::symbol(&codes.iter().copied().filter_map(char::from_u32).collect::<String>()),
                        wired::SYMBOL_KIND,
                    ),
                    ast::Literal::Integer(value) => (types::named(&value.to_string()), wired::NAT_KIND),
                    _ => {
                        self.error("characters in types are not supported", written.span, "use a string");
                        return self.erroneous();
                    }
                };
                return (ty, types::named(kind));
            }
            TypeKind::Var(_) | TypeKind::Con(_) => return self.application_of(written, &[]),
            TypeKind::App(head, args) => return self.application_of(head, args),
            TypeKind::Function(from, to) => Type::function(self.value_type(from), self.value_type(to)),
            TypeKind::List(element) => types::list(self.convert_argument(element, &types::star())),
            TypeKind::Tuple(parts) => return self.tuple_type(parts, expected, written.span),
            TypeKind::Forall(binders, body) => self.scoped(|this| {
                let vars = this.bind_variables(binders);
                types::scheme(&vars, &[], this.value_type(body))
            }),
            TypeKind::Qualified(context, body) => {
                types::scheme(&[], &self.context(context), self.value_type(body))
            }
            TypeKind::Kinded(inner, kind) => {
                let kind = self.kind(Some(kind));
                return (self.convert(inner, &kind), kind);
            }
            TypeKind::Star => types::star(),
            TypeKind::Wildcard if self.allows_holes => return (self.solver.unknown(), self.kind(None)),
            TypeKind::Wildcard => {
                self.error("a type cannot have a hole", written.span, "`_` stands for a type only after `@`");
                return self.erroneous();
            }
        };
        (ty, types::star())
    }

    /// A type of any kind, to go on with after an error.
    fn erroneous(&mut self) -> (Type, Type) {
        (types::named(known::UNIT), self.kind(None))
    }

    fn convert_argument(&mut self, written: &ast::Type, kind: &Type) -> Type {
        let ty = self.convert(written, kind);
        self.refuse_polymorphic(&ty, written.span);
        ty
    }

    fn is_constraint_kind(&self, kind: &Type) -> bool {
        self.solver.variables.resolve(kind) == types::named(CONSTRAINT)
    }

    /// A tuple of types, or of constraints.
    fn tuple_type(&mut self, parts: &[ast::Type], expected: &Type, span: Span) -> (Type, Type) {
        if parts.len() > MAX_TUPLE {
            self.errors.push(crate::scope::tuple_too_wide(parts.len(), span));
            return self.erroneous();
        }
        let parts: Vec<Type> = parts.iter().map(|part| self.convert_argument(part, expected)).collect();
        if !self.is_constraint_kind(expected) {
            return (Type::con(known::tuple(parts.len()), parts), types::star());
        }
        let both = parts.into_iter().rev().reduce(|rest, first| Type::con(wired::BOTH, vec![first, rest]));
        (both.unwrap_or_else(|| types::named(wired::TRIVIAL)), expected.clone())
    }

    /// The original name of a type, or the promoted name of a constructor.
    pub(super) fn find_type_name(&self, name: &QName) -> Result<Name, Diagnostic> {
        let constructor = QName { name: name.name.trim_prefix('\'').into(), ..*name };
        let may_be_promoted = self.module.has_extension("DataKinds")
            && self.scope.meanings(Space::Type, name).is_empty()
            && (name.name == crate::builtin::CONS
                || constructor.is_constructor() && !self.scope.meanings(Space::Value, name).is_empty());
        if constructor.name != name.name || may_be_promoted {
            return self.scope.lookup(Space::Value, &constructor).map(|entity| promote(&entity.original));
        }
        let found = self.scope.lookup(Space::Type, name).map(|entity| entity.original);
        found.or_else(|error| {
            self.in_any_module(name, |name| self.solver.env.kinds.contains_key(name)).ok_or(error)
        })
    }

    pub(super) fn type_name(&mut self, name: &QName) -> Option<Name> {
        let found = self.find_type_name(name).map_err(|error| self.errors.push(error)).ok()?;
        let env = &self.solver.env;
        let is_promotable =
            |con: &str| env.constructors.get(&con.into()).is_some_and(|con| con.context.is_empty());
        if !env.kinds.contains_key(&found) && !found.strip_prefix('\'').is_some_and(is_promotable) {
            let label =
                "it needs DataKinds, and a data constructor with no context from an earlier declaration";
            self.error(format!("`{name}` cannot be used as a type here"), name.span, label);
            return None;
        }
        Some(found)
    }

    fn application_of(&mut self, head: &ast::Type, args: &[ast::Type]) -> (Type, Type) {
        let (function, kind) = match &head.kind {
            TypeKind::Con(name) => match self.type_name(name) {
                Some(name) => (Type::con(name, Vec::new()), self.kind_of(name)),
                None => return self.erroneous(),
            },
            TypeKind::Var(name) => match self.type_scope.iter().rfind(|variable| variable.name == *name) {
                Some(TypeVariable { ty, kind, .. }) => {
                    (ty.clone(), kind.clone().unwrap_or_else(|| self.kind(None)))
                }
                None => {
                    self.error(
                        format!("the type variable `{name}` is not in scope"),
                        head.span,
                        "nothing binds it",
                    );
                    return self.erroneous();
                }
            },
            _ => {
                let kind = self.kind(None);
                (self.convert(head, &kind), kind)
            }
        };
        self.apply_type(function, kind, args, head.span)
    }

    pub(super) fn apply_type(
        &mut self,
        function: Type,
        mut kind: Type,
        args: &[ast::Type],
        span: Span,
    ) -> (Type, Type) {
        let mut converted = Vec::new();
        for arg in args {
            let Some((param, result)) = self.split_function_kind(&kind) else {
                let shown = Printer::new(&self.solver.variables).show(&function);
                let label =
                    format!("it takes {}, but is given {}", count(converted.len(), "argument"), args.len());
                self.error(format!("`{shown}` has too many arguments"), span.to(arg.span), label);
                return self.erroneous();
            };
            let allows_forall = function.as_con().is_some_and(|(name, _)| {
                name == known::FUNCTION || self.solver.env.synonyms.contains_key(&name)
            });
            converted.push(if allows_forall {
                self.convert(arg, &param)
            } else {
                self.convert_argument(arg, &param)
            });
            kind = result;
        }
        if let Some(arity) = self.solver.variables.family_arity(&function) {
            let applied = function.apply(&converted);
            if applied.as_con().is_some_and(|(_, args)| args.len() < arity) {
                let shown = Printer::new(&self.solver.variables).show(&function);
                self.error(
                    format!("the type family `{shown}` needs {}", count(arity, "argument")),
                    span,
                    format!("it is given {}", args.len()),
                );
                return self.erroneous();
            }
        }
        let Some(synonym) = function.as_con().and_then(|(name, _)| self.solver.env.synonyms.get(&name))
        else {
            return (function.apply(&converted), kind);
        };
        let Some((taken, rest)) = converted.split_at_checked(synonym.params.len()) else {
            let shown = Printer::new(&self.solver.variables).show(&function);
            let title =
                format!("the type synonym `{shown}` needs {}", count(synonym.params.len(), "argument"));
            self.error(title, span, format!("it is given {}", args.len()));
            return self.erroneous();
        };
        (synonym.body.instantiate(&synonym.params, taken).apply(rest), kind)
    }
}

/// The types directly inside a written type, from left to right. Kinds are left out.
pub fn parts(written: &ast::Type) -> Vec<&ast::Type> {
    match &written.kind {
        TypeKind::Var(_) | TypeKind::Con(_) | TypeKind::Star | TypeKind::Wildcard | TypeKind::Literal(_) => {
            Vec::new()
        }
        TypeKind::Chain(links) => links
            .iter()
            .filter_map(|link| if let Link::Operand(operand) = link { Some(operand) } else { None })
            .collect(),
        TypeKind::App(head, args) => [&**head].into_iter().chain(args).collect(),
        TypeKind::Function(from, to) => vec![from, to],
        TypeKind::List(inner) | TypeKind::Forall(_, inner) | TypeKind::Kinded(inner, _) => vec![inner],
        TypeKind::Tuple(parts) => parts.iter().collect(),
        TypeKind::Qualified(context, body) => context.iter().chain([&**body]).collect(),
    }
}
