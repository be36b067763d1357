//! Operation by shape by order, against a plain reference, on every instruction set of this CPU.

#[path = "../common/mod.rs"]
mod common;

/// Each key type adds to the build, and `isize` and `usize` share all their code with another.
macro_rules! test_each_fixed_size_key {
    ($test:ident) => {
        test_each_key!($test: i8 i16 i32 i64 u8 u16 u32 u64 f16 bf16 f32 f64);
    };
}

mod data;
mod errors;
mod matrices;
mod merge;
mod payloads;
mod quantiles;
mod segments;
mod selection;
mod threads;
mod ties;
