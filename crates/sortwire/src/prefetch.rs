//! Asks for memory before it is needed.

/// Starts loading the `len` bytes that lie `distance` bytes from `near`, which may be anywhere.
///
/// The hardware's own prefetching stops at each page and loses track of streams that alternate.
#[inline(always)]
#[allow(unused_variables, reason = "only x86-64 has a prefetch in stable Rust")]
pub fn prefetch<T>(near: *const T, distance: isize, len: usize) {
    #[cfg(target_arch = "x86_64")]
    for line in (0..len).step_by(64) {
        use core::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        #[allow(unsafe_code, reason = "an intrinsic")]
        // SAFETY: a prefetch reads nothing that the program can see, and never faults.
        unsafe {
            _mm_prefetch::<_MM_HINT_T0>(
                near.cast::<i8>().wrapping_offset(distance).wrapping_add(line),
            );
        }
    }
}

/// The memory that the next piece of work needs, to be asked for a little at a time during this
/// one. A burst would stall the core until most of it had arrived.
#[derive(Default)]
pub struct Ahead {
    /// The start of the current run of bytes.
    run: usize,
    run_len: usize,
    /// How much of that has been asked for.
    done: usize,
    runs_left: usize,
    stride: usize,
}

impl Ahead {
    /// As many items again.
    pub fn after<T>(items: &[T]) -> Self {
        Self::beside(items, 1, 0)
    }

    /// As many items again after `first`, and after each of `runs` like it, `stride` items apart.
    pub fn beside<T>(first: &[T], runs: usize, stride: usize) -> Self {
        let (run, run_len) = (first.as_ptr_range().end.addr(), size_of_val(first));
        Self { run, run_len, done: 0, runs_left: runs, stride: stride * size_of::<T>() }
    }

    /// Asks for the next `len` bytes.
    #[inline(never)]
    pub fn fetch(&mut self, mut len: usize) {
        while len > 0 && self.runs_left > 0 {
            let part = len.min(self.run_len - self.done);
            prefetch(core::ptr::without_provenance::<u8>(self.run), self.done as isize, part);
            (len, self.done) = (len - part, self.done + part);
            if self.done == self.run_len {
                self.run = self.run.wrapping_add(self.stride);
                (self.done, self.runs_left) = (0, self.runs_left - 1);
            }
        }
    }
}
