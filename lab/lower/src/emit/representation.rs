//! How values are held, and what it takes to move one between a known type and a type variable.
//!
//! Note [One word for a type variable]
//! Specialisations and generic code share data and closures, so a field, a closure's argument or a result
//! whose *declared* type is a variable is always `Generic`: a raw word, or a box. Everything else is native.
//! A variable stays as it arrived and is converted where it is used, so a value that only passes
//! through is never unboxed and boxed again.

use super::Body;
use super::layout::Layout;
use crate::value_types::value_words;
use dictlab_core::{Declarations, Type, known};
use dictlab_low::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Rep {
    Int,
    Char,
    Double,
    Float,
    /// An object, an Integer or a constructor without fields: the same word everywhere.
    Pointer,
    /// A `Pointer` to a value type's two to four fields.
    Record(u8),
    Generic,
    /// A generic value in a local or in transit: see `layout::reference`.
    Reference,
}

#[derive(Clone, Copy, Debug)]
pub struct Value {
    pub operand: Operand,
    pub rep: Rep,
}

impl Rep {
    /// The types that need a box. A box's class header is the position here.
    pub const BOXED: [(Rep, &str); 4] = [
        (Rep::Int, known::INT),
        (Rep::Char, known::CHAR),
        (Rep::Double, known::DOUBLE),
        (Rep::Float, known::FLOAT),
    ];

    pub fn of(declarations: &Declarations, ty: &Type) -> Rep {
        let ty = declarations.unfold_erased(ty);
        let Some((name, _)) = ty.as_con() else { return Rep::Generic };
        match (Rep::BOXED.iter().find(|(_, boxed)| name == *boxed), declarations.constructors(name)) {
            (Some((rep, _)), _) => *rep,
            (_, [only]) if only.fields.len() > 1 && value_words(declarations, &ty).is_some() => {
                Rep::Record(only.fields.len() as u8)
            }
            _ => Rep::Pointer,
        }
    }

    /// A worker has several results.
    pub fn of_results(declarations: &Declarations, ty: &Type) -> Vec<Rep> {
        let types = ty.args_of(known::VALUES).unwrap_or(std::slice::from_ref(ty));
        types.iter().map(|ty| Rep::of(declarations, ty)).collect()
    }

    /// As an argument, a result or a local, rather than in the heap.
    pub fn in_transit(self, layout: &dyn Layout) -> Rep {
        if self == Rep::Generic { layout.get_transit_rep() } else { self }
    }

    /// Whether it points into a frame, so that it must be converted before it is stored in the heap.
    pub fn is_transient(self) -> bool {
        self.at_rest() != self
    }

    /// In the heap.
    pub fn at_rest(self) -> Rep {
        if self == Rep::Reference { Rep::Generic } else { self }
    }

    pub fn ty(self) -> Ty {
        match self {
            Rep::Double => Ty::Double,
            Rep::Float => Ty::Float,
            _ => Ty::Word,
        }
    }

    pub fn class_header(self) -> Option<i64> {
        Rep::BOXED.iter().position(|(rep, _)| *rep == self).map(|position| position as i64)
    }

    pub fn holding(self, operand: Operand) -> Value {
        Value { operand, rep: self }
    }
}

pub fn types(reps: &[Rep]) -> Vec<Ty> {
    reps.iter().map(|rep| rep.ty()).collect()
}

impl Body<'_, '_> {
    /// See [`Layout::needs_box`].
    pub fn needs_box(&self, rep: Rep) -> bool {
        self.module.layout.needs_box(rep)
    }

    pub fn convert(&mut self, value: Value, to: Rep) -> Operand {
        let layout = self.module.layout;
        if layout.is_held_alike(value.rep, to) { value.operand } else { layout.convert(self, value, to) }
    }

    /// Converts arguments, results or fields.
    pub fn convert_all(&mut self, values: &[Value], reps: &[Rep]) -> Vec<Operand> {
        let layout = self.module.layout;
        let pairs = values.iter().zip(reps).enumerate();
        pairs.map(|(index, (value, rep))| layout.send(self, *value, *rep, index)).collect()
    }

    /// Takes in parameters or results.
    pub fn receive(&mut self, reps: &[Rep], operands: Vec<Operand>) -> Vec<Value> {
        let layout = self.module.layout;
        reps.iter().zip(operands).map(|(rep, operand)| layout.receive(self, rep.holding(operand))).collect()
    }
}
