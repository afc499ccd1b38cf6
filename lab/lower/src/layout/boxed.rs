//! Holds a value of a type variable as a pointer, as the JVM does.
//!
//! ```text
//! a box:   class header   the Int, Char, Double or Float
//! ```

use crate::emit::{Body, Layout, Rep, Value, WORD, is_constant, word};
use dictlab_low::*;
use std::ops::Range;

const BOX_BYTES: i64 = 2 * WORD as i64;

pub struct Boxed;

impl Layout for Boxed {
    fn needs_box(&self, rep: Rep) -> bool {
        rep.class_header().is_some()
    }

    fn convert(&self, body: &mut Body, value: Value, to: Rep) -> Operand {
        match value.rep.class_header() {
            Some(header) => box_value(body, value, header),
            None => body.code.field(value.operand, 0, 1, to.ty(), Kind::Unbox),
        }
    }
}

/// The values whose boxes are preallocated, as on the JVM.
fn get_cached_range(rep: Rep) -> Range<i64> {
    match rep {
        Rep::Int => -128..128,
        Rep::Char => 0..128,
        _ => 0..0,
    }
}

fn box_value(body: &mut Body, Value { operand, rep }: Value, header: i64) -> Operand {
    let cached = get_cached_range(rep);
    if cached.is_empty() || is_constant(operand) {
        return body.object(&format!("{rep:?} box"), vec![word(header), operand], 0, Kind::Box);
    }
    let boxes = cached.clone().flat_map(|n| [word(header), word(n)]).collect();
    let cache = body.module.intern_data(&format!("cache of {rep:?} boxes"), Role::Runtime, boxes);
    let code = &mut body.code;
    let (done, result) = code.block_with(&[Ty::Word]);
    let index = code.binary(Binary::Sub, operand, word(cached.start));
    let is_cached = code.binary(Binary::UnsignedLt, index, word(cached.end - cached.start));
    let uncached = code.branch(is_cached);
    let offset = code.binary(Binary::Mul, index, word(BOX_BYTES));
    let found =
        code.value(Op::Binary(Binary::Add, Operand::Data(cache, 0), offset), Ty::Word, Kind::CachedBox);
    code.jump(done, vec![found]);
    code.current = uncached;
    let allocated = code.allocate(vec![word(header), operand], 0, Kind::Box);
    code.jump(done, vec![allocated]);
    code.current = done;
    result[0]
}
