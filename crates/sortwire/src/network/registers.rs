//! The whole network in registers, for short slices.

use super::lanes;
use super::wires;
use crate::key::KeyMap;
use crate::lane::Lane;
use crate::unroll::{each_constant, unroll};
use crate::vector::{Scalar, Vector, kernel};

/// The most keys that [`sort_few`] takes.
pub const FEW: usize = 8;

/// The most keys that [`sort`] takes.
pub const fn capacity<V: Vector>() -> usize {
    V::LANES * V::REACH.vectors
}

/// Sorts exactly `N` keys, on any CPU.
#[inline(always)]
fn sort_scalars<T: Lane, const N: usize>(keys: &mut [T], map: KeyMap<T>) {
    let mut ranks = [lanes::load::<Scalar<T>, N>((), keys, map)];
    wires::sort(&mut ranks[0]);
    map.decode(&mut ranks);
    unroll!(N, |i| keys[i] = ranks[0][i].0);
}

/// Sorts at most [`FEW`] keys, on any CPU.
#[inline(always)]
pub fn sort_few<T: Lane>(keys: &mut [T], map: KeyMap<T>) {
    match keys.len() {
        0 | 1 => {}
        2 => sort_scalars::<T, 2>(keys, map),
        3 => sort_scalars::<T, 3>(keys, map),
        4 => sort_scalars::<T, 4>(keys, map),
        5 => sort_scalars::<T, 5>(keys, map),
        6 => sort_scalars::<T, 6>(keys, map),
        7 => sort_scalars::<T, 7>(keys, map),
        _ => sort_scalars::<T, 8>(keys, map),
    }
}

/// Sorts more than `MAX_SCALARS` keys and more than one vector, up to [`capacity`].
#[inline(always)]
pub fn sort<V: Vector>(cpu: V::Cpu, keys: &mut [V::Lane], map: KeyMap<V::Lane>) {
    let vectors = keys.len().div_ceil(V::LANES);
    macro_rules! by_vectors {
        ($($full:literal to $most:literal),*) => {$(
            if const { $most * V::LANES > V::Lane::MAX_SCALARS && $most <= V::REACH.vectors }
                && vectors <= $most
            {
                return sort_vectors::<V, { $most / 2 }, $full>(cpu, keys, map);
            }
        )*};
    }
    by_vectors!(1 to 2, 2 to 4, 4 to 6, 6 to 8, 8 to 12, 12 to 16, 16 to 24);
    unreachable!("more keys than fit the registers");
}

/// Sorts keys that fill more than `FULL` vectors and at most twice `N`.
#[inline(always)]
fn sort_vectors<V: Vector, const N: usize, const FULL: usize>(
    cpu: V::Cpu,
    keys: &mut [V::Lane],
    map: KeyMap<V::Lane>,
) {
    kernel!(V, cpu, {
        assert!(keys.len() > FULL * V::LANES && keys.len() <= 2 * N * V::LANES);
        // Masked loads and stores stall when they come near each other, as on adjacent slices. So a
        // vector that would pass the end moves back, and the lanes that it then shares are padded.
        let last = keys.len() - V::LANES;
        let place = |v: usize| if v < FULL { v * V::LANES } else { last.min(v * V::LANES) };
        let moved_by = |v: usize| (v * V::LANES - place(v)).min(V::LANES);
        let mut halves = [[V::load(cpu, keys); N]; 2];
        unroll!(2, |h| unroll!(N, |i| halves[h][i] = V::load(cpu, &keys[place(h * N + i)..])));
        map.encode(&mut halves);
        unroll!(N, |i| if N + i >= FULL {
            halves[1][i] = halves[1][i].pad(moved_by(N + i));
        });

        unroll!(2, |h| wires::sort(&mut halves[h]));
        wires::odd_even_merge::<V, N, N>(halves.as_flattened_mut());
        each_constant!(V::LANE_BITS, |BIT| {
            lanes::merge_runs::<V, N, BIT>(&mut halves);
            wires::half_cleaner(&mut halves);
            unroll!(2, |h| wires::bitonic_merge(&mut halves[h]));
        });
        lanes::transpose(&mut halves);
        map.decode(&mut halves);

        // Last to first, so that what a moved vector writes below its own keys is written over.
        unroll!(N, |i| {
            let (v, vector) = (2 * N - 1 - i, halves[1][N - 1 - i]);
            let vector = if v < FULL { vector } else { vector.shift_up(moved_by(v)) };
            vector.store(&mut keys[place(v)..]);
        });
        unroll!(N, |i| halves[0][i].store(&mut keys[place(i)..]));
    });
}
