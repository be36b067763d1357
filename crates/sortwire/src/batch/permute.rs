//! Moves items of any type into the order that an argsort found.

#![allow(unsafe_code, reason = "moves items that cannot be copied")]

use core::mem::MaybeUninit;
use core::ptr;

use super::BatchMut;
use crate::scratch::out_of_memory;
use crate::threads::Threads;

/// The most items that one task moves.
const TASK: usize = 1 << 15;

/// An item's bytes, which are only moved about. No code of `T` runs on another thread, and the
/// bytes are back in their slice before its owner sees them again, so any `T` may cross threads.
#[repr(transparent)]
pub struct Opaque<T>(MaybeUninit<T>);

// SAFETY: see above.
unsafe impl<T> Send for Opaque<T> {}
// SAFETY: see above.
unsafe impl<T> Sync for Opaque<T> {}

impl<T> Opaque<T> {
    pub fn from_mut(items: &mut [T]) -> &mut [Self] {
        // SAFETY: the layout is the same. Only this module can make an `Opaque`, and it stores none
        // in a batch that it did not take from there.
        unsafe { &mut *(ptr::from_mut(items) as *mut [Self]) }
    }

    #[inline(always)]
    fn of(item: &T) -> Self {
        // SAFETY: a `MaybeUninit` may hold any bytes, and does not own them.
        Self(unsafe { ptr::from_ref(item).cast::<MaybeUninit<T>>().read() })
    }

    #[inline(always)]
    fn duplicate(&self) -> Self {
        // SAFETY: as in `of`.
        unsafe { ptr::read(self) }
    }
}

/// Holds the items of a chunk while they move. All are read before any is written over, so a panic
/// loses nothing.
pub struct Permuter<T>(Vec<Opaque<T>>);

impl<T> Default for Permuter<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Permuter<T> {
    /// Makes room to move `len` items.
    pub fn reserve(&mut self, len: usize) {
        self.0.clear();
        self.0.try_reserve_exact(len).unwrap_or_else(out_of_memory);
    }

    /// Gives place `i` the item that was at `indices[i]`, where both count line after line.
    ///
    /// # Safety
    ///
    /// The indices are a permutation that keeps each item in its line.
    pub unsafe fn permute(
        &mut self,
        chunk: &mut BatchMut<'_, T>,
        indices: &[i64],
        threads: &Threads,
    ) {
        if let Some(items) = chunk.straight_mut() {
            // SAFETY: the caller's promise.
            return unsafe { self.permute_slice(items, indices, threads) };
        }
        let columns = chunk.grid.columns();
        for rows in chunk.slabs() {
            let (first, len) = (rows.start * columns, rows.len());
            let mut slab = chunk.grid.block_mut(rows, 0..columns);
            self.reserve(len * columns);
            for place in 0..slab.rows() {
                self.0.extend((0..columns).map(|column| {
                    let start = first + column * len;
                    Opaque::of(&slab.row(indices[start + place] as usize - start)[column])
                }));
            }
            for (place, moved) in self.0.chunks_exact(columns).enumerate() {
                let row = Opaque::from_mut(slab.row_mut(place));
                row.iter_mut().zip(moved).for_each(|(item, moved)| *item = moved.duplicate());
            }
        }
    }

    /// [`permute`](Self::permute) for a slice.
    ///
    /// # Safety
    ///
    /// The same.
    pub unsafe fn permute_slice(&mut self, items: &mut [T], indices: &[i64], threads: &Threads) {
        assert!(indices.len() == items.len());
        self.reserve(items.len());
        let (moved, items) =
            (&mut self.0.spare_capacity_mut()[..items.len()], Opaque::from_mut(items));
        // SAFETY: the caller's promise.
        unsafe { gather(items, indices, moved, threads) };
        // SAFETY: `moved` holds each item once.
        unsafe { ptr::copy_nonoverlapping(moved.as_ptr().cast(), items.as_mut_ptr(), items.len()) };
    }
}

/// # Safety
///
/// Every index is within `items`.
#[inline(always)]
unsafe fn gather<T>(
    items: &[Opaque<T>],
    indices: &[i64],
    to: &mut [MaybeUninit<Opaque<T>>],
    threads: &Threads,
) {
    if to.len() > TASK {
        // SAFETY: the caller's promise.
        return unsafe { gather_in_halves(items, indices, to, threads) };
    }
    for (to, &index) in to.iter_mut().zip(indices) {
        // SAFETY: the caller's promise.
        to.write(unsafe { items.get_unchecked(index as usize) }.duplicate());
    }
}

/// # Safety
///
/// As for [`gather`].
unsafe fn gather_in_halves<T>(
    items: &[Opaque<T>],
    indices: &[i64],
    to: &mut [MaybeUninit<Opaque<T>>],
    threads: &Threads,
) {
    let (indices, to) = (indices.split_at(to.len() / 2), to.split_at_mut(to.len() / 2));
    // SAFETY: the caller's promise.
    let half = |indices: &[i64], to: &mut _| unsafe { gather(items, indices, to, threads) };
    threads.join(|| half(indices.0, to.0), || half(indices.1, to.1));
}
