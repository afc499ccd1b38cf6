//! Finds the words of the stack that a lazy program still needs: see Note [Stale words].
//!
//! LLVM's table (https://llvm.org/docs/StackMaps.html, version 3) gives, for each return address, the
//! size of the frame and the places in it. So each frame leads to the next.

use std::ops::Range;

struct Site {
    return_address: usize,
    /// Without the return address. A frame that is aligned at run time has none.
    frame_bytes: Option<usize>,
    /// The code that follows the call: see Note [Dead constants].
    node: usize,
    /// Its entries in `Frames::places`.
    places: Range<usize>,
}

/// What a frame keeps alive.
pub enum Live {
    Words(Range<usize>),
    /// A node of Note [Dead constants].
    Code(usize),
    /// The frame is not described, so any code may follow.
    AllCode,
}

pub struct Frames {
    /// Holds all the built code.
    library: Range<usize>,
    /// In order of address.
    sites: Vec<Site>,
    /// Offsets from the stack pointer.
    places: Vec<Range<usize>>,
}

struct Reader(*const u8);

impl Reader {
    /// # Safety
    /// The table has a `T` next.
    unsafe fn next<T>(&mut self) -> T {
        let at = self.0.cast::<T>();
        self.0 = self.0.wrapping_add(size_of::<T>());
        // SAFETY: the caller vouches for it.
        unsafe { at.read_unaligned() }
    }

    fn skip_and_align(&mut self, bytes: usize) {
        self.0 = self.0.map_addr(|address| (address + bytes).next_multiple_of(8));
    }
}

#[repr(C)]
struct Location {
    kind: u8,
    _size_and_register: [u16; 3],
    offset: i32,
}

impl Location {
    const SPILLED: u8 = 3;

    fn bytes(&self, count: usize) -> Range<usize> {
        self.offset as usize..(self.offset as usize).wrapping_add(count)
    }
}

/// After three entries of LLVM's own and the site's node come the number of locals, the offset and size of
/// each, and the words.
fn places_among(locations: &[Location]) -> impl Iterator<Item = Range<usize>> {
    let (locals, words) = locations[5..].split_at(2 * locations[4].offset as usize);
    let locals = locals.chunks(2).map(|local| local[0].bytes(local[1].offset as usize));
    locals.chain(words.iter().filter(|word| word.kind == Location::SPILLED).map(|word| word.bytes(8)))
}

impl Frames {
    /// # Safety
    /// `table` is LLVM's table, in a library that starts at `library_start` and has its code before it.
    pub unsafe fn read(library_start: usize, table: *const u8) -> Frames {
        let (mut sites, mut places, mut reader) = (Vec::new(), Vec::new(), Reader(table));
        // SAFETY: this follows the table's format.
        unsafe {
            let [_version, functions, constants, _sites] = reader.next::<[u32; 4]>();
            let functions: Vec<[usize; 3]> = (0..functions).map(|_| reader.next()).collect();
            reader.skip_and_align(8 * constants as usize);
            for [function, frame_bytes, count] in functions {
                for _ in 0..count {
                    let (_id, offset, [_, locations]) =
                        (reader.next::<u64>(), reader.next::<u32>(), reader.next::<[u16; 2]>());
                    let locations: Vec<Location> = (0..locations).map(|_| reader.next()).collect();
                    reader.skip_and_align(0);
                    let [_, registers] = reader.next::<[u16; 2]>();
                    reader.skip_and_align(4 * usize::from(registers));

                    let first = places.len();
                    places.extend(places_among(&locations));
                    sites.push(Site {
                        return_address: function + offset as usize,
                        frame_bytes: Some(frame_bytes).filter(|&bytes| bytes != usize::MAX),
                        node: locations[3].offset as usize,
                        places: first..places.len(),
                    });
                }
            }
        }
        sites.sort_unstable_by_key(|site| site.return_address);
        Frames { library: library_start..table as usize, sites, places }
    }

    /// Visits the needed words of `stack`. From a frame that is not described, that is all the rest.
    ///
    /// # Safety
    /// `stack` starts with the return address of a call from this library, which has not returned.
    pub unsafe fn each_live(&self, mut stack: Range<usize>, mut visit: impl FnMut(Live)) {
        loop {
            // SAFETY: a return address lies above each frame.
            let return_address = unsafe { (stack.start as *const usize).read() };
            if !self.library.contains(&return_address) {
                return;
            }
            let found = self.sites.binary_search_by_key(&return_address, |site| site.return_address);
            let Ok(Site { frame_bytes: Some(bytes), places, node, .. }) =
                found.map(|index| &self.sites[index])
            else {
                visit(Live::AllCode);
                return visit(Live::Words(stack));
            };
            visit(Live::Code(*node));
            let frame = stack.start + 8;
            self.places[places.clone()]
                .iter()
                .for_each(|place| visit(Live::Words(frame + place.start..frame + place.end)));
            stack.start = frame + bytes;
        }
    }
}
