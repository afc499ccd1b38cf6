//! The names that a module's own declarations bind.

use super::Scope;
use crate::interface::{Entity, Space};
use dictlab_source::{Diagnostic, Name};
use dictlab_syntax::ast::{self, DeclKind, Ident, Link, PatKind};
use dictlab_syntax::limits;
use rustc_hash::{FxHashMap, FxHashSet};

impl Scope {
    pub(super) fn add_declarations(&mut self, module: &ast::Module, errors: &mut Vec<Diagnostic>) {
        let mut types: Vec<(Ident, Option<Name>)> = Vec::new();
        let mut values = Vec::new();
        for (decl, container) in module.flatten_declarations() {
            match &decl.kind {
                DeclKind::Function(name, _) | DeclKind::Primitive { name, .. } => values.push((*name, None)),
                DeclKind::Pattern(pattern, _) => {
                    let mut refuse_wildcard = |_: &ast::QName, fields: &ast::Fields<ast::Pat>| {
                        let error = Diagnostic::new("a top-level pattern binding cannot use `..`");
                        errors.extend(fields.wildcard.map(|span| error.at(span, "name the fields")));
                        Vec::new()
                    };
                    values.extend(
                        pattern_variables(pattern, &mut refuse_wildcard).into_iter().map(|name| (name, None)),
                    );
                }
                DeclKind::Synonym(name, ..) => types.push((*name, None)),
                DeclKind::Family(family) => {
                    let class = container.and_then(|decl| {
                        if let DeclKind::Class(class) = &decl.kind { Some(class) } else { None }
                    });
                    types.push((family.name, class.map(|class| self.own_name(class.name.name))));
                }
                DeclKind::PatternSynonym(synonym) => {
                    values.extend(synonym.builder.is_none().then_some((synonym.name, None)));
                    if synonym.form == ast::ConstructorForm::Record {
                        self.pattern_fields.extend(
                            synonym.params.iter().map(|field| crate::names::qualify(self.module, field.name)),
                        );
                    }
                }
                DeclKind::Data(data) => {
                    types.extend(data.family_head.is_none().then_some((data.name, None)));
                    let family = data.family_head.as_ref().and_then(find_head_name);
                    let imported = family.and_then(|name| self.find_family(&name, container));
                    let parent =
                        imported.or(Some(self.own_name(family.map_or(data.name.name, |name| name.name))));
                    let mut seen = FxHashSet::default();
                    for constructor in &data.constructors {
                        values.push((constructor.name, parent));
                        errors.extend(too_many_fields(constructor));
                        let fields = constructor.fields.iter().filter_map(|field| field.name);
                        check_distinct(fields.clone(), errors);
                        values.extend(
                            fields.filter(|field| seen.insert(field.name)).map(|field| (field, parent)),
                        );
                    }
                }
                DeclKind::Class(class) => {
                    types.push((class.name, None));
                    let parent = Some(self.own_name(class.name.name));
                    for member in &class.body {
                        if let DeclKind::Signature(names, _) = &member.kind {
                            values.extend(names.iter().map(|name| (*name, parent)));
                        }
                    }
                }
                _ => {}
            }
        }
        for (space, declared) in [(Space::Type, types), (Space::Value, values)] {
            check_distinct(declared.iter().map(|(name, _)| *name), errors);
            for (Ident { name, .. }, parent) in declared {
                let entity =
                    Entity { space, name, original: self.own_name(name), parent, is_optional: false };
                self.own.push(entity);
                self.add(entity, module.name.name, true);
            }
        }
    }

    /// The family that an instance names. In a class instance, it need only be in scope qualified.
    pub fn find_family(&self, name: &ast::QName, container: Option<&ast::Decl>) -> Option<Name> {
        if let Some(DeclKind::Instance(head, _)) = container.map(|decl| &decl.kind)
            && let Some([class]) =
                find_head_name(&head.constraint).map(|class| self.meanings(Space::Type, &class))
            && let Some(family) = self
                .members
                .get(&class.original)
                .into_iter()
                .flatten()
                .find(|member| (member.space, member.name) == (Space::Type, name.name))
        {
            return Some(family.original);
        }
        self.meanings(Space::Type, name).first().map(|entity| entity.original)
    }

    /// Whether this module declares the value `name`.
    pub fn declares(&self, name: Ident) -> bool {
        let original = self.own_name(name.name);
        self.meanings(Space::Value, &name.into()).iter().any(|entity| entity.original == original)
    }
}

/// The `T` of `T a b`.
pub fn find_head_name(ty: &ast::Type) -> Option<ast::QName> {
    match &ty.kind {
        ast::TypeKind::Con(name) => Some(*name),
        ast::TypeKind::App(head, _) | ast::TypeKind::Kinded(head, _) => find_head_name(head),
        _ => None,
    }
}

fn too_many_fields(constructor: &ast::Constructor) -> Option<Diagnostic> {
    let (Ident { name, span }, count) = (constructor.name, constructor.fields.len());
    (count > limits::FIELDS).then(|| {
        Diagnostic::new(format!("`{name}` has {count} fields"))
            .at(span, format!("the limit is {}", limits::FIELDS))
    })
}

/// Reports each name that stands twice.
pub fn check_distinct(names: impl IntoIterator<Item = Ident>, errors: &mut Vec<Diagnostic>) {
    let mut seen = FxHashMap::default();
    for Ident { name, span } in names {
        if let Some(earlier) = seen.insert(name, span) {
            let error = Diagnostic::new(format!("`{name}` is defined twice"));
            errors.push(error.at(span, "defined again here").at(earlier, "first defined here"));
        }
    }
}

/// Gives the variables that the `..` of a record pattern binds.
type ExpandWildcard<'a> = &'a mut dyn FnMut(&ast::QName, &ast::Fields<ast::Pat>) -> Vec<Ident>;

/// The variables that a pattern binds, from left to right.
pub fn pattern_variables(pattern: &ast::Pat, expand: ExpandWildcard) -> Vec<Ident> {
    fn collect(pattern: &ast::Pat, expand: ExpandWildcard, found: &mut Vec<Ident>) {
        match &pattern.kind {
            PatKind::Wildcard | PatKind::Literal(_) | PatKind::TypeArgument(_) => {}
            PatKind::Var(name) => found.push(Ident { name: *name, span: pattern.span }),
            PatKind::Successor(name, _) => found.push(*name),
            PatKind::Con(_, parts) | PatKind::Tuple(parts) | PatKind::List(parts) => {
                parts.iter().for_each(|part| collect(part, expand, found));
            }
            PatKind::Chain(links) => {
                for link in links {
                    if let Link::Operand(part) = link {
                        collect(part, expand, found);
                    }
                }
            }
            PatKind::Record(name, fields) => {
                fields.named.iter().for_each(|(_, part)| collect(part, expand, found));
                found.extend(expand(name, fields));
            }
            PatKind::As(name, inner) => {
                found.push(*name);
                collect(inner, expand, found);
            }
            PatKind::Lazy(inner)
            | PatKind::Bang(inner)
            | PatKind::Typed(inner, _)
            | PatKind::View(_, inner) => collect(inner, expand, found),
        }
    }
    let mut found = Vec::new();
    collect(pattern, expand, &mut found);
    found
}
