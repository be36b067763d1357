//! `sort`: partitions a slice until each piece fits the network in the L1 cache.
//!
//! The first partition encodes the keys, and whatever finishes a piece decodes them.

mod kernels;
mod parallel;
mod partition;
mod pivot;
mod recursion;
mod scan;
mod selection;

use crate::engine::{Engine, Machine};
use crate::key::{KeyMap, Order};
use crate::network::{self, leaf, registers};
use crate::threads::Threads;
use crate::vector::Partition;

/// Sorts more than `MAX_SCALARS` keys.
#[inline(always)]
pub fn sort<V: Partition>(
    cpu: V::Cpu,
    keys: &mut [V::Lane],
    map: KeyMap<V::Lane>,
    threads: &Threads,
) {
    if scan::is_promising::<V>(keys) {
        match scan::existing_order::<V>(cpu, keys, map) {
            Some(Order::Ascending) => return,
            Some(Order::Descending) => return scan::reverse::<V>(cpu, keys),
            None => {}
        }
    }
    if keys.len() <= registers::capacity::<V>() {
        network::sort_short::<V>(cpu, keys, map);
    } else if keys.len() <= leaf::capacity::<V>() {
        leaf::sort_openly::<V>(cpu, keys, map, map);
    } else {
        recursion::sort(&kernels::On::<V>(cpu), keys, map, threads);
    }
}

/// Gets the rising `places` right, and leaves every other key between the same two of them.
#[inline(always)]
pub fn select<V: Partition<Lane: Engine>>(
    cpu: V::Cpu,
    keys: &mut [V::Lane],
    places: &[usize],
    map: KeyMap<V::Lane>,
    machine: &Machine,
) {
    let short = partition::min_len_keeping_bits::<V>();
    selection::select(&kernels::On::<V, false>(cpu), short, keys, places, map, machine);
}
