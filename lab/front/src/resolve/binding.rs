//! Groups of bindings: the top level, `let` and `where`.
//!
//! A pattern binding becomes plain ones, so that inference meets only `name = term`:
//!
//! ```text
//! (q, r) = divMod a b    ==>    pattern = divMod a b
//!                               q = case pattern of (q, _) -> q
//!                               r = case pattern of (_, r) -> r
//! ```

use super::Resolver;
use crate::scope::{check_distinct, stray_pragma};
use crate::term::{At, Binding, Body, Clause, Failure, Id, PatKind, Term, TermKind};
use dictlab_core::{Name, Span, Var, known};
use dictlab_source::{Diagnostic, Note};
use dictlab_syntax::ast::{self, Decl, DeclKind, Ident};
use rustc_hash::FxHashMap;

/// One group while it is resolved. Its named bindings come first, in the order of `names`.
struct Group<'a> {
    index: usize,
    is_top_level: bool,
    ids: Vec<Id>,
    named: Vec<Binding<'a>>,
    hidden: Vec<Binding<'a>>,
}

impl<'a> Resolver<'_> {
    pub(super) fn top_level_bindings(&mut self, decls: &'a [Decl]) -> Vec<Binding<'a>> {
        let names = self.bound_names(decls);
        let ids = names.iter().map(|name| Id::Global(self.scope.own_name(name.name))).collect();
        self.group(decls, &names, ids, true)
    }

    /// `let decls in body`
    pub(super) fn with_bindings(
        &mut self,
        decls: &'a [Decl],
        body: impl FnOnce(&mut Self) -> Body<'a>,
    ) -> Body<'a> {
        if decls.is_empty() {
            return body(self);
        }
        self.scoped(|this| {
            let names = this.bound_names(decls);
            check_distinct(names.iter().copied(), &mut this.errors);
            let ids = names.iter().map(|name| Id::Local(this.bind(name.name))).collect();
            for decl in decls {
                if let DeclKind::Fixity(fixity, operators) = &decl.kind {
                    let vars: Vec<Var> =
                        operators.iter().filter_map(|name| this.local(&(*name).into())).collect();
                    this.local_fixities.extend(vars.into_iter().map(|var| (var, *fixity)));
                }
            }
            Body::Let(this.group(decls, &names, ids, false), Box::new(body(this)))
        })
    }

    fn bound_names(&self, decls: &[Decl]) -> Vec<Ident> {
        let names = |decl: &Decl| match &decl.kind {
            DeclKind::Function(name, _) => vec![*name],
            DeclKind::Pattern(pattern, _) => self.list_variables(pattern),
            _ => Vec::new(),
        };
        decls.iter().flat_map(names).collect()
    }

