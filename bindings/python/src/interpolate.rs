//! NumPy's arithmetic between two keys, rounding for rounding, but for where that overflows.

use half::f16;
use sortwire::Key;

/// An operation on these gives the same result as the operation in `f64`, rounded.
pub trait Float: Key + Into<f64> {
    fn from_f64(wide: f64) -> Self;

    #[inline(always)]
    fn round(wide: f64) -> f64 {
        Self::from_f64(wide).into()
    }
}

impl Float for f16 {
    #[inline(always)]
    fn from_f64(wide: f64) -> Self {
        Self::from_f64(wide)
    }
}

impl Float for f32 {
    #[inline(always)]
    fn from_f64(wide: f64) -> Self {
        wide as Self
    }
}

impl Float for f64 {
    #[inline(always)]
    fn from_f64(wide: f64) -> Self {
        wide
    }
}

/// The gap is rounded to the type `G`, and the rest to the result's.
#[inline(always)]
pub fn floats<K: Into<f64>, G: Float, R: Float>(low: K, high: K, weight: f64) -> R {
    let (low, high) = (low.into(), high.into());
    let gap = G::round(high - low);
    let (from, step) = if weight < 0.5 { (low, weight) } else { (high, weight - 1.0) };
    let result = if low == high {
        low
    } else if gap.is_finite() {
        from + R::round(gap * R::round(step))
    } else {
        low * (1.0 - weight) + high * weight
    };
    R::from_f64(if result.is_nan() { f64::NAN } else { result })
}

/// For a result that is wider than the keys.
#[inline(always)]
pub fn mean<K: Float, R: Float>(low: K, high: K, _: f64) -> R {
    R::from_f64(low.into().midpoint(high.into()))
}

/// Times go in and out as keys, of which the largest is NaT. The step is rounded toward zero.
#[inline(always)]
pub fn times(low: i64, high: i64, weight: f64) -> i64 {
    let gap = high.abs_diff(low) as f64;
    if weight < 0.5 {
        low.wrapping_add_unsigned((gap * weight) as u64)
    } else {
        high.wrapping_sub_unsigned((gap * (1.0 - weight)) as u64)
    }
}

/// The same for a median, where it is the mean that is rounded toward zero.
#[inline(always)]
pub fn mean_of_times(low: i64, high: i64, _: f64) -> i64 {
    low.wrapping_add(1).midpoint(high.wrapping_add(1)).wrapping_sub(1)
}

#[inline(always)]
pub fn mean_of_bools(low: u8, high: u8, _: f64) -> f64 {
    f64::from(low.min(1) + high.min(1)) / 2.0
}
