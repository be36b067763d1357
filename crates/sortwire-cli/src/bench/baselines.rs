//! The sorts that a textbook would compare with.

use std::collections::BinaryHeap;
use std::sync::atomic::AtomicI32;
use std::sync::atomic::Ordering::Relaxed;

use rayon::prelude::*;

/// The bitonic network as it is usually first written, with its innermost loop shared among the
/// threads. The length must be a power of two.
pub fn textbook_bitonic(keys: &mut Vec<i32>) {
    let n = keys.len();
    let share = n.div_ceil(rayon::current_num_threads());
    // Relaxed atomics are plain loads and stores that threads may aim at one array.
    let wires: Vec<AtomicI32> = keys.iter().copied().map(AtomicI32::new).collect();
    for k in (1..=n.ilog2()).map(|stage| 1 << stage) {
        for j in (0..usize::ilog2(k)).rev().map(|step| 1 << step) {
            (0..n).into_par_iter().step_by(share).for_each(|start| {
                layer(&wires, start..n.min(start + share), j, k);
            });
        }
    }
    *keys = wires.into_iter().map(AtomicI32::into_inner).collect();
}

fn layer(wires: &[AtomicI32], indices: std::ops::Range<usize>, j: usize, k: usize) {
    for i in indices {
        let partner = i ^ j;
        if partner > i {
            let (a, b) = (wires[i].load(Relaxed), wires[partner].load(Relaxed));
            if if i & k == 0 { a > b } else { a < b } {
                wires[i].store(b, Relaxed);
                wires[partner].store(a, Relaxed);
            }
        }
    }
}

pub fn heapsort(keys: &mut Vec<i32>) {
    *keys = BinaryHeap::from(std::mem::take(keys)).into_sorted_vec();
}
