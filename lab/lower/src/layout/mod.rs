//! The bundled implementations of [`Layout`], one in each file.

mod boxed;
mod reference;
mod word;

use crate::emit::Layout;
use std::sync::Arc;

/// The bundled ways to hold a value of a type variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Representation {
    /// One raw word, whatever the type.
    Word,
    /// A pointer. A number or a character gets a box with a class header, and small ones are cached.
    Boxed,
    /// By reference to a copy on the stack, whose size is known only at run time.
    Reference,
}

/// A [`Representation`], or any [`Layout`].
pub trait IntoLayout {
    fn into_layout(self) -> Arc<dyn Layout>;
}

impl<T: Layout + 'static> IntoLayout for T {
    fn into_layout(self) -> Arc<dyn Layout> {
        Arc::new(self)
    }
}

impl IntoLayout for Representation {
    fn into_layout(self) -> Arc<dyn Layout> {
        match self {
            Representation::Word => Arc::new(word::RawWord),
            Representation::Boxed => Arc::new(boxed::Boxed),
            Representation::Reference => Arc::new(reference::ByReference),
        }
    }
}
