use std::fmt;

use crate::{Job, Limits, Role, Shape};

/// Why a call was refused or failed. The caller's slices and buffers are as they were.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant describes its fields")]
pub enum Error {
    /// The shape has more than [`Job::MAX_KEYS`] keys.
    TooManyKeys(Shape),
    /// The top `k` were asked of lines of `len` keys.
    TopK { k: usize, len: usize },
    /// These limits are below [`Limits::LEAST`].
    Limits(Limits),
    /// This name for printed code is not an identifier.
    Name(String),
    /// `len` keys are not a whole number of rows of `width`.
    Width { width: usize, len: usize },
    /// There are so many `keys`, and another number of `values`.
    Length { keys: usize, values: usize },
    /// The job needs a buffer in this role.
    MissingBuffer(Role),
    /// The job has no use for a buffer in this role.
    UnusedBuffer(Role),
    /// The buffer in this role lacks the usage `STORAGE`.
    Usage(Role),
    /// The buffer in this `role` has `found` bytes, and the job `needs` more.
    BufferTooSmall { role: Role, needs: u64, found: u64 },
    /// The buffer in this `role` `needs` more bytes than the device's `limit`.
    BufferTooLarge { role: Role, needs: u64, limit: u64 },
    /// The `offset` into the buffer in this `role` is not a multiple of `alignment`.
    Offset { role: Role, offset: u64, alignment: u64 },
    /// Two roles share a buffer. They may only if both are written and they lie apart.
    SharedBuffer(Role, Role),
    /// There is no GPU that runs compute shaders, for this reason.
    NoAdapter(String),
    /// The device has been lost or destroyed.
    DeviceLost,
    /// The device reported this, such as a lack of memory.
    Device(String),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooManyKeys(shape) => {
                write!(f, "{shape} are too many: a GPU job takes up to {} keys", Job::MAX_KEYS)
            }
            Self::TopK { k, len } => write!(f, "k is {k}, but a line has only {len} keys"),
            Self::Limits(limits) => {
                write!(f, "the limits ({limits}) are too low: the least are {}", Limits::LEAST)
            }
            Self::Name(name) => write!(
                f,
                "{name:?} is not a name: use ASCII letters, digits and underscores, beginning \
                 with a letter, and no keyword of C++"
            ),
            Self::Width { width, len } => {
                write!(f, "a width of {width} does not divide {len} keys")
            }
            Self::Length { keys, values } => write!(f, "there are {keys} keys and {values} values"),
            Self::MissingBuffer(role) => write!(f, "this job needs a `{role}` buffer"),
            Self::UnusedBuffer(role) => write!(f, "this job takes no `{role}` buffer"),
            Self::Usage(role) => write!(f, "the `{role}` buffer lacks BufferUsages::STORAGE"),
            Self::BufferTooSmall { role, needs, found } => {
                write!(f, "the `{role}` buffer has {found} bytes, and the job needs {needs}")
            }
            Self::BufferTooLarge { role, needs, limit } => write!(
                f,
                "the `{role}` buffer needs {needs} bytes, and the device binds at most {limit}"
            ),
            Self::Offset { role, offset, alignment } => write!(
                f,
                "the offset into the `{role}` buffer is {offset}, not a multiple of {alignment}"
            ),
            Self::SharedBuffer(a, b) => write!(
                f,
                "`{a}` and `{b}` share a buffer, which they may only if both are written and \
                 they do not overlap"
            ),
            Self::NoAdapter(reason) => write!(f, "no GPU was found: {reason}"),
            Self::DeviceLost => f.write_str("the GPU device has been lost"),
            Self::Device(message) => write!(f, "the GPU reported: {message}"),
        }
    }
}

impl std::error::Error for Error {}
