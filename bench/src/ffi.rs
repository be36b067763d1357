//! Safe calls into vqsort, djbsort and C++'s `std::sort`.
#![allow(unsafe_code)]

use std::ffi::{CStr, c_char, c_longlong};

use half::f16;

use crate::words::Wide;

// SAFETY: the signatures are those of `ffi.cc` and `djbsort.h`, and none has a precondition.
unsafe extern "C" {
    /// Whether [`vqsort_f16`] works on the chosen target. Elsewhere it aborts.
    pub safe fn vqsort_has_f16() -> bool;
    pub safe fn vqsort_cap_to_avx2();
    safe fn vqsort_target_name() -> *const c_char;
    safe fn djbsort_int32_implementation() -> *const c_char;
}

/// The instruction set that vqsort chose.
pub fn vqsort_target() -> String {
    // SAFETY: the pointer is to a string literal.
    unsafe { CStr::from_ptr(vqsort_target_name()) }.to_string_lossy().into_owned()
}

/// The implementation that djbsort chose: the fastest that the processor can run.
pub fn djbsort_target() -> String {
    // SAFETY: the pointer is to a string literal.
    unsafe { CStr::from_ptr(djbsort_int32_implementation()) }.to_string_lossy().into_owned()
}

macro_rules! sorts {
    ($($(#[$doc:meta])* $name:ident($key:ty, $len:ty);)*) => {$(
        $(#[$doc])*
        #[inline]
        pub fn $name(keys: &mut [$key]) {
            unsafe extern "C" {
                fn $name(keys: *mut $key, len: $len);
            }
            // SAFETY: the function touches only these keys, which are borrowed exclusively, have
            // its key type's size and alignment, and are valid in every bit pattern.
            unsafe { $name(keys.as_mut_ptr(), keys.len() as $len) }
        }
    )*};
}
sorts! {
    vqsort_i16(i16, usize);
    vqsort_u16(u16, usize);
    vqsort_f16(f16, usize);
    vqsort_i32(i32, usize);
    vqsort_f32(f32, usize);
    vqsort_u64(u64, usize);
    vqsort_f64(f64, usize);
    vqsort_u128(Wide, usize);
    /// The key-value sort: compares the high 64 bits only, and is not stable.
    vqsort_high_halves(Wide, usize);
    djbsort_int32(i32, c_longlong);
    djbsort_float32(f32, c_longlong);
    djbsort_uint64(u64, c_longlong);
    djbsort_float64(f64, c_longlong);
    cpp_sort_i32(i32, usize);
}

macro_rules! selections {
    ($($name:ident($key:ty) if place $within:tt len;)*) => {$(
        #[inline]
        pub fn $name(keys: &mut [$key], place: usize) {
            unsafe extern "C" {
                fn $name(keys: *mut $key, len: usize, place: usize);
            }
            assert!(place $within keys.len());
            // SAFETY: as for the sorts, and `place` is within the bound that Highway asks for.
            unsafe { $name(keys.as_mut_ptr(), keys.len(), place) }
        }
    )*};
}
selections! {
    vqselect_i16(i16) if place < len;
    vqselect_u16(u16) if place < len;
    vqselect_i32(i32) if place < len;
    vqselect_f32(f32) if place < len;
    vqselect_u64(u64) if place < len;
    vqselect_f64(f64) if place < len;
    vqpartial_u64(u64) if place <= len;
    vqpartial_u128(Wide) if place <= len;
}
