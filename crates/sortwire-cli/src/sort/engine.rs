//! The library's sorts, as the options choose them.

use anyhow::{Context, Result};
use sortwire::{Order, Shape, Sorter, TopK, oblivious};
use sortwire_io::memory;

use super::gpu::Gpu;
use super::lines::Lines;
use super::passes;
use super::rank::Ranked;

/// Sorts on the threads of the current pool, or on a GPU.
#[derive(Clone, Copy, Debug)]
pub struct Engine<'a> {
    pub order: Order,
    /// Only ever set for sorting the values of one whole list.
    pub oblivious: bool,
    pub gpu: Option<&'a Gpu>,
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

impl Engine<'_> {
    /// Does what the options ask with keys that are their own values.
    pub fn run<K: Ranked>(self, keys: &mut [K], lines: &Lines) -> Result<Sorted> {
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

    pub fn sort<K: Ranked>(self, keys: &mut [K], lines: &Lines) -> Result<()> {
        if let Some(gpu) = self.gpu {
            gpu.sort(keys, lines, self.order)?;
        } else if self.oblivious {
            oblivious::Sorter::new().order(self.order).parallel().sort(keys);
        } else {
            ensure_room(lines, 0, size_of::<K>())?;
            self.sorter(lines).sort(keys)?;
        }
        Ok(())
    }

    /// The first `k` of each line, with ties in input order.
    pub fn top_k<K: Ranked>(self, keys: &[K], lines: &Lines, k: usize) -> Result<TopK<K>> {
        if let Some(gpu) = self.gpu {
            return gpu.top_k(keys, lines, self.order, k);
        }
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
    fn argsort<K: Ranked>(self, keys: &[K], lines: &Lines) -> Result<Vec<usize>> {
        if let Some(gpu) = self.gpu {
            return gpu.argsort(keys, lines, self.order);
        }
        let size = size_of::<usize>();
        ensure_room(lines, keys.len() * size, size_of::<K>() + size)?;
        Ok(self.sorter(lines).argsort(keys)?)
    }

    /// As [`Self::argsort`], for the keys of a text, which the pure network can order too.
    pub fn argsort_floats(self, keys: &[f64], lines: &Lines) -> Result<Vec<usize>> {
        if !self.oblivious {
            return self.argsort(keys, lines);
        }
        let len =
            u32::try_from(keys.len()).context("--oblivious takes under 2^32 values of text")?;
        // The network needs the pairs beside its words.
        memory::ensure(keys.len() as u64, 2 * size_of::<u64>())?;
        let mut indices: Vec<u32> = (0..len).collect();
        let rank = |index: usize| keys[index].tied_rank(self.order);
        passes::sort_by_rank(&mut indices, u64::BITS, rank, sort_pairs_by_network)?;
        Ok(indices.into_iter().map(|index| index as usize).collect())
    }

    fn sorter<'a>(self, lines: &'a Lines) -> Sorter<Shape<'a>> {
        let sorter = Sorter::new().order(self.order).parallel();
        match lines {
            Lines::Even(dims) => sorter.axis(dims, 1),
            Lines::Ragged(offsets) => sorter.segments(offsets),
        }
    }
}

/// The network sorts bare words. A key above its position makes a word that sorts stably.
fn sort_pairs_by_network(keys: &mut [u32], values: &mut [u32]) -> Result<()> {
    let pack = |(position, &key): (usize, &u32)| u64::from(key) << 32 | position as u64;
    let mut words: Vec<u64> = keys.iter().enumerate().map(pack).collect();
    oblivious::par_sort(&mut words);
    // The keys are done with, and make room for the values.
    keys.copy_from_slice(values);
    values.iter_mut().zip(words).for_each(|(value, word)| *value = keys[word as u32 as usize]);
    Ok(())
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
