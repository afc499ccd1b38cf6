//! Holds a value of a type variable as one raw word: an Int itself, a Double's bits, or a pointer.
//!
//! The collector is conservative, so it needs no tag to tell them apart: see Note [Words].

use crate::emit::Layout;

pub struct RawWord;

impl Layout for RawWord {}
