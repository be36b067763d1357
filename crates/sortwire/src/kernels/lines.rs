//! Sorts a vector of lines that lie anywhere in a slice, by transposing them into a tile and back.
//!
//! The tile's rows are counted back from the end of each line. What the first row takes from before
//! the line is replaced by the least rank, so it is still there after the sort, and is not stored.
//!
//! ```text
//!         | a b c d e f g h i |
//! [ . . . a ] [ b c d e ] [ f g h i ]
//! ```

#![allow(unsafe_code, reason = "bounds are checked once for a tile, and not for each vector")]

use core::slice;

use crate::key::KeyMap;
use crate::lane::Lane;
use crate::network::block::{ROW, Row};
use crate::network::{lanes, tile, wires};
use crate::prefetch::prefetch;
use crate::unroll::{closure, unroll};
use crate::vector::{Vector, kernel};

const HALF: usize = ROW / 2;

/// Some lines that take the same number of rows in a tile.
#[derive(Clone, Copy)]
pub struct Placed<'a> {
    /// The most keys in one of them.
    pub len: usize,
    /// Where the first row of each starts.
    pub firsts: &'a [u32],
    /// The place in each of its last key.
    pub lasts: &'a [u32],
    /// How many times the lines occur, and how far apart.
    pub repeats: (usize, usize),
    /// Where to prefetch from, at the pace of the sort.
    pub ahead: usize,
}

/// A line for each lane. In each row of the tile, vector `i` belongs to line `i % LANES`, so that each
/// `LANES` of them are a square.
#[derive(Clone, Copy)]
struct Lanes<'a> {
    firsts: &'a [u32],
    lasts: &'a [u32],
    /// The front half of the first row is outside every line.
    is_short: bool,
}

impl Lanes<'_> {
    /// Where vector `i` of the first row starts.
    #[inline(always)]
    fn start<V: Vector>(self, i: usize) -> usize {
        one(&self.firsts[i % V::LANES]) + i / V::LANES * V::LANES
    }

    /// How far that vector reaches into its line.
    #[inline(always)]
    fn inside<V: Vector>(self, i: usize) -> isize {
        let inside = one(&self.lasts[i % V::LANES]) % ROW + 1;
        (inside + (i / V::LANES + 1) * V::LANES) as isize - ROW as isize
    }
}

/// Reads one number by itself. The compiler would load all of a table into a vector, and take it
/// apart again at twice the cost of the sort.
#[inline(always)]
fn one(number: &u32) -> usize {
    // SAFETY: it is a reference.
    unsafe { core::ptr::read_volatile(number) as usize }
}

/// Sorts `lines`, a vector of them at a time.
#[inline(always)]
pub fn sort<V: Vector>(
    keys: &mut [V::Lane],
    lines: Placed<'_>,
    tile: &mut [Row<V>],
    map: KeyMap<V::Lane>,
) {
    kernel!(V, tile[0][0].cpu(), {
        let (Placed { firsts, lasts, repeats: (count, stride), .. }, rows) = (lines, tile.len());
        let is_short = lines.len + HALF <= rows * ROW;
        let furthest = firsts.iter().fold(0, |furthest, &first| first.max(furthest)) as usize;
        let end = furthest.checked_add(rows * ROW).expect("lines within the slice");
        let mut ahead = keys.as_ptr().wrapping_add(lines.ahead);
        for (firsts, lasts) in firsts.chunks_exact(V::LANES).zip(lasts.chunks_exact(V::LANES)) {
            let lanes = Lanes { firsts, lasts, is_short };
            for repeat in 0..count {
                let keys = &mut keys[repeat * stride..][..end];
                // SAFETY: no line reaches past `end`.
                unsafe { load(keys, lanes, tile, map, ahead) };
                let unfinished = tile::merge_pairs(tile);
                let further = ahead.wrapping_byte_add(size_of_val(tile) / 2);
                // SAFETY: the same.
                unsafe { store(tile, unfinished, lanes, keys, map, further) };
                ahead = ahead.wrapping_add(if count > 1 { stride } else { rows * ROW * V::LANES });
            }
        }
    });
}

