//! The bitonic merge of two long runs.
//!
//! A mirrored layer between the next keys of both runs finds the smallest half of them, as a bitonic
//! sequence, and shows how many came from each run. The upper half is dropped and loaded again. So
//! the next step waits only for that count, and not for the merge.

use crate::key::KeyMap;
use crate::lane::Lane;
use crate::network::layout::{Preceding, Reverse};
use crate::network::{lanes, wires};
use crate::prefetch::prefetch;
use crate::unroll::unroll;
use crate::vector::{Vector, kernel};

/// The vectors that one step writes. Runs that fit half of that have a step of their own.
const STEP: usize = 8;

/// The vectors that one step of the check reads.
const CHECK_VECTORS: usize = 4;

const PREFETCH_DISTANCE: isize = 2 << 10;

/// `to` is as long as both runs. A run's end is padded with the largest rank. A real key of that rank
/// has the same bits, so it does not matter which of the two is taken.
#[inline(always)]
pub fn merge<V: Vector>(
    cpu: V::Cpu,
    a: &[V::Lane],
    b: &[V::Lane],
    map: KeyMap<V::Lane>,
    to: &mut [V::Lane],
) {
    if to.len() <= STEP / 2 * V::LANES {
        in_steps::<V, { STEP / 2 }, { STEP / 4 }>(cpu, a, b, map, to);
    } else {
        in_steps::<V, STEP, { STEP / 2 }>(cpu, a, b, map, to);
    }
}

#[inline(always)]
fn in_steps<V: Vector, const N: usize, const HALF: usize>(
    cpu: V::Cpu,
    a: &[V::Lane],
    b: &[V::Lane],
    map: KeyMap<V::Lane>,
    to: &mut [V::Lane],
) {
    kernel!(V, cpu, {
        let step = N * V::LANES;
        let (mut a, mut b) = (a, b);
        for to in to.chunks_mut(step) {
            if N == STEP {
                for stream in [a.as_ptr(), b.as_ptr(), to.as_ptr()] {
                    prefetch(stream, PREFETCH_DISTANCE, N * size_of::<V>());
                }
            }
            let (mut low, other): ([V; N], [V; N]) = if N == STEP && a.len().min(b.len()) >= step {
                (lanes::load(cpu, a, map), lanes::load(cpu, b, map))
            } else {
                (lanes::load_padded(cpu, a, map), lanes::load_padded(cpu, b, map))
            };
            let mut from_b = 0;
            unroll!(N, |v| {
                let mirrored = other[N - 1 - v].permute::<Reverse<V>>();
                from_b += low[v].greater(mirrored).count_ones() as usize;
                low[v] = low[v].compare_exchange(mirrored).0;
            });
            (a, b) = (&a[a.len().min(step - from_b)..], &b[from_b.min(b.len())..]);

            wires::bitonic_merge(&mut low);
            let mut halves = [[low[0]; HALF]; 2];
            halves.as_flattened_mut().copy_from_slice(&low);
            lanes::merge_bitonic(&mut halves);
            map.decode(&mut halves);
            let (vectors, len) = (halves.as_flattened(), to.len());
            if N == STEP && len == step {
                unroll!(N, |v| vectors[v].store(&mut to[v * V::LANES..]));
            } else {
                unroll!(N, |v| vectors[v].store_first(&mut to[len.min(v * V::LANES)..]));
            }
        }
    });
}

/// Whether no rank is below the one before it.
#[inline(always)]
pub fn ascends<V: Vector>(cpu: V::Cpu, keys: &[V::Lane], map: KeyMap<V::Lane>) -> bool {
    kernel!(V, cpu, {
        let (mut falls, mut previous) = (0, V::splat(cpu, Lane::MIN));
        for keys in keys.chunks(CHECK_VECTORS * V::LANES) {
            prefetch(keys.as_ptr(), 2 * PREFETCH_DISTANCE, CHECK_VECTORS * size_of::<V>());
            let vectors: [V; CHECK_VECTORS] = if keys.len() == CHECK_VECTORS * V::LANES {
                lanes::load(cpu, keys, map)
            } else {
                lanes::load_padded(cpu, keys, map)
            };
            unroll!(CHECK_VECTORS, |v| {
                falls |= previous.shuffle::<Preceding<V>>(vectors[v]).0.greater(vectors[v]);
                previous = vectors[v];
            });
        }
        falls == 0
    })
}
