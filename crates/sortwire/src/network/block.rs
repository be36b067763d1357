//! The network on a *block*: more vectors than there are registers, but few enough for the L1
//! cache.
//!
//! A CPU can do about four layers in the time that it takes to store a vector, so what counts is
//! the number of passes over memory. A block is laid out in rows. A *row pass* holds one row in
//! registers and does the layers within it; a *column pass* holds two columns and does all the
//! layers that cross rows or lanes.
//!
//! ```text
//!             column 0   1   2  ...  15
//! row 0      vector  0   1   2  ...  15
//! row 1             16  17  18  ...  31
//! row 2             32  33  34  ...  47
//! ```

use core::cell::Cell;

use super::lanes;
use super::wires;
use crate::key::KeyMap;
use crate::lane::Lane;
use crate::unroll::{each_constant, unroll};
use crate::vector::{Vector, cells, kernel};

pub const ROW: usize = 16;

pub type Row<V> = [V; ROW];

/// The most rows in a block: two columns take 20 of 32 registers.
pub const MAX_ROWS: usize = 10;

/// The most rows in a block of a [tile](super::tile), whose two columns need not be in registers
/// together.
pub const MAX_TILE_ROWS: usize = 16;

/// Whether a block of `V` can have so many rows: more than fit the registers, and not too many.
const fn occurs<V: Vector>(rows: usize) -> bool {
    rows * ROW > V::REACH.vectors && rows <= V::REACH.rows
}

/// Runs `$body` with the number of `$rows` as the constant `$N`, and `$rows` as an array.
macro_rules! with_length {
    ($rows:ident, |$N:ident| if $occurs:expr => $body:expr) => {
        with_length!($rows, |$N| if $occurs => $body; 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16)
    };
    ($rows:ident, |$N:ident| if $occurs:expr => $body:expr; $($count:literal)*) => {
        match $rows.len() {
            $($count if const { const $N: usize = $count; $occurs } => {
                const $N: usize = $count;
                let $rows: &mut [Row<V>; $N] = $rows.try_into().expect("that many rows");
                $body
            })*
            _ => unreachable!("more rows than a block has"),
        }
    };
}

/// Sorts a block that [`load`](super::leaf::load) has begun, except for the last row pass, which is
/// left to [`finish`] or [`finish_into`].
#[inline(never)]
pub fn sort<V: Vector>(rows: &mut [Row<V>]) {
    let mut unfinished = sort_down_lanes(rows);
    each_constant!(V::LANE_BITS, |BIT| {
        if core::mem::replace(&mut unfinished, true) {
            finish(rows);
        }
        with_length!(rows, |N| if occurs::<V>(N) => kernel!(V, rows[0][0].cpu(), merge_lanes::<V, N, BIT>(rows)));
    });
}

/// Merges sorted pairs of rows into one run in each lane. Returns whether that took a merge, whose
/// row pass is then still to do.
pub fn sort_down_lanes<V: Vector>(rows: &mut [Row<V>]) -> bool {
    if rows.len() <= 2 {
        return false;
    }
    let (low, high) = rows.split_at_mut(first_run(rows.len()));
    for run in [low, high] {
        if sort_down_lanes(run) {
            finish(run);
        }
    }
    with_length!(rows, |N| if N > 2 && (V::LANES > 1 && V::LANES <= 16 || occurs::<V>(N)) => {
        kernel!(
            V,
            rows[0][0].cpu(),
            merge_rows::<V, N, { first_run(N) }, { N - first_run(N) }>(rows)
        );
    });
    true
}

/// Where to split so many rows: near the middle, between two pairs.
const fn first_run(rows: usize) -> usize {
    (rows + 1) / 4 * 2
}

/// The column pass of a merge of `A` rows with `B` rows. With the second run read backward the
/// whole is bitonic, so sorting its columns leaves only its rows to sort. Each column is two sorted
/// runs.
#[inline(always)]
fn merge_rows<V: Vector, const N: usize, const A: usize, const B: usize>(rows: &mut [Row<V>; N]) {
    column_pass(
        rows,
        #[inline(always)]
        |[left, right]| unroll!(B, |i| core::mem::swap(&mut left[A + i], &mut right[A + i])),
        #[inline(always)]
        |column| wires::odd_even_merge::<V, A, B>(column),
    );
}

/// The column pass of the merge of the runs whose lanes differ in bit `BIT`.
#[inline(always)]
fn merge_lanes<V: Vector, const N: usize, const BIT: usize>(rows: &mut [Row<V>; N]) {
    column_pass(
        rows,
        #[inline(always)]
        |columns| lanes::merge_runs::<V, N, BIT>(columns),
        #[inline(always)]
        |column| wires::bitonic_merge(column),
    );
}

/// The column pass of the merge of a block that is one bitonic sequence.
#[inline(never)]
pub fn merge_bitonic<V: Vector, const N: usize>(rows: &mut [Row<V>; N]) {
    kernel!(
        V,
        rows[0][0].cpu(),
        column_pass(
            rows,
            #[inline(always)]
            |columns| lanes::merge_bitonic(columns),
            #[inline(always)]
            |column| wires::bitonic_merge(column)
        )
    );
}

