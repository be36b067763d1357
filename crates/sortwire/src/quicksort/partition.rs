//! Partitions a slice in place, a vector at a time.
//!
//! Some keys from each end are held out, which opens two gaps. Each vector that is read is
//! partitioned in its register and stored whole into *both* gaps. The left gap keeps its low lanes
//! and the right gap its high lanes; the rest is written over later.
//!
//! ```text
//! | low keys |  gap  |     unread     |  gap  | high keys |
//!            ^ low   ^ left     right ^       ^ high
//! ```
//!
//! The cursors move only by counts taken from a register, and those add up to a whole vector
//! whatever it holds. So no access leaves the slice even if a key changes under us.

#![allow(unsafe_code, reason = "bounds checks would double the work in the inner loop")]

use core::hint::select_unpredictable;
use core::marker::PhantomData;
use core::slice;

use crate::key::KeyMap;
use crate::prefetch::prefetch;
use crate::unroll::unroll;
use crate::vector::{Partition, kernel};

/// The vectors read from one side before choosing a side again.
const BATCH: usize = 8;
/// For a selection's slices that have no room for that.
const SHORT_BATCH: usize = 4;

/// The vectors held out at each end. The next side is chosen before the current batch is stored,
/// so that loads never wait for comparisons, and that takes three batches of room in all.
const fn held(batch: usize) -> usize {
    3 * batch / 2
}

/// The shortest slice that [`encoding`] takes.
pub const fn min_len<V: Partition>() -> usize {
    (2 * held(BATCH) + BATCH) * V::LANES
}

/// The shortest slice that [`keeping_bits`] takes.
pub const fn min_len_keeping_bits<V: Partition>() -> usize {
    (2 * held(SHORT_BATCH) + SHORT_BATCH) * V::LANES
}

/// From this many bytes a slice is unlikely to be in the L1 cache.
const PREFETCH_FROM: usize = 64 << 10;
const PREFETCH_DISTANCE: isize = 4 << 10;

/// Encodes `keys` and moves the ranks above `pivot` to the end. Returns how many are not above it.
#[inline(always)]
pub fn encoding<V: Partition>(
    cpu: V::Cpu,
    keys: &mut [V::Lane],
    map: KeyMap<V::Lane>,
    pivot: V::Lane,
) -> usize {
    in_batches::<V, BATCH, { held(BATCH) }, true>(cpu, keys, map, pivot)
}

/// The same, but the keys stay keys. That suits a selection, which never returns to most of them.
#[inline(always)]
pub fn keeping_bits<V: Partition>(
    cpu: V::Cpu,
    keys: &mut [V::Lane],
    map: KeyMap<V::Lane>,
    pivot: V::Lane,
) -> usize {
    if keys.len() >= 2 * min_len::<V>() {
        in_batches::<V, BATCH, { held(BATCH) }, false>(cpu, keys, map, pivot)
    } else {
        in_batches::<V, SHORT_BATCH, { held(SHORT_BATCH) }, false>(cpu, keys, map, pivot)
    }
}

