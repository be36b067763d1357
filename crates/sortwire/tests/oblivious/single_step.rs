//! Different keys run the same instructions in the same order, on the widest instruction set here.
//!
//! With its trap flag set, the CPU raises a signal after each instruction. That needs no tool and
//! works on AVX-512. It sees branches, but not addresses, and only for the keys that are tried.

#![allow(unsafe_code, reason = "sets the trap flag and handles its signal")]

use std::arch::asm;
use std::cell::Cell;
use std::ffi::{c_int, c_void};
use std::hint::black_box;
use std::{mem, ptr};

use fastrand::Rng;
use sortwire::{Isa, Order};

use crate::common::{Method, ORDERS, Reference, any_keys, same_bits, sorted, test_each_key};

#[derive(Clone, Copy, Debug, PartialEq)]
struct Trace {
    steps: u64,
    /// A hash of the instructions' addresses, in order.
    path: u64,
}

impl Trace {
    const EMPTY: Self = Self { steps: 0, path: 0 };
}

thread_local! {
    static TRACE: Cell<Trace> = const { Cell::new(Trace::EMPTY) };
}

extern "C" fn record_step(_signal: c_int, _info: *mut libc::siginfo_t, context: *mut c_void) {
    // SAFETY: this is what the kernel passes to a handler with `SA_SIGINFO`.
    let registers = unsafe { &(*context.cast::<libc::ucontext_t>()).uc_mcontext.gregs };
    let (Trace { steps, path }, address) = (TRACE.get(), registers[libc::REG_RIP as usize] as u64);
    let path = (path.rotate_left(5) ^ address).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    TRACE.set(Trace { steps: steps + 1, path });
}

fn handle_traps() {
    // SAFETY: all zeros is a valid `sigaction`. The handler has the signature that the flag
    // announces, and touches only a thread-local that the traced code does not.
    let status = unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        action.sa_sigaction = record_step as *const () as usize;
        action.sa_flags = libc::SA_SIGINFO;
        libc::sigaction(libc::SIGTRAP, &action, ptr::null_mut())
    };
    assert_eq!(status, 0);
}

/// Never inlined, so that every trace starts and ends at the same addresses.
#[inline(never)]
fn trace(work: &mut dyn FnMut()) -> Trace {
    handle_traps();
    TRACE.set(Trace::EMPTY);
    // SAFETY: this sets the trap flag, whose signal now has a handler, and restores the stack.
    unsafe { asm!("pushfq", "or qword ptr [rsp], 0x100", "popfq") };
    black_box(work)();
    // SAFETY: this clears the flag and restores the stack.
    unsafe { asm!("pushfq", "and qword ptr [rsp], ~0x100", "popfq") };
    TRACE.get()
}

fn widest() -> Isa {
    Isa::available().next().unwrap()
}

/// The traces for keys in no order, many of them awkward, and for other keys that are sorted. They
/// take turns in one buffer, because the path may depend on its alignment.
fn traces<K: Reference>(method: Method, len: usize, order: Order) -> [Trace; 2] {
    let (isa, rng) = (widest(), &mut Rng::with_seed(len as u64));
    let mut keys = any_keys::<K>(len, 0, rng);
    // Whatever happens only on first use happens here.
    method.run(&mut keys, order, isa);
    [any_keys(len, 30, rng), keys.clone()].map(|input| {
        keys.copy_from_slice(&input);
        let trace = trace(&mut || method.run(&mut keys, order, isa));
        assert!(same_bits(&keys, &sorted(&input, order)));
        trace
    })
}

fn assert_one_path<K: Reference>(len: usize, order: Order) {
    let [shuffled, sorted] = traces::<K>(Method::Oblivious, len, order);
    assert_eq!(shuffled, sorted, "{len} keys, {order:?}, {}", widest());
}

fn short_slices_take_one_path<K: Reference>() {
    let lengths: &[_] =
        if cfg!(unoptimized) { &[3, 17] } else { &[2, 3, 4, 5, 6, 7, 8, 9, 17, 40] };
    for &len in lengths {
        ORDERS.into_iter().for_each(|order| assert_one_path::<K>(len, order));
    }
}
test_each_key!(short_slices_take_one_path: u8 f16 i32 f32 u64);

/// Unoptimised code has too many instructions for this, at up to 20 µs a step.
#[test]
#[cfg(not(unoptimized))]
#[ignore = "needs half a minute"]
fn long_slices_take_one_path() {
    fn check<K: Reference>(order: Order, more_than_a_leaf: usize) {
        for len in [100, 761, more_than_a_leaf] {
            assert_one_path::<K>(len, order);
        }
    }
    check::<u8>(Order::Ascending, 1100);
    check::<i16>(Order::Descending, 5200);
    check::<f32>(Order::Ascending, 2600);
    check::<f64>(Order::Descending, 1300);
}

#[test]
fn the_ordinary_sort_is_caught() {
    // More keys than the registers hold, so that it looks for a trend.
    let [shuffled, sorted] = traces::<i64>(Method::Sort, 260, Order::Ascending);
    assert_ne!(shuffled, sorted);
}
