//! Slices that touch a protected page, where one byte read or written too far ends the process.

#![allow(unsafe_code, reason = "maps memory")]

use std::{io, ptr, slice};

use bytemuck::cast_slice_mut;
use fastrand::Rng;
use sortwire::{Isa, Sorter};

use crate::common::patterns::Pattern;
use crate::common::{Method, ORDERS, Reference, argsorted, same_bits, sorted, test_each_key};

/// A multiple of every page size.
const GUARD: usize = 64 << 10;
const USABLE: usize = 32 * GUARD;

/// Memory with a protected region on each side. It is never unmapped.
fn guarded() -> &'static mut [u8] {
    let (len, flags) = (GUARD + USABLE + GUARD, libc::MAP_PRIVATE | libc::MAP_ANON);
    // SAFETY: a new anonymous mapping overlaps nothing, and the slice is its zeroed middle, which
    // has been made readable and writable.
    unsafe {
        let mapping = libc::mmap(ptr::null_mut(), len, libc::PROT_NONE, flags, -1, 0);
        assert_ne!(mapping, libc::MAP_FAILED, "{}", io::Error::last_os_error());
        let middle = mapping.byte_add(GUARD);
        assert_eq!(libc::mprotect(middle, USABLE, libc::PROT_READ | libc::PROT_WRITE), 0);
        slice::from_raw_parts_mut(middle.cast(), USABLE)
    }
}

fn check_in<K: Reference>(place: &mut [K], pattern: Pattern) {
    let len = place.len();
    let order = ORDERS[Rng::with_seed(len as u64).usize(..2)];
    pattern.fill(place, len as u64);
    let input = place.to_vec();
    let (expected, indices) = (sorted(&input, order), argsorted(&input, order));
    for isa in Isa::available() {
        for method in Method::SERIAL.iter().chain(Method::PARALLEL) {
            method.run(place, order, isa);
            assert!(same_bits(place, &expected), "{method:?} of {len}, {pattern:?}, {isa}");
            place.copy_from_slice(&input);
        }
        let actual = Sorter::new().order(order).isa(isa).argsort(place);
        assert!(actual == indices, "argsort of {len}, {pattern:?}, {isa}");
    }
}

fn nothing_outside_the_slice_is_touched<K: Reference>() {
    let memory: &mut [K] = cast_slice_mut(guarded());
    let end = memory.len();
    let partitioned = [641, 1281, 2049, 2561, 5121, 5183, 12_345, 70_001];
    for len in (0..=600).chain(partitioned) {
        // The scans for a trend stop early on uniform keys, and run to the end on the others.
        for pattern in [Pattern::Uniform, Pattern::Sorted, Pattern::Reversed, Pattern::AllEqual] {
            check_in(&mut memory[..len], pattern);
            check_in(&mut memory[end - len..], pattern);
        }
    }
}
test_each_key!(nothing_outside_the_slice_is_touched: u8 i16 i32 f32 u64 f64);
