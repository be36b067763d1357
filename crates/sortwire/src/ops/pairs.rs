//! Stable sorts that move other items along with the keys.
//!
//! The indices that an [`Argsorter`] finds for a line are a permutation whatever the keys: each goes
//! into one word and the words are only sorted, or else they are placed by counting a private copy.

#![allow(unsafe_code, reason = "vouches that an argsort is a permutation")]

use super::argsort::Argsorter;
use crate::batch::{BatchMut, ChunkSize, Permuter, Straightener, for_each_chunk};
use crate::engine::{Engine, Machine};
use crate::key::KeyMap;
use crate::lines::Lines;
use crate::scratch::Scratch;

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
                Argsorter::new(map, machine),
                Scratch::default(),
                Straightener::new(machine),
                Permuter::default(),
                Permuter::default(),
            )
        },
        |(argsorter, indices, straightener, of_keys, of_values), (keys, mut values)| {
            let (lines, indices) = (keys.lines, indices.take(keys.lines.keys()));
            // Once the keys have moved, nothing may keep the values from following.
            of_values.reserve(lines.keys());
            straightener.update(keys, None, |keys| {
                if !T::permutation(argsorter, keys, lines, indices) {
                    // SAFETY: see above.
                    unsafe { of_keys.permute_slice(keys, indices, machine.threads) };
                }
            });
            // SAFETY: see above.
            unsafe { of_values.permute(&mut values, indices, machine.threads) };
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
        || {
            (
                Argsorter::new(map, machine),
                Scratch::default(),
                Scratch::default(),
                Permuter::default(),
            )
        },
        |(argsorter, keys, indices, permuter), mut items| {
            let (keys, indices) = (keys.take(items.lines.keys()), indices.take(items.lines.keys()));
            items.map_into(keys, &key);
            T::permutation(argsorter, keys, items.lines, indices);
            // SAFETY: see above.
            unsafe { permuter.permute(&mut items, indices, machine.threads) };
        },
    );
}

/// [`sort_by_key`] for one line, whose `keys` have been taken already.
pub fn sort_by_keys<T: Engine, I>(
    items: &mut [I],
    mut keys: Vec<T>,
    map: KeyMap<T>,
    machine: &Machine,
) {
    let (lines, mut indices) = (Lines::one(keys.len()), vec![0; keys.len()]);
    T::permutation(&mut Argsorter::new(map, machine), &mut keys, lines, &mut indices);
    drop(keys);
    // SAFETY: see above.
    unsafe { Permuter::default().permute_slice(items, &indices, machine.threads) };
}
