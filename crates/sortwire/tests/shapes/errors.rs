//! Bad arguments are refused before anything is changed, with a message that names the cause.

use sortwire::{AnyShape, Error, Offset, Shape, Sorter};

const LEN: usize = 12;

/// All the memory that a call could change. No line of it is in order.
#[derive(Debug, PartialEq)]
struct Memory {
    keys: Vec<i32>,
    values: Vec<i32>,
    indices: Vec<usize>,
    reals: Vec<f64>,
}

impl Memory {
    fn new() -> Self {
        let keys: Vec<i32> = (1..=LEN as i32).rev().collect();
        Self { values: keys.clone(), keys, indices: vec![99; LEN], reals: vec![0.125; LEN] }
    }
}

/// What a call should fail with, and a part of the message.
struct Refusal<'a>(Error, &'a str);

impl Refusal<'_> {
    #[track_caller]
    fn by<R>(&self, call: impl FnOnce(&mut Memory) -> Result<R, Error>) {
        let mut memory = Memory::new();
        let error = call(&mut memory).err();
        // As text, since a quantile of NaN does not equal itself.
        assert_eq!(format!("{error:?}"), format!("{:?}", Some(&self.0)));
        assert_eq!(memory, Memory::new(), "{error:?}");
        let message = (Box::new(error.unwrap()) as Box<dyn std::error::Error>).to_string();
        assert!(message.contains(self.1), "{message:?} does not say {:?}", self.1);
    }

    fn by_every_operation(&self, sorter: Sorter<Shape>) {
        for sorter in [sorter, sorter.parallel()] {
            self.by(|it| sorter.sort(&mut it.keys));
            self.by(|it| sorter.argsort(&it.keys));
            self.by(|it| sorter.argsort_into(&it.keys, &mut it.indices));
            self.by(|it| sorter.sort_pairs(&mut it.keys, &mut it.values));
            self.by(|it| sorter.sort_by_key(&mut it.keys, |&key| key));
            self.by(|it| sorter.select_nth(&mut it.keys, 0));
            self.by(|it| sorter.median(&it.keys));
            self.by_top_k(sorter, 0);
            self.by_quantiles(sorter, &[]);
        }
    }

    fn by_top_k(&self, sorter: Sorter<impl AnyShape>, k: usize) {
        self.by(|it| sorter.top_k(&it.keys, k));
        self.by(|it| sorter.top_k_into(&it.keys, k, &mut it.values, &mut it.indices));
    }

    fn by_quantiles(&self, sorter: Sorter<impl AnyShape>, qs: &[f64]) {
        self.by(|it| sorter.quantiles(&it.keys, qs));
        self.by(|it| sorter.quantiles_into(&it.keys, qs, &mut it.reals));
    }
}

#[test]
fn a_width_that_does_not_divide_the_length() {
    for width in [0, 5, LEN + 1, 2 * LEN, usize::MAX] {
        let message = format!("width of {width} does not divide 12");
        let refusal = Refusal(Error::Width { width, len: LEN }, &message);
        refusal.by_every_operation(Sorter::new().rows(width));
        refusal.by_every_operation(Sorter::new().columns(width));
    }
}

#[test]
fn dimensions_that_do_not_fit() {
    // Twice this wraps round to the right length.
    let huge = usize::MAX / 2 + 1 + LEN / 2;
    for (dims, product, message) in [
        (&[11][..], Some(11), "multiply to 11, but there are 12"),
        (&[2, 3, 4], Some(24), "multiply to 24"),
        (&[3, 0, 4], Some(0), "multiply to 0"),
        (&[huge, 2], None, "overflows"),
        (&[0, huge, 2], None, "overflows"),
    ] {
        let refusal = Refusal(Error::Dimensions { product, len: LEN }, message);
        refusal.by_every_operation(Sorter::new().axis(dims, 0));
    }
}

#[test]
fn an_axis_that_the_array_lacks() {
    for (dims, axis) in [(&[3, 4][..], 2), (&[12], usize::MAX), (&[], 0)] {
        let message = format!("no axis {axis} in an array of {}", dims.len());
        let refusal = Refusal(Error::Axis { axis, dimensions: dims.len() }, &message);
        refusal.by_every_operation(Sorter::new().axis(dims, axis));
    }
}

/// Each list begins with a good segment, which must stay unsorted.
fn refuse_offsets<O: Offset + TryFrom<i128>>() {
    let refuse = |refusal: Refusal, offsets: &[i128]| {
        let offsets: Result<Vec<O>, _> = offsets.iter().map(|&at| at.try_into()).collect();
        // Not every type can hold every bad offset.
        if let Ok(offsets) = offsets {
            refusal.by_every_operation(Sorter::new().segments(&offsets));
        }
    };
    let extremes = [31, 32, 63, 64].into_iter().flat_map(|bits| [(1 << bits) - 1, -(1 << bits)]);
    // The third is in range if cut to 32 bits.
    for offset in [13, -1, (1 << 32) + 8].into_iter().chain(extremes) {
        let lists = [
            (0, &[offset][..]),
            (0, &[offset, 4, 12]),
            (2, &[0, 4, offset, 12]),
            (2, &[0, 4, offset]),
        ];
        for (index, offsets) in lists {
            let message = format!("number {index} is {offset}, outside the 12");
            refuse(Refusal(Error::OffsetOutOfRange { index, offset, len: LEN }, &message), offsets);
        }
    }
    for (index, offsets) in [(2, &[0, 4, 3, 12][..]), (4, &[0, 4, 4, 12, 11]), (2, &[0, 12, 0])] {
        let message = format!("decrease: number {index}");
        refuse(Refusal(Error::OffsetDecreases { index }, &message), offsets);
    }
}

