//! Resolves names and operators, and removes sugar.
//!
//! ```text
//! do { x <- m; f $ x + 1 }    ==>    (>>=) m (\x -> f ((+) x 1))
//! ```
//!
//! It also notes which bindings mention which, for inference to take them in dependency order.

mod binding;
mod expr;
mod pattern;
mod record;
mod statement;

use crate::diagnostics::unless_errors;
use crate::env::Env;
use crate::interface::{Con, Space};
use crate::scope::Scope;
use crate::term::{Binding, Id, Term, TermKind};
use dictlab_core::{Name, Var};
use dictlab_source::{Diagnostic, Note};
use dictlab_syntax::ast::{self, DeclKind, Fixity, Ident, QName};
use rustc_hash::FxHashMap;

pub struct Resolved<'a> {
    pub bindings: Vec<Binding<'a>>,
    /// The methods that each class or instance defines, by the declaration's position in the module.
    pub methods: FxHashMap<usize, Vec<(Ident, Term<'a>)>>,
    pub notes: Vec<Note>,
}

struct Resolver<'s> {
    scope: &'s Scope,
    env: &'s Env,
    /// The module has the `Strict` pragma.
    strict: bool,
    overloads_strings: bool,
    /// For each name the local variables that have it, innermost last.
    locals: FxHashMap<Name, Vec<Var>>,
    /// The names of the locals, in the order of their binding.
    bound: Vec<Name>,
    local_fixities: FxHashMap<Var, Fixity>,
    /// For each `let` met so far, what the binding being resolved has mentioned of its neighbours.
    mentions: Vec<Vec<usize>>,
    /// The `let` of each let-bound name, and its position there.
    homes: FxHashMap<Id, (usize, usize)>,
    errors: Vec<Diagnostic>,
    notes: Vec<Note>,
}

pub fn resolve_module<'a>(
    module: &'a ast::Module,
    scope: &Scope,
    env: &Env,
) -> Result<Resolved<'a>, Vec<Diagnostic>> {
    let mut resolver = Resolver {
        scope,
        env,
        strict: module.has_extension("Strict"),
        overloads_strings: module.has_extension("OverloadedStrings"),
        locals: FxHashMap::default(),
        bound: Vec::new(),
        local_fixities: FxHashMap::default(),
        mentions: Vec::new(),
        homes: FxHashMap::default(),
        errors: Vec::new(),
        notes: Vec::new(),
    };
    let bindings = resolver.top_level_bindings(&module.decls);
    let mut methods = FxHashMap::default();
    for (position, decl) in module.decls.iter().enumerate() {
        if let DeclKind::Class(ast::Class { body, .. }) | DeclKind::Instance(_, body) = &decl.kind {
            methods.insert(position, resolver.methods(body));
        }
    }
    unless_errors(&mut resolver.errors, Resolved { bindings, methods, notes: resolver.notes })
}

impl Resolver<'_> {
    /// Runs `work`, then forgets the locals that it bound.
    fn scoped<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let mark = self.bound.len();
        let result = work(self);
        for name in self.bound.drain(mark..) {
            self.locals.entry(name).or_default().pop();
        }
        result
    }

    fn bind(&mut self, name: Name) -> Var {
        let var = Var::fresh(name);
        self.locals.entry(name).or_default().push(var);
        self.bound.push(name);
        var
    }

    fn local(&self, name: &QName) -> Option<Var> {
        self.locals.get(&name.name).filter(|_| name.qualifier.is_none())?.last().copied()
    }

    fn report<T>(&mut self, result: Result<T, Diagnostic>) -> Option<T> {
        result.map_err(|error| self.errors.push(error)).ok()
    }

    fn global(&mut self, name: &QName) -> Option<Name> {
        let found = self.scope.find(Space::Value, name, &mut self.bound.iter().copied());
        self.report(found).map(|entity| entity.original)
    }

    fn variable(&mut self, name: &QName) -> Option<Id> {
        let id = self.local(name).map(Id::Local).or_else(|| self.global(name).map(Id::Global))?;
        Some(self.mention(id))
    }

    /// Notes that the bindings being resolved depend on `id`.
    fn mention(&mut self, id: Id) -> Id {
        if let Some(&(group, position)) = self.homes.get(&id) {
            self.mentions[group].push(position);
        }
        id
    }

    /// A data constructor or a pattern synonym.
    fn constructor(&mut self, name: &QName) -> Option<Con> {
        let original = self.global(name)?;
        self.find_constructor(original).cloned()
    }

    fn find_constructor(&self, original: Name) -> Option<&Con> {
        self.env.constructors.get(&original).or_else(|| self.env.patterns.get(&original))
    }

    /// A constructor, or the builder of a pattern synonym, as a term.
    fn use_constructor<'a>(&mut self, original: Name) -> TermKind<'a> {
        match self.env.patterns.contains_key(&original) {
            true => TermKind::Var(self.mention(Id::Global(original))),
            false => TermKind::Con(original),
        }
    }

    fn fixity(&self, name: &QName) -> Fixity {
        match (self.local(name), self.scope.meanings(Space::Value, name)) {
            (Some(var), _) => self.local_fixities.get(&var).copied().unwrap_or(Fixity::DEFAULT),
            (None, [entity, ..]) => self.env.fixity(entity.original),
            (None, []) => self.env.fixity(name.name),
        }
    }
}
