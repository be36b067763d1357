//! Return codes, and which failure gets which.

use std::ffi::{CStr, c_int};
use std::fmt::Display;
use std::marker::PhantomData;

use sortwire::Error;
use sortwire_host::Failure;

use crate::message;

/// What a call returns. After any error but the last two, nothing has been changed.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// Success.
    Ok = 0,
    /// An array that is not empty is NULL or misaligned.
    ErrorPointer = 1,
    /// An array would be larger than memory can be, or `value_size` is 0.
    ErrorSize = 2,
    /// An array that is written overlaps another.
    ErrorOverlap = 3,
    /// An option has an unknown value, or does not go with this operation or shape.
    ErrorOption = 4,
    /// The width or the offsets do not fit the keys.
    ErrorShape = 5,
    /// A line is too short for `k` or `nth`, or a quantile is not from 0 to 1.
    ErrorRank = 6,
    /// An input to a merge is not sorted.
    ErrorUnsorted = 7,
    /// The environment variable SORTWIRE_ISA names no instruction set.
    ErrorIsa = 8,
    /// Working memory ran out. Each line still has its keys, in some order, and each key its value.
    /// Arrays for results hold unspecified values.
    ErrorMemory = 9,
    /// A bug, or another thread wrote to an input. What the call writes is unspecified.
    ErrorInternal = 10,
}

const TEXTS: [(Status, &CStr); 11] = [
    (Status::Ok, c"success"),
    (Status::ErrorPointer, c"null or misaligned pointer"),
    (Status::ErrorSize, c"impossible size"),
    (Status::ErrorOverlap, c"arrays overlap"),
    (Status::ErrorOption, c"invalid option"),
    (Status::ErrorShape, c"shape does not fit the keys"),
    (Status::ErrorRank, c"rank or quantile out of range"),
    (Status::ErrorUnsorted, c"input is not sorted"),
    (Status::ErrorIsa, c"unknown instruction set in SORTWIRE_ISA"),
    (Status::ErrorMemory, c"out of memory"),
    (Status::ErrorInternal, c"internal error"),
];

impl Status {
    #[inline]
    pub fn of(outcome: Outcome) -> Self {
        outcome.map_or_else(|failed| failed.0, |()| Self::Ok)
    }

    /// It takes a number, since C may pass one that is no `Status`.
    pub fn text(code: c_int) -> &'static CStr {
        let known = TEXTS.iter().find(|&&(status, _)| status as c_int == code);
        known.map_or(c"unknown status", |&(_, text)| text)
    }

    /// Fails with this status, and leaves `cause` as this thread's last error.
    #[cold]
    pub fn because(self, cause: impl Display) -> Failed {
        message::set(&cause);
        Failed(self, PhantomData)
    }
}

pub type Outcome<T = ()> = Result<T, Failed>;

/// An error whose message has been stored. It is not `Send`, so none can come from a pool's thread,
/// where the caller would not find the message.
pub struct Failed(Status, PhantomData<*const ()>);

impl From<Error> for Failed {
    #[cold]
    fn from(error: Error) -> Self {
        let status = match error {
            Error::Width { .. }
            | Error::OffsetOutOfRange { .. }
            | Error::OffsetDecreases { .. } => Status::ErrorShape,
            Error::TopK { .. } | Error::Nth { .. } | Error::Quantile(_) => Status::ErrorRank,
            Error::ResultTooLarge => Status::ErrorSize,
            Error::Unsorted { .. } => Status::ErrorUnsorted,
            // The rest are about lengths and dimensions, which this crate works out.
            _ => Status::ErrorInternal,
        };
        status.because(error)
    }
}

impl From<Failure> for Failed {
    #[cold]
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::OutOfMemory => Status::ErrorMemory.because(sortwire::OUT_OF_MEMORY),
            Failure::Panic(text) => Status::ErrorInternal.because(text),
        }
    }
}
