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

/// A key whose order is known without asking the library under test.
pub trait Ordinal: Sample + PartialOrd {
    /// An unsigned number as wide as the key, one to one and in the same order.
    fn ordinal(self) -> u64;
}

macro_rules! integer_ordinals {
    ($($key:ty)*) => {$(
        impl Ordinal for $key {
            fn ordinal(self) -> u64 {
                self.abs_diff(Self::MIN).into()
            }
        }
    )*};
}
integer_ordinals!(i8 u8 i16 u16 i32 u64);

macro_rules! float_ordinals {
    ($($key:ty as $signed:ty),*) => {$(
        impl Ordinal for $key {
            fn ordinal(self) -> u64 {
                let bits = self.to_bits().cast_signed();
                let ordered = if bits < 0 { bits ^ <$signed>::MAX } else { bits };
                ordered.abs_diff(<$signed>::MIN).into()
            }
        }
    )*};
}
float_ordinals!(f16 as i16, f32 as i32, f64 as i64);
