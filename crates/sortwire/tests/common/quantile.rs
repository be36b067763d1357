//! NumPy's linear method, in `f64`.

use std::fmt::Debug;

use bytemuck::Pod;
use half::{bf16, f16};

/// The type of a quantile.
pub trait Real: Pod + Debug + Into<f64> {
    /// The distance to the next value, at most, near `magnitude`.
    fn spacing(magnitude: f64) -> f64;
}

macro_rules! reals {
    ($($real:ty)*) => {$(
        impl Real for $real {
            fn spacing(magnitude: f64) -> f64 {
                magnitude.max(Self::MIN_POSITIVE.into()) * f64::from(Self::EPSILON)
            }
        }
    )*};
}
reals!(f16 bf16 f32 f64);

/// A point between two neighbouring keys.
#[derive(Clone, Copy, Debug)]
pub struct Quantile {
    below: f64,
    above: f64,
    fraction: f64,
}

impl Quantile {
    /// Of a line in rising order, with its NaNs at the end.
    pub fn of(line: &[f64], q: f64, skip_nan: bool) -> Self {
        let numbers = line.partition_point(|key| !key.is_nan());
        if numbers == 0 || (numbers < line.len() && !skip_nan) {
            return Self { below: f64::NAN, above: f64::NAN, fraction: 0.0 };
        }
        let place = q * (numbers - 1) as f64;
        let [below, above] = [place.floor(), place.ceil()].map(|place| line[place as usize]);
        Self { below, above, fraction: place.fract() }
    }

    /// Allows for rounding, but only between the two keys. So a quantile that falls on a key is
    /// that key exactly.
    pub fn accepts<R: Real>(self, actual: R) -> bool {
        let (Self { below, above, fraction }, actual) = (self, actual.into());
        if below.is_finite() && above.is_finite() {
            let exact = (below * (1.0 - fraction) + above * fraction).clamp(below, above);
            let tolerance = 2.0 * R::spacing(below.abs().max(above.abs()));
            (below..=above).contains(&actual) && (actual - exact).abs() <= tolerance
        } else {
            // An infinity outweighs a number. Between the two infinities there is no answer.
            let limit = below + above;
            actual == limit || (actual.is_nan() && limit.is_nan())
        }
    }
}
