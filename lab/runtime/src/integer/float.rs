//! Conversions between Integers and floating point, rounding as GHC does since 9.2.

use dashu_int::ops::DivRem;

use super::word::{Integer, check_size, count_temporary};
use super::{from_int, shift_left};

#[link(name = "m")]
unsafe extern "C" {
    /// `x * 2^exponent`.
    safe fn ldexp(x: f64, exponent: i32) -> f64;
}

fn scale(negative: bool, mantissa: f64, exponent: i64) -> f64 {
    let magnitude = ldexp(mantissa, exponent.clamp(i32::MIN.into(), i32::MAX.into()) as i32);
    if negative { -magnitude } else { magnitude }
}

/// Truncates. An infinity or a NaN is read as if its exponent were an ordinary one.
pub extern "C" fn from_double(x: f64) -> Integer {
    if x.abs() < -(i64::MIN as f64) {
        return from_int(x as i64);
    }
    let bits = x.to_bits();
    let mantissa = (bits & ((1 << 52) - 1) | 1 << 52) as i64;
    let exponent = (bits >> 52 & 0x7FF) as usize - 1075;
    shift_left(from_int(if x.is_sign_negative() { -mantissa } else { mantissa }), exponent)
}

/// Rounds to nearest, ties to even.
pub extern "C" fn to_double(a: Integer) -> f64 {
    let (leading, exponent) = get_leading_bits(a);
    scale(a.parts().negative, leading as f64, exponent)
}

/// Rounds once; by way of a `Double` it would round twice.
pub extern "C" fn to_float(a: Integer) -> f32 {
    let (leading, exponent) = get_leading_bits(a);
    scale(a.parts().negative, (leading as f32).into(), exponent) as f32
}

/// The top two limbs of the magnitude and their binary exponent. The lowest bit is also set if any lower
/// limb is not zero, which tells a tie from a little more.
fn get_leading_bits(a: Integer) -> (u128, i64) {
    match *a.parts().limbs() {
        [] => (0, 0),
        [only] => (only.into(), 0),
        [ref lower @ .., below, top] => {
            let is_inexact = lower.iter().any(|&limb| limb != 0);
            (u128::from(top) << 64 | u128::from(below) | u128::from(is_inexact), 64 * lower.len() as i64)
        }
    }
}

pub extern "C" fn ratio_to_double(numerator: Integer, denominator: Integer) -> f64 {
    nearest(numerator, denominator, f64::MANTISSA_DIGITS.into(), f64::MIN_EXP.into())
}

pub extern "C" fn ratio_to_float(numerator: Integer, denominator: Integer) -> f32 {
    nearest(numerator, denominator, f32::MANTISSA_DIGITS.into(), f32::MIN_EXP.into()) as f32
}

/// The nearest number with that many binary digits, ties going to the even one. Numbers below
/// `2^(min_exponent - 1)` have fewer digits.
fn nearest(numerator: Integer, denominator: Integer, digits: i64, min_exponent: i64) -> f64 {
    let (n, d) = (numerator.parts(), denominator.parts());
    if n.len() == 0 {
        return 0.0;
    }
    check_size(n.len().max(d.len()));
    // Scaled by this, the quotient has 62 or 63 bits.
    let shift = 62 + d.bit_length() as i64 - n.bit_length() as i64;
    let (dividend, divisor) =
        (n.magnitude() << shift.max(0) as usize, d.magnitude() << (-shift).max(0) as usize);
    let (quotient, remainder) = (&dividend).div_rem(&divisor);
    [&dividend, &divisor, &quotient, &remainder]
        .into_iter()
        .for_each(|each| count_temporary(each.as_words()));
    // The lowest bit is far below those kept, and tells a tie from a little more.
    let quotient = u128::from(quotient.as_words()[0]) | u128::from(!remainder.is_zero());
    let length = i64::from(quotient.ilog2()) + 1;
    let dropped = (length - digits).max(shift + min_exponent - digits).min(65);
    let is_odd = quotient >> dropped & 1;
    let mantissa = (quotient + (1 << (dropped - 1)) - 1 + is_odd) >> dropped;
    scale(n.negative, mantissa as u64 as f64, dropped - shift)
}
