//! Medians and quantiles.

use half::f16;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use sortwire::{Key, Method, Order, Sorter};

use crate::array::{Array, KeyType, read, with_key, write};
use crate::call::Threads;
use crate::interpolate;
use crate::strided::Plan;
use crate::strided::blocks::{Block, Outcome};

/// Each method with its name in NumPy, and whether its results are always keys.
pub const METHODS: [(&str, Method, bool); 13] = [
    ("inverted_cdf", Method::InvertedCdf, true),
    ("averaged_inverted_cdf", Method::AveragedInvertedCdf, false),
    ("closest_observation", Method::ClosestObservation, true),
    ("interpolated_inverted_cdf", Method::InterpolatedInvertedCdf, false),
    ("hazen", Method::Hazen, false),
    ("weibull", Method::Weibull, false),
    ("linear", Method::Linear, false),
    ("median_unbiased", Method::MedianUnbiased, false),
    ("normal_unbiased", Method::NormalUnbiased, false),
    ("lower", Method::Lower, true),
    ("higher", Method::Higher, true),
    ("midpoint", Method::Midpoint, false),
    ("nearest", Method::Nearest, true),
];

/// Raises what any call would for these arguments.
#[pyfunction]
pub fn check(
    keys: Option<Array<'_>>,
    #[allow(unused, reason = "checked on its way in")] threads: Threads<'_>,
) -> PyResult<()> {
    keys.map_or(Ok(()), |keys| KeyType::of(&keys).map(drop))
}

/// `out` has the dimensions of the quantiles, and then those of `keys` that are not among `axes`. Its
/// type is that of the keys, or `f64`. With no `method`, the one quantile is NumPy's median.
#[pyfunction]
pub fn quantiles(
    keys: &Array<'_>,
    out: &Array<'_>,
    axes: Vec<usize>,
    quantiles: Vec<f64>,
    method: Option<String>,
    skip_nan: bool,
    threads: Threads<'_>,
) -> PyResult<()> {
    let (is_median, name) = (method.is_none(), method.as_deref().unwrap_or("linear"));
    let found = METHODS.iter().find(|(known, ..)| *known == name);
    let &(_, method, _) = found.ok_or_else(|| PyValueError::new_err("no such method"))?;
    let (key_type, result_type) = (KeyType::of(keys)?, KeyType::of(out)?);

    let (mut from, mut to) = (read(keys, Order::Ascending)?, write(out, Order::Ascending)?);
    from.divide(&axes);
    from.allow_any_order();
    to.divide(&Vec::from_iter(0..to.ndim() + axes.len() - from.ndim()));
    let plan = Plan::following(&from);
    plan.arrange(&mut from);
    plan.in_columns().arrange(&mut to);

    let settings = |sorter: Sorter| {
        let sorter = if skip_nan { sorter.skip_nan() } else { sorter };
        if key_type == KeyType::Time { sorter.max_is_nan() } else { sorter }.method(method)
    };
    threads.run([from, to], None, settings, &|block| {
        let lines = Lines { block, quantiles: &quantiles };
        match (key_type, result_type) {
            (KeyType::Time, _) if is_median => lines.with(interpolate::mean_of_times),
            (KeyType::Time, _) => lines.with(interpolate::times),
            (KeyType::Bool, _) if is_median => lines.with(interpolate::mean_of_bools),
            _ if is_median => with_key!(key_type, exactly(lines)),
            (KeyType::F16, KeyType::F16) => lines.with(interpolate::floats::<f16, f16>),
            (KeyType::F16, _) => lines.with(interpolate::floats::<f16, f64>),
            (KeyType::F32, KeyType::F32) => lines.with(interpolate::floats::<f32, f32>),
            (KeyType::F32, _) => lines.with(interpolate::floats::<f32, f64>),
            (KeyType::F64, _) => lines.with(interpolate::floats::<f64, f64>),
            (_, KeyType::F64) => with_key!(key_type, exactly(lines)),
            _ => with_key!(key_type, lower_key(lines)),
        }
    })
}

struct Lines<'a, 'b> {
    block: Block<'a, 'b, 2>,
    quantiles: &'b [f64],
}

impl Lines<'_, '_> {
    fn with<K: Key, R: Key>(self, between: impl Fn(K, K, f64) -> R + Sync) -> Outcome {
        let Block { sorter, parts: [mut keys, mut out], .. } = self.block;
        out.write(|out| sorter.quantiles_with(keys.read(), self.quantiles, out, between))
    }
}

/// The library's interpolation is NumPy's for integers and for medians, where that does not overflow.
fn exactly<K: Key>(lines: Lines<'_, '_>) -> Outcome {
    let Block { sorter, parts: [mut keys, mut out], .. } = lines.block;
    out.write(|out| sorter.quantiles_into::<K>(keys.read(), lines.quantiles, out))
}

fn lower_key<K: Key>(lines: Lines<'_, '_>) -> Outcome {
    lines.with(|low: K, _, _| low)
}
