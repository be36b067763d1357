use bytemuck::Pod;

/// What an operation panics with if it cannot allocate its working memory, which can be as large as
/// a line. Unlike the usual abort, that lets a host program go on.
pub const OUT_OF_MEMORY: &str = "sortwire could not allocate its working memory";

#[cold]
pub fn out_of_memory<E, T>(_: E) -> T {
    std::panic::panic_any(OUT_OF_MEMORY)
}

/// `vec![0; len]`, for memory that grows with a line.
pub fn zeroed<T: Pod>(len: usize) -> Vec<T> {
    bytemuck::try_zeroed_vec(len).unwrap_or_else(out_of_memory)
}

/// The size of the widest vector, and of a cache line.
const ALIGNMENT: usize = 64;

/// Aligned working memory that is kept from one chunk to the next.
pub struct Scratch<T>(Vec<T>);

impl<T> Default for Scratch<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Pod> Scratch<T> {
    /// `len` items. They hold what they last did, unless there are more of them than ever before.
    #[inline]
    pub fn take(&mut self, len: usize) -> &mut [T] {
        let needed = len + ALIGNMENT / size_of::<T>();
        if self.0.len() < needed {
            self.grow(needed);
        }
        let skip = self.0.as_ptr().addr().wrapping_neg() % ALIGNMENT / size_of::<T>();
        &mut self.0[skip..][..len]
    }

    #[cold]
    fn grow(&mut self, len: usize) {
        // The old memory goes first, and the new has room for a slightly larger chunk.
        self.0 = Vec::new();
        self.0 = zeroed(len + (len / 8).min(1024));
    }
}
