//! The network on a *tile*: a line in each lane, and a vector for each place in the lines.
//!
//! ```text
//!              lane 0  1  2  3
//! vector 0   [     a0 b0 c0 d0 ]      No layer crosses lanes,
//! vector 1   [     a1 b1 c1 d1 ]      so every comparator is a minimum and a maximum.
//! vector 2   [     a2 b2 c2 d2 ]
//! ```

use super::block::{self, ROW};
use super::wires;
use crate::lane::Lane;
use crate::prefetch::Ahead;
use crate::unroll::unroll;
use crate::vector::{Vector, kernel};

/// The longest lines that a tile takes.
pub const MAX_WIRES: usize = block::MAX_TILE_ROWS * ROW;

/// Tiles up to this length are sorted without padding, so they can lie end to end.
pub const MAX_PACKED: usize = 2 * ROW;

/// The vectors that a tile of `len` takes up.
pub const fn pitch(len: usize) -> usize {
    if len <= MAX_PACKED { len } else { len.next_multiple_of(ROW) }
}

/// Sorts down the lanes of each tile of `len` in `tiles`, and meanwhile fetches as many bytes.
#[inline(never)]
pub fn sort<V: Vector>(cpu: V::Cpu, tiles: &mut [V], len: usize, ahead: &mut Ahead) {
    if len <= MAX_PACKED {
        ahead.fetch(size_of_val(tiles));
        return sort_short(cpu, tiles, len);
    }
    for tile in tiles.chunks_exact_mut(pitch(len)) {
        let (keys, padding) = tile.split_at_mut(len);
        kernel!(V, cpu, padding.fill(V::splat(cpu, Lane::MAX)));
        for pair in keys.chunks_mut(MAX_PACKED) {
            ahead.fetch(size_of_val(pair));
            sort_short(cpu, pair, pair.len());
        }
        let rows = tile.as_chunks_mut().0;
        block::sort_down_lanes(rows);
        block::finish(rows);
    }
}

#[inline(never)]
fn sort_short<V: Vector>(cpu: V::Cpu, tiles: &mut [V], len: usize) {
    if len <= ROW {
        return sort_runs(cpu, tiles, len, len);
    }
    sort_runs(cpu, tiles, ROW, len);
    sort_runs(cpu, &mut tiles[ROW..], len - ROW, len);
    match (len - ROW).div_ceil(4) {
        1 => merge_runs::<V, 4>(cpu, tiles, len),
        2 => merge_runs::<V, 8>(cpu, tiles, len),
        3 => merge_runs::<V, 12>(cpu, tiles, len),
        _ => merge_runs::<V, 16>(cpu, tiles, len),
    }
}

/// Sorts the first `len` of every `step` vectors.
#[inline(never)]
fn sort_runs<V: Vector>(cpu: V::Cpu, mut vectors: &mut [V], len: usize, step: usize) {
    macro_rules! by_len {
        ($($len:literal)*) => {
            match len {
                $($len => kernel!(V, cpu, while let Some(run) = vectors.first_chunk_mut::<$len>() {
                    let mut wires = *run;
                    wires::sort(&mut wires);
                    *run = wires;
                    vectors = vectors.get_mut(step..).unwrap_or_default();
                }),)*
                _ => {}
            }
        };
    }
    by_len!(2 3 4 5 6 7 8 9 10 11 12 13 14 15 16);
}

/// In each tile, merges the first `ROW` vectors with the rest, which are `B` or up to three fewer.
#[inline(always)]
fn merge_runs<V: Vector, const B: usize>(cpu: V::Cpu, mut tiles: &mut [V], len: usize) {
    kernel!(V, cpu, {
        assert!(len > ROW + B - 4);
        while let Some((tile, rest)) = tiles.split_at_mut_checked(len) {
            let mut wires = [[V::splat(cpu, Lane::MAX); ROW]; 2];
            unroll!(ROW, |i| wires[0][i] = tile[i]);
            unroll!(B, |i| if ROW + i < len {
                wires[1][i] = tile[ROW + i];
            });
            wires::odd_even_merge::<V, ROW, B>(wires.as_flattened_mut());
            unroll!(ROW, |i| tile[i] = wires[0][i]);
            unroll!(B, |i| if ROW + i < len {
                tile[ROW + i] = wires[1][i];
            });
            tiles = rest;
        }
    });
}
