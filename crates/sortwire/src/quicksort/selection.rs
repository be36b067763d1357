//! Selection in the manner of Floyd and Rivest. A sorted sample gives two pivots, just below and just
//! above the wanted places, and few keys lie between those.
//!
//! ```text
//! | . . . . . . . . . . . . . . . . . . |
//! | . . . . . . . . . . | . . . . . . . |    The first pivot cuts off the longer side,
//!                       | . n . | . . . |    so the second has less to look at.
//! ```

use core::hint::select_unpredictable;

use super::kernels::Partitioner;
use super::parallel;
use crate::engine::{Engine, Machine};
use crate::key::KeyMap;
use crate::threads::Threads;

const MIN_SAMPLE: usize = 16;
const MAX_SAMPLE: usize = 1024;
/// A sample of up to this many keys has a buffer of its own, which is quicker to clear.
const SMALL_SAMPLE: usize = 64;

/// How far the pivots stay from the wanted places, in standard deviations. A miss costs little,
/// since it leaves the place near the end of its piece.
const MARGIN: f32 = 0.8;

/// Pieces of up to `short` keys are sorted. `partitioner` must take any that is longer.
#[inline(never)]
pub fn select<T: Engine>(
    partitioner: &dyn Partitioner<T>,
    short: usize,
    keys: &mut [T],
    places: &[usize],
    map: KeyMap<T>,
    machine: &Machine,
) {
    let is_shared = size_of_val(keys) > parallel::MIN_BYTES && machine.threads.count() > 1;
    let selection = Selection { partitioner, short, map, machine, is_shared };
    let patience = 2 * (keys.len() | 1).ilog2();
    let piece = Piece { keys, start: 0, places, min: T::MIN, max: T::MAX, patience };
    if is_shared {
        machine.threads.enter(|| selection.settle(piece, T::MAX));
    } else {
        selection.settle(piece, T::MAX);
    }
}

struct Piece<'a, T> {
    keys: &'a mut [T],
    /// Its place in the whole slice.
    start: usize,
    /// The places of the whole slice that are wanted of it.
    places: &'a [usize],
    /// No rank in the piece is below this.
    min: T,
    /// No rank in the piece is above this.
    max: T,
    /// How many more times it may be split before it is sorted instead.
    patience: u32,
}

impl<T: Engine> Piece<'_, T> {
    /// Whether keys may lie on both sides of `pivot`. That never holds for `T::MAX`.
    fn straddles(&self, pivot: T) -> bool {
        (self.min <= pivot) & (pivot < self.max)
    }
}

struct Selection<'a, T> {
    partitioner: &'a dyn Partitioner<T>,
    short: usize,
    map: KeyMap<T>,
    machine: &'a Machine,
    is_shared: bool,
}

impl<T: Engine> Selection<'_, T> {
    /// `spare` is a pivot that is left over from the last sample.
    fn settle(&self, piece: Piece<'_, T>, spare: T) {
        let (len, has_spare) = (piece.keys.len(), piece.straddles(spare));
        // A new sample has to be paid for, and so has each pair of places.
        let short = if has_spare { self.short } else { self.short * 3 / 2 };
        let short = short * piece.places.len().div_ceil(2);
        if piece.min == piece.max {
            return;
        } else if len <= short || piece.patience == 0 {
            return T::sort(piece.keys, self.map, self.machine);
        }
        let (pivot, spare) = if has_spare {
            (spare, T::MAX)
        } else if sample_len(len) <= SMALL_SAMPLE {
            self.aim::<SMALL_SAMPLE>(&piece)
        } else {
            self.aim::<MAX_SAMPLE>(&piece)
        };
        let Piece { keys, start, places, min, max, patience } = piece;
        let low_len = self.partition(keys, pivot);
        let (keys, middle, patience) = (keys.split_at_mut(low_len), start + low_len, patience - 1);
        let places = places.split_at(places.partition_point(|&place| place < middle));
        let above = pivot.wrapping_add(T::truncate(1));
        let low = Piece { keys: keys.0, start, places: places.0, min, max: pivot, patience };
        let high =
            Piece { keys: keys.1, start: middle, places: places.1, min: above, max, patience };
        if places.0.is_empty() != places.1.is_empty() {
            self.settle(select_unpredictable(places.0.is_empty(), high, low), spare);
        } else {
            let threads = if self.is_shared { self.machine.threads } else { Threads::ONE };
            threads.join(|| self.settle(low, spare), || self.settle(high, spare));
        }
    }

    /// A pivot that the piece straddles, and perhaps one for the next split.
    #[inline(never)]
    fn aim<const BUFFER: usize>(&self, piece: &Piece<'_, T>) -> (T, T) {
        let sample = &mut [T::ZERO; BUFFER][..sample_len(piece.keys.len())];
        draw(piece.keys, sample);
        let (count, scale) = (sample.len() as f32, sample.len() as f32 / piece.keys.len() as f32);
        let [first, last] =
            [0, piece.places.len() - 1].map(|i| (piece.places[i] - piece.start) as f32 * scale);
        let margin = |at: f32| MARGIN * (at * (count - at) / count).abs().sqrt() + 0.5;
        let (from, to) = ((first - margin(first) + 1.0) as i32 - 1, (last + margin(last)) as i32);
        T::sort(sample, self.map, &Machine { threads: Threads::ONE, ..*self.machine });

        let rank = |at: i32| self.map.rank(sample[(at.max(0) as usize).min(sample.len() - 1)]);
        // Below the least rank, this wraps round to no pivot.
        let below = |rank: T| rank.wrapping_sub(T::truncate(1));
        let lower = select_unpredictable(from < 0, T::MAX, below(rank(from)));
        let upper = select_unpredictable(to as usize >= sample.len(), T::MAX, rank(to));
        let pivots = select_unpredictable(first + last > count, (lower, upper), (upper, lower));
        if last - first < count / 4.0 && piece.straddles(pivots.0) {
            return pivots;
        }
        // The places are far apart, or many keys are equal. This sets apart all keys of one rank.
        let middle = rank(first.midpoint(last) as i32);
        let is_common = middle == rank(from) || middle == rank(to);
        (middle.min(below(piece.max)), if is_common { below(middle) } else { T::MAX })
    }

    fn partition(&self, keys: &mut [T], pivot: T) -> usize {
        let (kernels, threads, map) = (self.partitioner, self.machine.threads, self.map);
        if self.is_shared && size_of_val(keys) > parallel::MIN_BYTES {
            parallel::Partition { kernels, threads, map, pivot }.whole(keys)
        } else {
            kernels.partition(keys, map, pivot)
        }
    }
}

/// A power of two near the two-thirds power of `len`, which balances the sort of the sample against
/// the keys left between the pivots.
fn sample_len(len: usize) -> usize {
    1 << ((2 * len.ilog2()).saturating_sub(3) / 3).clamp(MIN_SAMPLE.ilog2(), MAX_SAMPLE.ilog2())
}

/// Takes a key from each of as many stretches as `sample` is long, at offsets that have no period.
#[inline(always)]
fn draw<T: Copy>(keys: &[T], sample: &mut [T]) {
    const GOLDEN_RATIO: u32 = 0x9e37_79b9;
    let (stretch, mut phase) = (keys.len() >> sample.len().ilog2(), keys.len() as u32);
    for (i, key) in sample.iter_mut().enumerate() {
        phase = phase.wrapping_add(GOLDEN_RATIO);
        *key = keys[i * stretch + ((u64::from(phase) * u64::from(stretch as u32)) >> 32) as usize];
    }
}
