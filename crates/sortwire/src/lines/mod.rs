//! Lines that lie one after another in a slice, and their sort.

mod segments;
mod sorter;

use core::ops::Range;

pub use sorter::LineSorter;

/// Checked offsets: none is negative, and none is less than the one before it.
#[derive(Clone, Copy, Debug)]
pub enum Offsets<'a> {
    Narrow(&'a [u32]),
    Wide(&'a [u64]),
}

impl Offsets<'_> {
    #[inline]
    pub fn len(self) -> usize {
        match self {
            Self::Narrow(offsets) => offsets.len(),
            Self::Wide(offsets) => offsets.len(),
        }
    }

    #[inline]
    pub fn at(self, index: usize) -> usize {
        match self {
            Self::Narrow(offsets) => offsets[index] as usize,
            Self::Wide(offsets) => offsets[index] as usize,
        }
    }

    #[inline]
    fn slice(self, range: Range<usize>) -> Self {
        match self {
            Self::Narrow(offsets) => Self::Narrow(&offsets[range]),
            Self::Wide(offsets) => Self::Wide(&offsets[range]),
        }
    }
}

/// How a slice divides into lines, with no key left over.
#[derive(Clone, Copy)]
pub enum Lines<'a> {
    Rows {
        count: usize,
        width: usize,
    },
    /// The first offset stands for the start of the slice.
    Segments(Offsets<'a>),
}

impl Lines<'_> {
    #[inline]
    pub fn one(len: usize) -> Self {
        Self::Rows { count: 1, width: len }
    }

    #[inline]
    pub fn count(self) -> usize {
        match self {
            Self::Rows { count, .. } => count,
            Self::Segments(offsets) => offsets.len() - 1,
        }
    }

    /// The number of keys before `line`.
    #[inline]
    pub fn start(self, line: usize) -> usize {
        match self {
            Self::Rows { width, .. } => line * width,
            Self::Segments(offsets) => offsets.at(line) - offsets.at(0),
        }
    }

    #[inline]
    pub fn keys(self) -> usize {
        self.start(self.count())
    }

    #[inline]
    pub fn at(self, line: usize) -> Range<usize> {
        self.start(line)..self.start(line + 1)
    }

    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Range<usize>> {
        let mut end = 0;
        (0..self.count()).map(move |line| core::mem::replace(&mut end, self.start(line + 1))..end)
    }

    #[inline]
    pub fn longest(self) -> usize {
        match self {
            Self::Rows { width, .. } => width,
            Self::Segments(_) => self.iter().map(|line| line.len()).max().unwrap_or(0),
        }
    }

    /// The number and the length of the first line that has fewer than `len` keys.
    #[inline]
    pub fn find_shorter(self, len: usize) -> Option<(usize, usize)> {
        match self {
            Self::Rows { width, .. } => (width < len).then_some((0, width)),
            Self::Segments(_) => {
                self.iter().map(|line| line.len()).enumerate().find(|&(_, found)| found < len)
            }
        }
    }

    /// Divides the lines into those of more than `len` keys, one by one, and the stretches between
    /// them. Each part comes with the range of its keys, and whether it is such a long line.
    pub fn around_longer(self, len: usize) -> impl Iterator<Item = (Self, Range<usize>, bool)> {
        let (mut rest, mut end) = (self, 0);
        core::iter::from_fn(move || {
            let short = match rest {
                _ if rest.count() == 0 => return None,
                Self::Rows { count, width } => count * usize::from(width <= len),
                Self::Segments(_) => rest.iter().take_while(|line| line.len() <= len).count(),
            };
            let part;
            (part, rest) = rest.split_at(short.max(1));
            end += part.keys();
            Some((part, end - part.keys()..end, short == 0))
        })
    }

    #[inline]
    pub fn split_at(self, line: usize) -> (Self, Self) {
        match self {
            Self::Rows { count, width } => {
                (Self::Rows { count: line, width }, Self::Rows { count: count - line, width })
            }
            Self::Segments(offsets) => (
                Self::Segments(offsets.slice(0..line + 1)),
                Self::Segments(offsets.slice(line..offsets.len())),
            ),
        }
    }
}
