//! Each operation once, for any key type. [`exports`](crate::exports) says what they do.
//!
//! # Safety
//!
//! These functions have one contract, which is the header's: each pointer that the checks do not
//! refuse is good for as many items as the header says, until the call returns. Each function takes
//! all its slices from one [`Arrays`], so no mutable one overlaps another.

#![allow(unsafe_code, reason = "takes C's pointers")]

use std::ffi::c_void;
use std::num::NonZero;

use sortwire::Key;

use crate::arrays::Arrays;
use crate::options::Options;
use crate::plan::{Kind, Plan, Shape};
use crate::status::{Outcome, Status};
use crate::{job, pairs};

#[inline]
pub unsafe fn sort<K: Key>(keys: *mut K, n: usize) -> Outcome {
    // SAFETY: the contract above.
    let keys = unsafe { Arrays::default().write("keys", keys, n)? };
    job::run(n, NonZero::<usize>::MIN, |_| {
        sortwire::sort(keys);
        Ok(())
    })
}

pub unsafe fn sort_with<K: Key>(keys: *mut K, n: usize, options: *const Options) -> Outcome {
    let mut arrays = Arrays::default();
    // SAFETY: the contract above.
    let (plan, keys) = unsafe {
        (Plan::new(options, Kind::Ordering, n, &mut arrays)?, arrays.write("keys", keys, n)?)
    };
    plan.run(|workers| match plan.shape {
        // This way has less to set up, which shows in a short sort.
        Shape::Whole(_) => {
            plan.shapeless_sorter(workers).sort(keys);
            Ok(())
        }
        _ => plan.sorter(workers).sort(keys),
    })
}

#[inline]
pub unsafe fn oblivious_sort<K: Key>(keys: *mut K, n: usize) -> Outcome {
    // SAFETY: the contract above.
    let keys = unsafe { Arrays::default().write("keys", keys, n)? };
    job::run(n, NonZero::<usize>::MIN, |_| {
        sortwire::oblivious::sort(keys);
        Ok(())
    })
}

pub unsafe fn oblivious_sort_with<K: Key>(
    keys: *mut K,
    n: usize,
    options: *const Options,
) -> Outcome {
    let mut arrays = Arrays::default();
    // SAFETY: the contract above.
    let (plan, keys) = unsafe {
        (Plan::new(options, Kind::OneLine, n, &mut arrays)?, arrays.write("keys", keys, n)?)
    };
    plan.run(|workers| {
        plan.oblivious_sorter(workers).sort(keys);
        Ok(())
    })
}

pub unsafe fn argsort<K: Key>(
    keys: *const K,
    n: usize,
    indices: *mut usize,
    options: *const Options,
) -> Outcome {
    let mut arrays = Arrays::default();
    // SAFETY: the contract above.
    let (plan, keys, indices) = unsafe {
        let plan = Plan::new(options, Kind::Ordering, n, &mut arrays)?;
        (plan, arrays.read("keys", keys, n)?, arrays.write("indices", indices, n)?)
    };
    plan.run(|workers| plan.sorter(workers).argsort_into(keys, indices))
}

pub unsafe fn sort_pairs<K: Key>(
    keys: *mut K,
    n: usize,
    values: *mut c_void,
    value_size: usize,
    options: *const Options,
) -> Outcome {
    if value_size == 0 {
        return Err(Status::ErrorSize.because("`value_size` is 0"));
    }
    let (mut arrays, bytes) = (Arrays::default(), n.saturating_mul(value_size));
    // SAFETY: the contract above.
    let (plan, keys, values) = unsafe {
        let plan = Plan::new(options, Kind::Ordering, n, &mut arrays)?;
        (plan, arrays.write("keys", keys, n)?, arrays.write("values", values.cast(), bytes)?)
    };
    pairs::sort(keys, values, value_size, plan)
}

pub unsafe fn top_k<K: Key>(
    keys: *const K,
    n: usize,
    k: usize,
    values: *mut K,
    indices: *mut usize,
    options: *const Options,
) -> Outcome {
    let mut arrays = Arrays::default();
    // SAFETY: the contract above.
    let (plan, keys, values, indices) = unsafe {
        let plan = Plan::new(options, Kind::Ordering, n, &mut arrays)?;
        let keys = arrays.read("keys", keys, n)?;
        // More results than keys mean that `k` is too large. The library says so before it looks
        // at the results, whose true size is then unknown, so it is given none.
        let len = Some(plan.result_len(k)?).filter(|&len| len <= n).unwrap_or(0);
        (plan, keys, arrays.write("values", values, len)?, arrays.write("indices", indices, len)?)
    };
    plan.run(|workers| plan.sorter(workers).top_k_into(keys, k, values, indices))
}

pub unsafe fn select_nth<K: Key>(
    keys: *mut K,
    n: usize,
    nth: usize,
    options: *const Options,
) -> Outcome {
    let mut arrays = Arrays::default();
    // SAFETY: the contract above.
    let (plan, keys) = unsafe {
        (Plan::new(options, Kind::Ordering, n, &mut arrays)?, arrays.write("keys", keys, n)?)
    };
    plan.run(|workers| plan.sorter(workers).select_nth(keys, nth))
}

pub unsafe fn median<K: Key>(
    keys: *const K,
    n: usize,
    results: *mut K::Real,
    options: *const Options,
) -> Outcome {
    // SAFETY: the contract above, and there is one quantile.
    unsafe { quantiles(keys, n, &0.5, 1, results, options) }
}

pub unsafe fn quantiles<K: Key>(
    keys: *const K,
    n: usize,
    quantiles: *const f64,
    count: usize,
    results: *mut K::Real,
    options: *const Options,
) -> Outcome {
    let mut arrays = Arrays::default();
    // SAFETY: the contract above.
    let (plan, keys, quantiles, results) = unsafe {
        let plan = Plan::new(options, Kind::Quantile, n, &mut arrays)?;
        let keys = arrays.read("keys", keys, n)?;
        let quantiles = arrays.read("quantiles", quantiles, count)?;
        (plan, keys, quantiles, arrays.write("results", results, plan.result_len(count)?)?)
    };
    plan.run(|workers| plan.sorter(workers).quantiles_into(keys, quantiles, results))
}

pub unsafe fn merge<K: Key>(
    a: *const K,
    a_len: usize,
    b: *const K,
    b_len: usize,
    merged: *mut K,
    options: *const Options,
) -> Outcome {
    let (mut arrays, n) = (Arrays::default(), a_len.saturating_add(b_len));
    // SAFETY: the contract above.
    let (plan, a, b, merged) = unsafe {
        let plan = Plan::new(options, Kind::OneLine, n, &mut arrays)?;
        let (a, b) = (arrays.read("a", a, a_len)?, arrays.read("b", b, b_len)?);
        (plan, a, b, arrays.write("merged", merged, n)?)
    };
    plan.run(|workers| plan.shapeless_sorter(workers).merge_into(a, b, merged))
}
