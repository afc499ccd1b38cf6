//! The heap: bump allocation, and a generational collector that moves nothing.
//!
//! Note [Sticky marks]
//! Each word of a live object gets a mark bit, and the bit stays set after the collection. So a marked
//! object is old, and a minor collection, which stops at marked objects, visits only young survivors. A
//! major collection clears the bits first. Nothing is swept: a run of clear bits is free memory, and a
//! cursor bumps through it.
//!
//! ```text
//! marks    11 11 00 00 00 11 00 00        a block of two-word objects
//!                ^next    ^limit
//! ```
//!
//! An old object can come to point at a young one in two ways. A hole is filled: the marker notes each
//! hole that it sees, and looks again next time. Or a word is updated: built code tests its mark, and
//! calls [`Heap::remember`].

mod bitmap;
mod blocks;
mod collect;
mod constants;
mod frames;
mod mark;
mod pace;
mod selectors;
#[cfg(test)]
mod tests;

use std::io;
use std::ops::Range;

use dictlab_abi::{Cursor, INLINE_WORDS, State};

use crate::{Config, Failure};
use bitmap::Bitmap;
pub use blocks::Contents;
use blocks::{BLOCK_WORDS, Blocks, CLASSES, Class, MAX_SMALL_WORDS};
pub use constants::Constants;
pub use frames::Frames;
use pace::{Pace, STRESS_WORDS};
pub use selectors::Selectors;

/// Under stress, what free memory is overwritten with. As a pointer it faults.
const POISON: u64 = 0xDEAD_DEAD_DEAD_DEAD;

#[derive(Clone, Copy, Default)]
pub struct Totals {
    pub allocated_words: u64,
    pub collections: u64,
    pub collector_nanos: u64,
}

/// Where the objects of one class come from.
#[derive(Clone, Default)]
struct Supply {
    /// Unused by the inline classes, whose cursors are in the library.
    cursor: Cursor,
    /// The words of the current block that the cursor has yet to reach.
    ahead: Range<usize>,
    /// Old blocks with a few objects in them, and so with long free runs.
    sparse: Vec<usize>,
    /// Old blocks with some room. Short runs make allocation slow, so they wait until memory matters.
    crowded: Vec<usize>,
}

pub struct Heap {
    pub limit: usize,
    /// Without them, every word of the stack is read.
    pub frames: Option<Frames>,
    pub selectors: Selectors,
    pub constants: Option<Constants>,
    /// Whether no later call of the entry will expect the constants to be evaluated.
    pub frees_constants: bool,
    /// What the last `Try` returned, until built code takes it. It is a root.
    pub try_result: u64,
    /// Roots too: see Note [Exceptions].
    pub abandoned_thunks: Vec<usize>,
    /// For each call of `Try` in progress, the newest frame of built code above it.
    suspended_frames: Vec<usize>,
    state: *mut State,
    roots: Range<usize>,
    stack_top: usize,
    blocks: Blocks,
    marks: Bitmap,
    remembered: Bitmap,
    supplies: [Supply; CLASSES],
    /// Blocks that have been allocated from since the last collection.
    young: Vec<usize>,
    /// Old blocks that are in no supply.
    full: Vec<usize>,
    /// Words of old objects that the next collection must read: holes, and those updated.
    revisit: Vec<usize>,
    scratch: Vec<usize>,
    pace: Pace,
    /// Words given to cursors and large objects since the last collection.
    handed_out: usize,
    /// Its allocation stops at the last collection.
    totals: Totals,
}

impl Heap {
    /// Makes a heap and describes it in `state`.
    ///
    /// # Safety
    /// `state` and the addresses `roots` outlive the heap, which allocates only on the stack at `stack_top`.
    pub unsafe fn new(
        state: *mut State,
        roots: Range<usize>,
        stack_top: usize,
        config: &Config,
    ) -> io::Result<Heap> {
        let blocks = Blocks::new(config.heap_limit)?;
        let words = blocks.capacity_words();
        let (marks, remembered) = (Bitmap::new(words)?, Bitmap::new(words)?);
        // SAFETY: the caller vouches for `state`.
        let shared = unsafe { &mut *state };
        (shared.heap_start, shared.heap_bytes) = (blocks.start(), 8 * words);
        (shared.marks, shared.remembered) = (marks.address(), remembered.address());
        Ok(Heap {
            limit: config.heap_limit,
            frames: None,
            selectors: Selectors::default(),
            constants: None,
            frees_constants: false,
            try_result: 0,
            abandoned_thunks: Vec::new(),
            suspended_frames: Vec::new(),
            state,
            roots,
            stack_top,
            blocks,
            marks,
            remembered,
            supplies: std::array::from_fn(|_| Supply::default()),
            young: Vec::new(),
            full: Vec::new(),
            revisit: Vec::new(),
            scratch: vec![0; BLOCK_WORDS],
            pace: Pace::new(words, config.stress),
            handed_out: 0,
            totals: Totals::default(),
        })
    }

    /// Allocation is what the cursors were given less what they have left, so built code counts nothing.
    pub fn totals(&mut self) -> Totals {
        let left: usize = (0..CLASSES).map(|class| *self.cursor(class)).map(|run| run.limit - run.next).sum();
        Totals {
            allocated_words: self.totals.allocated_words + (self.handed_out - left / 8) as u64,
            ..self.totals
        }
    }

    pub fn exhausted(&self) -> Failure {
        Failure::HeapExhausted { limit: self.limit }
    }

    /// Counts words that the runtime has used outside the heap as allocated.
    pub fn count_temporary(&mut self, words: usize) {
        self.totals.allocated_words += words as u64;
    }

