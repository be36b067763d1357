//! Moves segments into a tile, and back.
//!
//! There is one segment for each lane, and they all need the same number of vectors. The last vector
//! of each moves back to end where the segment ends, and the lanes that it then has too many are
//! padded. So no segment may end in the first vector of `keys`.

use core::ops::Range;

use super::transpose::{load_square, with_half_lanes};
use crate::key::KeyMap;
use crate::lane::Lane;
use crate::network::lanes;
use crate::unroll::unroll;
use crate::vector::{Vector, kernel};

/// Where the vector lies that holds a segment's keys from `place` on, and how far it moved back.
#[inline(always)]
fn locate<V: Vector>(segment: &Range<usize>, place: usize) -> (usize, usize) {
    let at = (segment.start + place).min(segment.end - V::LANES);
    (at, (segment.start + place - at) % V::LANES)
}

#[inline(always)]
pub fn load<V: Vector>(
    cpu: V::Cpu,
    keys: &[V::Lane],
    segments: &[Range<usize>],
    tile: &mut [V::Lane],
    map: KeyMap<V::Lane>,
) {
    with_half_lanes!(|N| kernel!(V, cpu, {
        let segments = &segments[..V::LANES];
        for (block, to) in tile.chunks_exact_mut(V::LANES * V::LANES).enumerate() {
            let mut square = load_square::<V, N>(
                #[inline(always)]
                |i| {
                    let (at, moved) = locate::<V>(&segments[i], block * V::LANES);
                    lanes::load::<V, 1>(cpu, &keys[at..], map)[0].pad(moved)
                },
            );
            lanes::transpose(&mut square);
            unroll!(2, |h| unroll!(N, |i| square[h][i].store(&mut to[(h * N + i) * V::LANES..])));
        }
    }));
}

/// Last to first, so that what a moved vector writes below its own keys is written over. A segment
/// of one vector puts back what was there.
#[inline(always)]
pub fn store<V: Vector>(
    cpu: V::Cpu,
    tile: &[V::Lane],
    segments: &[Range<usize>],
    keys: &mut [V::Lane],
    map: KeyMap<V::Lane>,
) {
    with_half_lanes!(|N| kernel!(V, cpu, {
        let segments = &segments[..V::LANES];
        let alone = tile.len() == V::LANES * V::LANES;
        for (block, from) in tile.chunks_exact(V::LANES * V::LANES).enumerate().rev() {
            let mut square = load_square::<V, N>(
                #[inline(always)]
                |i| V::load(cpu, &from[i * V::LANES..]),
            );
            lanes::transpose(&mut square);
            map.decode(&mut square);
            unroll!(2, |h| unroll!(N, |i| {
                let (at, moved) = locate::<V>(&segments[h * N + i], block * V::LANES);
                let (vector, to) = (square[h][i].shift_up(moved), &mut keys[at..]);
                if alone {
                    let below = V::padding(cpu, moved);
                    below
                        .where_greater(V::splat(cpu, Lane::ZERO), V::load(cpu, to), vector)
                        .store(to);
                } else {
                    vector.store(to);
                }
            }));
        }
    }));
}
