//! Writes the methods of derived instances, as terms that are then checked like the user's own.
//!
//! ```text
//! data P = P Int Bool deriving Eq    ==>    P a1 a2 == P b1 b2 = a1 == b1 && a2 == b2
//! ```
//!
//! Every method is linear in the size of the declaration. `mirror` derives from a descriptor instead,
//! and `per_site` repeats that at each use.

mod compare;
mod container;
mod enumeration;
pub mod generic;
pub mod mirror;
mod per_site;
mod text;

pub use per_site::derive_at_each_site;

use crate::env::Env;
use crate::interface::{Con, Data};
use crate::names::short;
use crate::term::{At, Clause, Pat, PatKind, Term, TermKind};
use dictlab_core::library_items as wired;
use dictlab_core::{Literal, Name, Type, Var, known};
use rustc_hash::FxHashMap;
use std::sync::Arc;

type Methods = Vec<(&'static str, Term<'static>)>;

const CONTAINERS: [&str; 3] = [wired::FUNCTOR, wired::FOLDABLE, wired::TRAVERSABLE];
const OTHERS: [&str; 9] = [
    wired::EQ,
    wired::ORD,
    wired::SHOW,
    wired::READ,
    wired::ENUM,
    wired::BOUNDED,
    wired::IX,
    wired::GENERIC,
    wired::GENERIC1,
];

/// Whether the class can be derived from a type's constructors.
pub fn is_stock(class: Name) -> bool {
    CONTAINERS.iter().chain(&OTHERS).any(|stock| class == *stock)
}

/// Whether the class follows the last parameter of a type, as `Functor` does.
pub fn is_container(class: Name) -> bool {
    CONTAINERS.contains(&class.as_str())
}

/// The method of `Typeable`, `KnownNat` or `KnownSymbol` for a type constructor or a literal.
pub fn describe(class: Name, ty: &Type, at: At) -> FxHashMap<Name, Term<'static>> {
    let constant = |value| at.function([Clause::new([at.wildcard()], value)]);
    by_name(vec![match (class.as_str(), ty.as_natural(), ty.as_symbol()) {
        (wired::KNOWN_NAT, Some(value), _) => {
            (wired::NAT_VALUE, constant(at.term(TermKind::Literal(Literal::Integer(value.into())))))
        }
        (wired::KNOWN_SYMBOL, _, Some(text)) => (wired::SYMBOL_VALUE, constant(at.string(text))),
        _ => {
            let original = ty.as_con().map(|(name, _)| name).unwrap_or_default();
            let shown = if original == crate::types::STAR {
                "*".to_owned()
            } else {
                crate::types::show_constructor(original)
            };
            (wired::TYPE_REP, at.call(wired::CONSTRUCTOR_REP, [at.string(&shown), at.string(&original)]))
        }
    }])
}

/// The constraints over `data`'s parameters that the methods want, or why there are no methods.
pub fn requirements(class: Name, data: &Arc<Data>) -> Result<Vec<Type>, String> {
    let name = short(class);
    let is_product = data.constructors.len() == 1;
    match class.as_str() {
        wired::ENUM if !is_enumeration(data) => {
            return Err(format!("`{name}` needs constructors, all without fields"));
        }
        wired::BOUNDED | wired::IX if !is_enumeration(data) && !is_product => {
            return Err(format!("`{name}` needs one constructor, or constructors without fields"));
        }
        wired::GENERIC | wired::GENERIC1 => return generic::requirements(class, data),
        container if CONTAINERS.contains(&container) => return container::requirements(class, data),
        _ => {}
    }
    let fields =
        data.constructors.iter().flat_map(|con| con.fields.iter().map(move |field| (con, &field.ty)));
    let known =
        fields.filter(|(con, ty)| !con.existentials.iter().any(|var| crate::types::mentions(ty, *var)));
    Ok(known.map(|(_, ty)| Type::con(class, vec![ty.clone()])).collect())
}

/// The methods, by their original names. [`requirements`] must have accepted the pair.
pub fn methods(class: Name, data: &Arc<Data>, env: &Env, at: At) -> FxHashMap<Name, Term<'static>> {
    let deriver = Deriver::new(data, env, at);
    let methods = match class.as_str() {
        wired::EQ => deriver.eq(),
        wired::ORD => deriver.ord(),
        wired::SHOW => deriver.show(),
        wired::READ => deriver.read(),
        wired::ENUM => deriver.enumerate(),
        wired::BOUNDED => deriver.bounded(),
        wired::IX if is_enumeration(data) => deriver.ix_of_enumeration(),
        wired::IX => deriver.ix_of_product(),
        wired::GENERIC | wired::GENERIC1 => return deriver.generic(class),
        wired::FUNCTOR => deriver.functor(),
        wired::FOLDABLE => deriver.foldable(),
        _ => deriver.traversable(),
    };
    by_name(methods)
}

fn by_name(methods: Methods) -> FxHashMap<Name, Term<'static>> {
    methods.into_iter().map(|(name, term)| (name.into(), term)).collect()
}

fn is_enumeration(data: &Data) -> bool {
    !data.constructors.is_empty() && data.constructors.iter().all(|con| con.fields.is_empty())
}

struct Deriver<'d> {
    at: At,
    env: &'d Env,
    data: &'d Data,
    cons: Vec<Con>,
}

impl<'d> Deriver<'d> {
    fn new(data: &'d Arc<Data>, env: &'d Env, at: At) -> Self {
        Deriver { at, env, data, cons: data.cons().collect() }
    }

    /// The position of `var`'s constructor.
    fn tag(&self, var: Var) -> Term<'static> {
        let at = self.at;
        at.case(
            at.local(var),
            self.cons.iter().map(|con| Clause::new([at.any_of(con)], at.int(con.index as i64))),
        )
    }

    /// `\before.. x after.. -> case x of ..`, with an alternative for each constructor.
    fn by_constructor(
        &self,
        before: &[Var],
        after: &[Var],
        alternative: impl Fn(&Con, &[Var]) -> Term<'static>,
    ) -> Term<'static> {
        let (at, value) = (self.at, Var::fresh("x"));
        let clause = |con: &Con| {
            let (pattern, fields) = at.open(con, "a");
            Clause::new([pattern], alternative(con, &fields))
        };
        at.lambda(&[before, &[value], after].concat(), at.case(at.local(value), self.cons.iter().map(clause)))
    }

    fn tuple_pattern(&self, parts: Vec<Pat<'static>>) -> Pat<'static> {
        let con = self.env.constructors[&Name::from(&known::tuple(parts.len()))].clone();
        self.at.pat(PatKind::Con(con, parts))
    }

    fn locals(&self, vars: &[Var]) -> Vec<Term<'static>> {
        vars.iter().map(|var| self.at.local(*var)).collect()
    }

    /// `a && b && c`
    fn all(&self, conditions: impl DoubleEndedIterator<Item = Term<'static>>) -> Term<'static> {
        let both = |rest, first| self.at.call(wired::AND, [first, rest]);
        conditions.rev().reduce(both).unwrap_or_else(|| self.at.bool(true))
    }

    /// `list >>= \pattern -> rest`
    fn for_each(&self, list: Term<'static>, pattern: Pat<'static>, rest: Term<'static>) -> Term<'static> {
        self.at.call(wired::BIND, [list, self.at.function([Clause::new([pattern], rest)])])
    }
}
