//! The network on a *tile*: a line in each lane, and a vector for each place in the lines.
//!
//! ```text
//!              lane 0  1  2  3
//! vector 0   [     a0 b0 c0 d0 ]      No layer crosses lanes,
//! vector 1   [     a1 b1 c1 d1 ]      so every comparator is a minimum and a maximum.
//! vector 2   [     a2 b2 c2 d2 ]
//! ```
//!
//! A long tile is a [`block`] whose lanes are never merged. Whoever loads it sorts each of its rows.

use sortwire_network::Schedule;

use super::block::{self, MAX_TILE_ROWS, ROW, Row};
use super::wires::{self, List};
use crate::vector::{Vector, kernel};

/// The longest lines that a tile takes. It still fits the L1 cache.
pub const MAX_LEN: usize = 2 * MAX_TILE_ROWS * ROW;

/// The odd-even merges of a whole block with one more row, two more, and so on.
static MERGES: [List; MAX_TILE_ROWS] = {
    let (mut merges, mut more) = ([const { List::of(Schedule::OddEvenMerge(1, 1)) }; _], 0);
    while more < MAX_TILE_ROWS {
        merges[more] = List::of(Schedule::OddEvenMerge(MAX_TILE_ROWS, more + 1));
        more += 1;
    }
    merges
};

/// Merges sorted pairs of rows into one run in each lane. Returns whether [`block::finish`] is still
/// to do.
#[inline(always)]
pub fn merge_pairs<V: Vector>(rows: &mut [Row<V>]) -> bool {
    if rows.len() <= MAX_TILE_ROWS {
        return rows.len() > 2 && block::sort_down_lanes(rows);
    }
    merge_two_blocks(rows);
    false
}

/// A merging network also merges whole rows, if each of its comparators is itself a merge.
#[inline(never)]
fn merge_two_blocks<V: Vector>(rows: &mut [Row<V>]) {
    for block in rows.chunks_mut(MAX_TILE_ROWS) {
        if block::sort_down_lanes(block) {
            block::finish(block);
        }
    }
    kernel!(V, rows[0][0].cpu(), {
        for comparator in MERGES[rows.len() - MAX_TILE_ROWS - 1].as_slice() {
            let mut pair = [rows[comparator.min], rows[comparator.max]];
            wires::odd_even_merge::<V, ROW, ROW>(pair.as_flattened_mut());
            [rows[comparator.min], rows[comparator.max]] = pair;
        }
    });
}
