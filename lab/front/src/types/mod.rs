//! Types and kinds during inference.
//!
//! Both are Core's [`Type`], with two additions that `emit` removes: `Num a => t` is the constructor
//! `=>` applied to `Num a` and `t`, and some variables stand for types not yet known ([`Variables`]).

mod fit;
mod show;
mod unify;
mod variables;

use dictlab_core::{Head, Literal, Name, Shape, Type, Var, known};

pub use fit::Fit;
pub use show::{Printer, show_constructor};
pub use unify::{Assumptions, Clash};
pub use variables::{MAX_TYPE_SIZE, Variables};

pub const QUALIFIED: &str = "=>";
pub const STAR: &str = "Type";
pub const CONSTRAINT: &str = "Constraint";

pub fn named(name: &str) -> Type {
    Type::con(name, Vec::new())
}

pub fn star() -> Type {
    named(STAR)
}

pub fn list(element: Type) -> Type {
    Type::con(known::LIST, vec![element])
}

pub fn applied(name: Name, params: &[Var]) -> Type {
    Type::con(name, of_vars(params))
}

pub fn function(params: impl DoubleEndedIterator<Item = Type>, result: Type) -> Type {
    params.rfold(result, |result, param| Type::function(param, result))
}

/// `forall vars. context => body`
pub fn scheme(vars: &[Var], context: &[Type], body: Type) -> Type {
    let qualified =
        context.iter().rfold(body, |body, constraint| Type::con(QUALIFIED, vec![constraint.clone(), body]));
    vars.iter().rfold(qualified, |body, var| Type::forall(*var, body))
}

/// Whether it starts with `forall` or a constraint.
pub fn is_scheme(ty: &Type) -> bool {
    matches!(ty.shape(), Shape::Forall(..)) || ty.args_of(QUALIFIED).is_some()
}

/// The variables of the leading `forall`s, and what follows them.
pub fn split_forall(mut ty: &Type) -> (Vec<Var>, &Type) {
    let mut vars = Vec::new();
    while let Shape::Forall(var, body) = ty.shape() {
        vars.push(*var);
        ty = body;
    }
    (vars, ty)
}

/// `f a b` as `f a` and `b`.
pub fn split_last(ty: &Type) -> Option<(Type, &Type)> {
    let Shape::Apply(head, args) = ty.shape() else { return None };
    let (last, rest) = args.split_last()?;
    Some((Shape::Apply(*head, rest.to_vec()).into(), last))
}

pub fn as_var(ty: &Type) -> Option<Var> {
    match ty.shape() {
        Shape::Apply(Head::Var(var), args) if args.is_empty() => Some(*var),
        _ => None,
    }
}

pub fn free_variables<'t>(types: impl IntoIterator<Item = &'t Type>) -> Vec<Var> {
    let mut found = Vec::new();
    types.into_iter().for_each(|ty| ty.free_variables(&mut found));
    found
}

pub fn mentions(ty: &Type, var: Var) -> bool {
    free_variables([ty]).contains(&var)
}

/// The free variables that unifying with `ty` determines: those that occur outside type families.
pub fn collect_injective_variables(ty: &Type, variables: &Variables, found: &mut Vec<Var>) {
    match ty.shape() {
        Shape::Forall(_, body) => collect_injective_variables(body, variables, found),
        Shape::Apply(head, args) => {
            if let Head::Var(var) = head
                && !found.contains(var)
            {
                found.push(*var);
            }
            let args = args.iter().skip(variables.family_arity(ty).unwrap_or(0));
            args.for_each(|arg| collect_injective_variables(arg, variables, found));
        }
    }
}

/// Whether `var` occurs in an argument of a type family in `ty`.
pub fn is_family_argument(var: Var, ty: &Type, variables: &Variables) -> bool {
    match ty.shape() {
        Shape::Forall(_, body) => is_family_argument(var, body, variables),
        Shape::Apply(_, args) => {
            let (own, others) = args.split_at(variables.family_arity(ty).unwrap_or(0).min(args.len()));
            free_variables(own).contains(&var)
                || others.iter().any(|arg| is_family_argument(var, arg, variables))
        }
    }
}

/// A variable bound by `forall {a}.` keeps the braces in its name, and type applications skip it.
pub fn is_inferred(var: Var) -> bool {
    var.name.starts_with('{')
}

pub fn get_written_name(var: Var) -> Name {
    var.name.trim_matches(['{', '}']).into()
}

pub fn is_tuple(name: Name) -> bool {
    name.starts_with("(,")
}

pub fn of_literal(literal: &Literal) -> Type {
    match literal {
        Literal::Int(_) => named(known::INT),
        Literal::Integer(_) => named(known::INTEGER),
        Literal::Char(_) => named(known::CHAR),
        Literal::Double(_) => named(known::DOUBLE),
        Literal::Float(_) => named(known::FLOAT),
        Literal::String(_) => list(named(known::CHAR)),
    }
}

/// `a` to `z`, then `a1` and so on.
pub fn variable_name(index: usize) -> Name {
    let letter = char::from(b'a' + (index % 26) as u8);
    if index < 26 { letter.to_string().into() } else { format!("{letter}{}", index / 26).into() }
}

/// The leading constraints, and what follows them.
pub fn split_context(mut ty: &Type) -> (Vec<Type>, &Type) {
    let mut context = Vec::new();
    while let Some([constraint, body]) = ty.args_of(QUALIFIED) {
        context.push(constraint.clone());
        ty = body;
    }
    (context, ty)
}

pub fn of_vars(vars: &[Var]) -> Vec<Type> {
    vars.iter().copied().map(Type::var).collect()
}
