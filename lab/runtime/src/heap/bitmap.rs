//! A bit for each word of the heap.

use std::io;
use std::ops::Range;

use crate::mapping::Mapping;

/// Built code reads the bits in place: bit `i % 64` of group `i / 64`.
pub struct Bitmap {
    groups: *mut u64,
    len: usize,
    _mapping: Mapping,
}

impl Bitmap {
    pub fn new(bits: usize) -> io::Result<Bitmap> {
        let len = bits.div_ceil(64);
        let mapping = Mapping::reserve(8 * len)?;
        mapping.commit(0..8 * len)?;
        Ok(Bitmap { groups: mapping.start() as *mut u64, len, _mapping: mapping })
    }

    #[inline]
    pub fn bits(&mut self) -> Bits<'_> {
        // SAFETY: the mapping has that many groups, and built code does not run while the runtime does.
        Bits(unsafe { std::slice::from_raw_parts_mut(self.groups, self.len) })
    }

    pub fn address(&self) -> usize {
        self.groups as usize
    }
}

pub struct Bits<'a>(&'a mut [u64]);

impl Bits<'_> {
    pub fn reborrow(&mut self) -> Bits<'_> {
        Bits(self.0)
    }

    #[inline]
    pub fn get(&self, index: usize) -> bool {
        self.0[index / 64] >> (index % 64) & 1 != 0
    }

    /// `count` is not zero.
    #[inline]
    pub fn set(&mut self, start: usize, count: usize) {
        let (group, shift) = (start / 64, start % 64);
        if shift + count <= 64 {
            self.0[group] |= u64::MAX >> (64 - count) << shift;
        } else {
            set_across_groups(self.0, start, start + count - 1);
        }
    }

    /// Clears every group that the range touches.
    pub fn clear_groups(&mut self, range: Range<usize>) {
        self.0[range.start / 64..range.end.div_ceil(64)].fill(0);
    }

    /// The first index in the range whose bit is `wanted`, or else the range's end.
    #[inline]
    pub fn find(&self, wanted: bool, range: Range<usize>) -> usize {
        let flip = if wanted { 0 } else { u64::MAX };
        let mut index = range.start;
        while index < range.end {
            let matches = (self.0[index / 64] ^ flip) >> (index % 64);
            if matches != 0 {
                return range.end.min(index + matches.trailing_zeros() as usize);
            }
            index = (index / 64 + 1) * 64;
        }
        range.end
    }
}

#[cold]
#[inline(never)]
fn set_across_groups(groups: &mut [u64], first: usize, last: usize) {
    groups[first / 64] |= u64::MAX << (first % 64);
    groups[first / 64 + 1..last / 64].fill(u64::MAX);
    groups[last / 64] |= u64::MAX >> (63 - last % 64);
}
