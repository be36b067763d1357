//! The signed integers that the kernels sort.

use core::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use bytemuck::Pod;

/// The most lanes that a vector has.
pub const MAX_LANES: usize = 32;

/// A signed integer that fills one lane of a vector.
pub trait Lane:
    Pod
    + Ord
    + Send
    + Sync
    + Into<i64>
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    const BITS: u32;
    const ZERO: Self;
    const MIN: Self;
    const MAX: Self;
    /// Up to so many keys are sorted as plain integers. Vectors need more than 128 bits of keys,
    /// and repay their call only from a few keys more.
    const MAX_SCALARS: usize = if Self::BITS == 32 { 4 } else { 8 };
    /// `MAX_LANES` times `MIN`, then `MAX`, then `MIN` again: a window onto it pads a vector.
    const PADDING: &[Self; 3 * MAX_LANES];

    fn truncate(wide: i64) -> Self;

    #[inline(always)]
    fn wrapping_add(self, other: Self) -> Self {
        Self::truncate(self.into().wrapping_add(other.into()))
    }

    #[inline(always)]
    fn wrapping_sub(self, other: Self) -> Self {
        Self::truncate(self.into().wrapping_sub(other.into()))
    }
}

macro_rules! lanes {
    ($($lane:ty),*) => {$(
        impl Lane for $lane {
            const BITS: u32 = Self::BITS;
            const ZERO: Self = 0;
            const MIN: Self = Self::MIN;
            const MAX: Self = Self::MAX;
            const PADDING: &[Self; 3 * MAX_LANES] = &{
                let mut padding = [Self::MIN; 3 * MAX_LANES];
                let middle = padding.split_at_mut(MAX_LANES).1.split_at_mut(MAX_LANES).0;
                middle.copy_from_slice(&[Self::MAX; MAX_LANES]);
                padding
            };

            #[inline(always)]
            fn truncate(wide: i64) -> Self {
                wide as Self
            }
        }
    )*};
}

lanes!(i8, i16, i32, i64);
