//! [`Vector`] for the registers that `fearless_simd` offers.

use core::marker::PhantomData;

use fearless_simd::prelude::*;
use fearless_simd::{i8x16, i16x8, i32x4, i64x2};

use super::{Reach, Scalar, Shuffle, Sources, Vector, masked};
use crate::lane::Lane;
use crate::marks::{self, PER_WORD};

/// The `fearless_simd` vector `R` on the instruction set `S`.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Register<S, R>(pub(super) R, PhantomData<S>);

/// What differs between registers. An instruction set overrides what it does measurably better.
pub trait Native<S: Simd>: SimdInt<S, Element: Lane> {
    type Half: Vector<Lane = Self::Element>;
    const REACH: Reach;
    const TWO_COMPARATORS: bool = false;
    const INDEX_BYTES: usize = 1;

    fn half(cpu: S) -> <Self::Half as Vector>::Cpu;

    /// Picks by constant indices, which the compiler turns into the best native shuffle. There is
    /// one in the first of every `INDEX_BYTES` bytes.
    #[inline(always)]
    fn pick(self, indices: &[u8; 64]) -> Self {
        self.swizzle_dyn(bytes::<S, Self>(self, indices))
    }

    #[inline(always)]
    fn pick_from_both(self, other: Self, indices: &[u8; 64]) -> Self {
        self.concat_swizzle_dyn(other, bytes::<S, Self>(self, indices))
    }

    #[inline(always)]
    fn load_over(self, lanes: &[Self::Element]) -> Self {
        masked::load_over(Register::<S, _>::new(self), lanes).0
    }

    #[inline(always)]
    fn store_first(self, lanes: &mut [Self::Element]) {
        masked::store_first(Register::<S, _>::new(self), lanes);
    }

    #[inline(always)]
    fn store_last(self, count: isize, lanes: &mut [Self::Element]) {
        masked::store_last(Register::<S, _>::new(self), count, lanes);
    }

    #[inline(always)]
    fn write_places(_: S, marks: u64, first: u32, to: &mut [u32; PER_WORD]) {
        marks::write_places(marks, first, to);
    }

    #[inline(always)]
    fn min_max_elsewhere(self, other: Self) -> (Self, Self) {
        self.min_max(other)
    }

    #[inline(always)]
    fn min_max(self, other: Self) -> (Self, Self) {
        (self.min(other), self.max(other))
    }
}

#[inline(always)]
fn bytes<S: Simd, R: Native<S>>(like: R, bytes: &[u8]) -> R::ByteVector {
    SimdBase::from_slice(like.token(), &bytes[..size_of::<R>()])
}

macro_rules! native_128_bits {
    ($($native:ident: $lane:ty),*) => {$(
        impl<S: Simd> Native<S> for $native<S> {
            type Half = Scalar<$lane>;
            const REACH: Reach =
                if cfg!(target_arch = "x86_64") { Reach::LEAST } else { Reach::MEDIUM };

            #[inline(always)]
            fn half(_: S) {}
        }
    )*};
}

native_128_bits!(i8x16: i8, i16x8: i16, i32x4: i32, i64x2: i64);

/// 64 zeros, then 0 to 63: a window onto it shifts bytes up.
static SHIFT: [u8; 128] = {
    let mut bytes = [0; 128];
    let mut i = 0;
    while i < 64 {
        bytes[64 + i] = i as u8;
        i += 1;
    }
    bytes
};

impl<S: Simd, R: Native<S>> Register<S, R> {
    #[inline(always)]
    pub(super) fn new(native: R) -> Self {
        Self(native, PhantomData)
    }

    #[inline(always)]
    fn pair((a, b): (R, R)) -> (Self, Self) {
        (Self::new(a), Self::new(b))
    }

    /// The indices that pick the vector whose lanes are `sources[first..]`.
    const fn indices_of(sources: &Sources, first: usize) -> [u8; 64] {
        let width = size_of::<R::Element>();
        let (mut indices, mut byte) = ([0; 64], 0);
        while byte < size_of::<R>() {
            indices[byte] =
                ((sources[first + byte / width] * width + byte % width) / R::INDEX_BYTES) as u8;
            byte += R::INDEX_BYTES;
        }
        indices
    }
}

