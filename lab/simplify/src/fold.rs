//! Computes primitives whose operands are known. Each gives exactly what it would at run time.

use dashu_int::IBig;
use dashu_ratio::Relaxed;
use dictlab_core::{Expr, Literal, Prim};
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, ToPrimitive, Zero};

/// Larger products are left to run time, so that folding stays cheap.
const MOST_BITS: u64 = 256;

pub fn fold(prim: Prim, args: &[Expr]) -> Option<Expr> {
    use Literal as L;
    let literals = args.iter().map(|arg| if let Expr::Literal(literal) = arg { Some(literal) } else { None });
    let int = |n: i64| Expr::Literal(L::Int(n));
    let integer = |n: BigInt| Expr::Literal(L::Integer(n));
    let double = |x: f64| Expr::Literal(L::Double(x.to_bits()));
    let float = |x: f32| Expr::Literal(L::Float(x.to_bits()));
    Some(match (prim, &literals.collect::<Option<Vec<_>>>()?[..]) {
        (_, &[&L::Int(a), &L::Int(b)]) => match prim {
            Prim::IntAdd => int(a.wrapping_add(b)),
            Prim::IntSub => int(a.wrapping_sub(b)),
            Prim::IntMul => int(a.wrapping_mul(b)),
            Prim::IntQuot => int(a.checked_div(b)?),
            Prim::IntRem => int(a.checked_rem(b)?),
            Prim::IntAnd => int(a & b),
            Prim::IntOr => int(a | b),
            Prim::IntXor => int(a ^ b),
            Prim::IntShiftLeft => int(a.wrapping_shl(b as u32)),
            Prim::IntShiftRight => int(a.wrapping_shr(b as u32)),
            Prim::WordShiftRight => int((a as u64).wrapping_shr(b as u32) as i64),
            Prim::IntEq => Expr::bool(a == b),
            Prim::IntLt => Expr::bool(a < b),
            Prim::IntLe => Expr::bool(a <= b),
            Prim::WordLt => Expr::bool((a as u64) < b as u64),
            Prim::WordLe => Expr::bool(a as u64 <= b as u64),
            _ => return None,
        },
        (_, [L::Integer(a), L::Integer(b)]) => match prim {
            Prim::IntegerAdd => integer(a + b),
            Prim::IntegerSub => integer(a - b),
            Prim::IntegerMul if a.bits() + b.bits() <= MOST_BITS => integer(a * b),
            Prim::IntegerQuot if !b.is_zero() => integer(a / b),
            Prim::IntegerRem if !b.is_zero() => integer(a % b),
            Prim::IntegerGcd => integer(a.gcd(b)),
            Prim::IntegerEq => Expr::bool(a == b),
            Prim::IntegerLt => Expr::bool(a < b),
            Prim::IntegerLe => Expr::bool(a <= b),
            Prim::RationalToDouble if b.is_positive() => double(to_ratio(a, b).to_f64().value()),
            Prim::RationalToFloat if b.is_positive() => float(to_ratio(a, b).to_f32().value()),
            _ => return None,
        },
        (Prim::IntToInteger, [L::Int(n)]) => integer((*n).into()),
        (Prim::IntToDouble, [L::Int(n)]) => double(*n as f64),
        (Prim::IntegerToInt, [L::Integer(n)]) => int((n & BigInt::from(u64::MAX)).to_u64()? as i64),
        (Prim::IntegerToDouble, [L::Integer(n)]) => double(n.to_i64()? as f64),
        (Prim::IntToFloat, [L::Int(n)]) => float(*n as f32),
        (Prim::IntegerToFloat, [L::Integer(n)]) => float(n.to_i64()? as f32),
        (Prim::CharToInt, [L::Char(code)]) => int((*code).into()),
        (Prim::IntToChar, [L::Int(code)]) => Expr::Literal(L::Char((*code).try_into().ok()?)),
        (Prim::DoubleNegate, [L::Double(bits)]) => double(-f64::from_bits(*bits)),
        (Prim::DoubleToFloat, [L::Double(bits)]) => float(f64::from_bits(*bits) as f32),
        _ => return None,
    })
}

fn to_ratio(numerator: &BigInt, denominator: &BigInt) -> Relaxed {
    let convert = |integer: &BigInt| IBig::from_le_bytes(&integer.to_signed_bytes_le());
    Relaxed::from_parts_signed(convert(numerator), convert(denominator))
}

/// What `outer (inner x)` does to `x`, if it has a shorter way: nothing, or one primitive.
pub fn compose(outer: Prim, inner: Prim) -> Option<Option<Prim>> {
    match (outer, inner) {
        (Prim::IntegerToInt, Prim::IntToInteger | Prim::WordToInteger) => Some(None),
        (Prim::IntegerToDouble, Prim::IntToInteger) => Some(Some(Prim::IntToDouble)),
        (Prim::IntegerToFloat, Prim::IntToInteger) => Some(Some(Prim::IntToFloat)),
        _ => None,
    }
}
