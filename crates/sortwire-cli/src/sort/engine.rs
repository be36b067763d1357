//! The library's sorts, as the options choose them.

use anyhow::{Result, ensure};
use sortwire::{Key, Order, Shape, Sorter, TopK, oblivious};
use sortwire_io::memory;

use super::lines::Lines;

/// Sorts on the threads of the current pool.
#[derive(Clone, Copy, Debug)]
pub struct Engine {
    pub order: Order,
    /// Only ever set for sorting the values of one whole list.
    pub oblivious: bool,
    /// How many values of each line are wanted, if not all.
    pub limit: Option<usize>,
    /// Whether their indices are wanted in their place.
    pub argsort: bool,
}

/// The result of [`Engine::run`], laid out like the keys but with each line cut to the limit.
pub enum Sorted {
    /// This many keys, at the front of the slice.
    Keys(usize),
    Indices(Vec<usize>),
}

impl Engine {
    /// Does what the options ask with keys that are their own values.
    pub fn run<K: Key>(self, keys: &mut [K], lines: &Lines) -> Result<Sorted> {
        Ok(match (self.limit, self.argsort) {
            (None, false) => {
                self.sort(keys, lines)?;
                Sorted::Keys(keys.len())
            }
            (None, true) => Sorted::Indices(self.argsort(keys, lines)?),
            (Some(k), false) => {
                let values = self.top_k(keys, lines, k)?.values;
                keys[..values.len()].copy_from_slice(&values);
                Sorted::Keys(values.len())
            }
            (Some(k), true) => Sorted::Indices(self.top_k(keys, lines, k)?.indices),
        })
    }

    pub fn sort<K: Key>(self, keys: &mut [K], lines: &Lines) -> Result<()> {
        if self.oblivious {
            oblivious::Sorter::new().order(self.order).parallel().sort(keys);
        } else {
            ensure_room(lines, 0, size_of::<K>())?;
            self.sorter(lines).sort(keys)?;
        }
        Ok(())
    }

    /// The first `k` of each line, with ties in input order.
    pub fn top_k<K: Key>(self, keys: &[K], lines: &Lines, k: usize) -> Result<TopK<K>> {
        let size = size_of::<K>() + size_of::<usize>();
        // The library argsorts a few candidates for each value that it returns. To find them, it may
        // copy a piece of the line.
        let in_flight = |per_value: usize| {
            lines_in_flight(lines) * lines.longest().min(k.saturating_mul(per_value))
        };
        let work = in_flight(5) * size + in_flight(256) * size_of::<K>();
        let bytes = lines.count() * k * size + work;
        ensure_room(lines, bytes, size_of::<K>())?;
        Ok(self.sorter(lines).top_k(keys, k)?)
    }

    /// The indices that sort each line, with ties in input order.
    fn argsort<K: Key>(self, keys: &[K], lines: &Lines) -> Result<Vec<usize>> {
        let size = size_of::<usize>();
        ensure_room(lines, keys.len() * size, size_of::<K>() + size)?;
        Ok(self.sorter(lines).argsort(keys)?)
    }

    /// As [`Self::argsort`], for the keys of a text, which the pure network can order too.
    pub fn argsort_floats(self, keys: &[f64], lines: &Lines) -> Result<Vec<usize>> {
        if !self.oblivious {
            return self.argsort(keys, lines);
        }
        // The network needs the indices beside its words.
        memory::ensure(keys.len() as u64, 2 * size_of::<u64>())?;
        self.argsort_by_network(keys)
    }

    fn sorter<'a>(self, lines: &'a Lines) -> Sorter<Shape<'a>> {
        let sorter = Sorter::new().order(self.order).parallel();
        match lines {
            Lines::Even(dims) => sorter.axis(dims, 1),
            Lines::Ragged(offsets) => sorter.segments(offsets),
        }
    }

    /// The network sorts bare words. Half a key above its position makes a word that sorts stably,
    /// and a stable sort by the low halves and then by the high ones sorts by the whole.
    fn argsort_by_network(self, keys: &[f64]) -> Result<Vec<usize>> {
        ensure!(u32::try_from(keys.len()).is_ok(), "--oblivious takes under 2^32 values of text");
        let mut order: Vec<usize> = (0..keys.len()).collect();
        for shift in [0, 32] {
            let pack = |(position, &index): (usize, &usize)| {
                (self.rank(keys[index]) >> shift) << 32 | position as u64
            };
            let mut words: Vec<u64> = order.iter().enumerate().map(pack).collect();
            oblivious::par_sort(&mut words);
            order = words.into_iter().map(|word| order[word as u32 as usize]).collect();
        }
        Ok(order)
    }

    /// An integer that ascends in the order wanted. The zeros tie, and NaNs tie at the end.
    fn rank(self, key: f64) -> u64 {
        const SIGN: u64 = 1 << 63;
        let key = if self.order == Order::Descending { -key } else { key };
        match key {
            _ if key.is_nan() => u64::MAX,
            ..0.0 => !key.to_bits(),
            _ => key.to_bits() | SIGN,
        }
    }
}

/// Checks that there is room for `bytes`, and for the copies that the library makes of lines whose
/// keys lie apart, at `copy_size` bytes a key.
fn ensure_room(lines: &Lines, bytes: usize, copy_size: usize) -> sortwire_io::Result<()> {
    let copied = if lines.stride() > 1 { lines_in_flight(lines) * lines.longest() } else { 0 };
    memory::ensure(bytes as u64 + copied as u64 * copy_size as u64, 1)
}

/// Of lines long enough for their memory to matter, a thread takes one, or a strip of columns.
fn lines_in_flight(lines: &Lines) -> usize {
    const STRIP_KEYS: usize = 1 << 22;
    let strip = (STRIP_KEYS / lines.longest().max(1)).clamp(1, lines.stride().clamp(1, 16));
    lines.count().min(strip * rayon::current_num_threads())
}
