//! Sorts by ranks of up to 64 bits with a sort that takes 32.

use anyhow::Result;
use rayon::prelude::*;

/// Sorts `places`, stably, by their ranks, which have so many `bits`.
///
/// A stable sort by the low halves and then by the high ones sorts by the whole. `sort_pairs` must
/// put its second slice in the order of a stable sort of its first, and may leave anything in that.
pub fn sort_by_rank(
    places: &mut [u32],
    bits: u32,
    rank: impl Fn(usize) -> u64 + Sync,
    sort_pairs: impl Fn(&mut [u32], &mut [u32]) -> Result<()>,
) -> Result<()> {
    let mut halves = Vec::new();
    for shift in (0..bits).step_by(32) {
        let half = |&place: &u32| (rank(place as usize) >> shift) as u32;
        places.par_iter().map(half).collect_into_vec(&mut halves);
        sort_pairs(&mut halves, places)?;
    }
    Ok(())
}
