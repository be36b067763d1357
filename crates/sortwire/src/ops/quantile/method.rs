//! Where among the sorted numbers a quantile lies.

use super::Rules;
use crate::kernels::Between;

/// The definition of a quantile. These are NumPy's methods, under its names.
///
/// The first nine are those of Hyndman and Fan (1996), which R calls types 1 to 9. The last four start
/// from the two keys that [`Linear`](Self::Linear) lies between.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Method {
    /// The first key that has at least that part of the keys at or below it.
    InvertedCdf,
    /// The same, but halfway to the next key if it has exactly that part.
    AveragedInvertedCdf,
    /// Key `nq`, counting from 1, rounded to even.
    ClosestObservation,
    /// Key `i`, counting from 1, is the quantile `i / n`.
    InterpolatedInvertedCdf,
    /// Key `i` is the quantile `(i - 1/2) / n`.
    Hazen,
    /// Key `i` is the quantile `i / (n + 1)`.
    Weibull,
    /// Key `i` is the quantile `(i - 1) / (n - 1)`.
    #[default]
    Linear,
    /// Key `i` is the quantile `(i - 1/3) / (n + 1/3)`.
    MedianUnbiased,
    /// Key `i` is the quantile `(i - 3/8) / (n + 1/4)`.
    NormalUnbiased,
    /// The lower of the two.
    Lower,
    /// The higher of the two.
    Higher,
    /// Their mean.
    Midpoint,
    /// The nearer, or else the one at an even index.
    Nearest,
}

impl Rules {
    /// The two places that `quantile` lies between, and the weight of the higher. That is NaN if there
    /// are no `numbers`.
    #[inline]
    pub(super) fn locate(self, quantile: f64, numbers: usize) -> (Between, f64) {
        let Some(last) = numbers.checked_sub(1) else { return ([0, 0], f64::NAN) };
        let place = self.place(quantile, numbers as f64).clamp(0.0, last as f64);
        let low = (place as usize).min(last);
        let weight = place - low as f64;
        ([low, low + usize::from(weight > 0.0)], weight)
    }

    /// The roundings are NumPy's, since one of them can decide between two keys.
    fn place(self, q: f64, n: f64) -> f64 {
        let round = |x: f64| if self.in_f32 { f64::from(x as f32) } else { x };
        let nq = round(round(n) * q);
        let plotted = |alpha: f64, beta: f64| {
            let offset = round(round(alpha) + round(q * round(1.0 - alpha - beta)));
            round(round(nq + offset) - 1.0)
        };
        let (linear, empirical) = (round(round(n - 1.0) * q), round(nq - 1.0));
        match self.method {
            Method::InvertedCdf => empirical.ceil(),
            Method::AveragedInvertedCdf if empirical.fract() == 0.0 => empirical + 0.5,
            Method::AveragedInvertedCdf => empirical.ceil(),
            Method::ClosestObservation => nq.round_ties_even() - 1.0,
            Method::InterpolatedInvertedCdf => plotted(0.0, 1.0),
            Method::Hazen => plotted(0.5, 0.5),
            Method::Weibull => plotted(0.0, 0.0),
            Method::Linear => linear,
            Method::MedianUnbiased => plotted(1.0 / 3.0, 1.0 / 3.0),
            Method::NormalUnbiased => plotted(0.375, 0.375),
            Method::Lower => linear.floor(),
            Method::Higher => linear.ceil(),
            Method::Midpoint => linear.floor().midpoint(linear.ceil()),
            Method::Nearest => linear.round_ties_even(),
        }
    }
}
