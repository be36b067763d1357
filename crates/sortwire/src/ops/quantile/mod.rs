//! Quantiles by NumPy's linear method: each lies between two neighbours of the sorted line.

mod interpolate;

pub use interpolate::Interpolate;

use crate::batch::{Batch, BatchMut, ChunkSize, Straightener, for_each_chunk};
use crate::engine::{Engine, Machine};
use crate::kernels::{Between, Brackets};
use crate::key::{Key, KeyMap, Order};
use crate::lines::LineSorter;
use crate::scratch::Scratch;

/// Each quantile of a selection takes as long as a sort of about so many keys, and so does the count
/// of NaNs before it.
const SORTED_PER_QUANTILE: usize = 384;

/// `results` has a row for each quantile and a column for each line.
pub fn quantiles<K: Key>(
    keys: Batch<'_, K::Lane>,
    quantiles: &[f64],
    skip_nan: bool,
    results: BatchMut<'_, K::Real>,
    machine: &Machine,
) {
    let map = KeyMap::new(K::KIND, Order::Ascending);
    for_each_chunk(
        (keys, results),
        ChunkSize::STRIP,
        machine.threads,
        || Bracketer::new(quantiles, skip_nan, map, machine),
        |bracketer, (keys, mut results)| {
            K::Lane::bracket_chunk(bracketer, &keys, &mut |found| {
                let results = &mut results.grid.row_mut(found.quantile)[found.first_line..];
                let (lows, highs) =
                    (bytemuck::cast_slice(found.lows), bytemuck::cast_slice(found.highs));
                let brackets = results.iter_mut().zip(lows.iter().zip(highs));
                machine.vectorize(
                    lows.len(),
                    #[inline(always)]
                    move || match found.weights {
                        Some(weights) => {
                            for ((result, (&low, &high)), &weight) in brackets.zip(weights) {
                                *result = K::between(low, high, weight);
                            }
                        }
                        None => {
                            for (result, (&low, &high)) in brackets {
                                *result = K::between(low, high, 0.5);
                            }
                        }
                    },
                );
            });
        },
    );
}

/// For some lines, the two keys that one of the quantiles lies between, and the weight of the higher.
pub struct Found<'a, T> {
    quantile: usize,
    first_line: usize,
    lows: &'a [T],
    highs: &'a [T],
    /// `None` for a median, whose two keys weigh the same or are the same.
    weights: Option<&'a [f64]>,
}

/// Where a quantile lies among sorted numbers.
#[inline(always)]
fn locate(quantile: f64, numbers: usize) -> (Between, f64) {
    let place = numbers.saturating_sub(1) as f64 * quantile;
    let low = (place as usize).min(numbers.saturating_sub(1));
    let weight = place - low as f64;
    ([low, low + usize::from(weight > 0.0)], weight)
}

/// The weights that [`locate`] gives for lines of `len` with so many `nans`, on vectors.
fn weigh<T: Engine>(quantile: f64, len: usize, nans: &[T], weights: &mut [f64], machine: &Machine) {
    machine.vectorize(
        nans.len(),
        #[inline(always)]
        move || {
            for (weight, &nans) in weights.iter_mut().zip(nans) {
                *weight = (f64::from(len as i32 - 1 - nans.into() as i32) * quantile).fract();
            }
        },
    );
}

pub struct Bracketer<'a, T: Engine> {
    quantiles: &'a [f64],
    skip_nan: bool,
    map: KeyMap<T>,
    sorter: LineSorter<T>,
    straightener: Straightener<T>,
    keys: Scratch<T>,
    weights: Scratch<f64>,
    /// For columns: by quantile, and then by the number of NaNs.
    places: Vec<Vec<Between>>,
}

impl<'a, T: Engine> Bracketer<'a, T> {
    fn new(quantiles: &'a [f64], skip_nan: bool, map: KeyMap<T>, machine: &Machine) -> Self {
        Self {
            quantiles,
            skip_nan,
            map,
            sorter: LineSorter::new(machine),
            straightener: Straightener::new(machine),
            keys: Scratch::default(),
            weights: Scratch::default(),
            places: Vec::new(),
        }
    }

