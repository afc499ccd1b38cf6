//! Import declarations.

use super::{Scope, nearest};
use crate::builtin;
use crate::interface::{Entity, Interface, Space};
use crate::settings::Imports;
use crate::settings::Settings;
use dictlab_core::library_items as wired;
use dictlab_source::{Diagnostic, Name};
use dictlab_syntax::ast::{self, ImportList, Members};
use rustc_hash::FxHashSet;

/// The modules that `module` imports, the implicit Prelude included.
pub fn imported_modules(module: &ast::Module) -> impl Iterator<Item = Name> {
    let implicit = imports_prelude_implicitly(module).then(|| wired::PRELUDE.into());
    module.imports.iter().map(|import| import.module.name).chain(implicit).chain(list_wired_modules(module))
}

/// The library modules that the translation of `module` may refer to without an import.
fn list_wired_modules(module: &ast::Module) -> impl Iterator<Item = Name> {
    let strings = module.has_extension("OverloadedStrings").then_some(wired::STRING_MODULE);
    [wired::CONSTRAINT_MODULE]
        .into_iter()
        .chain(strings)
        .map(Name::from)
        .filter(|name| *name != module.name.name)
}

fn imports_prelude_implicitly(module: &ast::Module) -> bool {
    module.has_extension("ImplicitPrelude")
        && module.imports.iter().all(|import| import.module.name != wired::PRELUDE)
}

impl Scope {
    pub(super) fn add_imports(
        &mut self,
        module: &ast::Module,
        imports: &Imports,
        settings: &Settings,
        errors: &mut Vec<Diagnostic>,
    ) {
        let find = |name: Name| {
            let visible = settings.library || !name.starts_with(wired::INTERNAL);
            let user = imports.user.iter().find(|module| module.name == name);
            user.or_else(|| (imports.library)(name).filter(|_| visible))
        };
        if settings.library {
            builtin::interface().exports.iter().for_each(|entity| self.add(*entity, module.name.name, true));
        } else if let Some(prelude) = (imports.library)(wired::PRELUDE.into()) {
            // Literals and `do` need the Prelude's classes even where it is not imported.
            self.depend_on(prelude);
        }
        list_wired_modules(module).filter_map(imports.library).for_each(|wired| self.depend_on(wired));
        if let Some(mirror) =
            settings.mirrors.then(|| (imports.library)(wired::MIRROR_MODULE.into())).flatten()
        {
            self.depend_on(mirror);
        }
        if imports_prelude_implicitly(module)
            && let Some(prelude) = find(wired::PRELUDE.into())
        {
            self.depend_on(prelude);
            self.qualifiers.push(prelude.name);
            prelude.exports.iter().for_each(|entity| self.add(*entity, prelude.name, true));
        }
        for import in &module.imports {
            let Some(source) = find(import.module.name) else {
                errors.push(unknown_module(import.module));
                continue;
            };
            self.depend_on(source);
            let qualifier = import.alias.unwrap_or(import.module).name;
            self.qualifiers.push(qualifier);
            for entity in selected(source, &import.list, errors) {
                self.add(entity, qualifier, !import.qualified);
            }
        }
        let user = imports.user.iter().map(|module| module.id).filter(|id| self.dependencies.contains(id));
        self.user_modules = user.chain([self.module]).collect();
    }

    fn depend_on(&mut self, module: &Interface) {
        self.dependencies.extend(module.dependencies.iter().copied().chain([module.id]));
    }
}

fn unknown_module(module: ast::Ident) -> Diagnostic {
    let file = module.name.replace('.', "/");
    Diagnostic::new(format!("cannot find the module `{}`", module.name))
        .at(module.span, "not in dictlab's library")
        .hint(format!("a module of your own belongs in `{file}.hs`, beside the main file"))
}

fn selected(source: &Interface, list: &ImportList, errors: &mut Vec<Diagnostic>) -> Vec<Entity> {
    match list {
        ImportList::Everything => source.exports.clone(),
        ImportList::Only(items) => items.iter().flat_map(|item| named(source, item, errors)).collect(),
        ImportList::Hiding(items) => {
            // Hiding what is not exported is harmless, and a bare `C` hides a constructor too.
            let mut hidden: FxHashSet<Entity> = FxHashSet::default();
            for item in items {
                hidden.extend(named(source, item, &mut Vec::new()));
                if let ast::Entity::Type(name, Members::None) = item {
                    hidden.extend(source.exports.iter().filter(|entity| entity.name == name.name));
                }
            }
            source.exports.iter().filter(|entity| !hidden.contains(entity)).copied().collect()
        }
    }
}

/// What one item of an import list names.
fn named(source: &Interface, item: &ast::Entity, errors: &mut Vec<Diagnostic>) -> Vec<Entity> {
    let (space, name, members) = match item {
        ast::Entity::Value(name) => (Space::Value, name, &Members::None),
        ast::Entity::Type(name, members) => (Space::Type, name, members),
    };
    let missing = |name: Name, span| {
        let error =
            Diagnostic::new(format!("`{}` does not export `{name}`", source.name)).at(span, "not exported");
        match nearest(name, source.exports.iter().map(|entity| entity.name)) {
            Some(similar) if similar == name => {
                error.hint(format!("import a constructor with its type, as in `Type({name})`"))
            }
            Some(similar) => error.hint(format!("did you mean `{similar}`?")),
            None => error,
        }
    };
    let Some(entity) = source.exports.iter().find(|entity| (entity.space, entity.name) == (space, name.name))
    else {
        errors.push(missing(name.name, name.span));
        return Vec::new();
    };
    let children = source.exports.iter().filter(|child| child.parent == Some(entity.original)).copied();
    let mut found = vec![*entity];
    match members {
        Members::None => {}
        Members::All | Members::AllAnd(_) => found.extend(children),
        Members::Some(names) => {
            for member in names {
                match children.clone().find(|child| child.name == member.name) {
                    Some(child) => found.push(child),
                    None => errors.push(missing(member.name, member.span)),
                }
            }
        }
    }
    found
}
