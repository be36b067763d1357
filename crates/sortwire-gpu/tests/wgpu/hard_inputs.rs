//! Faults that users have reported against other GPU sorts, with the right answers spelt out.

use bytemuck::cast_slice;
use sortwire_gpu::Operation::{Argsort, TopK};
use sortwire_gpu::{Error, Sorter};

use crate::common::{Pattern, cases, rows};
use crate::device::{PLAIN, check, check_all};

const NAN: f32 = f32::NAN;
const INFINITY: f32 = f32::INFINITY;

#[test]
#[ignore = "needs a GPU or lavapipe"]
fn floats_keep_their_bits_and_nans_go_last() {
    let mut keys = [0x7fc0_0001, 0x3f80_0000, 0xffc0_0002, 0, 0x8000_0000, 1].map(f32::from_bits);
    PLAIN.sort(&mut keys).unwrap();
    assert_eq!(keys.map(f32::to_bits), [0x8000_0000, 0, 1, 0x3f80_0000, 0x7fc0_0001, 0xffc0_0002]);

    let mut keys = [1.0, NAN, 3.0];
    assert_eq!(PLAIN.top_k(&keys, 1).unwrap().values, [3.0]);
    PLAIN.descending().sort(&mut keys).unwrap();
    assert_eq!(cast_slice::<_, u32>(&keys), cast_slice(&[3.0, 1.0, NAN]));

    let mut values = [10, 11, 12];
    PLAIN.sort_pairs(&mut [NAN, INFINITY, 0.0], &mut values).unwrap();
    assert_eq!(values, [12, 11, 10]);
}

#[test]
#[ignore = "needs a GPU or lavapipe"]
fn padding_never_shows() {
    let mut keys = [-2, -1, -3, i32::MIN, i32::MAX];
    PLAIN.descending().sort(&mut keys).unwrap();
    assert_eq!(keys, [i32::MAX, -1, -2, -3, i32::MIN]);

    let mut values = [7, 8, 9];
    PLAIN.sort_pairs(&mut [u32::MAX, 0, u32::MAX], &mut values).unwrap();
    assert_eq!(values, [8, 7, 9]);
    assert_eq!(PLAIN.argsort(&[INFINITY, INFINITY, 1.0, INFINITY, 0.0]).unwrap(), [4, 2, 0, 1, 3]);
}

#[test]
#[ignore = "needs a GPU or lavapipe"]
fn ties_keep_their_order() {
    assert_eq!(PLAIN.argsort(&[5, 5, 5, 5, 5, 5, 0, 5]).unwrap(), [6, 0, 1, 2, 3, 4, 5, 7]);
    assert_eq!(PLAIN.top_k(&[1, 9, 9, 9], 2).unwrap().indices, [1, 2]);
}

#[test]
#[ignore = "needs a GPU or lavapipe"]
fn edge_values_of_k() {
    let keys = [2, 3, 1];
    assert_eq!(PLAIN.top_k(&keys, 0).unwrap().values, []);
    assert_eq!(PLAIN.top_k(&keys, 3).unwrap().values, [3, 2, 1]);
    assert_eq!(PLAIN.top_k(&keys, 4), Err(Error::TopK { k: 4, len: 3 }));
}

#[test]
#[ignore = "needs a GPU or lavapipe"]
fn rows_wider_than_a_workgroup() {
    check_all(&PLAIN, &cases(&[Argsort], &[rows(3, 1025), rows(2, 8193), rows(2, 128_256)], 0));
}

#[test]
#[ignore = "needs a GPU or lavapipe"]
fn more_rows_than_a_dispatch_has_workgroups() {
    let mut keys = [1, 0].repeat(65_537);
    PLAIN.rows(2).sort(&mut keys).unwrap();
    assert!(keys.chunks(2).all(|row| row == [0, 1]));

    // Those rows share workgroups. Here each takes one.
    let case = cases(&[TopK(2)], &[rows(65_537, 256)], 1)[0];
    let sorter = Sorter::new(PLAIN.device(), case.job()).unwrap();
    assert_eq!(sorter.plan().dispatches()[0].workgroups, 65_535);
    check(&PLAIN, &sorter, &case.trial(Pattern::Random, case.capacity()));
}
