//! A shortcut through the last merges of a block, for keys that need not stay secret.
//!
//! Once each lane is sorted, the block read vector by vector is `LANES` sorted runs, interleaved.
//! Batcher's merge exchange (Knuth's Algorithm 5.2.2M) halves the number of runs in each stage. To
//! merge runs `a` and `b`, it compares `a[i]` with `b[i]`, and then `b[i]` with `a[i + d]` for
//! `d` = n/2, n/4, ... 1.
//!
//! ```text
//! a   a0   a1   a2   a3   a4
//!     |    |    |         |
//! b   b0 --+----+---------+       b0 meets a0, then a4, a2 and a1
//! ```
//!
//! Two random runs stay within a few times √n places of each other, so the layers with a larger `d`
//! almost never swap, and are left out. What remains reaches only a few vectors ahead: it fits the
//! registers, a stage is one pass, and the keys end in order with no transposition. The last stage
//! checks the result, and the caller falls back on the whole network if it is wrong.

use core::cell::Cell;

use super::block::{ROW, Row};
use super::layout::{FirstStage, NextStage, Slide};
use super::wires;
use crate::key::KeyMap;
use crate::lane::Lane;
use crate::unroll::{each_constant, unroll};
use crate::vector::{Shuffle, Vector, cells, kernel, step_pair};

/// The rows of padding that a stage reads beyond the keys.
pub const ROWS_AFTER: usize = 3;

/// In a smaller block, filling and draining the stages costs more than the shortcut saves.
pub const PAYS_ABOVE_ROWS: usize = 3;

/// A vector of keys from the runs `a`, and one from the same places of the runs `b`.
type Pair<V> = [V; 2];

/// Merges the lanes of `rows` into `keys`, and returns whether that sorted them. If not, `keys` is
/// still a permutation of them.
///
/// Each lane is sorted but for its last row pass, and the last [`ROWS_AFTER`] rows are padding.
#[inline(never)]
pub fn merge_into<V: Vector>(
    rows: &mut [Row<V>],
    keys: &mut [V::Lane],
    map: KeyMap<V::Lane>,
) -> bool {
    let cpu = rows[0][0].cpu();
    let used = rows.len() - ROWS_AFTER;
    begin(&mut rows[..used]);
    let pairs = cells(rows.as_flattened_mut().as_chunks_mut().0);
    let count = keys.len().div_ceil(2 * V::LANES);
    each_constant!(V::LANE_BITS, |STAGE| {
        // Each stage leaves its result a little further on.
        let pairs = &pairs[(0..STAGE).map(delay).sum()..];
        if const { STAGE + 1 == V::LANE_BITS } {
            return last_stage::<V, STAGE, { lookahead(STAGE) }>(cpu, pairs, keys, map);
        }
        kernel!(V, cpu, {
            stage::<V, STAGE, { lookahead(STAGE) }>(
                pairs,
                count,
                #[inline(always)]
                |_, slot, mut pair| {
                    let [a, b] = cells(&mut pair) else { unreachable!() };
                    step_pair(a, b, V::shuffle::<NextStage<V, STAGE>>);
                    wires::comparator(1, a, b);
                    slot.set(pair);
                },
            );
        });
    });
    unreachable!("a vector has more than one lane")
}

/// How many pairs a stage takes in before its first comes out.
const fn delay(stage: usize) -> usize {
    stage + 1
}

/// How many vectors ahead a stage compares. With `m` vectors in the block, each of its merges fails
/// with a probability near 2·exp(-16 · 2^`stage` · lookahead² / `m`), by the Kolmogorov-Smirnov
/// law.
const fn lookahead(stage: usize) -> usize {
    if stage < 2 { 8 } else { 4 }
}

/// The row pass that finishes the lanes, with the first layer of the first stage.
#[inline(always)]
fn begin<V: Vector>(rows: &mut [Row<V>]) {
    kernel!(V, rows[0][0].cpu(), {
        for row in rows {
            let mut vectors = *row;
            wires::bitonic_merge(&mut vectors);
            let wires = cells(&mut vectors);
            unroll!({ ROW / 2 }, |i| {
                step_pair(&wires[2 * i], &wires[2 * i + 1], V::shuffle::<FirstStage<V>>);
                wires::comparator(i, &wires[2 * i], &wires[2 * i + 1]);
            });
            *row = vectors;
        }
    });
}

