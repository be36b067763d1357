//! Medians and quantiles.

use std::str::FromStr;

use sortwire::{Isa, Method, Order, Sorter};

use crate::common::case::Case;
use crate::common::layout::Layout;
use crate::common::{Reference, from_bits, keys, test_each_key};
use crate::data::{Data, rng_for};

/// Neighbouring lines then need keys from different places.
fn every_number_of_nans<K: Reference>() {
    let rng = &mut rng_for::<K>();
    let sign = 1 << (8 * size_of::<K>() - 1);
    for len in (1..=34).chain([63, 64, 65, 129, 200, 257]) {
        let count = len + 1;
        for layout in Layout::batches(count, len) {
            let mut keys = vec![K::zeroed(); count * len];
            for (nans, line) in layout.lines(keys.len()).into_iter().enumerate() {
                let mut items: Vec<K> = (0..len).map(|_| K::spread(rng.i64(..))).collect();
                items[..nans].fill_with(|| from_bits(!(rng.u64(..) & sign)));
                rng.shuffle(&mut items);
                line.write(&mut keys, &items);
            }
            let case = Case::new(&keys, &layout, Order::Ascending, rng.u64(..));
            case.check_quantiles(&[0.5], false);
            case.check_quantiles(&[0.5], true);
            case.check_quantiles(&[1.0, 0.0, rng.f64()], true);
        }
    }
}
test_each_key!(every_number_of_nans: f16 f32 f64);

fn any_list_of_quantiles<K: Reference>() {
    let rng = &mut rng_for::<K>();
    let percentiles: Vec<f64> = (0..=100).map(|percent| f64::from(percent) / 100.0).collect();
    let edges = [0.5, -0.0, f64::MIN_POSITIVE, 0.5, 1.0 - f64::EPSILON / 2.0];
    for (count, len) in [(33, 1), (33, 2), (17, 11), (3, 101), (2, 3000)] {
        for layout in Layout::batches(count, len) {
            for qs in [&percentiles[..], &edges, &[], &[rng.f64()]] {
                // Awkward values are the extremes and the infinities.
                for data in [Data::Any(0), Data::Any(90)] {
                    let check = |case: &Case<K>| case.check_quantiles(qs, true);
                    data.case(&layout, count * len, rng.u64(..), check);
                }
            }
        }
    }
}
test_each_fixed_size_key!(any_list_of_quantiles);

/// Compares as text, in which NaN equals NaN.
#[track_caller]
fn assert_reals<R: Into<f64>>(actual: Vec<R>, expected: &str) {
    let actual: Vec<f64> = actual.into_iter().map(R::into).collect();
    assert_eq!(format!("{actual:?}"), format!("{:?}", keys::<f64>(expected)));
}

/// The answers are those of `numpy.quantile` in NumPy 2.4.
fn one_line_as_in_numpy<K: Reference + FromStr>() {
    let (keys, qs) = (keys::<K>("7 1 40 3 15 2"), [0.0, 0.1, 0.25, 0.5, 0.75, 0.9, 1.0]);
    for sorter in [Sorter::new(), Sorter::new().descending()] {
        assert_reals(sorter.quantiles(&keys, &qs).unwrap(), "1 1.5 2.25 5 13 27.5 40");
    }
}
test_each_key!(one_line_as_in_numpy: u8 i32 u64 f16 f32 f64);

/// And these, of `numpy.quantile` and `numpy.nanquantile`.
#[test]
fn a_matrix_as_in_numpy() {
    let keys = keys::<f32>("10 7 4 NaN 3 2 1 8 5 NaN 9 6");
    let (rows, columns) = (Sorter::new().rows(4), Sorter::new().columns(4));
    for (sorter, expected) in [
        (rows, "NaN 1.75 NaN NaN 2.5 NaN"),
        (rows.skip_nan(), "5.5 1.75 5.5 7 2.5 6"),
        (columns, "4 NaN 2.5 NaN 5 NaN 4 NaN"),
        (columns.skip_nan(), "4 3.25 2.5 6.5 5 4.5 4 7"),
    ] {
        assert_reals(sorter.quantiles(&keys, &[0.25, 0.5]).unwrap(), expected);
    }
}

