//! Sorts ragged segments by gathering those of like length into tiles.

use super::sorter::fills_enough;
use super::{LineSorter, Lines, Offsets};
use crate::engine::Engine;
use crate::kernels::{Limits, MAX_TILE_LANES, Placed};
use crate::key::KeyMap;
use crate::network::block::ROW;

/// The segments in a full bin. Several tiles of one size in a row make the branches predictable.
const BIN: usize = 8 * MAX_TILE_LANES;

/// Longer segments are too seldom of like length to fill a tile.
const MAX_LEN: usize = 16 * ROW;

/// Bin `n` is for segments of up to `n` steps. The first is for those with nothing to sort, and the
/// last for those that are too long.
const STEP: usize = ROW / 2;
const BINS: usize = MAX_LEN / STEP + 2;

/// Longer segments gain too little from a half row to be spread over twice as many bins.
const MAX_HALF_ROW_LEN: usize = 4 * ROW;

static BIN_OF_LEN: [u8; MAX_LEN + 2] = {
    let (mut bins, mut len) = ([0; _], 2);
    while len < bins.len() {
        bins[len] = {
            let step = if len <= MAX_HALF_ROW_LEN || len > MAX_LEN { STEP } else { ROW };
            (len.next_multiple_of(step) / STEP) as u8
        };
        len += 1;
    }
    bins
};

/// Fewer segments than about this would fill no tile.
const MIN_BINNED: usize = 48;

/// The most bytes by which prefetching runs ahead of the binning.
const MAX_LEAD: usize = 32 << 10;

/// There must be at most `u32::MAX` keys.
pub fn sort<T: Engine>(
    sorter: &mut LineSorter<T>,
    keys: &mut [T],
    offsets: Offsets<'_>,
    map: KeyMap<T>,
) {
    // A tile reaches back before its lines, so it cannot take those at the very start.
    let (lines, is_few, mut next) = (Lines::Segments(offsets), offsets.len() < MIN_BINNED, 0);
    for line in lines.iter().take_while(|line| is_few || line.start < ROW) {
        T::sort(&mut keys[line], map, &sorter.machine);
        next += 1;
    }
    if next == lines.count() {
        return;
    }
    let mut bins = Bins { bins: vec![[[0; BIN]; 2]; BINS], counts: [0; _] };
    let mut target = Target { sorter, keys, map, ahead: 0 };
    while let Some(full) = match offsets {
        Offsets::Narrow(offsets) => bins.fill(offsets, &mut next),
        Offsets::Wide(offsets) => bins.fill(offsets, &mut next),
    } {
        let binned = lines.start(next);
        target.ahead = target.ahead.clamp(binned, binned + MAX_LEAD / size_of::<T>());
        target.sort(&mut bins.bins[full], full * STEP, BIN);
    }
    for (steps, (bin, count)) in bins.bins.iter_mut().zip(bins.counts).enumerate() {
        target.sort(bin, steps * STEP, count);
    }
}

/// The `firsts` and the `lasts` of some segments that are [`Placed`].
type Bin = [[u32; BIN]; 2];

struct Bins {
    bins: Vec<Bin>,
    counts: [usize; BINS],
}

impl Bins {
    /// Goes on from segment number `next` until a bin is full, and returns that. This loop takes a
    /// fifth of the sort's time. It has no branch on a length, and calls nothing.
    #[inline(never)]
    fn fill<O: Copy + Into<u64>>(&mut self, offsets: &[O], next: &mut usize) -> Option<usize> {
        let (bins, base) = (&mut self.bins[..BINS], offsets[0].into() + 1);
        let mut start = offsets[*next].into();
        let mut rest = offsets[*next + 1..].iter();
        for &offset in &mut rest {
            let end = offset.into();
            let len = (end - start) as u32;
            let bin = usize::from(BIN_OF_LEN[(len as usize).min(MAX_LEN + 1)]);
            let ([firsts, lasts], place) = (&mut bins[bin], self.counts[bin] % BIN);
            let last = len.wrapping_sub(1);
            firsts[place] = (end.wrapping_sub(base) as u32).wrapping_sub(last | (ROW as u32 - 1));
            lasts[place] = last;
            self.counts[bin] = place + 1;
            if place + 1 == BIN {
                (self.counts[bin], *next) = (0, offsets.len() - 1 - rest.len());
                return Some(bin);
            }
            start = end;
        }
        None
    }
}

struct Target<'a, T: Engine> {
    sorter: &'a mut LineSorter<T>,
    keys: &'a mut [T],
    map: KeyMap<T>,
    /// The keys before this have been prefetched.
    ahead: usize,
}

impl<T: Engine> Target<'_, T> {
    /// Sorts the first `count` segments of the bin for up to `len` keys.
    fn sort(&mut self, [firsts, lasts]: &mut Bin, len: usize, count: usize) {
        if len == 0 || count == 0 {
            return;
        }
        let &Limits { lanes, tile, .. } = self.sorter.kernels.limits();
        let ragged = count & (lanes - 1);
        let tiled = count - ragged + if fills_enough(ragged, lanes) { lanes } else { 0 };
        let tiled = if len > tile.min(MAX_LEN) { 0 } else { tiled };
        for i in tiled..count {
            let (first, last) = (firsts[i] as usize, lasts[i] as usize);
            let segment = &mut self.keys[first + (ROW - 1 - last % ROW)..][..=last];
            T::sort(segment, self.map, &self.sorter.machine);
        }
        if tiled > 0 {
            // Spare lanes sort the last segment again.
            for spare in count..tiled {
                (firsts[spare], lasts[spare]) = (firsts[count - 1], lasts[count - 1]);
            }
            let (firsts, ahead) = (&firsts[..tiled], self.ahead);
            let lines = Placed { len, firsts, lasts, repeats: (1, 0), ahead };
            self.sorter.sort_tiles(self.keys, lines, self.map);
            self.ahead += tiled * len.next_multiple_of(ROW);
        }
    }
}
