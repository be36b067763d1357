//! Every operation fits a small stack. For the sorts, which do not allocate, that bounds their
//! extra memory.
//!
//! This is one test in a program of its own, because glibc may hand a new thread the larger stack
//! of one that has ended.

mod common;

use common::case::Case;
use common::layout::Layout;
use common::patterns::Pattern;
use common::{Method, ORDERS, Reference, any_keys, check, check_argsort};
use fastrand::Rng;

/// The promised bound, or without optimisation the smallest default among threads in common use,
/// which is macOS's.
const STACK: usize = if cfg!(unoptimized) { 512 << 10 } else { 128 << 10 };

/// Long enough for deep recursion, and short enough for the build at hand.
const LONG: usize = if cfg!(unoptimized) { 20_001 } else { 1_000_001 };

fn sort_at_every_size<K: Reference>() {
    let short = (0..=9).chain((3..12).flat_map(|bits| [(2 << bits) - 1, (3 << bits) - 1]));
    let inputs = short.map(|len| (len, Pattern::Uniform));
    let long = [Pattern::Uniform, Pattern::Zipf, Pattern::Reversed].map(|pattern| (LONG, pattern));
    for ((len, pattern), seed) in inputs.chain(long).zip(0..) {
        let mut keys = vec![K::zeroed(); len];
        pattern.fill(&mut keys, seed);
        let order = ORDERS[seed as usize % 2];
        check(&keys, order, &[Method::Sort, Method::Parallel], seed);
        // The network takes the same path whatever the pattern.
        if pattern == Pattern::Uniform {
            check(&keys, order, &[Method::Oblivious, Method::ParallelOblivious], seed);
            check_argsort(&keys, order, seed);
        }
    }
}

fn every_operation_in_every_shape<K: Reference>() {
    // A length for each size of kernel, then a batch that the threads halve many times.
    let lengths =
        [2, 3, 7, 13, 31, 63, 127, 255, 511, 2047].map(|len| ((1000 / len).clamp(2, 33), len));
    for ((count, len), seed) in lengths.into_iter().chain([(LONG / 40, 10)]).zip(0..) {
        let order = ORDERS[seed as usize % 2];
        let keys = any_keys::<K>(count * len, 5, &mut Rng::with_seed(seed));
        for layout in Layout::batches(count, len).into_iter().chain([Layout::Whole]) {
            Case::new(&keys, &layout, order, seed).check_all();
        }
        Case::new(&keys, &Layout::Whole, order, seed).check_merge(keys.len() / 3);
    }
}

/// Counting recurses by halves, and so gets deep only on a very long slice.
fn count_many_bytes() {
    let mut keys = [1_u8, 0].repeat(128 * LONG);
    sortwire::sort(&mut keys);
    assert!(keys.is_sorted());
}

#[test]
fn everything_fits_a_small_stack() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(2).stack_size(STACK).build().unwrap();
    pool.install(|| {
        sort_at_every_size::<u8>();
        sort_at_every_size::<i16>();
        sort_at_every_size::<f32>();
        sort_at_every_size::<u64>();
        every_operation_in_every_shape::<u8>();
        every_operation_in_every_shape::<i16>();
        every_operation_in_every_shape::<f32>();
        every_operation_in_every_shape::<u64>();
        count_many_bytes();
    });
}
