use core::fmt;

/// Why a call was refused. Nothing has been changed.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant describes its fields")]
pub enum Error {
    /// `len` keys are not a whole number of rows of `width`.
    Width { width: usize, len: usize },
    /// An array of the given dimensions holds `product` keys, and not `len`. `None` if the product
    /// of those that are not zero overflows.
    Dimensions { product: Option<usize>, len: usize },
    /// An array with so many `dimensions` has no such `axis`.
    Axis { axis: usize, dimensions: usize },
    /// Offset number `index` is negative or past the end of `len` keys.
    OffsetOutOfRange { index: usize, offset: i128, len: usize },
    /// Offset number `index` is less than the one before it.
    OffsetDecreases { index: usize },
    /// The slice called `name` has `found` items and should have `expected`.
    Length { name: &'static str, expected: usize, found: usize },
    /// The top `k` were asked of a `line` that has only `len` keys.
    TopK { k: usize, line: usize, len: usize },
    /// Place `n` was asked of a `line` that has only `len` keys.
    Nth { n: usize, line: usize, len: usize },
    /// A quantile is NaN or outside 0 to 1.
    Quantile(f64),
    /// The result would have more items than a slice can hold.
    ResultTooLarge,
    /// In the input to a merge that is called `name`, key number `index` sorts before the one ahead
    /// of it.
    Unsorted { name: &'static str, index: usize },
}

impl Error {
    pub(crate) fn check_len(name: &'static str, expected: usize, found: usize) -> Result<(), Self> {
        if found == expected { Ok(()) } else { Err(Self::Length { name, expected, found }) }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Width { width, len } => {
                write!(f, "a width of {width} does not divide {len} keys")
            }
            Self::Dimensions { product: Some(product), len } => {
                write!(f, "the dimensions multiply to {product}, but there are {len} keys")
            }
            Self::Dimensions { product: None, len } => {
                write!(f, "the product of the dimensions overflows, and there are {len} keys")
            }
            Self::Axis { axis, dimensions } => {
                write!(f, "there is no axis {axis} in an array of {dimensions} dimensions")
            }
            Self::OffsetOutOfRange { index, offset, len } => {
                write!(f, "offset number {index} is {offset}, outside the {len} keys")
            }
            Self::OffsetDecreases { index } => {
                write!(f, "the offsets decrease: number {index} is less than the one before it")
            }
            Self::Length { name, expected, found } => {
                write!(f, "the length of `{name}` is {found}, and should be {expected}")
            }
            Self::TopK { k, line, len } => {
                write!(f, "k is {k}, but line {line} has only {len} keys")
            }
            Self::Nth { n, line, len } => {
                write!(
                    f,
                    "there is no place {n}, counting from 0, in the {len} keys of line {line}"
                )
            }
            Self::Quantile(quantile) => write!(f, "the quantile {quantile} is not from 0 to 1"),
            Self::ResultTooLarge => f.write_str("the result is too large for a slice"),
            Self::Unsorted { name, index } => {
                write!(f, "`{name}` is not sorted: key {index} belongs before the one ahead of it")
            }
        }
    }
}

impl core::error::Error for Error {}
