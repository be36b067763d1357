//! Stable sorts that move other items along with the keys.

#![allow(unsafe_code, reason = "vouches that an argsort is a permutation")]

use super::argsort::Argsorter;
use crate::batch::{BatchMut, ChunkSize, Permuter, Straightener, for_each_chunk};
use crate::engine::{Engine, Machine};
use crate::key::KeyMap;
use crate::scratch::Scratch;

/// Finds the order of one chunk after another.
struct Orderer<T> {
    argsorter: Argsorter<T>,
    indices: Scratch<i64>,
}

impl<T: Engine> Orderer<T> {
    fn new(map: KeyMap<T>, machine: &Machine) -> Self {
        Self { argsorter: Argsorter::new(map, machine), indices: Scratch::default() }
    }

    /// The indices of each line are a permutation whatever the keys: every index goes into one word,
    /// and the words are only sorted.
    fn order(&mut self, keys: &[T], lines: crate::lines::Lines<'_>) -> &[i64] {
        let indices = self.indices.take(keys.len());
        T::argsort_chunk(&mut self.argsorter, keys, lines, indices);
        indices
    }
}

pub fn sort_pairs<T: Engine, V: Send>(
    keys: BatchMut<'_, T>,
    values: BatchMut<'_, V>,
    map: KeyMap<T>,
    machine: &Machine,
) {
    for_each_chunk(
        (keys, values),
        ChunkSize::SMALL,
        machine.threads,
        || {
            (
                Orderer::new(map, machine),
                Straightener::new(machine),
                Permuter::default(),
                Permuter::default(),
            )
        },
        |(orderer, straightener, of_keys, of_values), (mut keys, mut values)| {
            let indices = orderer.order(straightener.read(&keys), keys.lines);
            // SAFETY: see `order`.
            unsafe {
                of_keys.permute(&mut keys, indices, machine.threads);
                of_values.permute(&mut values, indices, machine.threads);
            }
        },
    );
}

pub fn sort_by_key<T: Engine, I: Send>(
    items: BatchMut<'_, I>,
    key: impl Fn(&I) -> T + Sync,
    map: KeyMap<T>,
    machine: &Machine,
) {
    for_each_chunk(
        items,
        ChunkSize::SMALL,
        machine.threads,
        || (Orderer::new(map, machine), Scratch::default(), Permuter::default()),
        |(orderer, keys, permuter), mut items| {
            let keys = keys.take(items.lines.keys());
            items.map_into(keys, &key);
            let indices = orderer.order(keys, items.lines);
            // SAFETY: see `order`.
            unsafe { permuter.permute(&mut items, indices, machine.threads) };
        },
    );
}
