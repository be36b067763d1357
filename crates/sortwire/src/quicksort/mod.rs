//! `sort`: partitions a slice until each piece fits the network in the L1 cache.
//!
//! The first partition encodes the keys, and whatever finishes a piece decodes them.

mod kernels;
mod partition;
mod pivot;
mod scan;

use self::kernels::Kernels;
use self::scan::Trend;
use crate::key::KeyMap;
use crate::lane::Lane;
use crate::network::{self, leaf, registers};
use crate::threads::Threads;
use crate::vector::Partition;

/// The fewest bytes that are worth handing to another thread.
const TASK_BYTES: usize = 64 << 10;

/// The fewest bytes that are worth partitioning on a thread of their own.
const SHARE_BYTES: usize = 256 << 10;

/// Sorts more than [`registers::MAX_SCALARS`] keys.
#[inline(always)]
pub fn sort<V: Partition>(
    cpu: V::Cpu,
    keys: &mut [V::Lane],
    map: KeyMap<V::Lane>,
    threads: &Threads,
) {
    if keys.len() <= registers::capacity::<V>() {
        network::sort_short::<V>(cpu, keys, map);
    } else {
        sort_long::<V>(cpu, keys, map, threads);
    }
}

#[inline(never)]
fn sort_long<V: Partition>(
    cpu: V::Cpu,
    keys: &mut [V::Lane],
    map: KeyMap<V::Lane>,
    threads: &Threads,
) {
    match scan::trend::<V>(cpu, keys, map) {
        Trend::Flat | Trend::Rising => {}
        Trend::Falling => scan::reverse::<V>(cpu, keys),
        Trend::Mixed if keys.len() <= leaf::capacity::<V>() => leaf::sort::<V>(cpu, keys, map, map),
        Trend::Mixed => {
            sort_by_splitting(&kernels::On::<V>(cpu), keys, map, threads);
        }
    }
}

#[inline(never)]
fn sort_by_splitting<T: Lane>(
    kernels: &dyn Kernels<T>,
    keys: &mut [T],
    map: KeyMap<T>,
    threads: &Threads,
) {
    let workers = if size_of_val(keys) > 2 * TASK_BYTES { threads.count() } else { 1 };
    let share = keys.len().div_ceil(workers).max(SHARE_BYTES / size_of::<T>());
    let quicksort = Quicksort { kernels, map, threads: (workers > 1).then_some(threads), share };
    let median = kernels.sample(keys, map).median;
    let piece = Piece { patience: 2 * keys.len().ilog2(), keys, min: T::MIN, max: T::MAX };
    quicksort.split(piece, map, median);
}

struct Piece<'a, T> {
    keys: &'a mut [T],
    /// No rank in the piece is below this.
    min: T,
    /// No rank in the piece is above this.
    max: T,
    /// How many more times it may be split before the pivots are given up on.
    patience: u32,
}

struct Quicksort<'a, T> {
    kernels: &'a dyn Kernels<T>,
    map: KeyMap<T>,
    threads: Option<&'a Threads>,
    /// One thread's share of the whole slice. Longer pieces are partitioned by several threads.
    share: usize,
}

impl<T: Lane> Quicksort<'_, T> {
    /// Sorts and decodes a piece of ranks.
    fn sort(&self, piece: Piece<'_, T>) {
        let kernels = self.kernels;
        if piece.min == piece.max {
            self.decode_equal(piece.keys, piece.min);
        } else if (registers::MAX_SCALARS + 1..=kernels.leaf_capacity()).contains(&piece.keys.len())
        {
            kernels.sort_leaf(piece.keys, self.map);
        } else if piece.patience == 0 || piece.keys.len() <= registers::MAX_SCALARS {
            // Only an input made against the sampling runs out of patience. This keeps it O(n log n).
            piece.keys.sort_unstable();
            kernels.decode(piece.keys, self.map);
        } else {
            let sample = kernels.sample(piece.keys, KeyMap::IDENTITY);
            if sample.uniform && kernels.all_equal(piece.keys) {
                self.decode_equal(piece.keys, sample.median);
            } else {
                self.split(piece, KeyMap::IDENTITY, sample.median);
            }
        }
    }

    /// Splits a piece that `input` encodes near `median`, and sorts both sides.
    fn split(&self, piece: Piece<'_, T>, input: KeyMap<T>, median: T) {
        let one = T::truncate(1);
        // Keys equal to the pivot go to the low side. If they are many, their rank comes up again
        // as both median and `max`, and this splits them off as a piece that needs no sorting.
        let pivot = median.min(piece.max.wrapping_sub(one));
        let (large, patience) = (size_of_val(piece.keys) > 2 * TASK_BYTES, piece.patience - 1);
        let low_len = self.partition(piece.keys, input, pivot);
        let (low, high) = piece.keys.split_at_mut(low_len);
        let low = Piece { keys: low, min: piece.min, max: pivot, patience };
        let high = Piece { keys: high, min: pivot.wrapping_add(one), max: piece.max, patience };
        match self.threads {
            Some(threads) if large => _ = threads.join(|| self.sort(low), || self.sort(high)),
            _ => {
                self.sort(low);
                self.sort(high);
            }
        }
    }

    fn partition(&self, keys: &mut [T], input: KeyMap<T>, pivot: T) -> usize {
        let Some(threads) = self.threads.filter(|_| keys.len() > self.share * 3 / 2) else {
            return self.kernels.partition(keys, input, pivot);
        };
        // | low | high || low | high |: trade the ends of the two runs in the middle.
        let (left, right) = keys.split_at_mut(keys.len() / 2);
        let (left_low, right_low) = threads
            .join(|| self.partition(left, input, pivot), || self.partition(right, input, pivot));
        let misplaced = right_low.min(left.len() - left_low);
        swap(
            &mut left[left_low..][..misplaced],
            &mut right[right_low - misplaced..right_low],
            threads,
        );
        left_low + right_low
    }

    fn decode_equal(&self, ranks: &mut [T], rank: T) {
        if !self.map.is_identity() {
            self.kernels.fill(ranks, self.map.bits(rank));
        }
    }
}

fn swap<T: Send>(a: &mut [T], b: &mut [T], threads: &Threads) {
    if size_of_val(a) <= TASK_BYTES {
        return a.swap_with_slice(b);
    }
    let ((a_front, a_back), (b_front, b_back)) =
        (a.split_at_mut(a.len() / 2), b.split_at_mut(b.len() / 2));
    threads.join(|| swap(a_front, b_front, threads), || swap(a_back, b_back, threads));
}