/// [`merge_bitonic`] on two blocks that together are one bitonic sequence. The layer between them
/// comes at no cost in passes.
#[inline(never)]
pub fn merge_bitonic_pair<V: Vector, const N: usize>(
    low: &mut [Row<V>; N],
    high: &mut [Row<V>; N],
) {
    kernel!(V, low[0][0].cpu(), {
        let (low, high) = (low.as_flattened_mut(), high.as_flattened_mut());
        for at in 0..ROW {
            let mut columns: [[V; N]; 2] = [gather(&low[at..]), gather(&high[at..])];
            wires::half_cleaner(&mut columns);
            lanes::merge_bitonic(&mut columns);
            wires::bitonic_merge(&mut columns[0]);
            scatter(&columns[0], &mut low[at..]);
            wires::bitonic_merge(&mut columns[1]);
            scatter(&columns[1], &mut high[at..]);
        }
    });
}

/// Runs `across` on each column together with its mirror image, and then `down` on both.
#[inline(always)]
fn column_pass<V: Vector, const N: usize>(
    rows: &mut [Row<V>; N],
    across: impl Fn(&mut [[V; N]; 2]) + Copy,
    down: impl Fn(&mut [V; N]) + Copy,
) {
    let vectors = rows.as_flattened_mut();
    for left in 0..ROW / 2 {
        let right = ROW - 1 - left;
        let mut columns = [gather(&vectors[left..]), gather(&vectors[right..])];
        across(&mut columns);
        down(&mut columns[0]);
        scatter(&columns[0], &mut vectors[left..]);
        down(&mut columns[1]);
        scatter(&columns[1], &mut vectors[right..]);
    }
}

/// The column that starts at `vectors[0]`.
#[inline(always)]
fn gather<V: Vector, const N: usize>(vectors: &[V]) -> [V; N] {
    let mut column = [vectors[0]; N];
    unroll!(N, |i| column[i] = vectors[i * ROW]);
    column
}

#[inline(always)]
fn scatter<V: Vector, const N: usize>(column: &[V; N], vectors: &mut [V]) {
    unroll!(N, |i| vectors[i * ROW] = column[i]);
}

/// The row pass that ends a merge.
#[inline(always)]
pub fn finish<V: Vector>(rows: &mut [Row<V>]) {
    let rows = cells(rows);
    finish_copy(rows, rows);
}

/// [`finish`], from one block to another or to itself.
#[inline(never)]
pub fn finish_copy<V: Vector>(from: &[Cell<Row<V>>], to: &[Cell<Row<V>>]) {
    kernel!(
        V,
        from[0].get()[0].cpu(),
        for (from, to) in from.iter().zip(to) {
            let mut row = from.get();
            wires::bitonic_merge(&mut row);
            to.set(row);
        }
    );
}

/// The row pass that ends the last merge. It writes the smallest keys to `keys`, in order.
#[inline(never)]
pub fn finish_into<V: Vector>(rows: &[Row<V>], keys: &mut [V::Lane], map: KeyMap<V::Lane>) {
    // A transposed row holds a run of `ROW` keys from each lane, which are stored a piece at a
    // time.
    let piece = const { if V::LANES < ROW { V::LANES } else { ROW } };
    let (keys, ragged_end) = keys.split_at_mut(keys.len() / piece * piece);
    let mut last_piece = [V::Lane::ZERO; ROW];
    let past_the_end = &mut last_piece;
    kernel!(V, rows[0][0].cpu(), {
        let piece = V::LANES.min(ROW);
        let last = keys.len().checked_sub(piece).expect("a piece");
        for (r, row) in rows.iter().enumerate() {
            let mut vectors = [*row];
            wires::bitonic_merge(&mut vectors[0]);
            map.decode(&mut vectors);
            let mut halves = [[row[0]; ROW / 2]; 2];
            halves.as_flattened_mut().copy_from_slice(&vectors[0]);
            lanes::transpose(&mut halves);
            // Hidden, or the compiler would keep an address for each of the stores, on the stack.
            let skip = core::hint::black_box((rows.len() - 1) * ROW);
            let (mut at, mut inside) = (r * ROW, true);
            unroll!(ROW, |v| unroll!(2, |p| if inside && p * piece < V::LANES {
                let from = &halves.as_flattened()[v].lanes()[p * piece..][..piece];
                inside = at <= last;
                if inside {
                    keys[at..][..piece].copy_from_slice(from);
                } else if at == keys.len() {
                    past_the_end[..piece].copy_from_slice(from);
                }
                let ends_run = (v * V::LANES + (p + 1) * piece).is_multiple_of(ROW);
                at += piece + if ends_run { skip } else { 0 };
            }));
        }
    });
    ragged_end.copy_from_slice(&last_piece[..ragged_end.len()]);
}
