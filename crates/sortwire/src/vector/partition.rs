//! Partitioning the lanes of one vector.

use fearless_simd::prelude::*;
use fearless_simd::{i16x8, i32x4, i64x2};

use super::{Register, Scalar, Vector};
use crate::lane::Lane;

/// What quicksort needs besides. It may look up a table by the lanes' values.
pub trait Partition: Vector {
    /// Moves the lanes whose bit is set in `high` to the end. The others keep their order.
    fn partition(self, high: u32) -> Self;
}

/// The permutation that moves the lanes set in `high` to the end. A lane takes `parts` indices.
pub const fn partition_indices<const INDICES: usize>(high: usize, parts: usize) -> [u8; INDICES] {
    let mut indices = [0; INDICES];
    let mut next = [0, INDICES - high.count_ones() as usize * parts];
    let mut from = 0;
    while from < INDICES {
        let side = high >> (from / parts) & 1;
        indices[next[side]] = from as u8;
        next[side] += 1;
        from += 1;
    }
    indices
}

/// [`partition_indices`] for every choice of high lanes.
pub const fn partition_table<const MASKS: usize, const INDICES: usize>(
    parts: usize,
) -> [[u8; INDICES]; MASKS] {
    assert!(MASKS == 1 << (INDICES / parts));
    let mut table = [[0; INDICES]; MASKS];
    let mut high = 0;
    while high < MASKS {
        table[high] = partition_indices(high, parts);
        high += 1;
    }
    table
}

impl<T: Lane> Partition for Scalar<T> {
    #[inline(always)]
    fn partition(self, _: u32) -> Self {
        self
    }
}

macro_rules! by_byte_table {
    ($($register:ident: $lanes:literal),*) => {$(
        impl<S: Simd> Partition for Register<S, $register<S>> {
            #[inline(always)]
            fn partition(self, high: u32) -> Self {
                static TABLE: [[u8; 16]; 1 << $lanes] = partition_table(16 / $lanes);
                Self::new(self.0.swizzle_dyn(TABLE[high as usize % TABLE.len()]))
            }
        }
    )*};
}

by_byte_table!(i16x8: 8, i32x4: 4, i64x2: 2);
