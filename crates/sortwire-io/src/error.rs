use crate::{npy, text};

/// The result of reading a file.
pub type Result<T> = std::result::Result<T, Error>;

/// Why a file cannot be sorted.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The operating system refused.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// The work would not fit in memory.
    #[error("too large to sort in memory: another {} MiB is needed, and is not free", .bytes >> 20)]
    TooLarge {
        /// The size of the request that was refused.
        bytes: u64,
    },
    /// A `.npy` file is damaged, or holds something other than keys.
    #[error(transparent)]
    Npy(#[from] npy::Error),
    /// Text is malformed or ambiguous.
    #[error(transparent)]
    Text(#[from] text::Error),
}
