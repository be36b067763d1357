//! Fast vectorised sorting, built on Batcher's sorting networks.
//!
//! ```
//! let mut keys = [3.5, -1.0, 2.0];
//! assert_eq!(sortwire::argsort(&keys), [1, 2, 0]);
//! sortwire::sort(&mut keys);
//! assert_eq!(keys, [-1.0, 2.0, 3.5]);
//! ```
//!
//! [`Sorter`] sets the direction and the threads. It also has pairs, top-k, selection, quantiles and
//! merge, and works on many rows, columns or segments at once. [`oblivious`] is for secrets. The best
//! instruction set is [chosen at run time](Isa::current), with no build flags.
//!
//! # What every sort promises
//!
//! - The output is a bit-exact permutation of the input, NaN payloads and subnormals included.
//! - Floats go -inf < ... < -0.0 < +0.0 < ... < +inf. NaNs of either sign come last in both
//!   directions.
//! - The result is the same on every instruction set and thread count, but for the order of the keys
//!   on each side of a [selected](Sorter::select_nth) one.
//! - Any length and any value is fine, and nothing outside the slice is read or written.

// A target with only the portable path uses none of the code for vectors.
#![cfg_attr(
    not(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128")),
    allow(dead_code)
)]

mod batch;
mod counting;
mod engine;
mod error;
mod grid;
mod isa;
mod kernels;
mod key;
mod lane;
mod lines;
mod marks;
mod network;
pub mod oblivious;
mod ops;
mod prefetch;
mod quicksort;
mod scratch;
mod shape;
mod sorter;
mod threads;
mod unroll;
mod vector;

pub use error::Error;
pub use isa::{Isa, UnknownIsa};
pub use key::{Key, Order};
pub use ops::quantile::Method;
pub use scratch::OUT_OF_MEMORY;
pub use shape::{AnyShape, Offset, Shape, Whole};
pub use sorter::{Sorter, TopK};

/// Sorts `keys` upward, in place, in O(n log n) steps and without allocating.
#[inline]
pub fn sort<K: Key>(keys: &mut [K]) {
    const { &Sorter::new() }.sort(keys);
}

/// [`sort`] on the current rayon pool.
#[cfg(feature = "rayon")]
#[inline]
pub fn par_sort<K: Key>(keys: &mut [K]) {
    const { &Sorter::new().parallel() }.sort(keys);
}

/// Sorts an array upward. Up to 32 keys go through an unrolled network: inline up to 8, where a
/// call would cost as much as the sort, and on vectors from there. A longer array goes to [`sort`].
///
/// ```
/// let mut window = [9_u8, 4, 7, 1, 5];
/// sortwire::sort_array(&mut window);
/// assert_eq!(window[2], 5);
/// ```
#[inline]
pub fn sort_array<const N: usize>(keys: &mut [impl Key; N]) {
    #[inline(always)]
    fn sort_few<K: Key>(keys: &mut [K]) {
        let map = key::KeyMap::new(K::KIND, Order::Ascending);
        network::registers::sort_few::<K::Lane>(bytemuck::cast_slice_mut(keys), map);
    }
    if const { N <= network::registers::FEW } {
        sort_few(keys);
    } else if const { N <= 32 } {
        oblivious::sort(keys);
    } else {
        sort(keys);
    }
}

/// The indices that would sort `keys` upward.
///
/// It is stable: equal keys keep their order. Here -0.0 equals +0.0 and all NaNs are equal, so the
/// indices are those of `numpy.argsort(keys, stable=True)`.
#[must_use]
pub fn argsort<K: Key>(keys: &[K]) -> Vec<usize> {
    Sorter::new().argsort(keys)
}

/// Sorts `items` upward by a key of each, stably, with the ties of [`argsort`]. `key` is called once
/// for each item.
///
/// ```
/// let mut planets = [("Earth", 5.97), ("Mars", 0.64), ("Venus", 4.87)];
/// sortwire::sort_by_key(&mut planets, |planet| planet.1);
/// assert_eq!(planets.map(|planet| planet.0), ["Mars", "Venus", "Earth"]);
/// ```
pub fn sort_by_key<T, K: Key>(items: &mut [T], key: impl FnMut(&T) -> K) {
    Sorter::new().sort_by_key(items, key);
}

/// The middle key, or the mean of the middle two. It is NaN if there is no key, or if one is NaN.
///
/// ```
/// assert_eq!(sortwire::median(&[i64::MAX, i64::MIN]), -0.5);
/// ```
#[must_use]
pub fn median<K: Key>(keys: &[K]) -> K::Real {
    Sorter::new().median(keys)
}

/// Runs the examples in the manual as tests.
#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
#[doc = include_str!("../../../docs/library.md")]
#[doc = include_str!("../../../docs/shapes.md")]
struct Manual;
