//! The message of each thread's last error.
//!
//! It has a fixed buffer, so it can be stored when memory has run out, and needs no destructor.

use std::cell::Cell;
use std::ffi::c_char;
use std::fmt::Display;
use std::io::Write;

/// With the nul. Only a message that quotes a long `SORTWIRE_ISA`, or a panic, is ever cut short.
const CAPACITY: usize = 256;

thread_local! {
    static LAST: Cell<[u8; CAPACITY]> = const { Cell::new([0; CAPACITY]) };
}

pub fn set(message: &dyn Display) {
    let mut text = [0; CAPACITY];
    _ = write!(&mut text[..CAPACITY - 1], "{message}");
    LAST.set(text);
}

/// A C string that lasts as long as the thread.
pub fn get() -> *const c_char {
    LAST.with(|text| text.as_ptr().cast_const().cast())
}
