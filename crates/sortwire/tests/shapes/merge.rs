//! Merging two sorted slices.

use fastrand::Rng;
use sortwire::{Isa, Sorter};

use crate::common::layout::Layout;
use crate::common::{ORDERS, Reference, pool, sorted, test_each_key};
use crate::data::{Data, around, rng_for};

fn check<K: Reference>(data: Data, (a, b): (usize, usize), rng: &mut Rng) {
    data.case::<K>(&Layout::Whole, a + b, rng.u64(..), |case| case.check_merge(a));
}

fn every_pair_of_short_lengths<K: Reference>() {
    let rng = &mut rng_for::<K>();
    let lengths = || (0..=34).chain(around([48, 64, 96, 128, 256]));
    for lengths in lengths().flat_map(|a| lengths().map(move |b| (a, b))) {
        check::<K>(Data::any(rng), lengths, rng);
    }
}
test_each_fixed_size_key!(every_pair_of_short_lengths);

/// The kinds include the largest key, which padding resembles, and parts that do not overlap.
fn every_kind_of_data_at_unequal_lengths<K: Reference>() {
    let rng = &mut rng_for::<K>();
    for data in Data::all() {
        for short in [0, 1, 17, 300, 4096] {
            let long = rng.usize(3000..9000);
            check::<K>(data, (short, long), rng);
            check::<K>(data, (long, short), rng);
        }
    }
}
test_each_key!(every_kind_of_data_at_unequal_lengths: u8 f16 i32 f32 u64 f64);

fn on_threads<K: Reference>() {
    let rng = &mut rng_for::<K>();
    for data in [Data::Any(5), Data::Few, Data::Zeros, Data::MostlyNan] {
        for lengths in [(150_001, 120_000), (3, 200_000), (200_000, 1000)] {
            pool(rng.usize(2..=8)).install(|| check::<K>(data, lengths, rng));
        }
    }
}
test_each_key!(on_threads: i16 f32 u64);

fn one_key_out_of_order_is_an_error<K: Reference>() {
    for (len, order) in [2, 3, 40, 131, 9001, 140_001].into_iter().zip(ORDERS.into_iter().cycle()) {
        let levels = sorted(&[1, 2].map(K::nearest), order);
        let (good, out) = (vec![levels[1]; len], vec![K::nearest(7); 2 * len]);
        let on_an_edge = |at: usize| {
            at < 3 || at + 3 > len || (at + 1).is_power_of_two() || at.is_power_of_two()
        };
        for at in (1..len).filter(|&at| len < 200 || on_an_edge(at) || at == len / 2) {
            let mut bad = good.clone();
            bad[at..].fill(levels[0]);
            for isa in Isa::available() {
                let sorter = Sorter::new().order(order).isa(isa);
                for (sorter, a, b) in [(sorter, &good, &bad), (sorter.parallel(), &bad, &good)] {
                    let mut actual = out.clone();
                    let result = sorter.merge_into(a, b, &mut actual);
                    assert!(result.is_err() && actual == out, "at {at} of {len}, {order:?}, {isa}");
                }
            }
        }
    }
}
test_each_key!(one_key_out_of_order_is_an_error: u8 i16 f32 u64);

#[test]
fn a_nan_before_a_number_is_out_of_order() {
    for order in ORDERS {
        for nan in [f32::NAN, -f32::NAN] {
            let sorter = Sorter::new().order(order);
            assert!(sorter.merge(&[nan, 1.0], &[]).is_err(), "{order:?}");
            assert!(sorter.merge(&[], &[nan, f32::INFINITY]).is_err(), "{order:?}");
        }
    }
}
