//! The heap as blocks, each free, or cut into objects of one size, or part of one large object.
//!
//! Objects have no header. The block that an address falls in says where its object starts and ends.

use std::io;
use std::ops::Range;

use dictlab_abi::INLINE_WORDS;

use crate::mapping::{HUGE_PAGE, Mapping};

pub const BLOCK_WORDS: usize = 4096;
const BLOCK_BYTES: usize = 8 * BLOCK_WORDS;

/// A larger object has whole blocks to itself.
pub const MAX_SMALL_WORDS: usize = BLOCK_WORDS / 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Contents {
    /// Any of which may be a pointer.
    Words,
    /// The digits of an Integer, or packed bytes, which the collector does not read.
    Limbs,
}

/// A size of small object. Each inline size is a class; above them there are four to a doubling.
#[derive(Clone, Copy)]
pub struct Class {
    pub index: usize,
    pub words: usize,
    pub contents: Contents,
}

const SIZES: usize = INLINE_WORDS + 4 * (MAX_SMALL_WORDS / INLINE_WORDS).ilog2() as usize;
pub const CLASSES: usize = 2 * SIZES;

impl Class {
    /// The smallest class that holds `words`, from 1 to `MAX_SMALL_WORDS`.
    #[inline]
    pub fn of(words: usize, contents: Contents) -> Class {
        let first = contents as usize * SIZES;
        if words <= INLINE_WORDS {
            return Class { index: first + words - 1, words, contents };
        }
        let power = (words - 1).ilog2();
        let quarters = ((words - 1) >> (power - 2)) + 1;
        let doublings = (power - INLINE_WORDS.ilog2()) as usize;
        Class {
            index: first + INLINE_WORDS + 4 * doublings + quarters - 5,
            words: quarters << (power - 2),
            contents,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Use {
    Free,
    Small,
    /// Part of the object that starts at that block.
    Large(u32),
}

#[derive(Clone, Copy)]
pub struct Block {
    pub used_for: Use,
    pub contents: Contents,
    pub object_words: usize,
    /// The words of the marked objects that start in this block.
    pub marked_words: usize,
    /// 2^64 divided by `object_words`, rounded up. It tests for a multiple without dividing.
    reciprocal: u64,
    /// Where the last small object ends. It is zero in a block that has none.
    cut_words: u16,
}

impl Block {
    const FREE: Block = Block {
        used_for: Use::Free,
        contents: Contents::Limbs,
        object_words: 0,
        marked_words: 0,
        reciprocal: 0,
        cut_words: 0,
    };

    /// Whether a small object starts that many words into the block.
    #[inline]
    pub fn starts_object(&self, offset: usize) -> bool {
        offset < self.cut_words.into()
            && (offset as u64).wrapping_mul(self.reciprocal) <= self.reciprocal.wrapping_sub(1)
    }

    /// How many blocks go together, starting with this one.
    pub fn span(&self) -> usize {
        self.object_words.div_ceil(BLOCK_WORDS)
    }
}

pub struct Blocks {
    mapping: Mapping,
    /// The blocks committed so far.
    pub table: Vec<Block>,
    capacity: usize,
    /// No block below it is free. Taking the lowest free block keeps reusing memory that is in cache.
    lowest_free: usize,
    /// Where the search for several free blocks in a row goes on from.
    next_span: usize,
    pub in_use: usize,
}

/// Block 0 is never used: the heap's own address is in registers all the time, and would keep the first
/// object alive.
const FIRST: usize = 1;

impl Blocks {
    pub fn new(limit: usize) -> io::Result<Blocks> {
        let capacity = FIRST + limit / BLOCK_BYTES;
        let mapping = Mapping::reserve(limit.saturating_add(BLOCK_BYTES))?.prefer_huge_pages();
        Ok(Blocks { mapping, table: Vec::new(), capacity, lowest_free: FIRST, next_span: FIRST, in_use: 0 })
    }

    pub fn start(&self) -> usize {
        self.mapping.start()
    }

    pub fn capacity_words(&self) -> usize {
        self.capacity * BLOCK_WORDS
    }

    /// The indices of the words of the blocks that start with `first`.
    pub fn words(&self, first: usize) -> Range<usize> {
        first * BLOCK_WORDS..(first + self.table[first].span()) * BLOCK_WORDS
    }

    /// Claims room for objects of that size: a block if they are small, else blocks in a row for one.
    pub fn claim(&mut self, object_words: usize, contents: Contents) -> Option<usize> {
        let span = object_words.div_ceil(BLOCK_WORDS);
        let search = if span == 1 { &mut self.lowest_free } else { &mut self.next_span };
        let mut first = *search;
        let mut end = first;
        while end < first + span && end < self.table.len() {
            end += 1;
            if self.table[end - 1].used_for != Use::Free {
                first = end;
            }
        }
        *search = first;
        self.grow_to(first + span)?;
        let (used_for, cut_words) = match object_words {
            ..=MAX_SMALL_WORDS => (Use::Small, (BLOCK_WORDS - BLOCK_WORDS % object_words) as u16),
            _ => (Use::Large(first as u32), 0),
        };
        let reciprocal = (u64::MAX / object_words as u64).wrapping_add(1);
        let block = Block { used_for, contents, object_words, marked_words: 0, reciprocal, cut_words };
        self.table[first..first + span].fill(block);
        self.in_use += span;
        Some(first)
    }

    pub fn release(&mut self, first: usize) {
        let span = self.table[first].span();
        self.table[first..first + span].fill(Block::FREE);
        self.in_use -= span;
        self.lowest_free = self.lowest_free.min(first);
        self.next_span = self.lowest_free;
    }

    fn grow_to(&mut self, blocks: usize) -> Option<()> {
        if blocks > self.capacity {
            return None;
        }
        if blocks > self.table.len() {
            let blocks = blocks.next_multiple_of(HUGE_PAGE / BLOCK_BYTES).min(self.capacity);
            self.mapping.commit(self.table.len() * BLOCK_BYTES..blocks * BLOCK_BYTES).ok()?;
            self.table.resize(blocks, Block::FREE);
        }
        Some(())
    }
}
