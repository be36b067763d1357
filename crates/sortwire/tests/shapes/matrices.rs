//! Every operation on the whole slice, rows, columns and the axes of an array.

use sortwire::Sorter;

use crate::common::layout::Layout;
use crate::common::{Reference, any_length, test_each_key};
use crate::data::{Data, around, check_all, rng_for};

fn whole_slices<K: Reference>() {
    let rng = &mut rng_for::<K>();
    for len in (0..=300).chain(around([512, 1024, 4096])) {
        check_all::<K>(&Layout::Whole, len, rng);
    }
}
test_each_fixed_size_key!(whole_slices);

/// Kernels take a vector's worth of lines at a time, and the rest in another way.
fn line_counts() -> Vec<usize> {
    around([2, 4, 8, 16, 32]).collect()
}

/// A tile of two blocks has a merge for each number of rows of 16.
fn two_blocks() -> impl Iterator<Item = usize> {
    (301..=520).step_by(5)
}

fn rows_of_every_width<K: Reference>() {
    let rng = &mut rng_for::<K>();
    for width in (1..=300).chain(two_blocks()) {
        let count = rng.choice(line_counts()).unwrap();
        check_all::<K>(&Layout::Rows(width), count * width, rng);
    }
}
test_each_fixed_size_key!(rows_of_every_width);

fn columns_of_every_height<K: Reference>() {
    let rng = &mut rng_for::<K>();
    for height in (0..=300).chain(two_blocks()) {
        let count = rng.choice(line_counts()).unwrap();
        check_all::<K>(&Layout::Columns(count), count * height, rng);
    }
}
test_each_fixed_size_key!(columns_of_every_height);

fn every_count_of_short_lines<K: Reference>() {
    let rng = &mut rng_for::<K>();
    for len in 1..=42 {
        for count in (1..=18).chain(around([24, 32, 48, 64])) {
            check_all::<K>(&Layout::Rows(len), count * len, rng);
            check_all::<K>(&Layout::Columns(count), count * len, rng);
        }
    }
}
test_each_key!(every_count_of_short_lines: u8 f16 f32 i64);

/// A batch goes through in chunks of some thousands of keys, and the last may hold one line.
fn batches_of_about_a_chunk<K: Reference>() {
    let rng = &mut rng_for::<K>();
    for chunk in [1 << 10, 1 << 11, 1 << 12, 1 << 13, 1 << 14] {
        for len in [2 + rng.usize(..7), 16, 9 + rng.usize(..56), 65 + rng.usize(..200)] {
            for count in around([chunk / len]) {
                check_all::<K>(&Layout::Rows(len), count * len, rng);
                check_all::<K>(&Layout::Columns(count), count * len, rng);
            }
        }
    }
}
test_each_key!(batches_of_about_a_chunk: i16 u32 f64);

fn long_lines<K: Reference>() {
    let rng = &mut rng_for::<K>();
    for len in around([512, 1024, 2048, 4096, 8192, 65_536]).chain([128_256]) {
        let count = rng.usize(2..=(40_000 / len).clamp(2, 35));
        check_all::<K>(&Layout::Rows(len), count * len, rng);
        check_all::<K>(&Layout::Columns(count), count * len, rng);
    }
}
test_each_key!(long_lines: i8 u16 f32 u64);

/// So tall that fewer than a vector's worth are taken at a time.
#[test]
fn very_tall_columns() {
    let (width, height) = (17, 270_001);
    Data::Any(0).case::<u8>(&Layout::Columns(width), width * height, 0, |case| case.check_sort());
}

fn every_axis_of_any_array<K: Reference>() {
    let rng = &mut rng_for::<K>();
    for rank in [1, 2, 3, 4, 5].repeat(4) {
        let dims: Vec<usize> = (0..rank).map(|_| any_length(15 / rank, rng) - 1).collect();
        for axis in 0..dims.len() {
            check_all::<K>(&Layout::Axis(dims.clone(), axis), dims.iter().product(), rng);
        }
    }
}
test_each_fixed_size_key!(every_axis_of_any_array);