#[inline(always)]
fn in_batches<V: Partition, const BATCH: usize, const HELD: usize, const ENCODES: bool>(
    cpu: V::Cpu,
    keys: &mut [V::Lane],
    map: KeyMap<V::Lane>,
    pivot: V::Lane,
) -> usize {
    kernel!(V, cpu, {
        let (len, batch_len) = (keys.len(), BATCH * V::LANES);
        assert!(len >= (2 * HELD + BATCH) * V::LANES);
        let far = size_of_val(keys) >= PREFETCH_FROM;
        let start = keys.as_mut_ptr();
        if far {
            prefetch(start, 0, PREFETCH_DISTANCE as usize);
            prefetch(start.wrapping_add(len), -PREFETCH_DISTANCE, PREFETCH_DISTANCE as usize);
        }
        // SAFETY: `len` is the slice's. Below, every load is of keys between `left` and `right`,
        // and every store has the room that `Gaps` asks for, as the comments count in vectors.
        unsafe {
            let mut gaps = Gaps::<V, ENCODES> {
                low_base: start,
                high_base: start.add(len),
                highs: 0,
                pivot: V::splat(cpu, pivot),
                map,
                keys: PhantomData,
            };
            let (mut left, mut right) =
                (start.add(HELD * V::LANES), gaps.high().sub(HELD * V::LANES));
            let held: [[V; HELD]; 2] = [load(cpu, start), load(cpu, right)];

            // Whatever does not fill an aligned batch: at most one vector more than a batch, so both
            // gaps have room.
            let lanes_into_vector = |at: *mut V::Lane| at.addr() / size_of::<V::Lane>() % V::LANES;
            let (head, tail) =
                ((V::LANES - lanes_into_vector(left)) % V::LANES, lanes_into_vector(right));
            right = right.sub(tail);
            let ([first], [last]) = (load(cpu, left), load(cpu, right));
            left = left.add(head);
            gaps.store_first(first, head);
            gaps.store_first(last, tail);
            for _ in 0..right.offset_from_unsigned(left) / V::LANES % BATCH {
                gaps.store::<1>(load(cpu, left));
                left = left.add(V::LANES);
            }

            // The gaps add up to three batches, and to four once a batch is read. It is read next
            // to the smaller gap, which so has a batch of room. The larger had two batches or more
            // when the side was chosen, and has lost at most one since.
            let mut from_left = left.offset_from(gaps.low()) <= gaps.high().offset_from(right);
            while left < right {
                let from = select_unpredictable(from_left, left, right.sub(batch_len));
                left = select_unpredictable(from_left, left.add(batch_len), left);
                right = select_unpredictable(from_left, right, from);
                if far {
                    let ahead =
                        select_unpredictable(from_left, PREFETCH_DISTANCE, -PREFETCH_DISTANCE);
                    prefetch(from, ahead, BATCH * size_of::<V>());
                }
                let batch: [V; BATCH] = load(cpu, from);
                from_left = left.offset_from_unsigned(gaps.low()) <= 2 * batch_len;
                gaps.store(batch);
            }

            // One gap is left, of as many vectors as are held.
            for &vectors in held.as_flattened().as_chunks::<4>().0 {
                gaps.store(vectors);
            }
            gaps.low().offset_from_unsigned(start)
        }
    })
}

/// The outer ends of the two gaps. Each is its base less `highs`, so that storing a vector changes
/// only one number that depends on the keys.
struct Gaps<'a, V: Partition, const ENCODES: bool> {
    low_base: *mut V::Lane,
    high_base: *mut V::Lane,
    /// The number of high keys so far, negated.
    highs: isize,
    pivot: V,
    map: KeyMap<V::Lane>,
    keys: PhantomData<&'a mut [V::Lane]>,
}

impl<V: Partition, const ENCODES: bool> Gaps<'_, V, ENCODES> {
    #[inline(always)]
    fn low(&self) -> *mut V::Lane {
        self.low_base.wrapping_offset(self.highs)
    }

    #[inline(always)]
    fn high(&self) -> *mut V::Lane {
        self.high_base.wrapping_offset(self.highs)
    }

    /// # Safety
    ///
    /// Each gap has room for the vectors. Where they have become one gap, it is a whole number of
    /// vectors, so that the two stores coincide or do not touch.
    #[inline(always)]
    unsafe fn store<const N: usize>(&mut self, keys: [V; N]) {
        let mut ranks = [keys];
        self.map.encode(&mut ranks);
        // SAFETY: the caller's promise.
        unroll!(N, |i| unsafe { self.store_lanes(keys[i], ranks[0][i], u32::MAX, V::LANES) });
    }

    /// Stores only the first `count` lanes, fewer than all. The others pass for low lanes, and
    /// come last among those.
    ///
    /// # Safety
    ///
    /// As for [`Self::store`].
    #[inline(always)]
    unsafe fn store_first(&mut self, keys: V, count: usize) {
        let mut ranks = [[keys]];
        self.map.encode(&mut ranks);
        // SAFETY: the caller's promise.
        unsafe { self.store_lanes(keys, ranks[0][0], (1 << count) - 1, count) }
    }

    #[inline(always)]
    unsafe fn store_lanes(&mut self, keys: V, ranks: V, lanes: u32, count: usize) {
        let high = ranks.greater(self.pivot) & lanes;
        let vector = if ENCODES { ranks } else { keys }.partition(high);
        let high_count = high.count_ones() as usize;
        // SAFETY: there is room for a vector at each end, and neither end moves by more.
        unsafe {
            vector.store(slice::from_raw_parts_mut(self.low(), V::LANES));
            vector.store(slice::from_raw_parts_mut(self.high().sub(V::LANES), V::LANES));
            self.low_base = self.low_base.add(count);
            self.highs -= high_count as isize;
        }
    }
}

/// # Safety
///
/// `from` points to `N` vectors of keys.
#[inline(always)]
unsafe fn load<V: Partition, const N: usize>(cpu: V::Cpu, from: *const V::Lane) -> [V; N] {
    // SAFETY: the caller's promise.
    let keys = unsafe { slice::from_raw_parts(from, N * V::LANES) };
    crate::network::lanes::load(cpu, keys, KeyMap::IDENTITY)
}
