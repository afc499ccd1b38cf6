//! The interface to a way of finding methods.
//!
//! Every dictionary has the same outline, and a [`Dispatch`] defines the words in its middle:
//!
//! ```text
//! superclass dictionaries…   method words…   dictionaries of the instance's context…
//! ```

use super::representation::Value;
use super::{Body, Module};
use dictlab_core::{Class, Instance, Name, Program};
use dictlab_low::Operand;

/// A call of a method on a dictionary that is unknown at compile time.
#[derive(Clone, Copy, Debug)]
pub struct MethodCall {
    pub class: Name,
    /// In the order of the class declaration.
    pub method_index: usize,
    pub dictionary: Operand,
    /// The index of the dictionary's first method word.
    pub first_word: usize,
    pub is_tail: bool,
}

/// All that differs between ways of finding a method.
pub trait Dispatch: Send + Sync {
    /// Rewrites Core before specialisation, in the pass `prepare-dispatch`.
    fn prepare_program(&self, _program: &mut Program) {}

    /// Whether a bridge takes and returns `Rep::Generic` values, whatever types the class declares.
    fn has_untyped_bridges(&self) -> bool {
        false
    }

    /// The number of method words in every dictionary of `class`.
    fn count_method_words(&self, class: &Class) -> usize;

    /// The method words for `instance`, which must be constants. [`Module::get_bridge`] gives each
    /// method's code. It is called for each static dictionary and each dictionary constructor.
    fn build_method_words<'a>(&self, module: &mut Module<'a>, instance: &'a Instance) -> Vec<Operand>;

    /// Emits `call`, with exactly the `args` that the class declares, and returns its results. Most
    /// implementations find a bridge's address and end with [`Body::call_bridge`].
    fn call_method(&self, body: &mut Body, call: MethodCall, args: Vec<Value>) -> Vec<Value>;
}
