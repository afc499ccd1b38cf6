//! The Integer services. Each takes small and big operands alike.
//!
//! What is linear in the length, or has one short operand, is done here, from heap to heap. The rest goes through dashu, whose
//! better algorithms repay the copying.

pub mod float;
mod limbs;
#[cfg(test)]
mod tests;
mod word;

use std::cell::RefCell;

use dashu_int::ops::{DivRem, Gcd};

use word::{Integer, Parts, check_size, count_temporary};

/// Past this many limbs in the shorter factor, dashu's Karatsuba takes over.
const LONG_MULTIPLICATION_LIMBS: usize = 32;

pub extern "C" fn from_int(n: i64) -> Integer {
    Integer::from_limb(n < 0, n.unsigned_abs())
}

pub extern "C" fn from_word(n: u64) -> Integer {
    Integer::from_limb(false, n)
}

pub extern "C" fn compare(a: Integer, b: Integer) -> i64 {
    let (a, b) = (a.parts(), b.parts());
    let order = b.negative.cmp(&a.negative).then_with(|| {
        let magnitudes = limbs::compare(a.limbs(), b.limbs());
        if a.negative { magnitudes.reverse() } else { magnitudes }
    });
    order as i64
}

pub extern "C" fn add(a: Integer, b: Integer) -> Integer {
    sum(&a.parts(), &b.parts())
}

pub extern "C" fn sub(a: Integer, b: Integer) -> Integer {
    let mut b = b.parts();
    b.negative = !b.negative;
    sum(&a.parts(), &b)
}

#[inline]
fn sum(a: &Parts, b: &Parts) -> Integer {
    if a.negative == b.negative {
        let (long, short) = if a.len() >= b.len() { (a, b) } else { (b, a) };
        Integer::build(a.negative, long.len() + 1, [a, b], |out| limbs::add(out, long.limbs(), short.limbs()))
    } else {
        let (larger, smaller) = if limbs::compare(a.limbs(), b.limbs()).is_ge() { (a, b) } else { (b, a) };
        Integer::build(larger.negative, larger.len(), [a, b], |out| {
            limbs::subtract(out, larger.limbs(), smaller.limbs())
        })
    }
}

pub extern "C" fn mul(a: Integer, b: Integer) -> Integer {
    // Modular arithmetic overflows the small form at every step.
    if let (Some(a), Some(b)) = (a.small(), b.small()) {
        let negative = (a < 0) != (b < 0);
        return match a.unsigned_abs().carrying_mul(b.unsigned_abs(), 0) {
            (low, 0) => Integer::from_limb(negative, low),
            (low, high) => Integer::build(negative, 2, [], |out| out.copy_from_slice(&[low, high])),
        };
    }
    let (x, y) = (&a.parts(), &b.parts());
    let (long, short) = if x.len() >= y.len() { (x, y) } else { (y, x) };
    match short.len() {
        0 => Integer::ZERO,
        1..=LONG_MULTIPLICATION_LIMBS => {
            Integer::build(x.negative != y.negative, x.len() + y.len(), [x, y], |out| {
                limbs::multiply(out, long.limbs(), short.limbs());
            })
        }
        _ => {
            check_size(x.len() + y.len());
            Integer::from_big(a.to_big() * b.to_big())
        }
    }
}

/// Where a quotient is rounded to.
#[derive(Clone, Copy, PartialEq)]
enum Towards {
    Zero,
    Floor,
}

/// Long division takes time in the product of the divisor's length and the quotient's.
fn is_short_division(x: &Parts, y: &Parts) -> bool {
    y.len().min(x.len().saturating_sub(y.len())) <= LONG_MULTIPLICATION_LIMBS
}

/// Lends a copy of the dividend, padded as [`limbs::divide_long`] wants it.
fn with_room_to_divide(x: &Parts, y: &Parts, divide: impl FnOnce(&mut [u64]) -> Integer) -> Integer {
    thread_local! {
        static ROOM: RefCell<Vec<u64>> = const { RefCell::new(Vec::new()) };
    }
    ROOM.with_borrow_mut(|rest| {
        rest.clear();
        rest.extend_from_slice(x.limbs());
        rest.resize(x.len().max(y.len()) + 1, 0);
        count_temporary(rest);
        divide(rest)
    })
}

