//! The median of each pixel down a stack of frames, with NaNs skipped.

use std::iter::zip;
use std::ops::Range;

use fastrand::Rng;
use multiversion::multiversion;
use sortwire::Sorter;

use super::{Job, Spec, refill};
use crate::contender::Contender;
use crate::keys::{Float, Ordinal};
use crate::peers::{Peers, Select, on_each_sort};
use crate::tiles::Tile;

/// One float in so many is a NaN.
const KEYS_PER_NAN: u32 = 20;
/// How much of each frame goes into a tile: a run that the hardware prefetches, yet 200 fit in L2.
const RUN_BYTES: usize = 2 << 10;

pub struct Stack<K> {
    keys: Vec<K>,
    /// The two middle keys of each pixel, which are the same one if their number is odd.
    middles: Vec<Option<[K; 2]>>,
}

impl<K: Peers> Job for Stack<K> {
    type Key = K;
    type Output = Vec<K::Real>;

    fn draw(spec: Spec, rng: &mut Rng) -> Self {
        let (mut middles, mut numbers) = (Vec::with_capacity(spec.lines), Vec::new());
        let keys = spec.columns(rng, |pixel: &mut [K], rng| {
            numbers.clear();
            for key in pixel {
                match K::NAN_AND_INFINITY {
                    Some((nan, _)) if rng.u32(..KEYS_PER_NAN) == 0 => *key = nan,
                    _ => numbers.push(key.ordinal()),
                }
            }
            middles.push(numbers.len().checked_sub(1).map(|last| {
                let (_, &mut low, above) = numbers.select_nth_unstable(last / 2);
                let high = above.iter().min().filter(|_| last % 2 == 1).map_or(low, |&high| high);
                [low, high].map(K::from_ordinal)
            }));
        });
        Self { keys, middles }
    }

    fn keys(&self) -> &[K] {
        &self.keys
    }

    fn prepare(&self, medians: &mut Self::Output) {
        refill(medians, self.middles.len(), Float::from_f64(f64::INFINITY));
    }

    fn is_done(&self, medians: &Self::Output) -> bool {
        zip(&self.middles, medians).all(|(middles, median)| {
            let Some([low, high]) = middles.map(|keys| keys.map(K::to_f64)) else {
                return median.is_nan();
            };
            // The formulas for a mean differ in their rounding.
            let slack = 2.0 * <K::Real as Float>::EPSILON.to_f64() * low.abs().max(high.abs());
            (median.to_f64() - low.midpoint(high)).abs() <= slack
        })
    }
}

pub fn contenders<K: Peers>(spec: Spec) -> Vec<Contender<Stack<K>>> {
    let mut peers = on_each_sort!(K, |name, sort| {
        in_tiles(name, spec, move |pixel: &mut [K], count| {
            // With its NaNs, since a constant length keeps the sort's branches predictable.
            sort(pixel);
            [pixel[(count - 1) / 2], pixel[count / 2]]
        })
    });
    peers.extend(K::vqselect().map(|select| selecting("vqselect", spec, select)));
    peers.push(selecting("select_nth", spec, K::std_select));
    Contender::sortwire(move |job: &Stack<K>, medians| {
        Sorter::new().skip_nan().columns(spec.lines).quantiles_into(&job.keys, &[0.5], medians)
    })
    .against(peers)
}

fn selecting<K: Peers>(
    name: &'static str,
    spec: Spec,
    select: impl Select<K>,
) -> Contender<Stack<K>> {
    in_tiles(name, spec, move |pixel: &mut [K], count| {
        select(pixel, count / 2);
        let (below, high) = (&pixel[..count / 2], pixel[count / 2]);
        if count % 2 == 1 {
            return [high, high];
        }
        [K::from_ordinal(below.iter().map(|key| key.ordinal()).fold(0, u64::max)), high]
    })
}

/// `middles` gets a pixel in which NaN has become infinity, and how many of its keys were numbers.
fn in_tiles<K: Peers>(
    name: &'static str,
    spec: Spec,
    middles: impl Fn(&mut [K], usize) -> [K; 2] + 'static,
) -> Contender<Stack<K>> {
    let columns = RUN_BYTES / size_of::<K>();
    let mut tile = Tile::new(spec, columns);
    let mut counts = vec![spec.size.len as u32; columns];
    Contender::new(name, move |job: &Stack<K>, medians| {
        for span in tile.spans() {
            tile.gather(&job.keys, span.clone());
            if let Some((_, infinity)) = K::NAN_AND_INFINITY {
                count_numbers(&job.keys, spec.lines, span.clone(), &mut counts);
                replace_nans(tile.keys(), infinity);
            }
            let pixels = zip(tile.columns(), &counts);
            for (median, (pixel, &count)) in zip(&mut medians[span], pixels) {
                let mean = |[low, high]: [K; 2]| (low.to_f64() + high.to_f64()) / 2.0;
                let value =
                    if count == 0 { f64::NAN } else { mean(middles(pixel, count as usize)) };
                *median = Float::from_f64(value);
            }
        }
    })
}

/// Goes frame by frame, where neighbouring pixels fill a vector however few the frames are.
#[multiversion(targets = "simd")]
fn count_numbers<K: Ordinal>(stack: &[K], pixels: usize, span: Range<usize>, counts: &mut [u32]) {
    counts.fill(0);
    for frame in stack.chunks_exact(pixels) {
        for (count, key) in zip(&mut *counts, &frame[span.clone()]) {
            *count += u32::from(!key.is_nan());
        }
    }
}

#[multiversion(targets = "simd")]
fn replace_nans<K: Ordinal>(keys: &mut [K], infinity: K) {
    for key in keys {
        *key = if key.is_nan() { infinity } else { *key };
    }
}
