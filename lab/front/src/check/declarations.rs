//! The order and the kinds of the declarations of types, classes and families.
//!
//! They are taken in dependency order. The kinds of those that mention each other are inferred
//! together, and then generalised: `data Proxy a = Proxy` takes a type of any kind.

use super::classes::{default_signatures, signatures};
use super::written::parts;
use super::{Checker, TypeVariable};
use crate::diagnostics::unless_errors;
use crate::interface::{Space, Synonym, Value};
use crate::order::components;
use crate::types::{self, CONSTRAINT};
use dictlab_core::{Name, Type};
use dictlab_source::Diagnostic;
use dictlab_syntax::ast::{self, DeclKind, Ident, Link, QName, TypeBinder, TypeKind};
use rustc_hash::FxHashMap;

struct Declaration<'a> {
    name: Ident,
    params: &'a [TypeBinder],
    result_kind: Option<&'a ast::Type>,
    /// Its standalone kind signature.
    signature: Option<&'a ast::Type>,
    /// The class of an associated type.
    class: Option<Ident>,
    kind: &'a DeclKind,
    /// The types that must be known before it is: a synonym's body, or a class's superclasses.
    built_on: Vec<&'a ast::Type>,
    /// The other types in it, and its kinds.
    holds: Vec<&'a ast::Type>,
}

/// The kinds of a declaration while its group is inferred.
struct Head {
    name: Name,
    params: Vec<Type>,
    result: Type,
    kind_variables: Vec<TypeVariable>,
}

impl<'a> Declaration<'a> {
    fn of(
        decl: &'a ast::Decl,
        container: Option<&ast::Decl>,
        kind_signatures: &FxHashMap<Name, &'a ast::Type>,
    ) -> Option<Self> {
        let sides = |equation: &'a ast::Equation| [&equation.left, &equation.right];
        let (name, params, result_kind, built_on, mut holds) = match &decl.kind {
            DeclKind::Synonym(name, params, body) => (*name, params, None, vec![body], vec![]),
            DeclKind::Data(data) if data.family_head.is_none() => {
                let types = |con: &'a ast::Constructor| {
                    let kinds = con.existentials.iter().flat_map(|binder| &binder.kind);
                    con.context
                        .iter()
                        .chain(con.fields.iter().map(|field| &field.ty))
                        .chain(&con.result)
                        .chain(kinds)
                };
                (
                    data.name,
                    &data.params,
                    data.kind.as_ref(),
                    vec![],
                    data.constructors.iter().flat_map(types).collect(),
                )
            }
            DeclKind::Family(family) => {
                let equations = family.equations.iter().flatten().flat_map(sides).collect();
                (family.name, &family.params, family.result_kind.as_ref(), vec![], equations)
            }
            DeclKind::Class(class) => {
                let methods =
                    signatures(&class.body).chain(default_signatures(&class.body)).map(|(_, ty)| ty);
                let defaults = class.body.iter().filter_map(|decl| {
                    if let DeclKind::TypeInstance(equation) = &decl.kind {
                        Some(sides(equation))
                    } else {
                        None
                    }
                });
                (
                    class.name,
                    &class.params,
                    None,
                    class.context.iter().collect(),
                    methods.chain(defaults.flatten()).collect(),
                )
            }
            _ => return None,
        };
        let signature = kind_signatures.get(&name.name).copied();
        holds.extend(params.iter().flat_map(|param| &param.kind).chain(result_kind).chain(signature));
        let class = container
            .and_then(|decl| if let DeclKind::Class(class) = &decl.kind { Some(class.name) } else { None });
        Some(Declaration { name, params, result_kind, signature, class, kind: &decl.kind, built_on, holds })
    }

    /// Whether its annotations give its whole kind, so that it can be used at several kinds in its group.
    fn has_complete_kind(&self) -> bool {
        let has_result = self.result_kind.is_some() || matches!(self.kind, DeclKind::Data(_));
        self.signature.is_some() || has_result && self.params.iter().all(|param| param.kind.is_some())
    }
}

