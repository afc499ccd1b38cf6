//! Lays out dictionaries, and calls methods through them: the part that every `Dispatch` shares.
//!
//! A method's slot points to a small function, the JVM's bridge, that takes the arguments as the class
//! declares them and then the dictionary. It converts them, fetches the context, and calls the
//! instance's method. A dictionary made of constants is static.

use super::builder::{is_constant, word};
use super::dispatch::MethodCall;
use super::expressions::Target;
use super::representation::{Rep, Value};
use super::signatures::Signature;
use super::{Body, Module, Owner, Purpose};
use dictlab_core::{Definition, Expr, Inline, Instance, Lineage, Slot};
use dictlab_low::*;
use rustc_hash::FxHashSet;

/// The slots that these definitions select.
pub fn selected_slots<'n>(
    program: &dictlab_core::Program,
    names: impl Iterator<Item = &'n Name>,
) -> FxHashSet<(Name, Slot)> {
    let mut selected = FxHashSet::default();
    for definition in names.filter_map(|name| program.definitions.get(name)) {
        definition.body.walk(&mut |node| {
            if let Expr::Select { class, slot, .. } = node {
                selected.insert((*class, *slot));
            }
        });
    }
    selected
}

impl<'a> Module<'a> {
    fn instance_owner(&self, instance: &Instance) -> Owner {
        Owner {
            lineage: Lineage { source: instance.name, types: Vec::new() },
            span: instance.span,
            role: self.role_of(instance.module),
        }
    }

    /// The index of the first word of a dictionary's context.
    fn get_context_start(&self, class: Name) -> usize {
        let class = &self.declarations.classes[&class];
        class.superclasses.len() + self.dispatch.count_method_words(class)
    }

    /// The bridge for one of an instance's methods, unless nothing can ever call it.
    pub fn get_bridge(&mut self, instance: &'a Instance, index: usize) -> Option<FunctionId> {
        let (class, slot, method) = (instance.class(), Slot::Method(index as u32), instance.methods[index]);
        let is_needed = self.program.unselected_slots || self.selected.contains(&(class, slot));
        if !is_needed || !self.program.definitions.contains_key(&method) {
            return None;
        }
        let (owner, signature) = (self.owner(method), self.signatures.slot(class, slot));
        let bridge = self.function(
            Purpose::Slot(method),
            &format!("{method}$slot"),
            &owner,
            &signature,
            |body, mut params| {
                let dictionary = params.remove(params.len() - 1).operand;
                let start = body.module.get_context_start(class);
                let load = |index| {
                    Rep::Pointer.holding(body.code.field(
                        dictionary,
                        0,
                        start + index,
                        Ty::Word,
                        Kind::DictionaryLoad,
                    ))
                };
                let args: Vec<Value> = (0..instance.context.len()).map(load).chain(params).collect();
                // A wrapper reads a flat product in place, so as a trampoline it needs no copy of it.
                let Definition { body: function, inline, .. } = &body.module.program.definitions[&method];
                if args.iter().any(|arg| arg.rep.is_transient())
                    && *inline == Inline::Always
                    && function.arity() == args.len()
                {
                    return body.function_body(function, args);
                }
                let results = body.call_global(method, args, true);
                body.deliver(&results, &Target::Return);
            },
        );
        self.assign_to_slot(bridge, class, index);
        Some(bridge)
    }

    /// The address of each method's bridge, or 0 for a method that nothing calls.
    pub fn list_bridges(&mut self, instance: &'a Instance) -> Vec<Operand> {
        let address = |index| self.get_bridge(instance, index).map_or(word(0), Operand::Function);
        (0..instance.methods.len()).map(address).collect()
    }

    /// A static array of `list_bridges`, followed by 0.
    pub fn build_method_table(&mut self, instance: &'a Instance) -> Operand {
        let words = [self.list_bridges(instance), vec![word(0)]].concat();
        let role = self.role_of(instance.module);
        Operand::Data(self.intern_data(&format!("{}$table", instance.name), role, words), 0)
    }

    /// Counts `function` as code only if something selects that method, as its bridge is counted.
    pub fn assign_to_slot(&mut self, function: FunctionId, class: Name, method_index: usize) {
        self.slots.insert(function, (class, Slot::Method(method_index as u32)));
    }
}

