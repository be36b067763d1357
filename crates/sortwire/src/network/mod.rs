//! The sorting network on vectors. Nothing here branches on a key or takes an address from one.
//!
//! A layer of comparators between vectors costs one instruction per vector, and a layer between
//! lanes costs two. A bitonic network uses its top index bits least, so those go to the lanes:
//! of `m` vectors, vector `v` holds key `lane * m + v`.
//!
//! ```text
//!            lane 0   1   2   3
//! vector 0  [     0   3   6   9 ]     1. Sort down each lane.
//! vector 1  [     1   4   7  10 ]     2. Merge 2 lanes into one run, then 4, and so on.
//! vector 2  [     2   5   8  11 ]     3. Transpose on the way out.
//! ```
//!
//! Missing keys are made up with the largest rank, which is dropped again at the end. A real key of
//! that rank has the same bits, so it does not matter which of the two is dropped.

pub mod block;
mod chain;
pub mod lanes;
pub mod layout;
pub mod leaf;
mod merge_exchange;
pub mod registers;
pub mod tile;
pub mod wires;

use crate::key::KeyMap;
use crate::lane::Lane;
use crate::threads::Threads;
use crate::vector::Vector;

/// Sorts more than `MAX_SCALARS` keys.
#[inline(always)]
pub fn sort<V: Vector>(cpu: V::Cpu, keys: &mut [V::Lane], map: KeyMap<V::Lane>, threads: &Threads) {
    if keys.len() <= leaf::capacity::<V>() {
        sort_short::<V>(cpu, keys, map);
    } else {
        chain::sort::<V>(cpu, keys, map, threads);
    }
}

/// Sorts more than `MAX_SCALARS` keys and at most [`leaf::capacity`].
#[inline(always)]
pub fn sort_short<V: Vector>(cpu: V::Cpu, keys: &mut [V::Lane], map: KeyMap<V::Lane>) {
    if const { V::LANES > V::Lane::MAX_SCALARS } && keys.len() <= V::LANES {
        sort_short::<V::Half>(V::half(cpu), keys, map);
    } else if keys.len() <= registers::capacity::<V>() {
        registers::sort::<V>(cpu, keys, map);
    } else {
        leaf::sort::<V>(cpu, keys, map, map);
    }
}
