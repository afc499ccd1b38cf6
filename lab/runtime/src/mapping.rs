//! Memory straight from the operating system.

use std::io;
use std::ops::Range;

pub const HUGE_PAGE: usize = 2 << 20;

/// Reserved addresses, aligned to a huge page. They count against no memory limit until committed, and
/// take no memory until touched.
pub struct Mapping {
    whole: Range<usize>,
}

impl Mapping {
    pub fn reserve(bytes: usize) -> io::Result<Mapping> {
        let bytes = bytes.saturating_add(2 * HUGE_PAGE);
        let flags = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS | libc::MAP_NORESERVE;
        // SAFETY: a new anonymous mapping touches no other memory.
        let start = unsafe { libc::mmap(std::ptr::null_mut(), bytes, libc::PROT_NONE, flags, -1, 0) };
        if start == libc::MAP_FAILED {
            return Err(io::Error::last_os_error());
        }
        Ok(Mapping { whole: start as usize..start as usize + bytes })
    }

    pub fn start(&self) -> usize {
        self.whole.start.next_multiple_of(HUGE_PAGE)
    }

    /// Trades a coarser grain for far fewer page faults. The system is free to refuse.
    pub fn prefer_huge_pages(self) -> Mapping {
        // SAFETY: advice on our own mapping does not change its contents.
        unsafe { libc::madvise(self.whole.start as *mut _, self.whole.len(), libc::MADV_HUGEPAGE) };
        self
    }

    /// Makes a range of offsets usable. It starts on a page, and reads as zeros at first.
    pub fn commit(&self, offsets: Range<usize>) -> io::Result<()> {
        assert!(self.start() + offsets.end <= self.whole.end);
        let start = (self.start() + offsets.start) as *mut _;
        // SAFETY: the range lies inside our own mapping.
        match unsafe { libc::mprotect(start, offsets.len(), libc::PROT_READ | libc::PROT_WRITE) } {
            0 => Ok(()),
            _ => Err(io::Error::last_os_error()),
        }
    }
}

impl Drop for Mapping {
    fn drop(&mut self) {
        // SAFETY: the mapping is ours, and its owner is done with it.
        unsafe { libc::munmap(self.whole.start as *mut _, self.whole.len()) };
    }
}