impl<'a> Body<'_, 'a> {
    pub(super) fn dictionary(&mut self, name: Name, context: Vec<Operand>) -> Operand {
        let instance = &self.module.declarations.instances[&name];
        let owner = self.module.instance_owner(instance);
        if context.iter().all(|part| is_constant(*part)) {
            let key = (name, context);
            if !self.module.dictionaries.contains_key(&key) {
                let words = self.dictionary_words(instance, &key.1);
                let id = self.module.add_data(&format!("{name}$dictionary"), owner.role, words);
                self.module.dictionaries.insert(key.clone(), Operand::Data(id, 0));
            }
            return self.module.dictionaries[&key];
        }
        let signature = Signature { params: vec![Rep::Pointer; context.len()], results: vec![Rep::Pointer] };
        let make = self.module.function(
            Purpose::Dictionary(name),
            &format!("{name}$make"),
            &owner,
            &signature,
            |body, params| {
                let words = body.dictionary_words(
                    instance,
                    &params.iter().map(|param| param.operand).collect::<Vec<_>>(),
                );
                let dictionary = body.code.allocate(words, 0, Kind::DictionaryBuild);
                body.code.exit(Exit::Return(vec![dictionary]));
            },
        );
        self.code.value(
            Op::Call(Call { callee: Operand::Function(make), args: context }),
            Ty::Word,
            Kind::Plain,
        )
    }

    fn dictionary_words(&mut self, instance: &'a Instance, context: &[Operand]) -> Vec<Operand> {
        let mut words: Vec<Operand> =
            instance.superclasses.iter().map(|each| self.superclass(instance, context, each)).collect();
        words.extend(self.module.dispatch.build_method_words(self.module, instance));
        words.extend(context);
        words.resize(words.len().max(1), word(0));
        words
    }

    fn superclass(&mut self, instance: &Instance, context: &[Operand], dictionary: &Expr) -> Operand {
        match dictionary {
            Expr::Instance { instance: name, context: parts, .. } => {
                let parts = parts.iter().map(|part| self.superclass(instance, context, part)).collect();
                self.dictionary(*name, parts)
            }
            Expr::Select { class, slot, dictionary, .. } => {
                let subclass = self.superclass(instance, context, dictionary);
                self.select(*class, *slot, subclass, Vec::new(), false)[0].operand
            }
            _ => {
                context[instance
                    .context
                    .iter()
                    .position(|binder| binder.expr() == *dictionary)
                    .unwrap_or_else(|| unreachable!("no dictionary"))]
            }
        }
    }

    /// Reads a superclass, or calls a method with at least the arguments that its class declares.
    pub(super) fn select(
        &mut self,
        class: Name,
        slot: Slot,
        dictionary: Operand,
        args: Vec<Value>,
        is_tail: bool,
    ) -> Vec<Value> {
        let index = match (slot, dictionary) {
            (Slot::Method(index), _) => index as usize,
            (Slot::Superclass(index), Operand::Data(id, _)) => {
                return vec![Rep::Pointer.holding(self.module.low.data[id.index()].words[index as usize])];
            }
            (Slot::Superclass(index), _) => {
                return vec![Rep::Pointer.holding(self.load_dictionary_word(dictionary, index as usize))];
            }
        };
        let signature = self.module.signatures.slot(class, slot);
        let first_word = self.module.declarations.classes[&class].superclasses.len();
        self.call_in_stages(signature.params.len() - 1, args, is_tail, |this, args, is_tail| {
            let call = MethodCall { class, method_index: index, dictionary, first_word, is_tail };
            this.module.dispatch.call_method(this, call, args)
        })
    }

    /// Completes `call` with the code at `bridge`, which takes `args` and then the dictionary.
    pub fn call_bridge(&mut self, call: MethodCall, bridge: Operand, mut args: Vec<Value>) -> Vec<Value> {
        let signature = self.module.signatures.slot(call.class, Slot::Method(call.method_index as u32));
        args.push(Rep::Pointer.holding(call.dictionary));
        self.call(bridge, &signature, &args, Kind::MethodCall, call.is_tail)
    }

    /// Reads the word at `index` of a dictionary, or of a table that one leads to.
    pub fn load_dictionary_word(&mut self, object: Operand, index: usize) -> Operand {
        self.code.field(object, 0, index, Ty::Word, Kind::DictionaryLoad)
    }

    /// The value of an argument that is a thunk if the program is lazy.
    pub fn force_argument(&mut self, argument: Value) -> Value {
        if !self.module.program.is_lazy {
            return argument;
        }
        let thunk = self.convert(argument, Rep::Pointer);
        self.force(thunk)
    }
}
