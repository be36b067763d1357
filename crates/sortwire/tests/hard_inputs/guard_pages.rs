//! Slices that touch a protected page, where one byte read or written too far ends the process.

#![allow(unsafe_code, reason = "maps memory")]

use std::cell::RefCell;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut, Range};
use std::{io, mem, ptr, slice};

use bytemuck::{Pod, cast_slice, cast_slice_mut};
use fastrand::Rng;
use sortwire::{Isa, Sorter};

use crate::common::case::{Case, Surroundings};
use crate::common::layout::Layout;
use crate::common::patterns::Pattern;
use crate::common::{
    Method, ORDERS, Reference, any_keys, argsorted, same_bits, sorted, test_each_key,
};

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

thread_local! {
    /// Mapping memory for each buffer would take longer than the sorts.
    static SPARE: RefCell<Vec<&'static mut [u8]>> = const { RefCell::new(Vec::new()) };
}

/// Where every input and output of a case meets a protected page.
#[derive(Clone, Copy)]
enum Edge {
    Start,
    End,
}

impl Surroundings for Edge {
    fn buffer<T: Pod>(&self, contents: &[T]) -> impl DerefMut<Target = [T]> + use<T> {
        let memory = SPARE.with_borrow_mut(Vec::pop).unwrap_or_else(guarded);
        let used = match self {
            Self::Start => 0..size_of_val(contents),
            Self::End => USABLE - size_of_val(contents)..USABLE,
        };
        memory[used.clone()].copy_from_slice(cast_slice(contents));
        Buffer { memory, used, item: PhantomData }
    }
}

struct Buffer<T> {
    memory: &'static mut [u8],
    used: Range<usize>,
    item: PhantomData<T>,
}

impl<T: Pod> Deref for Buffer<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        cast_slice(&self.memory[self.used.clone()])
    }
}

impl<T: Pod> DerefMut for Buffer<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        cast_slice_mut(&mut self.memory[self.used.clone()])
    }
}

impl<T> Drop for Buffer<T> {
    fn drop(&mut self) {
        SPARE.with_borrow_mut(|spare| spare.push(mem::take(&mut self.memory)));
    }
}

fn nothing_outside_a_batch_is_touched<K: Reference>() {
    for len in (1..=140).chain([255, 256, 257, 500, 600, 4097]) {
        let (seed, order) = (len as u64, ORDERS[len % 2]);
        let rng = &mut Rng::with_seed(seed);
        // Lines that fill their vectors and lines that do not take different loads and stores.
        for count in [1 + rng.usize(..(1500 / len).clamp(2, 40)), 32 >> (len / 32).min(5)] {
            let keys = any_keys::<K>(count * len, 5, rng);
            for layout in Layout::batches(count, len).into_iter().chain([Layout::Whole]) {
                for edge in [Edge::Start, Edge::End] {
                    Case::within(edge, &keys, &layout, order, seed).check_all();
                }
            }
        }
    }
}
test_each_key!(nothing_outside_a_batch_is_touched: u8 i16 f32 u64);

fn nothing_outside_a_merge_is_touched<K: Reference>() {
    for len in (0..=600).chain([5183]) {
        let (seed, order) = (len as u64, ORDERS[len % 2]);
        let rng = &mut Rng::with_seed(seed);
        let keys = any_keys::<K>(len, 5, rng);
        for middle in [0, len.min(3), rng.usize(..=len), len - len.min(3), len] {
            for edge in [Edge::Start, Edge::End] {
                Case::within(edge, &keys, &Layout::Whole, order, seed).check_merge(middle);
            }
        }
    }
}
test_each_key!(nothing_outside_a_merge_is_touched: u8 i16 f32 u64);