    pub fn run(&mut self, chunk: &Batch<'_, T>, report: &mut dyn FnMut(Found<'_, T>)) {
        if !chunk.is_straight()
            && self.sorter.takes_columns(chunk.lines.longest(), chunk.grid.columns())
        {
            self.in_tiles(chunk, report);
        } else {
            self.in_lines(chunk, report);
        }
    }

    fn in_tiles(&mut self, chunk: &Batch<'_, T>, report: &mut dyn FnMut(Found<'_, T>)) {
        let (len, columns) = (chunk.lines.longest(), chunk.grid.columns());
        let (kernels, machine) = (self.sorter.kernels, self.sorter.machine);
        if self.places.is_empty() {
            self.places = self.quantiles.iter().map(|&q| self.places_by_nans(q, len)).collect();
        }
        let mut ahead = chunk.grid.ahead();
        for (slab, rows) in chunk.slabs().enumerate() {
            let tiles =
                self.sorter.sort_columns(chunk.grid.block(rows, 0..columns), self.map, &mut ahead);
            for (quantile, (&q, places)) in self.quantiles.iter().zip(&self.places).enumerate() {
                let (lows, rest) = self.keys.take(3 * columns).split_at_mut(columns);
                let (highs, nans) = rest.split_at_mut(columns);
                kernels.pick(tiles, len, places, self.map, Brackets { lows, highs, nans });
                let weights = (q != 0.5).then(|| {
                    let weights = self.weights.take(columns);
                    weigh(q, len, nans, weights, &machine);
                    &*weights
                });
                report(Found { quantile, first_line: slab * columns, lows, highs, weights });
            }
        }
    }

    fn places_by_nans(&self, quantile: f64, len: usize) -> Vec<Between> {
        if self.map.last_number() == T::MAX {
            vec![locate(quantile, len).0]
        } else if self.skip_nan {
            (0..len).map(|nans| locate(quantile, len - nans).0).collect()
        } else {
            vec![locate(quantile, len).0, [len - 1; 2]]
        }
    }

    fn in_lines(&mut self, chunk: &Batch<'_, T>, report: &mut dyn FnMut(Found<'_, T>)) {
        let (lines, map, machine) = (chunk.lines, self.map, self.sorter.machine);
        let (keys, last_number) = (self.straightener.copy(chunk), map.last_number());
        let is_nan = |key: &T| map.rank(*key) > last_number;
        // A long line gets only the places right that are read below.
        let (longest_sorted, mut places) =
            (SORTED_PER_QUANTILE.saturating_mul(self.quantiles.len() + 1), Vec::new());
        for (lines, range, is_long) in lines.around_longer(longest_sorted) {
            let keys = &mut keys[range];
            if !is_long {
                self.sorter.sort(keys, lines, map);
                continue;
            }
            let nans = machine.vectorize(
                keys.len(),
                #[inline(always)]
                || keys.iter().filter(|key| is_nan(key)).count(),
            );
            let numbers = keys.len() - nans;
            places.clear();
            places.extend(self.quantiles.iter().flat_map(|&q| locate(q, numbers).0));
            places.extend((nans > 0).then_some(numbers));
            places.sort_unstable();
            T::select(keys, &places, map, &machine);
        }
        for (quantile, &q) in self.quantiles.iter().enumerate() {
            let (lows, highs) = self.keys.take(2 * lines.count()).split_at_mut(lines.count());
            let weights = self.weights.take(lines.count());
            let mut last = (0, locate(q, 0));
            for (i, line) in lines.iter().enumerate() {
                let mut keys = &keys[line];
                if keys.last().is_some_and(is_nan) {
                    keys = &keys[..if self.skip_nan {
                        keys.partition_point(|key| !is_nan(key))
                    } else {
                        0
                    }];
                }
                if keys.len() != last.0 {
                    last = (keys.len(), locate(q, keys.len()));
                }
                let ([low, high], weight) = last.1;
                (lows[i], highs[i], weights[i]) = match keys {
                    // Any two keys that differ, and a weight that makes the result NaN.
                    [] => (T::ZERO, T::truncate(1), f64::NAN),
                    _ => (keys[low], keys[high], weight),
                };
            }
            report(Found { quantile, first_line: 0, lows, highs, weights: Some(weights) });
        }
    }
}
