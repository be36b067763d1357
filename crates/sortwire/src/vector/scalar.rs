//! The portable path: a vector of one lane.

use super::{Reach, Shuffle, Vector};
use crate::lane::Lane;

#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Scalar<T>(pub T);

#[allow(unsafe_code, reason = "a promise about layout")]
// SAFETY: a transparent wrapper round one lane.
unsafe impl<T: Lane> Vector for Scalar<T> {
    type Lane = T;
    type Cpu = ();
    type Half = Self;
    const LANES: usize = 1;
    const REACH: Reach = Reach::LEAST;

    #[inline(always)]
    fn enable<R>((): (), kernel: impl FnOnce() -> R) -> R {
        kernel()
    }

    #[inline(always)]
    fn cpu(self) {}

    #[inline(always)]
    fn half((): ()) {}

    #[inline(always)]
    fn splat((): (), lane: T) -> Self {
        Self(lane)
    }

    #[inline(always)]
    fn load((): (), lanes: &[T]) -> Self {
        Self(lanes[0])
    }

    #[inline(always)]
    fn lanes(&self) -> &[T] {
        core::slice::from_ref(&self.0)
    }

    #[inline(always)]
    fn compare_exchange(self, other: Self) -> (Self, Self) {
        // Widened, since x86 has no conditional move of a byte.
        let (a, b): (i64, i64) = (self.0.into(), other.0.into());
        let (min, max) =
            if cfg!(all(any(target_arch = "x86_64", target_arch = "aarch64"), not(unoptimized))) {
                use core::hint::select_unpredictable as select;
                (select(a > b, b, a), select(a > b, a, b))
            } else {
                // Where there may be no conditional move, a select would be compiled to a branch.
                // Unoptimised, it picks an address.
                let swap = (a ^ b)
                    & core::hint::black_box((i128::from(b).wrapping_sub(a.into()) >> 64) as i64);
                (a ^ swap, b ^ swap)
            };
        (Self(T::truncate(min)), Self(T::truncate(max)))
    }

    #[inline(always)]
    fn greater(self, other: Self) -> u32 {
        u32::from(self.0 > other.0)
    }

    #[inline(always)]
    fn where_greater(self, other: Self, then: Self, otherwise: Self) -> Self {
        core::hint::select_unpredictable(self.0 > other.0, then, otherwise)
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }

    #[inline(always)]
    fn fold_negatives(self) -> Self {
        Self(self.0 ^ (T::truncate(self.0.into() >> 63) & T::MAX))
    }

    #[inline(always)]
    fn permute<S: Shuffle>(self) -> Self {
        self
    }

    #[inline(always)]
    fn shuffle<S: Shuffle>(self, other: Self) -> (Self, Self) {
        (self, other)
    }

    #[inline(always)]
    fn shift_up(self, _: usize) -> Self {
        self
    }
}
