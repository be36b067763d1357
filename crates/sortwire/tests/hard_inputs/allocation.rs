//! `sort` and `oblivious::sort` never allocate.

#![allow(unsafe_code, reason = "wraps the allocator")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::hint::black_box;

use sortwire::Isa;

use crate::common::patterns::Pattern;
use crate::common::{Method, ORDERS, Reference, child, test_each_key};

thread_local! {
    static ALLOCATIONS: Cell<usize> = const { Cell::new(0) };
}

struct Counting;

// SAFETY: `System` does all the work, and the counter neither allocates nor unwinds.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get().wrapping_add(1));
        // SAFETY: the caller's promises are those that `System` asks for.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the block came from `System`, with this layout.
        unsafe { System.dealloc(block, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn allocations(work: impl FnOnce()) -> usize {
    let before = ALLOCATIONS.get();
    work();
    ALLOCATIONS.get() - before
}

#[test]
fn the_counter_sees_argsort_allocate() {
    assert!(allocations(|| drop(black_box(sortwire::argsort(&[2, 1])))) > 0);
}

fn none_on_any_input<K: Reference>() {
    for len in [0, 1, 8, 9, 100, 761, 2049, 5121, 70_001] {
        let mut keys = vec![K::zeroed(); len];
        for (pattern, order) in Pattern::ALL.into_iter().zip(ORDERS.into_iter().cycle()) {
            for isa in Isa::available() {
                for method in Method::SERIAL {
                    pattern.fill(&mut keys, len as u64);
                    let count = allocations(|| method.run(&mut keys, order, isa));
                    assert_eq!(count, 0, "{method:?} of {len}, {pattern:?}, {isa}");
                }
            }
        }
    }
}
test_each_key!(none_on_any_input: u8 f16 i32 f64);

/// The first sort in a process also reads the environment and detects the CPU.
#[test]
fn none_on_the_first_call_in_a_child() {
    if let Some(name) = child::argument() {
        let sort = if name == "oblivious" { sortwire::oblivious::sort } else { sortwire::sort };
        let mut keys = [0_i32; 761];
        Pattern::Uniform.fill(&mut keys, 0);
        assert_eq!(allocations(|| sort(&mut keys)), 0);
        return assert!(keys.is_sorted());
    }
    for name in ["ordinary", "oblivious"] {
        child::run(child::command().env_remove("SORTWIRE_ISA"), name);
        child::run(child::command().env("SORTWIRE_ISA", "AVX2"), name);
    }
}
