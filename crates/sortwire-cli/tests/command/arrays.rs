//! `--axis`, `--argsort`, `--top` and `--bottom` on `.npy` files of several dimensions.

use bytemuck::Pod;
use fastrand::Rng;

use crate::npy::{bytes, npy, npy_with};
use crate::run::sort;

/// Every index of an array, in the order in which a file stores the elements.
fn indices(shape: &[usize], fortran: bool) -> Vec<Vec<usize>> {
    let mut all = vec![vec![]];
    for &len in shape {
        let extend = |index: &Vec<usize>| -> Vec<_> {
            (0..len).map(|last| [&index[..], &[last]].concat()).collect()
        };
        all = all.iter().flat_map(extend).collect();
    }
    if fortran {
        all.sort_by_key(|index| index.iter().rev().copied().collect::<Vec<_>>());
    }
    all
}

fn file<K: Pod>(
    descr: &str,
    shape: &[usize],
    fortran: bool,
    at: impl Fn(&[usize]) -> K,
) -> Vec<u8> {
    let keys: Vec<K> = indices(shape, fortran).iter().map(|index| at(index)).collect();
    let axes = shape.iter().map(usize::to_string).collect::<Vec<_>>().join(", ");
    let dictionary = format!(
        "{{'descr': '{descr}', 'fortran_order': {}, 'shape': ({axes}{}), }}",
        if fortran { "True" } else { "False" },
        if shape.len() == 1 { "," } else { "" },
    );
    npy_with(1, &dictionary, &bytes(&keys, descr.starts_with('>')))
}

/// Checks every operation, axis and memory order. `key` must keep the order of its argument.
#[track_caller]
fn check<K: Pod>(descr: &str, shape: &[usize], key: fn(u8) -> K) {
    let mut random = Rng::with_seed(6);
    let ranks: Vec<u8> = (0..shape.iter().product()).map(|_| random.u8(..20)).collect();
    let place = |index: &[usize], shape: &[usize]| -> usize {
        index.iter().zip(shape).fold(0, |place, (at, len)| place * len + at)
    };
    for fortran in [false, true] {
        let input = file(descr, shape, fortran, |index| key(ranks[place(index, shape)]));
        let along = |axis| (format!("--axis {axis}"), shape.to_vec(), axis, fortran);
        let mut views: Vec<_> = (0..shape.len()).map(along).collect();
        views.push(("--axis -1".into(), shape.to_vec(), shape.len() - 1, fortran));
        views.push(("--flat".into(), vec![ranks.len()], 0, false));
        for (view, shape, axis, fortran) in views {
            let rank = |index: &[usize], at| {
                let mut index = index.to_vec();
                index[axis] = at;
                ranks[place(&index, &shape)]
            };
            let len = shape[axis];
            for (options, sign, k) in
                [("", 1, len), ("--descending", -1, len), ("--top 2", -1, 2), ("--bottom 1", 1, 1)]
            {
                let source = |index: &[usize]| {
                    let mut order: Vec<usize> = (0..len).collect();
                    order.sort_by_cached_key(|&at| sign * i32::from(rank(index, at)));
                    order[index[axis]]
                };
                let mut cut = shape.clone();
                cut[axis] = k;
                let options = format!("{view} {options}");
                let values = file(descr, &cut, fortran, |index| key(rank(index, source(index))));
                assert!(sort(&options, &input).bytes() == values, "{descr} {options}");
                let options = options + " --argsort";
                let order = file("<i8", &cut, fortran, |index| source(index) as i64);
                assert!(sort(&options, &input).bytes() == order, "{descr} {options}");
            }
        }
    }
}

#[test]
fn every_axis_in_both_memory_orders_and_byte_orders() {
    check("|i1", &[35, 3], |rank| rank as i8 - 10);
    check(">u2", &[2, 17, 3], |rank| u16::from(rank) * 200);
    check("<f4", &[18, 2, 3, 2], |rank| f32::from(rank) - 7.5);
    check(">i8", &[5, 9], |rank| i64::MAX - 20 + i64::from(rank));
    check("<f8", &[40], f64::from);
}

#[test]
fn picked_values_keep_their_bits() {
    let (nan, zero, minus_zero, one) = (0xffc0_0002_u32, 0, 0x8000_0000, 0x3f80_0000);
    let input = npy("<f4", "(1, 4)", &bytes(&[nan, minus_zero, zero, one], false));
    let expected = npy("<f4", "(1, 4)", &bytes(&[one, minus_zero, zero, nan], false));
    assert_eq!(sort("--axis 1 --top 4", input).bytes(), expected);
}

#[test]
fn empty_arrays_keep_their_other_axes() {
    let empty = |descr, shape| npy(descr, shape, &[]);
    assert_eq!(sort("--axis 1 --top 2", empty("<f4", "(0, 3)")).bytes(), empty("<f4", "(0, 2)"));
    assert_eq!(sort("--axis 0 --argsort", empty("<f4", "(0, 3)")).bytes(), empty("<i8", "(0, 3)"));
    let vast = empty("|u1", "(0, 4000000000, 4000000000, 4000000000)");
    assert_eq!(sort("--axis 0", &vast).bytes(), vast);
    let matrix = npy("|u1", "(2, 2)", &[4, 3, 2, 1]);
    assert_eq!(sort("--axis 1 --top 0", matrix).bytes(), empty("|u1", "(2, 0)"));
}

#[test]
fn a_scalar_is_a_list_of_one_with_no_axis() {
    let scalar = npy("|i1", "()", &[7]);
    assert_eq!(sort("--argsort", &scalar).bytes(), npy("<i8", "(1,)", &[0; 8]));
    assert_eq!(sort("--top 1", &scalar).bytes(), npy("|i1", "(1,)", &[7]));
    sort("--axis 0", &scalar).refuses(&["no axes"]);
}

#[test]
fn limits_and_axes_must_be_in_range() {
    let matrix = npy("|u1", "(2, 3)", &[0; 6]);
    sort("--axis 2", &matrix).refuses(&["--axis 2", "[2, 3]", "0 to 1"]);
    sort("--axis -3", &matrix).refuses(&["--axis -3", "-2 to -1"]);
    sort("--axis -2 --top 3", &matrix).refuses(&["--top 3", "axis 0", "has 2"]);
    sort("--flat --bottom 7", &matrix).refuses(&["--bottom 7", "has 6"]);
    sort("--top 1", &matrix).refuses(&["--axis", "--flat"]);
}
