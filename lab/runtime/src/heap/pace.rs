//! When to collect, and whether to collect everything. All sizes are in words.

const MB: usize = (1 << 20) / 8;

/// Fits a core's own cache.
const MIN_NURSERY: usize = MB / 2;
const MAX_NURSERY: usize = 32 * MB;

/// Memory that is not worth any work to save.
const SLACK: usize = 16 * MB;

/// What is allocated between collections under stress, and the most that a cursor is then given.
pub const STRESS_WORDS: usize = 32;

pub struct Pace {
    pub stress: bool,
    capacity: usize,
    nursery: usize,
    /// What may be allocated before the next collection.
    pub budget: usize,
    /// What the last major collection found alive.
    live: usize,
    /// That, and all that has survived a collection since.
    pub old: usize,
    /// How many times `live` there may be before the next major collection.
    growth: usize,
    minors_in_a_row: usize,
    /// What major collections may mark in place of minor ones, before a minor one is tried again.
    credit: usize,
    /// What has been allocated since the last major collection.
    allocated: usize,
}

impl Pace {
    pub fn new(capacity: usize, stress: bool) -> Pace {
        let mut pace = Pace {
            stress,
            capacity,
            nursery: MIN_NURSERY,
            budget: 0,
            live: 0,
            old: 0,
            growth: 2,
            minors_in_a_row: 0,
            credit: 0,
            allocated: 0,
        };
        pace.set_budget(0);
        pace
    }

    /// With little alive, a major collection costs no more than a minor one. It can cost far less in a
    /// lazy program, where one dead old thunk promotes every cell that was made after it.
    fn major_is_as_cheap(&self) -> bool {
        self.live <= (self.nursery / 64).max(self.credit / 8)
    }

    /// Dead old objects cut the free memory into short runs, which slow allocation down.
    fn can_afford_to_tidy(&self) -> bool {
        self.old > 2 * self.live && self.allocated > 32 * self.live + 8 * self.old
    }

    pub fn wants_major(&self) -> bool {
        if self.stress {
            // Marking a large heap that often would take minutes.
            return self.minors_in_a_row >= (self.live / 4096).clamp(4, 32);
        }
        self.major_is_as_cheap()
            || self.can_afford_to_tidy()
            || self.old > self.growth * self.live + SLACK.min(self.capacity / 8)
    }

    /// Takes note of a collection that marked `marked` words and had to read `roots`.
    pub fn record(&mut self, major: bool, marked: usize, roots: usize) {
        // A larger nursery leaves the cache, but gives objects longer to die.
        if !major || self.major_is_as_cheap() {
            if marked > self.nursery / 32 {
                self.nursery = MAX_NURSERY.min(self.nursery * 2);
            } else if marked < self.nursery / 256 {
                self.nursery = MIN_NURSERY.max(self.nursery / 2);
            }
        }
        if major {
            self.credit = self.credit.saturating_sub(marked);
            // A heap that had no garbage is being built, and is best left alone for longer.
            self.growth = if marked >= self.old { 3 } else { 2 };
            (self.live, self.old, self.minors_in_a_row, self.allocated) = (marked, marked, 0, 0);
        } else {
            self.old += marked;
            self.credit = 4 * marked;
            self.minors_in_a_row += 1;
            self.allocated += self.budget;
        }
        self.set_budget(roots);
    }

    /// Every collection reads the whole stack. Allocating more than that between two of them keeps deep
    /// recursion linear.
    fn set_budget(&mut self, roots: usize) {
        self.budget = if self.stress {
            STRESS_WORDS + (roots + self.old) / 32
        } else {
            self.nursery.min(self.capacity / 4).max(2 * roots).max(self.old / 64)
        };
    }

    /// Past this much memory in use, gaps between old objects are filled before the heap grows.
    pub fn allowance(&self) -> usize {
        if self.stress { 0 } else { self.old + self.old / 2 + self.budget + SLACK }
    }

    /// Whether the heap is so full that the program would do little but collect.
    pub fn is_hopeless(&self) -> bool {
        self.live > self.capacity - self.capacity / 8
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How many of 100 collections are major, when a minor one marks `promoted` after a first of 32 MB.
    fn majors(live: usize, promoted: usize) -> usize {
        let mut pace = Pace::new(2048 * MB, false);
        pace.record(false, 32 * MB, 0);
        let mut collect = || {
            let major = pace.wants_major();
            pace.record(major, if major { live } else { promoted }, 0);
            major
        };
        (0..100).filter(|_| collect()).count()
    }

    #[test]
    fn major_collections_replace_minor_ones_only_while_they_mark_less() {
        assert!(majors(MB, 10 * MB) >= 95);
        assert!(majors(15 * MB, 0) <= 2);
    }
}
