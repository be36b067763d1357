//! Argsort of a long line of labels, which have so few values that counting them wins.

use super::words::Span;
use crate::engine::Machine;
use crate::key::KeyMap;
use crate::lane::Lane;
use crate::prefetch::prefetch;
use crate::scratch::zeroed;

/// Enough for the ranks of -1.0, 0.0 and 1.0 in 64 bits.
const BUCKETS: usize = 2048;

/// Most lines are ruled out by so many of their keys.
const SAMPLE: usize = 32;

/// Counting on one thread is as fast as sorting words on about so many.
const MAX_THREADS: usize = 3;

/// More indices would not stay in the L2 cache until they are written.
const MAX_WARMED_BYTES: usize = 1 << 20;

/// There are too many streams of indices for the hardware to follow.
const PREFETCH_DISTANCE: isize = 128;

/// Returns `false`, with nothing done, unless each rank can have a bucket.
#[inline(never)]
pub fn argsort<T: Lane>(
    keys: &[T],
    map: KeyMap<T>,
    machine: &Machine,
    indices: &mut [i64],
) -> bool {
    let steps = |keys: &[T]| Span::of_keys(keys, map, machine).steps(BUCKETS);
    let sample: [T; SAMPLE] = core::array::from_fn(|i| keys[i * (keys.len() / SAMPLE)]);
    let is_likely = steps(&sample).is_some() && machine.threads.count() <= MAX_THREADS;
    let Some((least, shift)) = is_likely.then(|| steps(keys)).flatten() else { return false };
    let mut buckets = zeroed(keys.len());
    let (to, least) = (&mut buckets[..], T::truncate(least));
    machine.vectorize(
        keys.len(),
        #[inline(always)]
        move || {
            for (bucket, &key) in to.iter_mut().zip(keys) {
                let steps =
                    (map.tied_rank(key) >> shift).into().wrapping_sub((least >> shift).into());
                *bucket = steps as u16;
            }
        },
    );
    place(&buckets, indices);
    true
}

/// Works from both ends, so that a run of equal keys waits for its counter only half as often.
fn place(buckets: &[u16], indices: &mut [i64]) {
    let of = |at: usize| usize::from(buckets[at]) % BUCKETS;
    let pairs = (0..buckets.len() / 2).zip((0..buckets.len()).rev());
    let middle = (buckets.len() % 2 == 1).then_some(buckets.len() / 2);
    // For each bucket, the counts in each half. Then, where the next index from each end goes.
    let mut ends = vec![[0_usize; 2]; BUCKETS];
    for (first, last) in pairs.clone() {
        ends[of(first)][0] += 1;
        ends[of(last)][1] += 1;
    }
    if let Some(middle) = middle {
        ends[of(middle)][0] += 1;
    }
    ends.iter_mut().fold(0, |start, ends| {
        *ends = [start, start + ends[0] + ends[1]];
        ends[1]
    });
    // Memory that is first touched in order arrives many times sooner.
    if size_of_val(indices) <= MAX_WARMED_BYTES {
        indices.fill(0);
    }
    for (first, last) in pairs {
        let (front, back) = (ends[of(first)][0], ends[of(last)][1] - 1);
        (ends[of(first)][0], ends[of(last)][1]) = (front + 1, back);
        (indices[front], indices[back]) = (first as i64, last as i64);
        prefetch(indices.as_ptr().wrapping_add(front), PREFETCH_DISTANCE, 1);
        prefetch(indices.as_ptr().wrapping_add(back), -PREFETCH_DISTANCE, 1);
    }
    if let Some(middle) = middle {
        indices[ends[of(middle)][0]] = middle as i64;
    }
}
