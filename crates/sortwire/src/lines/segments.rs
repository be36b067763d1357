//! Sorts ragged segments by gathering those of like length into tiles.

use super::{LineSorter, Offsets};
use crate::engine::Engine;
use crate::kernels::{Limits, MAX_LANES};
use crate::key::KeyMap;
use crate::network::block::{MAX_TILE_ROWS, ROW};
use crate::prefetch::prefetch;

const PREFETCH_DISTANCE: isize = 4 << 10;

pub fn sort<T: Engine>(
    sorter: &mut LineSorter<T>,
    keys: &mut [T],
    offsets: Offsets<'_>,
    map: KeyMap<T>,
) {
    match offsets {
        Offsets::Narrow(offsets) => sort_at(sorter, keys, offsets, map),
        Offsets::Wide(offsets) => sort_at(sorter, keys, offsets, map),
    }
}

fn sort_at<T: Engine, O: Copy + Into<u64>>(
    sorter: &mut LineSorter<T>,
    keys: &mut [T],
    offsets: &[O],
    map: KeyMap<T>,
) {
    let &Limits { lanes, tile, .. } = sorter.kernels.limits();
    // Bin `n` collects the segments that end in row `n` of a tile. Their counts take four bits each
    // of one register, since a count in memory would keep the next segment waiting.
    const { assert!(MAX_LANES <= 16 && MAX_TILE_ROWS <= 16) };
    let mut bins = [const { [const { 0..0 }; MAX_LANES] }; MAX_TILE_ROWS];
    let mut counts = 0_u64;
    let (base, mut start) = (offsets[0].into(), 0);
    for &offset in &offsets[1..] {
        let end = (offset.into() - base) as usize;
        let len = end - start;
        prefetch(keys.as_ptr().wrapping_add(end), PREFETCH_DISTANCE, 128);
        if len > tile || end < lanes {
            T::sort(&mut keys[start..end], map, &sorter.machine);
        } else {
            // A segment with nothing to sort is not counted, and the next takes its place.
            let bin = len.wrapping_sub(1) / ROW % MAX_TILE_ROWS;
            let (count, more) = ((counts >> (4 * bin)) as usize % 16, u64::from(len > 1));
            bins[bin][count] = start..end;
            counts = counts.wrapping_add(more << (4 * bin));
            if count + more as usize == lanes {
                counts = counts.wrapping_sub((lanes as u64) << (4 * bin));
                sorter.sort_tiles(keys, &bins[bin][..lanes], (1, 0), map);
            }
        }
        start = end;
    }
    for (bin, segments) in bins.iter_mut().enumerate() {
        let (taken, spare) = segments[..lanes].split_at_mut((counts >> (4 * bin)) as usize % 16);
        if taken.len() > lanes / 3 {
            // The spare lanes sort the first segment again.
            spare.fill(taken[0].clone());
            sorter.sort_tiles(keys, &segments[..lanes], (1, 0), map);
        } else {
            taken.iter().for_each(|at| T::sort(&mut keys[at.clone()], map, &sorter.machine));
        }
    }
}
