//! Applies one operation to vectors in place.
//!
//! Each `step` becomes a function of its own, which is optimised once and then inlined as two or
//! three instructions. Expanding it afresh at each of its thousands of uses slows the build.

use core::cell::Cell;

use super::{Vector, kernel};
use crate::unroll::unroll;

/// Replaces each vector with `step(vector)`.
#[inline(always)]
pub fn step_all<V: Vector, const N: usize, const K: usize>(
    vectors: &mut [[V; N]; K],
    step: impl Fn(V) -> V + Copy,
) {
    #[inline(always)]
    fn step_one<V: Vector>(vector: &mut V, step: impl Fn(V) -> V + Copy) {
        kernel!(V, vector.cpu(), *vector = step(*vector));
    }
    unroll!(K, |k| unroll!(N, |i| step_one(&mut vectors[k][i], step)));
}

/// Replaces `a` and `b` with `step(a, b)`.
#[inline(always)]
pub fn step_pair<V: Vector>(a: &Cell<V>, b: &Cell<V>, step: impl Fn(V, V) -> (V, V) + Copy) {
    kernel!(V, a.get().cpu(), {
        let (first, second) = step(a.get(), b.get());
        a.set(first);
        b.set(second);
    });
}

/// `vectors` as cells, so that any two can be borrowed together.
#[inline(always)]
pub fn cells<V>(vectors: &mut [V]) -> &[Cell<V>] {
    Cell::from_mut(vectors).as_slice_of_cells()
}
