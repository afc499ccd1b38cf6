//! `Generic` and `Generic1`: a type's representation as sums of products, and the conversions.
//!
//! ```text
//! data T = A Int Bool | B    ==>    Rep T = D1 _ (C1 _ (S1 _ (Rec0 Int) :*: S1 _ (Rec0 Bool)) :+: C1 _ U1)
//!                                   from (A n b) = M1 (L1 (M1 (M1 (K1 n) :*: M1 (K1 b))))
//! ```
//!
//! As in GHC, sums and products are balanced trees, and the metadata are promoted constructors.

use super::Deriver;
use crate::env::Env;
use crate::interface::{Con, Data, Instance, Notation};
use crate::names::{promote, qualify, short};
use crate::term::{Clause, Pat, PatKind, Term};
use crate::{builtin, types};
use dictlab_core::library_items as wired;
use dictlab_core::{Equation, Name, Type, Var};
use dictlab_syntax::ast::Associativity;
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// How a field depends on the last parameter, under `Generic1`.
enum FieldShape {
    Constant(Type),
    Parameter,
    /// A type constructor, applied to the parameter or to another such field.
    Applied(Type, Box<FieldShape>),
}

/// The original name of something that GHC.Generics declares.
fn name_item(name: &str) -> Name {
    qualify(wired::GENERICS_MODULE.into(), name)
}

fn apply(name: &str, args: impl Into<Vec<Type>>) -> Type {
    Type::con(name_item(name), args.into())
}

fn apply_promoted(name: &str, args: impl Into<Vec<Type>>) -> Type {
    Type::con(promote(&name_item(name)), args.into())
}

fn promote_bool(value: bool) -> Type {
    types::named(&promote(if value { builtin::TRUE } else { builtin::FALSE }))
}

fn find_parameter(class: Name, data: &Data) -> Option<Var> {
    data.params.last().copied().filter(|_| class == wired::GENERIC1)
}

fn classify_field(ty: &Type, param: Option<Var>) -> Result<FieldShape, String> {
    match (param.filter(|param| types::mentions(ty, *param)), types::split_last(ty)) {
        _ if types::is_scheme(ty) => Err("a field is polymorphic".to_owned()),
        (None, _) => Ok(FieldShape::Constant(ty.clone())),
        (Some(_), None) => Ok(FieldShape::Parameter),
        (Some(var), Some((function, _))) if types::mentions(&function, var) => {
            Err(format!("its last parameter, `{}`, occurs before another type's last argument", var.name))
        }
        (Some(_), Some((function, argument))) => {
            Ok(FieldShape::Applied(function, Box::new(classify_field(argument, param)?)))
        }
    }
}

/// Combines `items` as a balanced tree whose left half is the smaller.
fn fold_balanced<T>(mut items: Vec<T>, combine: &impl Fn(T, T) -> T) -> Option<T> {
    if items.len() <= 1 {
        return items.pop();
    }
    let right = items.split_off(items.len() / 2);
    Some(combine(fold_balanced(items, combine)?, fold_balanced(right, combine)?))
}

/// `L1` and `R1` for the path to the constructor `index` of `count`, innermost first.
fn list_injections(index: usize, count: usize) -> Vec<&'static str> {
    let half = count / 2;
    match index < half {
        _ if count <= 1 => Vec::new(),
        true => [list_injections(index, half), vec!["L1"]].concat(),
        false => [list_injections(index - half, count - half), vec!["R1"]].concat(),
    }
}

pub fn requirements(class: Name, data: &Arc<Data>) -> Result<Vec<Type>, String> {
    let mut needs = Vec::new();
    for con in data.cons() {
        if !con.is_vanilla() {
            return Err(format!("`{}` has existentials, a context or a refined result", short(con.name)));
        }
        for field in &con.fields {
            let mut shape = classify_field(&field.ty, find_parameter(class, data))?;
            while let FieldShape::Applied(function, inner) = shape {
                needs.extend(
                    matches!(*inner, FieldShape::Applied(..))
                        .then(|| Type::con(wired::FUNCTOR, vec![function])),
                );
                shape = *inner;
            }
        }
    }
    Ok(needs)
}

/// The family `Rep` or `Rep1` and its equation, if `instance` is of `Generic` or `Generic1`.
pub fn represent(instance: &Instance, data: &Arc<Data>, env: &Env) -> Option<(Name, Equation)> {
    let family = match instance.class.as_str() {
        wired::GENERIC => "Rep",
        wired::GENERIC1 => "Rep1",
        _ => return None,
    };
    let param = find_parameter(instance.class, data);
    let constructors =
        data.cons().map(|con| represent_constructor(&con, param, env)).collect::<Option<_>>()?;
    let sum = fold_balanced(constructors, &|left, right| apply(":+:", [left, right]))
        .unwrap_or_else(|| apply("V1", []));
    let name = data.ty().as_con()?.0;
    let module = name.trim_suffix(short(name)).trim_end_matches(['.', '\'']);
    let metadata = [
        Type::symbol(short(name)),
        Type::symbol(module),
        Type::symbol("main"),
        promote_bool(data.is_newtype),
    ];
    let result = apply("M1", [apply("D", []), apply_promoted("MetaData", metadata), sum]);
    let (_, args) = env.find_data(instance.args.last()?)?;
    let result = result.instantiate(&data.params, &args);
    Some((
        name_item(family),
        Equation { params: instance.params.clone(), args: instance.args.clone(), result },
    ))
}