    /// The definitions in a class or an instance.
    pub(super) fn methods(&mut self, decls: &'a [Decl]) -> Vec<(Ident, Term<'a>)> {
        check_distinct(self.bound_names(decls), &mut self.errors);
        let method = |decl: &'a Decl| match &decl.kind {
            DeclKind::Function(name, clauses) => Some((*name, self.function(*name, clauses, decl.span))),
            _ => None,
        };
        decls.iter().filter_map(method).collect()
    }

    fn group(
        &mut self,
        decls: &'a [Decl],
        names: &[Ident],
        ids: Vec<Id>,
        is_top_level: bool,
    ) -> Vec<Binding<'a>> {
        let index = self.mentions.len();
        self.mentions.push(Vec::new());
        self.homes.extend(ids.iter().enumerate().map(|(position, id)| (*id, (index, position))));
        let mut group = Group { index, is_top_level, ids, named: Vec::new(), hidden: Vec::new() };
        for decl in decls {
            match &decl.kind {
                DeclKind::Function(name, clauses) => {
                    let term = self.function(*name, clauses, decl.span);
                    // The builder of a pattern synonym is exempt from the monomorphism restriction.
                    let restricted =
                        clauses[0].patterns.is_empty() && !ast::QName::from(*name).is_constructor();
                    let strict = restricted && self.strict && !is_top_level;
                    let binding = self.binding(&group, group.next_id(), term);
                    group.named.push(Binding { restricted, strict, ..binding });
                }
                DeclKind::Pattern(pattern, rhs) => self.pattern_binding(&mut group, pattern, rhs, decl.span),
                _ => {}
            }
        }
        self.attach_signatures(&mut group, decls, names);
        group.named.into_iter().chain(group.hidden).collect()
    }

    /// The binding of a term that has just been resolved.
    fn binding(&mut self, group: &Group, id: Id, term: Term<'a>) -> Binding<'a> {
        let uses = std::mem::take(&mut self.mentions[group.index]);
        Binding {
            id,
            signature: None,
            term,
            uses,
            restricted: true,
            strict: false,
            specializations: Vec::new(),
        }
    }

    fn pattern_binding(
        &mut self,
        group: &mut Group<'a>,
        written: &'a ast::Pat,
        rhs: &'a ast::Rhs,
        span: Span,
    ) {
        let at = At(span);
        let value = at.block(self.rhs(rhs));
        let (mut pattern, vars) = self.scoped(|this| {
            let pattern =
                if group.is_top_level { this.pattern(written) } else { this.outermost_pattern(written) };
            let vars = this.list_variables(written).into_iter().filter_map(|name| this.local(&name.into()));
            (pattern, vars.collect::<Vec<Var>>())
        });
        if !self.admit_lazy(written) {
            pattern = at.wildcard();
        }
        let strict = matches!(pattern.kind, PatKind::Bang(_));
        if strict && group.is_top_level {
            let error = Diagnostic::new("a top-level binding cannot have a bang");
            self.errors.push(error.at(written.span, "it is evaluated when it is first used"));
        }
        if let ast::PatKind::Bang(inner) = &written.kind
            && let ast::PatKind::Var(_) = inner.kind
        {
            let binding = self.binding(group, group.next_id(), value);
            return group.named.push(Binding { strict, ..binding });
        }

        let whole = self.name_hidden_binding(group, "pattern");
        let position = group.ids.len() + group.hidden.len();
        let binding = self.binding(group, whole, value);
        group.hidden.push(binding);
        let has_no_variables = vars.is_empty();
        let matched = self.name_hidden_binding(group, "matched");
        let mut select = |group: &Group, id: Id, result: Term<'a>| {
            let clauses = vec![Clause::new([pattern.clone()], result)];
            let term =
                at.term(TermKind::Case(Box::new(at.term(TermKind::Var(whole))), clauses, Failure::Binding));
            Binding { uses: vec![position], ..self.binding(group, id, term) }
        };
        for var in vars {
            let binding = select(group, group.next_id(), at.local(var));
            group.named.push(binding);
        }
        // A bang forces the match, and a pattern with no variables must still be checked.
        if strict || has_no_variables {
            let binding = select(group, matched, at.construct(known::UNIT, []));
            group.hidden.push(Binding { strict, ..binding });
        }
    }

    fn name_hidden_binding(&self, group: &Group, stem: &str) -> Id {
        match group.is_top_level {
            true => Id::Global(self.scope.own_name(format!("{stem}#{}", group.hidden.len()).into())),
            false => Id::Local(Var::fresh(stem)),
        }
    }

    fn attach_signatures(&mut self, group: &mut Group<'a>, decls: &'a [Decl], names: &[Ident]) {
        let positions: FxHashMap<Name, usize> =
            names.iter().zip(0..).map(|(name, at)| (name.name, at)).collect();
        for decl in decls {
            match &decl.kind {
                DeclKind::Signature(names, ty) => {
                    for Ident { name, span } in names {
                        let Some(&position) = positions.get(name) else {
                            let title = format!("`{name}` has a signature but no definition");
                            self.errors
                                .push(Diagnostic::new(title).at(*span, "nothing beside it defines this"));
                            continue;
                        };
                        if let Some(earlier) = group.named[position].signature.replace(ty) {
                            let error = Diagnostic::new(format!("`{name}` has two signatures"));
                            self.errors.push(error.at(*span, "the second").at(earlier.span, "the first"));
                        }
                    }
                }
                DeclKind::Specialize(name, types) if !group.is_top_level => {
                    if let Some(position) = self.local_pragma(name.name, name.span, &positions) {
                        group.named[position].specializations.extend(types);
                    }
                }
                DeclKind::SpecializeAt(name, _) if !group.is_top_level => {
                    self.local_pragma(name.name, name.span, &positions);
                }
                DeclKind::Inline(_, name) if !group.is_top_level => {
                    self.local_pragma(name.name, name.span, &positions);
                }
                _ => {}
            }
        }
    }

    /// Core has no place for a pragma on a local binding, so the user is told. Gives that binding.
    fn local_pragma(&mut self, name: Name, span: Span, positions: &FxHashMap<Name, usize>) -> Option<usize> {
        let position = self.report(positions.get(&name).ok_or_else(|| stray_pragma(name, span)))?;
        let text = format!("the pragma on the local `{name}` is ignored; it would apply at the top level");
        self.notes.push(Note { span, text });
        Some(*position)
    }
}

impl Group<'_> {
    fn next_id(&self) -> Id {
        self.ids[self.named.len()]
    }
}
