//! Sorting ragged segments in place.

use std::ops::Range;

use fastrand::Rng;
use sortwire::Sorter;

use super::{Job, Spec};
use crate::check::is_sorted_permutation;
use crate::contender::Contender;
use crate::keys::Ordinal;
use crate::peers::{Peers, on_each_sort};

pub struct Segments<K> {
    keys: Vec<K>,
    offsets: Vec<u32>,
}

impl<K> Segments<K> {
    fn spans(&self) -> impl Iterator<Item = Range<usize>> {
        self.offsets.windows(2).map(|ends| ends[0] as usize..ends[1] as usize)
    }
}

impl<K: Ordinal> Job for Segments<K> {
    type Key = K;
    type Output = Vec<K>;

    fn draw(spec: Spec, rng: &mut Rng) -> Self {
        let (mut keys, mut offsets) = (Vec::new(), vec![0]);
        while keys.len() < spec.keys() {
            let start = keys.len();
            keys.resize(start + geometric(spec.size.len, rng), K::zeroed());
            spec.pattern.fill(&mut keys[start..], rng.u64(..));
            offsets.push(keys.len().try_into().expect("a batch has fewer than 2^32 keys"));
        }
        Self { keys, offsets }
    }

    fn keys(&self) -> &[K] {
        &self.keys
    }

    fn prepare(&self, keys: &mut Vec<K>) {
        keys.clone_from(&self.keys);
    }

    fn is_done(&self, keys: &Vec<K>) -> bool {
        self.spans().all(|span| is_sorted_permutation(&self.keys[span.clone()], &keys[span]))
    }
}

/// A length from 0 up. Each is `mean / (mean + 1)` times as likely as the one before.
fn geometric(mean: usize, rng: &mut Rng) -> usize {
    (1.0 - rng.f64()).log(mean as f64 / (mean as f64 + 1.0)) as usize
}

pub fn contenders<K: Peers>() -> Vec<Contender<Segments<K>>> {
    let peers = on_each_sort!(K, |name, sort| {
        Contender::new(name, move |job: &Segments<K>, keys| {
            job.spans().for_each(|span| sort(&mut keys[span]));
        })
    });
    Contender::sortwire(|job: &Segments<K>, keys| Sorter::new().segments(&job.offsets).sort(keys))
        .against(peers)
}
