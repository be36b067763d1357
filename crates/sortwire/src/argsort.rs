//! Stable argsort, by sorting 64-bit words that each hold a rank above an index.
//!
//! Where the two do not fit, a word takes only the rank's top bits. Each run of words that agree in
//! those is then sorted again, by the bits that are left.

use crate::engine::{Engine, Machine};
use crate::key::KeyMap;
use crate::lane::Lane;

/// The most words that one task packs or unpacks.
const TASK: usize = 1 << 15;

pub fn argsort<T: Lane>(keys: &[T], map: KeyMap<T>, machine: &Machine) -> Vec<usize> {
    let argsort =
        Argsort { keys, map, machine, index_bits: keys.len().next_power_of_two().ilog2() };
    let packing = match argsort.packing(T::MIN.into(), T::MAX.into()) {
        whole_ranks @ Packing { dropped: 0, .. } => whole_ranks,
        _ => {
            let (min, max) = argsort.range(keys);
            argsort.packing(min, max)
        }
    };
    let mut words = vec![0; keys.len()];
    argsort.pack(&mut words, 0, packing);
    sort_words(&mut words, machine);
    argsort.unpack(&mut words, packing);
    // Where `usize` has 64 bits this does nothing.
    words.into_iter().map(|index| index as usize).collect()
}

struct Argsort<'a, T> {
    keys: &'a [T],
    map: KeyMap<T>,
    machine: &'a Machine,
    index_bits: u32,
}

/// How a rank and an index become a word, which is never negative.
#[derive(Clone, Copy)]
struct Packing {
    min: i64,
    /// The low bits of the rank that find no room.
    dropped: u32,
    index_bits: u32,
}

impl Packing {
    #[inline(always)]
    fn word(self, rank: i64, index: usize) -> i64 {
        (rank.wrapping_sub(self.min) as u64 >> self.dropped << self.index_bits) as i64
            | index as i64
    }

    #[inline(always)]
    fn index(self, word: i64) -> i64 {
        word & !(-1 << self.index_bits)
    }

    #[inline(always)]
    fn tied(self, a: i64, b: i64) -> bool {
        (a ^ b) >> self.index_bits == 0
    }
}

impl<T: Lane> Argsort<'_, T> {
    fn packing(&self, min: i64, max: i64) -> Packing {
        let rank_bits = i64::BITS - max.abs_diff(min).leading_zeros();
        let dropped = (rank_bits + self.index_bits).saturating_sub(i64::BITS - 1);
        Packing { min, dropped, index_bits: self.index_bits }
    }

    /// The smallest and the largest rank.
    fn range(&self, keys: &[T]) -> (i64, i64) {
        if keys.len() > TASK {
            let (front, back) = keys.split_at(keys.len() / 2);
            let (front, back) =
                self.machine.threads.join(|| self.range(front), || self.range(back));
            return (front.0.min(back.0), front.1.max(back.1));
        }
        let map = self.map;
        self.machine.vectorize(
            keys.len(),
            #[inline(always)]
            || extremes(keys.iter().map(|&key| map.tied_rank(key).into())),
        )
    }

    /// Fills `words` from the keys that begin at `start`.
    fn pack(&self, words: &mut [i64], start: usize, packing: Packing) {
        if words.len() > TASK {
            let (front, back) = words.split_at_mut(words.len() / 2);
            let middle = start + front.len();
            self.machine
                .threads
                .join(|| self.pack(front, start, packing), || self.pack(back, middle, packing));
            return;
        }
        let (keys, map) = (&self.keys[start..], self.map);
        self.machine.vectorize(
            words.len(),
            #[inline(always)]
            move || {
                for (i, (word, &key)) in words.iter_mut().zip(keys).enumerate() {
                    *word = packing.word(map.tied_rank(key).into(), start + i);
                }
            },
        );
    }

    /// Turns sorted words into indices, and settles the ties among them.
    fn unpack(&self, words: &mut [i64], packing: Packing) {
        let whole_ranks = packing.dropped == 0;
        if words.len() > TASK {
            let (half, middle) = (words.len() / 2, words[words.len() / 2]);
            let run =
                words[half..].partition_point(|&word| !whole_ranks && packing.tied(word, middle));
            if half + run < words.len() {
                let (front, back) = words.split_at_mut(half + run);
                self.machine
                    .threads
                    .join(|| self.unpack(front, packing), || self.unpack(back, packing));
                return;
            }
        }
        let done = self.machine.vectorize(
            words.len(),
            #[inline(always)]
            || {
                let neighbours = || words.iter().zip(words.get(1..).unwrap_or_default());
                let done = whole_ranks
                    || !neighbours().fold(false, |any, (&a, &b)| any | packing.tied(a, b));
                if done {
                    words.iter_mut().for_each(|word| *word = packing.index(*word));
                }
                done
            },
        );
        if !done {
            for run in words.chunk_by_mut(|&a, &b| packing.tied(a, b)) {
                run.iter_mut().for_each(|word| *word = packing.index(*word));
                if run.len() > 1 {
                    self.sort_indices(run);
                }
            }
        }
    }

    /// Sorts rising indices by their keys, whose ranks span fewer bits than in the round before.
    fn sort_indices(&self, indices: &mut [i64]) {
        let rank = |index: i64| self.map.tied_rank(self.keys[index as usize]).into();
        let (min, max) = extremes(indices.iter().map(|&index| rank(index)));
        if min < max {
            let packing = self.packing(min, max);
            indices
                .iter_mut()
                .for_each(|index| *index = packing.word(rank(*index), *index as usize));
            sort_words(indices, self.machine);
            self.unpack(indices, packing);
        }
    }
}

#[inline(never)]
fn sort_words(words: &mut [i64], machine: &Machine) {
    i64::sort(words, KeyMap::IDENTITY, machine);
}

#[inline(always)]
fn extremes(ranks: impl Iterator<Item = i64>) -> (i64, i64) {
    ranks.fold((i64::MAX, i64::MIN), |(min, max), rank| (min.min(rank), max.max(rank)))
}