impl Checker<'_> {
    pub fn declare_types(&mut self) -> Result<(), Vec<Diagnostic>> {
        self.declare_fixities(&self.module.decls);
        let stated = self.module.decls.iter().filter_map(|decl| {
            if let DeclKind::KindSignature(name, kind) = &decl.kind { Some((*name, kind)) } else { None }
        });
        crate::scope::check_distinct(stated.clone().map(|(name, _)| name), &mut self.errors);
        let kind_signatures = stated.clone().map(|(name, kind)| (name.name, kind)).collect();
        let all: Vec<Declaration> = self
            .module
            .flatten_declarations()
            .filter_map(|(decl, container)| Declaration::of(decl, container, &kind_signatures))
            .collect();
        let positions: FxHashMap<Name, usize> =
            all.iter().zip(0..).map(|(decl, at)| (self.scope.own_name(decl.name.name), at)).collect();
        for (Ident { name, span }, _) in
            stated.filter(|(name, _)| !positions.contains_key(&self.scope.own_name(name.name)))
        {
            self.error(
                format!("`{name}` has a kind signature but no declaration"),
                span,
                "this module does not declare it",
            );
        }

        let mut rank = vec![0; all.len()];
        let foundations = components(all.len(), |at| {
            // A class may be an argument of its own superclass.
            let is_class = |at: usize| matches!(all[at].kind, DeclKind::Class(_));
            let heads = all[at]
                .built_on
                .iter()
                .filter_map(|ty| self.find_position(&crate::scope::find_head_name(ty)?, &positions));
            let mentioned = self.mentioned(&all[at].built_on, &positions).into_iter();
            mentioned.filter(|other| !is_class(at) || !is_class(*other)).chain(heads).collect::<Vec<_>>()
        });
        for (position, component) in foundations.iter().enumerate() {
            rank[component.members[0]] = position;
            if component.is_cyclic {
                let Ident { name, span } = all[component.members[0]].name;
                let label = "synonyms and superclasses cannot form a cycle";
                self.error(format!("`{name}` is defined in terms of itself"), span, label);
            }
        }
        unless_errors(&mut self.errors, ())?;

        let mut uses: Vec<Vec<usize>> = all
            .iter()
            .map(|decl| self.mentioned(&[&decl.built_on[..], &decl.holds].concat(), &positions))
            .collect();
        for (family, decl) in all.iter().enumerate() {
            if let Some(class) = decl.class.map(|class| positions[&self.scope.own_name(class.name)]) {
                uses[family].push(class);
                uses[class].push(family);
            }
        }
        for mut component in components(all.len(), |at| uses[at].iter().copied()) {
            component.members.sort_by_key(|at| (!matches!(all[*at].kind, DeclKind::Synonym(..)), rank[*at]));
            self.declare_together(&component.members.iter().map(|at| &all[*at]).collect::<Vec<_>>());
        }
        self.declare_family_instances();
        self.declare_roles();
        self.declare_pattern_synonyms();
        unless_errors(&mut self.errors, ())
    }

    fn declare_fixities(&mut self, decls: &[ast::Decl]) {
        for decl in decls {
            match &decl.kind {
                DeclKind::Class(class) => self.declare_fixities(&class.body),
                DeclKind::Fixity(fixity, names) => {
                    for name in names {
                        let original = self.scope.own_name(name.name);
                        if !self.scope.declares(*name)
                            && self.scope.meanings(Space::Type, &(*name).into()).is_empty()
                        {
                            let title = format!("`{}` has a fixity but no definition", name.name);
                            self.error(title, name.span, "this module does not define it");
                        } else if self.solver.env.fixities.insert(original, *fixity).is_some() {
                            self.error(format!("`{}` has two fixities", name.name), name.span, "the second");
                        }
                        self.output.declared.fixities.push((original, *fixity));
                    }
                }
                _ => {}
            }
        }
    }

    /// The position of the declaration of a type, or of a promoted constructor's type, in this module.
    fn find_position(&self, name: &QName, positions: &FxHashMap<Name, usize>) -> Option<usize> {
        let constructor = QName { name: name.name.trim_prefix('\'').into(), ..*name };
        let declared = match self.scope.meanings(Space::Type, name).first() {
            Some(entity) => entity.original,
            None => self.scope.meanings(Space::Value, &constructor).first()?.parent?,
        };
        positions.get(&declared).copied()
    }

    /// The positions of this module's types and classes that occur in `written`.
    fn mentioned(&self, written: &[&ast::Type], positions: &FxHashMap<Name, usize>) -> Vec<usize> {
        let (mut pending, mut found) = (written.to_vec(), Vec::new());
        while let Some(ty) = pending.pop() {
            match &ty.kind {
                TypeKind::Con(name) => found.extend(self.find_position(name, positions)),
                TypeKind::Chain(links) => found.extend(links.iter().filter_map(|link| match link {
                    Link::Operator(name) => self.find_position(name, positions),
                    _ => None,
                })),
                TypeKind::Kinded(_, kind) => pending.push(kind),
                TypeKind::Forall(binders, _) => {
                    pending.extend(binders.iter().flat_map(|binder| &binder.kind))
                }
                _ => {}
            }
            pending.extend(parts(ty));
        }
        found
    }

    fn declare_together(&mut self, group: &[&Declaration]) {
        let heads: Vec<Head> = group.iter().map(|decl| self.scoped(|this| this.declare_head(decl))).collect();
        for (decl, head) in group.iter().zip(&heads) {
            self.default_family_kinds(decl, head, group, &heads);
        }
        for (decl, Head { name, params: kinds, result, kind_variables }) in group.iter().zip(&heads) {
            crate::scope::check_distinct(decl.params.iter().map(|param| param.name), &mut self.errors);
            self.scoped(|this| {
                this.type_scope.extend_from_slice(kind_variables);
                let named = decl.params.iter().zip(kinds);
                let params =
                    named.map(|(param, kind)| this.bind_variable(param.name.name, kind.clone())).collect();
                match decl.kind {
                    DeclKind::Data(data) => _ = this.declare_data(*name, params, None, result, data),
                    DeclKind::Class(class) => this.declare_class(*name, params, class),
                    DeclKind::Family(family) => {
                        this.declare_closed_equations(*name, family.equations.as_deref().unwrap_or_default())
                    }
                    _ => {
                        let synonym = Synonym { params, body: this.convert(decl.built_on[0], result) };
                        if let Some(var) = types::free_variables([&synonym.body])
                            .iter()
                            .find(|var| !synonym.params.contains(var))
                        {
                            this.error(
                                format!("the kind variable `{}` is used as a type", var.name),
                                decl.name.span,
                                "kinds are erased",
                            );
                        }
                        this.solver.env.synonyms.insert(*name, synonym.clone());
                        this.output.declared.synonyms.push((*name, synonym));
                    }
                }
            });
        }
        for Head { name, .. } in heads {
            let kind = self.generalise_kind(name);
            self.output.declared.kinds.push((name, kind));
        }
    }

    fn declare_head(&mut self, decl: &Declaration) -> Head {
        let (name, outer) = (self.scope.own_name(decl.name.name), self.type_scope.len());
        let params: Vec<Type> = decl.params.iter().map(|param| self.kind(param.kind.as_ref())).collect();
        let result = match decl.kind {
            DeclKind::Data(_) if decl.result_kind.or(decl.signature).is_none() => types::star(),
            DeclKind::Class(_) => types::named(CONSTRAINT),
            _ => self.kind(decl.result_kind),
        };
        let kind = types::function(params.iter().cloned(), result.clone());
        if let Some(signature) = decl.signature
            && let stated = self.scoped(|this| this.kind(Some(signature)))
            && self.solver.variables.unify(&kind, &stated).is_err()
        {
            self.errors.push(self.kind_mismatch(&types::named(&name), &kind, &stated, decl.name.span));
        }
        self.solver.env.kinds.insert(name, kind);
        if decl.has_complete_kind() {
            self.generalise_kind(name);
        }
        if let DeclKind::Family(family) = decl.kind {
            self.declare_family(name, family);
        }
        Head { name, params, result, kind_variables: self.type_scope.split_off(outer) }
    }

    /// In an open family, a class's parameter has the class's kind, and any other with no annotation is a `Type`.
    fn default_family_kinds(
        &mut self,
        decl: &Declaration,
        head: &Head,
        group: &[&Declaration],
        heads: &[Head],
    ) {
        if !matches!(decl.kind, DeclKind::Family(ast::Family { equations: None, .. }))
            || decl.signature.is_some()
        {
            return;
        }
        let class =
            decl.class.and_then(|class| group.iter().zip(heads).find(|(other, _)| other.name == class));
        for (param, kind) in decl.params.iter().zip(&head.params) {
            let shared = class.and_then(|(class, head)| {
                Some(&head.params[class.params.iter().position(|other| other.name.name == param.name.name)?])
            });
            let expected = shared.cloned().or(param.kind.is_none().then(types::star));
            if expected.is_some_and(|expected| self.solver.variables.unify(kind, &expected).is_err()) {
                self.error(
                    format!("`{}` has another kind in the class", param.name.name),
                    param.name.span,
                    "the kinds must agree",
                );
            }
        }
        if decl.result_kind.is_none() {
            _ = self.solver.variables.unify(&head.result, &types::star());
        }
    }

    fn generalise_kind(&mut self, name: Name) -> Type {
        let kind = self.solver.env.kinds[&name].clone();
        let kind = self.quantify(&self.solver.variables.open_variables(&kind), &[], &kind);
        self.solver.env.kinds.insert(name, kind.clone());
        kind
    }

    pub(super) fn declare_value(&mut self, name: Name, value: Value) {
        self.solver.env.values.insert(name, value.clone());
        self.output.declared.values.push((name, value));
    }
}
