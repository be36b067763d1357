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
