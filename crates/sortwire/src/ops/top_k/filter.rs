//! Finds, in each line, a few more than `k` keys that include the first `k`.
//!
//! A line is dealt out into about `2k` groups. The `k` smallest of the groups' minima are `k` keys,
//! so no key above them can be among the first `k`. That limit lets about `1.4k` random keys
//! through.

use super::super::sort::select;
use crate::engine::{Engine, Machine};
use crate::kernels::BLOCK_VECTORS;
use crate::key::KeyMap;
use crate::lines::{LineSorter, Lines};
use crate::marks::{self, PER_WORD};
use crate::scratch::Scratch;

/// From so many blocks for each of the `k`, most blocks have no candidate and are read only once.
const SPARSE_FROM: usize = 2;

/// A row of equal `width` for each line. Keys that tie are in the order of their indices, and what
/// pads a row comes after its first `k`.
pub struct Candidates<'a, T> {
    pub keys: &'a [T],
    pub indices: &'a [usize],
    pub width: usize,
}

pub struct Filter<T: 'static> {
    k: usize,
    map: KeyMap<T>,
    sorter: LineSorter<T>,
    block_minima: Scratch<T>,
    minima: Scratch<T>,
    /// Each line's take whole words.
    marks: Scratch<u64>,
    counts: Scratch<usize>,
    keys: Scratch<T>,
    indices: Scratch<usize>,
}

impl<T: Engine> Filter<T> {
    pub fn new(k: usize, map: KeyMap<T>, machine: &Machine) -> Self {
        Self {
            k,
            map,
            sorter: LineSorter::new(machine),
            block_minima: Scratch::default(),
            minima: Scratch::default(),
            marks: Scratch::default(),
            counts: Scratch::default(),
            keys: Scratch::default(),
            indices: Scratch::default(),
        }
    }

