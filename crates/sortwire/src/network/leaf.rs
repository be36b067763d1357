//! Sorts a slice that fits one block. These are also the leaves of quicksort.

#![allow(unsafe_code, reason = "the block is not cleared before use")]

use core::mem::MaybeUninit;

use super::block::{self, MAX_ROWS, ROW, Row};
use super::{lanes, wires};
use crate::key::KeyMap;
use crate::lane::Lane;
use crate::vector::{Vector, kernel};

/// The most keys that [`sort`] takes.
pub const fn capacity<V: Vector>() -> usize {
    V::REACH.rows * ROW * V::LANES
}

/// Sorts more keys than fit the registers. `input` encodes them and `output` decodes them.
#[inline(never)]
pub fn sort<V: Vector>(
    cpu: V::Cpu,
    keys: &mut [V::Lane],
    input: KeyMap<V::Lane>,
    output: KeyMap<V::Lane>,
) {
    // Clearing the block first would cost as much as one more pass.
    let mut scratch = [const { MaybeUninit::<Row<V>>::uninit() }; MAX_ROWS];
    let rows = load(cpu, keys, input, &mut scratch);
    block::sort(rows);
    block::finish_into(rows, keys, output);
}

/// Copies `keys` into as many rows as they need, and sorts each pair of rows down its lanes.
#[inline(never)]
pub fn load<'a, V: Vector>(
    cpu: V::Cpu,
    keys: &[V::Lane],
    map: KeyMap<V::Lane>,
    scratch: &'a mut [MaybeUninit<Row<V>>],
) -> &'a mut [Row<V>] {
    kernel!(V, cpu, {
        let row_len = ROW * V::LANES;
        let rows = &mut scratch[..keys.len().div_ceil(row_len)];
        // Copied first, so that the stores have landed by the time the last row is loaded.
        let (whole, ragged) = keys.split_at((rows.len() - 1) * row_len);
        let mut last = [V::splat(cpu, map.bits(Lane::MAX)); ROW];
        let last = V::lanes_mut(&mut last);
        last[..ragged.len()].copy_from_slice(ragged);
        for r in 0..rows.len() {
            let keys = whole.get(r * row_len..(r + 1) * row_len).unwrap_or(last);
            let mut row = lanes::load(cpu, keys, map);
            wires::sort(&mut row);
            rows[r].write(row);
            if r % 2 == 1 {
                // SAFETY: both have just been written.
                let pair = unsafe { assume_written(&mut rows[r - 1..][..2]) };
                wires::odd_even_merge::<V, ROW, ROW>(pair.as_flattened_mut());
            }
        }
        // SAFETY: the loop has written every row.
        unsafe { assume_written(rows) }
    })
}

/// # Safety
///
/// Every slot has been written.
#[inline(always)]
unsafe fn assume_written<T>(slots: &mut [MaybeUninit<T>]) -> &mut [T] {
    // SAFETY: the caller's promise, and `MaybeUninit<T>` is laid out as `T`.
    unsafe { &mut *(core::ptr::from_mut(slots) as *mut [T]) }
}
