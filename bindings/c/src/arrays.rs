//! Turns C's pointers and lengths into slices, after checking all that can be checked.

#![allow(unsafe_code, reason = "makes slices of the caller's memory")]

use std::ptr::NonNull;
use std::slice;

use crate::status::{Failed, Outcome, Status};

/// Top-k has the most: offsets, keys, values and indices.
const MAX_ARRAYS: usize = 4;

/// The memory that one call has taken so far. It keeps a mutable slice from overlapping any other.
#[derive(Default)]
pub struct Arrays {
    taken: [Span; MAX_ARRAYS],
    count: usize,
}

#[derive(Clone, Copy, Default)]
struct Span {
    name: &'static str,
    start: usize,
    end: usize,
    is_written: bool,
}

impl Span {
    #[inline]
    fn conflicts_with(&self, other: &Self) -> bool {
        (self.is_written || other.is_written) && self.start < other.end && other.start < self.end
    }
}

impl Arrays {
    /// The argument called `name`, which the call only reads.
    ///
    /// # Safety
    ///
    /// Unless the checks refuse it, `start` points to `len` items that last for `'a`. Other slices
    /// of them come only from `self`.
    #[inline]
    pub unsafe fn read<'a, T>(
        &mut self,
        name: &'static str,
        start: *const T,
        len: usize,
    ) -> Outcome<&'a [T]> {
        let start = self.take(name, start.cast_mut(), len, false)?;
        // SAFETY: the caller's promise, and `take` has checked the rest.
        Ok(unsafe { slice::from_raw_parts(start.as_ptr(), len) })
    }

    /// The argument called `name`, which the call writes.
    ///
    /// # Safety
    ///
    /// As for [`read`](Self::read), and the items are writable.
    #[inline]
    pub unsafe fn write<'a, T>(
        &mut self,
        name: &'static str,
        start: *mut T,
        len: usize,
    ) -> Outcome<&'a mut [T]> {
        let start = self.take(name, start, len, true)?;
        // SAFETY: the caller's promise, and `take` has checked the rest.
        Ok(unsafe { slice::from_raw_parts_mut(start.as_ptr(), len) })
    }

    #[inline(always)]
    fn take<T>(
        &mut self,
        name: &'static str,
        start: *mut T,
        len: usize,
        is_written: bool,
    ) -> Outcome<NonNull<T>> {
        if len == 0 {
            return Ok(NonNull::dangling());
        }
        let first = check_pointer(name, start)?;
        let bytes = len.checked_mul(size_of::<T>()).filter(|&bytes| bytes <= isize::MAX as usize);
        let Some(end) = bytes.and_then(|bytes| start.addr().checked_add(bytes)) else {
            return Err(too_large(name));
        };
        let span = Span { name, start: start.addr(), end, is_written };
        if let Some(other) = self.taken[..self.count].iter().find(|it| it.conflicts_with(&span)) {
            return Err(overlap(name, other.name));
        }
        self.taken[self.count] = span;
        self.count += 1;
        Ok(first)
    }
}

#[inline(always)]
pub fn check_pointer<T>(name: &str, pointer: *mut T) -> Outcome<NonNull<T>> {
    match NonNull::new(pointer) {
        Some(pointer) if pointer.is_aligned() => Ok(pointer),
        Some(_) => Err(misaligned(name, align_of::<T>())),
        None => Err(null(name)),
    }
}

// The messages are built out of line, so that a short sort sets up no arguments for them.

#[cold]
fn null(name: &str) -> Failed {
    Status::ErrorPointer.because(format_args!("`{name}` is NULL, but its length is not 0"))
}

#[cold]
fn misaligned(name: &str, alignment: usize) -> Failed {
    Status::ErrorPointer.because(format_args!("`{name}` is not aligned to {alignment} bytes"))
}

#[cold]
fn too_large(name: &str) -> Failed {
    Status::ErrorSize.because(format_args!("`{name}` would be larger than memory can be"))
}

#[cold]
fn overlap(name: &str, other: &str) -> Failed {
    Status::ErrorOverlap.because(format_args!("`{name}` overlaps `{other}`"))
}
