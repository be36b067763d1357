//! Checks a call's options, and makes a sorter of them.

#![allow(unsafe_code, reason = "reads the caller's options and offsets")]

use std::num::NonZero;

use sortwire::{Error, Order, Sorter, oblivious};
use sortwire_host::Workers;

use crate::arrays::{Arrays, check_pointer};
use crate::job;
use crate::options::*;
use crate::status::{Failed, Outcome, Status};

/// The kinds of operation, by the options that they can honour.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// An order and a shape.
    Ordering,
    /// An order alone.
    OneLine,
    /// A shape and `skip_nan`.
    Quantile,
}

#[derive(Clone, Copy)]
pub enum Shape<'a> {
    /// With the length, as the one dimension of an array.
    Whole([usize; 1]),
    Rows(usize),
    Columns(usize),
    Segments32(&'a [u32]),
    Segments64(&'a [u64]),
}

/// Checked options for `n` keys. The library checks that the shape fits them.
#[derive(Clone, Copy)]
pub struct Plan<'a> {
    pub shape: Shape<'a>,
    n: usize,
    order: Option<Order>,
    threads: NonZero<usize>,
    skip_nan: bool,
}

impl Plan<'_> {
    /// # Safety
    ///
    /// `options` is null or readable, and its offsets are as [`Arrays::read`] needs them.
    #[inline]
    pub unsafe fn new(
        options: *const Options,
        kind: Kind,
        n: usize,
        arrays: &mut Arrays,
    ) -> Outcome<Self> {
        let options = if options.is_null() {
            Options::DEFAULT
        } else {
            // SAFETY: the caller's promise. As a copy, they cannot change once they are checked.
            unsafe { check_pointer("options", options.cast_mut())?.read() }
        };
        let order = match options.order {
            SORTWIRE_DEFAULT_ORDER => None,
            SORTWIRE_ASCENDING => Some(Order::Ascending),
            SORTWIRE_DESCENDING => Some(Order::Descending),
            other => return Err(unknown("order", other)),
        };
        let shape = match options.shape {
            SORTWIRE_WHOLE => Shape::Whole([n]),
            SORTWIRE_ROWS => Shape::Rows(options.width),
            SORTWIRE_COLUMNS => Shape::Columns(options.width),
            // SAFETY: the caller's promise.
            SORTWIRE_SEGMENTS => unsafe { segments(&options, arrays)? },
            other => return Err(unknown("shape", other)),
        };
        check_all_apply(&options, kind)?;
        if matches!(shape, Shape::Segments32([]) | Shape::Segments64([])) && n > 0 {
            // To do nothing would hide a forgotten field.
            return Err(Status::ErrorShape.because("there are keys, but `offset_count` is 0"));
        }
        let threads = match options.threads {
            SORTWIRE_ALL_CORES => NonZero::<usize>::MAX,
            limit => NonZero::new(limit as usize).unwrap_or(NonZero::<usize>::MIN),
        };
        Ok(Self { shape, n, order, threads, skip_nan: options.skip_nan != 0 })
    }

    /// The same plan for another shape.
    pub fn with_shape(self, shape: Shape<'_>) -> Plan<'_> {
        Plan { shape, ..self }
    }

    /// The length of a result that has `each` items for each line. One that overflows comes out too
    /// large for [`Arrays`].
    pub fn result_len(&self, each: usize) -> Outcome<usize> {
        let mut lines = 0;
        // As a job, because offsets that change while they are checked can cause a panic.
        job::run(self.n, NonZero::<usize>::MIN, |workers| {
            self.sorter(workers).line_count(self.n).map(|count| lines = count)
        })?;
        Ok(lines.saturating_mul(each))
    }

    #[inline]
    pub fn run(&self, work: impl FnOnce(Workers) -> Result<(), Error> + Send) -> Outcome {
        job::run(self.n, self.threads, work)
    }

    /// A sorter with all the options.
    #[inline]
    pub fn sorter(&self, workers: Workers) -> Sorter<sortwire::Shape<'_>> {
        let sorter = self.shapeless_sorter(workers);
        match &self.shape {
            Shape::Whole(dimensions) => sorter.axis(dimensions, 0),
            Shape::Rows(width) => sorter.rows(*width),
            Shape::Columns(width) => sorter.columns(*width),
            Shape::Segments32(offsets) => sorter.segments(offsets),
            Shape::Segments64(offsets) => sorter.segments(offsets),
        }
    }

    #[inline]
    pub fn shapeless_sorter(&self, workers: Workers) -> Sorter {
        let sorter = if self.skip_nan { workers.sorter().skip_nan() } else { workers.sorter() };
        self.order.map_or(sorter, |order| sorter.order(order))
    }

    #[inline]
    pub fn oblivious_sorter(&self, workers: Workers) -> oblivious::Sorter {
        workers.oblivious().order(self.order.unwrap_or_default())
    }
}

/// The segments at whichever offsets are set.
///
/// # Safety
///
/// Those are as [`Arrays::read`] needs them.
unsafe fn segments<'a>(options: &Options, arrays: &mut Arrays) -> Outcome<Shape<'a>> {
    let Options { offsets, offsets32, offsets64, offset_count: count, .. } = *options;
    if offsets_set(options) > 1 {
        let cause = "more than one of `offsets`, `offsets32` and `offsets64` is set";
        return Err(Status::ErrorOption.because(cause));
    }
    // SAFETY: the caller's promise, and each cast keeps the width.
    unsafe {
        if !offsets32.is_null() {
            arrays.read("offsets32", offsets32.cast(), count).map(Shape::Segments32)
        } else if !offsets64.is_null() {
            arrays.read("offsets64", offsets64.cast(), count).map(Shape::Segments64)
        } else if usize::BITS == 32 {
            arrays.read("offsets", offsets.cast(), count).map(Shape::Segments32)
        } else {
            arrays.read("offsets", offsets.cast(), count).map(Shape::Segments64)
        }
    }
}

/// How many of the pointers to offsets are not null.
fn offsets_set(options: &Options) -> usize {
    let pointers = [options.offsets.addr(), options.offsets32.addr(), options.offsets64.addr()];
    pointers.into_iter().filter(|&address| address != 0).count()
}

/// Refuses an option that would have no effect.
fn check_all_apply(options: &Options, kind: Kind) -> Outcome {
    let is_matrix = matches!(options.shape, SORTWIRE_ROWS | SORTWIRE_COLUMNS);
    let has_offsets = offsets_set(options) != 0 || options.offset_count != 0;
    let cause = if options.width != 0 && !is_matrix {
        "`width` is set, but `shape` is not rows or columns"
    } else if has_offsets && options.shape != SORTWIRE_SEGMENTS {
        "offsets or `offset_count` are set, but `shape` is not segments"
    } else if options.shape != SORTWIRE_WHOLE && kind == Kind::OneLine {
        "the oblivious sort and merge take no `shape`"
    } else if options.order != SORTWIRE_DEFAULT_ORDER && kind == Kind::Quantile {
        "medians and quantiles take no `order`"
    } else if options.skip_nan != 0 && kind != Kind::Quantile {
        "`skip_nan` is only for medians and quantiles"
    } else {
        return Ok(());
    };
    Err(Status::ErrorOption.because(cause))
}

#[cold]
fn unknown(name: &str, value: u32) -> Failed {
    Status::ErrorOption.because(format_args!("{value} is not a value of `{name}`"))
}
