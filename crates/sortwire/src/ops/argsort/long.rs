//! Argsort of one line of any length, on wide words that turn into its indices in place.

use super::places::{MAX_LEN, ONE_LINE};
use super::runs;
use super::words::{Packing, Span};
use crate::engine::{Engine, Machine};
use crate::key::KeyMap;
use crate::lane::Lane;
use crate::marks::{self, PER_WORD};
use crate::scratch::zeroed;

/// The most words that one task packs or unpacks.
const TASK: usize = 8 * MAX_LEN;

pub struct Line<'a, T> {
    pub keys: &'a [T],
    pub map: KeyMap<T>,
    pub machine: &'a Machine,
}

impl<T: Lane> Line<'_, T> {
    #[inline]
    pub fn argsort(&self, indices: &mut [i64]) {
        let packing = self.packing();
        // The same steps without their calls for threads and ties, which a short line would notice.
        if packing.is_exact && indices.len() <= MAX_LEN {
            packing.pack(self.keys, self.map, (0, &ONE_LINE), indices, self.machine);
            i64::sort(indices, KeyMap::IDENTITY, self.machine);
            return indices.iter_mut().for_each(|word| *word = packing.index(*word));
        }
        self.pack(indices, 0, packing);
        self.sort_and_unpack(indices, packing);
    }

    /// Sorts the `keys` too, which spares a look at each in its old place. Returns `false`, with
    /// nothing done, unless whole ranks fit the words.
    pub fn sort(keys: &mut [T], map: KeyMap<T>, machine: &Machine, indices: &mut [i64]) -> bool {
        let packing = Packing::new(Span::of_type::<T>(), keys.len());
        if !packing.is_exact {
            return false;
        }
        let words = indices;
        Line { keys, map, machine }.pack(words, 0, packing);
        i64::sort(words, KeyMap::IDENTITY, machine);
        let shared = Vec::from_iter(map.shared_ranks().map(|rank| {
            let start = words.partition_point(|&word| packing.rank::<T>(word) < rank);
            let len = words[start..].partition_point(|&word| packing.rank::<T>(word) == rank);
            let mut originals = zeroed(len);
            for (original, &word) in originals.iter_mut().zip(&words[start..]) {
                *original = keys[packing.index(word) as usize];
            }
            (start, originals)
        }));
        split_words(words, keys, packing, map, machine);
        for (start, originals) in shared {
            keys[start..][..originals.len()].copy_from_slice(&originals);
        }
        true
    }

    /// Sorts rising indices by their keys, whose ranks agree in all but the `dropped` bits.
    #[inline]
    pub fn settle(&self, indices: &mut [i64], dropped: u32) {
        let rank = |index: i64| self.map.tied_rank(self.keys[index as usize]);
        if let [a, b] = indices {
            (*a, *b) = core::hint::select_unpredictable(rank(*a) > rank(*b), (*b, *a), (*a, *b));
        } else if !indices.is_sorted_by_key(|&index| rank(index)) {
            let span = Span::of(rank(indices[0]), indices.iter().map(|&index| rank(index)));
            let packing = Packing::new(span, self.keys.len());
            // Each round drops fewer bits, unless another thread is changing the keys.
            if packing.dropped < dropped {
                indices.iter_mut().for_each(|index| *index = packing.word(rank(*index), *index));
                self.sort_and_unpack(indices, packing);
            }
        }
    }

    #[inline]
    pub(super) fn packing(&self) -> Packing<i64> {
        let blind = Packing::new(Span::of_type::<T>(), self.keys.len());
        if blind.is_exact { blind } else { Packing::new(self.span(self.keys), self.keys.len()) }
    }

    fn span(&self, keys: &[T]) -> Span {
        if keys.len() <= TASK {
            return Span::of_keys(keys, self.map, self.machine);
        }
        let (front, back) = keys.split_at(keys.len() / 2);
        let (front, back) = self.machine.threads.join(|| self.span(front), || self.span(back));
        front.union(back)
    }

    /// Fills `words` from the keys that begin at `start`, a multiple of `MAX_LEN`.
    pub(super) fn pack(&self, words: &mut [i64], start: usize, packing: Packing<i64>) {
        if words.len() > TASK {
            let (front, back) = words.split_at_mut((words.len() / 2).next_multiple_of(MAX_LEN));
            let middle = start + front.len();
            self.machine
                .threads
                .join(|| self.pack(front, start, packing), || self.pack(back, middle, packing));
            return;
        }
        for (words, start) in words.chunks_mut(MAX_LEN).zip((start..).step_by(MAX_LEN)) {
            packing.pack(
                &self.keys[start..],
                self.map,
                (start as i64, &ONE_LINE),
                words,
                self.machine,
            );
        }
    }

    #[inline(never)]
    pub(super) fn sort_and_unpack(&self, words: &mut [i64], packing: Packing<i64>) {
        i64::sort(words, KeyMap::IDENTITY, self.machine);
        self.unpack(words, packing);
    }

    /// Turns sorted words into indices, and settles the ties among them.
    pub(super) fn unpack(&self, words: &mut [i64], packing: Packing<i64>) {
        if words.len() > TASK {
            let (half, middle) = (words.len() / 2, words[words.len() / 2]);
            let run = words[half..]
                .partition_point(|&word| !packing.is_exact && packing.tied(word, middle));
            if half + run < words.len() {
                let (front, back) = words.split_at_mut(half + run);
                self.machine
                    .threads
                    .join(|| self.unpack(front, packing), || self.unpack(back, packing));
                return;
            }
        }
        let mut ties = Vec::new();
        if !packing.is_exact {
            ties = zeroed((words.len() - 1).div_ceil(PER_WORD));
            i64::kernels(self.machine).mark_ties(words, packing.index_bits, &mut ties);
        }
        self.machine.vectorize(
            words.len(),
            #[inline(always)]
            || words.iter_mut().for_each(|word| *word = packing.index(*word)),
        );
        runs(marks::places(&ties)).for_each(|run| self.settle(&mut words[run], packing.dropped));
    }
}

/// Turns each word into its index, and writes its key to `keys`.
fn split_words<T: Lane>(
    words: &mut [i64],
    keys: &mut [T],
    packing: Packing<i64>,
    map: KeyMap<T>,
    machine: &Machine,
) {
    if words.len() > TASK {
        let (words, keys) = (words.split_at_mut(keys.len() / 2), keys.split_at_mut(keys.len() / 2));
        machine.threads.join(
            || split_words(words.0, keys.0, packing, map, machine),
            || split_words(words.1, keys.1, packing, map, machine),
        );
        return;
    }
    machine.vectorize(
        words.len(),
        #[inline(always)]
        move || {
            for (word, key) in words.iter_mut().zip(keys) {
                (*key, *word) = (map.untied_bits(packing.rank(*word)), packing.index(*word));
            }
        },
    );
}
