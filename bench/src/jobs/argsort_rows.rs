//! Stable argsort of each row, into indices that are already allocated.

use std::iter::zip;

use fastrand::Rng;
use multiversion::multiversion;
use sortwire::Sorter;

use super::{Job, Spec, refill};
use crate::check::is_stable_order;
use crate::contender::Contender;
use crate::keys::Ordinal;
use crate::peers::{Peers, Sort};
use crate::words::{self, Word, on_each_word_sort};

pub struct Rows<K> {
    keys: Vec<K>,
    len: usize,
}

impl<K: Ordinal> Job for Rows<K> {
    type Key = K;
    type Output = Vec<usize>;

    fn draw(spec: Spec, rng: &mut Rng) -> Self {
        Self { keys: spec.rows(rng), len: spec.size.len }
    }

    fn keys(&self) -> &[K] {
        &self.keys
    }

    fn prepare(&self, indices: &mut Vec<usize>) {
        refill(indices, self.keys.len(), usize::MAX);
    }

    fn is_done(&self, indices: &Vec<usize>) -> bool {
        zip(self.keys.chunks(self.len), indices.chunks(self.len))
            .all(|(keys, indices)| is_stable_order(keys, indices))
    }
}

pub fn contenders<K: Peers>(spec: Spec) -> Vec<Contender<Rows<K>>> {
    Contender::sortwire(|job: &Rows<K>, indices| {
        Sorter::new().rows(job.len).argsort_into(&job.keys, indices)
    })
    .against(on_each_word_sort!(K::Word, |name, sort| packed(name, spec, sort)))
}

fn packed<K: Peers>(
    name: &'static str,
    spec: Spec,
    sort: impl Sort<K::Word>,
) -> Contender<Rows<K>> {
    let (len, mut tile) = (spec.size.len, words::tile(spec));
    let row_starts = Vec::from_iter((len..tile.len()).map(|place| (place - place % len) as u32));
    Contender::new(name, move |job: &Rows<K>, indices| {
        for (keys, indices) in zip(job.keys.chunks(tile.len()), indices.chunks_mut(tile.len())) {
            let words = words::pack(keys, false, &mut tile);
            words.chunks_exact_mut(len).for_each(sort);
            unpack(words, len, &row_starts, indices);
        }
    })
}

/// Turns places in the tile into places in a row. `row_starts` has an entry for each word after the
/// first row, so a row that fills the tile reads no table.
#[multiversion(targets = "simd")]
fn unpack<W: Word>(words: &[W], len: usize, row_starts: &[u32], indices: &mut [usize]) {
    for (index, word) in zip(&mut indices[..len], words) {
        *index = word.low() as usize;
    }
    for (index, (word, &start)) in zip(&mut indices[len..], zip(&words[len..], row_starts)) {
        *index = word.low() as usize - start as usize;
    }
}
