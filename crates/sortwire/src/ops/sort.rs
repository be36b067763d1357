//! Sorts or partitions every line.

use super::ties::Ties;
use crate::batch::{Batch, BatchMut, ChunkSize, Straightener, for_each_chunk};
use crate::engine::{Engine, Machine};
use crate::key::KeyMap;
use crate::lines::{LineSorter, Lines};
use crate::network::tile;

/// How far each line is put in order.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Goal<'a> {
    /// These rising places are right.
    Places(&'a [usize]),
    Sorted,
    /// And zeros and NaNs are in the order that they had.
    Stable,
}

/// Works in place, or on the keys of `source`.
pub fn sort<T: Engine>(
    (keys, source): (BatchMut<'_, T>, Option<Batch<'_, T>>),
    goal: Goal<'_>,
    map: KeyMap<T>,
    machine: &Machine,
) {
    let minds_ties = matches!(goal, Goal::Stable) && map.shared_ranks().next().is_some();
    let size = match (keys.is_straight(), source.is_some() || minds_ties) {
        (true, false) => ChunkSize::ANY,
        (true, true) => ChunkSize::COPIED,
        (false, _) => ChunkSize::STRIP,
    };
    for_each_chunk(
        (keys, source),
        size,
        machine.threads,
        || (LineSorter::new(machine), Straightener::new(machine), Ties::new()),
        |(sorter, straightener, ties), (mut chunk, source)| {
            let (lines, columns) = (chunk.lines, chunk.grid.columns());
            if let Some((from, to)) =
                source.as_ref().and_then(Batch::straight).zip(chunk.straight())
            {
                sorter.follow(from, to);
            }
            if chunk.is_straight() || minds_ties || !sorter.takes_columns(lines.longest(), columns)
            {
                return straightener.update(chunk, source, |keys| match goal {
                    Goal::Places(places) => select(sorter, keys, lines, places, map),
                    Goal::Sorted => sorter.sort(keys, lines, map),
                    Goal::Stable => {
                        ties.keep_order(keys, map, machine, |keys| sorter.sort(keys, lines, map))
                    }
                });
            }
            let kernels = sorter.kernels;
            let mut ahead =
                source.as_ref().map_or(chunk.grid.ahead(), |source| source.grid.ahead());
            for rows in chunk.slabs() {
                let from = match &source {
                    Some(source) => source.grid.block(rows.clone(), 0..columns),
                    None => chunk.grid.block(rows.clone(), 0..columns),
                };
                let tiles = sorter.sort_columns(from, map, &mut ahead);
                kernels.store_columns(tiles, chunk.grid.block_mut(rows, 0..columns), map);
            }
        },
    );
}

/// Gets the rising `places` of each line right. Sorting a tile is faster than selecting in each of its
/// lines.
pub fn select<T: Engine>(
    sorter: &mut LineSorter<T>,
    keys: &mut [T],
    lines: Lines<'_>,
    places: &[usize],
    map: KeyMap<T>,
) {
    for (lines, range, is_long) in lines.around_longer(tile::MAX_LEN) {
        if is_long || lines.count() == 1 {
            T::select(&mut keys[range], places, map, &sorter.machine);
        } else {
            sorter.sort(&mut keys[range], lines, map);
        }
    }
}
