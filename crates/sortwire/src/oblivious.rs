//! The pure sorting network, for keys that must stay secret.
//!
//! Which instructions run and which addresses they touch depends on the slice's length and
//! position, never on its keys. The result is the same as [`crate::sort`]'s, in O(n log² n) steps.

use crate::engine::{Engine, Machine};
use crate::isa::{Cpu, Isa};
use crate::key::{Key, KeyMap, Order};
use crate::sorter::settings;

/// Sorts `keys` upward, in place and without allocating.
///
/// ```
/// let mut secret = [7_u32, 1, 5];
/// sortwire::oblivious::sort(&mut secret);
/// assert_eq!(secret, [1, 5, 7]);
/// ```
#[inline]
pub fn sort<K: Key>(keys: &mut [K]) {
    const { &Sorter::new() }.sort(keys);
}

/// [`sort`] on the current rayon pool. Rayon may allocate, and its scheduling varies from run to
/// run, though not with the keys.
#[cfg(feature = "rayon")]
#[inline]
pub fn par_sort<K: Key>(keys: &mut [K]) {
    const { &Sorter::new().parallel() }.sort(keys);
}

/// Sorts obliviously with a choice of direction, threads and instruction set.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Sorter {
    order: Option<Order>,
    machine: Machine,
}

impl Default for Sorter {
    fn default() -> Self {
        Self::new()
    }
}

impl Sorter {
    /// Ascending, on the calling thread, with [`Isa::current`].
    pub const fn new() -> Self {
        Self { order: None, machine: Machine::DEFAULT }
    }

    settings!();

    /// See [`sort`].
    #[inline]
    pub fn sort<K: Key>(&self, keys: &mut [K]) {
        let map = KeyMap::new(K::KIND, self.order.unwrap_or_default());
        K::Lane::sort_obliviously(bytemuck::cast_slice_mut(keys), map, &self.machine);
    }
}
