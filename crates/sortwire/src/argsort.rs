//! Stable argsort, by sorting 64-bit words that each hold a rank above an index.
//!
//! Where the two do not fit, a word takes the rank's top bits, and each run of words that agree in
//! those is sorted again by the bits that are left. Every round consumes at least 16 bits.

use crate::engine::{Engine, Machine};
use crate::key::KeyMap;
use crate::lane::Lane;

pub fn argsort<T: Lane>(keys: &[T], map: KeyMap<T>, machine: &Machine) -> Vec<usize> {
    let index_bits = keys.len().next_power_of_two().ilog2();
    let mut words: Vec<i64> = (0..keys.len() as i64).collect();
    let rank = |index: usize| map.tied_rank(keys[index]).into();
    sort_indices(&mut words, index_bits, &rank, machine);
    // Where `usize` has 64 bits this reuses the allocation.
    words.into_iter().map(|word| index(word, index_bits)).collect()
}

fn index(word: i64, index_bits: u32) -> usize {
    (word & ((1 << index_bits) - 1)) as usize
}

/// Orders `words` by the ranks of the indices in their low bits, which come in rising.
fn sort_indices(
    words: &mut [i64],
    index_bits: u32,
    rank: &impl Fn(usize) -> i64,
    machine: &Machine,
) {
    let ranks = words.iter().map(|&word| rank(index(word, index_bits)));
    let (min, max) =
        ranks.fold((i64::MAX, i64::MIN), |(min, max), rank| (min.min(rank), max.max(rank)));
    if min >= max {
        return;
    }
    let dropped = (max.abs_diff(min).ilog2() + 1 + index_bits).saturating_sub(63);
    for word in &mut *words {
        let index = index(*word, index_bits);
        *word = (rank(index).abs_diff(min) >> dropped << index_bits) as i64 | index as i64;
    }
    i64::sort(words, KeyMap::IDENTITY, machine);
    if dropped > 0 {
        for run in words.chunk_by_mut(|a, b| a >> index_bits == b >> index_bits) {
            if run.len() > 1 {
                sort_indices(run, index_bits, rank, machine);
            }
        }
    }
}
