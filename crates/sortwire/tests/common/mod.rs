//! A plain reference for the promised order, and the checks against it.

#![allow(dead_code, unused_imports, unused_macros, reason = "each test file uses some of this")]

pub mod case;
pub mod child;
pub mod layout;
pub mod patterns;
pub mod quantile;

use std::any::type_name;
use std::cmp::Ordering;
use std::fmt::Debug;
use std::str::FromStr;

use bytemuck::{Pod, cast_slice};
use fastrand::Rng;
use half::{bf16, f16};
use sortwire::{Isa, Order, Sorter, oblivious};

pub const ORDERS: [Order; 2] = [Order::Ascending, Order::Descending];

pub trait Reference: patterns::Sample<Real: quantile::Real> + PartialOrd + Debug {
    /// The values that padding, sentinels and float instructions get wrong.
    fn awkward() -> Vec<Self>;
    /// IEEE 754's total order for floats.
    fn total(&self, other: &Self) -> Ordering;
    /// For a NaN, whether its sign bit is set.
    fn nan_sign(&self) -> Option<bool>;
    /// The nearest `f64`.
    fn to_f64(self) -> f64;
}

macro_rules! integers {
    ($($key:ty)*) => {$(
        impl Reference for $key {
            fn awkward() -> Vec<Self> {
                let (min, max) = (Self::MIN, Self::MAX);
                vec![min, min + 1, 0, 1, !0, max / 2, max / 2 + 1, max - 1, max]
            }

            fn total(&self, other: &Self) -> Ordering {
                self.cmp(other)
            }

            fn nan_sign(&self) -> Option<bool> {
                None
            }

            fn to_f64(self) -> f64 {
                self as f64
            }
        }
    )*};
}
integers!(i8 i16 i32 i64 isize u8 u16 u32 u64 usize);

macro_rules! floats {
    ($($key:ty)*) => {$(
        impl Reference for $key {
            fn awkward() -> Vec<Self> {
                let (infinity, nan) = (Self::INFINITY.to_bits(), Self::NAN.to_bits());
                let positive = [0, 1, infinity - 1, infinity, infinity + 1, nan, !0 >> 1];
                let signed = positive.into_iter().flat_map(|bits| [bits, bits | !(!0 >> 1)]);
                signed.map(Self::from_bits).collect()
            }

            fn total(&self, other: &Self) -> Ordering {
                self.total_cmp(other)
            }

            fn nan_sign(&self) -> Option<bool> {
                self.is_nan().then(|| self.is_sign_negative())
            }

            fn to_f64(self) -> f64 {
                self.into()
            }
        }
    )*};
}
floats!(f16 bf16 f32 f64);

/// Makes the generic function `$test` a test for each key type.
macro_rules! test_each_key {
    ($test:ident) => {
        $crate::common::test_each_key!(
            $test: i8 i16 i32 i64 isize u8 u16 u32 u64 usize f16 bf16 f32 f64
        );
    };
    ($test:ident: $($key:ident)*) => {
        mod $test {
            #[allow(unused_imports)]
            use half::{bf16, f16};
            $(#[test]
            fn $key() {
                super::$test::<$key>();
            })*
        }
    };
}
pub(crate) use test_each_key;

/// Keys of any bit pattern, of which about `percent` are awkward values.
pub fn any_keys<K: Reference>(len: usize, percent: u8, rng: &mut Rng) -> Vec<K> {
    let (awkward, mut keys) = (K::awkward(), vec![K::zeroed(); len]);
    rng.fill(bytemuck::cast_slice_mut(&mut keys));
    for key in &mut keys {
        if rng.u8(..100) < percent {
            *key = awkward[rng.usize(..awkward.len())];
        }
    }
    keys
}

/// A length between 2 and 2^`bits`, log-uniformly.
pub fn any_length(bits: u32, rng: &mut Rng) -> usize {
    (1.0 + rng.f64() * f64::from(bits - 1)).exp2() as usize
}

fn directed(ordering: Ordering, order: Order) -> Ordering {
    if order == Order::Descending { ordering.reverse() } else { ordering }
}

/// The order in which `sort` leaves keys.
pub fn compare<K: Reference>(a: &K, b: &K, order: Order) -> Ordering {
    // Numbers, then the NaNs that total order puts beyond them, then the other NaNs.
    let class = |key: &K| key.nan_sign().map(|negative| negative != (order == Order::Descending));
    class(a).cmp(&class(b)).then(directed(a.total(b), order))
}

