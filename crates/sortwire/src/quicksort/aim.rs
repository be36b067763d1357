//! Chooses a pivot for a selection: just past the wanted places, on the side toward the middle. The
//! piece that holds them is then as short as can be, and the next pivot cuts off most of that.

use core::ops::Range;

use super::kernels::Kernels;
use super::pivot::{Sample, random_below};
use crate::key::KeyMap;
use crate::lane::Lane;

/// A shorter piece does not repay a sample that is taken key by key.
const MIN_LEN: usize = 3000;

/// The keys in a sample, for each of so many keys in the piece.
const KEYS_PER_SAMPLE: usize = 96;
const MAX_SAMPLE: usize = 512;

/// Returns `None` if the piece is short, or the `wanted` places lie too far apart to aim at.
#[inline(never)]
pub fn sample<T: Lane>(
    kernels: &dyn Kernels<T>,
    keys: &[T],
    wanted: Range<usize>,
    map: KeyMap<T>,
) -> Option<Sample<T>> {
    if keys.len() < MIN_LEN || wanted.len() > keys.len() / 8 {
        return None;
    }
    let count = (keys.len() / KEYS_PER_SAMPLE)
        .next_power_of_two()
        .min(MAX_SAMPLE)
        .min(kernels.leaf_len(false));
    let (ranks, stretch) = (&mut [T::ZERO; MAX_SAMPLE][..count], keys.len() / count);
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
    Some(Sample {
        pivot: pivot.wrapping_sub(T::truncate(step_down.into())),
        repetitive: ranks[0] == ranks[count - 1],
    })
}
