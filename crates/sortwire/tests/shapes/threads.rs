//! Inputs that are large enough for threads to divide them.

use crate::common::layout::Layout;
use crate::common::{Reference, pool, test_each_key};
use crate::data::{check_all, rng_for};
use crate::segments::{check_segments, ragged_length};

/// Several times what one task takes.
const LEN: usize = 200_000;

fn arrays<K: Reference>() {
    let rng = &mut rng_for::<K>();
    let arrays = [
        [65_537, 2, 1],
        [LEN / 100, 100, 1],
        [3, LEN / 3, 1],
        [1, 9, LEN / 9],
        [1, LEN / 5, 5],
        [3, 70, LEN / 210],
        [LEN / 21, 7, 3],
    ];
    for dims in arrays {
        let (layout, len) = (Layout::Axis(dims.into(), 1), dims.iter().product());
        pool(rng.usize(2..=8)).install(|| check_all::<K>(&layout, len, rng));
    }
    pool(3).install(|| check_all::<K>(&Layout::Whole, 2 * LEN + 1, rng));
}
test_each_key!(arrays: u8 i16 f32 u64);

fn segments<K: Reference>() {
    let rng = &mut rng_for::<K>();
    // With a huge segment, dividing the keys in half does not divide the segments in half.
    for (shortest, huge) in [(0, 0), (4, 4), (0, LEN), (2, LEN / 2)] {
        let count = (LEN - huge / 2) / 20;
        let mut lengths: Vec<_> = (0..count).map(|_| shortest + ragged_length(20.0, rng)).collect();
        lengths[rng.usize(..count)] = huge;
        pool(rng.usize(2..=8)).install(|| check_segments::<K>(lengths, rng));
    }
}
test_each_key!(segments: f16 i32 f64);
