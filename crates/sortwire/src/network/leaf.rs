//! Sorts a slice that fits one block. These are also the leaves of quicksort.

#![allow(unsafe_code, reason = "the block is not cleared before use")]

use core::hint::black_box;
use core::mem::MaybeUninit;

use super::block::{self, MAX_ROWS, ROW, Row};
use super::merge_exchange::{self, PAYS_ABOVE_ROWS, ROWS_AFTER};
use super::{lanes, wires};
use crate::key::KeyMap;
use crate::lane::Lane;
use crate::prefetch::prefetch;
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
    let rows = load(cpu, keys, input, false, &mut scratch);
    block::sort(rows);
    block::finish_into(rows, keys, output);
}

/// [`sort`] for keys that need not stay secret.
#[inline(always)]
pub fn sort_openly<V: Vector>(
    cpu: V::Cpu,
    keys: &mut [V::Lane],
    input: KeyMap<V::Lane>,
    output: KeyMap<V::Lane>,
) {
    if const { V::REACH.shortcut } && keys.len() > PAYS_ABOVE_ROWS * ROW * V::LANES {
        if !try_shortcut::<V>(cpu, keys, input, output) {
            sort::<V>(cpu, keys, output, output);
        }
    } else {
        sort::<V>(cpu, keys, input, output);
    }
}

/// Returns whether the keys are sorted. Either way they are decoded.
#[inline(never)]
fn try_shortcut<V: Vector>(
    cpu: V::Cpu,
    keys: &mut [V::Lane],
    input: KeyMap<V::Lane>,
    output: KeyMap<V::Lane>,
) -> bool {
    let mut scratch = [const { MaybeUninit::<Row<V>>::uninit() }; MAX_ROWS + ROWS_AFTER];
    let rows = load(cpu, keys, input, false, &mut scratch);
    block::sort_down_lanes(rows);
    let used = rows.len();
    let padding = &mut scratch[used..][..ROWS_AFTER];
    kernel!(V, cpu, padding.fill(MaybeUninit::new([V::splat(cpu, Lane::MAX); ROW])));
    // SAFETY: `load` has written the rows that it returned, and the padding follows them.
    let rows = unsafe { assume_written(&mut scratch[..used + ROWS_AFTER]) };
    merge_exchange::merge_into(rows, keys, output)
}

/// Copies `keys` into as many rows as they need, and sorts each pair of rows down its lanes.
/// If `cold`, the next block is asked for meanwhile.
#[inline(never)]
pub fn load<'a, V: Vector>(
    cpu: V::Cpu,
    keys: &[V::Lane],
    map: KeyMap<V::Lane>,
    cold: bool,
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
            // Hidden, or the compiler would make this choice again for each vector.
            let keys =
                &black_box(whole.get(r * row_len..(r + 1) * row_len).unwrap_or(last))[..row_len];
            if cold {
                prefetch(keys.as_ptr(), size_of_val(rows) as isize, size_of::<Row<V>>());
            }
            let mut row = lanes::load(cpu, keys, map);
            wires::sort(&mut row);
            if r % 2 == 0 {
                rows[r].write(row);
            } else {
                let pair = &mut rows[r - 1..][..2];
                pair[1].write(row);
                // SAFETY: both have just been written.
                let pair = unsafe { assume_written(pair) };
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

#[cfg(all(test, target_arch = "x86_64"))]
mod tests {
    use fearless_simd::{Level, i32x8, i32x16, i64x8};

    use super::*;
    use crate::vector::Register;

    /// A shortcut that always failed would still sort, only slowly, and no other test would tell.
    fn check_shortcut<V: Vector>(cpu: V::Cpu) {
        let (map, mut rng) = (KeyMap::IDENTITY, fastrand::Rng::with_seed(0));
        let mut failures = 0;
        for _ in 0..1000 {
            let len = rng.usize(capacity::<V>() / 2..=capacity::<V>());
            let mut keys: Vec<V::Lane> = (0..len).map(|_| Lane::truncate(rng.i64(..))).collect();
            let sorted = try_shortcut::<V>(cpu, &mut keys, map, map);
            assert_eq!(sorted, keys.is_sorted());
            failures += usize::from(!sorted);
        }
        assert!(failures < 20, "{failures} failures in 1000");

        let by_lane = |i: usize| Lane::truncate((i % V::LANES) as i64);
        let mut keys: Vec<V::Lane> = (0..capacity::<V>()).map(by_lane).collect();
        assert!(!try_shortcut::<V>(cpu, &mut keys, map, map));
    }

    #[test]
    fn the_shortcut_seldom_fails_on_random_keys() {
        let level = Level::new();
        if let Some(cpu) = level.as_avx2() {
            check_shortcut::<Register<_, i32x8<_>>>(cpu);
        }
        if let Some(cpu) = level.as_avx512() {
            check_shortcut::<Register<_, i32x16<_>>>(cpu);
            check_shortcut::<Register<_, i64x8<_>>>(cpu);
        }
    }
}