#[inline(always)]
fn last_stage<V: Vector, const STAGE: usize, const AHEAD: usize>(
    cpu: V::Cpu,
    pairs: &[Cell<Pair<V>>],
    keys: &mut [V::Lane],
    map: KeyMap<V::Lane>,
) -> bool {
    let pair_len = 2 * V::LANES;
    let (keys, ragged_end) = keys.split_at_mut(keys.len() / pair_len * pair_len);
    let whole = keys.len() / pair_len;
    // Twice, so that the common case does not pay for the tests in `decode`.
    let sorted = if map.is_identity() {
        kernel!(V, cpu, store_stage::<V, STAGE, AHEAD>(pairs, keys, KeyMap::IDENTITY))
    } else {
        kernel!(V, cpu, store_stage::<V, STAGE, AHEAD>(pairs, keys, map))
    };
    let mut last_pair = pairs[whole + delay(STAGE)].get();
    ragged_end.copy_from_slice(&V::lanes_mut(&mut last_pair)[..ragged_end.len()]);
    sorted
}

/// Runs the last stage into whole pairs of `keys`, and leaves the next pair in its slot.
#[inline(always)]
fn store_stage<V: Vector, const STAGE: usize, const AHEAD: usize>(
    pairs: &[Cell<Pair<V>>],
    keys: &mut [V::Lane],
    map: KeyMap<V::Lane>,
) -> bool {
    let pair_len = 2 * V::LANES;
    let last = keys.len().checked_sub(pair_len).expect("a pair of keys");
    let mut wrong = 0;
    stage::<V, STAGE, AHEAD>(
        pairs,
        keys.len() / pair_len + 1,
        #[inline(always)]
        |place, slot, [a, b]| {
            // The last layer has left each `b` below the next `a`.
            wrong |= a.greater(b);
            let mut pair = [<[V; 2]>::from(a.shuffle::<NextStage<V, STAGE>>(b))];
            map.decode(&mut pair);
            let at = place.wrapping_mul(pair_len);
            if at <= last {
                keys[at..][..pair_len].copy_from_slice(V::lanes_mut(&mut pair[0]));
            } else {
                slot.set(pair[0]);
            }
        },
    );
    wrong == 0
}

/// Streams the first `count` pairs through all layers of a stage but its first. `emit` gets each
/// with its place, and with the free slot that lies [`delay`] places on. It also gets a few pairs
/// of padding, at places out of range.
#[inline(always)]
fn stage<V: Vector, const STAGE: usize, const AHEAD: usize>(
    pairs: &[Cell<Pair<V>>],
    count: usize,
    mut emit: impl FnMut(usize, &Cell<Pair<V>>, Pair<V>),
) {
    let lowest = V::splat(pairs[0].get()[0].cpu(), Lane::MIN);
    // The next `AHEAD` vectors of `a`, as a ring.
    let mut ahead = [lowest; AHEAD];
    let first = &pairs[..AHEAD];
    unroll!(AHEAD, |i| ahead[i] = first[i].get()[0]);
    // A vector holds several places of each run, so the last layers slide `b` by part of a vector.
    // Each slide needs the next vector too, and so holds one pair back.
    let mut held = [[lowest; 2]; 6];
    held[0][0] = ahead[0];
    let (ahead, end) = (cells(&mut ahead), count + delay(STAGE));

    let mut start = 0;
    while start < end {
        let window = &pairs[start..][..2 * AHEAD];
        unroll!(AHEAD, |i| if start + i / 4 * 4 < end {
            let b = Cell::new(window[i].get()[1]);
            ahead[i].set(window[i + AHEAD].get()[0]);
            unroll!(5, |layer| if AHEAD >> layer > 0 {
                wires::comparator(layer, &b, &ahead[(i + (AHEAD >> layer)) % AHEAD]);
            });
            let mut pair = [ahead[(i + 1) % AHEAD].get(), b.get()];
            each_constant!(STAGE + 1, |STEP| {
                slide::<V, Slide<V, STEP>>(&mut held[STEP], &mut pair);
                let [a, b] = cells(&mut pair) else { unreachable!() };
                wires::comparator(STEP, b, a);
            });
            slide::<V, Slide<V, STAGE>>(&mut held[STAGE + 1], &mut pair);
            emit((start + i).wrapping_sub(delay(STAGE)), &window[i], pair);
        });
        start += AHEAD;
    }
}

/// Holds `pair` back, and replaces it with the pair before, whose `b` slides down toward it.
#[inline(always)]
fn slide<V: Vector, S: Shuffle>(held: &mut Pair<V>, pair: &mut Pair<V>) {
    core::mem::swap(held, pair);
    step_pair(Cell::from_mut(&mut pair[1]), &Cell::new(held[1]), V::shuffle::<S>);
}
