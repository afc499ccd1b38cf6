//! Packed byte arrays: see Note [Byte arrays] in the ABI. The library checks every range.

use std::slice;

use crate::heap::Contents;
use crate::running::serve;

/// Only this module makes one, so it is always the address of a live array.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Bytes(*mut u64);

impl Bytes {
    pub fn from_slice(data: &[u8]) -> Bytes {
        let mut bytes = allocate(data.len());
        bytes.get_range_mut(0, data.len()).copy_from_slice(data);
        bytes
    }

    fn get_address(self, offset: usize) -> *mut u8 {
        self.0.wrapping_add(1).cast::<u8>().wrapping_add(offset)
    }

    pub fn get_range(&self, offset: usize, count: usize) -> &[u8] {
        // SAFETY: the library passes only ranges inside the array.
        unsafe { slice::from_raw_parts(self.get_address(offset), count) }
    }

    pub fn get_range_mut(&mut self, offset: usize, count: usize) -> &mut [u8] {
        // SAFETY: as for `get_range`, and built code does not run while the runtime does.
        unsafe { slice::from_raw_parts_mut(self.get_address(offset), count) }
    }
}

pub extern "C" fn allocate(length: usize) -> Bytes {
    let words = length.div_ceil(8);
    let object = serve(|running| running.heap.allocate(1 + words, Contents::Limbs));
    // SAFETY: the object is new and that long.
    unsafe {
        object.write(length as u64);
        object.add(1).write_bytes(0, words);
    }
    Bytes(object)
}

pub extern "C" fn copy(
    source: Bytes,
    source_offset: usize,
    target: Bytes,
    target_offset: usize,
    count: usize,
) {
    // SAFETY: the library passes only ranges inside the arrays. They may overlap.
    unsafe { source.get_address(source_offset).copy_to(target.get_address(target_offset), count) };
}

pub extern "C" fn compare(a: Bytes, a_offset: usize, b: Bytes, b_offset: usize, count: usize) -> i64 {
    a.get_range(a_offset, count).cmp(b.get_range(b_offset, count)) as i64
}

pub extern "C" fn fill(mut bytes: Bytes, offset: usize, count: usize, byte: u64) {
    bytes.get_range_mut(offset, count).fill(byte as u8);
}

pub extern "C" fn find(bytes: Bytes, offset: usize, count: usize, byte: u64) -> i64 {
    // SAFETY: the library passes only ranges inside the array.
    let found = unsafe { libc::memchr(bytes.get_address(offset).cast(), (byte as u8).into(), count) };
    if found.is_null() { -1 } else { (found.addr() - bytes.get_address(0).addr()) as i64 }
}
