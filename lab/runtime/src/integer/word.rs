//! An Integer as built code holds it: see Note [Integers] in the ABI.

use std::hint::black_box;
use std::slice;

use dashu_int::{IBig, Sign, UBig};

use crate::heap::Contents;
use crate::running::serve;

/// The share of the heap's limit that one Integer may take. Multiplying needs several times the size of
/// the product, outside the heap.
const LARGEST_SHARE: usize = 32;

/// Only built code and this module make one, so an even word is always the address of a live number.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Integer(u64);

/// An Integer as a sign and limbs. Zero has no limbs.
pub struct Parts {
    pub negative: bool,
    integer: Integer,
    len: usize,
    /// The one limb of a small Integer.
    small: u64,
}

impl Parts {
    #[inline]
    pub fn limbs(&self) -> &[u64] {
        if self.integer.small().is_some() {
            &slice::from_ref(&self.small)[..self.len]
        } else {
            // SAFETY: `len` limbs follow the count, and they never change.
            unsafe { slice::from_raw_parts((self.integer.0 as *const u64).add(1), self.len) }
        }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn bit_length(&self) -> usize {
        self.limbs().last().map_or(0, |top| 64 * self.len - top.leading_zeros() as usize)
    }

    pub fn magnitude(&self) -> UBig {
        count_temporary(self.limbs());
        UBig::from_words(self.limbs())
    }
}

/// Counts an intermediate Integer outside the heap as allocated, at the size that it would have on the
/// heap: a count and its limbs, or nothing if it is small.
pub fn count_temporary(limbs: &[u64]) {
    if !matches!(limbs, [] | [..0x4000_0000_0000_0000]) {
        serve(|running| {
            running.heap.count_temporary(1 + limbs.len());
            Ok(())
        });
    }
}

/// Stops the program if a number of that many limbs is too large to compute.
pub fn check_size(limbs: usize) {
    serve(|running| match limbs <= running.heap.limit / 8 / LARGEST_SHARE {
        true => Ok(()),
        false => Err(running.heap.exhausted()),
    });
}

impl Integer {
    pub const ZERO: Integer = Integer(1);

    #[inline]
    pub fn small(self) -> Option<i64> {
        (self.0 & 1 == 1).then_some(self.0 as i64 >> 1)
    }

    #[inline]
    pub fn parts(self) -> Parts {
        match self.small() {
            Some(n) => {
                Parts { negative: n < 0, integer: self, len: (n != 0).into(), small: n.unsigned_abs() }
            }
            None => {
                // SAFETY: a big Integer starts with its signed count of limbs.
                let count = unsafe { (self.0 as *const isize).read() };
                Parts { negative: count < 0, integer: self, len: count.unsigned_abs(), small: 0 }
            }
        }
    }

    #[inline]
    fn try_small(negative: bool, magnitude: u64) -> Option<Integer> {
        let n = if negative { magnitude.wrapping_neg() } else { magnitude };
        (magnitude < (1 << 62) + u64::from(negative)).then_some(Integer(n << 1 | 1))
    }

    #[inline]
    pub fn from_limb(negative: bool, magnitude: u64) -> Integer {
        Integer::try_small(negative, magnitude)
            .unwrap_or_else(|| Integer::build(negative, 1, [], |out| out[0] = magnitude))
    }

    /// Allocates `len` limbs for `fill` to write; the highest may be left as zeros. The allocation may
    /// collect, so `operands` are held as plain addresses until it is over.
    #[inline(always)]
    pub fn build<const N: usize>(
        negative: bool,
        len: usize,
        operands: [&Parts; N],
        fill: impl FnOnce(&mut [u64]),
    ) -> Integer {
        let object = serve(|running| running.heap.allocate(1 + len, Contents::Limbs));
        black_box(operands.map(|operand| operand.integer));
        // SAFETY: the object is new and that long.
        let (count, limbs) = unsafe { (&mut *object, slice::from_raw_parts_mut(object.add(1), len)) };
        fill(limbs);
        let len = limbs.iter().rposition(|&limb| limb != 0).map_or(0, |top| top + 1);
        *count = if negative { len.wrapping_neg() } else { len } as u64;
        let small = match len {
            0 => Some(Integer::ZERO),
            1 => Integer::try_small(negative, limbs[0]),
            _ => None,
        };
        small.unwrap_or(Integer(object as u64))
    }

    pub fn to_big(self) -> IBig {
        let parts = self.parts();
        check_size(parts.len);
        IBig::from_parts(Sign::from(parts.negative), parts.magnitude())
    }

    pub fn from_big(big: IBig) -> Integer {
        let (sign, limbs) = big.as_sign_words();
        let negative = sign == Sign::Negative;
        count_temporary(limbs);
        match *limbs {
            [] => Integer::ZERO,
            [only] => Integer::from_limb(negative, only),
            _ => Integer::build(negative, limbs.len(), [], |out| out.copy_from_slice(limbs)),
        }
    }
}
