//! Integer arithmetic: inline on small values, and the runtime's for the rest. See Note [Integers].

use super::Body;
use super::builder::{Builder, word};
use super::primitives::service;
use dictlab_core::Prim;
use dictlab_low::*;
use num_bigint::{BigInt, Sign};
use num_traits::ToPrimitive;

impl Body<'_, '_> {
    pub(super) fn integer(&mut self, n: &BigInt) -> Operand {
        if let Some(doubled) = n.to_i64().and_then(|n| n.checked_mul(2)) {
            return word(doubled + 1);
        }
        let (sign, limbs) = n.to_u64_digits();
        let count = if sign == Sign::Minus { -(limbs.len() as i64) } else { limbs.len() as i64 };
        let words = std::iter::once(count).chain(limbs.iter().map(|limb| *limb as i64)).map(word).collect();
        self.object("integer", words, 0, Kind::Plain)
    }
}

fn require_small(code: &mut Builder, operands: &[Operand], slow: BlockId) {
    let all = operands.iter().fold(word(1), |all, operand| code.binary(Binary::And, all, *operand));
    code.require(all, slow);
}

fn checked(code: &mut Builder, op: Binary, a: Operand, b: Operand, slow: BlockId) -> Operand {
    let results = code.push(Op::Checked(op, a, b), &[Ty::Word; 2], Kind::Plain);
    let fits = code.binary(Binary::Eq, results[1], word(0));
    code.require(fits, slow);
    results[0]
}

fn untag(code: &mut Builder, small: Operand) -> Operand {
    code.binary(Binary::ShiftRight, small, word(1))
}

fn tag(code: &mut Builder, n: Operand) -> Operand {
    let doubled = code.binary(Binary::Add, n, n);
    code.binary(Binary::Or, doubled, word(1))
}

/// The primitive's value, if it has a fast path.
pub fn inline(code: &mut Builder, prim: Prim, args: &[Operand]) -> Option<Operand> {
    use Prim::*;
    let (a, b) = (*args.first()?, *args.last()?);
    let comparison = match prim {
        IntegerEq => Some(Binary::Eq),
        IntegerLt => Some(Binary::Lt),
        IntegerLe => Some(Binary::Le),
        _ => None,
    };
    let has_fast_path = matches!(
        prim,
        IntegerAdd
            | IntegerSub
            | IntegerMul
            | IntegerQuot
            | IntegerRem
            | IntegerDiv
            | IntegerMod
            | IntegerAnd
            | IntegerOr
            | IntegerXor
            | IntToInteger
            | WordToInteger
            | IntegerToInt
            | IntegerToDouble
            | IntegerToFloat
            | DoubleToInteger
    );
    if !has_fast_path && comparison.is_none() {
        return None;
    }
    let fast = |code: &mut Builder, slow| match prim {
        IntToInteger => {
            let doubled = checked(code, Binary::Add, a, a, slow);
            code.binary(Binary::Or, doubled, word(1))
        }
        WordToInteger => {
            let fits = code.binary(Binary::UnsignedLt, a, word(1 << 62));
            code.require(fits, slow);
            tag(code, a)
        }
        DoubleToInteger => {
            let magnitude = code.unary(Unary::Abs, a, Ty::Double);
            let fits = code.binary(Binary::Lt, magnitude, Operand::Double(((1i64 << 62) as f64).to_bits()));
            code.require(fits, slow);
            let n = code.unary(Unary::Convert, a, Ty::Word);
            tag(code, n)
        }
        // A small Integer is never also held as a big one.
        IntegerEq => {
            let either = code.binary(Binary::Or, a, b);
            require_small(code, &[either], slow);
            code.binary(Binary::Eq, a, b)
        }
        _ => {
            require_small(code, args, slow);
            on_small(code, prim, comparison, a, b, slow)
        }
    };
    let slow = |code: &mut Builder| match (prim, comparison) {
        (_, Some(op)) => {
            let order = code.service(Service::IntegerCompare, args.to_vec());
            code.binary(op, order, word(0))
        }
        (IntegerToInt, _) => {
            let (count, lowest) = (code.load(a, 0), code.load(a, 1));
            let (is_negative, negated) =
                (code.binary(Binary::Lt, count, word(0)), code.binary(Binary::Sub, word(0), lowest));
            code.select(is_negative, negated, lowest)
        }
        _ => code.service(service(prim), args.to_vec()),
    };
    let ty = match prim {
        IntegerToDouble => Ty::Double,
        IntegerToFloat => Ty::Float,
        _ => Ty::Word,
    };
    Some(code.fast_or_slow(ty, fast, slow))
}

fn on_small(
    code: &mut Builder,
    prim: Prim,
    comparison: Option<Binary>,
    a: Operand,
    b: Operand,
    slow: BlockId,
) -> Operand {
    use Prim::*;
    let twice_b = code.binary(Binary::Sub, b, word(1));
    let (x, y) = (untag(code, a), untag(code, b));
    match prim {
        _ if let Some(op) = comparison => code.binary(op, a, b),
        IntegerToInt => x,
        IntegerToDouble => code.unary(Unary::Convert, x, Ty::Double),
        IntegerToFloat => code.unary(Unary::Convert, x, Ty::Float),
        IntegerAdd => checked(code, Binary::Add, a, twice_b, slow),
        IntegerSub => checked(code, Binary::Sub, a, twice_b, slow),
        IntegerMul => {
            let doubled = checked(code, Binary::Mul, x, twice_b, slow);
            code.binary(Binary::Or, doubled, word(1))
        }
        IntegerAnd => code.binary(Binary::And, a, b),
        IntegerOr => code.binary(Binary::Or, a, b),
        IntegerXor => code.binary(Binary::Xor, a, twice_b),
        _ => {
            // With a positive divisor nothing overflows, and only a negative remainder needs mending.
            let is_positive = code.binary(Binary::Lt, word(0), y);
            code.require(is_positive, slow);
            let (quotient, remainder) = (code.binary(Binary::Div, x, y), code.binary(Binary::Rem, x, y));
            let borrow = code.binary(Binary::ShiftRight, remainder, word(63));
            let result = match prim {
                IntegerQuot => quotient,
                IntegerRem => remainder,
                IntegerDiv => code.binary(Binary::Add, quotient, borrow),
                _ => {
                    let correction = code.binary(Binary::And, borrow, y);
                    code.binary(Binary::Add, remainder, correction)
                }
            };
            tag(code, result)
        }
    }
}
