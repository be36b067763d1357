//! Subnormals, in a thread that treats them as zero. Audio code and `-ffast-math` libraries set that.

#![allow(unsafe_code, reason = "sets the floating-point control register")]

use std::arch::asm;
use std::hint::black_box;

use bytemuck::cast_slice_mut;
use fastrand::Rng;
use sortwire::{Isa, Sorter};

use crate::common::case::{Case, Surroundings};
use crate::common::layout::Layout;
use crate::common::{Method, ORDERS, Reference, argsorted, same_bits, sorted, test_each_key};
use crate::embedding::lengths;

/// Switches MXCSR's flush-to-zero and denormals-are-zero on, or off again.
#[cfg(target_arch = "x86_64")]
fn toggle_flushing() {
    // SAFETY: only those two bits change, and the scratch word is popped again. Code in between
    // does no float arithmetic, but for a probe that the compiler cannot see into.
    unsafe {
        asm!(
            "push 0",
            "stmxcsr [rsp]",
            "xor dword ptr [rsp], 0x8040",
            "ldmxcsr [rsp]",
            "add rsp, 8"
        );
    }
}

/// Switches FPCR's flush-to-zero on, or off again.
#[cfg(target_arch = "aarch64")]
fn toggle_flushing() {
    // SAFETY: only that bit changes. Code in between does no float arithmetic, but for a probe
    // that the compiler cannot see into.
    unsafe { asm!("mrs {0}, fpcr", "eor {0}, {0}, #0x1000000", "msr fpcr, {0}", out(reg) _) }
}

fn while_flushing<T>(work: impl FnOnce() -> T) -> T {
    toggle_flushing();
    let flushes = black_box(black_box(f32::from_bits(1)) == 0.0);
    let result = black_box(black_box(work)());
    toggle_flushing();
    assert!(flushes, "the mode has no effect");
    result
}

/// A random sign above a random lowest byte, and zeros in between.
fn subnormal<K: Reference>(rng: &mut Rng) -> K {
    let mut key = [K::zeroed()];
    let bytes: &mut [u8] = cast_slice_mut(&mut key);
    bytes[0] = rng.u8(..0x80);
    bytes[size_of::<K>() - 1] = if rng.bool() { 0x80 } else { 0 };
    key[0]
}

fn subnormals_survive<K: Reference>() {
    for (len, order) in lengths().zip(ORDERS.into_iter().cycle()) {
        let rng = &mut Rng::with_seed(len as u64);
        let input: Vec<K> = (0..len).map(|_| subnormal(rng)).collect();
        let (expected, indices) = (sorted(&input, order), argsorted(&input, order));
        for isa in Isa::available() {
            for method in Method::SERIAL {
                let mut keys = input.clone();
                while_flushing(|| method.run(&mut keys, order, isa));
                assert!(same_bits(&keys, &expected), "{method:?} of {len}, {isa}");
            }
            let actual = while_flushing(|| Sorter::new().order(order).isa(isa).argsort(&input));
            assert!(actual == indices, "argsort of {len}, {isa}");
        }
    }
}
test_each_key!(subnormals_survive: f16 bf16 f32 f64);

struct Flushing;

impl Surroundings for Flushing {
    fn call<R>(&self, call: impl FnOnce() -> R) -> R {
        while_flushing(call)
    }
}

/// Quantiles are left out: they are arithmetic, which the mode is meant to change.
fn subnormals_survive_in_every_shape<K: Reference>() {
    let lengths = lengths().take_while(|&len| len < 1100);
    for ((len, order), seed) in lengths.zip(ORDERS.into_iter().cycle()).zip(0..) {
        let (rng, count) = (&mut Rng::with_seed(seed), (700 / len).clamp(2, 35));
        let keys: Vec<K> = (0..count * len).map(|_| subnormal(rng)).collect();
        for layout in Layout::batches(count, len).into_iter().chain([Layout::Whole]) {
            Case::within(Flushing, &keys, &layout, order, seed).check_comparisons();
        }
        Case::within(Flushing, &keys, &Layout::Whole, order, seed).check_merge(len);
    }
}
test_each_key!(subnormals_survive_in_every_shape: f16 bf16 f32 f64);
