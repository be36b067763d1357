//! What travels with the keys: values of any `Copy` type, and items that own something.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;

use fastrand::Rng;

use crate::common::case::Case;
use crate::common::layout::{Layout, shaped};
use crate::common::{ORDERS, pick};
use crate::data::Data;

/// Hands `check` keys with many ties in each kind of shape. The last is large enough for threads.
fn each_shape(check: impl Fn(&Layout, &[f32], &Case<f32>)) {
    let shapes = [
        (Layout::Whole, 0),
        (Layout::Whole, 7),
        (Layout::Whole, 3001),
        (Layout::Rows(5), 5 * 67),
        (Layout::Rows(300), 300 * 3),
        (Layout::Columns(19), 19 * 40),
        (Layout::Axis(vec![30, 6, 3], 1), 30 * 6 * 3),
        (Layout::segments(3, [0, 9, 1, 0, 700, 33]), 750),
        (Layout::Rows(11), 11 * 7001),
    ];
    for ((layout, len), seed) in shapes.into_iter().zip(0..) {
        let keys = Data::Any(50).keys(&layout, len, &mut Rng::with_seed(seed));
        check(&layout, &keys, &Case::new(&keys, &layout, ORDERS[seed as usize % 2], seed));
    }
}

fn check_values<V: Copy + PartialEq>(value: fn(usize) -> V) {
    each_shape(|layout, keys, case| {
        let values: Vec<V> = (0..keys.len()).map(value).collect();
        let expected = (pick(keys, case.sources()), pick(&values, case.sources()));
        for call in case.calls(&format!("sort_pairs with {}", std::any::type_name::<V>())) {
            let (mut keys, mut values) = (keys.to_vec(), values.clone());
            shaped!(layout, call.sorter, sort_pairs(&mut keys, &mut values)).unwrap();
            call.assert_same("keys", &keys, &expected.0);
            assert!(values == expected.1, "{}", call.name);
        }
    });
}

#[test]
fn values_of_the_size_of_each_integer() {
    check_values(|n| n as u8);
    check_values(|n| n as u16);
    check_values(|n| !(n as u64));
    check_values(|n| (n as u128) << 60);
}

#[test]
fn values_of_no_size() {
    check_values(|_| ());
}

#[test]
fn values_with_padding() {
    check_values(|n| (n as u8, n as u32));
    check_values(|n| (n % 3 > 0).then_some(n as u16));
}

#[test]
fn values_of_odd_size_or_alignment() {
    #[derive(Clone, Copy, PartialEq)]
    #[repr(align(128))]
    struct Aligned(usize);

    check_values(|n| [n as u8, (n >> 8) as u8, (n >> 16) as u8]);
    check_values(usize::to_le_bytes);
    check_values(|n| [n; 33]);
    check_values(Aligned);
}

/// They are `Copy`, but neither `Send` nor `Sync`.
#[test]
fn raw_pointers() {
    check_values(std::ptr::without_provenance::<u8>);
}

/// Is not `Copy`. Its `Arc` counts the items that have not been dropped.
struct Item {
    place: Box<usize>,
    _alive: Arc<()>,
}

fn items(len: usize, alive: &Arc<()>) -> Vec<Item> {
    (0..len).map(|place| Item { place: Box::new(place), _alive: alive.clone() }).collect()
}

/// Drops `items`, and returns where each one began.
fn places(items: Vec<Item>, alive: &Arc<()>) -> Vec<usize> {
    assert_eq!(Arc::strong_count(alive), 1 + items.len(), "the sort dropped an item");
    items.into_iter().map(|item| *item.place).collect()
}

#[test]
fn items_that_own_memory() {
    each_shape(|layout, keys, case| {
        for call in case.calls("sort_by_key") {
            let alive = Arc::new(());
            let (mut items, key) = (items(keys.len(), &alive), |item: &Item| keys[*item.place]);
            shaped!(layout, call.sorter, infallible sort_by_key(&mut items, key)).unwrap();
            call.assert_same("items", &places(items, &alive), case.sources());
        }
    });
}

#[test]
fn a_key_function_that_panics_loses_no_item() {
    each_shape(|layout, keys, case| {
        let lines = layout.lines(keys.len());
        let lines: Vec<_> = lines.into_iter().filter(|line| line.len > 1).collect();
        for line in [lines.first(), lines.get(lines.len() / 2), lines.last()].into_iter().flatten()
        {
            let fatal = line.place(line.len - 1);
            // Unlike `panic!`, this prints nothing.
            let key = |item: &Item| match *item.place {
                place if place == fatal => resume_unwind(Box::new(fatal)),
                place => keys[place],
            };
            for call in case.calls(&format!("sort_by_key with a panic at {fatal}")) {
                let alive = Arc::new(());
                let mut items = items(keys.len(), &alive);
                let sort = || shaped!(layout, call.sorter, infallible sort_by_key(&mut items, key));
                let panic = catch_unwind(AssertUnwindSafe(sort)).expect_err(&call.name);
                assert_eq!(panic.downcast_ref(), Some(&fatal), "{}", call.name);
                let mut places = places(items, &alive);
                places.sort_unstable();
                assert!(places.into_iter().eq(0..keys.len()), "{}", call.name);
            }
        }
    });
}

#[test]
fn sort_by_key_takes_what_the_standard_library_does() {
    let (mut items, mut calls) = ([3, 1, 2].map(std::rc::Rc::new), 0);
    sortwire::sort_by_key(&mut items, |item| {
        calls += 1;
        **item
    });
    assert_eq!((items.map(|item| *item), calls), ([1, 2, 3], 3));
}
