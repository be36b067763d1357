//! The options as C states them.
//!
//! The fields are plain integers. C may store any number in them, which a Rust `enum` or `bool`
//! must never hold.

use std::ptr;

/// An `order`: ascending, except that top-k takes the largest keys.
pub const SORTWIRE_DEFAULT_ORDER: u32 = 0;
/// An `order`: smallest first, and NaNs last.
pub const SORTWIRE_ASCENDING: u32 = 1;
/// An `order`: largest first. NaNs still come last.
pub const SORTWIRE_DESCENDING: u32 = 2;

/// A `shape`: the whole array is one line.
pub const SORTWIRE_WHOLE: u32 = 0;
/// A `shape`: each row of a row-major matrix that is `width` wide is a line.
pub const SORTWIRE_ROWS: u32 = 1;
/// A `shape`: each column of a row-major matrix that is `width` wide is a line.
pub const SORTWIRE_COLUMNS: u32 = 2;
/// A `shape`: line i is from offset i to before offset i + 1. Keys outside all segments, before the
/// first offset or from the last one on, are left alone.
pub const SORTWIRE_SEGMENTS: u32 = 3;

/// For `threads`: one for each core.
pub const SORTWIRE_ALL_CORES: u32 = u32::MAX;

/// How an operation runs. Start from all zeros, which means the same as a NULL pointer: the whole
/// array, in the default order, on the calling thread. An option that does not apply is an error.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Options {
    /// SORTWIRE_ASCENDING or SORTWIRE_DESCENDING. Not for medians and quantiles.
    pub order: u32,
    /// How the keys divide into lines. The operation works on each line by itself.
    pub shape: u32,
    /// For rows and columns: the keys in a row. It must divide n.
    pub width: usize,
    /// For segments: numbers from 0 to n that never decrease. Set just one of these three pointers.
    pub offsets: *const usize,
    /// The same in 32 bits, as in an Arrow list. They are read as unsigned.
    pub offsets32: *const i32,
    /// The same in 64 bits, as in an Arrow large list.
    pub offsets64: *const i64,
    /// For segments: how many offsets there are, which is one more than the segments.
    pub offset_count: usize,
    /// The most threads to use, or SORTWIRE_ALL_CORES. 0 and 1 mean the calling thread alone.
    pub threads: u32,
    /// For medians and quantiles: if it is not 0, NaNs are left out.
    pub skip_nan: u32,
}

impl Options {
    pub(crate) const DEFAULT: Self = Self {
        order: SORTWIRE_DEFAULT_ORDER,
        shape: SORTWIRE_WHOLE,
        width: 0,
        offsets: ptr::null(),
        offsets32: ptr::null(),
        offsets64: ptr::null(),
        offset_count: 0,
        threads: 0,
        skip_nan: 0,
    };
}
