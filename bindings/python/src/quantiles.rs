//! Medians and quantiles.

use half::f16;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use sortwire::{Key, Method, Order, Sorter};

use crate::array::KeyType::{Bool, F16, F32, F64, I8, I16, Time, U8, U16};
use crate::array::{Array, KeyType, read, with_key, write};
use crate::call::Threads;
use crate::interpolate::{floats, mean, mean_of_bools, mean_of_times, times};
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
/// type is that of the keys, or a float that holds them. The `quantiles` come with whether they were
/// `f32`. With no `method`, the one quantile is NumPy's median.
#[pyfunction]
pub fn quantiles(
    keys: &Array<'_>,
    out: &Array<'_>,
    axes: Vec<usize>,
    quantiles: (Vec<f64>, bool),
    method: Option<String>,
    skip_nan: bool,
    threads: Threads<'_>,
) -> PyResult<()> {
    let (quantiles, in_f32) = quantiles;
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
        let sorter = if in_f32 { sorter.places_in_f32() } else { sorter };
        let sorter = if skip_nan { sorter.skip_nan() } else { sorter };
        if key_type == Time { sorter.max_is_nan() } else { sorter }.method(method)
    };
    threads.run([from, to], None, settings, &|block| {
        let lines = Lines { block, quantiles: &quantiles };
        match (key_type, result_type, is_median) {
            (Time, _, true) => lines.with(mean_of_times),
            (Time, _, false) => lines.with(times),
            (Bool, _, true) => lines.with(mean_of_bools),
            (F16, F32, true) => lines.with(mean::<f16, f32>),
            (F16, F64, true) => lines.with(mean::<f16, f64>),
            (F32, F64, true) => lines.with(mean::<f32, f64>),
            (_, _, true) => with_key!(key_type, exactly(lines)),
            (F16, F16, _) => lines.with(floats::<f16, f16, f16>),
            (F16, F32, _) => lines.with(floats::<f16, f16, f32>),
            (F16, _, _) => lines.with(floats::<f16, f16, f64>),
            (F32, F32, _) => lines.with(floats::<f32, f32, f32>),
            (F32, _, _) => lines.with(floats::<f32, f32, f64>),
            (F64, _, _) => lines.with(floats::<f64, f64, f64>),
            (I8, F32, _) => lines.with(floats::<i8, f32, f32>),
            (U8, F32, _) => lines.with(floats::<u8, f32, f32>),
            (I16, F32, _) => lines.with(floats::<i16, f32, f32>),
            (U16, F32, _) => lines.with(floats::<u16, f32, f32>),
            (_, F64, _) => with_key!(key_type, exactly(lines)),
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
