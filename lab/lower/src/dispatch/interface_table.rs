//! Finds a method as the JVM's `invokeinterface` does: the object's class, the interface's table, the method.
//!
//! ```text
//! instance object:   superclasses…  class  context…
//!                                     └──>  interface id  table  ──>  methods…
//! ```

use crate::emit::{Body, Dispatch, MethodCall, Module, Value, word};
use dictlab_core::{Class, Instance};
use dictlab_low::*;

pub struct InterfaceTable;

impl Dispatch for InterfaceTable {
    fn count_method_words(&self, _: &Class) -> usize {
        1
    }

    fn build_method_words<'a>(&self, module: &mut Module<'a>, instance: &'a Instance) -> Vec<Operand> {
        let words = vec![compute_interface_id(instance.class()), module.build_method_table(instance)];
        let role = module.role_of(instance.module);
        vec![Operand::Data(module.intern_data(&format!("{}$class", instance.name), role, words), 0)]
    }

    fn call_method(&self, body: &mut Body, call: MethodCall, args: Vec<Value>) -> Vec<Value> {
        let class_object = body.load_dictionary_word(call.dictionary, call.first_word);
        let interface = body.load_dictionary_word(class_object, 0);
        let is_implemented = body.code.binary(Binary::Eq, interface, compute_interface_id(call.class));
        let missing = body.code.branch(is_implemented);
        let found = std::mem::replace(&mut body.code.current, missing);
        body.stop(Service::Fail, "an instance object lacks its interface");
        body.code.current = found;
        let table = body.load_dictionary_word(class_object, 1);
        let bridge = body.load_dictionary_word(table, call.method_index);
        body.call_bridge(call, bridge, args)
    }
}

/// A number that identifies the class, as a compressed pointer to an interface does on the JVM.
fn compute_interface_id(class: Name) -> Operand {
    word(class.bytes().fold(0i32, |id, byte| id.wrapping_mul(31).wrapping_add(byte.into())).into())
}