/// A vector of lines, or a chunk, then spans several slabs.
fn the_middle_axis_of_many_small_slabs<K: Reference>() {
    let rng = &mut rng_for::<K>();
    for width in [1, 2, 3, 5, 8, 15, 16, 17, 33] {
        for height in [1, 2, 3, 7, 16, 33, 70] {
            let slabs = rng.usize(3000..12_000) / (width * height) + 2;
            let dims = vec![slabs, height, width];
            check_all::<K>(&Layout::Axis(dims, 1), slabs * height * width, rng);
        }
    }
}
test_each_key!(the_middle_axis_of_many_small_slabs: u8 bf16 i32 f64);

/// Such an array has no keys, but may have lines, each with a median of NaN.
fn dimensions_of_zero<K: Reference>() {
    let rng = &mut rng_for::<K>();
    for dims in [&[0][..], &[0, 0], &[40, 0], &[0, 40], &[0, 3, 20], &[3, 0, 20], &[3, 20, 0]] {
        for axis in 0..dims.len() {
            check_all::<K>(&Layout::Axis(dims.to_vec(), axis), 0, rng);
        }
    }
    for layout in [Layout::Rows(5), Layout::Rows(0), Layout::Columns(0), Layout::Segments(vec![])] {
        check_all::<K>(&layout, 0, rng);
    }
}
test_each_key!(dimensions_of_zero: u8 i16 f32 u64);

#[test]
fn keys_of_the_size_of_a_pointer() {
    let sorter = Sorter::new().rows(2);
    let (signed, unsigned) = ([0, -1_isize, 4, 7], [usize::MAX, 0, 4, 7]);
    assert_eq!(sorter.argsort(&signed).unwrap(), [1, 0, 0, 1]);
    assert_eq!(sorter.argsort(&unsigned).unwrap(), [1, 0, 0, 1]);
    assert_eq!(sorter.median(&signed).unwrap(), [-0.5, 5.5]);
    assert_eq!(sorter.median(&unsigned).unwrap(), [usize::MAX as f64 / 2.0, 5.5]);
}

/// The reference lays results out by the same reading of the manual as the library. NumPy does not.
#[test]
fn results_are_laid_out_as_in_numpy() {
    let keys: Vec<i32> = (0..24).map(|n| n * 7 % 11).collect();
    let sorter = Sorter::new().axis(&[2, 3, 4], 1);
    let indices = [0, 1, 0, 2, 2, 0, 2, 1, 1, 2, 1, 0, 1, 0, 2, 1, 0, 2, 1, 0, 2, 1, 0, 2];
    assert_eq!(sorter.argsort(&keys).unwrap(), indices);
    let largest = [6, 8, 9, 10, 1, 7, 4, 5, 8, 9, 10, 7, 7, 4, 5, 6];
    assert_eq!(sorter.top_k(&keys, 2).unwrap().values, largest);
    let quantiles = [[0.5, 4.5, 3.5, 2.5, 4.5, 3.5, 2.5, 3.5], [1., 7., 4., 5., 7., 4., 5., 6.]];
    assert_eq!(sorter.quantiles(&keys, &[0.25, 0.5]).unwrap(), quantiles.concat());
}

#[test]
fn settings_may_come_after_the_shape() {
    let keys = [1.0, f32::NAN, 3.0, 4.0, 6.0, 5.0];
    let sorter = Sorter::new().rows(3).descending().skip_nan().parallel();
    assert_eq!(sorter.argsort(&keys).unwrap(), [2, 0, 1, 1, 2, 0]);
    assert_eq!(sorter.median(&keys).unwrap(), [2.0, 5.0]);
    assert_eq!(sorter.ascending().argsort(&keys).unwrap(), [0, 2, 1, 0, 2, 1]);
}

#[test]
fn any_number_of_empty_lines_takes_no_time() {
    let (sorter, none) = (sortwire::Sorter::new().axis(&[usize::MAX / 2, 0], 1), &mut [0_i32; 0]);
    assert_eq!(sorter.argsort(none), Ok(vec![]));
    assert_eq!(sorter.sort_pairs(none, &mut [(); 0]), Ok(()));
    assert_eq!(sorter.sort_by_key(none, |&key| key), Ok(()));
}
