//! Values that float instructions, padding and sentinels get wrong, each with its answer spelt out.

use std::str::FromStr;

use fastrand::Rng;
use sortwire::Order::{Ascending, Descending};
use sortwire::Sorter;

use crate::common::case::Case;
use crate::common::layout::{Layout, shaped};
use crate::common::{ORDERS, Reference, any_keys, keys, test_each_key};
use crate::embedding::{assert_argsorts, assert_sorts, lengths};

fn values_after_sorting<K: Reference>(mut keys: Vec<K>, mut values: [u32; 3]) -> [u32; 3] {
    Sorter::new().sort_pairs(&mut keys, &mut values).unwrap();
    values
}

#[test]
fn nan_bits_survive() {
    let [positive, one, negative] = [0x7fc0_0001, 0x3f80_0000, 0xffc0_0002].map(f32::from_bits);
    assert_sorts(Ascending, &[positive, one, negative], &[one], &[positive, negative]);
}

#[test]
fn signalling_nans_stay_signalling() {
    let nan = f64::from_bits(0x7ff0_0000_0000_0001);
    assert_sorts(Ascending, &[nan, 1.0], &[1.0], &[nan]);
}

fn zeros_keep_their_signs<K: Reference + FromStr>() {
    let example = keys::<K>("0.0 -0.0").repeat(16);
    let answer = [keys("-0.0").repeat(16), keys("0.0").repeat(16)].concat();
    assert_sorts(Ascending, &example, &answer, &[]);
}
test_each_key!(zeros_keep_their_signs: f16 bf16 f32 f64);

fn a_negative_nan_comes_last<K: Reference + FromStr>() {
    let (ones, nan) = (keys::<K>("1").repeat(199), keys::<K>("-NaN"));
    assert_eq!(nan[0].nan_sign(), Some(true));
    assert_sorts(Ascending, &[&ones[..], &nan].concat(), &ones, &nan);
    assert_sorts(Ascending, &[&nan[..], &ones[..1]].concat(), &ones[..1], &nan);
}
test_each_key!(a_negative_nan_comes_last: f16 bf16 f32 f64);

fn nan_comes_last_when_descending<K: Reference + FromStr>() {
    assert_sorts::<K>(Descending, &keys("1 NaN 3"), &[], &keys("3 1 NaN"));
    assert_argsorts::<K>(Descending, &keys("1 NaN 3"), &[], &[2, 0, 1]);
    assert_eq!(Sorter::new().top_k::<K>(&keys("1 NaN 3"), 1).unwrap().values, keys("3"));
}
test_each_key!(nan_comes_last_when_descending: f16 bf16 f32 f64);

fn nan_is_not_infinity<K: Reference + FromStr>() {
    assert_sorts::<K>(Ascending, &keys("NaN inf 0"), &keys("0"), &keys("inf NaN"));
    assert_argsorts::<K>(Ascending, &keys("NaN inf 0"), &[2], &[1, 0]);
    assert_eq!(values_after_sorting::<K>(keys("NaN inf 0"), [10, 11, 12]), [12, 11, 10]);
}
test_each_key!(nan_is_not_infinity: f16 bf16 f32 f64);

fn padding_does_not_replace_infinity<K: Reference + FromStr>() {
    assert_sorts::<K>(Ascending, &keys("inf 0 inf"), &keys("0"), &keys("inf inf"));
}
test_each_key!(padding_does_not_replace_infinity: f16 bf16 f32 f64);

fn padding_does_not_replace_negative_keys<K: Reference + FromStr>() {
    assert_sorts::<K>(Descending, &keys("-2 -1 -3"), &[], &keys("-1 -2 -3"));
}
test_each_key!(padding_does_not_replace_negative_keys: i8 i16 i32 i64 f16 f32 f64);

fn padding_does_not_beat_the_largest_key<K: Reference>() {
    let (zero, max) = (K::nearest(0), K::spread(i64::MAX));
    assert_sorts(Ascending, &[max, zero, max], &[zero], &[max, max]);
    assert_argsorts(Ascending, &[max, zero, max], &[1], &[0, 2]);
    assert_eq!(values_after_sorting(vec![max, zero, max], [7, 8, 9]), [8, 7, 9]);
}
test_each_key!(padding_does_not_beat_the_largest_key: u8 u16 u32 u64);

fn no_index_of_padding_leaks<K: Reference + FromStr>() {
    assert_argsorts::<K>(Ascending, &keys("inf inf 1 inf 0"), &[4, 2], &[0, 1, 3]);
}
test_each_key!(no_index_of_padding_leaks: f16 bf16 f32 f64);

fn ties_keep_their_order<K: Reference + FromStr>() {
    assert_argsorts::<K>(Ascending, &keys("5 5 5 5 5 5 0 5"), &[6, 0, 1, 2, 3, 4, 5, 7], &[]);
    assert_argsorts::<K>(Descending, &keys("1 9 9 9"), &[], &[1, 2, 3, 0]);
    assert_eq!(Sorter::new().top_k::<K>(&keys("1 9 9 9"), 2).unwrap().indices, [1, 2]);
}
test_each_key!(ties_keep_their_order: u8 i16 i32 f32 u64 f64);

fn zeros_tie_and_nans_tie<K: Reference + FromStr>() {
    let example = keys::<K>("-NaN 0.0 NaN -0.0 -NaN 0.0");
    assert_argsorts(Ascending, &example, &[1, 3, 5], &[0, 2, 4]);
    assert_argsorts(Descending, &example, &[], &[1, 3, 5, 0, 2, 4]);
}
test_each_key!(zeros_tie_and_nans_tie: f16 bf16 f32 f64);

/// A comparator that subtracts overflows on these.
fn the_extremes_compare<K: Reference>() {
    let (min, max) = (K::spread(i64::MIN), K::spread(i64::MAX));
    assert_sorts(Ascending, &[max, min], &[min], &[max]);
    assert_sorts(Descending, &[min, max], &[max], &[min]);
    assert_argsorts(Ascending, &[max, min], &[1], &[0]);
}
test_each_key!(the_extremes_compare: i8 i16 i32 i64);

fn k_may_be_zero_or_all_but_no_more<K: Reference>() {
    for (len, order) in lengths().take_while(|&len| len < 1100).zip(ORDERS.into_iter().cycle()) {
        let keys = any_keys::<K>(3 * len, 30, &mut Rng::with_seed(len as u64));
        let batches = Layout::batches(3, len).map(|layout| (layout, &keys[..]));
        for (layout, keys) in batches.into_iter().chain([(Layout::Whole, &keys[..len])]) {
            let case = Case::new(keys, &layout, order, len as u64);
            case.check_top_k(0);
            case.check_top_k(len);
            assert!(
                shaped!(layout, Sorter::new(), top_k(keys, len + 1)).is_err(),
                "{layout}, {len}"
            );
        }
    }
}
test_each_key!(k_may_be_zero_or_all_but_no_more: u8 i16 f32 u64);