#[inline]
fn quotient(a: Integer, b: Integer, towards: Towards) -> Integer {
    let (x, y) = (&a.parts(), &b.parts());
    let negative = x.negative != y.negative;
    let rounds_away = negative && towards == Towards::Floor;
    if let [divisor] = *y.limbs() {
        return Integer::build(negative, x.len(), [x], |out| {
            if limbs::divide(x.limbs(), divisor, |index, limb| out[index] = limb) != 0 && rounds_away {
                limbs::increment(out);
            }
        });
    }
    if is_short_division(x, y) {
        return with_room_to_divide(x, y, |rest| {
            Integer::build(negative, rest.len() - y.len() + 1, [x, y], |out| {
                out[out.len() - 1] = 0;
                limbs::divide_long(rest, y.limbs(), |index, limb| out[index] = limb);
                if rounds_away && rest.iter().any(|&limb| limb != 0) {
                    limbs::increment(out);
                }
            })
        });
    }
    let (quotient, remainder) = a.to_big().div_rem(b.to_big());
    count_temporary(remainder.as_sign_words().1);
    Integer::from_big(if rounds_away && !remainder.is_zero() { quotient - 1 } else { quotient })
}

#[inline]
fn remainder(a: Integer, b: Integer, towards: Towards) -> Integer {
    let (x, y) = (a.parts(), b.parts());
    let rounds_away = x.negative != y.negative && towards == Towards::Floor;
    if let [divisor] = *y.limbs() {
        return match limbs::divide(x.limbs(), divisor, |_, _| {}) {
            left @ 1.. if rounds_away => Integer::from_limb(y.negative, divisor - left),
            left => Integer::from_limb(x.negative, left),
        };
    }
    if is_short_division(&x, &y) {
        return with_room_to_divide(&x, &y, |rest| {
            limbs::divide_long(rest, y.limbs(), |_, _| {});
            let left = &rest[..y.len()];
            match rounds_away && left.iter().any(|&limb| limb != 0) {
                true => {
                    Integer::build(y.negative, y.len(), [&y], |out| limbs::subtract(out, y.limbs(), left))
                }
                false => Integer::build(x.negative, y.len(), [], |out| out.copy_from_slice(left)),
            }
        });
    }
    let divisor = b.to_big();
    let left = a.to_big() % &divisor;
    Integer::from_big(if rounds_away && !left.is_zero() { left + divisor } else { left })
}

pub extern "C" fn quot(a: Integer, b: Integer) -> Integer {
    quotient(a, b, Towards::Zero)
}

pub extern "C" fn div(a: Integer, b: Integer) -> Integer {
    quotient(a, b, Towards::Floor)
}

pub extern "C" fn rem(a: Integer, b: Integer) -> Integer {
    remainder(a, b, Towards::Zero)
}

pub extern "C" fn modulo(a: Integer, b: Integer) -> Integer {
    remainder(a, b, Towards::Floor)
}

pub extern "C" fn gcd(a: Integer, b: Integer) -> Integer {
    match (a.small(), b.small()) {
        (Some(0), Some(0)) => Integer::ZERO,
        (Some(a), Some(b)) => from_word(a.unsigned_abs().gcd(b.unsigned_abs())),
        _ => Integer::from_big(a.to_big().gcd(b.to_big()).into()),
    }
}

pub extern "C" fn and(a: Integer, b: Integer) -> Integer {
    Integer::from_big(a.to_big() & b.to_big())
}

pub extern "C" fn or(a: Integer, b: Integer) -> Integer {
    Integer::from_big(a.to_big() | b.to_big())
}

pub extern "C" fn xor(a: Integer, b: Integer) -> Integer {
    Integer::from_big(a.to_big() ^ b.to_big())
}

pub extern "C" fn shift_left(a: Integer, count: usize) -> Integer {
    if a.small() == Some(0) {
        return a;
    }
    check_size(a.parts().len() + count / 64);
    Integer::from_big(a.to_big() << count)
}

pub extern "C" fn shift_right(a: Integer, count: usize) -> Integer {
    Integer::from_big(a.to_big() >> count)
}

pub extern "C" fn pop_count(a: Integer) -> u64 {
    a.parts().limbs().iter().map(|limb| u64::from(limb.count_ones())).sum()
}

pub extern "C" fn bit_length(a: Integer) -> usize {
    a.parts().bit_length()
}
