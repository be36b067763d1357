//! Sorts ragged segments by gathering those of like length into tiles.

use core::ops::Range;

use super::{LineSorter, Lines};
use crate::engine::Engine;
use crate::key::KeyMap;
use crate::network::tile::MAX_WIRES;
use crate::prefetch::{Ahead, prefetch};

/// The most lanes in a tile.
const LANES: usize = 16;

const PREFETCH_DISTANCE: isize = 4 << 10;

pub fn sort<T: Engine>(
    sorter: &mut LineSorter<T>,
    keys: &mut [T],
    lines: Lines<'_>,
    map: KeyMap<T>,
) {
    let (lanes, longest) = (sorter.kernels.lanes(), sorter.kernels.max_tile());
    let lane_bits = lanes.ilog2();
    // Bin `n` has room for a tile of segments that need `n` vectors.
    let mut bins = [const { 0..0 }; MAX_WIRES + LANES];
    let mut counts = [0_u8; MAX_WIRES + 1];
    for segment in lines.iter() {
        prefetch(keys.as_ptr().wrapping_add(segment.start), PREFETCH_DISTANCE, 128);
        if segment.len() > longest || segment.end < lanes {
            T::sort(&mut keys[segment], map, &sorter.machine);
            continue;
        }
        let vectors = (segment.len() + lanes - 1) >> lane_bits;
        let (first, count) = (vectors << lane_bits, usize::from(counts[vectors]));
        bins[first + count] = segment;
        counts[vectors] = ((count + 1) & (lanes - 1)) as u8;
        if count + 1 == lanes {
            sort_tile(sorter, keys, &bins[first..][..lanes], first, map);
        }
    }
    for (vectors, (bin, count)) in bins.chunks_exact_mut(lanes).zip(counts).enumerate() {
        let (segments, empty) = bin.split_at_mut(count.into());
        if segments.len() > lanes / 2 {
            // The spare lanes sort the first segment again.
            empty.fill(segments[0].clone());
            sort_tile(sorter, keys, bin, vectors * lanes, map);
        } else {
            segments.iter().for_each(|at| T::sort(&mut keys[at.clone()], map, &sorter.machine));
        }
    }
}

fn sort_tile<T: Engine>(
    sorter: &mut LineSorter<T>,
    keys: &mut [T],
    segments: &[Range<usize>],
    len: usize,
    map: KeyMap<T>,
) {
    if len > 0 {
        let (kernels, lanes) = (sorter.kernels, segments.len());
        let tile = sorter.tiles.take(crate::network::tile::pitch(len) * lanes);
        kernels.load_segments(keys, segments, &mut tile[..len * lanes], map);
        kernels.sort_tiles(tile, len, &mut Ahead::default());
        kernels.store_segments(&tile[..len * lanes], segments, keys, map);
    }
}
