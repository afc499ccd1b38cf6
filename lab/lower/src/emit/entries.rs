//! The functions that the runtime calls.

use super::builder::word;
use super::representation::{Rep, Value};
use super::signatures::Signature;
use super::{Body, Module, Owner, Purpose};
use dictlab_low::*;

impl Module<'_> {
    /// The runtime passes and takes plain words, whatever the strategy.
    pub(super) fn define_entries(&mut self) {
        let (entry, owner) = (self.program.entry, Owner::runtime());
        let words =
            |params, results| Signature { params: vec![Rep::Int; params], results: vec![Rep::Int; results] };
        let wrapper =
            |module: &mut Self, symbol: &str, signature, build: &mut dyn FnMut(&mut Body, Vec<Value>)| {
                Some(module.function(Purpose::Named(symbol.into()), symbol, &owner, &signature, build))
            };
        let Some(print) = self.program.print else {
            self.low.main = wrapper(self, "entry main", words(0, 0), &mut |body, _| {
                body.call_global(entry, vec![Rep::Pointer.holding(word(0))], false);
                body.code.exit(Exit::Return(Vec::new()));
            });
            return;
        };
        let mut held = Rep::Generic;
        self.low.kernel = wrapper(self, "entry kernel", words(1, 1), &mut |body, size| {
            let result = body.call_global(entry, size, false)[0];
            held = result.rep.at_rest();
            let result = held.holding(body.convert(result, held));
            let result = body.code.reinterpret(result.operand, Ty::Word);
            body.code.exit(Exit::Return(vec![result]));
        });
        self.low.print = wrapper(self, "entry print", words(1, 0), &mut |body, result| {
            let result = held.holding(body.code.reinterpret(result[0].operand, held.ty()));
            body.call_global(print, vec![result], false);
            body.code.exit(Exit::Return(Vec::new()));
        });
    }
}
