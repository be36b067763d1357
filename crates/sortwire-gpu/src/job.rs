//! What to do: an operation, a key type, a shape and a direction.

use std::fmt;

use crate::Error;

/// What is done to each line of keys. Values and indices are `u32`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operation {
    /// Sorts the keys in place.
    Sort,
    /// Sorts the keys in place, and a value with each. Ties keep their order.
    Pairs,
    /// [`Pairs`](Self::Pairs) with less work, where ties may fall in any order.
    UnstablePairs,
    /// Writes the indices that sort the keys, counted from the start of their line. Ties keep their
    /// order.
    Argsort,
    /// Writes the first `k` indices of an argsort, and their keys. It descends unless told otherwise.
    TopK(usize),
}

impl Operation {
    pub(crate) fn is_stable(self) -> bool {
        !matches!(self, Self::Sort | Self::UnstablePairs)
    }

    /// The 32-bit words that travel through a network for each key.
    pub(crate) fn words(self) -> u32 {
        if self == Self::Sort { 1 } else { 2 }
    }
}

/// The type of the keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "they are Rust's types")]
pub enum KeyType {
    U32,
    I32,
    F32,
}

/// How the keys fall into lines. With a count, its first number is the capacity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    /// One line of so many keys.
    Whole(usize),
    /// Lines that lie one after the other.
    Rows {
        /// The number of lines.
        rows: usize,
        /// The keys in each.
        width: usize,
    },
}

/// All that a [`Plan`](crate::Plan) is made for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Job {
    pub(crate) operation: Operation,
    pub(crate) key_type: KeyType,
    pub(crate) shape: Shape,
    pub(crate) descending: bool,
    pub(crate) counted: bool,
}

impl Job {
    /// The most keys in a job. It keeps all index arithmetic within 32 bits.
    pub const MAX_KEYS: usize = 1 << 30;

    /// A job that puts the smallest keys first or, for top-k, the largest.
    pub fn new(operation: Operation, key_type: KeyType, shape: Shape) -> Self {
        let descending = matches!(operation, Operation::TopK(_));
        Self { operation, key_type, shape, descending, counted: false }
    }

    /// Puts the smallest keys first.
    #[must_use]
    pub fn ascending(self) -> Self {
        Self { descending: false, ..self }
    }

    /// Puts the largest keys first. NaNs still go last.
    #[must_use]
    pub fn descending(self) -> Self {
        Self { descending: true, ..self }
    }

    /// Reads from a buffer on the GPU how many keys of a whole array, or how many rows, are in use.
    /// The rest are not touched. A count above the capacity is taken as the capacity, and left as
    /// it is in its buffer.
    #[must_use]
    pub fn counted(self) -> Self {
        Self { counted: true, ..self }
    }

    pub(crate) fn check(self) -> Result<(), Error> {
        let (rows, width) = match self.shape {
            Shape::Whole(len) => (1, len),
            Shape::Rows { rows, width } => (rows, width),
        };
        if rows.max(1).saturating_mul(width.max(1)) > Self::MAX_KEYS {
            return Err(Error::TooManyKeys(self.shape));
        }
        match self.operation {
            Operation::TopK(k) if k > width => Err(Error::TopK { k, len: width }),
            _ => Ok(()),
        }
    }

    pub(crate) fn is_whole(self) -> bool {
        matches!(self.shape, Shape::Whole(_))
    }

    // A checked job's sizes fit 32 bits.

    pub(crate) fn rows(self) -> u32 {
        match self.shape {
            Shape::Whole(_) => 1,
            Shape::Rows { rows, .. } => rows as u32,
        }
    }

    pub(crate) fn width(self) -> u32 {
        let (Shape::Whole(width) | Shape::Rows { width, .. }) = self.shape;
        width as u32
    }

    /// The largest count.
    pub(crate) fn capacity(self) -> u32 {
        if self.is_whole() { self.width() } else { self.rows() }
    }

    /// How many keys of each line are wanted.
    pub(crate) fn wanted(self) -> u32 {
        match self.operation {
            Operation::TopK(k) => k as u32,
            _ => self.width(),
        }
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Whole(len) => write!(f, "{len} keys"),
            Self::Rows { rows, width } => write!(f, "{rows} rows of {width} keys"),
        }
    }
}

impl fmt::Display for Job {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.operation {
            Operation::Sort => write!(f, "sort"),
            Operation::Pairs => write!(f, "stable pair sort"),
            Operation::UnstablePairs => write!(f, "unstable pair sort"),
            Operation::Argsort => write!(f, "argsort"),
            Operation::TopK(k) => write!(f, "top {k}"),
        }?;
        let key_type = match self.key_type {
            KeyType::U32 => "u32",
            KeyType::I32 => "i32",
            KeyType::F32 => "f32",
        };
        let most = if self.counted { "up to " } else { "" };
        let first = if self.descending { "largest" } else { "smallest" };
        write!(f, " of {most}{}, {key_type}, {first} first", self.shape)
    }
}
