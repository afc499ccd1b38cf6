//! The values of a whole module, in the order in which each can rely on the others.

use super::Checker;
use super::instances::Source;
use crate::diagnostics::type_too_large;
use crate::diagnostics::unless_errors;
use crate::interface::{Con, Value};
use crate::names::short;
use crate::resolve::Resolved;
use crate::term::{At, Clause, Failure, Id, Term, TermKind};
use crate::typed::{CheckedModule, Definition, Typed};
use crate::types;
use dictlab_core::{Binder, Inline, Name, Param, Prim, Span, Type, Var, known};
use dictlab_source::Diagnostic;
use dictlab_syntax::ast::{self, DeclKind, Ident};
use indexmap::IndexMap;

impl Checker<'_> {
    pub fn check_values(mut self, mut resolved: Resolved) -> Result<CheckedModule, Vec<Diagnostic>> {
        self.output.notes.append(&mut resolved.notes);
        let instances = self.declare_instances();
        let defaults = self.default_types();
        for (decl, _) in self.module.flatten_declarations() {
            match &decl.kind {
                DeclKind::Data(data) => self.define_selectors(data),
                DeclKind::Primitive { primitive, name, ty } => self.define_primitive(*primitive, *name, ty),
                _ => {}
            }
        }
        unless_errors(&mut self.errors, ())?;

        for binding in self.bindings(&resolved.bindings).into_iter().flatten() {
            let Id::Global(name) = binding.id else { continue };
            let definition = Definition::new(name, binding.ty, binding.value, binding.span);
            self.output.definitions.push(Definition { group: binding.group, ..definition });
        }
        self.apply_pragmas(&instances);
        for (position, decl) in self.module.decls.iter().enumerate() {
            if let DeclKind::Class(class) = &decl.kind {
                self.check_defaults(class, resolved.methods.remove(&position).unwrap_or_default());
            }
        }
        for pending in &instances {
            let defined = if let Source::Written(position, _) = pending.source {
                resolved.methods.remove(&position)
            } else {
                None
            };
            self.check_instance(pending, defined.unwrap_or_default());
        }
        if self.settings.root {
            self.add_entries(&defaults)
        } else {
            self.solve_everything(&defaults)
        }
        self.check_made_instances(&defaults);
        unless_errors(&mut self.errors, ())?;

        self.settle_local_groups();
        let mut output = self.output;
        for (_, value) in &mut output.declared.values {
            value.ty = self.solver.variables.finish(&value.ty);
        }
        (output.solution.variables, output.solution.evidence) = (self.solver.variables, self.solver.evidence);
        output.solution.groups = self.locals.groups;
        Ok(output)
    }

    /// Checks one top-level definition. After a mismatch its constraints mean little, so they go.
    pub(super) fn top_level<T>(&mut self, span: Span, check: impl FnOnce(&mut Self) -> T) -> T {
        let (mark, errors) = (self.solver.wanted.len(), self.errors.len());
        let result = check(self);
        if self.errors.len() == errors {
            self.solve(mark);
        }
        if self.solver.variables.diverged.take() {
            self.errors.truncate(errors);
            self.errors.push(crate::diagnostics::reduction_too_long(span));
        }
        if self.solver.variables.overflowed.take() && self.errors.len() == errors {
            self.errors.push(type_too_large(span));
        }
        if self.errors.len() > errors {
            self.solver.wanted.truncate(mark);
        }
        result
    }

    fn define_selectors(&mut self, written: &ast::Data) {
        let data = self.solver.env.data[&self.scope.own_name(written.name.name)].clone();
        let mut fields: IndexMap<Name, (Span, Vec<(Con, usize)>)> = IndexMap::new();
        for (con, written) in data.cons().zip(&written.constructors) {
            for (position, (field, written)) in con.fields.iter().zip(&written.fields).enumerate() {
                if let (Some(name), Some(Ident { span, .. })) = (field.name, written.name) {
                    fields.entry(name).or_insert((span, Vec::new())).1.push((con.clone(), position));
                }
            }
        }
        for (name, (span, homes)) in fields {
            let (con, position) = &homes[0];
            let ty = &con.fields[*position].ty;
            let record = con.result_type();
            let visible = types::free_variables([&record]);
            if types::free_variables([ty]).iter().all(|var| visible.contains(var)) {
                let variables: Vec<Var> =
                    con.quantified_variables().into_iter().filter(|var| visible.contains(var)).collect();
                let ty = types::scheme(&variables, &[], Type::function(record, ty.clone()));
                let value = self.top_level(span, |this| this.check(&selector(name, &homes, At(span)), &ty));
                self.define_wrapper(name, ty, value, span);
            }
        }
    }

    /// The types of the module's `default` declaration, or Haskell's own.
    fn default_types(&mut self) -> Vec<Type> {
        let mut declared = self.module.decls.iter().filter_map(|decl| match &decl.kind {
            DeclKind::Default(types) => Some((types, decl.span)),
            _ => None,
        });
        let Some((written, _)) = declared.next() else {
            return [known::INTEGER, known::DOUBLE].map(types::named).into();
        };
        if let Some((_, span)) = declared.next() {
            self.error("a module can have only one `default` declaration", span, "the second");
        }
        written.iter().map(|ty| self.value_type(ty)).collect()
    }

    fn define_wrapper(&mut self, name: Name, ty: Type, value: Typed, span: Span) {
        self.declare_value(name, Value { ty: ty.clone(), method: None });
        self.output
            .definitions
            .push(Definition { inline: Inline::Always, ..Definition::new(name, ty, value, span) });
    }

    /// Core's checker sees to it that the type is the primitive's.
    fn define_primitive(&mut self, primitive: Ident, name: Ident, written: &ast::Type) {
        let span = name.span;
        if !self.settings.library {
            return self.error(
                "`foreign import` is not supported",
                span,
                "only dictlab's library can name primitives",
            );
        }
        let Ok(prim) = primitive.name.parse::<Prim>() else {
            return self.error(
                format!("there is no primitive `{}`", primitive.name),
                primitive.span,
                "unknown",
            );
        };
        let ty = self.signature(written).ty;
        let mut params = Vec::new();
        let mut rest = self.scoped(|this| this.open(&ty, &mut params, span));
        let types = params
            .iter()
            .filter_map(|param| if let Param::Type(var) = param { Some(Type::var(*var)) } else { None });
        let (types, mut args) = (types.collect(), Vec::new());
        while let Some((ty, result)) =
            self.as_function(&rest, span).filter(|_| rest.args_of(known::FUNCTION).is_some())
        {
            let var = Var::fresh("x");
            args.push(var);
            params.push(Param::Value(Binder { var, ty }));
            rest = result;
        }
        let value = Typed::lambda(params, Typed::Primitive(prim, types, args, span), span);
        self.define_wrapper(self.scope.own_name(name.name), ty, value, span);
    }
}

/// `\case { C _ x -> x; D x -> x }`
fn selector<'t>(name: Name, homes: &[(Con, usize)], at: At) -> Term<'t> {
    let clause = |(con, position): &(Con, usize)| {
        let (pattern, field) = at.one_field(con, *position, short(name));
        Clause::new([pattern], at.local(field))
    };
    at.term(TermKind::Function(homes.iter().map(clause).collect(), Failure::Selector(short(name).into())))
}
