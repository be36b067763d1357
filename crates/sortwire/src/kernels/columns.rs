//! Sorts columns in tiles. Neighbouring columns are lanes already, so nothing is transposed.
//!
//! Memory is read a *band* of rows at a time, from left to right. That keeps few pages in play.

use super::covering;
use crate::grid::{Grid, GridMut};
use crate::key::KeyMap;
use crate::lane::Lane;
use crate::network::block::{self, ROW, Row};
use crate::network::{tile, wires};
use crate::prefetch::{Ahead, prefetch};
use crate::unroll::unroll;
use crate::vector::{Vector, kernel};

/// Each row of a band is a stream of its own, so they need not be asked for far ahead.
const PREFETCH_DISTANCE: isize = 512;

/// A band has a network for the next multiple of so many rows.
const STEP: usize = 4;

/// The vectors that the tile of a column of `len` takes up.
pub const fn pitch(len: usize) -> usize {
    len.next_multiple_of(if len <= 2 * ROW { STEP } else { ROW })
}

/// Runs `$body` with the size of the network for a band of `$rows` as the constant `$N`.
macro_rules! with_band {
    ($rows:expr, |$N:ident| $body:expr) => {
        with_band!($rows, |$N| $body; 4 8 12 16)
    };
    ($rows:expr, |$N:ident| $body:expr; $($size:literal)*) => {
        match $rows.next_multiple_of(STEP) {
            $($size => {
                const $N: usize = $size;
                $body
            })*
            _ => unreachable!("not a band"),
        }
    };
}

/// Encodes and sorts at least a vector of columns, into the tiles that are [`covering`] them.
#[inline(always)]
pub fn sort<V: Vector>(
    cpu: V::Cpu,
    from: Grid<'_, V::Lane>,
    tiles: &mut [V],
    map: KeyMap<V::Lane>,
    ahead: &mut Ahead,
) {
    let (len, pitch) = (from.rows(), pitch(from.rows()));
    for top in (0..len).step_by(ROW) {
        let band = from.block(top..len.min(top + ROW), 0..from.columns());
        with_band!(band.rows(), |N| load_band::<V, N>(cpu, band, &mut tiles[top..], pitch, map));
    }
    if len > ROW && pitch < 2 * ROW {
        with_band!(len - ROW, |N| merge_bands::<V, N>(cpu, tiles, ahead); 4 8 12);
    } else if len > ROW {
        for tile in tiles.chunks_exact_mut(pitch) {
            let rows = tile.as_chunks_mut().0;
            for pair in rows.as_chunks_mut::<2>().0 {
                ahead.fetch(size_of::<Row<V>>());
                kernel!(V, cpu, wires::odd_even_merge::<V, ROW, ROW>(pair.as_flattened_mut()));
            }
            if tile::merge_pairs(rows) {
                ahead.fetch(size_of::<Row<V>>());
                block::finish(rows);
            }
        }
    }
}

/// For tiles of one whole band and `N` more vectors.
#[inline(always)]
fn merge_bands<V: Vector, const N: usize>(cpu: V::Cpu, tiles: &mut [V], ahead: &mut Ahead) {
    for tile in tiles.chunks_exact_mut(ROW + N) {
        ahead.fetch(size_of::<Row<V>>());
        kernel!(V, cpu, wires::odd_even_merge::<V, ROW, N>(&mut tile[..ROW + N]));
    }
}

#[inline(always)]
fn load_band<V: Vector, const N: usize>(
    cpu: V::Cpu,
    band: Grid<'_, V::Lane>,
    tiles: &mut [V],
    pitch: usize,
    map: KeyMap<V::Lane>,
) {
    kernel!(V, cpu, {
        assert!(band.rows() > N - STEP);
        let padding = V::splat(cpu, Lane::MAX);
        for (tile, column) in covering(band.columns(), V::LANES).enumerate() {
            let from = band.block(0..band.rows(), column..column + V::LANES);
            let mut wires = [[padding; N]];
            unroll!(N, |i| {
                let row = from.row(if i <= N - STEP { i } else { i.min(from.rows() - 1) });
                prefetch(row.as_ptr(), PREFETCH_DISTANCE, 1);
                wires[0][i] = V::load(cpu, row);
            });
            map.encode(&mut wires);
            unroll!(STEP, |i| if N - i > from.rows() {
                wires[0][N - 1 - i] = padding;
            });
            wires::sort(&mut wires[0]);
            let to = &mut tiles[tile * pitch..];
            to[..N].copy_from_slice(&wires[0]);
            if pitch > 2 * ROW {
                to[N..ROW].fill(padding);
            }
        }
    });
}

/// Decodes the tiles back into their columns.
#[inline(always)]
pub fn store<V: Vector>(
    cpu: V::Cpu,
    tiles: &[V],
    mut to: GridMut<'_, V::Lane>,
    map: KeyMap<V::Lane>,
) {
    kernel!(V, cpu, {
        let pitch = pitch(to.rows());
        for place in 0..to.rows() {
            let row = to.row_mut(place);
            let last = row.len().checked_sub(V::LANES).expect("a vector of columns");
            let (mut at, mut column) = (place, 0);
            while let Some(&vector) = tiles.get(at) {
                let mut vector = [[vector]];
                map.decode(&mut vector);
                // The next strip, which a sort into other memory has not read.
                prefetch(row.as_ptr_range().end.wrapping_add(column), 0, 1);
                vector[0][0].store(&mut row[column.min(last)..]);
                (at, column) = (at + pitch, column + V::LANES);
            }
        }
    });
}
