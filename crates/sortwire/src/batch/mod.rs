//! A slice with its shape, and how work on it is cut into chunks.
//!
//! An array whose lines run along one axis is a stack of *slabs*, each a matrix with a line in each
//! column. Rows and segments are the case of one column, so one picture covers every shape.
//!
//! ```text
//! rows     columns     the middle axis
//!  a        a b c        a b c
//!  a        a b c        a b c
//!  b        a b c        d e f
//!  b        a b c        d e f
//! ```

mod chunks;
mod permute;
mod straighten;

pub use chunks::{ChunkSize, for_each_chunk};
pub use permute::{Opaque, Permuter};
pub use straighten::Straightener;

use crate::grid::{Grid, GridMut};
use crate::lines::Lines;

/// A shape that has been checked against its slice.
#[derive(Clone, Copy)]
pub struct Layout<'a> {
    /// The keys before the first line.
    pub start: usize,
    /// The lines as they would lie one after another: slab by slab, and column by column.
    pub lines: Lines<'a>,
    /// The width of a slab. It is at least 1.
    pub columns: usize,
}

impl<'a> Layout<'a> {
    #[inline]
    pub fn whole(len: usize) -> Self {
        Self::of_axis(1, len, 1)
    }

    /// The middle axis of an array of `outer` by `len` by `inner`.
    #[inline]
    pub fn of_axis(outer: usize, len: usize, inner: usize) -> Self {
        let lines = Lines::Rows { count: outer * inner, width: len };
        Self { start: 0, lines, columns: inner.max(1) }
    }

    #[inline]
    pub fn is_whole(self, len: usize) -> bool {
        self.lines.count() == 1 && self.lines.keys() == len
    }

    /// The keys before the first line and after the last, in a slice of `len`.
    pub fn outside(self, len: usize) -> [core::ops::Range<usize>; 2] {
        [0..self.start, self.start + self.lines.keys()..len]
    }

    /// The layout of a result that has `len` items for each line.
    pub fn with_len(self, len: usize) -> Layout<'static> {
        let lines = Lines::Rows { count: self.lines.count(), width: len };
        Layout { start: 0, lines, columns: self.columns }
    }

    pub fn read<T>(self, items: &'a [T]) -> Batch<'a, T> {
        let grid = Grid::new(&items[self.start..], self.rows(), self.columns);
        Batch { grid, lines: self.lines }
    }

    pub fn write<T>(self, items: &'a mut [T]) -> BatchMut<'a, T> {
        let grid = GridMut::new_mut(&mut items[self.start..], self.rows(), self.columns);
        Batch { grid, lines: self.lines }
    }

    fn rows(self) -> usize {
        if self.columns == 1 { self.lines.keys() } else { self.lines.keys() / self.columns }
    }
}

/// Some whole slabs, or some columns of one.
pub struct Batch<'a, T, const MUT: bool = false> {
    pub grid: Grid<'a, T, MUT>,
    pub lines: Lines<'a>,
}

pub type BatchMut<'a, T> = Batch<'a, T, true>;

impl<T, const MUT: bool> Batch<'_, T, MUT> {
    /// Whether the lines lie one after another in memory.
    pub fn is_straight(&self) -> bool {
        self.straight().is_some()
    }

    /// The lines, if they lie so.
    pub fn straight(&self) -> Option<&[T]> {
        self.grid.as_slice().filter(|_| self.grid.columns() == 1)
    }

    /// The rows of each slab, if the lines are equally long.
    pub fn slabs(&self) -> impl Iterator<Item = core::ops::Range<usize>> + use<T, MUT> {
        let len = self.lines.longest();
        (0..self.lines.count() / self.grid.columns()).map(move |slab| slab * len..(slab + 1) * len)
    }

    /// Fills `to` with a function of each item, line after line.
    pub fn map_into<U>(&self, to: &mut [U], function: impl Fn(&T) -> U) {
        if let Some(items) = self.straight() {
            return to.iter_mut().zip(items).for_each(|(to, item)| *to = function(item));
        }
        for rows in self.slabs() {
            let (to, len) = (&mut to[rows.start * self.grid.columns()..], rows.len());
            for (place, row) in rows.enumerate() {
                let column = to[place..].iter_mut().step_by(len);
                column.zip(self.grid.row(row)).for_each(|(to, item)| *to = function(item));
            }
        }
    }

    fn has_several_slabs(&self) -> bool {
        self.lines.count() > self.grid.columns()
    }

    /// Between slabs if there are several.
    fn split_at(self, line: usize) -> (Self, Self) {
        let (lines, columns) = (self.lines.split_at(line), self.grid.columns());
        let grids = if !self.has_several_slabs() {
            self.grid.split_columns(line)
        } else if columns == 1 {
            self.grid.split_rows(lines.0.keys())
        } else {
            self.grid.split_rows(lines.0.keys() / columns)
        };
        (Self { grid: grids.0, lines: lines.0 }, Self { grid: grids.1, lines: lines.1 })
    }
}

impl<T> BatchMut<'_, T> {
    pub fn straight_mut(&mut self) -> Option<&mut [T]> {
        let columns = self.grid.columns();
        self.grid.as_mut_slice().filter(|_| columns == 1)
    }
}
