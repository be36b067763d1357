//! The first `k` of each line's stable argsort, without sorting the rest.

mod candidates;
mod filter;

use filter::Filter;

use super::argsort::Argsorter;
use crate::batch::{Batch, BatchMut, ChunkSize, Straightener, for_each_chunk};
use crate::engine::{Engine, Machine};
use crate::key::KeyMap;
use crate::lines::Lines;
use crate::scratch::{Scratch, zeroed};

/// A line with no more keys than this beyond `5k` is sorted whole.
const NOT_WORTH_FILTERING: usize = 40;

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
    lines.keys() / lines.count().max(1) <= k.saturating_mul(5).saturating_add(NOT_WORTH_FILTERING)
}

struct Picker<T: Engine> {
    k: usize,
    map: KeyMap<T>,
    machine: Machine,
    filter: Filter<T>,
    argsorter: Argsorter<T>,
    candidates: Scratch<T>,
    order: Scratch<i64>,
}

impl<T: Engine> Picker<T> {
    fn new(k: usize, map: KeyMap<T>, machine: &Machine) -> Self {
        let (filter, argsorter) = (Filter::new(k, map, machine), Argsorter::new(map, machine));
        Self {
            k,
            map,
            machine: *machine,
            filter,
            argsorter,
            candidates: Scratch::default(),
            order: Scratch::default(),
        }
    }

    fn run(&mut self, keys: &[T], lines: Lines<'_>, values: &mut [T], indices: &mut [i64]) {
        let k = self.k;
        if lines.count() == 1 && keys.len() > PIECE && keys.len() / 2 / MIN_KEYS_PER_RESULT >= k {
            self.by_halves(keys, values, indices);
        } else if !sorts_whole(lines, k)
            && u32::try_from(keys.len()).is_ok()
            && let Some(listed) = self.filter.run(keys, lines)
        {
            let (keys, width) =
                candidates::gather(keys, lines, &listed, self.map, &mut self.candidates);
            let (rows, order) =
                (Lines::Rows { count: lines.count(), width }, self.order.take(keys.len()));
            self.argsorter.run(keys, rows, order);
            let index = |line: usize| {
                let places = &listed.places[line * listed.room..][..width];
                move |place: usize| places[place] as usize
            };
            take_first(k, keys, rows, order, index, values, indices);
        } else {
            let order = self.order.take(keys.len());
            self.argsorter.run(keys, lines, order);
            take_first(k, keys, lines, order, |_| |place| place, values, indices);
        }
    }

    fn by_halves(&mut self, keys: &[T], values: &mut [T], indices: &mut [i64]) {
        let (k, map, machine) = (self.k, self.map, self.machine);
        let (mut best, mut origins) = (zeroed(2 * k), zeroed(2 * k));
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

/// Writes the first `k` of each line's `order`. `index` gives, for a line, the map from its places to
/// the indices to report.
#[inline(always)]
fn take_first<T: Copy, I: Fn(usize) -> usize>(
    k: usize,
    keys: &[T],
    lines: Lines<'_>,
    order: &[i64],
    index: impl Fn(usize) -> I,
    values: &mut [T],
    indices: &mut [i64],
) {
    let results = values.chunks_exact_mut(k).zip(indices.chunks_exact_mut(k));
    for (i, (line, (values, indices))) in lines.iter().zip(results).enumerate() {
        let (keys, order, index) = (&keys[line.clone()], &order[line], index(i));
        for ((value, to), &place) in values.iter_mut().zip(indices).zip(order) {
            (*value, *to) = (keys[place as usize], index(place as usize) as i64);
        }
    }
}
