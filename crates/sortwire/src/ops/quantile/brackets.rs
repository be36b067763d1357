//! Finds the two keys that each quantile of each line lies between.

use super::{Method, Rules};
use crate::batch::{Batch, Straightener};
use crate::engine::{Engine, Machine};
use crate::kernels::{Between, Brackets};
use crate::key::KeyMap;
use crate::lines::LineSorter;
use crate::scratch::Scratch;

/// Each quantile of a selection takes as long as a sort of about so many keys, and so does the count
/// of NaNs before it.
const SORTED_PER_QUANTILE: usize = 384;

/// The most entries in all the [`Table`]s.
const MAX_TABULATED: usize = 1 << 16;

/// For some lines, the two keys that one of the quantiles lies between, and the weight of the higher.
/// For a line that has no result, both are NaN if their type has one, and otherwise the weight is.
pub struct Found<'a, T> {
    pub quantile: usize,
    pub first_line: usize,
    pub lows: &'a [T],
    pub highs: &'a [T],
    /// `None` for a median, whose two keys weigh the same or are the same.
    pub weights: Option<&'a [f64]>,
}

/// Where one quantile lies in lines of one length, by their number of NaNs. The last entry also stands
/// for lines with more.
struct Table {
    places: Vec<Between>,
    weights: Vec<f64>,
}

pub struct Bracketer<'a, T: Engine> {
    quantiles: &'a [f64],
    rules: Rules,
    map: KeyMap<T>,
    /// Higher ranks count as NaNs.
    last_number: T,
    sorter: LineSorter<T>,
    straightener: Straightener<T>,
    keys: Scratch<T>,
    weights: Scratch<f64>,
    /// For columns, by quantile.
    tables: Vec<Table>,
}

impl<'a, T: Engine> Bracketer<'a, T> {
    pub fn new(quantiles: &'a [f64], rules: Rules, map: KeyMap<T>, machine: &Machine) -> Self {
        let cap = T::MAX.wrapping_sub(T::truncate(rules.max_is_nan.into()));
        Self {
            quantiles,
            rules,
            map,
            last_number: map.last_number().min(cap),
            sorter: LineSorter::new(machine),
            straightener: Straightener::new(machine),
            keys: Scratch::default(),
            weights: Scratch::default(),
            tables: Vec::new(),
        }
    }

    pub fn run(&mut self, chunk: &Batch<'_, T>, report: &mut dyn FnMut(Found<'_, T>)) {
        if !chunk.is_straight()
            && self.sorter.takes_columns(chunk.lines.longest(), chunk.grid.columns())
            && self.quantiles.len() <= MAX_TABULATED / chunk.lines.longest()
        {
            self.in_tiles(chunk, report);
        } else {
            self.in_lines(chunk, report);
        }
    }

    fn in_tiles(&mut self, chunk: &Batch<'_, T>, report: &mut dyn FnMut(Found<'_, T>)) {
        let (len, columns) = (chunk.lines.longest(), chunk.grid.columns());
        let (kernels, map, machine) = (self.sorter.kernels, self.map, self.sorter.machine);
        if self.tables.is_empty() {
            self.tables = self.quantiles.iter().map(|&q| self.table(q, len)).collect();
        }
        let mut ahead = chunk.grid.ahead();
        for (slab, rows) in chunk.slabs().enumerate() {
            let tiles =
                self.sorter.sort_columns(chunk.grid.block(rows, 0..columns), map, &mut ahead);
            for (quantile, (&q, table)) in self.quantiles.iter().zip(&self.tables).enumerate() {
                let (lows, rest) = self.keys.take(3 * columns).split_at_mut(columns);
                let (highs, nans) = rest.split_at_mut(columns);
                let places = (&table.places[..], self.last_number);
                kernels.pick(tiles, len, places, map, Brackets { lows, highs, nans });
                let is_median =
                    (q, self.rules.method, self.rules.max_is_nan) == (0.5, Method::Linear, false);
                let weights = (!is_median).then(|| {
                    let weights = self.weights.take(columns);
                    table.weigh(nans, weights, &machine);
                    &*weights
                });
                report(Found { quantile, first_line: slab * columns, lows, highs, weights });
            }
        }
    }

    fn table(&self, quantile: f64, len: usize) -> Table {
        let counts = if self.rules.skip_nan { len } else { 1 };
        let counts = if self.last_number == T::MAX { 1 } else { counts };
        let numbers = (0..counts).map(|nans| self.rules.locate(quantile, len - nans));
        let no_result = (self.last_number < T::MAX).then_some(([len - 1; 2], f64::NAN));
        let (places, weights) = numbers.chain(no_result).unzip();
        Table { places, weights }
    }

    fn in_lines(&mut self, chunk: &Batch<'_, T>, report: &mut dyn FnMut(Found<'_, T>)) {
        let (lines, map, machine) = (chunk.lines, self.map, self.sorter.machine);
        let (rules, last_number) = (self.rules, self.last_number);
        let keys = self.straightener.copy(chunk);
        if let Some(source) = chunk.straight() {
            self.sorter.follow(source, keys);
        }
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
            places.extend(self.quantiles.iter().flat_map(|&q| rules.locate(q, numbers).0));
            places.extend((nans > 0).then_some(numbers));
            places.sort_unstable();
            T::select(keys, &places, map, &machine);
        }
        for (quantile, &q) in self.quantiles.iter().enumerate() {
            let (lows, highs) = self.keys.take(2 * lines.count()).split_at_mut(lines.count());
            let weights = self.weights.take(lines.count());
            let mut last = (0, rules.locate(q, 0));
            for (i, line) in lines.iter().enumerate() {
                let mut keys = &keys[line];
                if keys.last().is_some_and(is_nan) {
                    let numbers =
                        if rules.skip_nan { keys.partition_point(|key| !is_nan(key)) } else { 0 };
                    keys = &keys[..numbers];
                }
                if keys.len() != last.0 {
                    last = (keys.len(), rules.locate(q, keys.len()));
                }
                let ([low, high], weight) = last.1;
                (lows[i], highs[i], weights[i]) = match keys {
                    [] => (map.bits(T::MAX), map.bits(T::MAX), weight),
                    _ => (keys[low], keys[high], weight),
                };
            }
            report(Found { quantile, first_line: 0, lows, highs, weights: Some(weights) });
        }
    }
}

impl Table {
    fn weigh<T: Engine>(&self, nans: &[T], weights: &mut [f64], machine: &Machine) {
        let (table, last) =
            (&self.weights[..], self.weights.len().checked_sub(1).expect("entries"));
        machine.vectorize(
            nans.len(),
            #[inline(always)]
            move || {
                for (weight, &nans) in weights.iter_mut().zip(nans) {
                    *weight = table[(nans.into() as usize).min(last)];
                }
            },
        );
    }
}
