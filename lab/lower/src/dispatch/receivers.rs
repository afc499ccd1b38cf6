//! Boxes the receiver of a default method at a value type, as .NET must: a default interface method is
//! compiled once, for `this` as a reference to the interface.
//!
//! ```text
//! instance Shape Point      -- no `describe`      describe p = let p' = box p in … p' …
//! ```

use crate::value_types::value_words;
use dictlab_core::*;

pub fn box_default_receivers(program: &mut Program) {
    let declarations = program.declarations.clone();
    for instance in declarations.instances.values() {
        let Some((_, [receiver, ..])) = instance.head.as_con() else { continue };
        let inherited = instance.methods.iter().filter(|method| program.inherited.contains(*method));
        for method in inherited.filter(|_| value_words(&declarations, receiver).is_some()) {
            let Some(Definition { body: Expr::Lambda { params, body, span }, .. }) =
                program.definitions.get_mut(method)
            else {
                continue;
            };
            let own_variables = params
                .iter()
                .filter_map(|param| if let Param::Type(var) = param { Some(Type::var(*var)) } else { None });
            let receiver = receiver.instantiate(&instance.params, &own_variables.collect::<Vec<_>>());
            for param in params.iter_mut() {
                if let Param::Value(binder) = param
                    && binder.ty == receiver
                {
                    let boxed = std::mem::replace(binder, binder.twin());
                    let copy = Expr::Prim {
                        prim: Prim::BoxReceiver,
                        types: vec![receiver],
                        args: vec![binder.expr()],
                        span: *span,
                    };
                    **body = Expr::let_in(boxed, copy, body.take());
                    break;
                }
            }
        }
    }
}
