//! The k largest keys of each row with their indices, largest first and ties in input order.

use std::cmp::Reverse;
use std::iter::zip;

use fastrand::Rng;
use sortwire::Sorter;

use super::{Job, Spec, refill};
use crate::check::is_gathered;
use crate::contender::Contender;
use crate::keys::Ordinal;
use crate::peers::{Peers, Select, Sortable};
use crate::words::{self, Word, on_each_word_sort};

pub struct Scores<K> {
    keys: Vec<K>,
    len: usize,
    k: usize,
}

impl<K: Ordinal> Job for Scores<K> {
    type Key = K;
    type Output = (Vec<K>, Vec<usize>);

    fn draw(spec: Spec, rng: &mut Rng) -> Self {
        Self { keys: spec.rows(rng), len: spec.size.len, k: spec.size.k.expect("top-k draws a k") }
    }

    fn keys(&self) -> &[K] {
        &self.keys
    }

    fn prepare(&self, (values, indices): &mut Self::Output) {
        let len = self.keys.len() / self.len * self.k;
        refill(values, len, K::zeroed());
        refill(indices, len, usize::MAX);
    }

    fn is_done(&self, (values, indices): &Self::Output) -> bool {
        let tops = zip(values.chunks(self.k), indices.chunks(self.k));
        zip(self.keys.chunks(self.len), tops).all(|(keys, (values, indices))| {
            is_gathered(keys, indices, values) && is_top(keys, indices)
        })
    }
}

fn is_top<K: Ordinal>(keys: &[K], indices: &[usize]) -> bool {
    let rank = |index: usize| (Reverse(keys[index]), index);
    let last = rank(indices[indices.len() - 1]);
    indices.is_sorted_by(|&a, &b| rank(a) < rank(b))
        && (0..keys.len()).filter(|&index| rank(index) <= last).count() == indices.len()
}

pub fn contenders<K: Peers>(spec: Spec) -> Vec<Contender<Scores<K>>> {
    let mut peers = on_each_word_sort!(K::Word, |name, sort| {
        packed(name, spec, move |words: &mut [K::Word], _| sort(words))
    });
    peers.push(packed("vqpartial", spec, K::Word::vqpartial));
    peers.push(packed("select_nth", spec, |words: &mut [K::Word], k| {
        Sortable::std_select(words, k - 1);
        Sortable::std_sort(&mut words[..k - 1]);
    }));
    Contender::sortwire(|job: &Scores<K>, (values, indices)| {
        Sorter::new().rows(job.len).top_k_into(&job.keys, job.k, values, indices)
    })
    .against(peers)
}

/// `sort_first` puts the smallest words first, in order.
fn packed<K: Peers>(
    name: &'static str,
    spec: Spec,
    sort_first: impl Select<K::Word>,
) -> Contender<Scores<K>> {
    let mut tile = words::tile(spec);
    Contender::new(name, move |job: &Scores<K>, (values, indices)| {
        let mut tops = zip(values.chunks_exact_mut(job.k), indices.chunks_exact_mut(job.k));
        for keys in job.keys.chunks(tile.len()) {
            let rows = words::pack(keys, true, &mut tile).chunks_exact_mut(job.len);
            for (row, (words, (values, indices))) in zip(rows, &mut tops).enumerate() {
                sort_first(words, job.k);
                for (word, (value, index)) in zip(words, zip(values, indices)) {
                    let place = word.low() as usize;
                    (*value, *index) = (keys[place], place - row * job.len);
                }
            }
        }
    })
}
