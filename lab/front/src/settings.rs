//! What the caller gives the front end besides a module.

use crate::interface::Interface;
use dictlab_source::Name;
use dictlab_syntax::ast;

/// The modules that can be imported.
pub struct Imports<'a> {
    /// The user's modules that are already checked. They hide library modules of the same name.
    pub user: &'a [Interface],
    pub library: &'a dyn Fn(Name) -> Option<&'a Interface>,
}

#[derive(Clone, Copy, Default)]
pub struct Settings<'a> {
    /// The module is the library's: it sees the built-in types and may name primitives.
    pub library: bool,
    /// The module is the program's root, so its `main` and `kernel` are entry points.
    pub root: bool,
    /// `Num` has the superclasses `Eq` and `Show`.
    pub haskell98: bool,
    /// `Eq`, `Ord` and `Show` are derived from descriptors, not written out.
    pub mirrors: bool,
    /// `SPECIALIZE` pragmas from the command line.
    pub extra_pragmas: &'a [ast::Signature],
}
