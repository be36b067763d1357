//! Single passes that settle a slice without sorting it.

use crate::key::{KeyMap, Order};
use crate::network::lanes;
use crate::prefetch::prefetch;
use crate::unroll::unroll;
use crate::vector::{Vector, kernel};

/// The vectors looked at between two decisions to go on.
const STRIDE: usize = 2;

const PREFETCH_DISTANCE: isize = 4 << 10;

/// From this many vectors, a scan that ends at once costs nothing beside the sort.
const ALWAYS_SCAN_FROM: usize = 32;

pub const fn min_len<V: Vector>() -> usize {
    STRIDE * V::LANES + 1
}

/// Whether [`existing_order`] is worth its call. A short slice must start with a trend, which five
/// random keys do once in 60 times. Their bits show it as well as their ranks would.
#[inline(always)]
pub fn is_promising<V: Vector>(keys: &[V::Lane]) -> bool {
    keys.len() >= min_len::<V>().max(5)
        && (keys.len() >= ALWAYS_SCAN_FROM * V::LANES || {
            let rises: usize = (0..4).map(|i| usize::from(keys[i] < keys[i + 1])).sum();
            rises.is_multiple_of(4)
        })
}

/// The order that the ranks of at least [`min_len`] keys are already in, if any. Equal ranks are
/// ascending.
#[inline(never)]
pub fn existing_order<V: Vector>(
    cpu: V::Cpu,
    keys: &[V::Lane],
    map: KeyMap<V::Lane>,
) -> Option<Order> {
    kernel!(V, cpu, {
        assert!(keys.len() >= min_len::<V>());
        let falls = usize::from(map.rank(keys[0]) > map.rank(keys[keys.len() - 1]));
        // Of two neighbours, `lesser` holds the one that must not be greater.
        let (lesser, greater) = (&keys[falls..], &keys[1 - falls..]);
        let (step, last) = (STRIDE * V::LANES, keys.len() - min_len::<V>());
        for at in (0..last + step).step_by(step) {
            let at = at.min(last);
            prefetch(&keys[at], PREFETCH_DISTANCE, STRIDE * size_of::<V>());
            let lesser: [V; STRIDE] = lanes::load(cpu, &lesser[at..][..step], map);
            let greater: [V; STRIDE] = lanes::load(cpu, &greater[at..][..step], map);
            let mut wrong = 0;
            unroll!(STRIDE, |i| wrong |= lesser[i].greater(greater[i]));
            if wrong != 0 {
                return None;
            }
        }
        Some([Order::Ascending, Order::Descending][falls])
    })
}

#[inline(never)]
pub fn reverse<V: Vector>(cpu: V::Cpu, keys: &mut [V::Lane]) {
    kernel!(V, cpu, keys.reverse());
}
