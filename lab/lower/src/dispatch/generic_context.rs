//! Finds a method in a generic context, as .NET does. Its slots start empty, and each is filled from a
//! template on first use.
//!
//! ```text
//! generic context:   superclasses…  offset of the slots in the roots  template  context…
//! ```

use super::receivers::box_default_receivers;
use crate::emit::{Body, Builder, Dispatch, MethodCall, Module, Value};
use dictlab_core::{Class, Instance, Program};
use dictlab_low::{Binary, Operand, Ty};

pub struct GenericContext;

impl Dispatch for GenericContext {
    fn prepare_program(&self, program: &mut Program) {
        box_default_receivers(program);
    }

    fn count_method_words(&self, _: &Class) -> usize {
        2
    }

    fn build_method_words<'a>(&self, module: &mut Module<'a>, instance: &'a Instance) -> Vec<Operand> {
        let template = module.build_method_table(instance);
        vec![module.intern_roots(&instance.name, instance.methods.len() as u32), template]
    }

    fn call_method(&self, body: &mut Body, call: MethodCall, args: Vec<Value>) -> Vec<Value> {
        let offset = body.load_dictionary_word(call.dictionary, call.first_word);
        let slots = body.code.binary(Binary::Add, Operand::Roots, offset);
        let cached = body.load_dictionary_word(slots, call.method_index);
        let use_cached = |code: &mut Builder, empty| {
            code.require(cached, empty);
            cached
        };
        let bridge = body.code.fast_or_slow(Ty::Word, use_cached, |code| {
            let template = code.load(call.dictionary, call.first_word + 1);
            let bridge = code.load(template, call.method_index);
            code.store(slots, 0, call.method_index, bridge);
            bridge
        });
        body.call_bridge(call, bridge, args)
    }
}
