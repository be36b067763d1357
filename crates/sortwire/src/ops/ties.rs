//! Makes a sort stable. Only zeros and NaNs can tie and yet differ.
//!
//! A sort leaves each line with as many zeros as it had. So the zeros of all lines, in their old order,
//! go one by one to the places that hold a zero afterwards. The same goes for NaNs.

use crate::engine::Machine;
use crate::key::KeyMap;
use crate::lane::Lane;
use crate::scratch::Scratch;

/// So many keys are looked at together for a tie.
const BLOCK: usize = 64;

pub struct Ties<T>([Scratch<T>; 2]);

impl<T: Lane> Ties<T> {
    pub fn new() -> Self {
        Self(Default::default())
    }
    /// Runs `sort`, and then puts the ties back in order.
    pub fn keep_order(
        &mut self,
        keys: &mut [T],
        map: KeyMap<T>,
        machine: &Machine,
        sort: impl FnOnce(&mut [T]),
    ) {
        let mut saved = [None, None];
        for ((rank, scratch), saved) in map.shared_ranks().zip(&mut self.0).zip(&mut saved) {
            let class = Class { rank, map, machine };
            *saved = class.count_if_mixed(keys).map(|count| {
                let ties = scratch.take(count + 1);
                class.each(keys, |key, number, _| ties[number.min(count)] = *key);
                (class, ties)
            });
        }
        sort(keys);
        for (class, ties) in saved.into_iter().flatten() {
            class.each(keys, |key, number, is_tie| {
                *key = core::hint::select_unpredictable(
                    is_tie,
                    ties[number.min(ties.len() - 1)],
                    *key,
                );
            });
        }
    }
}

/// The keys that have one tied rank.
#[derive(Clone, Copy)]
struct Class<'a, T> {
    rank: T,
    map: KeyMap<T>,
    machine: &'a Machine,
}

impl<T: Lane> Class<'_, T> {
    #[inline(always)]
    fn has(self, key: T) -> bool {
        self.map.tied_rank(key) == self.rank
    }

    /// Their number, unless they all have the same bits.
    fn count_if_mixed(self, keys: &[T]) -> Option<usize> {
        self.machine.vectorize(
            keys.len(),
            #[inline(always)]
            move || {
                let (mut ones, mut zeros) = (T::ZERO, T::ZERO);
                for &key in keys {
                    let mask = if self.has(key) { !T::ZERO } else { T::ZERO };
                    (ones, zeros) = (ones | key & mask, zeros | !key & mask);
                }
                (ones & zeros != T::ZERO).then(|| keys.iter().filter(|&&key| self.has(key)).count())
            },
        )
    }

    /// Visits each of them and some other keys, with the number of them before it, and whether it is one.
    #[inline(always)]
    fn each(self, keys: &mut [T], mut visit: impl FnMut(&mut T, usize, bool)) {
        self.machine.vectorize(
            keys.len(),
            #[inline(always)]
            move || {
                let mut number = 0;
                for block in keys.chunks_mut(BLOCK) {
                    if block.iter().fold(false, |any, &key| any | self.has(key)) {
                        for key in block {
                            let is_tie = self.has(*key);
                            visit(key, number, is_tie);
                            number += usize::from(is_tie);
                        }
                    }
                }
            },
        );
    }
}
