//! Properties of right results. None needs a reference sort.

use crate::keys::Ordinal;

pub fn is_sorted_permutation<K: Ordinal>(before: &[K], after: &[K]) -> bool {
    after.is_sorted() && is_permutation(before, after)
}

pub fn is_permutation<K: Ordinal>(before: &[K], after: &[K]) -> bool {
    fingerprint(before) == fingerprint(after)
}

/// A hash that ignores order.
fn fingerprint<K: Ordinal>(keys: &[K]) -> u64 {
    let scramble = |key: &K| fastrand::Rng::with_seed(key.ordinal()).u64(..);
    keys.iter().map(scramble).fold(0, u64::wrapping_add)
}

pub fn is_stable_order<K: Ordinal>(keys: &[K], indices: &[usize]) -> bool {
    // Strictly ascending pairs cannot repeat an index, so this proves a permutation too.
    indices.len() == keys.len()
        && indices.iter().all(|&index| index < keys.len())
        && indices.iter().map(|&index| (keys[index], index)).is_sorted_by(|a, b| a < b)
}

/// Whether each of `values` is the key that its index names.
pub fn is_gathered<K: Ordinal>(keys: &[K], indices: &[usize], values: &[K]) -> bool {
    indices.iter().map(|&index| keys.get(index)).eq(values.iter().map(Some))
}
