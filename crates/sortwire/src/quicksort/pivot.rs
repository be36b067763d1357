//! Chooses a pivot from a sample.

use crate::key::KeyMap;
use crate::lane::Lane;
use crate::network::{self, leaf};
use crate::unroll::unroll;
use crate::vector::{Vector, kernel};

/// How many ninthers give the pivot of an ordinary piece, at least.
const FEW: usize = 16;

/// How many give the pivot of a large one, where a better split repays the larger sample.
const MANY: usize = 128;
const MANY_FROM: usize = 1 << 16;

pub struct Sample<T> {
    /// About half of the ranks are above this.
    pub pivot: T,
    /// One value near the middle is a good part of all keys.
    pub repetitive: bool,
}

/// Samples `keys`, which must fill at least nine vectors.
#[inline(always)]
pub fn sample<V: Vector>(cpu: V::Cpu, keys: &[V::Lane], map: KeyMap<V::Lane>) -> Sample<V::Lane> {
    kernel!(V, cpu, {
        let count = if keys.len() < MANY_FROM {
            FEW.max(V::LANES)
        } else {
            MANY.min(leaf::capacity::<V>())
        };
        let mut ninthers = [V::Lane::ZERO; MANY];
        let ninthers = &mut ninthers[..count];
        let ninth = keys.len() / 9;
        let mut state = keys.len() as u64;
        for ninthers in ninthers.chunks_exact_mut(V::LANES) {
            let mut vectors = [V::splat(cpu, V::Lane::ZERO); 9];
            unroll!(9, |i| {
                let at = i * ninth + random_below(&mut state, ninth + 1 - V::LANES);
                vectors[i] = V::load(cpu, &keys[at..]);
            });
            map.encode(core::array::from_mut(&mut vectors));
            // Each median of three draws on the whole slice, which suits slices with a trend.
            unroll!(3, |i| vectors[i] = median(vectors[i], vectors[i + 3], vectors[i + 6]));
            median(vectors[0], vectors[1], vectors[2]).store(ninthers);
        }
        network::sort_short::<V>(cpu, ninthers, KeyMap::IDENTITY);
        let [least, lower, median, upper, greatest] =
            [0, count / 4, count / 2, 3 * count / 4, count - 1].map(|i| ninthers[i]);
        // Keys equal to the pivot go low. Do not send everything there.
        let step_down = median == greatest && median != least;
        Sample {
            pivot: median.wrapping_sub(Lane::truncate(step_down.into())),
            repetitive: median == lower || median == upper,
        }
    })
}

#[inline(always)]
fn median<V: Vector>(a: V, b: V, c: V) -> V {
    let (low, high) = a.compare_exchange(b);
    low.compare_exchange(high.compare_exchange(c).0).1
}

/// One step of Knuth's MMIX generator, scaled to `0..bound`.
#[inline(always)]
fn random_below(state: &mut u64, bound: usize) -> usize {
    *state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
    ((u128::from(*state) * bound as u128) >> 64) as usize
}
