//! One party to a race: how to run it on a batch of arrays, and how to check what it did.

use std::hint::black_box;

use rayon::prelude::*;

use crate::keys::Ordinal;

type Run<K> = dyn Fn(&mut [K], usize);
type Check<K> = dyn Fn(&[K], &[K]) -> bool;

/// A named sort or argsort.
pub struct Contender<K> {
    pub name: &'static str,
    /// Works through adjacent arrays of the given length. The loop is inside the box, so that the
    /// call for each array is a direct one.
    pub run: Box<Run<K>>,
    /// Whether the result is right, given one array as it was before the run and as it is after.
    pub check: Box<Check<K>>,
}

impl<K: Ordinal> Contender<K> {
    pub fn sort(name: &'static str, sort: impl Fn(&mut [K]) + 'static) -> Self {
        Self {
            name,
            run: Box::new(move |batch, len| batch.chunks_exact_mut(len).for_each(&sort)),
            check: Box::new(|before, after| {
                after.is_sorted() && fingerprint(before) == fingerprint(after)
            }),
        }
    }

    /// Sorts the arrays of a batch on all threads at once, each on one thread.
    pub fn sort_each_in_parallel(name: &'static str, sort: fn(&mut [K])) -> Self {
        let run = move |batch: &mut [K], len| {
            batch.par_chunks_exact_mut(len).with_max_len(1).for_each(sort)
        };
        Self { run: Box::new(run), ..Self::sort(name, sort) }
    }

    /// The timed calls drop their indices, because keeping a batch of them would time the
    /// allocator. The check makes the same call again.
    pub fn argsort(
        name: &'static str,
        argsort: impl Fn(&[K]) -> Vec<usize> + Copy + 'static,
    ) -> Self {
        Self {
            name,
            run: Box::new(move |batch, len| {
                batch.chunks_exact(len).for_each(|keys| drop(black_box(argsort(keys))));
            }),
            check: Box::new(move |keys, _| is_stable_order(keys, &argsort(keys))),
        }
    }
}

/// A hash that ignores order, so that a permutation is recognised without a reference sort.
fn fingerprint<K: Ordinal>(keys: &[K]) -> u64 {
    let scramble = |key: &K| fastrand::Rng::with_seed(key.ordinal()).u64(..);
    keys.iter().map(scramble).fold(0, u64::wrapping_add)
}

fn is_stable_order<K: Ordinal>(keys: &[K], indices: &[usize]) -> bool {
    // Strictly ascending pairs cannot repeat an index, so this proves a permutation too.
    indices.len() == keys.len()
        && indices.iter().map(|&index| (keys[index], index)).is_sorted_by(|a, b| a < b)
}
