//! Marks what is reachable.
//!
//! Any word that falls inside an object is taken for a pointer to it. A number may so keep a dead object,
//! whose fields are stale; they are checked like any other word, so they cost memory and nothing worse.
//!
//! Note [Order of marking]
//! A node is allocated just after its last child, so following the last field first reads a tree in
//! order of address, which the processor can fetch ahead. On a list that order would leave every element
//! pending. So once much is pending, the first field goes first.

use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
use std::ops::Range;

use dictlab_abi::{ADDRESS_BITS, HOLE};

use super::bitmap::Bits;
use super::blocks::{BLOCK_WORDS, Block, Contents, Use};
use super::constants::Constants;
use super::frames::Live;
use super::selectors::{Evaluator, Selectors};

const SHALLOW: usize = 64;
/// Leaves out the mark on a pointer to a once-cell.
const ADDRESS: usize = (1 << ADDRESS_BITS) - 1;

pub struct Marker<'a> {
    pub heap_start: usize,
    pub blocks: &'a mut [Block],
    pub marks: Bits<'a>,
    /// The heap's words, by index, that were found to hold [`HOLE`].
    pub holes: &'a mut Vec<usize>,
    /// Room for the words that are yet to be followed. It is not empty.
    pub scratch: &'a mut Vec<usize>,
    pub selectors: &'a mut Selectors,
    /// Only in a collection that frees dead constants.
    pub constants: Option<&'a mut Constants>,
    /// The words of the objects marked so far.
    pub marked: usize,
}

impl Marker<'_> {
    /// # Safety
    /// As for [`Marker::mark_from`].
    #[inline]
    pub unsafe fn mark_live(&mut self, live: Live) {
        match (live, &mut self.constants) {
            // SAFETY: the caller vouches for the range.
            (Live::Words(range), _) => unsafe { self.mark_from(range) },
            (Live::Code(node), Some(constants)) => constants.reach_node(node),
            (Live::AllCode, Some(constants)) => constants.reach_all(),
            (_, None) => {}
        }
    }

    /// Marks the constants that the code found so far can use, and frees the others.
    pub fn mark_constants(&mut self, stress: bool) {
        while let Some(root) = self.constants.as_mut().and_then(|constants| constants.restore_next()) {
            // SAFETY: it is a word of the root area.
            unsafe { self.mark_from(root) };
        }
        self.constants.iter_mut().for_each(|constants| constants.end_collection(stress));
    }

    /// Marks all that the words at these addresses reach.
    ///
    /// # Safety
    /// The range is 8-aligned and readable, and `blocks` describes the memory at `heap_start`.
    pub unsafe fn mark_from(&mut self, roots: Range<usize>) {
        let heap_bytes = 8 * BLOCK_WORDS * self.blocks.len();
        for root in roots.step_by(8) {
            // SAFETY: the caller vouches for the range.
            let word = unsafe { (root as *const usize).read_volatile() };
            let (distance, own_distance) =
                (word.wrapping_sub(self.heap_start) & ADDRESS, root.wrapping_sub(self.heap_start));
            if distance < heap_bytes && !self.marks.get(distance / 8) {
                match (self.constants.is_some(), self.selectors.is_empty()) {
                    (true, _) => self.trace::<true, true>(distance / 8),
                    (false, false) => self.trace::<false, true>(distance / 8),
                    (false, true) => self.trace::<false, false>(distance / 8),
                }
            } else if word as u64 == HOLE && own_distance < heap_bytes {
                self.holes.push(own_distance / 8);
            } else if let Some(constants) = &mut self.constants
                && constants.get_address_range().contains(&word)
            {
                constants.reach_address(word);
            }
        }
    }

    /// Marks the object that holds a word of the heap, and all that it reaches. Nearly all of the
    /// collector's time is spent here, so the loop keeps what it needs in local variables.
    #[inline(never)]
    fn trace<const FINDS_CODE: bool, const HAS_SELECTORS: bool>(&mut self, first: usize) {
        let static_addresses =
            self.constants.as_ref().map_or(0..0, |constants| constants.get_address_range());
        let (heap_start, blocks, mut marks) = (self.heap_start, &mut *self.blocks, self.marks.reborrow());
        let heap_bytes = 8 * BLOCK_WORDS * blocks.len();
        let (mut pending, mut count) = (&mut self.scratch[..], 1);
        pending[0] = first;
        let mut marked = 0;
        while count > 0 {
            count -= 1;
            // SAFETY: `count` never passes the length of `pending`.
            let mut index = unsafe { *pending.get_unchecked(count) };
            if marks.get(index) {
                continue;
            }
            // SAFETY: only words of committed blocks are pending.
            let mut block = unsafe { blocks.get_unchecked_mut(index / BLOCK_WORDS) };
            if !block.starts_object(index % BLOCK_WORDS) {
                let Some(start) = enclosing_object(blocks, index) else { continue };
                (index, block) = (start, &mut blocks[start / BLOCK_WORDS]);
            }
            let words = block.object_words;
            block.marked_words += words;
            marked += words;
            marks.set(index, words);
            if block.contents == Contents::Limbs {
                continue;
            }
            let object = (heap_start as *mut u64).wrapping_add(index);
            // SAFETY: the object is in a committed block, and its fields are traced below.
            unsafe {
                if HAS_SELECTORS && words == 2 && self.selectors.contains(object.read()) {
                    Evaluator { selectors: self.selectors, heap_start, blocks, marks: marks.reborrow() }
                        .evaluate(object.cast(), 0);
                }
            }
            if count + words > pending.len() {
                pending = grow(self.scratch, count + words);
            }
            let before = count;
            for field in (index..index + words).rev() {
                // SAFETY: the field is in an object of a committed block, and `pending` has room for
                // every field. A prefetch has no effect but on speed.
                unsafe {
                    let word = (heap_start as *const usize).add(field).read();
                    let distance = word.wrapping_sub(heap_start) & ADDRESS;
                    if distance < heap_bytes {
                        _mm_prefetch::<_MM_HINT_T0>((heap_start + distance) as *const i8);
                        *pending.get_unchecked_mut(count) = distance / 8;
                        count += 1;
                    } else if word as u64 == HOLE {
                        note_hole(self.holes, field);
                    } else if FINDS_CODE
                        && static_addresses.contains(&word)
                        && let Some(constants) = &mut self.constants
                    {
                        constants.reach_address(word);
                    }
                }
            }
            // See Note [Order of marking].
            if count > before + 1 && count < SHALLOW {
                pending.swap(before, count - 1);
            }
        }
        self.marked += marked;
    }
}

#[cold]
#[inline(never)]
fn grow(scratch: &mut Vec<usize>, needed: usize) -> &mut [usize] {
    scratch.resize(needed + needed / 2, 0);
    scratch
}

#[cold]
#[inline(never)]
fn note_hole(holes: &mut Vec<usize>, field: usize) {
    holes.push(field);
}

/// The first word of the object that holds this word, if there is one.
#[cold]
#[inline(never)]
fn enclosing_object(blocks: &[Block], index: usize) -> Option<usize> {
    let block = &blocks[index / BLOCK_WORDS];
    match block.used_for {
        Use::Free => None,
        Use::Small => {
            let start = index - index % BLOCK_WORDS % block.object_words;
            block.starts_object(start % BLOCK_WORDS).then_some(start)
        }
        Use::Large(first) => {
            let start = first as usize * BLOCK_WORDS;
            (index < start + block.object_words).then_some(start)
        }
    }
}