/// Asks for half as many bytes as row `r` of a tile has.
#[inline(always)]
fn prefetch_half<V: Vector>(ahead: *const V::Lane, r: usize) {
    prefetch(ahead, (r * size_of::<Row<V>>() / 2) as isize, size_of::<Row<V>>() / 2);
}

/// Sorts each pair of rows on the way.
///
/// # Safety
///
/// For each of the `lines`, `keys` has as many rows as `tile` from its first on.
#[inline(always)]
unsafe fn load<V: Vector>(
    keys: &[V::Lane],
    lines: Lanes<'_>,
    tile: &mut [Row<V>],
    map: KeyMap<V::Lane>,
    ahead: *const V::Lane,
) {
    let cpu = tile[0][0].cpu();
    for r in 0..tile.len() {
        prefetch_half::<V>(ahead, r);
        let keys = keys.as_ptr().wrapping_add(r * ROW);
        let mut row = [[tile[0][0]; ROW]];
        unroll!(ROW, |i| {
            // SAFETY: the caller's promise.
            let keys = unsafe { slice::from_raw_parts(keys.add(lines.start::<V>(i)), V::LANES) };
            row[0][i] = V::load(cpu, keys);
        });
        map.encode(&mut row);
        let [mut row] = row;
        if r == 0 {
            unroll!(ROW, |i| row[i] = row[i].keep_last(lines.inside::<V>(i)));
        }
        // Each branch has its own transposition, so that the short one leaves out what it does not need.
        if r == 0 && lines.is_short {
            lanes::transpose_squares(&mut row);
            row[..HALF].fill(V::splat(cpu, Lane::MIN));
            wires::sort::<V, HALF>(row.last_chunk_mut().expect("half a row"));
            tile[0] = row;
            continue;
        }
        lanes::transpose_squares(&mut row);
        wires::sort(&mut row);
        tile[r] = row;
        if r == 1 && lines.is_short {
            wires::odd_even_merge::<V, HALF, ROW>(&mut tile[..2].as_flattened_mut()[HALF..]);
        } else if r % 2 == 1 {
            wires::odd_even_merge::<V, ROW, ROW>(tile[r - 1..][..2].as_flattened_mut());
        }
    }
}

/// # Safety
///
/// As for [`load`].
#[inline(always)]
unsafe fn store<V: Vector>(
    tile: &[Row<V>],
    unfinished: bool,
    lines: Lanes<'_>,
    keys: &mut [V::Lane],
    map: KeyMap<V::Lane>,
    ahead: *const V::Lane,
) {
    for (r, &row) in tile.iter().enumerate() {
        prefetch_half::<V>(ahead, r);
        let (keys, mut row) = (keys.as_mut_ptr().wrapping_add(r * ROW), [row]);
        let mut to = closure(
            #[inline(always)]
            // SAFETY: the caller's promise. Each vector is done with before the next is taken.
            |i: usize| unsafe {
                slice::from_raw_parts_mut(keys.add(lines.start::<V>(i)), V::LANES)
            },
        );
        if unfinished {
            wires::bitonic_merge(&mut row[0]);
        }
        map.decode(&mut row);
        let [mut row] = row;
        if r == 0 && lines.is_short {
            // The front half is not stored, and shuffles of equal vectors are made only once.
            row.copy_within(HALF.., 0);
            lanes::transpose_squares(&mut row);
            unroll!(ROW, |i| if V::LANES > HALF || i >= HALF {
                row[i].store_last(lines.inside::<V>(i), to(i));
            });
            continue;
        }
        lanes::transpose_squares(&mut row);
        if r == 0 {
            unroll!(ROW, |i| row[i].store_last(lines.inside::<V>(i), to(i)));
        } else {
            unroll!(ROW, |i| row[i].store(to(i)));
        }
    }
}
