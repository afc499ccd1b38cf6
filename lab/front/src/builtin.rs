//! The types that no Haskell module declares.

use crate::interface::{Constructor, Data, Entity, Field, Interface, Notation, Space};
use crate::types;
use dictlab_core::{Name, Type, Var, known};
use dictlab_syntax::ast::Fixity;
use std::sync::{Arc, LazyLock};

pub const MAX_TUPLE: usize = 62;
pub const FALSE: &str = "False";
pub const TRUE: &str = "True";
pub const CONS: &str = ":";

/// Whether `name` is syntax, such as `[]` or `(,)`, which no import can hide.
pub fn is_syntax(name: Name) -> bool {
    name.starts_with(['(', '[']) || name == CONS || name == known::FUNCTION
}

pub fn interface() -> &'static Interface {
    static INTERFACE: LazyLock<Interface> = LazyLock::new(declare);
    &INTERFACE
}

fn declare() -> Interface {
    let mut module =
        Interface { name: dictlab_core::library_items::BUILTIN_MODULE.into(), ..Interface::default() };
    let star = types::star();
    let kind = |arity: usize| types::function(std::iter::repeat_n(star.clone(), arity), star.clone());
    let scalars = [known::INT, known::INTEGER, known::CHAR, known::DOUBLE, known::FLOAT];
    let primitive = scalars.into_iter().chain([types::STAR, types::CONSTRAINT]).map(|name| (name, 0));
    for (name, arity) in primitive.chain([(known::SLOTS, 1), (known::FUNCTION, 2)]) {
        module.declared.kinds.push((name.into(), kind(arity)));
    }

    let params: Vec<Var> =
        (0..MAX_TUPLE).map(|id| Var { id: id as u64, name: types::variable_name(id) }).collect();
    let vars: Vec<Type> = params.iter().copied().map(Type::var).collect();
    let mut data = |name: &str, arity: usize, constructors: Vec<Constructor>| {
        let params = params[..arity].to_vec();
        module.declared.kinds.push((name.into(), kind(arity)));
        module.declared.data.push(Arc::new(Data {
            name: name.into(),
            params,
            constructors,
            ..Data::default()
        }));
    };
    data(known::BOOL, 0, vec![constructor(FALSE, &[]), constructor(TRUE, &[])]);
    data(known::UNIT, 0, vec![constructor(known::UNIT, &[])]);
    let cons = constructor(CONS, &[vars[0].clone(), types::list(vars[0].clone())]);
    data(
        known::LIST,
        1,
        vec![constructor(known::LIST, &[]), Constructor { notation: Notation::Infix, ..cons }],
    );
    for width in 2..=MAX_TUPLE {
        let name = known::tuple(width);
        data(&name, width, vec![constructor(&name, &vars[..width])]);
    }
    module.declared.fixities.push((CONS.into(), Fixity::CONS));

    let entity =
        |space, name: Name, parent| Entity { space, name, original: name, parent, is_optional: false };
    let named = module.declared.kinds.iter().filter(|(name, _)| !is_syntax(*name));
    module.exports = named.map(|(name, _)| entity(Space::Type, *name, None)).collect();
    module
        .exports
        .extend([FALSE, TRUE].map(|name| entity(Space::Value, name.into(), Some(known::BOOL.into()))));
    module
}

fn constructor(name: &str, fields: &[Type]) -> Constructor {
    let fields = fields.iter().map(|ty| Field { name: None, ty: ty.clone(), strict: false }).collect();
    Constructor { name: name.into(), fields, ..Constructor::default() }
}
