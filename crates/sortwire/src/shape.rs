//! How a slice divides into lines, as the caller states it.

use bytemuck::Pod;

use crate::batch::Layout;
use crate::error::Error;
use crate::lines::{Lines, Offsets};

/// The shape of a [`Sorter`](crate::Sorter) that takes the whole slice as one line.
#[derive(Clone, Copy, Debug)]
pub struct Whole;

/// The shape of a [`Sorter`](crate::Sorter) that works on rows, columns or segments.
#[derive(Clone, Copy, Debug)]
pub struct Shape<'a>(pub(crate) Form<'a>);

#[derive(Clone, Copy, Debug)]
pub enum Form<'a> {
    Rows(usize),
    Columns(usize),
    Axis { dimensions: &'a [usize], axis: usize },
    Segments { offsets: Offsets<'a>, signed: bool },
}

/// [`Whole`] or [`Shape`].
pub trait AnyShape: Sealed {}

pub trait Sealed {
    /// Checks the shape against a slice of `len` keys.
    fn layout(&self, len: usize) -> Result<Layout<'_>, Error>;
}

impl AnyShape for Whole {}

impl Sealed for Whole {
    #[inline]
    fn layout(&self, len: usize) -> Result<Layout<'_>, Error> {
        Ok(Layout::whole(len))
    }
}

impl AnyShape for Shape<'_> {}

impl Sealed for Shape<'_> {
    fn layout(&self, len: usize) -> Result<Layout<'_>, Error> {
        match self.0 {
            Form::Rows(width) => Ok(Layout::of_axis(row_count(width, len)?, width, 1)),
            Form::Columns(width) => Ok(Layout::of_axis(1, row_count(width, len)?, width)),
            Form::Axis { dimensions, axis } => of_axis(dimensions, axis, len),
            Form::Segments { offsets, signed } => of_segments(offsets, signed, len),
        }
    }
}

fn row_count(width: usize, len: usize) -> Result<usize, Error> {
    if len.is_multiple_of(width) {
        Ok(len / width.max(1))
    } else {
        Err(Error::Width { width, len })
    }
}

fn of_axis(dimensions: &[usize], axis: usize, len: usize) -> Result<Layout<'static>, Error> {
    if axis >= dimensions.len() {
        return Err(Error::Axis { axis, dimensions: dimensions.len() });
    }
    let product = |dimensions: &[usize]| dimensions.iter().product();
    // A zero must not hide an overflow, since the number of lines leaves one dimension out.
    let all = dimensions.iter().try_fold(1_usize, |all, &size| all.checked_mul(size.max(1)));
    let all = all.map(|_| product(dimensions));
    if all != Some(len) {
        return Err(Error::Dimensions { product: all, len });
    }
    let (outer, inner) = (product(&dimensions[..axis]), product(&dimensions[axis + 1..]));
    Ok(Layout::of_axis(outer, dimensions[axis], inner))
}

fn of_segments(offsets: Offsets<'_>, signed: bool, len: usize) -> Result<Layout<'_>, Error> {
    match (offsets, signed) {
        (Offsets::Narrow(offsets), false) => check_offsets(offsets, len),
        (Offsets::Narrow(offsets), true) => {
            check_offsets::<i32>(bytemuck::cast_slice(offsets), len)
        }
        (Offsets::Wide(offsets), false) => check_offsets(offsets, len),
        (Offsets::Wide(offsets), true) => check_offsets::<i64>(bytemuck::cast_slice(offsets), len),
    }?;
    // Arrow lets an array of no segments have no offsets at all.
    Ok(if offsets.len() == 0 {
        Layout::of_axis(0, 0, 1)
    } else {
        Layout { start: offsets.at(0), lines: Lines::Segments(offsets), columns: 1 }
    })
}

fn check_offsets<O: Copy + Ord + Into<i128>>(offsets: &[O], len: usize) -> Result<(), Error> {
    let is_outside = |&offset: &O| !(0..=len as i128).contains(&offset.into());
    if offsets.is_sorted() && !offsets.first().into_iter().chain(offsets.last()).any(is_outside) {
        return Ok(());
    }
    Err(match offsets.iter().position(is_outside) {
        Some(index) => Error::OffsetOutOfRange { index, offset: offsets[index].into(), len },
        None => {
            let in_order = offsets.windows(2).take_while(|pair| pair[0] <= pair[1]).count();
            Error::OffsetDecreases { index: in_order + 1 }
        }
    })
}

/// An integer that can mark where a segment starts: `i32`, `u32`, `i64`, `u64` or `usize`.
pub trait Offset: Pod + Integer {}

pub trait Integer {
    const SIGNED: bool;
}

macro_rules! offsets {
    ($($offset:ty),*) => {$(
        impl Offset for $offset {}

        impl Integer for $offset {
            const SIGNED: bool = Self::MIN != 0;
        }
    )*};
}

offsets!(i32, u32, i64, u64, usize);

impl<'a> Form<'a> {
    pub fn segments<O: Offset>(offsets: &'a [O]) -> Self {
        let offsets = match size_of::<O>() {
            4 => Offsets::Narrow(bytemuck::cast_slice(offsets)),
            _ => Offsets::Wide(bytemuck::cast_slice(offsets)),
        };
        Self::Segments { offsets, signed: O::SIGNED }
    }
}
