//! Record syntax, rewritten to positional constructors.
//!
//! ```text
//! p { y = 0 }    ==>    case p of Point x _ -> Point x 0
//! ```

use super::Resolver;
use crate::interface::{Con, Space};
use crate::names::short;
use crate::term::{At, Clause, Failure, Id, Pat, Term, TermKind};
use dictlab_core::{Name, Var};
use dictlab_source::Diagnostic;
use dictlab_syntax::ast::{self, QName};

impl<'a> Resolver<'_> {
    pub(super) fn construction(
        &mut self,
        at: At,
        name: &QName,
        fields: &'a ast::Fields<ast::Expr>,
    ) -> Option<Term<'a>> {
        let con = self.constructor(name)?;
        let given = self.by_position(&con, &fields.named)?;
        let mut values: Vec<Option<Term>> =
            given.into_iter().map(|value| value.map(|value| self.expr(value))).collect();
        for (index, field) in self.list_wildcard_fields(&con, fields) {
            // `..` takes a variable of the field's name, but never the field's own selector.
            let is_other = |entity: &crate::interface::Entity| {
                entity.parent.is_none() && Some(entity.original) != con.fields[index].name
            };
            let global =
                self.scope.meanings(Space::Value, &field.into()).iter().find(|entity| is_other(entity));
            let id =
                self.local(&field.into()).map(Id::Local).or(global.map(|entity| Id::Global(entity.original)));
            values[index] = id.map(|id| at.term(TermKind::Var(self.mention(id))));
        }
        let mut args = Vec::new();
        for (field, value) in con.fields.iter().zip(values) {
            let label = field.name.map_or("", short);
            if value.is_none() && field.strict {
                let title = format!("the strict field `{label}` of `{name}` is missing");
                self.errors.push(Diagnostic::new(title).at(at.0, "every strict field needs a value"));
            }
            args.push(
                value.unwrap_or_else(|| at.fail(format!("Missing field in record construction {label}"))),
            );
        }
        Some(at.apply(at.term(self.use_constructor(con.name)), args))
    }

    /// The fields that `..` stands for, each with its index: those in scope that are not named.
    pub(super) fn list_wildcard_fields<T>(
        &self,
        con: &Con,
        fields: &ast::Fields<T>,
    ) -> Vec<(usize, ast::Ident)> {
        let Some(span) = fields.wildcard else { return Vec::new() };
        let parent = con.data.ty().as_con().map(|(name, _)| name).unwrap_or_default();
        let is_omitted = |label: &Name| {
            (con.data.is_pattern_synonym || self.scope.has_member(parent, *label))
                && fields.named.iter().all(|(named, _)| named.name != short(*label))
        };
        let labels = con
            .fields
            .iter()
            .enumerate()
            .filter_map(|(index, field)| Some((index, field.name.filter(is_omitted)?)));
        labels.map(|(index, label)| (index, ast::Ident { name: short(label).into(), span })).collect()
    }

    pub(super) fn record_pattern(
        &mut self,
        at: At,
        name: &QName,
        fields: &'a ast::Fields<ast::Pat>,
    ) -> Option<Pat<'a>> {
        let con = self.constructor(name)?;
        let given = self.by_position(&con, &fields.named)?;
        let mut patterns: Vec<Pat> =
            given.into_iter().map(|field| field.map_or(at.wildcard(), |field| self.pattern(field))).collect();
        for (index, field) in self.list_wildcard_fields(&con, fields) {
            patterns[index] = at.bind(self.bind(field.name));
        }
        self.match_constructor(at, con, patterns)
    }

    fn by_position<T>(&mut self, con: &Con, fields: &'a [(QName, T)]) -> Option<Vec<Option<&'a T>>> {
        self.check_given_once(fields);
        let mut given = vec![None; con.fields.len()];
        for (name, value) in fields {
            // The constructor says which field is meant, if several of that name are in scope.
            let meanings = self.scope.meanings(Space::Value, name);
            let parent = con.data.ty().as_con().map(|(name, _)| name).unwrap_or_default();
            let is_member = |label: Name| {
                name.qualifier.is_none() && name.name == short(label) && self.scope.has_member(parent, label)
            };
            let position = meanings.iter().find_map(|entity| con.position_of(entity.original));
            let Some(position) =
                position.or_else(|| con.fields.iter().position(|field| field.name.is_some_and(is_member)))
            else {
                let title = format!("the constructor `{}` has no field `{name}`", short(con.name));
                self.errors.push(Diagnostic::new(title).at(name.span, "not one of its fields in scope"));
                return None;
            };
            given[position] = Some(value);
        }
        Some(given)
    }

    fn check_given_once<T>(&mut self, fields: &[(QName, T)]) {
        let names = fields.iter().map(|(name, _)| ast::Ident { name: name.name, span: name.span });
        crate::scope::check_distinct(names, &mut self.errors);
    }

    pub(super) fn update(
        &mut self,
        at: At,
        record: &'a ast::Expr,
        fields: &'a [(QName, ast::Expr)],
    ) -> Option<Term<'a>> {
        self.check_given_once(fields);
        let record = self.expr(record);
        let entities = fields.iter().map(|(name, _)| self.scope.lookup(Space::Value, name));
        let entities = self.report(entities.collect::<Result<Vec<_>, _>>())?;
        let labels: Vec<Name> = entities.iter().map(|entity| entity.original).collect();
        let parent = entities.first().and_then(|entity| entity.parent).unwrap_or_default();
        let data = self
            .env
            .data
            .get(&parent)
            .into_iter()
            .chain(self.env.data_instances.get(&parent).into_iter().flatten());
        let has_all = |con: &Con| labels.iter().all(|label| con.position_of(*label).is_some());
        let mut cons: Vec<Con> = data.flat_map(|data| data.cons()).filter(has_all).collect();
        if cons.is_empty() {
            cons.extend(self.env.patterns.values().find(|con| has_all(con)).cloned());
        }
        if cons.is_empty() {
            let names: Vec<String> = fields.iter().map(|(name, _)| format!("`{name}`")).collect();
            let title = format!("no constructor has the fields {}", names.join(", "));
            self.errors.push(Diagnostic::new(title).at(at.0, "in this update"));
            return None;
        }

        // Where several constructors have the fields, their clauses share the new values.
        let mut values: Vec<Option<Term>> = fields.iter().map(|(_, value)| Some(self.expr(value))).collect();
        let vars: Vec<Var> = fields.iter().map(|(name, _)| Var::fresh(name.name)).collect();
        let mut clauses = Vec::new();
        for con in &cons {
            let (_, old) = at.open(con, "field");
            let pattern = self.match_constructor(at, con.clone(), at.binds(&old))?;
            let args = con.fields.iter().zip(old).map(|(field, old)| {
                match labels.iter().position(|label| Some(*label) == field.name) {
                    Some(new) => values[new].take_if(|_| cons.len() == 1).unwrap_or(at.local(vars[new])),
                    None => at.local(old),
                }
            });
            clauses.push(Clause::new([pattern], at.apply(at.term(self.use_constructor(con.name)), args)));
        }
        let case = at.term(TermKind::Case(Box::new(record), clauses, Failure::Update(fields[0].0.name)));
        let shared = values.into_iter().zip(vars).filter_map(|(value, var)| Some((value?, var)));
        Some(shared.rfold(case, |body, (value, var)| at.case(value, [Clause::new([at.bind(var)], body)])))
    }
}
