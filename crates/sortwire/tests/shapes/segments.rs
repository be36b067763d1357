//! Every operation on ragged segments.

use fastrand::Rng;
use sortwire::Sorter;

use crate::common::layout::Layout;
use crate::common::{Reference, any_length, test_each_key};
use crate::data::{check_all, rng_for};

/// Geometric, with about this mean.
pub fn ragged_length(mean: f64, rng: &mut Rng) -> usize {
    (-mean * (1.0 - rng.f64()).ln()) as usize
}

/// Half the time with keys before the first segment, and half the time with keys after the last.
pub fn check_segments<K: Reference>(lengths: Vec<usize>, rng: &mut Rng) {
    let [before, after] = [(); 2].map(|()| if rng.bool() { rng.usize(1..70) } else { 0 });
    let len = before + lengths.iter().sum::<usize>() + after;
    check_all::<K>(&Layout::segments(before, lengths), len, rng);
}

fn every_length_in_any_order<K: Reference>() {
    let rng = &mut rng_for::<K>();
    // An empty segment leaves nothing to select.
    for shortest in [0, 9] {
        let mut lengths: Vec<usize> = (shortest..=300).collect();
        rng.shuffle(&mut lengths);
        check_segments::<K>(lengths, rng);
    }
}
test_each_fixed_size_key!(every_length_in_any_order);

fn ragged<K: Reference>() {
    let rng = &mut rng_for::<K>();
    for mean in [0.5, 3.0, 20.0, 100.0] {
        for shortest in [0, 0, 0, 1, 2, 8, 40] {
            let count = any_length(11, rng).min(20_000 / (shortest + mean as usize + 1));
            let lengths = (0..count).map(|_| shortest + ragged_length(mean, rng)).collect();
            check_segments::<K>(lengths, rng);
        }
    }
}
test_each_fixed_size_key!(ragged);

fn huge_ones_among_short_ones<K: Reference>() {
    let rng = &mut rng_for::<K>();
    for (shortest, huge) in [(0, 4097), (3, 8193), (0, 70_001), (5, 65_536)] {
        let mut lengths: Vec<_> = (0..200).map(|_| shortest + ragged_length(5.0, rng)).collect();
        for at in [0, rng.usize(1..199), 199] {
            lengths[at] = if at == 0 || at == 199 { huge / 16 } else { huge };
        }
        check_segments::<K>(lengths, rng);
    }
}
test_each_key!(huge_ones_among_short_ones: u8 f16 i32 f64);

/// More segments than a chunk has keys.
fn long_runs_of_empty_ones<K: Reference>() {
    let rng = &mut rng_for::<K>();
    for count in [0, 1, 2, 33, 20_000] {
        let empty = vec![0; count];
        check_segments::<K>(empty.clone(), rng);
        check_segments::<K>([&empty[..], &[7], &empty, &[40, 1], &empty].concat(), rng);
    }
}
test_each_key!(long_runs_of_empty_ones: i16 f32 u64);

/// The other tests hold `usize` offsets against the reference.
#[test]
fn every_type_of_offset_gives_the_same() {
    let rng = &mut Rng::with_seed(0);
    let mut offsets = vec![5];
    (0..5000).for_each(|at| offsets.push(offsets[at] + ragged_length(20.0, rng)));
    let keys: Vec<i32> = (0..offsets[5000] + 5).map(|_| rng.i32(..)).collect();
    macro_rules! results {
        ($offset:ty) => {{
            let offsets: Vec<$offset> = offsets.iter().map(|&at| at.try_into().unwrap()).collect();
            [Sorter::new(), Sorter::new().parallel()].map(|sorter| {
                let (sorter, mut sorted) = (sorter.segments(&offsets), keys.clone());
                sorter.sort(&mut sorted).unwrap();
                let medians: Vec<u64> = bytemuck::cast_slice(&sorter.median(&keys).unwrap()).into();
                (sorted, sorter.argsort(&keys).unwrap(), medians)
            })
        }};
    }
    let expected = results!(usize);
    assert!(results!(i32) == expected, "i32");
    assert!(results!(u32) == expected, "u32");
    assert!(results!(i64) == expected, "i64");
    assert!(results!(u64) == expected, "u64");
}
