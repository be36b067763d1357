//! Stable argsort into a new `Vec`, against what a user would build on the peers, which have none.

use std::hint::black_box;

use super::Job;
use super::sort::Arrays;
use crate::check::is_stable_order;
use crate::contender::Contender;
use crate::keys::Ordinal;
use crate::peers::{Peers, Sort, Sortable};
use crate::words::Word;

pub fn contenders<K: Peers>() -> Vec<Contender<Arrays<K>>> {
    let mut peers =
        vec![each_array("sort_by_key", by_key), each_array("sort_by_cached_key", by_cached_key)];
    peers.extend(K::Word::vqsort().map(|sort| packed("vqsort-packed", sort)));
    peers.extend(K::Word::vqsort_pairs().map(|sort| packed("vqsort-pairs", sort)));
    each_array("sortwire", sortwire::argsort).against(peers)
}

/// The timed calls drop their indices, because keeping a batch of them would time the allocator.
/// The check makes the same call again.
fn each_array<K: Ordinal>(
    name: &'static str,
    argsort: impl Fn(&[K]) -> Vec<usize> + Copy + 'static,
) -> Contender<Arrays<K>> {
    Contender {
        name,
        run: Box::new(move |job, keys| {
            keys.chunks_exact(job.len).for_each(|keys| drop(black_box(argsort(keys))));
        }),
        check: Some(Box::new(move |job, _| {
            job.keys().chunks_exact(job.len).all(|keys| is_stable_order(keys, &argsort(keys)))
        })),
    }
}

fn by_key<K: Ordinal>(keys: &[K]) -> Vec<usize> {
    let mut indices = Vec::from_iter(0..keys.len());
    indices.sort_by_key(|&index| keys[index].ordinal());
    indices
}

fn by_cached_key<K: Ordinal>(keys: &[K]) -> Vec<usize> {
    let mut indices = Vec::from_iter(0..keys.len());
    indices.sort_by_cached_key(|&index| keys[index].ordinal());
    indices
}

fn packed<K: Peers>(name: &'static str, sort: impl Sort<K::Word>) -> Contender<Arrays<K>> {
    each_array(name, move |keys: &[K]| {
        let pack = |(index, key): (usize, &K)| K::Word::new(key.ordinal(), index as u64);
        let mut words = Vec::from_iter(keys.iter().enumerate().map(pack));
        sort(&mut words);
        words.into_iter().map(|word| word.low() as usize).collect()
    })
}
