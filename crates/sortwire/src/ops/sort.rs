//! Sorts or partitions every line in place.

use crate::batch::{BatchMut, ChunkSize, Straightener, for_each_chunk};
use crate::engine::{Engine, Machine};
use crate::key::KeyMap;
use crate::lines::{LineSorter, Lines};

/// Shorter lines are sorted outright, which is faster than partitioning them.
pub const SELECT_FROM: usize = 192;

/// With `nth`, it need only get that place of each line right.
pub fn sort<T: Engine>(
    keys: BatchMut<'_, T>,
    nth: Option<usize>,
    map: KeyMap<T>,
    machine: &Machine,
) {
    // Straight lines need no copy, so there is no reason to cut them up.
    let size = if keys.is_straight() { ChunkSize::ANY } else { ChunkSize::STRIP };
    for_each_chunk(
        keys,
        size,
        machine.threads,
        || (LineSorter::new(machine), Straightener::new(machine)),
        |(sorter, straightener), mut chunk| {
            let (lines, columns) = (chunk.lines, chunk.grid.columns());
            if chunk.is_straight() || !sorter.takes_columns(lines.longest(), columns) {
                return straightener.update(chunk, |keys| {
                    select(sorter, keys, lines, nth.as_ref().map(core::slice::from_ref), map)
                });
            }
            let (kernels, mut ahead) = (sorter.kernels, chunk.grid.ahead());
            for rows in chunk.slabs() {
                let tiles = sorter.sort_columns(
                    chunk.grid.block(rows.clone(), 0..columns),
                    map,
                    &mut ahead,
                );
                kernels.store_columns(tiles, chunk.grid.block_mut(rows, 0..columns), map);
            }
        },
    );
}

/// Gets the rising `places` of each line right, or else all places.
pub fn select<T: Engine>(
    sorter: &mut LineSorter<T>,
    keys: &mut [T],
    lines: Lines<'_>,
    places: Option<&[usize]>,
    map: KeyMap<T>,
) {
    match places.filter(|_| keys.len() / SELECT_FROM >= lines.count()) {
        Some(places) => {
            lines.iter().for_each(|line| T::select(&mut keys[line], places, map, &sorter.machine));
        }
        None => sorter.sort(keys, lines, map),
    }
}
