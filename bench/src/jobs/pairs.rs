//! Stable sort of each row, with a `u32` payload for each key.

use std::iter::zip;

use fastrand::Rng;
use multiversion::multiversion;
use sortwire::Sorter;

use super::{Job, Spec};
use crate::check::{is_gathered, is_stable_order};
use crate::contender::Contender;
use crate::keys::Ordinal;
use crate::peers::{Peers, Sort};
use crate::words::{self, Wide, Word, on_each_word_sort};

pub struct Pairs<K> {
    keys: Vec<K>,
    len: usize,
}

impl<K: Ordinal> Job for Pairs<K> {
    type Key = K;
    type Output = (Vec<K>, Vec<u32>);

    fn draw(spec: Spec, rng: &mut Rng) -> Self {
        Self { keys: spec.rows(rng), len: spec.size.len }
    }

    fn keys(&self) -> &[K] {
        &self.keys
    }

    /// A payload tells where it started. They descend, so breaking ties by payload is found out.
    fn prepare(&self, (keys, payloads): &mut Self::Output) {
        keys.clone_from(&self.keys);
        payloads.clear();
        payloads.extend((0..keys.len()).map(|place| !(place as u32)));
    }

    fn is_done(&self, (keys, payloads): &Self::Output) -> bool {
        let mut indices = Vec::new();
        (0..keys.len()).step_by(self.len).all(|start| {
            let row = start..start + self.len;
            let index = |&payload: &u32| (!payload as usize).wrapping_sub(start);
            indices.clear();
            indices.extend(payloads[row.clone()].iter().map(index));
            let before = &self.keys[row.clone()];
            is_stable_order(before, &indices) && is_gathered(before, &indices, &keys[row])
        })
    }
}

pub fn contenders<K: Peers>(spec: Spec) -> Vec<Contender<Pairs<K>>> {
    Contender::sortwire(|job: &Pairs<K>, (keys, payloads)| {
        Sorter::new().rows(job.len).sort_pairs(keys, payloads)
    })
    .against(on_each_word_sort!(K::Word, |name, sort| packed(name, spec, sort)))
}

fn packed<K: Peers>(
    name: &'static str,
    spec: Spec,
    sort: impl Sort<K::Word>,
) -> Contender<Pairs<K>> {
    let mut tile = words::tile(spec);
    let mut unsorted = vec![1; tile.len()];
    Contender::new(name, move |job: &Pairs<K>, (keys, payloads)| {
        for (keys, payloads) in zip(keys.chunks_mut(tile.len()), payloads.chunks_mut(tile.len())) {
            // A wide word has room for the payload below the index, which saves fetching it.
            if size_of::<K::Word>() == size_of::<Wide>() {
                let words = &mut tile[..keys.len()];
                pack_with_payloads(keys, payloads, words);
                words.chunks_exact_mut(job.len).for_each(sort);
                unpack(words, keys, payloads);
            } else {
                let words = words::pack(keys, false, &mut tile);
                words.chunks_exact_mut(job.len).for_each(sort);
                unsorted[..payloads.len()].copy_from_slice(payloads);
                unpack(words, keys, payloads);
                payloads.iter_mut().for_each(|slot| *slot = unsorted[*slot as usize]);
            }
        }
    })
}

#[multiversion(targets = "simd")]
fn pack_with_payloads<K: Ordinal, W: Word>(keys: &[K], payloads: &[u32], words: &mut [W]) {
    for (place, (word, (key, &payload))) in zip(words, zip(keys, payloads)).enumerate() {
        *word = W::new(key.ordinal(), (place as u64) << 32 | u64::from(payload));
    }
}

/// Takes each word apart into its key and its lowest 32 bits.
#[multiversion(targets = "simd")]
fn unpack<K: Ordinal, W: Word>(words: &[W], keys: &mut [K], lowest: &mut [u32]) {
    for (word, (key, lowest)) in zip(words, zip(keys, lowest)) {
        (*key, *lowest) = (K::from_ordinal(word.high()), word.low() as u32);
    }
}
