//! Derives `Eq`, `Ord` and `Show` from a descriptor, with the library's `Lab.Mirror`.
//!
//! ```text
//! data P = P Int Bool          P#mirror      = ProductOf (Product "P" Prefix (\e -> P (element e P#0) …))
//!   deriving Eq         ==>    Eq[P]#derived = Derived P#mirror [[EqField P#0, EqField P#1]]
//!                              Eq[P].== x y  = genericEqual Eq[P]#derived x y
//! ```
//!
//! `P#0` and `P#1` read the fields. `EqField` is existential, so it packs the field's instance.

use super::{Deriver, by_name};
use crate::env::Env;
use crate::interface::{Con, Data};
use crate::term::{At, Clause, Term};
use crate::types;
use dictlab_core::library_items as wired;
use dictlab_core::{Name, Type, Var};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// Ends the name of a type's descriptor.
pub(super) const DESCRIPTOR: &str = "#mirror";

/// The definition that holds an instance's descriptor together with the instances of the fields.
pub fn table_name(instance: Name) -> Name {
    format!("{instance}#derived").into()
}

/// Writes the parts of one instance.
pub struct Mirror<'d> {
    deriver: Deriver<'d>,
    class: Name,
    /// The type, and the constructor, that packs a field with its instance of `class`.
    packer: &'static str,
    /// What the names of the descriptor and the accessors start with.
    stem: Name,
}

impl<'d> Mirror<'d> {
    /// `None` if the class has no generic implementation or no descriptor can describe the type.
    pub fn new(class: Name, data: &'d Arc<Data>, stem: Name, env: &'d Env, at: At) -> Option<Self> {
        let packer = match class.as_str() {
            wired::EQ => wired::EQ_FIELD,
            wired::ORD => wired::ORD_FIELD,
            wired::SHOW => wired::SHOW_FIELD,
            _ => return None,
        };
        let is_plain = |con: Con| {
            let has_polymorphic_field = con.fields.iter().any(|field| types::is_scheme(&field.ty));
            con.is_vanilla() && !has_polymorphic_field
        };
        let is_data = !data.is_newtype && !types::is_tuple(data.name) && !data.constructors.is_empty();
        (is_data && data.cons().all(is_plain)).then(|| Mirror {
            deriver: Deriver::new(data, env, at),
            class,
            packer,
            stem,
        })
    }

    pub fn descriptor_name(stem: Name) -> Name {
        format!("{stem}{DESCRIPTOR}").into()
    }

    fn accessor_name(&self, con: &Con, field: usize) -> Name {
        match self.deriver.cons.len() {
            1 => format!("{}#{field}", self.stem).into(),
            _ => format!("{}#{}#{field}", self.stem, con.index).into(),
        }
    }

    /// The accessors of a constructor's fields, by name.
    fn accessors_of(&self, con: &Con) -> impl Iterator<Item = Term<'static>> {
        (0..con.fields.len()).map(|field| self.deriver.at.global(self.accessor_name(con, field)))
    }

    /// What all instances of the type share, each after those it uses: the accessors, then the
    /// descriptor. Their types are over the data type's parameters.
    pub fn description(&self) -> Vec<(Name, Type, Term<'static>)> {
        let Deriver { at, data, cons, .. } = &self.deriver;
        let mut definitions = Vec::new();
        for con in cons {
            for (position, field) in con.fields.iter().enumerate() {
                let (pattern, value) = at.one_field(con, position, "field");
                let accessor = at.function([Clause::new([pattern], at.local(value))]);
                let ty = Type::function(data.ty(), field.ty.clone());
                definitions.push((self.accessor_name(con, position), ty, accessor));
            }
        }
        let ty = Type::con(wired::MIRROR, vec![data.ty()]);
        definitions.push((Mirror::descriptor_name(self.stem), ty, self.descriptor()));
        definitions
    }

    fn descriptor(&self) -> Term<'static> {
        let at = self.deriver.at;
        let products = self.deriver.cons.iter().map(|con| self.product(con));
        if products.len() == 1 {
            return at.construct(wired::PRODUCT_OF, products);
        }
        let value = Var::fresh("x");
        at.construct(wired::SUM_OF, [at.lambda(&[value], self.deriver.tag(value)), at.list(products)])
    }

    fn product(&self, con: &Con) -> Term<'static> {
        let (at, elements) = (self.deriver.at, Var::fresh("elements"));
        let fields =
            self.accessors_of(con).map(|accessor| at.call(wired::ELEMENT, [at.local(elements), accessor]));
        let from_product = at.lambda(&[elements], at.construct(con.name, fields));
        at.construct(wired::PRODUCT, self.deriver.label_and_notation(con).into_iter().chain([from_product]))
    }

    /// The type and the value of the table of an instance for `ty`.
    pub fn table(&self, ty: &Type) -> (Type, Term<'static>) {
        let at = self.deriver.at;
        let packed =
            |con| at.list(self.accessors_of(con).map(|accessor| at.construct(self.packer, [accessor])));
        let parts =
            [at.global(Mirror::descriptor_name(self.stem)), at.list(self.deriver.cons.iter().map(packed))];
        let field = Type::con(self.packer, vec![ty.clone()]);
        (Type::con(wired::DERIVED, vec![field, ty.clone()]), at.construct(wired::DERIVED, parts))
    }

    /// The methods, by their original names. Each hands the table to a generic implementation.
    pub fn methods(&self, table: Name) -> FxHashMap<Name, Term<'static>> {
        let at = self.deriver.at;
        let generic = |implementation, params: &[&str]| {
            let params: Vec<Var> = params.iter().map(|name| Var::fresh(*name)).collect();
            let args = [at.global(table)].into_iter().chain(self.deriver.locals(&params));
            at.lambda(&params, at.call(implementation, args))
        };
        let binary = |implementation| generic(implementation, &["a", "b"]);
        by_name(match self.class.as_str() {
            wired::EQ => vec![(wired::EQUALS, binary(wired::GENERIC_EQUAL))],
            wired::ORD => self.deriver.ord_from(binary(wired::GENERIC_COMPARE), binary(wired::GENERIC_LESS)),
            _ => vec![(wired::SHOWS_PREC, generic(wired::GENERIC_SHOWS_PREC, &["d", "x", "rest"]))],
        })
    }
}
