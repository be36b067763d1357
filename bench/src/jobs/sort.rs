//! Sorting adjacent arrays of one length in place, by a call each or as the rows of a matrix.

use std::iter::zip;

use fastrand::Rng;
use rayon::prelude::*;
use sortwire::Sorter;

use super::{Job, Spec};
use crate::check::is_sorted_permutation;
use crate::contender::Contender;
use crate::keys::Ordinal;
use crate::peers::{Peers, Sort, on_each_sort};

pub struct Arrays<K> {
    keys: Vec<K>,
    pub len: usize,
}

impl<K: Ordinal> Job for Arrays<K> {
    type Key = K;
    type Output = Vec<K>;

    fn draw(spec: Spec, rng: &mut Rng) -> Self {
        Self { keys: spec.rows(rng), len: spec.size.len }
    }

    fn keys(&self) -> &[K] {
        &self.keys
    }

    fn prepare(&self, keys: &mut Vec<K>) {
        keys.clone_from(&self.keys);
    }

    fn is_done(&self, keys: &Vec<K>) -> bool {
        zip(self.keys.chunks(self.len), keys.chunks(self.len))
            .all(|(before, after)| is_sorted_permutation(before, after))
    }
}

pub fn each_array<K: Ordinal>(name: &'static str, sort: impl Sort<K>) -> Contender<Arrays<K>> {
    Contender::new(name, move |job: &Arrays<K>, keys| keys.chunks_exact_mut(job.len).for_each(sort))
}

/// Sorts the arrays on all threads at once, each on one thread.
pub fn all_at_once<K: Ordinal>() -> Contender<Arrays<K>> {
    Contender::new("at once", |job: &Arrays<K>, keys| {
        keys.par_chunks_exact_mut(job.len).with_max_len(1).for_each(sortwire::sort);
    })
}

pub fn rows<K: Ordinal>() -> Contender<Arrays<K>> {
    Contender::sortwire(|job: &Arrays<K>, keys| Sorter::new().rows(job.len).sort(keys))
}

pub fn row_peers<K: Peers>() -> Vec<Contender<Arrays<K>>> {
    on_each_sort!(K, |name, sort| each_array(name, sort))
}

pub fn all_peers<K: Peers>() -> Vec<Contender<Arrays<K>>> {
    let mut peers = row_peers();
    peers.push(each_array("sort_stable", |keys: &mut [K]| keys.sort_by(K::compare)));
    peers.extend(K::other_sorts());
    peers
}

/// The speed of memory: like a sort in place, it reads every key once and writes it once.
pub fn copy<K: Ordinal>() -> Contender<Arrays<K>> {
    let copy = |job: &Arrays<K>, keys: &mut Vec<K>| keys.copy_from_slice(&job.keys);
    Contender { check: None, ..Contender::new("copy", copy) }
}
