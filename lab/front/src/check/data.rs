//! Data types and their constructors, and the declarations of pattern synonyms.

use super::Checker;
use crate::interface::{Constructor, Data, Field, GadtSignature, Notation};
use crate::types::{self, Printer};
use dictlab_core::{Equation, Name, Type, TypeMap, Var};
use dictlab_syntax::ast::{self, ConstructorForm, DeclKind, Role, Strictness};
use std::sync::Arc;

fn get_notation(form: ConstructorForm) -> Notation {
    match form {
        ConstructorForm::Prefix => Notation::Prefix,
        ConstructorForm::Infix => Notation::Infix,
        ConstructorForm::Record => Notation::Record,
    }
}

impl Checker<'_> {
    /// `kind` is that of the head as it is written. Each of its arrows is one more parameter.
    pub(super) fn declare_data(
        &mut self,
        name: Name,
        mut params: Vec<Var>,
        family_head: Option<Type>,
        kind: &Type,
        written: &ast::Data,
    ) -> Arc<Data> {
        let (arity, result) = self.kind_arity(kind);
        if self.solver.variables.unify(&result, &types::star()).is_err() {
            self.error(
                "the kind of a data type must end in `Type`",
                written.name.span,
                "it has another result",
            );
        }
        let unnamed: Vec<Var> =
            (0..arity).map(|index| self.solver.variables.bound(format!("t{index}").into())).collect();
        params.extend(&unnamed);
        let family_head = family_head.map(|head| head.apply(&types::of_vars(&unnamed)));
        let mut data = Data { name, params, is_newtype: written.is_newtype, family_head, ..Data::default() };
        for con in &written.constructors {
            let constructor = self.scoped(|this| match &con.result {
                Some(result) => this.convert_gadt_constructor(&data, con, result),
                None => {
                    let existentials = this.bind_variables(&con.existentials);
                    Constructor { existentials, ..this.convert_constructor(con) }
                }
            });
            data.constructors.push(constructor);
        }
        let data = Arc::new(data);
        for (con, written) in data.cons().zip(&written.constructors) {
            if data.is_newtype && !con.is_vanilla() {
                self.error(
                    "a newtype cannot hide a type or refine its result",
                    written.span,
                    "use `data` for this",
                );
            } else if written.result.is_none() && arity > 0 {
                self.error(
                    "the result of this constructor lacks arguments",
                    written.span,
                    "name every parameter, or use GADT syntax",
                );
            }
        }
        self.solver.env.add_data(&data);
        self.output.declared.data.push(data.clone());
        data
    }

    fn convert_constructor(&mut self, written: &ast::Constructor) -> Constructor {
        let strict_by_default = self.module.has_extension("StrictData");
        let context = self.context(&written.context);
        let field = |field: &ast::Field| Field {
            name: field.name.map(|name| self.scope.own_name(name.name)),
            ty: self.value_type(&field.ty),
            strict: match field.strictness {
                Strictness::Unmarked => strict_by_default,
                marked => marked == Strictness::Strict,
            },
        };
        let fields = written.fields.iter().map(field).collect();
        let (name, notation) = (self.scope.own_name(written.name.name), get_notation(written.form));
        Constructor { name, context, fields, notation, ..Constructor::default() }
    }

    /// A variable that stands alone for a parameter in the result becomes that parameter. The others
    /// are existential. See [`GadtSignature`].
    fn convert_gadt_constructor(
        &mut self,
        data: &Data,
        written: &ast::Constructor,
        result: &ast::Type,
    ) -> Constructor {
        // The variables of the declaration's head do not scope over the constructors.
        let outer = std::mem::take(&mut self.type_scope);
        let mentioned =
            written.context.iter().chain(written.fields.iter().map(|field| &field.ty)).chain([result]);
        let variables = if written.existentials.is_empty() {
            self.bind_free_variables(mentioned)
        } else {
            self.bind_variables(&written.existentials)
        };
        let errors = self.errors.len();
        let (mut con, result_type) = (self.convert_constructor(written), self.value_type(result));
        self.type_scope = outer;

        let head = Equation { params: data.params.clone(), args: vec![data.ty()], result: data.ty() };
        let Some(values) = head.match_arguments(std::slice::from_ref(&result_type), &|_| None) else {
            if self.errors.len() == errors {
                let expected = Printer::new(&self.solver.variables).show(&data.ty());
                self.error(
                    format!("the constructor `{}` returns another type", written.name.name),
                    result.span,
                    format!("expected an instance of `{expected}`"),
                );
            }
            return con;
        };
        let mut renaming = TypeMap::default();
        for param in &data.params {
            if let Some(var) = types::as_var(&values[param]) {
                renaming.entry(var).or_insert_with(|| Type::var(Var { name: var.name, ..*param }));
            }
        }
        let types = con.context.iter_mut().chain(con.fields.iter_mut().map(|field| &mut field.ty));
        types.for_each(|ty| *ty = ty.substitute(&renaming));
        // As in GHC, an operator with a fixity and two fields is shown infix.
        if con.fields.len() == 2
            && written.name.name.starts_with(':')
            && self.solver.env.fixities.contains_key(&con.name)
            && con.notation == Notation::Prefix
        {
            con.notation = Notation::Infix;
        }
        con.existentials = variables.iter().copied().filter(|var| !renaming.contains_key(var)).collect();
        con.gadt = Some(GadtSignature {
            variables: variables
                .iter()
                .map(|var| renaming.get(var).and_then(types::as_var).unwrap_or(*var))
                .collect(),
            result_args: data.params.iter().map(|param| values[param].substitute(&renaming)).collect(),
        });
        con
    }

    pub(super) fn declare_pattern_synonyms(&mut self) {
        for decl in &self.module.decls {
            let DeclKind::PatternSynonym(synonym) = &decl.kind else { continue };
            let (name, notation) = (self.scope.own_name(synonym.name.name), get_notation(synonym.form));
            crate::scope::check_distinct(synonym.params.iter().copied(), &mut self.errors);
            let field = |param: &ast::Ident| Field {
                name: (notation == Notation::Record).then(|| self.scope.own_name(param.name)),
                ty: types::star(),
                strict: false,
            };
            let constructor = Constructor {
                name,
                notation,
                fields: synonym.params.iter().map(field).collect(),
                ..Constructor::default()
            };
            let data = Arc::new(Data {
                name,
                is_pattern_synonym: true,
                constructors: vec![constructor],
                ..Data::default()
            });
            self.solver.env.patterns.extend(data.cons().map(|con| (name, con)));
            self.output.declared.patterns.push(data);
        }
    }

    /// An annotation may make a role more restrictive than the fields require, but not less.
    pub(super) fn declare_roles(&mut self) {
        let annotations = self.module.decls.iter().filter_map(|decl| match &decl.kind {
            DeclKind::Roles(name, roles) => Some((*name, self.scope.own_name(name.name), roles)),
            _ => None,
        });
        let annotations: Vec<(ast::Ident, Name, &Vec<Option<Role>>)> = annotations.collect();
        crate::scope::check_distinct(annotations.iter().map(|(name, ..)| *name), &mut self.errors);
        self.output.declared.roles =
            annotations.iter().map(|(_, name, roles)| (*name, (*roles).clone())).collect();
        self.solver.env.roles.extend(self.output.declared.roles.iter().cloned());
        for (written, name, roles) in annotations {
            let inferred = self.solver.infer_roles(name);
            let label = if !self.solver.env.data.contains_key(&name) {
                "this module declares no such data type or newtype"
            } else if inferred.len() != roles.len() {
                "it needs one role for each parameter"
            } else if roles
                .iter()
                .zip(inferred)
                .any(|(stated, inferred)| stated.is_some_and(|stated| stated < inferred))
            {
                "the fields require a more restrictive role"
            } else {
                continue;
            };
            self.error(format!("the role annotation of `{}` is wrong", written.name), written.span, label);
        }
    }
}
