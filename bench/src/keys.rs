//! The key types that are measured.

use std::fmt;

use clap::ValueEnum;
use half::f16;

use crate::patterns::Sample;

/// A key type, as a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum KeyType {
    I32,
    F32,
    U64,
    F64,
    I16,
    U16,
    F16,
    I8,
    U8,
}

impl fmt::Display for KeyType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

/// A key whose order and value are known without asking the library under test.
pub trait Ordinal: Sample + PartialOrd {
    /// For floats, a NaN and infinity.
    const NAN_AND_INFINITY: Option<(Self, Self)> = None;

    /// An unsigned number as wide as the key, one to one and in the same order.
    fn ordinal(self) -> u64;

    /// The inverse of [`ordinal`](Self::ordinal).
    fn from_ordinal(ordinal: u64) -> Self;

    fn to_f64(self) -> f64;

    #[inline]
    fn is_nan(self) -> bool {
        self.partial_cmp(&self).is_none()
    }
}

/// The type of a median.
pub trait Float: Ordinal {
    const EPSILON: Self;

    fn from_f64(value: f64) -> Self;
}

macro_rules! integers {
    ($($key:ty as $unsigned:ty),*) => {$(
        impl Ordinal for $key {
            #[inline]
            fn ordinal(self) -> u64 {
                ((self ^ Self::MIN) as $unsigned).into()
            }

            #[inline]
            fn from_ordinal(ordinal: u64) -> Self {
                ordinal as Self ^ Self::MIN
            }

            #[inline]
            fn to_f64(self) -> f64 {
                self as f64
            }
        }
    )*};
}
integers!(i8 as u8, u8 as u8, i16 as u16, u16 as u16, i32 as u32, i64 as u64, u64 as u64);

macro_rules! floats {
    ($($key:ty as $signed:ty, $round:expr;)*) => {$(
        impl Ordinal for $key {
            const NAN_AND_INFINITY: Option<(Self, Self)> = Some((Self::NAN, Self::INFINITY));

            #[inline]
            fn ordinal(self) -> u64 {
                let bits = self.to_bits().cast_signed();
                (if bits < 0 { bits ^ <$signed>::MAX } else { bits }).ordinal()
            }

            #[inline]
            fn from_ordinal(ordinal: u64) -> Self {
                let bits = <$signed>::from_ordinal(ordinal);
                bytemuck::cast(if bits < 0 { bits ^ <$signed>::MAX } else { bits })
            }

            #[inline]
            fn to_f64(self) -> f64 {
                self.into()
            }
        }

        impl Float for $key {
            const EPSILON: Self = Self::EPSILON;

            #[inline]
            fn from_f64(value: f64) -> Self {
                $round(value)
            }
        }
    )*};
}
floats! {
    f16 as i16, f16::from_f64;
    f32 as i32, |x| x as f32;
    f64 as i64, std::convert::identity;
}