#[allow(unsafe_code, reason = "a promise about layout")]
// SAFETY: `SimdInt` is sealed, and each such type is its integer lanes beside a zero-sized token.
unsafe impl<S: Simd, R: Native<S>> Vector for Register<S, R> {
    type Lane = R::Element;
    type Cpu = S;
    type Half = R::Half;
    const LANES: usize = R::LEN;
    const REACH: Reach = R::REACH;
    const TWO_COMPARATORS: bool = R::TWO_COMPARATORS;

    #[inline(always)]
    fn enable<T>(cpu: S, kernel: impl FnOnce() -> T) -> T {
        cpu.vectorize(kernel)
    }

    #[inline(always)]
    fn cpu(self) -> S {
        self.0.token()
    }

    #[inline(always)]
    fn half(cpu: S) -> <R::Half as Vector>::Cpu {
        R::half(cpu)
    }

    #[inline(always)]
    fn splat(cpu: S, lane: R::Element) -> Self {
        Self::new(R::simd_from(cpu, lane))
    }

    #[inline(always)]
    fn load(cpu: S, lanes: &[R::Element]) -> Self {
        Self::new(R::from_slice(cpu, &lanes[..R::LEN]))
    }

    #[inline(always)]
    fn lanes(&self) -> &[R::Element] {
        self.0.as_slice()
    }

    #[inline(always)]
    fn compare_exchange(self, other: Self) -> (Self, Self) {
        Self::pair(self.0.min_max(other.0))
    }

    #[inline(always)]
    fn compare_exchange_elsewhere(self, other: Self) -> (Self, Self) {
        Self::pair(self.0.min_max_elsewhere(other.0))
    }

    #[inline(always)]
    fn greater(self, other: Self) -> u32 {
        self.0.simd_gt(other.0).to_bitmask() as u32
    }

    #[inline(always)]
    fn where_greater(self, other: Self, then: Self, otherwise: Self) -> Self {
        Self::new(self.0.simd_gt(other.0).select(then.0, otherwise.0))
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self::new(self.0 + other.0)
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        Self::new(self.0 ^ other.0)
    }

    #[inline(always)]
    fn fold_negatives(self) -> Self {
        let negative = self.0 >> (<R::Element as Lane>::BITS - 1);
        Self::new(self.0 ^ (negative & <R::Element as Lane>::MAX))
    }

    #[inline(always)]
    fn permute<P: Shuffle>(self) -> Self {
        Self::new(self.0.pick(const { &Self::indices_of(&P::SOURCES, 0) }))
    }

    #[inline(always)]
    fn shuffle<P: Shuffle>(self, other: Self) -> (Self, Self) {
        Self::pair((
            self.0.pick_from_both(other.0, const { &Self::indices_of(&P::SOURCES, 0) }),
            self.0.pick_from_both(other.0, const { &Self::indices_of(&P::SOURCES, R::LEN) }),
        ))
    }

    #[inline(always)]
    fn load_over(self, lanes: &[R::Element]) -> Self {
        Self::new(self.0.load_over(lanes))
    }

    #[inline(always)]
    fn store_first(self, lanes: &mut [R::Element]) {
        self.0.store_first(lanes);
    }

    #[inline(always)]
    fn store_last(self, count: isize, lanes: &mut [R::Element]) {
        self.0.store_last(count, lanes);
    }

    #[inline(always)]
    fn write_places(cpu: S, marks: u64, first: u32, to: &mut [u32; PER_WORD]) {
        R::write_places(cpu, marks, first, to);
    }

    #[inline(always)]
    fn shift_up(self, count: usize) -> Self {
        let indices = bytes::<S, R>(self.0, &SHIFT[64 - count * size_of::<R::Element>()..]);
        Self::new(self.0.swizzle_dyn(indices))
    }
}
