//! Hides a short example among other keys, so that it reaches every kernel.
//!
//! The other keys lie between 10 and 99. An example's answer comes in two parts: what goes before
//! them and what goes after.

use std::any::type_name;
use std::collections::BTreeSet;

use fastrand::Rng;
use sortwire::{Isa, Order, Sorter};

use crate::common::case::Case;
use crate::common::layout::Layout;
use crate::common::{Method, Reference, argsorted, pick, same_bits, sorted};

/// Enough for the parallel sorts to use several threads, from 16-bit keys up.
const LONG: usize = 70_001;

/// Lengths on both sides of each whole number of vectors and of rows, for every vector width.
pub fn lengths() -> impl Iterator<Item = usize> {
    let vectors = [2, 4, 8, 16, 32].into_iter().flat_map(|lanes| {
        let rows = (1..=11).map(|rows| rows * 16);
        (1..=32).chain(rows).map(move |vectors| vectors * lanes)
    });
    let lengths: BTreeSet<_> = vectors.flat_map(|len| [len - 1, len, len + 1]).collect();
    lengths.into_iter().chain([LONG])
}

struct Embedding<K> {
    keys: Vec<K>,
    /// Where the example's keys are, rising.
    example: Vec<usize>,
    /// Where the other keys are, rising.
    others: Vec<usize>,
}

impl<K: Reference> Embedding<K> {
    /// `example` alone, and at every longer length at the front, at the back and spread out.
    fn all(example: &[K]) -> impl Iterator<Item = Self> {
        let count = example.len();
        let longer = lengths().filter(move |&len| len > count).flat_map(move |len| {
            [(0, 1), (len - count, 1), (0, len / count)].map(|(first, step)| (len, first, step))
        });
        [(count, 0, 1)].into_iter().chain(longer).map(move |(len, first, step)| {
            Self::new(example, len, (first..).step_by(step).take(count).collect())
        })
    }

    fn new(example: &[K], len: usize, places: Vec<usize>) -> Self {
        let mut rng = Rng::with_seed(len as u64);
        let mut keys: Vec<K> = (0..len).map(|_| K::nearest(rng.u32(10..100))).collect();
        places.iter().zip(example).for_each(|(&at, &key)| keys[at] = key);
        let others = (0..len).filter(|at| places.binary_search(at).is_err()).collect();
        Self { keys, example: places, others }
    }

    fn other_keys(&self) -> Vec<K> {
        pick(&self.keys, &self.others)
    }

    fn describe(&self) -> String {
        format!("{} {}, the example at {:?}", self.keys.len(), type_name::<K>(), self.example)
    }
}

/// Hands `check` cases in every shape whose lines are embeddings of `example`, and their length.
/// Also merges the halves of an embedding.
///
/// A case compares with the reference, which the callers have held to the spelt-out answer.
fn in_every_shape<K: Reference>(order: Order, example: &[K], check: impl Fn(&Case<K>, usize)) {
    let wanted = |input: &Embedding<K>| input.keys.len() <= 260 || input.keys.len() == 1025;
    let inputs: Vec<_> = Embedding::all(example).filter(wanted).map(|input| input.keys).collect();
    let inputs: Vec<&[K]> = inputs.iter().map(Vec::as_slice).collect();
    for lines in inputs.chunk_by(|a, b| a.len() == b.len()) {
        let len = lines[0].len();
        let count = (700 / len).clamp(lines.len(), 35);
        let whole = Case::new(lines[len % lines.len()], &Layout::Whole, order, len as u64);
        check(&whole, len);
        whole.check_merge(len / 2);
        for layout in Layout::batches(count, len) {
            check(&Case::new(&layout.tile(count, lines), &layout, order, len as u64), len);
        }
    }
}

pub fn assert_sorts<K: Reference>(order: Order, example: &[K], before: &[K], after: &[K]) {
    for input in Embedding::all(example) {
        let expected = [before, &sorted(&input.other_keys(), order), after].concat();
        assert!(same_bits(&sorted(&input.keys, order), &expected), "{}", input.describe());
        for isa in Isa::available() {
            for method in Method::SERIAL.iter().chain(Method::PARALLEL) {
                let mut keys = input.keys.clone();
                method.run(&mut keys, order, isa);
                assert!(same_bits(&keys, &expected), "{method:?}, {isa}, {}", input.describe());
            }
        }
    }
    in_every_shape(order, example, |case, len| {
        case.check_sort();
        case.check_partition(&[if after.is_empty() {
            before.len() - 1
        } else {
            len - after.len()
        }]);
        case.check_quantiles(&[0.0, 1.0], true);
    });
}

/// Also sorts pairs, whose values must move as the indices say, and takes the top k.
pub fn assert_argsorts<K: Reference>(
    order: Order,
    example: &[K],
    before: &[usize],
    after: &[usize],
) {
    for input in Embedding::all(example) {
        let others = pick(&input.others, &argsorted(&input.other_keys(), order));
        let expected = [pick(&input.example, before), others, pick(&input.example, after)].concat();
        assert!(argsorted(&input.keys, order) == expected, "{}", input.describe());
        for isa in Isa::available() {
            let sorter = Sorter::new().order(order).isa(isa);
            for sorter in [sorter, sorter.parallel()] {
                assert!(sorter.argsort(&input.keys) == expected, "{isa}, {}", input.describe());
            }
        }
    }
    in_every_shape(order, example, |case, len| {
        case.check_argsort();
        case.check_pairs();
        case.check_top_k(2);
        case.check_top_k(len);
    });
}
