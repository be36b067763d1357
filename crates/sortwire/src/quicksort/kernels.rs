//! The vector code that quicksort calls. Behind `dyn`, the recursion is compiled once for all
//! instruction sets.

use super::pivot::{self, Sample};
use super::{partition, scan};
use crate::key::KeyMap;
use crate::network::{self, leaf, registers};
use crate::vector::{Partition, kernel};

/// What sorts and selections both need.
pub trait Partitioner<T>: Sync {
    /// Moves the keys whose rank is above `pivot` to the end, and returns how many are not.
    fn partition(&self, keys: &mut [T], map: KeyMap<T>, pivot: T) -> usize;
    fn swap(&self, a: &mut [T], b: &mut [T]);
}

/// For a sort, whose partition also encodes.
pub trait Kernels<T>: Partitioner<T> {
    /// The most keys that go to [`sort_leaf`](Self::sort_leaf). Longer pieces can be partitioned.
    fn leaf_len(&self, repetitive: bool) -> usize;
    /// Sorts and decodes more than `MAX_SCALARS` ranks.
    fn sort_leaf(&self, ranks: &mut [T], map: KeyMap<T>);
    fn sample(&self, keys: &[T], map: KeyMap<T>) -> Sample<T>;
    /// It may say no to a short piece.
    fn all_equal(&self, ranks: &[T]) -> bool;
    fn decode(&self, ranks: &mut [T], map: KeyMap<T>);
    fn fill(&self, keys: &mut [T], bits: T);
}

/// The kernels on the vector `V`. Those of a selection do not encode.
pub struct On<V: Partition, const ENCODES: bool = true>(pub V::Cpu);

impl<V: Partition, const ENCODES: bool> Partitioner<V::Lane> for On<V, ENCODES> {
    fn partition(&self, keys: &mut [V::Lane], map: KeyMap<V::Lane>, pivot: V::Lane) -> usize {
        if ENCODES {
            partition::encoding::<V>(self.0, keys, map, pivot)
        } else {
            partition::keeping_bits::<V>(self.0, keys, map, pivot)
        }
    }

    fn swap(&self, a: &mut [V::Lane], b: &mut [V::Lane]) {
        kernel!(V, self.0, a.swap_with_slice(b));
    }
}

impl<V: Partition> Kernels<V::Lane> for On<V> {
    fn leaf_len(&self, repetitive: bool) -> usize {
        if repetitive { partition::min_len::<V>() } else { leaf::capacity::<V>() }
    }

    fn sort_leaf(&self, ranks: &mut [V::Lane], map: KeyMap<V::Lane>) {
        if ranks.len() > registers::capacity::<V>() {
            return leaf::sort_openly::<V>(self.0, ranks, KeyMap::IDENTITY, map);
        }
        self.decode(ranks, map);
        network::sort_short::<V>(self.0, ranks, map);
    }

    fn sample(&self, keys: &[V::Lane], map: KeyMap<V::Lane>) -> Sample<V::Lane> {
        pivot::sample::<V>(self.0, keys, map)
    }

    fn all_equal(&self, ranks: &[V::Lane]) -> bool {
        ranks.len() >= scan::min_len::<V>()
            && ranks.first() == ranks.last()
            && scan::existing_order::<V>(self.0, ranks, KeyMap::IDENTITY).is_some()
    }

    #[inline(never)]
    fn decode(&self, ranks: &mut [V::Lane], map: KeyMap<V::Lane>) {
        if !map.is_identity() {
            kernel!(V, self.0, ranks.iter_mut().for_each(|lane| *lane = map.bits(*lane)));
        }
    }

    fn fill(&self, keys: &mut [V::Lane], bits: V::Lane) {
        kernel!(V, self.0, keys.fill(bits));
    }
}
