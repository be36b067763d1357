//! Sorts or partitions every line in place.

use crate::batch::{BatchMut, ChunkSize, Straightener, for_each_chunk};
use crate::engine::{Engine, Machine};
use crate::key::KeyMap;
use crate::lines::{LineSorter, Lines};
use crate::network::tile;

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
                return straightener.update(chunk, |keys| match nth {
                    Some(n) => select(sorter, keys, lines, n, map),
                    None => sorter.sort(keys, lines, map),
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

/// Gets place `n` of each line right. Sorting a tile is faster than selecting in each of its lines.
pub fn select<T: Engine>(
    sorter: &mut LineSorter<T>,
    keys: &mut [T],
    lines: Lines<'_>,
    n: usize,
    map: KeyMap<T>,
) {
    for (lines, range, is_long) in lines.around_longer(tile::MAX_LEN) {
        if is_long || lines.count() == 1 {
            T::select(&mut keys[range], &[n], map, &sorter.machine);
        } else {
            sorter.sort(&mut keys[range], lines, map);
        }
    }
}
