//! A key and its index in one integer, which makes any peer's sort a stable one.

use std::cmp::Ordering;

use bytemuck::{Pod, Zeroable};
use multiversion::multiversion;

use crate::ffi;
use crate::jobs::Spec;
use crate::keys::Ordinal;
use crate::peers::{Sort, Sortable};

/// Short rows are packed so many bytes at a time: the loops are long enough to vectorise, and the
/// words stay in L1.
const TILE_BYTES: usize = 16 << 10;

/// An unsigned integer in two halves.
pub trait Word: Sortable {
    /// Each half keeps as many low bits of its argument as fit.
    fn new(high: u64, low: u64) -> Self;
    fn high(self) -> u64;
    fn low(self) -> u64;

    /// Puts the `k` smallest words first, in order.
    fn vqpartial(words: &mut [Self], k: usize);

    /// vqsort's key-value sort and a repair of the ties, where that compares fewer bits.
    fn vqsort_pairs() -> Option<impl Sort<Self>> {
        None::<fn(&mut [Self])>
    }
}

impl Word for u64 {
    #[inline]
    fn new(high: u64, low: u64) -> Self {
        high << 32 | u64::from(low as u32)
    }

    #[inline]
    fn high(self) -> u64 {
        self >> 32
    }

    #[inline]
    fn low(self) -> u64 {
        u64::from(self as u32)
    }

    #[inline]
    fn vqpartial(words: &mut [Self], k: usize) {
        ffi::vqpartial_u64(words, k);
    }
}

/// Highway's 128-bit key. Loops over it vectorise, which those over `u128` do not.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(16))]
pub struct Wide {
    low: u64,
    high: u64,
}

impl Wide {
    #[inline]
    pub fn cmp_as_u128(&self, other: &Self) -> Ordering {
        bytemuck::cast::<_, u128>(*self).cmp(&bytemuck::cast(*other))
    }
}

impl Word for Wide {
    #[inline]
    fn new(high: u64, low: u64) -> Self {
        Self { low, high }
    }

    #[inline]
    fn high(self) -> u64 {
        self.high
    }

    #[inline]
    fn low(self) -> u64 {
        self.low
    }

    #[inline]
    fn vqpartial(words: &mut [Self], k: usize) {
        ffi::vqpartial_u128(words, k);
    }

    fn vqsort_pairs() -> Option<impl Sort<Self>> {
        Some(|words: &mut [Self]| {
            ffi::vqsort_high_halves(words);
            words.chunk_by_mut(|a, b| a.high == b.high).for_each(Self::std_sort);
        })
    }
}

/// Like `on_each_sort`, with the sort that only words have.
macro_rules! on_each_word_sort {
    ($word:ty, |$name:ident, $sort:ident| $build:expr) => {{
        let mut built = $crate::peers::on_each_sort!($word, |$name, $sort| $build);
        let pairs = <$word as $crate::words::Word>::vqsort_pairs();
        built.extend(pairs.map(|sort| ("vqsort-pairs", sort)).map(|($name, $sort)| $build));
        built
    }};
}
pub(crate) use on_each_word_sort;

/// Scratch for a whole number of rows. It is not zero, so that its pages exist before any timing.
pub fn tile<W: Word>(spec: Spec) -> Vec<W> {
    let rows = (TILE_BYTES / size_of::<W>() / spec.size.len).max(1);
    vec![W::new(1, 1); rows * spec.size.len]
}

/// Puts each key above its place in `keys`, and returns the words that were filled.
#[multiversion(targets = "simd")]
pub fn pack<'a, K: Ordinal, W: Word>(
    keys: &[K],
    descending: bool,
    tile: &'a mut [W],
) -> &'a mut [W] {
    let flip = if descending { u64::MAX } else { 0 };
    let words = &mut tile[..keys.len()];
    for (place, (word, key)) in words.iter_mut().zip(keys).enumerate() {
        *word = W::new(key.ordinal() ^ flip, place as u64);
    }
    words
}
