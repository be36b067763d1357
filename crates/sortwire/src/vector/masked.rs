//! The loads and stores of part of a [`Vector`], for instruction sets that have no masked ones.

use super::Vector;
use crate::lane::Lane;

#[inline(always)]
pub fn load_over<V: Vector>(vector: V, lanes: &[V::Lane]) -> V {
    if lanes.len() >= V::LANES {
        return V::load(vector.cpu(), lanes);
    }
    let mut vector = [vector];
    if !lanes.is_empty() {
        V::lanes_mut(&mut vector)[..lanes.len()].copy_from_slice(lanes);
    }
    vector[0]
}

#[inline(always)]
pub fn store_first<V: Vector>(vector: V, lanes: &mut [V::Lane]) {
    if lanes.len() >= V::LANES {
        vector.store(lanes);
    } else if !lanes.is_empty() {
        lanes.copy_from_slice(&vector.lanes()[..lanes.len()]);
    }
}

#[inline(always)]
pub fn store_last<V: Vector>(vector: V, count: isize, lanes: &mut [V::Lane]) {
    let (cpu, zero) = (vector.cpu(), V::splat(vector.cpu(), Lane::ZERO));
    V::last_lanes(cpu, count).where_greater(zero, vector, V::load(cpu, lanes)).store(lanes);
}