fn represent_constructor(con: &Con, param: Option<Var>, env: &Env) -> Option<Type> {
    let represent_field = |field: &crate::interface::Field| {
        let label = match field.name {
            Some(name) => Type::con(promote(wired::JUST), vec![Type::symbol(short(name))]),
            None => types::named(&promote(wired::NOTHING)),
        };
        let strictness = if field.strict {
            ["SourceStrict", "DecidedStrict"]
        } else {
            ["NoSourceStrictness", "DecidedLazy"]
        };
        let [source, decided] = strictness.map(|name| apply_promoted(name, []));
        let metadata =
            apply_promoted("MetaSel", [label, apply_promoted("NoSourceUnpackedness", []), source, decided]);
        Some(apply("M1", [apply("S", []), metadata, represent_shape(classify_field(&field.ty, param).ok()?)]))
    };
    let fields = con.fields.iter().map(represent_field).collect::<Option<_>>()?;
    let product =
        fold_balanced(fields, &|left, right| apply(":*:", [left, right])).unwrap_or_else(|| apply("U1", []));
    let declared = env.fixity(con.name);
    let associativity = match declared.associativity {
        Associativity::Left => "LeftAssociative",
        Associativity::Right => "RightAssociative",
        Associativity::None => "NotAssociative",
    };
    let fixity = match con.notation {
        Notation::Infix => apply_promoted(
            "InfixI",
            [apply_promoted(associativity, []), types::named(&declared.precedence.to_string())],
        ),
        _ => apply_promoted("PrefixI", []),
    };
    let is_record = con.notation == Notation::Record && !con.fields.is_empty();
    let metadata =
        apply_promoted("MetaCons", [Type::symbol(short(con.name)), fixity, promote_bool(is_record)]);
    Some(apply("M1", [apply("C", []), metadata, product]))
}

fn represent_shape(shape: FieldShape) -> Type {
    match shape {
        FieldShape::Constant(ty) => apply("K1", [apply("R", []), ty]),
        FieldShape::Parameter => apply("Par1", []),
        FieldShape::Applied(function, inner) if let FieldShape::Parameter = *inner => {
            apply("Rec1", [function])
        }
        FieldShape::Applied(function, inner) => apply(":.:", [function, represent_shape(*inner)]),
    }
}

impl Deriver<'_> {
    pub(super) fn generic(&self, class: Name) -> FxHashMap<Name, Term<'static>> {
        let (at, param) = (self.at, find_parameter(class, self.data));
        let build = |name: &str, args: Vec<Term<'static>>| at.construct(name_item(name), args);
        let test = |name: &str, fields: Vec<Pat<'static>>| {
            at.pat(PatKind::Con(self.env.constructors[&name_item(name)].clone(), fields))
        };
        let convert_fields = |con: &Con, fields: &[Var], is_wrapping| -> Vec<Term<'static>> {
            let shapes = con.fields.iter().filter_map(|field| classify_field(&field.ty, param).ok());
            shapes
                .zip(fields)
                .map(|(shape, field)| self.convert_field(&shape, at.local(*field), is_wrapping))
                .collect()
        };
        let (mut from_clauses, mut to_clauses) = (Vec::new(), Vec::new());
        for con in &self.cons {
            let injections = list_injections(con.index, self.cons.len()).into_iter();
            let (pattern, fields) = at.open(con, "a");
            let wrapped = convert_fields(con, &fields, true)
                .into_iter()
                .map(|field| build("M1", vec![field]))
                .collect();
            let product = fold_balanced(wrapped, &|left, right| build(":*:", vec![left, right]))
                .unwrap_or_else(|| build("U1", vec![]));
            from_clauses.push(Clause::new(
                [pattern],
                injections.clone().fold(build("M1", vec![product]), |inner, side| build(side, vec![inner])),
            ));

            let (_, fields) = at.open(con, "a");
            let wrapped = fields.iter().map(|field| test("M1", vec![at.bind(*field)])).collect();
            let product = fold_balanced(wrapped, &|left, right| test(":*:", vec![left, right]))
                .unwrap_or_else(|| test("U1", vec![]));
            let pattern = injections.fold(test("M1", vec![product]), |inner, side| test(side, vec![inner]));
            to_clauses
                .push(Clause::new([pattern], at.construct(con.name, convert_fields(con, &fields, false))));
        }
        let [value, representation] = ["x", "r"].map(Var::fresh);
        let from = at.lambda(&[value], build("M1", vec![at.case(at.local(value), from_clauses)]));
        let to = at.function([Clause::new(
            [test("M1", vec![at.bind(representation)])],
            at.case(at.local(representation), to_clauses),
        )]);
        let names = if param.is_some() { ["from1", "to1"] } else { ["from", "to"] };
        names.map(name_item).into_iter().zip([from, to]).collect()
    }

    /// Wraps a field in the newtypes of its representation, or unwraps it.
    fn convert_field(&self, shape: &FieldShape, value: Term<'static>, is_wrapping: bool) -> Term<'static> {
        let at = self.at;
        let convert = |newtype: &str, value| match is_wrapping {
            true => at.construct(name_item(newtype), [value]),
            false => {
                let (pattern, field) = at.one_field(&self.env.constructors[&name_item(newtype)], 0, "x");
                at.case(value, [Clause::new([pattern], at.local(field))])
            }
        };
        match shape {
            FieldShape::Constant(_) => convert("K1", value),
            FieldShape::Parameter => convert("Par1", value),
            FieldShape::Applied(_, inner) if let FieldShape::Parameter = **inner => convert("Rec1", value),
            FieldShape::Applied(_, inner) => {
                let element = Var::fresh("x");
                let map = |value| {
                    at.call(
                        wired::FMAP,
                        [
                            at.lambda(&[element], self.convert_field(inner, at.local(element), is_wrapping)),
                            value,
                        ],
                    )
                };
                if is_wrapping { convert("Comp1", map(value)) } else { map(convert("Comp1", value)) }
            }
        }
    }
}
