//! Passing values of a type variable by reference, as Mono's gsharedvt code does.
//!
//! ```text
//! a local of type `a`:   size  word  (word  word  word)
//! ```
//!
//! Generic code keeps such a value in its own frame and copies it by its size, which it learns only at
//! run time: one word for a number or a reference, and two to four for a small product, held flat.
//! Code that knows the type writes the value out before a call and reads it back after: that is the
//! trampoline, and it allocates nothing.
//!
//! Note [Staging]
//! A tail call gives up the caller's frame, so no reference into it may be passed. Every argument and
//! result goes through a static area, one for each position, and its receiver copies it out at once.

use crate::emit::{Body, Builder, Layout, Module, Rep, Signature, Value, WORD, word};
use crate::value_types::LARGEST_VALUE;
use dictlab_core::{ConRef, Expr, Type};
use dictlab_low::*;

const SIZE: usize = 0;
const FIRST: usize = 1;
const LOCAL_WORDS: u32 = 1 + LARGEST_VALUE as u32;

pub struct ByReference;

impl Layout for ByReference {
    fn get_transit_rep(&self) -> Rep {
        Rep::Reference
    }

    fn convert(&self, body: &mut Body, value: Value, to: Rep) -> Operand {
        match value.rep {
            Rep::Reference => dereference(body, value.operand, to),
            _ => body.code.reinterpret(value.operand, to.ty()),
        }
    }

    fn send(&self, body: &mut Body, value: Value, to: Rep, index: usize) -> Operand {
        match value.rep {
            _ if to != Rep::Reference => body.convert(value, to),
            Rep::Reference => {
                let staged = get_staging_area(body, index);
                copy_value(body, staged, value.operand);
                staged
            }
            Rep::Record(fields) => {
                let words: Vec<Operand> =
                    (0..fields.into()).map(|field| body.code.load(value.operand, field)).collect();
                stage_words(body, &words, index)
            }
            _ => stage_words(body, &[value.operand], index),
        }
    }

    fn receive(&self, body: &mut Body, value: Value) -> Value {
        if value.rep != Rep::Reference {
            return value;
        }
        let local = body.code.value(Op::Local(LOCAL_WORDS), Ty::Word, Kind::Plain);
        copy_value(body, local, value.operand);
        // The staging area is a root, and would keep the head of a stream alive.
        if body.module.program.is_lazy {
            body.code.store(value.operand, 0, FIRST, word(0));
        }
        Rep::Reference.holding(local)
    }

    /// A flat product is read in place.
    fn get_case_object(&self, body: &mut Body, Value { operand, rep }: Value) -> Operand {
        if rep != Rep::Reference {
            return operand;
        }
        let code = &mut body.code;
        let (is_word, first) = (is_one_word(code, operand), code.load(operand, FIRST));
        let in_place = code.binary(Binary::Add, operand, word(FIRST as i64 * i64::from(WORD)));
        code.select(is_word, first, in_place)
    }

    fn return_constructor(
        &self,
        body: &mut Body,
        con: ConRef,
        types: &[Type],
        fields: &[Expr],
    ) -> Option<Operand> {
        if body.results != [Rep::Reference] || !matches!(body.rep_of_constructor(con, types), Rep::Record(_))
        {
            return None;
        }
        let fields = body.atoms(fields);
        let words = body.convert_all(&fields, &self.get_field_reps(body.module.declarations, con));
        Some(stage_words(body, &words, 0))
    }
}

/// `(to, from)`: copies the words of a flat product after its first.
fn define_copy_by_size(module: &mut Module) -> FunctionId {
    let signature = Signature { params: vec![Rep::Pointer; 2], results: Vec::new() };
    module.helper("copy by size", &signature, |body, params| {
        let (code, to, from) = (&mut body.code, params[0].operand, params[1].operand);
        let (size, done) = (code.load(from, SIZE), code.block());
        for index in FIRST + 1..=LARGEST_VALUE {
            let has_more = code.binary(Binary::Le, word(index as i64), size);
            code.require(has_more, done);
            let copied = code.load(from, index);
            code.store(to, 0, index, copied);
        }
        code.jump(done, Vec::new());
        code.current = done;
        code.exit(Exit::Return(Vec::new()));
    })
}

/// Copies a flat product into the heap, where a field of a type variable is one word.
fn define_copy_to_heap(module: &mut Module) -> FunctionId {
    module.helper("copy to the heap", &Signature::of_words(1), |body, params| {
        let (code, from) = (&mut body.code, params[0].operand);
        let value = code.load(from, SIZE);
        let cases: Vec<(i64, BlockId)> =
            (2..=LARGEST_VALUE as i64).map(|size| (size, code.block())).collect();
        code.exit(Exit::Switch { value, cases: cases[1..].to_vec(), default: cases[0].1 });
        for (size, block) in cases {
            code.current = block;
            let fields = (FIRST..=size as usize).map(|index| code.load(from, index)).collect();
            let object = code.allocate(fields, 0, Kind::Allocation);
            code.exit(Exit::Return(vec![object]));
        }
    })
}

fn is_one_word(code: &mut Builder, reference: Operand) -> Operand {
    let size = code.load(reference, SIZE);
    code.binary(Binary::Eq, size, word(1))
}

/// See Note [Staging].
fn get_staging_area(body: &mut Body, index: usize) -> Operand {
    let offset = body.module.intern_roots(&format!("staging area {index}"), LOCAL_WORDS);
    body.code.binary(Binary::Add, Operand::Roots, offset)
}

fn copy_value(body: &mut Body, to: Operand, from: Operand) {
    let code = &mut body.code;
    let [size, first] = [SIZE, FIRST].map(|index| code.load(from, index));
    code.store(to, 0, SIZE, size);
    code.store(to, 0, FIRST, first);
    let is_flat = code.binary(Binary::Lt, word(1), size);
    let done = code.branch(is_flat);
    let rest = Call { callee: Operand::Function(define_copy_by_size(body.module)), args: vec![to, from] };
    code.push(Op::Call(rest), &[], Kind::Plain);
    code.jump(done, Vec::new());
    code.current = done;
}

fn stage_words(body: &mut Body, words: &[Operand], index: usize) -> Operand {
    let staged = get_staging_area(body, index);
    body.code.store(staged, 0, SIZE, word(words.len() as i64));
    for (index, bits) in words.iter().enumerate() {
        let bits = body.code.reinterpret(*bits, Ty::Word);
        body.code.store(staged, 0, FIRST + index, bits);
    }
    staged
}

/// The value behind `reference`, natively or as the one word that the heap holds.
fn dereference(body: &mut Body, reference: Operand, to: Rep) -> Operand {
    if to.class_header().is_some() {
        return body.code.field(reference, 0, FIRST, to.ty(), Kind::Plain);
    }
    let callee = Operand::Function(define_copy_to_heap(body.module));
    let copy_to_heap = Op::Call(Call { callee, args: vec![reference] });
    let load_word = |code: &mut Builder, flat| {
        let is_word = is_one_word(code, reference);
        code.require(is_word, flat);
        code.load(reference, FIRST)
    };
    body.code.fast_or_slow(Ty::Word, load_word, |code| code.value(copy_to_heap, Ty::Word, Kind::Plain))
}
