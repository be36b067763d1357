//! The library's sorts, as the options choose them.

use anyhow::{Result, ensure};
use sortwire::{Key, Order, Sorter, oblivious};
use sortwire_io::memory;

/// Sorts on the threads of the current pool.
#[derive(Clone, Copy, Debug)]
pub struct Engine {
    pub order: Order,
    pub oblivious: bool,
}

impl Engine {
    pub fn sort<K: Key>(self, keys: &mut [K]) {
        if self.oblivious {
            oblivious::Sorter::new().order(self.order).parallel().sort(keys);
        } else {
            Sorter::new().order(self.order).parallel().sort(keys);
        }
    }

    /// The indices that sort `keys`, with ties in input order.
    pub fn argsort(self, keys: &[f64]) -> Result<Vec<usize>> {
        // The network needs the indices beside its words. Otherwise the words become the indices.
        memory::ensure(keys.len() as u64, size_of::<u64>() * if self.oblivious { 2 } else { 1 })?;
        if self.oblivious {
            self.argsort_by_network(keys)
        } else {
            Ok(Sorter::new().order(self.order).parallel().argsort(keys))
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
