//! The layers that cross lanes, and the moves between a slice and lanes.

use super::block::{ROW, Row};
use super::layout::{MergeBitonic, MergeRuns, Mirror, Reverse, Transpose, Zip};
use super::wires;
use crate::key::KeyMap;
use crate::lane::Lane;
use crate::unroll::{each_constant, unroll};
use crate::vector::{Shuffle, Vector, cells, step_all, step_pair};

/// What a merge is given.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Input {
    /// Two sorted runs, so it starts with a mirrored layer.
    TwoRuns,
    /// One bitonic sequence.
    Bitonic,
}

/// The layers that cross lanes in the merge of the sorted runs whose lanes differ in bit `BIT`.
/// Each lane is left bitonic, with no key above any in the next lane of its group.
///
/// It must follow the merge for the bit below, from which it has the order of its lanes. The
/// mirrored layer leaves some lanes backward, which the next layers do not mind: they pair the same
/// lanes either way.
#[inline(always)]
pub fn merge_runs<V: Vector, const N: usize, const BIT: usize>(halves: &mut [[V; N]; 2]) {
    step_all(core::array::from_mut(&mut halves[1]), V::permute::<Mirror<V, BIT>>);
    each_constant!(BIT + 1, |STEP| {
        compare_pairs(halves);
        shuffle_pairs::<V, N, MergeRuns<V, BIT, STEP>>(halves);
    });
}

/// The layers that cross lanes in the merge of a bitonic sequence through all lanes.
#[inline(always)]
pub fn merge_bitonic<V: Vector, const N: usize>(halves: &mut [[V; N]; 2]) {
    each_constant!(V::LANE_BITS + 1, |STEP| {
        if STEP != 0 {
            compare_pairs(halves);
        }
        shuffle_pairs::<V, N, MergeBitonic<V, STEP>>(halves);
    });
}

/// The mirrored layer between two runs whose lanes are in the same order. It leaves the lanes of
/// the upper half backward, until [`merge_bitonic`] puts them in order.
#[inline(always)]
pub fn mirrored_layer<V: Vector, const N: usize>(halves: &mut [[V; N]; 2]) {
    step_all(core::array::from_mut(&mut halves[1]), V::permute::<Reverse<V>>);
    compare_pairs(halves);
}

/// Compares each pair of vectors that are equally far from the two ends. A merge goes a step at a
/// time across all pairs, since the steps of one pair wait for each other.
#[inline(always)]
fn compare_pairs<V: Vector, const N: usize>([front, back]: &mut [[V; N]; 2]) {
    let (front, back) = (cells(front), cells(back));
    unroll!(N, |i| wires::comparator(i, &front[i], &back[N - 1 - i]));
}

#[inline(always)]
fn shuffle_pairs<V: Vector, const N: usize, S: Shuffle>([front, back]: &mut [[V; N]; 2]) {
    let (front, back) = (cells(front), cells(back));
    unroll!(N, |i| step_pair(&front[i], &back[N - 1 - i], V::shuffle::<S>));
}

/// Reorders the keys so that, read vector by vector, all of lane 0 comes first, then all of lane 1.
///
/// Each round deals the keys out by one bit of their lane, so it takes one for each lane bit. With
/// few vectors, gathering by the bits of the vector is shorter.
#[inline(always)]
pub fn transpose<V: Vector, const N: usize>(halves: &mut [[V; N]; 2]) {
    if const { N.is_power_of_two() && 4 * N <= V::LANES } {
        unroll!(4, |round| if round <= N.ilog2() as usize {
            interleave::<V, N, Zip<V>>(halves);
        });
    } else {
        each_constant!(V::LANE_BITS, |BIT| deal::<V, N, Transpose<V, BIT>>(halves));
    }
}

/// Transposes each `LANES` of the vectors, as a square.
#[inline(always)]
pub fn transpose_squares<V: Vector>(row: &mut Row<V>) {
    macro_rules! by_lanes {
        ($($lanes:literal)*) => {$(
            if const { V::LANES == $lanes } {
                let squares = row.as_chunks_mut::<{ $lanes / 2 }>().0.as_chunks_mut::<2>().0;
                unroll!({ ROW / $lanes }, |i| transpose(&mut squares[i]));
            }
        )*};
    }
    by_lanes!(2 4 8 16);
}

/// Shuffles each vector of the front half with its match in the back, and puts the two side by side.
#[inline(always)]
pub fn interleave<V: Vector, const N: usize, S: Shuffle>(halves: &mut [[V; N]; 2]) {
    let [mut front, mut back] = *halves;
    let (front, back, to) = (cells(&mut front), cells(&mut back), halves.as_flattened_mut());
    unroll!(N, |i| {
        step_pair(&front[i], &back[i], V::shuffle::<S>);
        (to[2 * i], to[2 * i + 1]) = (front[i].get(), back[i].get());
    });
}

/// Shuffles each two neighbours, and deals them out to the two halves.
#[inline(always)]
pub fn deal<V: Vector, const N: usize, S: Shuffle>(halves: &mut [[V; N]; 2]) {
    let mut from = *halves;
    let (from, [front, back]) = (cells(from.as_flattened_mut()), halves);
    unroll!(N, |i| {
        step_pair(&from[2 * i], &from[2 * i + 1], V::shuffle::<S>);
        (front[i], back[i]) = (from[2 * i].get(), from[2 * i + 1].get());
    });
}

/// Like [`load`], but `keys` may be too few. The largest rank makes up for the missing ones.
#[inline(always)]
pub fn load_padded<V: Vector, const N: usize>(
    cpu: V::Cpu,
    keys: &[V::Lane],
    map: KeyMap<V::Lane>,
) -> [V; N] {
    let mut vectors = [[V::splat(cpu, map.bits(Lane::MAX)); N]];
    unroll!(N, |i| vectors[0][i] = vectors[0][i].load_over(&keys[keys.len().min(i * V::LANES)..]));
    map.encode(&mut vectors);
    vectors[0]
}

/// Loads and encodes the first `N` vectors of `keys`.
#[inline(always)]
pub fn load<V: Vector, const N: usize>(
    cpu: V::Cpu,
    keys: &[V::Lane],
    map: KeyMap<V::Lane>,
) -> [V; N] {
    let mut vectors = [[V::load(cpu, keys); N]];
    unroll!(N, |i| vectors[0][i] = V::load(cpu, &keys[i * V::LANES..]));
    map.encode(&mut vectors);
    vectors[0]
}
