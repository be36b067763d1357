//! Stable argsorts as a user would build them on the peers, none of which has one.

use crate::contender::Contender;
use crate::ffi;
use crate::keys::Ordinal;

pub fn all<K: Ordinal>() -> Vec<Contender<K>> {
    let mut peers = vec![
        Contender::argsort("sort_by_key", by_key),
        Contender::argsort("sort_by_cached_key", by_cached_key),
    ];
    if size_of::<K>() <= size_of::<u32>() {
        peers.push(Contender::argsort("vqsort-packed", packed_in_64_bits));
    } else {
        peers.push(Contender::argsort("vqsort-packed", packed_in_128_bits));
        peers.push(Contender::argsort("vqsort-pairs", pairs_then_ties));
    }
    peers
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

fn packed_in_64_bits<K: Ordinal>(keys: &[K]) -> Vec<usize> {
    let pack = |(index, key): (usize, &K)| key.ordinal() << 32 | index as u64;
    let mut words = Vec::from_iter(keys.iter().enumerate().map(pack));
    ffi::vqsort_u64(&mut words);
    words.into_iter().map(|word| word as u32 as usize).collect()
}

fn packed_in_128_bits<K: Ordinal>(keys: &[K]) -> Vec<usize> {
    through_wide_words(keys, ffi::vqsort_u128)
}

fn pairs_then_ties<K: Ordinal>(keys: &[K]) -> Vec<usize> {
    through_wide_words(keys, |words| {
        ffi::vqsort_high_halves(words);
        words.chunk_by_mut(|a, b| a >> 64 == b >> 64).for_each(<[u128]>::sort_unstable);
    })
}

fn through_wide_words<K: Ordinal>(keys: &[K], sort: impl Fn(&mut [u128])) -> Vec<usize> {
    let pack = |(index, key): (usize, &K)| u128::from(key.ordinal()) << 64 | index as u128;
    let mut words = Vec::from_iter(keys.iter().enumerate().map(pack));
    sort(&mut words);
    words.iter().map(|&word| word as usize).collect()
}