/// The answers are those of `numpy.quantile` in NumPy 2.6. The largest `u16` stands for a NaN.
#[test]
fn every_method_as_in_numpy() {
    use Method::*;
    let qs = [0.0, 0.125, 0.25, 0.5, 0.625, 0.75, 1.0];
    let (line, count) = (keys::<u16>("672 96 65535 3840 288 1440 65535 192"), 19);
    for (method, expected) in [
        (InvertedCdf, "96 96 192 288 672 1440 3840"),
        (AveragedInvertedCdf, "96 96 192 480 672 1440 3840"),
        (ClosestObservation, "96 96 192 288 672 672 3840"),
        (InterpolatedInvertedCdf, "96 96 144 288 576 1056 3840"),
        (Hazen, "96 120 192 480 864 1440 3840"),
        (Weibull, "96 96 168 480 960 2040 3840"),
        (Linear, "96 156 216 480 768 1248 3840"),
        (MedianUnbiased, "96 108 184 480 896 1640 3840"),
        (NormalUnbiased, "96 111 186 480 888 1590 3840"),
        (Lower, "96 96 192 288 672 672 3840"),
        (Higher, "96 192 288 672 1440 1440 3840"),
        (Midpoint, "96 144 240 480 1056 1056 3840"),
        (Nearest, "96 192 192 288 672 1440 3840"),
    ] {
        for layout in Layout::batches(count, line.len()) {
            let sorter = layout.apply(Sorter::new().method(method).max_is_nan()).unwrap();
            let lines = layout.tile(count, &[&line]);
            let results = sorter.skip_nan().quantiles(&lines, &qs).unwrap();
            for (results, expected) in results.chunks(count).zip(keys::<f64>(expected)) {
                let agree = results.iter().all(|result| (result - expected).abs() < 1e-9);
                assert!(agree, "{method:?}, {layout}: {results:?}, not {expected}");
            }
            assert!(sorter.quantiles(&lines, &qs).unwrap().iter().all(|result| result.is_nan()));
            let missing = vec![u16::MAX; lines.len()];
            assert!(
                sorter.skip_nan().median(&missing).unwrap().iter().all(|result| result.is_nan())
            );
        }
    }
}

/// Alone and in batches, with no allowance for rounding.
#[track_caller]
fn assert_median<K: Reference>(line: &[K], expected: f64) {
    let (count, expected) = (67, format!("{expected:?}"));
    for isa in Isa::available() {
        let sorter = Sorter::new().isa(isa);
        assert_reals(vec![sorter.median(line)], &expected);
        for layout in Layout::batches(count, line.len()) {
            let keys = layout.tile(count, &[line]);
            let medians = layout.apply(sorter).unwrap().median(&keys).unwrap();
            assert_reals(medians, &vec![&*expected; count].join(" "));
        }
    }
}

#[test]
fn large_integers_neither_overflow_nor_round_before_they_cancel() {
    assert_median(&[i8::MIN, i8::MAX], -0.5);
    assert_median(&[u8::MAX, u8::MAX - 1], 254.5);
    assert_median(&[i16::MIN, i16::MIN + 1], -32_767.5);
    assert_median(&[i32::MAX, i32::MAX - 1], 2_147_483_646.5);
    assert_median(&[u32::MAX, 0], 2_147_483_647.5);
    assert_median(&[i64::MIN, i64::MAX], -0.5);
    assert_median(&[i64::MAX, -i64::MAX + 6], 3.0);
    assert_median(&[u64::MAX, u64::MAX], u64::MAX as f64);
    assert_median(&[u64::MAX, 0], (1_u64 << 63) as f64);
}

#[test]
fn extreme_floats_neither_overflow_nor_vanish() {
    assert_median(&[3e38_f32, 3e38], 3e38_f32.into());
    assert_median(&[f32::MIN, f32::MAX], 0.0);
    assert_median(&[f64::MAX, f64::MAX], f64::MAX);
    assert_median(&[f64::MIN, f64::MAX], 0.0);
    assert_median(&[half::f16::MAX; 2], 65_504.0);
    assert_median(&[f32::from_bits(1); 2], f32::from_bits(1).into());
    assert_median(&[f64::from_bits(1); 2], f64::from_bits(1));
}

fn an_infinity_counts_only_where_it_has_weight<K: Reference + FromStr>() {
    assert_median::<K>(&keys("1 2 inf"), 2.0);
    assert_median::<K>(&keys("-inf 2 inf"), 2.0);
    assert_median::<K>(&keys("1 inf"), f64::INFINITY);
    assert_median::<K>(&keys("-inf 1"), f64::NEG_INFINITY);
    assert_median::<K>(&keys("inf inf"), f64::INFINITY);
    assert_median::<K>(&keys("-inf inf"), f64::NAN);
}
test_each_key!(an_infinity_counts_only_where_it_has_weight: f16 bf16 f32 f64);
