//! Finds, in each line, a few more than `k` keys that include the first `k`.
//!
//! A line is dealt out into about `2k` groups. The `k` smallest of the groups' minima are `k` keys,
//! so no key above them can be among the first `k`. That limit lets about `1.4k` random keys
//! through.

use core::hint::select_unpredictable;

use crate::engine::{Engine, Machine};
use crate::kernels::{BLOCK_VECTORS, Kernels};
use crate::key::KeyMap;
use crate::lines::{LineSorter, Lines};
use crate::marks::{self, PER_WORD};
use crate::ops::sort::select;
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

pub struct Filter<T: Engine> {
    k: usize,
    map: KeyMap<T>,
    sorter: LineSorter<T>,
    block_minima: Scratch<T>,
    group_minima: Scratch<T>,
    /// For each line.
    limits: Vec<T>,
    counts: Vec<usize>,
    marks: Scratch<u64>,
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
            group_minima: Scratch::default(),
            limits: Vec::new(),
            counts: Vec::new(),
            marks: Scratch::default(),
            keys: Scratch::default(),
            indices: Scratch::default(),
        }
    }

    pub fn run(&mut self, keys: &[T], lines: Lines<'_>) -> Candidates<'_, T> {
        let (k, map, kernels) = (self.k, self.map, self.sorter.kernels);
        let block = BLOCK_VECTORS * kernels.limits().lanes;
        let is_sparse = |len: usize| block >= PER_WORD && len / block / SPARSE_FROM >= k + 2;
        let marks_len = keys.len() / PER_WORD + lines.count();
        self.limits.clear();
        self.counts.resize(lines.count(), 0);
        if is_sparse(lines.longest()) {
            for (i, line) in lines.iter().enumerate() {
                let marks = marks::of_line(i, &line);
                let (keys, blocks) = (&keys[line.clone()], line.len() / block);
                let blocks = if is_sparse(keys.len()) { blocks } else { 0 };
                let minima = self.block_minima.take(blocks * block / BLOCK_VECTORS);
                kernels.block_minima(keys, map, minima);
                let (from, from_map) =
                    if blocks > 0 { (&*minima, KeyMap::IDENTITY) } else { (keys, map) };
                let limit = kth_minima(
                    &mut self.sorter,
                    from,
                    Lines::one(from.len()),
                    k,
                    from_map,
                    &mut self.group_minima,
                );
                self.limits.extend(limit.map(|rank| *map.ties_of(rank).end()));
                let marks = &mut self.marks.take(marks_len)[marks];
                self.counts[i] = mark_sparsely(
                    kernels,
                    keys,
                    minima,
                    map,
                    self.limits[i],
                    marks,
                    &mut self.indices,
                );
            }
        } else {
            let limits = kth_minima(&mut self.sorter, keys, lines, k, map, &mut self.group_minima);
            self.limits.extend(limits.map(|rank| *map.ties_of(rank).end()));
            kernels.mark_lines(
                keys,
                lines,
                map,
                &self.limits,
                self.marks.take(marks_len),
                &mut self.counts,
            );
        }
        let marks = self.marks.take(marks_len);
        for (i, (line, count)) in lines.iter().zip(&mut self.counts).enumerate() {
            if *count > 2 * k + 16 + line.len() / 64 {
                let marks = &mut marks[marks::of_line(i, &line)];
                *count = mark_exactly(&self.sorter, &keys[line], k, map, marks);
            }
        }
        self.collect(keys, lines, marks_len)
    }

    fn collect(&mut self, keys: &[T], lines: Lines<'_>, marks_len: usize) -> Candidates<'_, T> {
        let (map, counts, marks) = (self.map, &self.counts, &*self.marks.take(marks_len));
        let width = counts.iter().fold(self.k, |width, &count| width.max(count));
        let indices = self.indices.take(lines.count() * width + marks::SLACK);
        let candidates = self.keys.take(lines.count() * width);
        self.sorter.machine.vectorize(
            keys.len(),
            #[inline(always)]
            || {
                for (i, (line, &count)) in lines.iter().zip(counts).enumerate() {
                    marks::write_places(
                        &marks[marks::of_line(i, &line)],
                        count,
                        &mut indices[i * width..],
                    );
                }
            },
        );
        // A loop of the same length for every line is predicted. What it reads in excess is padded.
        for (i, line) in lines.iter().enumerate() {
            let (keys, padding) = (&keys[line], map.bits(self.limits[i]));
            let (last, count) = (keys.len().checked_sub(1).expect("at least k keys"), counts[i]);
            let row = candidates[i * width..][..width].iter_mut().zip(&indices[i * width..]);
            for (place, (candidate, &index)) in row.enumerate() {
                *candidate = select_unpredictable(place < count, keys[index.min(last)], padding);
            }
        }
        Candidates { keys: candidates, indices, width }
    }
}

/// For each line, the `k`th smallest of its groups' minima.
fn kth_minima<'a, T: Engine>(
    sorter: &mut LineSorter<T>,
    keys: &[T],
    lines: Lines<'_>,
    k: usize,
    map: KeyMap<T>,
    scratch: &'a mut Scratch<T>,
) -> impl Iterator<Item = T> + use<'a, T> {
    let groups = (2 * k).next_multiple_of(sorter.kernels.limits().lanes);
    let minima = scratch.take(lines.count() * groups);
    sorter.kernels.group_minima(keys, lines, map, minima, groups);
    let rows = Lines::Rows { count: lines.count(), width: groups };
    select(sorter, minima, rows, Some(&[k - 1]), KeyMap::IDENTITY);
    minima.chunks_exact(groups).map(move |row| row[k - 1])
}

/// `mark_at_most`, but of the whole blocks it reads only those whose `minima` reach the limit.
fn mark_sparsely<T: Engine>(
    kernels: &dyn Kernels<T>,
    keys: &[T],
    minima: &[T],
    map: KeyMap<T>,
    limit: T,
    marks: &mut [u64],
    scratch: &mut Scratch<usize>,
) -> usize {
    let lanes = kernels.limits().lanes;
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
