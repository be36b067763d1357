//! The first `k` of each line's stable argsort, without sorting the rest.
//!
//! A line is dealt out into about `2k` groups. The `k` smallest of the groups' minima are `k` keys,
//! so no key above them can be among the first `k`. That limit lets about `1.4k` random keys
//! through, and only those are sorted.

use super::argsort::Argsorter;
use super::sort::select;
use crate::batch::{Batch, BatchMut, ChunkSize, Straightener, for_each_chunk};
use crate::engine::{Engine, Machine};
use crate::key::KeyMap;
use crate::lines::{LineSorter, Lines, Offsets};
use crate::marks::{self, PER_WORD};
use crate::scratch::Scratch;

/// A line with no more keys than this beyond `2k` is sorted whole.
const NOT_WORTH_FILTERING: usize = 48;

/// Longer lines are taken by halves, which stay in the cache between the two passes and can go to
/// other threads.
const PIECE: usize = 1 << 17;

/// But only while a half keeps so many keys for each that it returns.
const MIN_KEYS_PER_RESULT: usize = 128;

/// `k` is at least 1.
pub fn top_k<T: Engine>(
    keys: Batch<'_, T>,
    results: (BatchMut<'_, T>, BatchMut<'_, i64>),
    map: KeyMap<T>,
    machine: &Machine,
) {
    let k = results.0.lines.longest();
    let size = if sorts_whole(keys.lines, k) { ChunkSize::SMALL } else { ChunkSize::LARGE };
    for_each_chunk(
        (keys, results),
        size,
        machine.threads,
        || {
            let straighteners = [Straightener::new(machine), Straightener::new(machine)];
            (Picker::new(k, map, machine), straighteners, Straightener::new(machine))
        },
        |(picker, [of_keys, of_values], of_indices), (keys, (mut values, mut indices))| {
            of_values.write(&mut values, |values| {
                of_indices.write(&mut indices, |indices| {
                    picker.run(of_keys.read(&keys), keys.lines, values, indices);
                });
            });
        },
    );
}

fn sorts_whole(lines: Lines<'_>, k: usize) -> bool {
    lines.keys() / lines.count().max(1) <= k.saturating_mul(2) + NOT_WORTH_FILTERING
}

struct Picker<T: 'static> {
    k: usize,
    map: KeyMap<T>,
    sorter: LineSorter<T>,
    argsorter: Argsorter<T>,
    minima: Scratch<T>,
    marks: Scratch<u64>,
    /// The keys that passed, their indices, and where each line's start.
    candidates: Vec<T>,
    candidate_indices: Vec<usize>,
    offsets: Vec<u64>,
    order: Scratch<i64>,
}

impl<T: Engine> Picker<T> {
    fn new(k: usize, map: KeyMap<T>, machine: &Machine) -> Self {
        Self {
            k,
            map,
            sorter: LineSorter::new(machine),
            argsorter: Argsorter::new(map, machine),
            minima: Scratch::default(),
            marks: Scratch::default(),
            candidates: Vec::new(),
            candidate_indices: Vec::new(),
            offsets: Vec::new(),
            order: Scratch::default(),
        }
    }

    fn run(&mut self, keys: &[T], lines: Lines<'_>, values: &mut [T], indices: &mut [i64]) {
        let k = self.k;
        if sorts_whole(lines, k) {
            let order = self.order.take(keys.len());
            self.argsorter.run(keys, lines, order);
            return take_first(k, keys, lines, order, |_, index| index, values, indices);
        }
        if lines.count() == 1 && keys.len() > PIECE && keys.len() / 2 / MIN_KEYS_PER_RESULT >= k {
            return self.by_halves(keys, values, indices);
        }
        self.filter(keys, lines);
        let (lines, order) =
            (Lines::Segments(Offsets::Wide(&self.offsets)), self.order.take(self.candidates.len()));
        self.argsorter.run(&self.candidates, lines, order);
        let index = |start: usize, index: usize| self.candidate_indices[start + index];
        take_first(k, &self.candidates, lines, order, index, values, indices);
    }

