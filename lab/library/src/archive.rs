//! The embedded form of the library, which the build script writes and `lib.rs` reads.
//!
//! An archive is a [`Contents`] followed by the items that it locates, each encoded on its own so
//! that a program pays only for what it uses.

use serde::{Deserialize, Serialize};
use std::ops::Range;

/// The location of an item, counted from the end of the contents.
pub type ByteRange = Range<usize>;

#[derive(Default, Serialize, Deserialize)]
pub struct Contents<'a> {
    /// Dependencies first.
    #[serde(borrow)]
    pub modules: Vec<ModuleEntry<'a>>,
    /// The Core module of the built-in types.
    pub builtin: ByteRange,
    /// Every definition's name and location, sorted by name.
    pub definitions: ByteRange,
}

#[derive(Serialize, Deserialize)]
pub struct ModuleEntry<'a> {
    pub name: &'a str,
    /// As spans give it.
    pub path: &'a str,
    /// Indices in [`Contents::modules`].
    pub imports: Vec<usize>,
    pub text: ByteRange,
    pub interface: ByteRange,
    /// The Core module without its definitions.
    pub declarations: ByteRange,
}
