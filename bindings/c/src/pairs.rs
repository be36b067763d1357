//! Sorts pairs whose values have a size that is only known at run time.

use std::mem::MaybeUninit;

use sortwire::Key;
use sortwire_host::Failure;

use crate::plan::{Plan, Shape};
use crate::status::Outcome;

/// A byte of a value, which may be a struct's padding.
pub type Byte = MaybeUninit<u8>;

/// `values` has `size` bytes for each key.
pub fn sort<K: Key>(keys: &mut [K], values: &mut [Byte], size: usize, plan: Plan<'_>) -> Outcome {
    // The library's gather is unchecked, and relies on the offsets that it saw first. So it gets a
    // copy, which no other thread can reach.
    let (narrow, wide);
    let plan = plan.with_shape(match plan.shape {
        Shape::Segments32(offsets) => {
            narrow = try_collect(offsets.iter().copied())?;
            Shape::Segments32(&narrow)
        }
        Shape::Segments64(offsets) => {
            wide = try_collect(offsets.iter().copied())?;
            Shape::Segments64(&wide)
        }
        shape => shape,
    });
    match size {
        1 => sort_sized::<K, 1>(keys, values, &plan),
        2 => sort_sized::<K, 2>(keys, values, &plan),
        4 => sort_sized::<K, 4>(keys, values, &plan),
        8 => sort_sized::<K, 8>(keys, values, &plan),
        16 => sort_sized::<K, 16>(keys, values, &plan),
        _ => sort_any_size(keys, values, size, &plan),
    }
}

fn sort_sized<K: Key, const SIZE: usize>(
    keys: &mut [K],
    values: &mut [Byte],
    plan: &Plan<'_>,
) -> Outcome {
    plan.run(|workers| plan.sorter(workers).sort_pairs(keys, values.as_chunks_mut::<SIZE>().0))
}

/// Sorts each value's place in its stead, and then fetches the values from a copy.
fn sort_any_size<K: Key>(
    keys: &mut [K],
    values: &mut [Byte],
    size: usize,
    plan: &Plan<'_>,
) -> Outcome {
    let mut places = try_collect(0..keys.len())?;
    let unsorted = try_collect(values.iter().copied())?;
    let outcome = plan.run(|workers| plan.sorter(workers).sort_pairs(keys, &mut places));
    // A sort that fails may have finished some lines, whose values must still follow their keys.
    for (value, place) in values.chunks_exact_mut(size).zip(places) {
        value.copy_from_slice(&unsorted[place * size..][..size]);
    }
    outcome
}

/// `collect` would abort if memory ran out.
fn try_collect<T>(items: impl ExactSizeIterator<Item = T>) -> Outcome<Vec<T>> {
    let mut all = Vec::new();
    all.try_reserve_exact(items.len()).map_err(|_| Failure::OutOfMemory)?;
    all.extend(items);
    Ok(all)
}
