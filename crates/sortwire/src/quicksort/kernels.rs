//! The vector code that quicksort calls. Behind `dyn`, the recursion is compiled once for all
//! instruction sets.

use super::pivot::{self, Sample};
use super::scan::{self, Trend};
use crate::key::KeyMap;
use crate::network::{self, leaf, registers};
use crate::vector::{Partition, kernel};

pub trait Kernels<T>: Sync {
    /// The most keys that [`sort_leaf`](Self::sort_leaf) takes. Every other method needs more.
    fn leaf_capacity(&self) -> usize;
    /// Sorts and decodes more than [`registers::MAX_SCALARS`] ranks.
    fn sort_leaf(&self, ranks: &mut [T], map: KeyMap<T>);
    fn sample(&self, keys: &[T], map: KeyMap<T>) -> Sample<T>;
    /// Encodes, and returns how many ranks are not above `pivot`.
    fn partition(&self, keys: &mut [T], map: KeyMap<T>, pivot: T) -> usize;
    fn all_equal(&self, ranks: &[T]) -> bool;
    fn decode(&self, ranks: &mut [T], map: KeyMap<T>);
    fn fill(&self, keys: &mut [T], bits: T);
}

/// The kernels on the vector `V`.
pub struct On<V: Partition>(pub V::Cpu);

impl<V: Partition> Kernels<V::Lane> for On<V> {
    fn leaf_capacity(&self) -> usize {
        leaf::capacity::<V>()
    }

    fn sort_leaf(&self, ranks: &mut [V::Lane], map: KeyMap<V::Lane>) {
        if ranks.len() > registers::capacity::<V>() {
            return leaf::sort::<V>(self.0, ranks, KeyMap::IDENTITY, map);
        }
        self.decode(ranks, map);
        network::sort_short::<V>(self.0, ranks, map);
    }

    fn sample(&self, keys: &[V::Lane], map: KeyMap<V::Lane>) -> Sample<V::Lane> {
        pivot::sample::<V>(self.0, keys, map)
    }

    fn partition(&self, keys: &mut [V::Lane], map: KeyMap<V::Lane>, pivot: V::Lane) -> usize {
        super::partition::partition::<V>(self.0, keys, map, pivot)
    }

    fn all_equal(&self, ranks: &[V::Lane]) -> bool {
        scan::trend::<V>(self.0, ranks, KeyMap::IDENTITY) == Trend::Flat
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
