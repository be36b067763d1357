//! Valgrind reports each branch and address that depends on memory marked as undefined. That covers
//! all keys at once, on every instruction set but AVX-512, which it cannot run.

#![allow(unsafe_code, reason = "talks to Valgrind")]

use std::any::type_name;
use std::arch::asm;
use std::env;
use std::process::Command;

use fastrand::Rng;
use half::f16;
use sortwire::{Isa, Order};

use crate::common::{Method, ORDERS, Reference, any_keys, child, same_bits, sorted};

// From valgrind.h and memcheck.h, which promise never to change them.
const COUNT_ERRORS: usize = 0x1201;
const MAKE_MEM_UNDEFINED: usize = 0x4d43_0001;
const MAKE_MEM_DEFINED: usize = 0x4d43_0002;

/// Makes a client request about `keys`. Outside Valgrind the answer is 0.
fn request<K>(code: usize, keys: &mut [K]) -> usize {
    let arguments = [code, keys.as_mut_ptr().expose_provenance(), size_of_val(keys), 0, 0, 0];
    let mut answer = 0;
    // SAFETY: on a real CPU this changes only the flags, as the rotations add up to two full turns.
    // Valgrind recognises them, reads `arguments` and writes `rdx`.
    unsafe {
        asm!(
            "rol rdi, 3", "rol rdi, 13", "rol rdi, 61", "rol rdi, 51", "xchg rbx, rbx",
            in("rax") arguments.as_ptr(),
            inout("rdx") answer,
        );
    }
    answer
}

/// How many times a branch or an address depends on one of `len` keys.
fn leaks<K: Reference>(method: Method, len: usize, order: Order, isa: Isa) -> usize {
    let mut keys = any_keys::<K>(len, 10, &mut Rng::with_seed(len as u64));
    let expected = sorted(&keys, order);
    let before = request(COUNT_ERRORS, &mut keys);
    request(MAKE_MEM_UNDEFINED, &mut keys);
    method.run(&mut keys, order, isa);
    request(MAKE_MEM_DEFINED, &mut keys);
    let leaks = request(COUNT_ERRORS, &mut keys) - before;
    assert!(same_bits(&keys, &expected));
    leaks
}

fn assert_no_leaks<K: Reference>(isa: Isa) {
    // Each scalar network, then registers, leaves, and several blocks with a ragged end.
    for len in (2..=70).chain([100, 128, 190, 256, 380, 500, 761, 1000, 2500, 9001]) {
        for order in ORDERS {
            let leaks = leaks::<K>(Method::Oblivious, len, order, isa);
            assert_eq!(leaks, 0, "{len} {}, {order:?}, {isa}", type_name::<K>());
        }
    }
}

#[test]
#[ignore = "needs valgrind"]
fn no_branch_or_address_depends_on_a_key() {
    let Some(isa) = child::argument() else {
        for isa in Isa::available().filter(|&isa| isa != Isa::Avx512) {
            let mut valgrind = Command::new("valgrind");
            valgrind
                .args(["--quiet", "--error-limit=no", "--num-callers=8"])
                .arg(env::current_exe().unwrap());
            child::run(&mut valgrind, &isa.to_string());
        }
        return;
    };
    let isa = isa.parse().unwrap();
    assert!(Isa::available().any(|it| it == isa), "Valgrind hides {isa}");
    assert_no_leaks::<u8>(isa);
    assert_no_leaks::<i16>(isa);
    assert_no_leaks::<f16>(isa);
    assert_no_leaks::<i32>(isa);
    assert_no_leaks::<f32>(isa);
    assert_no_leaks::<u64>(isa);
    assert_no_leaks::<f64>(isa);
    let leaks = leaks::<i32>(Method::Sort, 3000, Order::Ascending, isa);
    assert!(leaks > 0, "the ordinary sort goes unnoticed on {isa}");
}
