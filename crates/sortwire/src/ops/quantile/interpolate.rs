//! The number that lies a given part of the way between two keys.

pub trait Interpolate<R>: Sized {
    /// `weight` is between 0 and 1, unless the keys are the same. A NaN gives NaN if they differ.
    fn between(low: Self, high: Self, weight: f64) -> R;
}

/// NumPy's formula, but for where that overflows or, halfway, rounds twice.
#[inline(always)]
fn between(low: f64, high: f64, weight: f64) -> f64 {
    let gap = high - low;
    if weight == 0.5 {
        low.midpoint(high)
    } else if gap == f64::INFINITY {
        low * (1.0 - weight) + high * weight
    } else if weight < 0.5 {
        low + gap * weight
    } else {
        high - gap * (1.0 - weight)
    }
}

macro_rules! floats {
    ($($float:ty: $widen:expr, $narrow:expr;)*) => {$(
        impl Interpolate<Self> for $float {
            #[inline(always)]
            fn between(low: Self, high: Self, weight: f64) -> Self {
                let result = if low.to_bits() == high.to_bits() {
                    low
                } else {
                    $narrow(between($widen(low), $widen(high), weight))
                };
                // One NaN for all, whatever the path and the CPU.
                if result.is_nan() { Self::NAN } else { result }
            }
        }
    )*};
}

floats! {
    f32: f64::from, |wide| wide as f32;
    f64: f64::from, f64::from;
}

#[cfg(feature = "half")]
floats! {
    half::f16: f64::from, half::f16::from_f64;
    half::bf16: f64::from, half::bf16::from_f64;
}

macro_rules! integers {
    ($($integer:ty),*) => {$(
        impl Interpolate<f64> for $integer {
            /// The low bits that a float has no room for are interpolated by themselves, so they
            /// are not lost when the high bits cancel.
            #[inline(always)]
            fn between(low: Self, high: Self, weight: f64) -> f64 {
                if Self::BITS <= f64::MANTISSA_DIGITS {
                    return between(low as f64, high as f64, weight);
                }
                let (least, most) = (low as f64, high as f64);
                let [low, high] = [low, high].map(|key| {
                    let fits = key.abs_diff(0) as u64 >> f64::MANTISSA_DIGITS == 0;
                    let rest = if fits { 0 } else { key & 0x7ff_u64 as Self };
                    ((key - rest) as f64, rest as f64)
                });
                // Rounding twice can overshoot.
                (between(low.0, high.0, weight) + between(low.1, high.1, weight)).clamp(least, most)
            }
        }
    )*};
}

integers!(i8, i16, i32, i64, isize, u8, u16, u32, u64, usize);
