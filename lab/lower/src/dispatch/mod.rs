//! The bundled implementations of [`Dispatch`], one in each file.

mod generic_context;
mod interface_table;
mod receivers;
mod record;
mod structural;

use crate::emit::Dispatch;
use std::sync::Arc;

/// The bundled ways to find a method.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Evidence {
    /// In a field of a record.
    Record,
    /// In the interface table of an instance object's class.
    InterfaceTable,
    /// By its name, through a cache at the call site.
    Structural,
    /// In a table that is filled on first use. A default method boxes a receiver of a value type.
    GenericContext,
}

/// An [`Evidence`], or any [`Dispatch`].
pub trait IntoDispatch {
    fn into_dispatch(self) -> Arc<dyn Dispatch>;
}

impl<T: Dispatch + 'static> IntoDispatch for T {
    fn into_dispatch(self) -> Arc<dyn Dispatch> {
        Arc::new(self)
    }
}

impl IntoDispatch for Evidence {
    fn into_dispatch(self) -> Arc<dyn Dispatch> {
        match self {
            Evidence::Record => Arc::new(record::Record),
            Evidence::InterfaceTable => Arc::new(interface_table::InterfaceTable),
            Evidence::Structural => Arc::new(structural::Structural),
            Evidence::GenericContext => Arc::new(generic_context::GenericContext),
        }
    }
}
