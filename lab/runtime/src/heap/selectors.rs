//! Evaluates selector thunks during a collection.
//!
//! Note [Selector thunks]
//! In `let (xs, ys) = span p list`, `ys` is a thunk that selects a field of the pair. While it waits it
//! would keep the pair, and so all of `xs`, alive. Once the pair is evaluated the selection runs no code
//! of the program, so the collector does it (Wadler, "Fixing some space leaks with a garbage collector"):
//!
//! ```text
//! [select 1 | pair]   pair = (xs, ys)      ==>      [0 | value of ys]        if ys is evaluated
//!                                                   [indirection | ys]       otherwise
//! ```
//!
//! A selector may match a nested pattern, such as `((xs, _), _)` or `(line : _)`; it is evaluated once every
//! part of that has been.
//!
//! Objects have no header, so a selector thunk is recognised by its code. Only a thunk that has not been
//! traced is changed, so no marked object comes to point at an unmarked one.

use std::slice;

use dictlab_abi::{
    ADDRESS_BITS, CELL_MARK, HOLE, MAX_SELECTOR_STEPS, Selector, SelectorStep, StepKind, THUNK_OPERAND,
};

use super::bitmap::Bits;
use super::blocks::{BLOCK_WORDS, Block, Contents};

/// How deep `fst (snd (fst ...))` is followed.
const MAX_NESTING: usize = 16;
/// The code of a thunk while its chain is followed, so that a cycle ends the chain.
const VISITING: u64 = 1;

/// The code, or 0 once it is evaluated; then the record, the target or the value.
type Thunk = [u64; 2];

/// The low bits of a constructor's word.
const TAG_MASK: u64 = 7;

type Steps = [SelectorStep; MAX_SELECTOR_STEPS];

#[derive(Default)]
pub struct Selectors {
    first_code: u64,
    /// By the distance of the code from `first_code`: an index in `steps`, or 0 for any other code. The
    /// first two entries of `steps` are unused, and the second stands for the indirection.
    indices: Vec<u16>,
    steps: Vec<Steps>,
    indirection: u64,
    /// The thunks of the chains that are being followed.
    path: Vec<*mut Thunk>,
}

impl Selectors {
    /// The program has no selector thunks, so marking need not look for any.
    pub fn is_empty(&self) -> bool {
        self.steps.len() <= 2
    }

    /// # Safety
    /// `table` is the library's table of selectors.
    pub unsafe fn read(table: *const usize, indirection: usize) -> Selectors {
        // SAFETY: the table is a count and that many entries.
        let entries: &[Selector] = unsafe { slice::from_raw_parts(table.add(1).cast(), *table) };
        let codes = entries.iter().map(|entry| entry.code).chain([indirection]);
        let (first_code, last_code) =
            codes.fold((usize::MAX, 0), |(low, high), code| (low.min(code), high.max(code)));
        let (mut indices, mut steps) = (vec![0; last_code - first_code + 1], vec![Steps::default(); 2]);
        indices[indirection - first_code] = 1;
        for (index, entry) in (2..=u16::MAX).zip(entries) {
            indices[entry.code - first_code] = index;
            steps.push(entry.steps);
        }
        Selectors {
            first_code: first_code as u64,
            indices,
            steps,
            indirection: indirection as u64,
            path: Vec::new(),
        }
    }

    #[inline]
    fn get_index(&self, code: u64) -> usize {
        self.indices.get(code.wrapping_sub(self.first_code) as usize).map_or(0, |&index| index.into())
    }

    #[inline]
    pub fn contains(&self, code: u64) -> bool {
        self.get_index(code) != 0
    }
}

/// What a word that stands for a thunk turns out to be.
enum Target {
    Value(u64),
    /// A selector or an indirection that has not been traced.
    Selector(*mut Thunk),
    Unevaluated,
}

