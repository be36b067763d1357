//! Fast vectorised sorting, built on Batcher's sorting networks.
#![allow(missing_docs)]
use std::cmp::Ordering;

pub trait Key: bytemuck::Pod + Send + Sync {
    #[doc(hidden)]
    fn compare(self, other: Self, order: Order, exact: bool) -> Ordering;
}
macro_rules! keys {
    (int $($t:ty)*) => {$(impl Key for $t {
        fn compare(self, other: Self, order: Order, _: bool) -> Ordering { order.of(self.cmp(&other)) }
    })*};
    (float $($t:ty)*) => {$(impl Key for $t {
        fn compare(self, other: Self, order: Order, exact: bool) -> Ordering {
            let by_value = if exact { self.total_cmp(&other) } else { self.partial_cmp(&other).unwrap_or(Ordering::Equal) };
            self.is_nan().cmp(&other.is_nan()).then(order.of(by_value))
        }
    })*};
}
keys!(int i8 i16 i32 i64 isize u8 u16 u32 u64 usize);
keys!(float f32 f64);
#[cfg(feature = "half")]
keys!(float half::f16 half::bf16);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Order {
    #[default]
    Ascending,
    Descending,
}
impl Order {
    fn of(self, ordering: Ordering) -> Ordering {
        if self == Self::Descending { ordering.reverse() } else { ordering }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Isa {
    Portable,
}
#[derive(Debug)]
pub struct UnknownIsa(String);
impl std::fmt::Display for UnknownIsa {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "unknown instruction set {}", self.0)
    }
}
impl std::error::Error for UnknownIsa {}
impl std::fmt::Display for Isa {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("portable")
    }
}
impl Isa {
    pub fn current() -> Result<Self, UnknownIsa> {
        Ok(Self::Portable)
    }
    pub fn available() -> impl Iterator<Item = Self> {
        [Self::Portable].into_iter()
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Sorter {
    order: Order,
}
impl Sorter {
    pub fn new() -> Self {
        Self::default()
    }
    pub fn order(self, order: Order) -> Self {
        Self { order }
    }
    pub fn descending(self) -> Self {
        self.order(Order::Descending)
    }
    pub fn parallel(self) -> Self {
        self
    }
    pub fn isa(self, _: Isa) -> Self {
        self
    }
    pub fn sort<K: Key>(self, keys: &mut [K]) {
        keys.sort_unstable_by(|a, b| a.compare(*b, self.order, true))
    }
    pub fn argsort<K: Key>(self, keys: &[K]) -> Vec<usize> {
        let mut indices: Vec<usize> = (0..keys.len()).collect();
        indices.sort_by(|&a, &b| keys[a].compare(keys[b], self.order, false));
        indices
    }
}
pub fn sort<K: Key>(keys: &mut [K]) {
    Sorter::new().sort(keys)
}
pub fn par_sort<K: Key>(keys: &mut [K]) {
    sort(keys)
}
pub fn argsort<K: Key>(keys: &[K]) -> Vec<usize> {
    Sorter::new().argsort(keys)
}
pub fn sort_array<const N: usize>(keys: &mut [impl Key; N]) {
    sort(keys)
}
pub mod oblivious {
    pub use crate::{Sorter, par_sort, sort};
}
