//! Original names: `Module.name`, where `Module` declares it.

use dictlab_core::Name;
use dictlab_syntax::ast::is_uppercase;

pub fn qualify(module: Name, name: impl std::fmt::Display) -> Name {
    format!("{module}.{name}").into()
}

/// An original name without its module: `Data.Map.!` is `!`.
pub fn short(original: Name) -> &'static str {
    let mut rest = original.as_str();
    while rest.starts_with(is_uppercase)
        && let Some((_, after)) = rest.split_once('.')
    {
        rest = after;
    }
    rest
}

/// The name of a data constructor as a type.
pub fn promote(constructor: &str) -> Name {
    format!("'{constructor}").into()
}