    pub fn run(&mut self, keys: &[T], lines: Lines<'_>) -> Candidates<'_, T> {
        let (k, map, kernels) = (self.k, self.map, self.sorter.kernels);
        let lanes = kernels.limits().lanes;
        let (groups, block) = ((2 * k).next_multiple_of(lanes), BLOCK_VECTORS * lanes);
        let is_sparse = |len: usize| block >= PER_WORD && len >= SPARSE_FROM * (k + 2) * block;
        let minima = self.minima.take(lines.count() * groups);
        let mut block_minima: &mut [T] = &mut [];
        if is_sparse(lines.longest()) {
            block_minima = self.block_minima.take(keys.len() / BLOCK_VECTORS);
            for (line, minima) in lines.iter().zip(minima.chunks_exact_mut(groups)) {
                let (mut from, mut map) = (&keys[line.clone()], map);
                if is_sparse(from.len()) {
                    let to = &mut block_minima[line.start / BLOCK_VECTORS..]
                        [..from.len() / block * lanes];
                    kernels.block_minima(from, map, to);
                    (from, map) = (to, KeyMap::IDENTITY);
                }
                kernels.group_minima(from, Lines::one(from.len()), map, minima, groups);
            }
        } else {
            kernels.group_minima(keys, lines, map, minima, groups);
        }
        let rows = Lines::Rows { count: lines.count(), width: groups };
        select(&mut self.sorter, minima, rows, Some(&[k - 1]), KeyMap::IDENTITY);

        let marks = self.marks.take(keys.len() / PER_WORD + lines.count());
        let counts = self.counts.take(lines.count());
        let marks_of = |i: usize, line: &core::ops::Range<usize>| {
            let start = line.start / PER_WORD + i;
            start..start + line.len().div_ceil(PER_WORD)
        };
        let mut width = k;
        for (i, (line, count)) in lines.iter().zip(&mut *counts).enumerate() {
            let (marks, line_keys) = (&mut marks[marks_of(i, &line)], &keys[line.clone()]);
            let limit = *map.ties_of(minima[i * groups + k - 1]).end();
            *count = if is_sparse(line.len()) {
                let minima =
                    &block_minima[line.start / BLOCK_VECTORS..][..line.len() / block * lanes];
                mark_sparsely(&self.sorter, line_keys, minima, map, limit, marks, &mut self.indices)
            } else {
                kernels.mark_at_most(line_keys, map, limit, marks)
            };
            if *count > 2 * k + 16 + line.len() / 64 {
                *count = mark_exactly(&self.sorter, line_keys, k, map, marks);
            }
            width = width.max(*count);
        }

        let indices = self.indices.take(lines.count() * width + marks::SLACK);
        let candidates = self.keys.take(lines.count() * width);
        self.sorter.machine.vectorize(
            keys.len(),
            #[inline(always)]
            || {
                for (i, (line, &count)) in lines.iter().zip(&*counts).enumerate() {
                    marks::write_places(
                        &marks[marks_of(i, &line)],
                        count,
                        &mut indices[i * width..],
                    );
                }
            },
        );
        for (i, (line, &count)) in lines.iter().zip(&*counts).enumerate() {
            let (keys, padding) = (&keys[line], map.bits(minima[i * groups + k - 1]));
            let last = keys.len().checked_sub(1).expect("at least k keys");
            let row = candidates[i * width..][..width].iter_mut().zip(&indices[i * width..]);
            for (place, (candidate, &index)) in row.enumerate() {
                *candidate =
                    core::hint::select_unpredictable(place < count, keys[index.min(last)], padding);
            }
        }
        Candidates { keys: candidates, indices, width }
    }
}

/// `mark_at_most`, but of the whole blocks it reads only those whose `minima` reach the limit.
fn mark_sparsely<T: Engine>(
    sorter: &LineSorter<T>,
    keys: &[T],
    minima: &[T],
    map: KeyMap<T>,
    limit: T,
    marks: &mut [u64],
    scratch: &mut Scratch<usize>,
) -> usize {
    let (kernels, lanes) = (sorter.kernels, sorter.kernels.limits().lanes);
    let block = BLOCK_VECTORS * lanes;
    let hits = kernels.mark_at_most(minima, KeyMap::IDENTITY, limit, marks);
    let places = scratch.take(hits + marks::SLACK);
    marks::write_places(&marks[..minima.len().div_ceil(PER_WORD)], hits, places);
    marks.fill(0);
    let mut mark = |start: usize, end: usize| {
        kernels.mark_at_most(&keys[start..end], map, limit, &mut marks[start / PER_WORD..])
    };
    let (mut count, mut done) = (mark(minima.len() * BLOCK_VECTORS, keys.len()), 0);
    for place in &places[..hits] {
        let start = (place & !(lanes - 1)) * BLOCK_VECTORS;
        if start >= done {
            done = start + block;
            count += mark(start, done);
        }
    }
    count
}

/// For a line with many ties, or a pattern that puts its best keys into few groups. Marks just the
/// first `k`, and returns `k`.
#[cold]
fn mark_exactly<T: Engine>(
    sorter: &LineSorter<T>,
    keys: &[T],
    k: usize,
    map: KeyMap<T>,
    marks: &mut [u64],
) -> usize {
    let mut copy = keys.to_vec();
    T::select(&mut copy, &[k - 1], map, &sorter.machine);
    let (first, last) = map.ties_of(map.rank(copy[k - 1])).into_inner();
    let mut ties = vec![0; marks.len()];
    sorter.kernels.mark_at_most(keys, map, last, &mut ties);
    let before = if first == T::MIN {
        marks.fill(0);
        0
    } else {
        sorter.kernels.mark_at_most(keys, map, first.wrapping_sub(T::truncate(1)), marks)
    };
    ties.iter_mut().zip(&*marks).for_each(|(ties, before)| *ties &= !before);
    for tie in marks::places(&ties).take(k.saturating_sub(before)) {
        marks[tie / PER_WORD] |= 1 << (tie % PER_WORD);
    }
    marks.iter().map(|marks| marks.count_ones() as usize).sum()
}
