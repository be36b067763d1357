//! Single passes that settle a slice without sorting it.

use crate::key::{KeyMap, Order};
use crate::network::lanes;
use crate::network::layout::Preceding;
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
        let falls = map.rank(keys[0]) > map.rank(keys[keys.len() - 1]);
        // The first and the last stride overlap the aligned ones between them.
        let (step, last) = (STRIDE * V::LANES, keys.len() - STRIDE * V::LANES);
        let aligned = step - keys.as_ptr().addr() / size_of::<V::Lane>() % V::LANES;
        for strides in [1..2, aligned..last, last..last + 1] {
            let mut previous = V::splat(cpu, map.rank(keys[strides.start - 1]));
            let mut at = strides.start;
            while at < strides.end {
                prefetch(
                    keys.as_ptr().wrapping_add(at),
                    PREFETCH_DISTANCE,
                    STRIDE * size_of::<V>(),
                );
                let vectors: [V; STRIDE] = lanes::load(cpu, &keys[at..][..step], map);
                let mut wrong = 0;
                unroll!(STRIDE, |i| {
                    let (earlier, later) =
                        (previous.shuffle::<Preceding<V>>(vectors[i]).0, vectors[i]);
                    wrong |= if falls { later.greater(earlier) } else { earlier.greater(later) };
                    previous = later;
                });
                if wrong != 0 {
                    return None;
                }
                at += step;
            }
        }
        Some(if falls { Order::Descending } else { Order::Ascending })
    })
}

#[inline(never)]
pub fn reverse<V: Vector>(cpu: V::Cpu, keys: &mut [V::Lane]) {
    kernel!(V, cpu, keys.reverse());
}
