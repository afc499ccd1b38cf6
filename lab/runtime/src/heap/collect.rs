//! One collection: gathers the roots, marks from them, and sorts the blocks by how full they are.

use std::mem;
use std::ops::Range;

use dictlab_abi::Cursor;

use super::blocks::{BLOCK_WORDS, CLASSES, Class, Use};
use super::frames::Live;
use super::mark::Marker;
use super::{Heap, get_addresses, read_clock};
use crate::stack;

/// With fewer old words than this, dead constants are not worth a search.
const MIN_OLD_WORDS_TO_FREE_CONSTANTS: usize = 1 << 16;

impl Heap {
    /// The stack is read from this frame up, so the collector's own frames, full of addresses, are not.
    #[inline(never)]
    pub fn collect(&mut self, major: bool) {
        let registers = stack::preserved_registers();
        self.collect_from([get_addresses(&registers), stack::pointer()..self.stack_top], major);
        std::hint::black_box(&registers);
    }

    #[inline(never)]
    fn collect_from(&mut self, [registers, stack]: [Range<usize>; 2], major: bool) {
        let started = read_clock(libc::CLOCK_MONOTONIC);
        self.totals = self.totals();
        self.handed_out = 0;
        for class in 0..CLASSES {
            *self.cursor(class) = Cursor::default();
            self.supplies[class].ahead = 0..0;
        }
        let mut revisit = mem::take(&mut self.revisit);
        revisit.iter().for_each(|&index| self.remembered.bits().clear_groups(index..index + 1));
        if major {
            revisit.clear();
            self.make_everything_young();
        }
        // A hole that is also updated would be listed once more at each collection.
        revisit.sort_unstable();
        revisit.dedup();

        let heap_start = self.blocks.start();
        let root_words = (stack.len() + self.roots.len()) / 8;
        let fields = revisit.iter().map(|index| heap_start + 8 * index).map(|field| field..field + 8);
        let mut constants = self.constants.as_mut().filter(|constants| {
            let is_worthwhile =
                self.pace.old > MIN_OLD_WORDS_TO_FREE_CONSTANTS + 4 * constants.get_graph_words();
            major && self.frees_constants && (is_worthwhile || self.pace.stress)
        });
        constants.iter_mut().for_each(|constants| constants.begin_collection());
        let mut marker = Marker {
            heap_start,
            blocks: &mut self.blocks.table,
            marks: self.marks.bits(),
            holes: &mut self.revisit,
            scratch: &mut self.scratch,
            selectors: &mut self.selectors,
            constants,
            marked: 0,
        };
        // SAFETY: these are the live part of the stack, the root area, and words of marked objects.
        let mut mark = |live| unsafe { marker.mark_live(live) };
        match &self.frames {
            // SAFETY: the stub through which built code called the runtime has noted its frame.
            Some(frames) => unsafe {
                for &newest in [(*self.state).newest_frame].iter().chain(&self.suspended_frames) {
                    frames.each_live(newest..stack.end, &mut mark);
                }
            },
            None => [registers, stack].into_iter().map(Live::Words).for_each(&mut mark),
        }
        let try_result = get_addresses(std::slice::from_ref(&self.try_result));
        let roots = [self.roots.clone(), try_result, get_addresses(&self.abandoned_thunks)];
        roots.into_iter().chain(fields).map(Live::Words).for_each(mark);
        marker.mark_constants(self.pace.stress);
        let marked = marker.marked;

        self.sort_young_blocks();
        self.pace.record(major, marked, root_words + self.revisit.len());
        self.totals.collections += 1;
        self.totals.collector_nanos += read_clock(libc::CLOCK_MONOTONIC) - started;
    }

    fn make_everything_young(&mut self) {
        self.young.append(&mut self.full);
        for supply in &mut self.supplies {
            self.young.append(&mut supply.sparse);
            self.young.append(&mut supply.crowded);
        }
        for &first in &self.young {
            if mem::take(&mut self.blocks.table[first].marked_words) != 0 {
                self.marks.bits().clear_groups(self.blocks.words(first));
            }
        }
    }

    fn sort_young_blocks(&mut self) {
        for first in self.young.drain(..) {
            let block = self.blocks.table[first];
            if block.marked_words == 0 {
                self.blocks.release(first);
            } else if block.used_for != Use::Small
                || block.marked_words + block.object_words.max(BLOCK_WORDS / 8) > BLOCK_WORDS
            {
                self.full.push(first);
            } else {
                let supply = &mut self.supplies[Class::of(block.object_words, block.contents).index];
                let is_sparse = block.marked_words <= 16 * block.object_words;
                if is_sparse { &mut supply.sparse } else { &mut supply.crowded }.push(first);
            }
        }
    }
}
