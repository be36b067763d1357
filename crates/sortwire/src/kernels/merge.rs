//! The bitonic merge of two long runs.
//!
//! A mirrored layer between the next keys of both runs finds the smallest half of them, as a bitonic
//! sequence, and shows how many came from each run. The upper half is dropped and loaded again. So
//! the next step waits only for that count, and not for the merge.

use crate::key::KeyMap;
use crate::network::layout::{Preceding, Reverse};
use crate::network::{lanes, wires};
use crate::prefetch::prefetch;
use crate::unroll::unroll;
use crate::vector::{Vector, kernel};

/// The vectors that one step writes.
pub const MERGE_VECTORS: usize = 8;
const HALF: usize = MERGE_VECTORS / 2;

const PREFETCH_DISTANCE: isize = 2 << 10;

/// Merges while `a`, `b` and `to` each have a whole step left. Returns how many keys it took from
/// `a` and from `b`.
#[inline(always)]
pub fn merge<V: Vector>(
    cpu: V::Cpu,
    a: &[V::Lane],
    b: &[V::Lane],
    map: KeyMap<V::Lane>,
    to: &mut [V::Lane],
) -> (usize, usize) {
    kernel!(V, cpu, {
        let step = MERGE_VECTORS * V::LANES;
        let (mut i, mut j) = (0, 0);
        for to in to.chunks_exact_mut(step) {
            let (Some(a), Some(b)) = (a.get(i..i + step), b.get(j..j + step)) else { break };
            for stream in [a.as_ptr(), b.as_ptr(), to.as_ptr()] {
                prefetch(stream, PREFETCH_DISTANCE, size_of_val(to));
            }
            let mut low: [V; MERGE_VECTORS] = lanes::load(cpu, a, map);
            let other: [V; MERGE_VECTORS] = lanes::load(cpu, b, map);
            let mut from_b = 0;
            unroll!(MERGE_VECTORS, |v| {
                let mirrored = other[MERGE_VECTORS - 1 - v].permute::<Reverse<V>>();
                from_b += low[v].greater(mirrored).count_ones() as usize;
                low[v] = low[v].compare_exchange(mirrored).0;
            });
            (i, j) = (i + step - from_b, j + from_b);

            wires::bitonic_merge(&mut low);
            let mut halves = [[low[0]; HALF]; 2];
            halves.as_flattened_mut().copy_from_slice(&low);
            lanes::merge_bitonic(&mut halves);
            map.decode(&mut halves);
            unroll!(MERGE_VECTORS, |v| halves.as_flattened()[v].store(&mut to[v * V::LANES..]));
        }
        (i, j)
    })
}

/// Whether no rank is below the one before it.
#[inline(always)]
pub fn ascends<V: Vector>(cpu: V::Cpu, keys: &[V::Lane], map: KeyMap<V::Lane>) -> bool {
    if keys.len() <= V::LANES {
        return if const { V::LANES > 1 } {
            ascends::<V::Half>(V::half(cpu), keys, map)
        } else {
            true
        };
    }
    kernel!(V, cpu, {
        let (step, mut falls, mut rest) = (MERGE_VECTORS * V::LANES, 0, &keys[1..]);
        let mut previous = V::splat(cpu, map.rank(keys[0]));
        while let Some((keys, after)) = rest.split_at_checked(step) {
            prefetch(keys.as_ptr(), 2 * PREFETCH_DISTANCE, size_of_val(keys));
            let vectors: [V; MERGE_VECTORS] = lanes::load(cpu, keys, map);
            unroll!(MERGE_VECTORS, |v| {
                falls |= previous.shuffle::<Preceding<V>>(vectors[v]).0.greater(vectors[v]);
                previous = vectors[v];
            });
            rest = after;
        }
        let last = keys.len() - 1 - V::LANES;
        for v in 0..rest.len().div_ceil(V::LANES) {
            let keys = &keys[last.saturating_sub(v * V::LANES)..];
            let mut pair = [[V::load(cpu, keys), V::load(cpu, &keys[1..])]];
            map.encode(&mut pair);
            falls |= pair[0][0].greater(pair[0][1]);
        }
        falls == 0
    })
}
