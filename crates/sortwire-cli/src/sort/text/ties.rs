//! Orders the items whose `f64` keys tie though their cells do not: numbers that round alike, and
//! empty cells, which go after NaN.

use std::cmp::Reverse;

use rayon::prelude::*;
use sortwire::Order;
use sortwire_io::text::{Document, Exact, Items, Span};
use sortwire_io::{Result, memory};

use crate::sort::lines::Lines;
use crate::sort::transpose::{transpose, transpose_into};

/// Runs are collected this many at a time for the threads to settle, so that their list is small.
const BATCH: usize = 1 << 16;

/// A thread takes runs of about this many items at a time, and fetches their text together.
const FETCH: usize = 512;

pub struct Ties<'a> {
    pub document: &'a Document<'a>,
    /// Where lines were cut short, the keys must still be in input order.
    pub items: &'a Items,
    pub lines: &'a Lines<'a>,
    pub order: Order,
}

/// Neighbours in one line of the result, whose keys tie.
struct Run<'a> {
    line: usize,
    key: f64,
    indices: &'a mut [usize],
    /// Whether the line was cut short here, so that items which were left out may tie too.
    is_cut: bool,
}

impl Ties<'_> {
    /// Corrects `indices`, whose keys are `sorted`. Both are laid out as `result`.
    pub fn settle(&self, result: &Lines, sorted: &[f64], indices: &mut [usize]) -> Result<()> {
        let width = result.stride();
        if width == 1 || sorted.is_empty() {
            return self.settle_rows(result, sorted, indices);
        }
        let height = result.len(0);
        let has_run = |(&a, &b): (&f64, &f64)| is_tie(a, b) && self.is_doubtful(a);
        if height == self.lines.len(0) && !sorted.iter().zip(&sorted[width..]).any(has_run) {
            return Ok(());
        }
        // Threads can share out columns only once each is a slice.
        let dims = [height, width];
        let (sorted, mut columns) = (transpose(sorted, &dims)?, transpose(indices, &dims)?);
        self.settle_rows(result, &sorted, &mut columns)?;
        transpose_into(&columns, &[width, height], indices);
        Ok(())
    }

    /// As [`Self::settle`], with one line after another.
    fn settle_rows(
        &self,
        result: &Lines,
        mut sorted: &[f64],
        mut rest: &mut [usize],
    ) -> Result<()> {
        let settle = |runs: &mut Vec<Run>| {
            // Settling a cut run reads its whole line.
            let work =
                |run: &Run| if run.is_cut { self.lines.len(run.line) } else { run.indices.len() };
            let items: usize = runs.iter().map(work).sum();
            let per_task = (FETCH * runs.len() / items.max(1)).max(1);
            let settled = runs.par_chunks_mut(per_task).try_for_each(|runs| self.settle_runs(runs));
            runs.clear();
            settled
        };
        let mut runs = Vec::new();
        for line in 0..result.count() {
            let mut left = result.len(line);
            let is_short = left < self.lines.len(line);
            let keys;
            (keys, sorted) = sorted.split_at(left);
            for keys in keys.chunk_by(|&a, &b| is_tie(a, b)) {
                let indices;
                (indices, rest) = rest.split_at_mut(keys.len());
                left -= keys.len();
                let (key, is_cut) = (keys[0], is_short && left == 0);
                if (keys.len() > 1 || is_cut) && self.is_doubtful(key) {
                    runs.push(Run { line, key, indices, is_cut });
                    if runs.len() == BATCH {
                        settle(&mut runs)?;
                    }
                }
            }
        }
        settle(&mut runs)
    }

    /// Whether items with this key may differ.
    fn is_doubtful(&self, key: f64) -> bool {
        if key.is_nan() { self.items.empty > 0 } else { self.items.rounded }
    }

    /// Turns an index within a line into one among all the items.
    fn locator(&self, line: usize) -> impl Fn(usize) -> usize + Copy {
        let (start, stride) = (self.lines.start(line), self.lines.stride());
        move |index| start + index * stride
    }

    fn settle_runs(&self, runs: &mut [Run]) -> Result<()> {
        let items =
            runs.iter().flat_map(|run| run.indices.iter().copied().map(self.locator(run.line)));
        self.document.fetch(self.items, &items.take(FETCH).collect::<Vec<_>>());
        runs.iter_mut().try_for_each(|run| self.settle_run(run))
    }

    fn settle_run(&self, run: &mut Run) -> Result<()> {
        let Run { line, key, ref mut indices, is_cut } = *run;
        let (keys, spans, locate) = (&*self.items.keys, &*self.items.spans, self.locator(line));
        let span = |index| spans[locate(index)];
        if !is_cut {
            if self.are_alike(indices.iter().map(|&index| span(index))) {
                return Ok(());
            }
            return self.sort(key, indices, span);
        }
        let line = 0..self.lines.len(line);
        let rivals = line.filter(|&index| is_tie(keys[locate(index)], key));
        if self.are_alike(rivals.clone().map(span)) {
            return Ok(());
        }
        memory::ensure(rivals.clone().count() as u64, 2 * size_of::<usize>())?;
        let mut rivals: Vec<usize> = rivals.collect();
        self.sort(key, &mut rivals, span)?;
        indices.copy_from_slice(&rivals[..indices.len()]);
        Ok(())
    }

    /// Most ties are one number typed twice.
    fn are_alike(&self, items: impl Iterator<Item = Span>) -> bool {
        let mut cells = items.map(|item| self.document.key_cell(item));
        let first = cells.next();
        cells.all(|cell| Some(cell) == first)
    }

    /// Sorts, stably, the indices of items that all have `key`.
    fn sort(
        &self,
        key: f64,
        indices: &mut [usize],
        span: impl Fn(usize) -> Span + Sync,
    ) -> Result<()> {
        if key.is_nan() {
            memory::ensure(indices.len() as u64, size_of::<usize>())?;
            indices.sort_by_key(|&index| self.document.is_empty(span(index)));
            return Ok(());
        }
        let digits = self.document.key_cell(span(indices[0])).len();
        memory::ensure(indices.len() as u64, 2 * size_of::<(Exact, usize)>() + digits)?;
        let exact = |&index: &usize| self.document.exact(span(index));
        match self.order {
            Order::Ascending => indices.par_sort_by_cached_key(exact),
            Order::Descending => indices.par_sort_by_cached_key(|index| Reverse(exact(index))),
        }
        Ok(())
    }
}

fn is_tie(a: f64, b: f64) -> bool {
    a == b || (a.is_nan() && b.is_nan())
}