/// A dead object can be traced, so every address that it holds is checked.
pub struct Evaluator<'a> {
    pub selectors: &'a mut Selectors,
    pub heap_start: usize,
    pub blocks: &'a [Block],
    pub marks: Bits<'a>,
}

impl Evaluator<'_> {
    /// # Safety
    /// `thunk` is a two-word object of the heap whose fields have not been traced.
    #[inline(never)]
    pub unsafe fn evaluate(&mut self, mut thunk: *mut Thunk, nesting: usize) {
        let (path_start, indirection) = (self.selectors.path.len(), self.selectors.indirection);
        let result = loop {
            // SAFETY: it is the caller's thunk, or one that `classify` has checked.
            let [code, operand] = unsafe { thunk.replace([VISITING, 0]) };
            let selected = match code == indirection {
                true => Some((StepKind::SelectLazy, operand)),
                false => self.select(self.selectors.steps[self.selectors.get_index(code)], operand, nesting),
            };
            let Some((kind, next)) = selected else {
                // SAFETY: as above.
                unsafe { thunk.write([code, operand]) };
                break [indirection, thunk as u64 | CELL_MARK];
            };
            self.selectors.path.push(thunk);
            match self.classify(next) {
                _ if kind == StepKind::SelectStrict => break [0, next],
                Target::Value(value) => break [0, value],
                Target::Selector(selector) => thunk = selector,
                Target::Unevaluated => break [indirection, next],
            }
        };
        // SAFETY: each was `thunk` above.
        self.selectors.path.drain(path_start..).for_each(|thunk| unsafe { thunk.write(result) });
    }

    /// The last step's kind and the field that it reads, if every match before it succeeds.
    fn select(&mut self, steps: Steps, operand: u64, nesting: usize) -> Option<(StepKind, u64)> {
        let mut records = [0u64; MAX_SELECTOR_STEPS];
        for (index, step) in steps.into_iter().enumerate() {
            let word = match step.parent_step {
                THUNK_OPERAND => operand,
                parent => {
                    self.read(records[usize::from(parent)].wrapping_add(8 * u64::from(step.field_index)))?
                }
            };
            if word == HOLE {
                return None;
            } else if step.kind != StepKind::Match {
                return Some((step.kind, word));
            }
            if let Target::Selector(inner) = self.classify(word)
                && nesting < MAX_NESTING
            {
                // SAFETY: `classify` has checked it.
                unsafe { self.evaluate(inner, nesting + 1) };
            }
            match self.classify(word) {
                Target::Value(value) if value & TAG_MASK == step.tag.into() => {
                    records[index] = value & !TAG_MASK
                }
                _ => return None,
            }
        }
        None
    }

    fn classify(&self, word: u64) -> Target {
        if word >> ADDRESS_BITS != CELL_MARK >> ADDRESS_BITS {
            return Target::Value(word);
        }
        let address = word ^ CELL_MARK;
        match (self.read(address), self.read(address + 8)) {
            (Some(0), Some(value)) => Target::Value(value),
            (Some(code), Some(_)) if self.selectors.contains(code) && self.is_untraced_pair(address) => {
                Target::Selector(address as *mut Thunk)
            }
            _ => Target::Unevaluated,
        }
    }

    /// `address` is in the heap.
    fn is_untraced_pair(&self, address: u64) -> bool {
        let index = (address as usize - self.heap_start) / 8;
        let block = &self.blocks[index / BLOCK_WORDS];
        (block.object_words, block.contents) == (2, Contents::Words)
            && block.starts_object(index % BLOCK_WORDS)
            && !self.marks.get(index)
    }

    /// The word at `address`, if that is in the heap.
    fn read(&self, address: u64) -> Option<u64> {
        let distance = (address as usize).wrapping_sub(self.heap_start);
        let is_in_heap = distance < 8 * BLOCK_WORDS * self.blocks.len() && distance.is_multiple_of(8);
        // SAFETY: every block of the table is committed.
        is_in_heap.then(|| unsafe { (address as *const u64).read() })
    }
}