    fn by_halves(&mut self, keys: &[T], values: &mut [T], indices: &mut [i64]) {
        let (k, map, machine) = (self.k, self.map, self.sorter.machine);
        let (mut best, mut origins) = (vec![T::ZERO; 2 * k], vec![0; 2 * k]);
        let (keys, to_values, to_indices) =
            (keys.split_at(keys.len() / 2), best.split_at_mut(k), origins.split_at_mut(k));
        machine.threads.join(
            || self.run(keys.0, Lines::one(keys.0.len()), to_values.0, to_indices.0),
            || {
                Self::new(k, map, &machine).run(
                    keys.1,
                    Lines::one(keys.1.len()),
                    to_values.1,
                    to_indices.1,
                )
            },
        );
        origins[k..].iter_mut().for_each(|origin| *origin += keys.0.len() as i64);
        self.run(&best, Lines::one(2 * k), values, indices);
        indices.iter_mut().for_each(|index| *index = origins[*index as usize]);
    }

    /// Finds each line's candidates. Those that tie are in the order of their indices.
    fn filter(&mut self, keys: &[T], lines: Lines<'_>) {
        let (k, map, kernels) = (self.k, self.map, self.sorter.kernels);
        let groups = (2 * k).next_multiple_of(kernels.lanes());
        let minima = self.minima.take(lines.count() * groups);
        for (line, minima) in lines.iter().zip(minima.chunks_exact_mut(groups)) {
            kernels.group_minima(&keys[line], map, minima);
        }
        let rows = Lines::Rows { count: lines.count(), width: groups };
        select(&mut self.sorter, minima, rows, Some(&[k - 1]), KeyMap::IDENTITY, false);

        self.candidates.clear();
        self.candidate_indices.clear();
        self.offsets.clear();
        self.offsets.push(0);
        for (line, minima) in lines.iter().zip(minima.chunks_exact(groups)) {
            let (keys, start) = (&keys[line], self.candidates.len());
            let marks = self.marks.take(keys.len().div_ceil(PER_WORD));
            let limit = *map.ties_of(minima[k - 1]).end();
            let count = kernels.mark_at_most(keys, map, limit, marks);
            if count <= 4 * k + keys.len() / 16 {
                marks::append_places(marks, count, &mut self.candidate_indices);
            } else {
                find_exactly(keys, k, map, &self.sorter, marks, &mut self.candidate_indices);
            }
            self.candidates
                .extend(self.candidate_indices[start..].iter().map(|&index| keys[index]));
            self.offsets.push(self.candidates.len() as u64);
        }
    }
}

/// For a line with many ties, or a pattern that puts its best keys into few groups: appends the
/// indices of the keys before the `k`th, and then of enough that tie with it.
#[cold]
fn find_exactly<T: Engine>(
    keys: &[T],
    k: usize,
    map: KeyMap<T>,
    sorter: &LineSorter<T>,
    marks: &mut [u64],
    indices: &mut Vec<usize>,
) {
    let (mut copy, end) = (keys.to_vec(), indices.len() + k);
    T::select(&mut copy, &[k - 1], map, &sorter.machine);
    let (first, last) = map.ties_of(map.rank(copy[k - 1])).into_inner();
    if first > T::MIN {
        let count =
            sorter.kernels.mark_at_most(keys, map, first.wrapping_sub(T::truncate(1)), marks);
        marks::append_places(marks, count, indices);
    }
    sorter.kernels.mark_at_most(keys, map, last, marks);
    let ties = marks::places(marks).filter(|&index| map.rank(keys[index]) >= first);
    indices.extend(ties.take(end.saturating_sub(indices.len())));
}

/// Writes the first `k` of each line's `order`. `index` gives the index to report, from the line's
/// start and the key's place in it.
#[inline(always)]
fn take_first<T: Copy>(
    k: usize,
    keys: &[T],
    lines: Lines<'_>,
    order: &[i64],
    index: impl Fn(usize, usize) -> usize,
    values: &mut [T],
    indices: &mut [i64],
) {
    let results = values.chunks_exact_mut(k).zip(indices.chunks_exact_mut(k));
    for (line, (values, indices)) in lines.iter().zip(results) {
        for ((value, to), &place) in values.iter_mut().zip(indices).zip(&order[line.clone()]) {
            *value = keys[line.start + place as usize];
            *to = index(line.start, place as usize) as i64;
        }
    }
}
