//! The interface to a way of holding a value whose type is a variable.

use super::Body;
use super::representation::{Rep, Value};
use dictlab_core::{ConRef, Declarations, Expr, Type};
use dictlab_low::Operand;

/// All that differs between ways of holding a value. The defaults describe one raw word.
pub trait Layout: Send + Sync {
    /// How a value of a type variable is held as an argument, a result or a local. In the heap it is
    /// always `Rep::Generic`.
    fn get_transit_rep(&self) -> Rep {
        Rep::Generic
    }

    /// How the fields of `con` are held: see Note [One word for a type variable].
    fn get_field_reps(&self, declarations: &Declarations, con: ConRef) -> Vec<Rep> {
        declarations.constructor(con).fields.iter().map(|field| Rep::of(declarations, &field.ty)).collect()
    }

    /// Whether a value held as `rep` is a pointer to a box when it is held as `Rep::Generic`.
    fn needs_box(&self, _rep: Rep) -> bool {
        false
    }

    /// Whether converting between `from` and `to` takes no instruction.
    fn is_held_alike(&self, from: Rep, to: Rep) -> bool {
        from.ty() == to.ty()
            && from.is_transient() == to.is_transient()
            && self.needs_box(from) == self.needs_box(to)
    }

    /// Converts `value` to `to`, which is not transient. The two are not held alike.
    fn convert(&self, body: &mut Body, value: Value, to: Rep) -> Operand {
        body.code.reinterpret(value.operand, to.ty())
    }

    /// Converts the argument, result or field at `index` to `to`.
    fn send(&self, body: &mut Body, value: Value, to: Rep, _index: usize) -> Operand {
        body.convert(value, to)
    }

    /// Takes in a parameter or a result that `send` passed as `value.rep`.
    fn receive(&self, _body: &mut Body, value: Value) -> Value {
        value
    }

    /// The object whose tag and fields a `case` on `scrutinee` reads.
    fn get_case_object(&self, _body: &mut Body, scrutinee: Value) -> Operand {
        scrutinee.operand
    }

    /// The function's result for a constructor in tail position, if it need not be built in the heap.
    fn return_constructor(
        &self,
        _body: &mut Body,
        _con: ConRef,
        _types: &[Type],
        _fields: &[Expr],
    ) -> Option<Operand> {
        None
    }
}
