//! Gets only some places of a long line's argsort right, by a selection among its words.

use core::ops::Range;

use super::long::Line;
use super::words::Packing;
use crate::engine::Engine;
use crate::key::KeyMap;
use crate::lane::Lane;

/// So many words are looked at together for a tie.
const BLOCK: usize = 64;

impl<T: Lane> Line<'_, T> {
    /// There must be some `places`, and they must rise.
    pub fn select(&self, places: &[usize], indices: &mut [i64]) {
        let (packing, words) = (self.packing(), indices);
        self.pack(words, 0, packing);
        i64::select(words, places, KeyMap::IDENTITY, self.machine);
        // The words before this are indices again.
        let mut done = 0;
        let only_index = packing.without_ties();
        for (i, &place) in places.iter().enumerate() {
            if packing.is_exact || place < done {
                continue;
            }
            let word = words[place];
            let apart = places[i..].iter().find(|&&later| !packing.tied(words[later], word));
            let end = apart.map_or(words.len(), |&later| later);
            let ties = self.join_ties(&mut words[done..end], place - done, packing);
            let (before, ties) = words[done..][..ties.end].split_at_mut(ties.start);
            self.unpack(before, only_index);
            self.sort_and_unpack(ties, packing);
            done += before.len() + ties.len();
        }
        self.unpack(&mut words[done..], only_index);
    }

    /// Moves the words that are tied with the one at `place` next to it, and returns where they lie.
    fn join_ties(&self, words: &mut [i64], place: usize, packing: Packing<i64>) -> Range<usize> {
        let (word, mut ties) = (words[place], place..place + 1);
        self.machine.vectorize(
            words.len(),
            #[inline(always)]
            || {
                let is_tied = |other: i64| packing.tied(other, word);
                let has_tie = |words: &[i64]| words.iter().fold(false, |any, &w| any | is_tied(w));
                for end in (1..=place).rev().step_by(BLOCK) {
                    let block = end.saturating_sub(BLOCK)..end;
                    if has_tie(&words[block.clone()]) {
                        for at in block.rev() {
                            words.swap(at, ties.start - 1);
                            ties.start -= usize::from(is_tied(words[ties.start - 1]));
                        }
                    }
                }
                for start in (place + 1..words.len()).step_by(BLOCK) {
                    let block = start..words.len().min(start + BLOCK);
                    if has_tie(&words[block.clone()]) {
                        for at in block {
                            words.swap(at, ties.end);
                            ties.end += usize::from(is_tied(words[ties.end]));
                        }
                    }
                }
            },
        );
        ties
    }
}
