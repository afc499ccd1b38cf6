//! The strategies: the specialiser, and Core to Low.

mod dispatch;
mod emit;
mod instrument;
mod layout;
mod specialise;
mod strategy;
mod value_types;

pub use dispatch::{Evidence, IntoDispatch};
pub use emit::{Dispatch, Layout, Lowered, lower, split_wide_lambdas};
pub use instrument::instrument;
pub use layout::{IntoLayout, Representation};
pub use specialise::{Candidate, Decision, Fallback, Policy, Rule, Specialised, Split, Survey, specialise};
pub use strategy::{LadderStep, Strategy, StrategyId};

/// What an implementation of [`Dispatch`] or [`Layout`] builds code with.
pub mod lowering {
    pub use crate::emit::{
        Body, Builder, MethodCall, Module, Owner, Rep, Signature, Target, Value, WORD, is_constant, word,
    };
}
