//! Lets an operation that is written for straight lines work on columns.

use super::{Batch, BatchMut};
use crate::engine::{Engine, Machine};
use crate::grid::{Grid, GridMut};
use crate::kernels::Kernels;
use crate::scratch::Scratch;
use crate::threads::Threads;

/// The most bytes that one task copies.
const TASK_BYTES: usize = 2 << 20;

/// Presents a chunk with its lines one after another: in place if they lie so, or else in a copy.
pub struct Straightener<T: Engine> {
    kernels: &'static dyn Kernels<T>,
    threads: &'static Threads,
    copy: Scratch<T>,
}

impl<T: Engine> Straightener<T> {
    pub fn new(machine: &Machine) -> Self {
        Self { kernels: T::kernels(machine), threads: machine.threads, copy: Scratch::default() }
    }

    pub fn read<'a, const MUT: bool>(&'a mut self, chunk: &'a Batch<'_, T, MUT>) -> &'a [T] {
        match chunk.straight() {
            Some(lines) => lines,
            None => self.copy(chunk),
        }
    }

    /// Always a copy.
    pub fn copy<const MUT: bool>(&mut self, chunk: &Batch<'_, T, MUT>) -> &mut [T] {
        let copy = self.copy.take(chunk.lines.keys());
        copy_lines(self.kernels, chunk, copy, self.threads);
        copy
    }

    /// Has `change` work on the lines of `chunk`, or on those of `source` in their place.
    pub fn update(
        &mut self,
        mut chunk: BatchMut<'_, T>,
        source: Option<Batch<'_, T>>,
        change: impl FnOnce(&mut [T]),
    ) {
        match (source, chunk.straight_mut()) {
            (Some(source), Some(lines)) => copy_lines(self.kernels, &source, lines, self.threads),
            (Some(source), None) => _ = self.copy(&source),
            (None, Some(_)) => {}
            (None, None) => _ = self.copy(&chunk),
        }
        self.write(&mut chunk, change);
    }

    /// Has `fill` set every item of the lines.
    pub fn write(&mut self, chunk: &mut BatchMut<'_, T>, fill: impl FnOnce(&mut [T])) {
        if let Some(lines) = chunk.straight_mut() {
            return fill(lines);
        }
        let (copy, columns) = (self.copy.take(chunk.lines.keys()), chunk.grid.columns());
        fill(copy);
        for rows in chunk.slabs() {
            let from = Grid::new(&copy[rows.start * columns..], columns, rows.len());
            transpose(self.kernels, from, chunk.grid.block_mut(rows, 0..columns));
        }
    }
}

fn copy_lines<T: Engine, const MUT: bool>(
    kernels: &dyn Kernels<T>,
    from: &Batch<'_, T, MUT>,
    to: &mut [T],
    threads: &Threads,
) {
    if let Some(lines) = from.straight() {
        return copy(lines, to, threads);
    }
    let columns = from.grid.columns();
    for rows in from.slabs() {
        let to = GridMut::new_mut(&mut to[rows.start * columns..], columns, rows.len());
        transpose(kernels, from.grid.block(rows, 0..columns), to);
    }
}

fn copy<T: Engine>(from: &[T], to: &mut [T], threads: &Threads) {
    if size_of_val(from) <= TASK_BYTES || threads.count() == 1 {
        return to.copy_from_slice(from);
    }
    let (from, to) = (from.split_at(to.len() / 2), to.split_at_mut(to.len() / 2));
    threads.join(|| copy(from.0, to.0, threads), || copy(from.1, to.1, threads));
}

fn transpose<T: Engine>(kernels: &dyn Kernels<T>, from: Grid<'_, T>, mut to: GridMut<'_, T>) {
    if (2..=from.rows().min(from.columns())).contains(&kernels.limits().lanes) {
        return kernels.transpose(from, to);
    }
    // In blocks that stay in the cache, with the long side in the inner loop.
    const BLOCK: usize = 256;
    let blocks = |len: usize| (0..len).step_by(BLOCK).map(move |at| at..len.min(at + BLOCK));
    if from.rows() >= from.columns() {
        for rows in blocks(from.rows()) {
            for column in 0..from.columns() {
                let to = &mut to.row_mut(column)[rows.clone()];
                to.iter_mut().zip(rows.clone()).for_each(|(to, row)| *to = from.row(row)[column]);
            }
        }
    } else {
        for columns in blocks(from.columns()) {
            for row in 0..from.rows() {
                let from = from.row(row)[columns.clone()].iter().zip(columns.clone());
                from.for_each(|(&from, column)| to.row_mut(column)[row] = from);
            }
        }
    }
}
