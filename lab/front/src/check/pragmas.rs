//! Pragmas about inlining and specialising.

use super::Checker;
use super::instances::{Pending, Source};
use super::signatures::Signature;
use crate::interface::Space;
use crate::names::qualify;
use crate::names::short;
use crate::scope::stray_pragma;
use crate::solver::Origin;
use crate::term::{At, Id, Term, TermKind};
use crate::typed::{Arg, Pragma, Typed};
use crate::types;
use dictlab_core::{Inline, Name, Span, Type, TypeMap};
use dictlab_syntax::ast::{self, DeclKind, Inlining, QName, TypeKind};
use rustc_hash::FxHashMap;

/// What the pragmas among `decls` say of each name.
pub fn inlinings(decls: &[ast::Decl]) -> FxHashMap<&'static str, Inline> {
    let stated = decls.iter().filter_map(|decl| match decl.kind {
        DeclKind::Inline(Inlining::Inline, name) => Some((name.name.as_str(), Inline::Always)),
        DeclKind::Inline(Inlining::NoInline | Inlining::Opaque, name) => {
            Some((name.name.as_str(), Inline::Never))
        }
        DeclKind::Inline(Inlining::Phased, name) => Some((name.name.as_str(), Inline::Unstated)),
        DeclKind::Inline(Inlining::Inlinable, name) => Some((name.name.as_str(), Inline::Inlinable)),
        _ => None,
    });
    stated.collect()
}

