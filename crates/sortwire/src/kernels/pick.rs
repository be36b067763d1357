//! Takes from each lane of sorted tiles the two keys that a quantile lies between.

use super::{covering, pitch};
use crate::key::KeyMap;
use crate::lane::Lane;
use crate::unroll::closure;
use crate::vector::{Vector, kernel};

/// The places of the two keys in a sorted line.
pub type Between = [usize; 2];

/// For each line, its two keys and how many NaNs it was found to have.
pub struct Brackets<'a, T> {
    pub lows: &'a mut [T],
    pub highs: &'a mut [T],
    pub nans: &'a mut [T],
}

/// How many more NaNs are allowed for before looking whether a lane has that many. Each look is a
/// branch that is hard to predict.
const NANS_PER_LOOK: usize = 4;

/// `places[n]` is for a line with `n` NaNs, which rank above `last_number`, and the last also for
/// lines with more. The tiles are [`covering`] the lines.
#[inline(always)]
pub fn pick<V: Vector>(
    cpu: V::Cpu,
    tiles: &[V::Lane],
    len: usize,
    (places, last_number): (&[Between], V::Lane),
    map: KeyMap<V::Lane>,
    to: Brackets<'_, V::Lane>,
) {
    kernel!(V, cpu, {
        let last_number = V::splat(cpu, last_number);
        let tiles = tiles.chunks_exact(pitch(len) * V::LANES);
        for (tile, line) in tiles.zip(covering(to.lows.len(), V::LANES)) {
            let mut at = closure(
                #[inline(always)]
                |place: usize| V::load(cpu, &tile[place * V::LANES..]),
            );
            let mut keys = [[at(places[0][0]), at(places[0][1])]];
            let mut nans = V::splat(cpu, Lane::ZERO);
            for (count, &[low, high]) in places.iter().enumerate().skip(1) {
                // NaNs sort last, so a lane has `count` of them if this is one.
                let key = at(len - count);
                if count.is_multiple_of(NANS_PER_LOOK) && key.greater(last_number) == 0 {
                    break;
                }
                keys[0][0] = key.where_greater(last_number, at(low), keys[0][0]);
                keys[0][1] = key.where_greater(last_number, at(high), keys[0][1]);
                let count = V::splat(cpu, Lane::truncate(count as i64));
                nans = key.where_greater(last_number, count, nans);
            }
            map.decode(&mut keys);
            keys[0][0].store(&mut to.lows[line..]);
            keys[0][1].store(&mut to.highs[line..]);
            nans.store(&mut to.nans[line..]);
        }
    });
}
