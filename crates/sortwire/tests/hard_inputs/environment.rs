//! `SORTWIRE_ISA`. A process reads it once, so each value is tried in a child.

use std::panic::{AssertUnwindSafe, catch_unwind};

use sortwire::Isa::{self, Avx2, Avx512, Neon, Portable, Sse4_2};

use crate::common::child;

#[test]
fn it_caps_the_instruction_set_in_a_child() {
    if let Some(expected) = child::argument() {
        return assert_eq!(Isa::current().unwrap().to_string(), expected);
    }
    let widest_first = [Avx512, Avx2, Sse4_2, Neon, Portable];
    for (value, allowed) in [
        (None, &widest_first[..]),
        (Some(""), &widest_first),
        (Some("AVX-512"), &widest_first),
        (Some("avx2"), &widest_first[1..]),
        (Some("sse4.2"), &widest_first[2..]),
        (Some("neon"), &widest_first[2..]),
        (Some("portable"), &[Portable]),
    ] {
        let expected = Isa::available().find(|isa| allowed.contains(isa)).unwrap();
        let mut command = child::command();
        command.env_remove("SORTWIRE_ISA").envs(value.map(|value| ("SORTWIRE_ISA", value)));
        child::run(&mut command, &expected.to_string());
    }
}

#[test]
fn a_bad_value_fails_before_any_key_moves_in_a_child() {
    if child::argument().is_none() {
        return child::run(child::command().env("SORTWIRE_ISA", "avx3"), "child");
    }
    let message = Isa::current().unwrap_err().to_string();
    assert!(["avx3", "SORTWIRE_ISA", "portable"].iter().all(|word| message.contains(word)));
    let input: Vec<f32> = (0..100_u8).rev().map(f32::from).collect();
    for sort in [sortwire::sort, sortwire::par_sort, sortwire::oblivious::sort] {
        let mut keys = input.clone();
        let panic = catch_unwind(AssertUnwindSafe(|| sort(&mut keys))).unwrap_err();
        assert_eq!(panic.downcast_ref(), Some(&message));
        assert_eq!(keys, input);
    }
}
