//! Borrowed array memory, and the ways to get a slice of it.

#![allow(unsafe_code, reason = "memory that NumPy owns")]

use std::marker::PhantomData;
use std::ops::Range;
use std::slice;

use bytemuck::Pod;
use smallvec::SmallVec;
use sortwire_host::Workers;

use super::copy::{self, Direction};

#[derive(Clone, Copy, PartialEq)]
pub struct Dim {
    pub len: usize,
    /// In bytes.
    pub stride: isize,
}

pub type Dims = SmallVec<[Dim; 4]>;

/// How an item in memory stands for a key.
#[derive(Clone, Copy, PartialEq)]
pub struct Encoding {
    pub size: usize,
    /// Its bytes are in the other order.
    pub swapped: bool,
    /// It is one more than its key. That makes NaT, the least `i64`, the largest key.
    pub offset: bool,
}

/// Items that may be read, and written if it is `writable`. Other threads may change them at any time,
/// which the library's memory safety does not depend on.
#[derive(Clone)]
pub struct View<'a> {
    pub(super) start: *mut u8,
    /// In the order in which the library gets them.
    pub(super) dims: Dims,
    /// Which of them make up a line.
    pub(super) line: Range<usize>,
    pub(super) encoding: Encoding,
    writable: bool,
    array: PhantomData<&'a [u8]>,
}

// SAFETY: the items are plain numbers, which need no interpreter.
unsafe impl Send for View<'_> {}

/// Memory for the items of a view that is no slice.
#[derive(Default)]
pub struct Buffer(Vec<u64>);

impl Buffer {
    fn take<T: Pod>(&mut self, len: usize) -> &mut [T] {
        let words = (len * size_of::<T>()).div_ceil(size_of::<u64>());
        if self.0.len() < words {
            self.0 = Vec::new();
            self.0 = bytemuck::try_zeroed_vec(words)
                .unwrap_or_else(|()| std::panic::panic_any(sortwire::OUT_OF_MEMORY));
        }
        &mut bytemuck::cast_slice_mut(&mut self.0)[..len]
    }
}

impl View<'_> {
    /// All of the items, as one line.
    ///
    /// # Safety
    ///
    /// For as long as the view and its parts live, every item that `dims` reach from `start` is a number
    /// that may be read, and written if it is `writable`.
    pub unsafe fn new(start: *mut u8, dims: Dims, encoding: Encoding, writable: bool) -> Self {
        Self { start, line: 0..dims.len(), dims, encoding, writable, array: PhantomData }
    }

    pub fn ndim(&self) -> usize {
        self.dims.len()
    }

    pub fn len(&self) -> usize {
        count(&self.dims)
    }

    pub fn bytes(&self) -> usize {
        self.len() * self.encoding.size
    }

    /// The number of slabs, the length of a line, and the number of lines in a slab.
    pub fn shape(&self) -> [usize; 3] {
        let Range { start, end } = self.line;
        [&self.dims[..start], &self.dims[start..end], &self.dims[end..]].map(count)
    }

    /// Whether the library can work on the memory itself.
    pub fn is_slice(&self) -> bool {
        !self.encoding.swapped && !self.encoding.offset && self.is_packed()
    }

    /// Whether the items lie in order, aligned and without gaps.
    fn is_packed(&self) -> bool {
        let size = self.encoding.size;
        let follow = |bytes: usize, dim: &Dim| {
            (dim.len == 1 || dim.stride == bytes as isize).then_some(bytes * dim.len)
        };
        self.start.addr() & (size - 1) == 0 && self.dims.iter().try_rfold(size, follow).is_some()
    }

    /// Whether both stand for the same keys in the same memory.
    pub fn is(&self, other: &Self) -> bool {
        (self.start, &self.dims, self.encoding) == (other.start, &other.dims, other.encoding)
    }

    pub fn split(self, dim: usize, at: usize) -> (Self, Self) {
        let Dim { len, stride } = self.dims[dim];
        let (mut front, mut back) = (self.clone(), self);
        front.dims[dim].len = at;
        back.dims[dim].len = len.checked_sub(at).expect("a place within the dimension");
        back.start = back.start.wrapping_offset(stride.wrapping_mul(at as isize));
        (front, back)
    }

    /// The keys, in place or in a copy.
    pub fn read<'b, T: Pod>(&'b self, buffer: &'b mut Buffer, workers: Workers) -> &'b [T] {
        if self.is_slice() {
            // SAFETY: the items are packed, and may be read.
            return unsafe { slice::from_raw_parts(self.first(), self.len()) };
        }
        let keys = buffer.take(self.len());
        self.copy_to(keys, workers);
        keys
    }

    pub fn copy_to<T: Pod>(&self, keys: &mut [T], workers: Workers) {
        assert!(keys.len() == self.len() && size_of::<T>() == self.encoding.size);
        // SAFETY: there is a key for each item.
        unsafe { copy::copy(self, keys.as_mut_ptr().cast(), Direction::Gather, workers) };
    }

    /// Has `fill` set every key. If it fails before it changes one, no item changes.
    pub fn write<T: Pod, E>(
        &mut self,
        buffer: &mut Buffer,
        workers: Workers,
        fill: impl FnOnce(&mut [T]) -> Result<(), E>,
    ) -> Result<(), E> {
        let keys = if self.is_packed() {
            assert!(self.writable);
            // SAFETY: the items are packed, and may be written.
            unsafe { slice::from_raw_parts_mut(self.first(), self.len()) }
        } else {
            buffer.take(self.len())
        };
        fill(keys)?;
        if !self.is_slice() {
            self.copy_from(keys, workers);
        }
        Ok(())
    }

    /// Has `change` work on the keys. Even if it panics, the items keep their encoding.
    pub fn update<T: Pod, E>(
        &mut self,
        buffer: &mut Buffer,
        workers: Workers,
        change: impl FnOnce(&mut [T]) -> Result<(), E>,
    ) -> Result<(), E> {
        if self.is_slice() {
            return self.write(buffer, workers, change);
        }
        let keys = buffer.take(self.len());
        self.copy_to(keys, workers);
        change(keys)?;
        self.copy_from(keys, workers);
        Ok(())
    }

    /// `keys` may be the items' own memory.
    fn copy_from<T: Pod>(&mut self, keys: *mut [T], workers: Workers) {
        assert!(self.writable && keys.len() == self.len() && size_of::<T>() == self.encoding.size);
        // SAFETY: there is a key for each item, and the items may be written.
        unsafe { copy::copy(self, keys.cast(), Direction::Scatter, workers) };
    }

    fn first<T: Pod>(&self) -> *mut T {
        assert!(size_of::<T>() == self.encoding.size);
        if self.len() == 0 { std::ptr::dangling_mut() } else { self.start.cast() }
    }
}

pub(super) fn count(dims: &[Dim]) -> usize {
    dims.iter().map(|dim| dim.len).product()
}
