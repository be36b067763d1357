//! Decides what becomes of each piece.

use super::kernels::Kernels;
use super::parallel;
use super::pivot::Sample;
use crate::key::KeyMap;
use crate::lane::Lane;
use crate::threads::Threads;

/// The fewest bytes that are worth handing to another thread.
const TASK_BYTES: usize = 64 << 10;

/// Sorts more keys than fit a leaf.
#[inline(never)]
pub fn sort<T: Lane>(kernels: &dyn Kernels<T>, keys: &mut [T], map: KeyMap<T>, threads: &Threads) {
    let workers = if size_of_val(keys) > 2 * TASK_BYTES { threads.count() } else { 1 };
    let share = keys.len().div_ceil(workers).max(parallel::MIN_BYTES / size_of::<T>());
    let quicksort = Quicksort { kernels, map, threads: (workers > 1).then_some(threads), share };
    let patience = 2 * keys.len().ilog2();
    let piece = Piece { keys, min: T::MIN, max: T::MAX, patience, repetitive: false };
    quicksort.threads.unwrap_or(Threads::ONE).enter(|| quicksort.split(piece, map));
}

struct Piece<'a, T> {
    keys: &'a mut [T],
    /// No rank in the piece is below this.
    min: T,
    /// No rank in the piece is above this.
    max: T,
    /// How many more times it may be split before the pivots are given up on.
    patience: u32,
    /// It seems to hold so few values that splitting them apart beats the network.
    repetitive: bool,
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
        let (kernels, len) = (self.kernels, piece.keys.len());
        if piece.min == piece.max || piece.repetitive && kernels.all_equal(piece.keys) {
            if let (Some(&rank), false) = (piece.keys.first(), self.map.is_identity()) {
                kernels.fill(piece.keys, self.map.bits(rank));
            }
        } else if len <= T::MAX_SCALARS || piece.patience == 0 {
            // Only an input made against the sampling runs out of patience.
            // This keeps the sort O(n log n).
            piece.keys.sort_unstable();
            kernels.decode(piece.keys, self.map);
        } else if len <= kernels.leaf_len(piece.repetitive) {
            kernels.sort_leaf(piece.keys, self.map);
        } else {
            self.split(piece, KeyMap::IDENTITY);
        }
    }

    /// Splits a piece that `input` encodes, and sorts both sides.
    fn split(&self, piece: Piece<'_, T>, input: KeyMap<T>) {
        let Sample { pivot, repetitive } = self.kernels.sample(piece.keys, input);
        let one = T::truncate(1);
        // Keys equal to the pivot go to the low side. If they are many, their rank comes up again
        // as both pivot and `max`, and this splits them off as a piece that needs no sorting.
        let pivot = pivot.min(piece.max.wrapping_sub(one));
        let (large, patience) = (size_of_val(piece.keys) > 2 * TASK_BYTES, piece.patience - 1);
        let low_len = self.partition(piece.keys, input, pivot);
        let (low, high) = piece.keys.split_at_mut(low_len);
        let low = Piece { keys: low, min: piece.min, max: pivot, patience, repetitive };
        let high = Piece {
            keys: high,
            min: pivot.wrapping_add(one),
            max: piece.max,
            patience,
            repetitive,
        };
        match self.threads {
            Some(threads) if large => _ = threads.join(|| self.sort(low), || self.sort(high)),
            _ => {
                self.sort(low);
                self.sort(high);
            }
        }
    }

    fn partition(&self, keys: &mut [T], input: KeyMap<T>, pivot: T) -> usize {
        let Some(threads) = self.threads.filter(|_| keys.len() > self.share + self.share / 2)
        else {
            return self.kernels.partition(keys, input, pivot);
        };
        parallel::Partition { kernels: self.kernels, threads, map: input, pivot }.whole(keys)
    }
}

#[cfg(test)]
mod tests {
    use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};

    use super::super::kernels::{On, Partitioner};
    use super::*;
    use crate::key::{Kind, Order};
    use crate::vector::Scalar;

    const REAL: On<Scalar<i32>> = On(());

    /// Always picks the worst pivot, and counts the keys that it partitions.
    struct Unlucky(AtomicUsize);

    impl Partitioner<i32> for Unlucky {
        fn partition(&self, keys: &mut [i32], map: KeyMap<i32>, pivot: i32) -> usize {
            self.0.fetch_add(keys.len(), Relaxed);
            REAL.partition(keys, map, pivot)
        }
        fn swap(&self, a: &mut [i32], b: &mut [i32]) {
            REAL.swap(a, b);
        }
    }

    impl Kernels<i32> for Unlucky {
        fn sample(&self, keys: &[i32], map: KeyMap<i32>) -> Sample<i32> {
            let pivot = keys.iter().map(|&key| map.rank(key)).min().unwrap();
            Sample { pivot, repetitive: false }
        }
        fn leaf_len(&self, repetitive: bool) -> usize {
            REAL.leaf_len(repetitive)
        }
        fn sort_leaf(&self, ranks: &mut [i32], map: KeyMap<i32>) {
            REAL.sort_leaf(ranks, map);
        }
        fn all_equal(&self, ranks: &[i32]) -> bool {
            REAL.all_equal(ranks)
        }
        fn decode(&self, ranks: &mut [i32], map: KeyMap<i32>) {
            REAL.decode(ranks, map);
        }
        fn fill(&self, keys: &mut [i32], bits: i32) {
            REAL.fill(keys, bits);
        }
    }

    #[test]
    fn the_worst_pivots_cost_only_n_log_n() {
        let (len, unlucky) = (1 << 14, Unlucky(AtomicUsize::new(0)));
        let mut keys: Vec<i32> = (0..len).collect();
        fastrand::Rng::with_seed(0).shuffle(&mut keys);
        sort(&unlucky, &mut keys, KeyMap::new(Kind::Signed, Order::Descending), Threads::ONE);
        assert!(keys.into_iter().eq((0..len).rev()));
        assert!(unlucky.0.into_inner() <= 2 * 14 * len as usize);
    }
}
