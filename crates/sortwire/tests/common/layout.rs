//! The shapes as plain data, and which keys each of their lines holds.

use std::fmt;

use sortwire::{Shape, Sorter};

#[derive(Clone)]
pub enum Layout {
    Whole,
    Rows(usize),
    Columns(usize),
    Axis(Vec<usize>, usize),
    Segments(Vec<usize>),
}

/// One row, column or segment.
#[derive(Clone, Copy, Debug)]
pub struct Line {
    pub start: usize,
    pub step: usize,
    pub len: usize,
}

impl Line {
    /// Where in the slice its key number `index` is.
    pub fn place(self, index: usize) -> usize {
        self.start + index * self.step
    }

    pub fn read<T: Copy>(self, slice: &[T]) -> Vec<T> {
        (0..self.len).map(|index| slice[self.place(index)]).collect()
    }

    pub fn write<T: Copy>(self, slice: &mut [T], items: &[T]) {
        (0..self.len).for_each(|index| slice[self.place(index)] = items[index]);
    }
}

impl Layout {
    /// Segments of these lengths, the first of which begins at `start`.
    pub fn segments(start: usize, lengths: impl IntoIterator<Item = usize>) -> Self {
        let mut offsets = vec![start];
        lengths.into_iter().for_each(|len| offsets.push(offsets[offsets.len() - 1] + len));
        Self::Segments(offsets)
    }

    /// Each kind of shape that holds `count` lines of `len` keys. Neither may be zero.
    pub fn batches(count: usize, len: usize) -> [Self; 3] {
        [Self::Rows(len), Self::Columns(count), Self::segments(0, vec![len; count])]
    }

    /// The lines of a slice of `len` keys, in the order in which results are returned.
    pub fn lines(&self, len: usize) -> Vec<Line> {
        let (slabs, len, step) = match self {
            Self::Whole => (1, len, 1),
            Self::Rows(width) => (len / width.max(&1), *width, 1),
            Self::Columns(width) => (1, len / width.max(&1), *width),
            Self::Axis(dims, axis) => {
                (dims[..*axis].iter().product(), dims[*axis], dims[axis + 1..].iter().product())
            }
            Self::Segments(offsets) => {
                let line =
                    |ends: &[usize]| Line { start: ends[0], step: 1, len: ends[1] - ends[0] };
                return offsets.windows(2).map(line).collect();
            }
        };
        let start = |line: usize| line / step * len * step + line % step;
        (0..slabs * step).map(|line| Line { start: start(line), step, len }).collect()
    }

    /// `count` lines, which take their keys from `lines` in turn. All have the same length.
    pub fn tile<T: Copy>(&self, count: usize, lines: &[&[T]]) -> Vec<T> {
        let mut slice = lines[0].repeat(count);
        for (line, items) in self.lines(slice.len()).into_iter().zip(lines.iter().cycle()) {
            line.write(&mut slice, items);
        }
        slice
    }

    /// `sorter` with this shape, unless that is the whole slice, which has a type of its own.
    pub fn apply(&self, sorter: Sorter) -> Option<Sorter<Shape<'_>>> {
        match self {
            Self::Whole => None,
            Self::Rows(width) => Some(sorter.rows(*width)),
            Self::Columns(width) => Some(sorter.columns(*width)),
            Self::Axis(dims, axis) => Some(sorter.axis(dims, *axis)),
            Self::Segments(offsets) => Some(sorter.segments(offsets)),
        }
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Whole => write!(f, "the whole slice"),
            Self::Rows(width) => write!(f, "rows({width})"),
            Self::Columns(width) => write!(f, "columns({width})"),
            Self::Axis(dims, axis) => write!(f, "axis({dims:?}, {axis})"),
            Self::Segments(offsets) => {
                write!(f, "{} offsets from {:?}", offsets.len(), &offsets[..offsets.len().min(12)])
            }
        }
    }
}

/// Calls a method of `$sorter` with the shape `$layout`, and returns its `Result`. `infallible`
/// is for the methods that return no `Result` on the whole slice.
macro_rules! shaped {
    ($layout:expr, $sorter:expr, infallible $method:ident $arguments:tt) => {
        match $layout.apply($sorter) {
            Some(sorter) => sorter.$method $arguments,
            None => Ok($sorter.$method $arguments),
        }
    };
    ($layout:expr, $sorter:expr, $method:ident $arguments:tt) => {
        match $layout.apply($sorter) {
            Some(sorter) => sorter.$method $arguments,
            None => $sorter.$method $arguments,
        }
    };
}
pub(crate) use shaped;
