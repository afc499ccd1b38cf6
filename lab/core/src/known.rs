//! The built-in types. What the compiler knows of the library is in [`crate::library_items`].
//!
//! The front end declares the built-in types itself and their names carry no module. Every other
//! global name is `Module.name`.

pub const FUNCTION: &str = "->";
pub const INT: &str = "Int";
pub const INTEGER: &str = "Integer";
pub const CHAR: &str = "Char";
pub const DOUBLE: &str = "Double";
pub const FLOAT: &str = "Float";
/// `Slots a`: a block of values indexed from 0, beneath `Data.Array`.
pub const SLOTS: &str = "Slots";
/// Constructors `False`, `True`.
pub const BOOL: &str = "Bool";
/// Constructors `[]`, `:`.
pub const LIST: &str = "[]";
pub const UNIT: &str = "()";
/// `Thunk# a`: a value that is computed on first use. It has no name in Haskell.
pub const CELL: &str = "Thunk#";
/// Several results, returned in registers. It has no name in Haskell.
pub const VALUES: &str = "Values#";

/// `(,)` for 2, `(,,)` for 3: the name of both the type and its constructor.
pub fn tuple(width: usize) -> String {
    format!("({})", ",".repeat(width.saturating_sub(1)))
}
