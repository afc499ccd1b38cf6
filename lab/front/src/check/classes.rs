//! Class declarations.

use super::Checker;
use crate::diagnostics::type_too_large;
use crate::interface::{Class, Dependency, Method, Value};
use crate::types::{self, MAX_TYPE_SIZE};
use dictlab_core::library_items as wired;
use dictlab_core::{Name, Type, Var};
use dictlab_syntax::ast::{self, DeclKind, Ident};
use dictlab_syntax::limits;
use std::sync::Arc;

/// Each name that has a signature among `decls`, with its type.
pub fn signatures(decls: &[ast::Decl]) -> impl Iterator<Item = (Ident, &ast::Type)> {
    let signatures = decls.iter().filter_map(|decl| match &decl.kind {
        DeclKind::Signature(names, ty) => Some(names.iter().map(move |name| (*name, ty))),
        _ => None,
    });
    signatures.flatten()
}

pub fn default_signatures(decls: &[ast::Decl]) -> impl Iterator<Item = (Ident, &ast::Type)> {
    let signatures = decls.iter().filter_map(|decl| match &decl.kind {
        DeclKind::DefaultSignature(names, ty) => Some(names.iter().map(move |name| (*name, ty))),
        _ => None,
    });
    signatures.flatten()
}

impl Checker<'_> {
    pub(super) fn declare_class(&mut self, name: Name, params: Vec<Var>, written: &ast::Class) {
        let mut superclasses = self.bounded_superclasses(written);
        if self.settings.haskell98 && name == wired::NUM {
            superclasses.extend([wired::EQ, wired::SHOW].map(|class| types::applied(class.into(), &params)));
        }
        let dependency = |(from, to): &(Vec<Ident>, Vec<Ident>)| Dependency {
            from: self.positions_in(&params, from),
            to: self.positions_in(&params, to),
        };
        let dependencies = written.dependencies.iter().map(dependency).collect();
        let method = |(method, ty): (Ident, &ast::Type)| {
            let defines =
                |decl: &ast::Decl| matches!(&decl.kind, DeclKind::Function(n, _) if n.name == method.name);
            let default =
                written.body.iter().any(defines).then(|| format!("{name}[default].{}", method.name).into());
            let stated = default_signatures(&written.body).find(|(other, _)| other.name == method.name);
            let default_type = stated.map(|(_, ty)| self.convert_signature(ty).ty);
            Method {
                name: self.scope.own_name(method.name),
                ty: self.convert_signature(ty).ty,
                default,
                default_type,
            }
        };
        let methods: Vec<Method> = signatures(&written.body).map(method).collect();
        for (Ident { name, span }, _) in default_signatures(&written.body) {
            if !methods
                .iter()
                .any(|method| method.name == self.scope.own_name(name) && method.default.is_some())
            {
                self.error(
                    format!("`{name}` has a default signature but no default"),
                    span,
                    "the class must declare and define it",
                );
            }
        }
        let family = |decl: &ast::Decl| {
            let DeclKind::Family(family) = &decl.kind else { return None };
            let find_index =
                |binder: &ast::TypeBinder| params.iter().position(|param| param.name == binder.name.name);
            Some((self.scope.own_name(family.name.name), family.params.iter().map(find_index).collect()))
        };
        let families: Vec<_> = written.body.iter().filter_map(family).collect();
        for (family, _) in families
            .iter()
            .filter(|(_, indices): &&(Name, Vec<Option<usize>>)| indices.iter().all(Option::is_none))
        {
            if !params.is_empty() && written.params.iter().all(|param| param.kind.is_none()) {
                let title = format!(
                    "the associated type `{}` has no parameter of its class",
                    crate::names::short(*family)
                );
                self.error(title, written.name.span, "an instance could not determine it");
            }
        }
        let type_defaults = self.convert_type_defaults(&written.body, &families);
        let is_library = self.settings.library;
        let class = Arc::new(Class {
            name,
            params,
            superclasses,
            dependencies,
            methods,
            type_defaults,
            families,
            is_library,
        });
        self.solver.env.classes.insert(name, class.clone());
        for ((method, index), (_, written)) in class.methods.iter().zip(0..).zip(signatures(&written.body)) {
            let ty = class.type_of(method);
            self.check_unambiguous(&ty, written.span);
            self.declare_value(method.name, Value { ty, method: Some((name, index)) });
        }
        self.output.declared.classes.push(class);
    }

    /// `class (C [a], C (Maybe a)) => D a` implies twice what `C` does, so a few such would never be checked.
    fn bounded_superclasses(&mut self, written: &ast::Class) -> Vec<Type> {
        let superclasses = self.context(&written.context);
        let mut implied = self.solver.implied(&superclasses);
        implied.extend(superclasses.iter().cloned());
        let Ident { name, span } = written.name;
        if implied.len() > limits::SUPERCLASSES {
            let label = format!("the limit is {}, with those that they imply", limits::SUPERCLASSES);
            self.error(format!("`{name}` has too many superclasses"), span, label);
        } else if implied.iter().any(|constraint| constraint.size() > MAX_TYPE_SIZE) {
            self.errors.push(type_too_large(span));
        } else {
            return superclasses;
        }
        Vec::new()
    }

    fn positions_in(&mut self, params: &[Var], names: &[Ident]) -> Vec<usize> {
        let position = |Ident { name, span }: &Ident| {
            let position = params.iter().position(|param| param.name == *name);
            if position.is_none() {
                self.error(
                    format!("the type variable `{name}` is not in scope"),
                    *span,
                    "not a parameter of the class",
                );
            }
            position
        };
        names.iter().filter_map(position).collect()
    }
}
