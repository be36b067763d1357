//! The exported functions. Their doc comments become the header's.

#![allow(unsafe_code, reason = "exports functions that take C's pointers")]

use std::ffi::{c_char, c_int, c_void};

use crate::options::Options;
use crate::status::Status;
use crate::{message, operations};

/// A fixed description of a `sortwire_status`. It is never NULL.
#[unsafe(no_mangle)]
pub extern "C" fn sortwire_status_text(status: c_int) -> *const c_char {
    Status::text(status).as_ptr()
}

/// The cause of the last error on this thread, such as "a width of 4 does not divide 6 keys", or ""
/// if there has been none. The text lasts until the thread's next error, or its end.
#[unsafe(no_mangle)]
pub extern "C" fn sortwire_last_error() -> *const c_char {
    message::get()
}

/// Exports `operations::$name` as `sortwire_$name_$key` for each key type. The documentation lands
/// on the first of them, and so heads the family in the header.
macro_rules! family {
    ($(#[$doc:meta])* $name:ident: $($key:ident($($argument:ident: $type:ty),*))*) => {
        mod $name {
            use super::*;

            $(#[$doc])*
            $(
                #[unsafe(export_name = concat!(
                    "sortwire_", stringify!($name), "_", stringify!($key)
                ))]
                pub unsafe extern "C" fn $key($($argument: $type),*) -> Status {
                    // SAFETY: the header asks of C what `operations` asks of its callers.
                    Status::of(unsafe { operations::$name($($argument),*) })
                }
            )*
        }
    };
}

/// Takes each key type with the type of its medians.
macro_rules! families {
    ($($key:ident => $real:ident),*) => {
        family! {
            /// Sorts n keys upward, in place, on the calling thread and without allocating.
            sort: $($key(keys: *mut $key, n: usize))*
        }
        family! {
            /// Sorts each line in place.
            sort_with: $($key(keys: *mut $key, n: usize, options: *const Options))*
        }
        family! {
            /// Sorts n secret keys upward, in place and without allocating. The instructions that
            /// run and the addresses that they touch do not depend on the keys' values.
            oblivious_sort: $($key(keys: *mut $key, n: usize))*
        }
        family! {
            /// The oblivious sort with an order or threads. It takes no shape.
            oblivious_sort_with: $($key(keys: *mut $key, n: usize, options: *const Options))*
        }
        family! {
            /// Writes the n indices that sort each line, stably. They are laid out like the keys,
            /// and count from the start of their line.
            argsort: $($key(
                keys: *const $key, n: usize, indices: *mut usize, options: *const Options
            ))*
        }
        family! {
            /// Sorts each line in place, stably, and moves each of the n values along with its key.
            /// A value has `value_size` bytes, which are copied as by memcpy.
            sort_pairs: $($key(
                keys: *mut $key, n: usize, values: *mut c_void, value_size: usize,
                options: *const Options
            ))*
        }
        family! {
            /// Writes the k largest keys of each line, best first, and their indices in the line.
            /// With SORTWIRE_ASCENDING it takes the smallest. Ties go to the lower index.
            /// Both results have k items for each line, and are laid out like the keys.
            top_k: $($key(
                keys: *const $key, n: usize, k: usize, values: *mut $key, indices: *mut usize,
                options: *const Options
            ))*
        }
        family! {
            /// Puts at place `nth` of each line, counting from 0, the key that a sort would put
            /// there. The keys that sort before it go in front and the others behind, in any order.
            select_nth: $($key(keys: *mut $key, n: usize, nth: usize, options: *const Options))*
        }
        family! {
            /// Writes one result for each line: its middle key, or the mean of the middle two.
            /// A line with no numbers gives NaN. So does one with a NaN, unless `skip_nan` is set.
            median: $($key(
                keys: *const $key, n: usize, results: *mut $real, options: *const Options
            ))*
        }
        family! {
            /// Writes `count` results for each line, interpolated linearly: all lines' results for
            /// the first quantile, then those for the second. NaNs are treated as in a median.
            quantiles: $($key(
                keys: *const $key, n: usize, quantiles: *const f64, count: usize,
                results: *mut $real, options: *const Options
            ))*
        }
        family! {
            /// Merges two arrays that are sorted in the given order into one of a_len + b_len keys.
            /// It takes no shape.
            merge: $($key(
                a: *const $key, a_len: usize, b: *const $key, b_len: usize, merged: *mut $key,
                options: *const Options
            ))*
        }
    };
}

families! {
    i8 => f64, i16 => f64, i32 => f64, i64 => f64,
    u8 => f64, u16 => f64, u32 => f64, u64 => f64,
    f32 => f32, f64 => f64
}
