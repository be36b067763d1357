//! Partitions one slice on several threads.
//!
//! Each task takes a chunk from the front half and its mirror image in the back half, and
//! partitions the two as if they were joined. With a pivot near the median, the front chunk is then
//! almost all low and the back chunk almost all high, so few keys have to move again.
//!
//! ```text
//! | outer | inner || inner | outer |
//!   front half       back half
//! ```

use super::kernels::Partitioner;
use crate::key::KeyMap;
use crate::lane::Lane;
use crate::threads::Threads;

/// The most bytes in a chunk. Two of them stay in the L2 cache while they trade keys.
const CHUNK_BYTES: usize = 256 << 10;

/// Shorter slices are not worth it.
pub const MIN_BYTES: usize = 2 * CHUNK_BYTES;

pub struct Partition<'a, T> {
    pub kernels: &'a dyn Partitioner<T>,
    pub threads: &'a Threads,
    pub map: KeyMap<T>,
    pub pivot: T,
}

impl<T: Lane> Partition<'_, T> {
    /// Like [`Partitioner::partition`].
    pub fn whole(&self, keys: &mut [T]) -> usize {
        let (front, back) = keys.split_at_mut(keys.len() / 2);
        self.run(front, back)
    }

    /// The same on `front` and `back` as if they were joined. They are about equally long.
    fn run(&self, front: &mut [T], back: &mut [T]) -> usize {
        if size_of_val(front) <= CHUNK_BYTES {
            let front_low = self.kernels.partition(front, self.map, self.pivot);
            let back_low = self.kernels.partition(back, self.map, self.pivot);
            let misplaced = back_low.min(front.len() - front_low);
            self.swap(
                &mut front[front_low..][..misplaced],
                &mut back[back_low - misplaced..back_low],
            );
            return front_low + back_low;
        }
        let (outer_front, inner_front) = front.split_at_mut(front.len() / 2);
        let (inner_back, outer_back) = back.split_at_mut(back.len() / 2);
        let (outer_low, inner_low) = self
            .threads
            .join(|| self.run(outer_front, outer_back), || self.run(inner_front, inner_back));

        // The outer keys that are on the wrong side of the inner ones trade places with those next
        // to the inner split.
        let (misplaced, start) = match outer_low.checked_sub(outer_front.len()) {
            None => {
                let count = inner_low.min(outer_front.len() - outer_low);
                (&mut outer_front[outer_low..][..count], inner_low - count)
            }
            Some(lows) => {
                let count = lows.min(inner_front.len() + inner_back.len() - inner_low);
                (&mut outer_back[lows - count..lows], inner_low)
            }
        };
        let (seam, end) = (inner_front.len(), start + misplaced.len());
        let in_front = &mut inner_front[start.min(seam)..end.min(seam)];
        let in_back = &mut inner_back[start.max(seam) - seam..end.max(seam) - seam];
        let (for_front, for_back) = misplaced.split_at_mut(in_front.len());
        self.swap(for_front, in_front);
        self.swap(for_back, in_back);
        outer_low + inner_low
    }

    fn swap(&self, a: &mut [T], b: &mut [T]) {
        if size_of_val(a) <= CHUNK_BYTES {
            return self.kernels.swap(a, b);
        }
        let half = a.len() / 2;
        let (a, b) = (a.split_at_mut(half), b.split_at_mut(half));
        self.threads.join(|| self.swap(a.0, b.0), || self.swap(a.1, b.1));
    }
}
