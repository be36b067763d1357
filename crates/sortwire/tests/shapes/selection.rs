//! Top-k, which keeps only the keys that pass an estimated threshold, and the selections.

use sortwire::Sorter;

use crate::common::case::Case;
use crate::common::layout::Layout;
use crate::common::patterns::Pattern;
use crate::common::{ORDERS, Reference, test_each_key};
use crate::data::{Data, around, rng_for};

fn every_k<K: Reference>() {
    let rng = &mut rng_for::<K>();
    for len in [1, 2, 7, 16, 33, 64, 100, 257] {
        let count = 500 / len + 2;
        for layout in Layout::batches(count, len) {
            for k in (0..=len).filter(|&k| k <= 66 || k >= len - 2 || k % 16 == 0) {
                Data::any(rng).case::<K>(&layout, count * len, rng.u64(..), |case| {
                    case.check_top_k(k);
                    case.check_partition(&[k % len]);
                });
            }
        }
    }
}
test_each_key!(every_k: i8 bf16 u32 f32 i64);

fn every_kind_of_data<K: Reference>() {
    let rng = &mut rng_for::<K>();
    for data in Data::all() {
        for (count, len) in [(17, 64), (5, 256), (2, 1000), (2, 4099), (1, 33_000)] {
            data.case::<K>(&Layout::Rows(len), count * len, rng.u64(..), |case| {
                for k in [1, rng.usize(2..8), 8, rng.usize(9..64), 64, rng.usize(..=len)] {
                    case.check_top_k(k);
                }
                for n in [0, rng.usize(..len), len - 1] {
                    case.check_partition(&[n]);
                }
            });
        }
    }
}
test_each_key!(every_kind_of_data: u8 f16 i32 f32 u64 f64);

/// Long lines select among words, and those that tie with a wanted one lie on both sides of it.
fn several_places<K: Reference>() {
    let rng = &mut rng_for::<K>();
    for data in Data::all() {
        let len = rng.usize(4097..12_000);
        data.case::<K>(&Layout::Rows(len), 2 * len, rng.u64(..), |case| {
            let (n, many) =
                (rng.usize(..len - 1), Vec::from_iter((0..20).map(|_| rng.usize(..len))));
            for places in [&[][..], &[n], &[len - 1, n + 1, n, n, 0], &many] {
                case.check_partition(places);
                case.check_argpartition(places);
            }
        });
    }
}
test_each_key!(several_places: i8 f32 u64 f64);

fn large_k_of_a_long_slice<K: Reference>() {
    let (rng, len) = (&mut rng_for::<K>(), 20_011);
    for data in [Data::Any(5), Data::Few, Data::Periodic, Data::MostlyNan] {
        data.case::<K>(&Layout::Whole, len, rng.u64(..), |case| {
            around([128, 256, 1024, len - 1]).for_each(|k| case.check_top_k(k));
        });
    }
}
test_each_key!(large_k_of_a_long_slice: i16 f32 u64);

/// Such a line is taken by halves, and ties must favour the first half.
fn a_very_long_slice<K: Reference>() {
    let rng = &mut rng_for::<K>();
    for data in [Data::Any(0), Data::Few, Data::MostlyNan, Data::Lines(Pattern::OrganPipe)] {
        data.case::<K>(&Layout::Whole, rng.usize(131_073..400_000), rng.u64(..), |case| {
            [1, 64, 500].into_iter().for_each(|k| case.check_top_k(k));
        });
    }
}
test_each_key!(a_very_long_slice: u16 f32 i64);

/// The keys that do not fill a vector or a group count as much as the others.
fn one_winner_anywhere<K: Reference>() {
    for len in [70, 263, 1031] {
        for (order, winner) in ORDERS.into_iter().zip([0, 2]) {
            // Row `r` has its winner at index `r`.
            let mut keys = vec![K::nearest(1); len * len];
            keys.iter_mut().step_by(len + 1).for_each(|key| *key = K::nearest(winner));
            let rows = Layout::Rows(len);
            let case = Case::new(&keys, &rows, order, len as u64);
            case.check_top_k(1);
            case.check_top_k(5);
        }
    }
}
test_each_key!(one_winner_anywhere: u16 f32 i64);

#[test]
fn the_top_is_the_largest_unless_the_order_is_set_to_ascending() {
    let keys = [1.0, f32::NAN, 9.0, 9.0, -4.0];
    let top = |sorter: Sorter| {
        let (whole, row) =
            (sorter.top_k(&keys, 2).unwrap(), sorter.rows(5).top_k(&keys, 2).unwrap());
        assert_eq!((&whole.values, &whole.indices), (&row.values, &row.indices));
        (whole.values, whole.indices)
    };
    assert_eq!(top(Sorter::new()), (vec![9.0, 9.0], vec![2, 3]));
    assert_eq!(top(Sorter::new().descending()), (vec![9.0, 9.0], vec![2, 3]));
    assert_eq!(top(Sorter::new().ascending()), (vec![-4.0, 1.0], vec![4, 0]));
}
