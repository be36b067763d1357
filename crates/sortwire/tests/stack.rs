//! The sorts fit a small stack. As they do not allocate, that bounds their extra memory.
//!
//! This is one test in a program of its own, because glibc may hand a new thread the larger stack
//! of one that has ended.

mod common;

use common::patterns::Pattern;
use common::{Method, ORDERS, Reference, check, check_argsort};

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

/// Counting recurses by halves, and so gets deep only on a very long slice.
fn count_many_bytes() {
    let mut keys = [1_u8, 0].repeat(128 * LONG);
    sortwire::sort(&mut keys);
    assert!(keys.is_sorted());
}

#[test]
fn every_sort_fits_a_small_stack() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(2).stack_size(STACK).build().unwrap();
    pool.install(|| {
        sort_at_every_size::<u8>();
        sort_at_every_size::<i16>();
        sort_at_every_size::<f32>();
        sort_at_every_size::<u64>();
        count_many_bytes();
    });
}
