//! Finds a method in a field of the dictionary, as in Wadler and Blott's translation.
//!
//! ```text
//! dictionary:   superclasses…  methods…  context…
//! ```

use crate::emit::{Body, Dispatch, MethodCall, Module, Value};
use dictlab_core::{Class, Instance};
use dictlab_low::Operand;

pub struct Record;

impl Dispatch for Record {
    fn count_method_words(&self, class: &Class) -> usize {
        class.methods.len()
    }

    fn build_method_words<'a>(&self, module: &mut Module<'a>, instance: &'a Instance) -> Vec<Operand> {
        module.list_bridges(instance)
    }

    fn call_method(&self, body: &mut Body, call: MethodCall, args: Vec<Value>) -> Vec<Value> {
        let bridge = body.load_dictionary_word(call.dictionary, call.first_word + call.method_index);
        body.call_bridge(call, bridge, args)
    }
}