pub fn sorted<K: Reference>(keys: &[K], order: Order) -> Vec<K> {
    let mut keys = keys.to_vec();
    keys.sort_unstable_by(|a, b| compare(a, b, order));
    keys
}

pub fn argsorted<K: Reference>(keys: &[K], order: Order) -> Vec<usize> {
    let mut indices: Vec<usize> = (0..keys.len()).collect();
    indices.sort_by(|&a, &b| match keys[a].partial_cmp(&keys[b]) {
        Some(ordering) => directed(ordering, order),
        None => keys[a].nan_sign().is_some().cmp(&keys[b].nan_sign().is_some()),
    });
    indices
}

pub fn same_bits<T: Pod>(a: &[T], b: &[T]) -> bool {
    cast_slice::<T, u8>(a) == cast_slice::<T, u8>(b)
}

pub fn pick<T: Copy>(items: &[T], indices: &[usize]) -> Vec<T> {
    indices.iter().map(|&index| items[index]).collect()
}

/// Parses keys with a space between each two.
pub fn keys<K: FromStr>(text: &str) -> Vec<K> {
    text.split(' ').map(|word| word.parse().ok().expect("a key")).collect()
}

/// The key with the lowest bits of `bits`.
pub fn from_bits<K: Pod>(bits: u64) -> K {
    let skipped = if cfg!(target_endian = "big") { size_of::<u64>() - size_of::<K>() } else { 0 };
    bytemuck::pod_read_unaligned(&bits.to_ne_bytes()[skipped..][..size_of::<K>()])
}

pub fn pool(threads: usize) -> rayon::ThreadPool {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap()
}

/// A way to sort in place.
#[derive(Clone, Copy, Debug)]
pub enum Method {
    Sort,
    Oblivious,
    Parallel,
    ParallelOblivious,
}

impl Method {
    pub const SERIAL: &[Self] = &[Self::Sort, Self::Oblivious];
    pub const PARALLEL: &[Self] = &[Self::Parallel, Self::ParallelOblivious];

    pub fn run<K: Reference>(self, keys: &mut [K], order: Order, isa: Isa) {
        let (ordinary, secret) =
            (Sorter::new().order(order), oblivious::Sorter::new().order(order));
        match self {
            Self::Sort => ordinary.isa(isa).sort(keys),
            Self::Oblivious => secret.isa(isa).sort(keys),
            Self::Parallel => ordinary.isa(isa).parallel().sort(keys),
            Self::ParallelOblivious => secret.isa(isa).parallel().sort(keys),
        }
    }
}

/// Checks `methods` on every instruction set, at an alignment that `seed` chooses and with
/// neighbours on both sides that must not change.
pub fn check<K: Reference>(keys: &[K], order: Order, methods: &[Method], seed: u64) {
    let rng = &mut Rng::with_seed(seed);
    let (before, after) = (any_keys::<K>(64 + rng.usize(..64), 0, rng), any_keys::<K>(64, 0, rng));
    let expected = [&before[..], &sorted(keys, order), &after].concat();
    for isa in Isa::available() {
        for &method in methods {
            let mut actual = [&before[..], keys, &after].concat();
            method.run(&mut actual[before.len()..][..keys.len()], order, isa);
            let (len, key) = (keys.len(), type_name::<K>());
            assert!(
                same_bits(&actual, &expected),
                "{method:?} of {len} {key}, {order:?}, {isa}, seed {seed}"
            );
        }
    }
}

pub fn check_argsort<K: Reference>(keys: &[K], order: Order, seed: u64) {
    let expected = argsorted(keys, order);
    for isa in Isa::available() {
        let (len, key) = (keys.len(), type_name::<K>());
        let actual = Sorter::new().order(order).isa(isa).argsort(keys);
        assert!(actual == expected, "argsort of {len} {key}, {order:?}, {isa}, seed {seed}");
    }
}

/// Lengths on both sides of every size at which a kernel or a strategy changes, from where
/// testing every length ends up to `max`. All are a multiple of 128 or three times a power of two.
pub fn cut_offs(max: usize) -> impl Iterator<Item = usize> {
    let rows = (9..=64).map(|rows| rows * 128);
    let larger = (12..32).flat_map(|bits| [3 << bits, 4 << bits]);
    rows.chain(larger).take_while(move |&len| len <= max).flat_map(|len| [len - 1, len, len + 1])
}
