//! The public builder. This file has its settings, and the others its operations.

mod quantiles;
mod selections;
mod sorts;
mod top_k;

pub use top_k::TopK;

use crate::batch::Layout;
use crate::engine::Machine;
use crate::error::Error;
use crate::isa::{Cpu, Isa};
use crate::key::{Key, KeyMap, Order};
use crate::ops::quantile::{Method, Rules};
use crate::ops::sort::Goal;
use crate::shape::{AnyShape, Form, Offset, Shape, Whole};

/// An operation, a shape and an order, each chosen by itself.
///
/// A shape divides a slice into *lines*: rows, columns or segments. Every operation then works on
/// each line, and returns an [`Error`] if the shape does not fit. With no shape, the whole slice is
/// one line.
///
/// ```
/// use sortwire::Sorter;
///
/// let mut keys = [1, 3, 2, 6, 4, 5];
/// Sorter::new().rows(3).descending().sort(&mut keys)?;
/// assert_eq!(keys, [3, 2, 1, 6, 5, 4]);
/// assert_eq!(Sorter::new().columns(3).median(&keys)?, [4.5, 3.5, 2.5]);
/// assert_eq!(Sorter::new().top_k(&keys, 2)?.indices, [3, 4]);
/// # Ok::<(), sortwire::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Sorter<S = Whole> {
    /// `None` leaves it to the operation.
    order: Option<Order>,
    machine: Machine,
    /// That of a sort.
    goal: Goal<'static>,
    rules: Rules,
    shape: S,
}

/// The settings that the ordinary and the oblivious sorter share.
macro_rules! settings {
    () => {
        /// Works in this direction.
        pub const fn order(mut self, order: Order) -> Self {
            self.order = Some(order);
            self
        }

        /// Puts the smallest key first, and NaNs last.
        pub const fn ascending(self) -> Self {
            self.order(Order::Ascending)
        }

        /// Puts the largest key first. NaNs still come last.
        pub const fn descending(self) -> Self {
            self.order(Order::Descending)
        }

        /// Spreads large jobs over the current rayon pool.
        #[cfg(feature = "rayon")]
        pub const fn parallel(mut self) -> Self {
            self.machine.threads = crate::threads::Threads::POOL;
            self
        }

        /// Uses the widest instruction set of this CPU that is no wider than `cap`, whatever
        /// `SORTWIRE_ISA` says.
        pub fn isa(mut self, cap: Isa) -> Self {
            self.machine.cpu = Some(Cpu::capped(cap));
            self
        }
    };
}

pub(crate) use settings;

impl<S> Sorter<S> {
    settings!();

    /// Has `sort` and `sort_into` leave zeros, and NaNs, in the order that they had. That takes memory for
    /// those of a line, if they differ.
    pub const fn stable(mut self) -> Self {
        self.goal = Goal::Stable;
        self
    }

    /// Leaves NaNs out of medians and quantiles, as `numpy.nanmedian` does. Otherwise one NaN makes
    /// the result for its line NaN.
    pub const fn skip_nan(mut self) -> Self {
        self.rules.skip_nan = true;
        self
    }

    /// Has medians and quantiles take an integer type's largest value for a NaN: a saturated pixel,
    /// say, or a mark for missing data.
    pub const fn max_is_nan(mut self) -> Self {
        self.rules.max_is_nan = true;
        self
    }

    /// Uses this definition of a quantile, and so of a median.
    pub const fn method(mut self, method: Method) -> Self {
        self.rules.method = method;
        self
    }

    /// Finds a quantile's place in `f32` arithmetic, as NumPy does for quantiles of that type.
    #[doc(hidden)]
    pub const fn places_in_f32(mut self) -> Self {
        self.rules.in_f32 = true;
        self
    }

    #[inline(always)]
    fn map<K: Key>(&self) -> KeyMap<K::Lane> {
        KeyMap::new(K::KIND, self.order.unwrap_or_default())
    }
}

impl<S: AnyShape> Sorter<S> {
    /// How many lines the shape makes of `len` keys, if it fits them. That gives the lengths of the
    /// slices for `top_k_into` and `quantiles_into`.
    pub fn line_count(&self, len: usize) -> Result<usize, Error> {
        Ok(self.shape.layout(len)?.lines.count())
    }
}

impl Default for Sorter {
    fn default() -> Self {
        Self::new()
    }
}

impl Sorter {
    /// For a whole slice, on the calling thread, with [`Isa::current`]. It sorts upward.
    pub const fn new() -> Self {
        let rules =
            Rules { method: Method::Linear, skip_nan: false, max_is_nan: false, in_f32: false };
        Self { order: None, machine: Machine::DEFAULT, goal: Goal::Sorted, rules, shape: Whole }
    }

    /// Works on each row of a row-major matrix that is `width` wide.
    pub const fn rows(self, width: usize) -> Sorter<Shape<'static>> {
        self.with(Form::Rows(width))
    }

    /// Works on each column of a row-major matrix that is `width` wide. For a stack of images,
    /// `width` is the size of one.
    pub const fn columns(self, width: usize) -> Sorter<Shape<'static>> {
        self.with(Form::Columns(width))
    }

    /// Works along one axis of a row-major array. For a column-major array, reverse the dimensions
    /// and count the axis from the end.
    pub const fn axis(self, dimensions: &[usize], axis: usize) -> Sorter<Shape<'_>> {
        self.with(Form::Axis { dimensions, axis })
    }

    /// Works on each segment `offsets[i]..offsets[i + 1]`, as Arrow's list arrays mark them.
    ///
    /// The offsets need not start at 0 or end at the slice's length. Keys outside all segments stay
    /// where they are, and an argsort gives them the index 0.
    pub fn segments<O: Offset>(self, offsets: &[O]) -> Sorter<Shape<'_>> {
        self.with(Form::segments(offsets))
    }

    const fn with(self, form: Form<'_>) -> Sorter<Shape<'_>> {
        let Self { order, machine, goal, rules, shape: Whole } = self;
        Sorter { order, machine, goal, rules, shape: Shape(form) }
    }
}

/// The length of a result that has `each` items for each line.
fn result_len<T>(layout: Layout<'_>, each: usize) -> Result<usize, Error> {
    let len = layout.lines.count().checked_mul(each);
    len.filter(|&len| len <= isize::MAX as usize / size_of::<T>().max(1))
        .ok_or(Error::ResultTooLarge)
}

/// Has `write` fill `indices`. The kernels write 64 bits for each, so a smaller `usize` takes a copy.
fn write_indices(indices: &mut [usize], write: impl FnOnce(&mut [i64])) {
    if size_of::<usize>() == size_of::<i64>() {
        write(bytemuck::cast_slice_mut(indices));
    } else {
        let mut wide = vec![0; indices.len()];
        write(&mut wide);
        indices.iter_mut().zip(wide).for_each(|(index, wide)| *index = wide as usize);
    }
}
