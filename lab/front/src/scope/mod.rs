//! What each top-level name means in one module: its imports and its own declarations.

mod declared;
mod exports;
mod imports;

use crate::builtin;
use crate::diagnostics::unless_errors;
use crate::interface::{Entity, Space};
use crate::names::qualify;
use crate::settings::Imports;
use crate::settings::Settings;
use dictlab_source::{Diagnostic, Name, Span};
use dictlab_syntax::ast::{self, QName};
use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::cell::Cell;

pub use declared::{check_distinct, find_head_name, pattern_variables};
pub use imports::imported_modules;

#[derive(Default)]
pub struct Scope {
    /// The prefix of this module's original names.
    pub module: Name,
    /// The ids of the modules that it imports, directly or not.
    pub dependencies: IndexSet<Name>,
    /// The ids of the user's modules among them, and this one's.
    pub user_modules: Vec<Name>,
    /// By qualifier and name. A name with several meanings is an error only where it is used.
    names: IndexMap<(Space, Option<Name>, Name), Vec<Entity>, FxBuildHasher>,
    /// The constructors, fields and methods in scope, by their type or class.
    members: FxHashMap<Name, IndexSet<Entity, FxBuildHasher>>,
    /// The module's own declarations.
    own: Vec<Entity>,
    /// The fields of its record pattern synonyms.
    pattern_fields: Vec<Name>,
    qualifiers: Vec<Name>,
    /// How many names it has failed to find.
    misses: Cell<usize>,
}

impl Scope {
    pub fn of_module(
        module: &ast::Module,
        imports: &Imports,
        settings: &Settings,
    ) -> Result<Scope, Vec<Diagnostic>> {
        let name = module.name.name;
        let hides_library = !settings.library && (imports.library)(name).is_some();
        let id = if hides_library { format!("{name}'").into() } else { name };
        let mut scope = Scope { module: id, qualifiers: vec![name], ..Scope::default() };
        let mut errors = Vec::new();
        scope.add_imports(module, imports, settings, &mut errors);
        scope.add_declarations(module, &mut errors);
        unless_errors(&mut errors, scope)
    }

    /// The original name of something that this module declares.
    pub fn own_name(&self, name: Name) -> Name {
        qualify(self.module, name)
    }

    fn add(&mut self, entity: Entity, qualifier: Name, unqualified: bool) {
        for qualifier in [Some(qualifier)].into_iter().chain(unqualified.then_some(None)) {
            let meanings = self.names.entry((entity.space, qualifier, entity.name)).or_default();
            meanings.retain(|other| entity.is_optional || !other.is_optional);
            let wins = |other: &Entity| {
                other.original == entity.original || entity.is_optional && !other.is_optional
            };
            if !meanings.iter().any(wins) {
                meanings.push(entity);
            }
        }
        if let Some(parent) = entity.parent {
            self.members.entry(parent).or_default().insert(entity);
        }
    }

    /// Whether the constructor, field or method `original` of `parent` is in scope, qualified or not.
    pub fn has_member(&self, parent: Name, original: Name) -> bool {
        self.members
            .get(&parent)
            .is_some_and(|members| members.iter().any(|member| member.original == original))
    }

    pub fn meanings(&self, space: Space, name: &QName) -> &[Entity] {
        self.names.get(&(space, name.qualifier, name.name)).map_or(&[], Vec::as_slice)
    }

    /// The one meaning of `name`. `locals` are further names to suggest if it has none.
    pub fn find(
        &self,
        space: Space,
        name: &QName,
        locals: &mut dyn Iterator<Item = Name>,
    ) -> Result<Entity, Diagnostic> {
        if builtin::is_syntax(name.name) {
            let width = name.name.len() - 1;
            if width > builtin::MAX_TUPLE {
                return Err(tuple_too_wide(width, name.span));
            }
            return Ok(Entity {
                space,
                name: name.name,
                original: name.name,
                parent: None,
                is_optional: false,
            });
        }
        match self.meanings(space, name) {
            [entity] => Ok(*entity),
            [] if space == Space::Type && name.name == "~" => {
                let original = dictlab_core::library_items::EQUALITY.into();
                Ok(Entity { space, name: name.name, original, parent: None, is_optional: false })
            }
            [] => Err(self.not_in_scope(space, name, locals)),
            several => {
                let originals: Vec<String> = several.iter().map(|entity| self.describe(entity)).collect();
                Err(Diagnostic::new(format!("`{name}` is ambiguous"))
                    .at(name.span, format!("it could be {}", originals.join(" or ")))
                    .hint("qualify the name, or leave one out with `import … hiding (…)`"))
            }
        }
    }

    pub fn lookup(&self, space: Space, name: &QName) -> Result<Entity, Diagnostic> {
        self.find(space, name, &mut std::iter::empty())
    }

    fn describe(&self, entity: &Entity) -> String {
        if entity.original == self.own_name(entity.name) {
            "the one defined in this module".to_owned()
        } else if entity.original.starts_with(dictlab_core::library_items::INTERNAL)
            || entity.original == entity.name
        {
            "the library's".to_owned()
        } else {
            format!("`{}`", entity.original)
        }
    }

    fn not_in_scope(&self, space: Space, name: &QName, locals: &mut dyn Iterator<Item = Name>) -> Diagnostic {
        let what = match space {
            Space::Type => "type or class",
            Space::Value if name.is_constructor() => "constructor",
            Space::Value => "variable",
        };
        let error = Diagnostic::new(format!("the {what} `{name}` is not in scope"))
            .at(name.span, "neither defined nor imported");
        if let Some(module) = name.qualifier.filter(|module| !self.qualifiers.contains(module)) {
            return error.hint(format!("no module is imported as `{module}`"));
        }
        // Looking for similar names is slow, and errors past the limit are not shown.
        if self.misses.replace(self.misses.get() + 1) > 5 * crate::diagnostics::MAX_ERRORS {
            return error;
        }
        let visible = self.names.keys().filter(|key| (key.0, key.1) == (space, name.qualifier));
        match nearest(name.name, visible.map(|key| key.2).chain(locals)) {
            Some(similar) => error.hint(format!("did you mean `{}`?", QName { name: similar, ..*name })),
            None => error,
        }
    }
}

/// The candidate that `name` is most likely a misspelling of.
pub fn nearest(name: Name, candidates: impl Iterator<Item = Name>) -> Option<Name> {
    // The distance takes quadratic time, and nobody types a longer name.
    if name.len() > 100 {
        return None;
    }
    let tolerance = (name.len() / 3).min(2);
    candidates
        .filter(|candidate| candidate.len().abs_diff(name.len()) <= tolerance)
        .map(|candidate| (strsim::osa_distance(&name, &candidate), candidate))
        .filter(|(distance, _)| *distance <= tolerance)
        .min()
        .map(|(_, candidate)| candidate)
}

pub fn tuple_too_wide(width: usize, span: Span) -> Diagnostic {
    Diagnostic::new(format!("a tuple of {width} components is too wide"))
        .at(span, format!("the limit is {}", builtin::MAX_TUPLE))
        .hint("declare a data type")
}

pub fn stray_pragma(name: Name, span: Span) -> Diagnostic {
    Diagnostic::new(format!("`{name}` has a pragma but no definition")).at(span, "not defined beside it")
}
