//! A way to find methods with no indirect call: a dictionary holds its instance's number, and each method
//! is one function that switches on that number. It needs the whole program.
//!
//! ```text
//! switch (+) (a, b, dictionary) = case dictionary.tag of 0 -> Num[Double].+ a b; 1 -> Num[Int].+ a b
//! ```

use dictlab::Dispatch;
use dictlab::ir::{Class, Declarations, Instance, Name, Slot};
use dictlab::low::{Exit, Inlining, Kind, Operand, Role};
use dictlab::lowering::{Body, MethodCall, Module, Owner, Target, Value, word};

pub struct TagSwitch;

/// An instance's tag is its index here.
fn list_instances(declarations: &Declarations, class: Name) -> Vec<&Instance> {
    let mut instances: Vec<_> =
        declarations.instances.values().filter(|each| each.class() == class).collect();
    instances.sort_by_key(|instance| instance.name);
    instances
}

impl Dispatch for TagSwitch {
    fn count_method_words(&self, _: &Class) -> usize {
        1
    }

    fn build_method_words<'a>(&self, module: &mut Module<'a>, instance: &'a Instance) -> Vec<Operand> {
        let instances = list_instances(module.declarations, instance.class());
        vec![word(instances.partition_point(|other| other.name < instance.name) as i64)]
    }

    fn call_method(&self, body: &mut Body, call: MethodCall, args: Vec<Value>) -> Vec<Value> {
        let (module, slot) = (&mut *body.module, Slot::Method(call.method_index as u32));
        let symbol = format!("switch {}.{}", call.class, module.declarations.slot_name(call.class, slot));
        let signature = module.signatures.slot(call.class, slot);
        // The bytes of `Role::Runtime` would not count as the strategy's code.
        let mut owner = Owner::runtime();
        owner.role = Role::Library;
        let switch = module.intern_function(&symbol, &owner, &signature, Inlining::Never, |body, params| {
            let value = body.load_dictionary_word(params[params.len() - 1].operand, call.first_word);
            let entry = body.code.current;
            let mut cases = Vec::new();
            for (tag, instance) in (0..).zip(list_instances(body.module.declarations, call.class)) {
                // An instance that the program does not use has no bridge.
                let Some(bridge) = body.module.get_bridge(instance, call.method_index) else { continue };
                body.code.current = body.code.block();
                cases.push((tag, body.code.current));
                let results = body.call(Operand::Function(bridge), &signature, &params, Kind::Plain, true);
                body.deliver(&results, &Target::Return);
            }
            // A new block ends in `Exit::Unreachable`.
            let default = body.code.block();
            body.code.current = entry;
            body.code.exit(Exit::Switch { value, cases, default });
        });
        body.call_bridge(call, Operand::Function(switch), args)
    }
}
