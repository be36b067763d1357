//! `sort` and `oblivious::sort` never allocate, and a batch needs memory only for the lines in
//! flight.

#![allow(unsafe_code, reason = "wraps the allocator")]

use std::alloc::{self, GlobalAlloc, System};
use std::cell::Cell;
use std::hint::black_box;

use bytemuck::Zeroable;
use rayon::ThreadPool;
use sortwire::{Error, Isa, Shape, Sorter};

use crate::common::layout::Layout;
use crate::common::patterns::Pattern;
use crate::common::{Method, ORDERS, Reference, child, pool, test_each_key};

thread_local! {
    static ALLOCATIONS: Cell<usize> = const { Cell::new(0) };
    /// Bytes allocated less bytes freed.
    static HELD: Cell<isize> = const { Cell::new(0) };
    static PEAK: Cell<isize> = const { Cell::new(0) };
}

struct Counting;

// SAFETY: `System` does all the work, and the counters neither allocate nor unwind.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: alloc::Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get().wrapping_add(1));
        HELD.set(HELD.get().wrapping_add_unsigned(layout.size()));
        PEAK.set(PEAK.get().max(HELD.get()));
        // SAFETY: the caller's promises are those that `System` asks for.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: alloc::Layout) {
        HELD.set(HELD.get().wrapping_sub_unsigned(layout.size()));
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

/// The most bytes that any one thread of `pool` holds during `work`.
fn peak(pool: &ThreadPool, work: impl FnOnce() + Send) -> usize {
    pool.broadcast(|_| (HELD.set(0), PEAK.set(0)));
    pool.install(work);
    pool.broadcast(|_| PEAK.get().unsigned_abs()).into_iter().max().unwrap()
}

#[test]
fn the_peak_sees_memory_that_was_freed_again() {
    let bytes = peak(&pool(2), || (0..2).for_each(|_| drop(black_box(vec![1_u8; 100_000]))));
    assert!((100_000..200_000).contains(&bytes), "{bytes}");
}

/// The peak of each operation that writes into the caller's memory.
fn peaks<K: Reference>(
    pool: &ThreadPool,
    sorter: Sorter<Shape>,
    len: usize,
    lines: usize,
) -> Vec<(&'static str, usize)> {
    let mut input = vec![K::zeroed(); len];
    Pattern::Uniform.fill(&mut input, 0);
    let (mut indices, mut top) = (vec![0; len], vec![K::zeroed(); 2 * lines]);
    let mut quantiles = vec![K::Real::zeroed(); 2 * lines];
    let mut peaks = Vec::new();
    let mut measure = |name, work: &mut (dyn FnMut(&mut [K]) -> Result<(), Error> + Send)| {
        let mut keys = input.clone();
        peaks.push((name, peak(pool, || work(&mut keys).unwrap())));
    };
    measure("sort", &mut |keys| sorter.sort(keys));
    measure("argsort", &mut |keys| sorter.argsort_into(keys, &mut indices));
    measure("sort_pairs", &mut |keys| sorter.sort_pairs(keys, &mut indices));
    measure("sort_by_key", &mut |keys| sorter.sort_by_key(keys, |&key| key));
    measure("select_nth", &mut |keys| sorter.select_nth(keys, 1));
    measure("top_k", &mut |keys| sorter.top_k_into(keys, 2, &mut top, &mut indices[..2 * lines]));
    measure("quantiles", &mut |keys| sorter.quantiles_into(keys, &[0.5, 0.9], &mut quantiles));
    peaks
}

fn memory_does_not_grow_with_the_batch<K: Reference>() {
    /// Enough keys to fill every buffer. The large batch has `GROWTH` times as many.
    const SMALL: usize = 1 << 18;
    const GROWTH: usize = 8;
    /// For rayon's own bookkeeping. One bit for each further key is more than twice this.
    const SLACK: usize = 64 << 10;

    for (len, sorter, threads) in
        [(3, Sorter::new(), 1), (50, Sorter::new().parallel(), 2), (1000, Sorter::new(), 1)]
    {
        let (pool, count) = (pool(threads), SMALL / len / 4 * 4);
        let layouts = |count| {
            Layout::batches(count, len)
                .into_iter()
                .chain([Layout::Axis(vec![count / 4, len, 4], 1)])
        };
        for (small, large) in layouts(count).zip(layouts(GROWTH * count)) {
            let before = peaks::<K>(&pool, small.apply(sorter).unwrap(), count * len, count);
            let count = GROWTH * count;
            let after = peaks::<K>(&pool, large.apply(sorter).unwrap(), count * len, count);
            for ((name, before), (_, after)) in before.into_iter().zip(after) {
                // A cache's worth of short lines, or a few vectors' worth of long ones as words.
                let in_flight = (1 << 20) + 256 * len * size_of::<u64>();
                assert!(
                    after <= in_flight.min(before + SLACK),
                    "{name}, {large}, {threads} threads: {after} bytes, and {before} for {small}"
                );
            }
        }
    }
}
test_each_key!(memory_does_not_grow_with_the_batch: u8 f32 u64);
