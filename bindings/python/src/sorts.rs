//! The functions that put keys in order.

use pyo3::prelude::*;
use rayon::prelude::*;
use sortwire::{Key, Order};
use sortwire_host::Workers;

use crate::array::{Array, KeyType, read, with_key, write};
use crate::call::{Offsets, Threads};
use crate::strided::blocks::{Block, Outcome};
use crate::strided::{Plan, View};
use crate::ties;

fn order(descending: bool) -> Order {
    if descending { Order::Descending } else { Order::Ascending }
}

/// Divides each of the `views` into lines, in the order that `plan` chooses from them.
#[inline]
fn lines<'a, const N: usize>(
    mut views: [View<'a>; N],
    axis: Option<usize>,
    plan: impl FnOnce(&[View<'a>; N]) -> Plan,
) -> [View<'a>; N] {
    if let Some(axis) = axis {
        views = views.map(|view| view.along(&[axis]));
        let plan = plan(&views);
        views.iter_mut().for_each(|view| plan.arrange(view));
    }
    views
}

/// An output is at least as large as its keys, and a scattered write costs more than a gathered read.
fn as_output([_, out]: &[View<'_>; 2]) -> Plan {
    Plan::following(out)
}

#[pyfunction]
pub fn sort(
    keys: &Array<'_>,
    out: &Array<'_>,
    axis: Option<usize>,
    offsets: Option<Offsets<'_>>,
    descending: bool,
    stable: bool,
    threads: Threads<'_>,
) -> PyResult<()> {
    fn work<K: Key>(block: Block<'_, '_, 2>, stable: Option<KeyType>) -> Outcome {
        let Block { sorter, workers, parts: [mut keys, mut out] } = block;
        let has_ties = |keys: &[K]| {
            stable.is_some_and(|of| ties::may_differ(bytemuck::cast_slice(keys), of, workers))
        };
        if keys.is_slice_apart_from(&out) && !has_ties(keys.read()) {
            return out.write(|out| sorter.sort_into::<K>(keys.read(), out));
        }
        out.update(&keys, |keys| match has_ties(keys) {
            true => sorter.sort_pairs(keys, &mut vec![(); keys.len()]),
            false => sorter.sort(keys),
        })
    }
    let (key_type, order) = (KeyType::of(keys)?, order(descending));
    let from = read(keys, order)?;
    let from = if axis.is_none() && !stable { from.in_any_order() } else { from };
    let views = lines([from, write(out, order)?], axis, as_output);
    threads.run(views, offsets, |sorter| sorter.order(order), &|block| {
        with_key!(key_type, work(block, stable.then_some(key_type)))
    })
}

#[pyfunction]
pub fn partition(
    keys: &Array<'_>,
    out: &Array<'_>,
    axis: Option<usize>,
    places: Vec<usize>,
    descending: bool,
    threads: Threads<'_>,
) -> PyResult<()> {
    fn work<K: Key>(block: Block<'_, '_, 2>, places: &[usize]) -> Outcome {
        let Block { sorter, parts: [keys, mut out], .. } = block;
        out.update(&keys, |keys| sorter.partition::<K>(keys, places))
    }
    let (key_type, order) = (KeyType::of(keys)?, order(descending));
    let views = lines([read(keys, order)?, write(out, order)?], axis, as_output);
    threads.run(views, None, |sorter| sorter.order(order), &|block| {
        with_key!(key_type, work(block, &places))
    })
}

/// With `places`, it is an argpartition.
#[pyfunction]
pub fn argsort(
    keys: &Array<'_>,
    out: &Array<'_>,
    axis: Option<usize>,
    offsets: Option<Offsets<'_>>,
    places: Option<Vec<usize>>,
    descending: bool,
    threads: Threads<'_>,
) -> PyResult<()> {
    fn work<K: Key>(block: Block<'_, '_, 2>, places: Option<&[usize]>) -> Outcome {
        let Block { sorter, parts: [mut keys, mut out], .. } = block;
        out.write(|out| match places {
            Some(places) => sorter.argpartition_into::<K>(keys.read(), places, out),
            None => sorter.argsort_into::<K>(keys.read(), out),
        })
    }
    let (key_type, order) = (KeyType::of(keys)?, order(descending));
    let views = lines([read(keys, order)?, write(out, order)?], axis, as_output);
    threads.run(views, offsets, |sorter| sorter.order(order), &|block| {
        with_key!(key_type, work(block, places.as_deref()))
    })
}

/// The outputs' length along the axis is `k`.
#[pyfunction]
pub fn top_k(
    keys: &Array<'_>,
    values: &Array<'_>,
    indices: &Array<'_>,
    axis: Option<usize>,
    descending: bool,
    threads: Threads<'_>,
) -> PyResult<()> {
    fn work<K: Key>(block: Block<'_, '_, 3>) -> Outcome {
        let Block { sorter, parts: [mut keys, mut values, mut indices], .. } = block;
        let k = values.line_len();
        values.write(|values| {
            indices.write(|indices| sorter.top_k_into::<K>(keys.read(), k, values, indices))
        })
    }
    let (key_type, order) = (KeyType::of(keys)?, order(descending));
    let views = [read(keys, order)?, write(values, order)?, write(indices, order)?];
    let views = lines(views, axis, |[keys, ..]| Plan::following(keys));
    threads
        .run(views, None, |sorter| sorter.order(order), &|block| with_key!(key_type, work(block)))
}

#[pyfunction]
pub fn merge(
    a: &Array<'_>,
    b: &Array<'_>,
    out: &Array<'_>,
    descending: bool,
    threads: Threads<'_>,
) -> PyResult<()> {
    fn work<K: Key>(block: Block<'_, '_, 3>, order: Order) -> Outcome {
        let Block { workers, parts: [mut a, mut b, mut out], .. } = block;
        out.write(|out| workers.sorter().order(order).merge_into::<K>(a.read(), b.read(), out))
    }
    let (key_type, order) = (KeyType::of(out)?, order(descending));
    let views = [read(a, order)?, read(b, order)?, write(out, order)?];
    threads.run(views, None, |sorter| sorter, &|block| with_key!(key_type, work(block, order)))
}

#[pyfunction]
pub fn oblivious_sort(
    keys: &Array<'_>,
    out: &Array<'_>,
    axis: Option<usize>,
    descending: bool,
    threads: Threads<'_>,
) -> PyResult<()> {
    fn work<K: Key>(block: Block<'_, '_, 2>, order: Order) -> Outcome {
        let Block { workers, parts: [keys, mut out], .. } = block;
        let (sorter, len) = (workers.oblivious().order(order), out.line_len().max(1));
        out.update(&keys, |keys: &mut [K]| {
            match workers {
                Workers::One => keys.chunks_mut(len).for_each(|line| sorter.sort(line)),
                Workers::Pool => keys.par_chunks_mut(len).for_each(|line| sorter.sort(line)),
            }
            Ok(())
        })
    }
    let (key_type, order) = (KeyType::of(keys)?, order(descending));
    let views = [read(keys, order)?, write(out, order)?];
    let views = lines(views, axis, |views| as_output(views).in_rows());
    threads.run(views, None, |sorter| sorter, &|block| with_key!(key_type, work(block, order)))
}