#[test]
fn offsets_that_decrease_or_leave_the_slice() {
    refuse_offsets::<i32>();
    refuse_offsets::<u32>();
    refuse_offsets::<i64>();
    refuse_offsets::<u64>();
    refuse_offsets::<usize>();
}

/// Hands `call` a length that is too short, and one that is too long.
#[track_caller]
fn refuse_length(
    name: &'static str,
    expected: usize,
    call: impl Fn(&mut Memory, usize) -> Result<(), Error>,
) {
    for found in [expected - 1, expected + 1] {
        let message = format!("`{name}` is {found}, and should be {expected}");
        Refusal(Error::Length { name, expected, found }, &message).by(|it| call(it, found));
    }
}

fn refuse_lengths(sorter: Sorter<impl AnyShape>, lines: usize) {
    refuse_length("indices", 8, |it, len| {
        sorter.argsort_into(&it.keys[..8], &mut it.indices[..len])
    });
    refuse_length("values", 8, |it, len| {
        sorter.sort_pairs(&mut it.keys[..8], &mut it.values[..len])
    });
    let results = 2 * lines;
    refuse_length("values", results, |it, len| {
        sorter.top_k_into(&it.keys[..8], 2, &mut it.values[..len], &mut it.indices[..results])
    });
    refuse_length("indices", results, |it, len| {
        sorter.top_k_into(&it.keys[..8], 2, &mut it.values[..results], &mut it.indices[..len])
    });
    refuse_length("results", results, |it, len| {
        sorter.quantiles_into(&it.keys[..8], &[0.1, 0.9], &mut it.reals[..len])
    });
}

#[test]
fn slices_of_the_wrong_length() {
    refuse_lengths(Sorter::new(), 1);
    refuse_lengths(Sorter::new().rows(4), 2);
    refuse_lengths(Sorter::new().columns(4), 4);
    refuse_lengths(Sorter::new().segments(&[1, 3, 5, 7]), 3);
    refuse_length("merged", 3, |it, len| {
        Sorter::new().merge_into(&[1, 3], &[2], &mut it.values[..len])
    });
}

/// `line` is the first that has only `len` keys, and no line has fewer.
fn refuse_places(sorter: Sorter<impl AnyShape + Copy>, line: usize, len: usize) {
    let beyond = if line == 0 { &[len + 1, usize::MAX][..] } else { &[len + 1] };
    for &k in beyond {
        let message = format!("k is {k}, but line {line} has only {len}");
        Refusal(Error::TopK { k, line, len }, &message).by_top_k(sorter, k);
        let n = if k == usize::MAX { k } else { k - 1 };
        let message = format!("no place {n}, counting from 0, in the {len} keys of line {line}");
        let refusal = Refusal(Error::Nth { n, line, len }, &message);
        refusal.by(|it| sorter.select_nth(&mut it.keys, n));
        refusal.by(|it| sorter.partition(&mut it.keys, &[n, 0]));
        refusal.by(|it| sorter.argpartition(&it.keys, &[0, n]));
    }
}

#[test]
fn a_k_or_a_place_beyond_a_line() {
    refuse_places(Sorter::new(), 0, LEN);
    refuse_places(Sorter::new().rows(4), 0, 4);
    refuse_places(Sorter::new().columns(4), 0, 3);
    refuse_places(Sorter::new().axis(&[2, 2, 3], 1), 0, 2);
    refuse_places(Sorter::new().segments(&[0, 5, 10, 12]), 2, 2);
    refuse_places(Sorter::new().segments(&[0, 5, 5, 12]), 1, 0);
    let empty = Refusal(Error::Nth { n: 0, line: 0, len: 0 }, "no place 0");
    empty.by(|it| Sorter::new().select_nth(&mut it.keys[..0], 0));
}

#[test]
fn a_quantile_outside_zero_to_one() {
    for q in [-1e-9, 1.0 + f64::EPSILON, 50.0, f64::INFINITY, f64::NAN] {
        let message = format!("quantile {q} is not from 0 to 1");
        let refusal = Refusal(Error::Quantile(q), &message);
        refusal.by_quantiles(Sorter::new(), &[q]);
        refusal.by_quantiles(Sorter::new().rows(3), &[0.0, q, 1.0]);
        refusal.by(|_| Sorter::new().rows(3).quantiles::<f32>(&[], &[q]));
    }
}

/// An array with no keys can have any number of empty lines.
#[test]
fn more_results_than_a_slice_can_hold() {
    let refusal = Refusal(Error::ResultTooLarge, "too large");
    for (lines, qs) in [(usize::MAX / 8, &[0.5][..]), (usize::MAX / 2 + 1, &[0.0, 1.0])] {
        refusal.by(|_| Sorter::new().axis(&[lines, 0], 1).quantiles::<f64>(&[], qs));
    }
}

#[test]
fn an_unsorted_input_to_a_merge() {
    let (up, down) = (Sorter::new(), Sorter::new().descending());
    for (sorter, a, b, name, index) in [
        (up, [1, 3, 2], [4, 5, 6], "a", 2),
        (up, [1, 2, 3], [5, 4, 6], "b", 1),
        (down, [3, 2, 1], [4, 4, 5], "b", 2),
    ] {
        let message = format!("`{name}` is not sorted: key {index}");
        let refusal = Refusal(Error::Unsorted { name, index }, &message);
        refusal.by(|_| sorter.merge(&a, &b));
        refusal.by(|it| sorter.merge_into(&a, &b, &mut it.values[..6]));
    }
}
