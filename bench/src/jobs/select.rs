//! Partitioning adjacent arrays in place, each around a random place of its own.

use std::iter::zip;

use fastrand::Rng;
use sortwire::Sorter;

use super::{Job, Spec};
use crate::check::is_permutation;
use crate::contender::Contender;
use crate::keys::Ordinal;
use crate::peers::{Peers, Select, on_each_sort};

pub struct Selections<K> {
    keys: Vec<K>,
    len: usize,
    places: Vec<usize>,
}

impl<K: Ordinal> Job for Selections<K> {
    type Key = K;
    type Output = Vec<K>;

    fn draw(spec: Spec, rng: &mut Rng) -> Self {
        let len = spec.size.len;
        Self {
            keys: spec.rows(rng),
            len,
            places: (0..spec.lines).map(|_| rng.usize(..len)).collect(),
        }
    }

    fn keys(&self) -> &[K] {
        &self.keys
    }

    fn prepare(&self, keys: &mut Vec<K>) {
        keys.clone_from(&self.keys);
    }

    fn is_done(&self, keys: &Vec<K>) -> bool {
        let arrays = zip(self.keys.chunks(self.len), keys.chunks(self.len));
        zip(arrays, &self.places).all(|((before, after), &place)| {
            after[..place].iter().all(|&key| key <= after[place])
                && after[place + 1..].iter().all(|&key| key >= after[place])
                && is_permutation(before, after)
        })
    }
}

pub fn contenders<K: Peers>() -> Vec<Contender<Selections<K>>> {
    let mut peers =
        on_each_sort!(K, |name, sort| each_array(name, move |keys: &mut [K], _| sort(keys)));
    peers.extend(K::vqselect().map(|select| each_array("vqselect", select)));
    peers.push(each_array("select_nth", K::std_select));
    let ours = |keys: &mut [K], place| {
        Sorter::new().select_nth(keys, place).expect("the place is in the array");
    };
    each_array("sortwire", ours).against(peers)
}

fn each_array<K: Ordinal>(name: &'static str, select: impl Select<K>) -> Contender<Selections<K>> {
    Contender::new(name, move |job: &Selections<K>, keys| {
        zip(keys.chunks_exact_mut(job.len), &job.places)
            .for_each(|(keys, &place)| select(keys, place));
    })
}
