//! Chooses a pivot for a selection: just past the wanted places, on the side toward the middle. The
//! piece that holds them is then as short as can be, and the next pivot cuts off most of that.

use core::ops::Range;

use super::kernels::Kernels;
use super::pivot::{Sample, random_below};
use crate::key::KeyMap;
use crate::lane::Lane;

/// The keys in a sample, for each of so many keys in the piece.
const KEYS_PER_SAMPLE: usize = 128;
const MIN_SAMPLE: usize = 32;
const MAX_SAMPLE: usize = 512;

/// Returns `None` if the `wanted` places lie too far apart to aim at.
pub fn sample<T: Lane>(
    kernels: &dyn Kernels<T>,
    keys: &[T],
    wanted: Range<usize>,
    map: KeyMap<T>,
) -> Option<Sample<T>> {
    let count = (keys.len() / KEYS_PER_SAMPLE).clamp(MIN_SAMPLE, MAX_SAMPLE);
    let count = count.min(kernels.leaf_len(false)).min(keys.len());
    if wanted.len() > keys.len() / 8 {
        return None;
    }
    if count == MIN_SAMPLE {
        aim::<T, MIN_SAMPLE>(kernels, keys, wanted, count, map)
    } else {
        aim::<T, MAX_SAMPLE>(kernels, keys, wanted, count, map)
    }
    .into()
}

fn aim<T: Lane, const MOST: usize>(
    kernels: &dyn Kernels<T>,
    keys: &[T],
    wanted: Range<usize>,
    count: usize,
    map: KeyMap<T>,
) -> Sample<T> {
    let (ranks, stretch) = (&mut [T::ZERO; MOST][..count], keys.len() / count);
    let mut state = keys.len() as u64;
    for (i, rank) in ranks.iter_mut().enumerate() {
        *rank = map.rank(keys[i * stretch + random_below(&mut state, stretch)]);
    }
    kernels.sort_leaf(ranks, KeyMap::IDENTITY);

    // Counted from the nearer end, and with a margin of about one and a half standard deviations.
    let is_low = wanted.end < keys.len() / 2;
    let from_end = if is_low { wanted.end } else { keys.len() - wanted.start };
    let expected = (from_end as f32 / keys.len() as f32) * count as f32;
    let place = ((expected + 1.25 * expected.sqrt() + 1.0) as usize).min(count / 2);
    let place = if is_low { place } else { count - 1 - place };
    let pivot = ranks[place];
    // Keys equal to the pivot go low. Do not send everything there.
    let step_down = pivot == ranks[count - 1] && pivot != ranks[0];
    Sample {
        pivot: pivot.wrapping_sub(T::truncate(step_down.into())),
        repetitive: ranks[0] == ranks[count - 1],
    }
}
