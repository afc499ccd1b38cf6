//! Export lists.

use super::Scope;
use crate::diagnostics::unless_errors;
use crate::interface::{Entity, Space};
use dictlab_core::library_items::OPTIONAL_MODULES;
use dictlab_source::{Diagnostic, Name};
use dictlab_syntax::ast::{self, Export, Members, QName};
use indexmap::IndexMap;

impl Scope {
    pub fn exports(&self, module: &ast::Module) -> Result<Vec<Entity>, Vec<Diagnostic>> {
        let Some(items) = &module.exports else { return Ok(self.own.clone()) };
        let mut exported: IndexMap<(Space, Name), Entity> = IndexMap::new();
        let mut errors = Vec::new();
        for item in items {
            let (found, span) = match item {
                Export::Module(name) => (self.exported_module(*name), name.span),
                Export::Entity(ast::Entity::Value(name)) => {
                    (self.lookup(Space::Value, name).map(|entity| vec![entity]), name.span)
                }
                Export::Entity(ast::Entity::Type(name, members)) => {
                    (self.exported_type(name, members), name.span)
                }
            };
            for entity in found.map_err(|error| errors.push(error)).unwrap_or_default() {
                let known = exported.entry((entity.space, entity.name)).or_insert(entity);
                if known.is_optional && !entity.is_optional
                    || known.original == entity.original && known.parent.is_none()
                {
                    *known = Entity { is_optional: known.is_optional && entity.is_optional, ..entity };
                } else if known.original != entity.original && known.is_optional == entity.is_optional {
                    let title = format!("two different things named `{}` are exported", entity.name);
                    errors.push(Diagnostic::new(title).at(span, "this exports the second"));
                }
            }
        }
        unless_errors(&mut errors, exported.into_values().collect())
    }

    /// `module M` exports what is in scope both as `x` and as `M.x`.
    fn exported_module(&self, module: ast::Ident) -> Result<Vec<Entity>, Diagnostic> {
        if !self.qualifiers.contains(&module.name) {
            let title = format!("cannot export the module `{}`", module.name);
            return Err(Diagnostic::new(title).at(module.span, "it is not imported"));
        }
        let is_unqualified = |entity: &Entity| {
            self.names
                .get(&(entity.space, None, entity.name))
                .is_some_and(|meanings| meanings.iter().any(|other| other.original == entity.original))
        };
        let qualified = self.names.iter().filter(|(key, _)| key.1 == Some(module.name));
        let entities = qualified.flat_map(|(_, meanings)| meanings).copied().filter(is_unqualified);
        let is_optional = module.name.starts_with(OPTIONAL_MODULES);
        Ok(entities
            .map(|entity| Entity { is_optional: is_optional || entity.is_optional, ..entity })
            .collect())
    }

    fn exported_type(&self, name: &QName, members: &Members) -> Result<Vec<Entity>, Diagnostic> {
        let entity = self.lookup(Space::Type, name)?;
        let children = self.members.get(&entity.original).into_iter().flatten().copied();
        let mut found = vec![entity];
        if let Members::All | Members::AllAnd(_) = members {
            found.extend(children.clone());
        }
        if let Members::Some(names) | Members::AllAnd(names) = members {
            for member in names {
                // A pattern synonym has no parent until an export bundles it with a type.
                let synonym = self.lookup(Space::Value, &(*member).into()).ok().filter(|synonym| {
                    synonym.parent.is_none()
                        && (QName::from(*member).is_constructor()
                            || self.pattern_fields.contains(&synonym.original))
                });
                let bundled = synonym.map(|synonym| Entity { parent: Some(entity.original), ..synonym });
                found.push(children.clone().find(|child| child.name == member.name).or(bundled).ok_or_else(
                    || {
                        Diagnostic::new(format!("`{}` does not belong to `{name}`", member.name))
                            .at(member.span, "not one of its constructors, fields or methods")
                    },
                )?);
            }
        }
        Ok(found)
    }
}
