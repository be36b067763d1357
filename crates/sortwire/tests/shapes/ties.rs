//! The stable operations sort by the top bits of the keys first, and then settle the ties.

use crate::common::case::Case;
use crate::common::layout::Layout;
use crate::common::{ORDERS, Reference, from_bits, test_each_key};
use crate::data::{Data, around, rng_for};

fn keys_that_tie_or_nearly_tie<K: Reference>() {
    let rng = &mut rng_for::<K>();
    // An index takes one more bit from the key after each power of two.
    for len in around((1..=10).map(|bits| 1 << bits)).chain([5000]) {
        let count = (600 / len).max(2);
        for data in Data::TIES {
            for layout in Layout::batches(count, len) {
                data.case::<K>(&layout, count * len, rng.u64(..), |case| {
                    case.check_argsort();
                    case.check_pairs();
                    case.check_top_k(len.min(8));
                });
            }
        }
    }
}
test_each_key!(keys_that_tie_or_nearly_tie: u8 f16 i32 f32 u64 f64);

fn ties_in_a_long_slice<K: Reference>() {
    let rng = &mut rng_for::<K>();
    for data in Data::TIES {
        data.case::<K>(&Layout::Whole, 70_001, rng.u64(..), |case| {
            case.check_argsort();
            case.check_pairs();
        });
    }
}
test_each_key!(ties_in_a_long_slice: f32 i64);

/// A scan for ties must neither miss a single one, nor join the end of a line to the next line.
fn one_near_tie_anywhere<K: Reference>() {
    let (rng, bits) = (&mut rng_for::<K>(), 8 * size_of::<K>());
    for (count, len) in [(19, 2), (19, 7), (9, 16), (5, 33), (3, 130)] {
        let far_apart = |at: usize| (at as u64) << (bits - 10);
        for at in 1..count * len {
            let mut keys: Vec<K> = (0..count * len).map(|at| from_bits(far_apart(at))).collect();
            // The lowest bit puts the two against the order of their indices.
            for (order, low_bits) in ORDERS.into_iter().zip([[1, 0], [0, 1]]) {
                [keys[at - 1], keys[at]] = low_bits.map(|low| from_bits(far_apart(at) | low));
                Case::new(&keys, &Layout::Rows(len), order, rng.u64(..)).check_argsort();
            }
        }
    }
}
test_each_key!(one_near_tie_anywhere: u32 f32 i64 f64);

/// One far key leaves no room in a word for the low bits of the others.
#[test]
fn close_keys_beside_a_far_one() {
    let rng = &mut fastrand::Rng::with_seed(3);
    for (width, spread) in [(5, 4), (24, 1000), (100, 1), (1000, 5000)] {
        let near = |_| if rng.u32(..300) == 0 { i64::MIN } else { (1 << 62) + rng.i64(0..spread) };
        let keys = Vec::from_iter((0..width * (9000 / width)).map(near));
        for order in ORDERS {
            Case::new(&keys, &Layout::Rows(width), order, 0).check_all();
        }
    }
}

/// Long lines are counted if their ranks are few steps apart, and one far key rules that out.
fn labels<K: Reference + std::str::FromStr>() {
    let rng = &mut rng_for::<K>();
    for len in [4097, 5000, 20_001] {
        for (least, most) in
            [(0, 0), (0, 1), (-1, 1), (0, 2), (-100, 100), (-1024, 1023), (0, 2048)]
        {
            let labels =
                Vec::from_iter((least..=most).filter_map(|n: i32| n.to_string().parse::<K>().ok()));
            let mut keys = Vec::from_iter((0..len).map(|_| labels[rng.usize(..labels.len())]));
            for order in ORDERS {
                let case = Case::new(&keys, &Layout::Whole, order, rng.u64(..));
                case.check_argsort();
                case.check_argpartition(&[len / 3]);
                keys[rng.usize(..len)] = rng.choice(K::awkward()).unwrap();
            }
        }
    }
}
test_each_key!(labels: i8 u8 i16 u32 i64 u64 f16 f32 f64);
