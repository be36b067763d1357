//! The functions that put keys in order.

use numpy::PyUntypedArrayMethods;
use pyo3::prelude::*;
use rayon::prelude::*;
use sortwire::{Key, Order, Sorter};
use sortwire_host::Workers;

use crate::array::{Array, KeyType, or_like, or_new, read, with_key, write};
use crate::call::{Flag, Offsets, Threads};
use crate::strided::blocks::{Block, Outcome};
use crate::strided::{Plan, View};

pyo3::import_exception!(numpy.exceptions, AxisError);

fn order(Flag(descending): Flag) -> Order {
    if descending { Order::Descending } else { Order::Ascending }
}

/// Divides each of the `views` into lines, in the order that `plan` chooses from them.
#[inline]
fn divide<'a, const N: usize>(
    views: &mut [View<'a>; N],
    axis: Option<i32>,
    plan: impl FnOnce(&[View<'a>; N]) -> Plan,
) -> PyResult<()> {
    let (Some(axis), ndim) = (axis, views[0].ndim() as i32) else { return Ok(()) };
    if !(-ndim..ndim).contains(&axis) {
        return Err(AxisError::new_err((axis, ndim)));
    }
    if ndim > 1 {
        views.iter_mut().for_each(|view| view.divide(&[axis.rem_euclid(ndim) as usize]));
        let plan = plan(views);
        views.iter_mut().for_each(|view| plan.arrange(view));
    }
    Ok(())
}

/// The array for `keys` in another order.
fn for_keys<'py>(
    out: Option<Array<'py>>,
    keys: &Array<'py>,
    axis: Option<i32>,
) -> PyResult<Array<'py>> {
    if axis.is_some() { or_like(out, keys) } else { or_new(out, &[keys.len()], keys.dtype()) }
}

/// An output is at least as large as its keys, and a scattered write costs more than a gathered read.
fn as_output([_, out]: &[View<'_>; 2]) -> Plan {
    Plan::following(out)
}

#[pyfunction]
pub fn sort<'py>(
    keys: &Array<'py>,
    out: Option<Array<'py>>,
    axis: Option<i32>,
    offsets: Option<Offsets<'_>>,
    descending: Flag,
    stable: Flag,
    threads: Threads<'py>,
) -> PyResult<Array<'py>> {
    fn work<K: Key>(block: Block<'_, '_, 2>) -> Outcome {
        let Block { sorter, parts: [mut keys, mut out], .. } = block;
        if keys.is_slice_apart_from(&out) {
            out.write(|out| sorter.sort_into::<K>(keys.read(), out))
        } else {
            out.update(&keys, |keys| sorter.sort::<K>(keys))
        }
    }
    let (key_type, order, Flag(stable)) = (KeyType::of(keys)?, order(descending), stable);
    let out = for_keys(out, keys, axis)?;
    let mut views = [read(keys, order)?, write(&out, order)?];
    if axis.is_none() && !stable {
        views[0].allow_any_order();
    }
    divide(&mut views, axis, as_output)?;
    let settings = |sorter: Sorter| if stable { sorter.stable() } else { sorter }.order(order);
    threads.run(views, offsets, settings, &|block| with_key!(key_type, work(block)))?;
    Ok(out)
}

#[pyfunction]
pub fn partition<'py>(
    keys: &Array<'py>,
    out: Option<Array<'py>>,
    axis: Option<i32>,
    places: Vec<usize>,
    descending: Flag,
    threads: Threads<'py>,
) -> PyResult<Array<'py>> {
    fn work<K: Key>(block: Block<'_, '_, 2>, places: &[usize]) -> Outcome {
        let Block { sorter, parts: [keys, mut out], .. } = block;
        out.update(&keys, |keys| sorter.partition::<K>(keys, places))
    }
    let (key_type, order) = (KeyType::of(keys)?, order(descending));
    let out = for_keys(out, keys, axis)?;
    let mut views = [read(keys, order)?, write(&out, order)?];
    divide(&mut views, axis, as_output)?;
    threads.run(views, None, |sorter| sorter.order(order), &|block| {
        with_key!(key_type, work(block, &places))
    })?;
    Ok(out)
}

