//! Arithmetic on magnitudes, as 64-bit limbs with the lowest first, written straight into the result.

use std::arch::asm;
use std::arch::x86_64::{_addcarry_u64, _subborrow_u64};
use std::cmp::Ordering;

pub fn compare(a: &[u64], b: &[u64]) -> Ordering {
    a.len().cmp(&b.len()).then_with(|| a.iter().rev().cmp(b.iter().rev()))
}

/// Applies `step` along `long` and `short`, passing on its carry, and gives the last carry.
#[inline(always)]
fn ripple(out: &mut [u64], long: &[u64], short: &[u64], step: impl Fn(u8, u64, u64, &mut u64) -> u8) -> u8 {
    // Within a group the carry stays in the processor's flag.
    const GROUP: usize = 8;
    let (out_groups, _) = out.as_chunks_mut::<GROUP>();
    let mut carry = 0;
    for ((out, a), b) in
        out_groups.iter_mut().zip(long.as_chunks::<GROUP>().0).zip(short.as_chunks::<GROUP>().0)
    {
        for index in 0..GROUP {
            carry = step(carry, a[index], b[index], &mut out[index]);
        }
    }
    for index in short.len() / GROUP * GROUP..long.len() {
        carry = step(carry, long[index], short.get(index).copied().unwrap_or(0), &mut out[index]);
    }
    carry
}

/// `out` is one limb longer than `long`.
pub fn add(out: &mut [u64], long: &[u64], short: &[u64]) {
    out[long.len()] = ripple(out, long, short, _addcarry_u64).into();
}

/// `out` is as long as `larger`.
pub fn subtract(out: &mut [u64], larger: &[u64], smaller: &[u64]) {
    ripple(out, larger, smaller, _subborrow_u64);
}

/// Long multiplication. `out` is as long as both together, and `short` is not empty.
#[inline]
pub fn multiply(out: &mut [u64], long: &[u64], short: &[u64]) {
    let mut carry = 0;
    for (out, &limb) in out.iter_mut().zip(long) {
        (*out, carry) = limb.carrying_mul(short[0], carry);
    }
    out[long.len()] = carry;
    for (row, &factor) in short.iter().enumerate().skip(1) {
        carry = 0;
        for (out, &limb) in out[row..].iter_mut().zip(long) {
            (*out, carry) = limb.carrying_mul_add(factor, *out, carry);
        }
        out[row + long.len()] = carry;
    }
}

/// The quotient and remainder of a number of two limbs.
#[inline]
fn divide_wide(high: u64, low: u64, divisor: u64) -> (u64, u64) {
    assert!(high < divisor, "the library rules out a zero divisor, and a quotient fits a limb");
    let (quotient, remainder);
    // SAFETY: the quotient fits, so nothing traps.
    unsafe {
        asm!(
            "div {divisor}",
            divisor = in(reg) divisor,
            inout("rax") low => quotient,
            inout("rdx") high => remainder,
            options(nomem, nostack),
        );
    }
    (quotient, remainder)
}

/// Long division, as in Knuth's Algorithm D (The Art of Computer Programming, 4.3.1). `rest` is the dividend
/// with a zero limb on top, and becomes the remainder. `digit` gets each limb of the quotient with its index.
///
/// Only the limbs that a guess is made from are shifted up, so neither number is copied.
pub fn divide_long(rest: &mut [u64], divisor: &[u64], mut digit: impl FnMut(usize, u64)) {
    let len = divisor.len();
    let shift = divisor[len - 1].leading_zeros();
    let shifted = |limbs: &[u64], at: usize| {
        let below = at.checked_sub(1).map_or(0, |below| limbs[below]);
        ((u128::from(limbs[at]) << 64 | u128::from(below)) << shift >> 64) as u64
    };
    let top = shifted(divisor, len - 1);
    for index in (0..rest.len().saturating_sub(len)).rev() {
        let window = &mut rest[index..=index + len];
        let (high, low) = (shifted(window, len), shifted(window, len - 1));
        // It is at most two too large.
        let mut guess = if high < top { divide_wide(high, low, top).0 } else { u64::MAX };
        let mut carry = 0;
        for (limb, &factor) in window.iter_mut().zip(divisor) {
            let (product, above) = factor.carrying_mul(guess, carry);
            let borrowed;
            (*limb, borrowed) = limb.overflowing_sub(product);
            carry = above + u64::from(borrowed);
        }
        window[len] = window[len].wrapping_sub(carry);
        while window[len] != 0 {
            let mut carried = false;
            for (limb, &term) in window.iter_mut().zip(divisor) {
                (*limb, carried) = limb.carrying_add(term, carried);
            }
            window[len] = window[len].wrapping_add(carried.into());
            guess -= 1;
        }
        digit(index, guess);
    }
}

/// Gives `digit` each limb of the quotient with its index, and returns the remainder.
#[inline]
pub fn divide(dividend: &[u64], divisor: u64, mut digit: impl FnMut(usize, u64)) -> u64 {
    let mut remainder = 0;
    for (index, &limb) in dividend.iter().enumerate().rev() {
        let quotient;
        (quotient, remainder) = divide_wide(remainder, limb, divisor);
        digit(index, quotient);
    }
    remainder
}

/// The sum fits.
pub fn increment(limbs: &mut [u64]) {
    for limb in limbs {
        *limb = limb.wrapping_add(1);
        if *limb != 0 {
            return;
        }
    }
}
