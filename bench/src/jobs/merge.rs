//! Merging the two sorted parts of adjacent arrays, each split at a random place of its own.

use std::hint::select_unpredictable;
use std::iter::zip;

use fastrand::Rng;
use sortwire::Sorter;

use super::{Job, Spec, refill};
use crate::check::is_sorted_permutation;
use crate::contender::Contender;
use crate::keys::Ordinal;
use crate::peers::Peers;

pub struct Merges<K> {
    keys: Vec<K>,
    len: usize,
    splits: Vec<usize>,
}

impl<K: Peers> Job for Merges<K> {
    type Key = K;
    type Output = Vec<K>;

    fn draw(spec: Spec, rng: &mut Rng) -> Self {
        let (mut keys, len) = (spec.rows(rng), spec.size.len);
        let split = |keys: &mut [K]| {
            let (a, b) = keys.split_at_mut(rng.usize(..=len));
            K::std_sort(a);
            K::std_sort(b);
            a.len()
        };
        let splits = keys.chunks_exact_mut(len).map(split).collect();
        Self { keys, len, splits }
    }

    fn keys(&self) -> &[K] {
        &self.keys
    }

    fn prepare(&self, merged: &mut Vec<K>) {
        refill(merged, self.keys.len(), K::zeroed());
    }

    fn is_done(&self, merged: &Vec<K>) -> bool {
        zip(self.keys.chunks(self.len), merged.chunks(self.len))
            .all(|(parts, merged)| is_sorted_permutation(parts, merged))
    }
}

pub fn contenders<K: Peers>() -> Vec<Contender<Merges<K>>> {
    let ours = |a: &[K], b: &[K], merged: &mut [K]| {
        Sorter::new().merge_into(a, b, merged).expect("both parts are sorted");
    };
    each_array("sortwire", ours)
        .against([each_array("branchless", branchless), each_array("look-ahead", look_ahead)])
}

fn each_array<K: Peers>(
    name: &'static str,
    merge: impl Fn(&[K], &[K], &mut [K]) + 'static,
) -> Contender<Merges<K>> {
    Contender::new(name, move |job: &Merges<K>, merged| {
        let arrays = zip(job.keys.chunks_exact(job.len), merged.chunks_exact_mut(job.len));
        for ((keys, merged), &split) in zip(arrays, &job.splits) {
            merge(&keys[..split], &keys[split..], merged);
        }
    })
}

fn branchless<K: Ordinal>(a: &[K], b: &[K], merged: &mut [K]) {
    let (mut i, mut j) = (0, 0);
    while i < a.len() && j < b.len() {
        let b_is_next = b[j] < a[i];
        merged[i + j] = select_unpredictable(b_is_next, b[j], a[i]);
        i += usize::from(!b_is_next);
        j += usize::from(b_is_next);
    }
    let rest = if i < a.len() { &a[i..] } else { &b[j..] };
    merged[i + j..].copy_from_slice(rest);
}

/// Branchless too, but it loads both successors before it knows which is needed, so that a
/// comparison need not wait for memory. Ordinals keep floats in registers that can be selected.
fn look_ahead<K: Ordinal>(a: &[K], b: &[K], merged: &mut [K]) {
    let (mut i, mut j) = (0, 0);
    if let (Some(x), Some(y)) = (a.first(), b.first()) {
        let (mut x, mut y) = (x.ordinal(), y.ordinal());
        while let (Some(next_x), Some(next_y)) = (a.get(i + 1), b.get(j + 1)) {
            let b_is_next = y < x;
            merged[i + j] = K::from_ordinal(select_unpredictable(b_is_next, y, x));
            x = select_unpredictable(b_is_next, x, next_x.ordinal());
            y = select_unpredictable(b_is_next, next_y.ordinal(), y);
            i += usize::from(!b_is_next);
            j += usize::from(b_is_next);
        }
    }
    branchless(&a[i..], &b[j..], &mut merged[i + j..]);
}