/// With `places`, it is an argpartition.
#[pyfunction]
pub fn argsort<'py>(
    keys: &Array<'py>,
    out: Option<Array<'py>>,
    axis: Option<i32>,
    offsets: Option<Offsets<'_>>,
    places: Option<Vec<usize>>,
    descending: Flag,
    threads: Threads<'py>,
) -> PyResult<Array<'py>> {
    fn work<K: Key>(block: Block<'_, '_, 2>, places: Option<&[usize]>) -> Outcome {
        let Block { sorter, parts: [mut keys, mut out], .. } = block;
        out.write(|out| match places {
            Some(places) => sorter.argpartition_into::<K>(keys.read(), places, out),
            None => sorter.argsort_into::<K>(keys.read(), out),
        })
    }
    let (key_type, order) = (KeyType::of(keys)?, order(descending));
    let shape = if axis.is_some() { keys.shape() } else { &[keys.len()] };
    let out = or_new(out, shape, numpy::dtype::<isize>(keys.py()))?;
    let mut views = [read(keys, order)?, write(&out, order)?];
    divide(&mut views, axis, as_output)?;
    threads.run(views, offsets, |sorter| sorter.order(order), &|block| {
        with_key!(key_type, work(block, places.as_deref()))
    })?;
    Ok(out)
}

/// The results have this `shape`, whose length along the axis is `k`.
#[pyfunction]
pub fn top_k<'py>(
    keys: &Array<'py>,
    out: (Option<Array<'py>>, Option<Array<'py>>),
    axis: Option<i32>,
    shape: Vec<usize>,
    descending: Flag,
    threads: Threads<'py>,
) -> PyResult<(Array<'py>, Array<'py>)> {
    fn work<K: Key>(block: Block<'_, '_, 3>) -> Outcome {
        let Block { sorter, parts: [mut keys, mut values, mut indices], .. } = block;
        let k = values.line_len();
        values.write(|values| {
            indices.write(|indices| sorter.top_k_into::<K>(keys.read(), k, values, indices))
        })
    }
    let (key_type, order) = (KeyType::of(keys)?, order(descending));
    let values = or_new(out.0, &shape, keys.dtype())?;
    let indices = or_new(out.1, &shape, numpy::dtype::<isize>(keys.py()))?;
    let mut views = [read(keys, order)?, write(&values, order)?, write(&indices, order)?];
    divide(&mut views, axis, |[keys, ..]| Plan::following(keys))?;
    threads.run(views, None, |sorter| sorter.order(order), &|block| {
        with_key!(key_type, work(block))
    })?;
    Ok((values, indices))
}

#[pyfunction]
pub fn merge<'py>(
    a: &Array<'py>,
    b: &Array<'py>,
    out: Option<Array<'py>>,
    descending: Flag,
    threads: Threads<'py>,
) -> PyResult<Array<'py>> {
    fn work<K: Key>(block: Block<'_, '_, 3>, order: Order) -> Outcome {
        let Block { workers, parts: [mut a, mut b, mut out], .. } = block;
        out.write(|out| workers.sorter().order(order).merge_into::<K>(a.read(), b.read(), out))
    }
    let (key_type, order) = (KeyType::of(a)?, order(descending));
    let out = or_new(out, &[a.len() + b.len()], a.dtype())?;
    let views = [read(a, order)?, read(b, order)?, write(&out, order)?];
    threads.run(views, None, |sorter| sorter, &|block| with_key!(key_type, work(block, order)))?;
    Ok(out)
}

#[pyfunction]
pub fn oblivious_sort<'py>(
    keys: &Array<'py>,
    out: Option<Array<'py>>,
    axis: Option<i32>,
    descending: Flag,
    threads: Threads<'py>,
) -> PyResult<Array<'py>> {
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
    let out = for_keys(out, keys, axis)?;
    let mut views = [read(keys, order)?, write(&out, order)?];
    divide(&mut views, axis, |views| as_output(views).in_rows())?;
    threads.run(views, None, |sorter| sorter, &|block| with_key!(key_type, work(block, order)))?;
    Ok(out)
}