impl Checker<'_> {
    /// Applies the top-level pragmas to the definitions so far.
    pub(super) fn apply_pragmas(&mut self, instances: &[Pending]) {
        let definitions = self.output.definitions.iter();
        let positions: FxHashMap<Name, usize> =
            definitions.zip(0..).map(|(definition, at)| (definition.name, at)).collect();
        let stated = inlinings(&self.module.decls);
        for decl in &self.module.decls {
            let name = match &decl.kind {
                DeclKind::Inline(_, name) => name,
                DeclKind::Branch(name) | DeclKind::Fuse(name, _) if self.settings.library => name,
                DeclKind::Specialize(name, types) => {
                    types.iter().for_each(|ty| self.specialize(name, ty));
                    continue;
                }
                DeclKind::SpecializeAt(name, types) => {
                    self.specialize_at(name, types, decl.span);
                    continue;
                }
                _ => continue,
            };
            let Some(&position) = positions.get(&self.scope.own_name(name.name)) else {
                self.errors.push(stray_pragma(name.name, name.span));
                continue;
            };
            match &decl.kind {
                DeclKind::Fuse(_, twin) => {
                    let twin = self.value_name(&(*twin).into());
                    self.output.definitions[position].twins.extend(twin);
                }
                DeclKind::Branch(_) => self.output.definitions[position].inline = Inline::Branch,
                _ if self.output.definitions[position].inline == Inline::Branch => {}
                _ => self.output.definitions[position].inline = stated[name.name.as_str()],
            }
        }
        for pending in instances {
            let Source::Written(_, decls) = pending.source else { continue };
            for decl in decls {
                if let DeclKind::SpecializeInstance(written) = &decl.kind {
                    self.top_level(written.span, |this| {
                        this.scoped(|this| this.specialize_instance(pending, written))
                    });
                }
            }
        }
        for decl in &self.module.decls {
            if self.module.phased_pragmas.iter().any(|span| span.start == decl.span.start) {
                let pragmas = self.output.pragmas.iter_mut();
                let own =
                    pragmas.filter(|pragma| (decl.span.start..decl.span.end).contains(&pragma.span.start));
                own.for_each(|pragma| pragma.has_phase = true);
            }
        }
        for &span in &self.module.rules {
            self.note(span, "RULES pragmas are ignored, though GHC applies them".into());
        }
        self.sees_all_modules = true;
        self.settings.extra_pragmas.iter().for_each(|pragma| self.specialize(&pragma.name, &pragma.ty));
        self.sees_all_modules = false;
    }

    /// For a pragma from the command line, a name that one of the user's modules declares.
    pub(super) fn in_any_module(&self, name: &QName, exists: impl Fn(&Name) -> bool) -> Option<Name> {
        let modules = self.scope.user_modules.iter().rev().filter(|_| self.sees_all_modules);
        let named = modules
            .filter(|module| name.qualifier.is_none_or(|wanted| wanted == module.trim_end_matches('\'')));
        named.map(|module| qualify(*module, name.name)).find(exists)
    }

    fn value_name(&mut self, name: &QName) -> Option<Name> {
        let anywhere = self.in_any_module(name, |name| self.solver.env.values.contains_key(name));
        let found =
            anywhere.map_or_else(|| self.scope.lookup(Space::Value, name).map(|entity| entity.original), Ok);
        found.map_err(|error| self.errors.push(error)).ok()
    }

    /// Checking the bare function against the pragma's type gives the use to make a copy for.
    fn specialize(&mut self, name: &QName, written: &ast::Type) {
        let Some(function) = self.value_name(name) else { return };
        let signature = self.signature(written);
        self.add_pragma(name, function, &At(written.span).global(function), &signature);
    }

    /// `SPECIALIZE f @Int` stands for the type of `f @Int`, less the constraints that have no variable left.
    fn specialize_at(&mut self, name: &QName, arguments: &[ast::Type], span: Span) {
        let Some((function, value)) =
            self.value_name(name).and_then(|name| Some((name, self.solver.env.values.get(&name)?.clone())))
        else {
            return;
        };
        let (mut ty, mut term) = (value.ty, At(span).global(function));
        for argument in arguments {
            let Some(rest) = self.apply_to_type(&ty, argument, &mut Vec::new()) else { return };
            (ty, term) = (rest, At(span).term(TermKind::TypeApply(Box::new(term), argument)));
        }
        let (vars, body) = types::split_forall(&ty);
        let (mut context, body) = types::split_context(body);
        context.retain(|constraint| !constraint.is_closed());
        let ty = types::scheme(&vars, &context, body.clone());
        // Each `@_` stays a variable.
        let ty = self.quantify(&self.solver.variables.open_variables(&ty), &[], &ty);
        self.add_pragma(name, function, &term, &Signature { ty, scoped: 0, span });
    }

    fn add_pragma(&mut self, name: &QName, function: Name, term: &Term, signature: &Signature) {
        let span = signature.span;
        let usage = self.top_level(span, |this| this.check_signed(term, signature));
        // One from the command line counts as written beside the function.
        let home = function.strip_suffix(short(function)).unwrap_or_default().trim_end_matches('.');
        let module = if self.sees_all_modules { home.into() } else { self.scope.module };
        if self.solver.env.values.get(&function).is_some_and(|value| value.method.is_none()) {
            self.output.pragmas.push(Pragma { module, function, usage, has_phase: false, span });
        } else {
            let text = "is a method, so its SPECIALIZE pragma is ignored; use `SPECIALIZE instance`";
            self.note(span, format!("`{name}` {text}"));
        }
    }

    fn specialize_instance(&mut self, pending: &Pending, written: &ast::Type) {
        let (instance, span) = (&pending.instance, written.span);
        let (binders, rest) = match &written.kind {
            TypeKind::Forall(binders, rest) => (&binders[..], &**rest),
            _ => (&[][..], written),
        };
        let (context, head) = match &rest.kind {
            TypeKind::Qualified(context, head) => (&context[..], &**head),
            _ => (&[][..], rest),
        };
        let vars = [self.bind_variables(binders), self.bind_free_variables([rest])].concat();
        let scheme = types::scheme(
            &vars,
            &self.context(context),
            self.convert(head, &types::named(types::CONSTRAINT)),
        );
        let mut params = Vec::new();
        let head = self.open(&scheme, &mut params, span);
        let types = self.solver.unknowns_for(&instance.params);
        let at_types: TypeMap = instance.params.iter().copied().zip(types.iter().cloned()).collect();
        self.unify(&head, &instance.head().substitute(&at_types), span);
        let want =
            |constraint: &Type| self.solver.want(constraint.substitute(&at_types), Origin::Expression, span);
        let dictionaries: Vec<_> = instance.context.iter().map(want).collect();
        for method in &self.solver.env.classes[&instance.class].methods {
            let function = instance.definition_of(method);
            let call = Typed::Var(Id::Global(function)).call(Arg::instantiation(&types, &dictionaries), span);
            let usage = Typed::lambda(params.clone(), call, span);
            self.output.pragmas.push(Pragma {
                module: self.scope.module,
                function,
                usage,
                has_phase: false,
                span,
            });
        }
    }
}
