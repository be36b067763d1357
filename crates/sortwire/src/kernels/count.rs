//! Argsort of one line of a few keys, by counting for each how many come before it. That is
//! quadratic, but it needs no words, and none of its steps waits for another.

use crate::key::KeyMap;
use crate::network::lanes;
use crate::unroll::unroll;
use crate::vector::{Vector, kernel};

/// The most keys that [`argsort`] takes.
pub const fn max_len<V: Vector>() -> usize {
    if V::LANES == 1 { 0 } else { 2 * V::LANES }
}

#[inline(always)]
pub fn argsort<V: Vector>(
    cpu: V::Cpu,
    keys: &[V::Lane],
    map: KeyMap<V::Lane>,
    indices: &mut [i64],
) {
    kernel!(V, cpu, {
        assert!(keys.len() <= max_len::<V>());
        // Padding is not less than any key, and comes after all of them.
        let mut vectors: [V; 2] = lanes::load_padded(cpu, keys, map);
        unroll!(2, |v| vectors[v] = map.join_ties(vectors[v]));
        let ([low, high], ranks) = (vectors, V::lanes_mut(&mut vectors));
        for (index, &rank) in ranks[..keys.len()].iter().enumerate() {
            let rank = V::splat(cpu, rank);
            let less = rank.greater(low) | rank.greater(high) << V::LANES;
            let greater = low.greater(rank) | high.greater(rank) << V::LANES;
            let earlier = !(u32::MAX << index);
            indices[(less | !greater & earlier).count_ones() as usize] = index as i64;
        }
    });
}
