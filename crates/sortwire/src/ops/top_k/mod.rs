//! The first `k` of each line's stable argsort, without sorting the rest.

mod filter;

use filter::Filter;

use super::argsort::Argsorter;
use crate::batch::{Batch, BatchMut, ChunkSize, Straightener, for_each_chunk};
use crate::engine::{Engine, Machine};
use crate::key::KeyMap;
use crate::lines::Lines;
use crate::scratch::Scratch;

/// A line with no more keys than this beyond `6k` is sorted whole.
const NOT_WORTH_FILTERING: usize = 64;

/// Longer lines are taken by halves, which bounds the scratch and gives other threads work.
const PIECE: usize = 1 << 18;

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
    lines.keys() / lines.count().max(1) <= k.saturating_mul(6).saturating_add(NOT_WORTH_FILTERING)
}

struct Picker<T: Engine> {
    k: usize,
    map: KeyMap<T>,
    machine: Machine,
    filter: Filter<T>,
    argsorter: Argsorter<T>,
    order: Scratch<i64>,
}

impl<T: Engine> Picker<T> {
    fn new(k: usize, map: KeyMap<T>, machine: &Machine) -> Self {
        let (filter, argsorter) = (Filter::new(k, map, machine), Argsorter::new(map, machine));
        Self { k, map, machine: *machine, filter, argsorter, order: Scratch::default() }
    }

    fn run(&mut self, keys: &[T], lines: Lines<'_>, values: &mut [T], indices: &mut [i64]) {
        let k = self.k;
        if sorts_whole(lines, k) {
            let order = self.order.take(keys.len());
            self.argsorter.run(keys, lines, order);
            take_first(k, keys, lines, order, |_, index| index, values, indices);
        } else if lines.count() == 1
            && keys.len() > PIECE
            && keys.len() / 2 / MIN_KEYS_PER_RESULT >= k
        {
            self.by_halves(keys, values, indices);
        } else {
            let candidates = self.filter.run(keys, lines);
            let rows = Lines::Rows { count: lines.count(), width: candidates.width };
            let order = self.order.take(rows.keys());
            self.argsorter.run(candidates.keys, rows, order);
            let index = |start: usize, place: usize| candidates.indices[start + place];
            take_first(k, candidates.keys, rows, order, index, values, indices);
        }
    }

    fn by_halves(&mut self, keys: &[T], values: &mut [T], indices: &mut [i64]) {
        let (k, map, machine) = (self.k, self.map, self.machine);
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
