//! Sorts a vector of lines that lie anywhere in a slice, by transposing them into a tile and back.
//!
//! In the tile's last row, a vector that would pass the end of its line moves back, and the lanes
//! that it then has too many are padded. So no line may end inside the first vector of the slice.

#![allow(unsafe_code, reason = "bounds are checked once for a tile, and not for each vector")]

use core::ops::Range;
use core::slice;

use crate::key::KeyMap;
use crate::network::block::{self, ROW, Row};
use crate::network::{lanes, wires};
use crate::prefetch::prefetch;
use crate::unroll::unroll;
use crate::vector::{Vector, kernel};

/// Rows are asked for at least so many bytes before they are sorted.
const PREFETCH_DISTANCE: usize = 4 << 10;

/// Where the vectors of a tile lie in the slice. In each row of the tile, vector `i` belongs to line
/// `i % LANES`, so that each `LANES` of them are a square.
struct Places {
    /// In the first row. Each row but the last lies `ROW` keys further on.
    first: [usize; ROW],
    last: [usize; ROW],
    /// How far each vector of the last row has moved back, at most `LANES`.
    moved: [usize; ROW],
    /// No vector reaches past this.
    end: usize,
}

impl Places {
    /// Each line must reach into the last of `rows`, and not past it.
    #[inline(always)]
    fn of<V: Vector>(lines: &[Range<usize>], rows: usize) -> Self {
        let (lines, whole) = (&lines[..V::LANES], (rows - 1) * ROW);
        let mut places = Self { first: [0; ROW], last: [0; ROW], moved: [0; ROW], end: 0 };
        let mut fit = true;
        unroll!(ROW, |i| {
            let Range { start, end } = lines[i % V::LANES];
            fit &= (end >= V::LANES.max(whole)) & (start < end.wrapping_sub(whole));
            places.first[i] = start + i / V::LANES * V::LANES;
            places.last[i] = (places.first[i] + whole).min(end.wrapping_sub(V::LANES));
            places.moved[i] = (places.first[i] + whole - places.last[i]).min(V::LANES);
            places.end = places.end.max(end);
        });
        assert!(fit);
        places
    }
}

/// Reads one number by itself. The compiler would load all of a table into a vector, and take it
/// apart again at twice the cost of the sort.
#[inline(always)]
fn one(number: &usize) -> usize {
    // SAFETY: it is a reference.
    unsafe { core::ptr::read_volatile(number) }
}

/// Sorts `lines`, one for each lane, and then the same lines `stride` further on, `count` times in
/// all.
#[inline(always)]
pub fn sort<V: Vector>(
    keys: &mut [V::Lane],
    lines: &[Range<usize>],
    (count, stride): (usize, usize),
    tile: &mut [Row<V>],
    map: KeyMap<V::Lane>,
) {
    let (cpu, rows) = (tile[0][0].cpu(), tile.len());
    let places = &kernel!(V, cpu, Places::of::<V>(lines, rows));
    let distance = lines[0].start + stride.max(PREFETCH_DISTANCE / size_of::<V::Lane>());
    for repeat in 0..count {
        let keys = &mut keys[repeat * stride..];
        let ahead = keys.as_ptr().wrapping_add(distance);
        load(keys, places, tile, map, ahead);
        let unfinished = rows > 2 && block::sort_down_lanes(tile);
        store(tile, unfinished, places, keys, map, ahead.wrapping_byte_add(size_of_val(tile) / 2));
    }
}

/// Sorts each pair of rows on the way. `places` are for as many rows as `tile` has.
#[inline(always)]
fn load<V: Vector>(
    keys: &[V::Lane],
    places: &Places,
    tile: &mut [Row<V>],
    map: KeyMap<V::Lane>,
    ahead: *const V::Lane,
) {
    let cpu = tile[0][0].cpu();
    kernel!(V, cpu, {
        assert!(places.end <= keys.len());
        let half_row = size_of::<Row<V>>() / 2;
        for r in 0..tile.len() {
            prefetch(ahead, (r * half_row) as isize, half_row);
            let is_last = r + 1 == tile.len();
            let (table, keys) =
                if is_last { (&places.last, keys) } else { (&places.first, &keys[r * ROW..]) };
            let mut row = [[tile[0][0]; ROW]];
            unroll!(ROW, |i| {
                // SAFETY: the vector ends within its line, and so within `keys`.
                let keys =
                    unsafe { slice::from_raw_parts(keys.as_ptr().add(one(&table[i])), V::LANES) };
                row[0][i] = V::load(cpu, keys);
            });
            map.encode(&mut row);
            if is_last {
                unroll!(ROW, |i| row[0][i] = row[0][i].pad(moved::<V>(places, i)));
            }
            lanes::transpose_squares(&mut row[0]);
            wires::sort(&mut row[0]);
            tile[r] = row[0];
            if r % 2 == 1 {
                wires::odd_even_merge::<V, ROW, ROW>(tile[r - 1..][..2].as_flattened_mut());
            }
        }
    });
}

/// Last to first, so that what a moved vector writes below its own keys is written over. In a tile
/// of one row, that may be outside the line, and is left out.
#[inline(always)]
fn store<V: Vector>(
    tile: &[Row<V>],
    unfinished: bool,
    places: &Places,
    keys: &mut [V::Lane],
    map: KeyMap<V::Lane>,
    ahead: *const V::Lane,
) {
    kernel!(V, tile[0][0].cpu(), {
        assert!(places.end <= keys.len());
        let half_row = size_of::<Row<V>>() / 2;
        for (r, &row) in tile.iter().enumerate().rev() {
            prefetch(ahead, ((tile.len() - 1 - r) * half_row) as isize, half_row);
            let mut row = [row];
            if unfinished {
                wires::bitonic_merge(&mut row[0]);
            }
            map.decode(&mut row);
            lanes::transpose_squares(&mut row[0]);
            let is_last = r + 1 == tile.len();
            let (table, keys) = if is_last {
                (&places.last, &mut *keys)
            } else {
                (&places.first, &mut keys[r * ROW..])
            };
            if is_last {
                unroll!(ROW, |i| row[0][i] = row[0][i].shift_up(moved::<V>(places, i)));
            }
            if tile.len() == 1 {
                unroll!(ROW, |i| {
                    // SAFETY: as in `load`.
                    row[0][i].store_from(moved::<V>(places, i), unsafe {
                        vector_at::<V>(keys, &table[i])
                    });
                });
            } else {
                unroll!(ROW, |i| {
                    // SAFETY: as in `load`.
                    row[0][ROW - 1 - i].store(unsafe { vector_at::<V>(keys, &table[ROW - 1 - i]) });
                });
            }
        }
    });
}

#[inline(always)]
fn moved<V: Vector>(places: &Places, i: usize) -> usize {
    let moved = one(&places.moved[i]);
    // SAFETY: `Places::of` has made it so.
    unsafe { core::hint::assert_unchecked(moved <= V::LANES) };
    moved
}

/// # Safety
///
/// `keys` has a vector from `place` on.
#[inline(always)]
unsafe fn vector_at<'a, V: Vector>(keys: &'a mut [V::Lane], place: &usize) -> &'a mut [V::Lane] {
    // SAFETY: the caller's promise.
    unsafe { slice::from_raw_parts_mut(keys.as_mut_ptr().add(one(place)), V::LANES) }
}