    /// Gives a new run to the cursor of an inline size, and returns its start.
    pub fn refill_inline(&mut self, words: usize) -> Result<usize, Failure> {
        self.refill(Class::of(words, Contents::Words))
    }

    /// A new object of at least one word. `Words` are zeroed; `Limbs` hold anything.
    #[inline(always)]
    pub fn allocate(&mut self, words: usize, contents: Contents) -> Result<*mut u64, Failure> {
        let (address, words) = if words > MAX_SMALL_WORDS {
            (self.allocate_large(words, contents)?, words)
        } else {
            let class = Class::of(words, contents);
            let Cursor { next, limit } = *self.cursor(class.index);
            let address = if next == limit { self.refill(class)? } else { next };
            self.cursor(class.index).next = address + 8 * class.words;
            (address, class.words)
        };
        if contents == Contents::Words {
            // SAFETY: the object is that long, and nothing else refers to it.
            unsafe { (address as *mut u64).write_bytes(0, words) };
        }
        Ok(address as *mut u64)
    }

    pub fn remember(&mut self, field: usize) {
        let index = (field - self.blocks.start()) / 8;
        self.remembered.bits().set(index, 1);
        self.revisit.push(index);
    }

    /// The write barrier, for a word that the runtime itself has written, in the heap or outside it.
    pub fn record_write(&mut self, field: usize) {
        let index = field.wrapping_sub(self.blocks.start()) / 8;
        if index < self.blocks.capacity_words() && self.marks.bits().get(index) {
            self.remember(field);
        }
    }

    /// Called before the runtime calls built code, whose frames do not lead to those of its own caller.
    pub fn suspend_frames(&mut self) {
        // SAFETY: the state outlives the heap.
        self.suspended_frames.push(unsafe { (*self.state).newest_frame });
    }

    pub fn resume_frames(&mut self) {
        self.suspended_frames.pop();
    }

    #[inline]
    fn cursor(&mut self, class: usize) -> &mut Cursor {
        if class < INLINE_WORDS {
            // SAFETY: the state outlives the heap, and built code does not run while the runtime does.
            unsafe { &mut (*self.state).cursors[class] }
        } else {
            &mut self.supplies[class].cursor
        }
    }

    fn address(&self, index: usize) -> usize {
        self.blocks.start() + 8 * index
    }

    /// Tries `find`, collecting first if it is time, and collecting everything if it finds no room.
    fn with_room<T>(&mut self, mut find: impl FnMut(&mut Heap) -> Option<T>) -> Result<T, Failure> {
        let is_due = self.handed_out >= self.pace.budget;
        let major = is_due && self.pace.wants_major();
        if is_due {
            self.collect(major);
        }
        let mut found = find(self);
        if found.is_none() && !major {
            self.collect(true);
            found = find(self);
        }
        found.filter(|_| !self.pace.is_hopeless()).ok_or_else(|| self.exhausted())
    }

    #[inline(never)]
    fn allocate_large(&mut self, words: usize, contents: Contents) -> Result<usize, Failure> {
        let first = self.with_room(|heap| heap.blocks.claim(words, contents))?;
        self.young.push(first);
        self.handed_out += words;
        Ok(self.address(first * BLOCK_WORDS))
    }

    #[inline(never)]
    fn refill(&mut self, class: Class) -> Result<usize, Failure> {
        let mut run = self.with_room(|heap| heap.next_run(class))?;
        let next = self.address(run.start);
        if self.pace.stress {
            run.end = run.end.min(run.start + STRESS_WORDS.next_multiple_of(class.words));
            // SAFETY: the run is free memory of a committed block.
            unsafe { std::slice::from_raw_parts_mut(next as *mut u64, run.len()) }.fill(POISON);
        }
        self.supplies[class.index].ahead.start = run.end;
        self.handed_out += run.len();
        *self.cursor(class.index) = Cursor { next, limit: self.address(run.end) };
        Ok(next)
    }

    /// The next unmarked words in a block of this class. Marks cover whole objects, so runs do too.
    #[inline]
    fn next_run(&mut self, class: Class) -> Option<Range<usize>> {
        loop {
            let (marks, ahead) = (self.marks.bits(), self.supplies[class.index].ahead.clone());
            let start = marks.find(false, ahead.clone());
            if start < ahead.end {
                let is_empty = self.blocks.table[start / BLOCK_WORDS].marked_words == 0;
                return Some(start..if is_empty { ahead.end } else { marks.find(true, start..ahead.end) });
            }
            let block = self.next_block(class)?;
            self.young.push(block);
            let first = block * BLOCK_WORDS;
            self.supplies[class.index].ahead = first..first + BLOCK_WORDS / class.words * class.words;
        }
    }

    fn next_block(&mut self, class: Class) -> Option<usize> {
        let supply = &mut self.supplies[class.index];
        let memory_matters = self.blocks.in_use * BLOCK_WORDS >= self.pace.allowance();
        (supply.sparse.pop())
            .or_else(|| supply.crowded.pop_if(|_| memory_matters))
            .or_else(|| self.blocks.claim(class.words, class.contents))
            .or_else(|| supply.crowded.pop())
    }
}

fn get_addresses<T>(words: &[T]) -> Range<usize> {
    let pointers = words.as_ptr_range();
    pointers.start as usize..pointers.end as usize
}

/// In nanoseconds. `Instant` branches on the time when it subtracts, which would make instruction counts
/// vary.
pub fn read_clock(clock: libc::clockid_t) -> u64 {
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: it writes `time` and nothing else.
    unsafe { libc::clock_gettime(clock, &mut time) };
    time.tv_sec as u64 * 1_000_000_000 + time.tv_nsec as u64
}
