//! A matrix whose rows lie a fixed distance apart.
//!
//! Threads that work on neighbouring columns hold interleaved memory, which slices cannot express.

#![allow(unsafe_code, reason = "borrows that interleave")]

use core::marker::PhantomData;
use core::ops::Range;
use core::slice;

use crate::prefetch::Ahead;

/// Borrows `rows` slices of `columns` items, exclusively if `MUT`. They do not overlap.
pub struct Grid<'a, T, const MUT: bool = false> {
    start: *mut T,
    rows: usize,
    columns: usize,
    stride: usize,
    borrow: PhantomData<&'a T>,
}

pub type GridMut<'a, T> = Grid<'a, T, true>;

// SAFETY: it stands for some `&[T]`.
unsafe impl<T: Sync> Send for Grid<'_, T> {}
// SAFETY: it stands for some `&mut [T]`.
unsafe impl<T: Send> Send for GridMut<'_, T> {}

impl<'a, T> Grid<'a, T> {
    /// The whole rows at the start of `items`.
    #[inline(always)]
    pub fn new(items: &'a [T], rows: usize, columns: usize) -> Self {
        Self::over(core::ptr::from_ref(items).cast_mut(), rows, columns)
    }
}

impl<'a, T> GridMut<'a, T> {
    #[inline(always)]
    pub fn new_mut(items: &'a mut [T], rows: usize, columns: usize) -> Self {
        Self::over(items, rows, columns)
    }

    #[inline(always)]
    pub fn row_mut(&mut self, row: usize) -> &mut [T] {
        // SAFETY: a row of this exclusive borrow.
        unsafe { slice::from_raw_parts_mut(self.row_start(row), self.columns) }
    }

    #[inline(always)]
    pub fn block_mut(&mut self, rows: Range<usize>, columns: Range<usize>) -> GridMut<'_, T> {
        self.part(rows, columns)
    }

    /// All the items, if there is no gap between rows.
    #[inline(always)]
    pub fn as_mut_slice(&mut self) -> Option<&mut [T]> {
        let len = self.as_slice()?.len();
        // SAFETY: exactly the rows of this exclusive borrow.
        Some(unsafe { slice::from_raw_parts_mut(self.start, len) })
    }
}

impl<T, const MUT: bool> Grid<'_, T, MUT> {
    #[inline(always)]
    fn over(items: *mut [T], rows: usize, columns: usize) -> Self {
        assert!(rows.checked_mul(columns).is_some_and(|len| len <= items.len()));
        Self { start: items.cast(), rows, columns, stride: columns, borrow: PhantomData }
    }

    #[inline(always)]
    pub fn rows(&self) -> usize {
        self.rows
    }

    #[inline(always)]
    pub fn columns(&self) -> usize {
        self.columns
    }

    #[inline(always)]
    pub fn row(&self, row: usize) -> &[T] {
        // SAFETY: a row of this borrow.
        unsafe { slice::from_raw_parts(self.row_start(row), self.columns) }
    }

    #[inline(always)]
    pub fn block(&self, rows: Range<usize>, columns: Range<usize>) -> Grid<'_, T> {
        self.part(rows, columns)
    }

    /// All the items, if there is no gap between rows.
    #[inline(always)]
    pub fn as_slice(&self) -> Option<&[T]> {
        // SAFETY: with no gaps, that is exactly the rows of this borrow.
        let all = || unsafe { slice::from_raw_parts(self.start, self.rows * self.columns) };
        (self.stride == self.columns || self.rows <= 1).then(all)
    }

    #[inline(always)]
    pub fn split_rows(self, row: usize) -> (Self, Self) {
        (self.part(0..row, 0..self.columns), self.part(row..self.rows, 0..self.columns))
    }

    #[inline(always)]
    pub fn split_columns(self, column: usize) -> (Self, Self) {
        (self.part(0..self.rows, 0..column), self.part(0..self.rows, column..self.columns))
    }

    /// The memory of a like grid that follows this one: to its right, or else below.
    pub fn ahead(&self) -> Ahead {
        match self.as_slice() {
            Some(items) => Ahead::after(items),
            None => Ahead::beside(self.row(0), self.rows, self.stride),
        }
    }

    #[inline(always)]
    fn row_start(&self, row: usize) -> *mut T {
        assert!(row < self.rows);
        self.start.wrapping_add(row * self.stride)
    }

    /// The callers choose the lifetime and the access, so that no item is borrowed twice.
    #[inline(always)]
    fn part<'b, const PART_MUT: bool>(
        &self,
        rows: Range<usize>,
        columns: Range<usize>,
    ) -> Grid<'b, T, PART_MUT> {
        assert!(rows.start <= rows.end && rows.end <= self.rows);
        assert!(columns.start <= columns.end && columns.end <= self.columns);
        Grid {
            start: self.start.wrapping_add(rows.start * self.stride + columns.start),
            rows: rows.end - rows.start,
            columns: columns.end - columns.start,
            stride: self.stride,
            borrow: PhantomData,
        }
    }
}
