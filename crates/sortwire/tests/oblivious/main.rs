//! The compiled oblivious sort has no branch or address that depends on the keys.
//!
//! The source cannot show that, since a compiler may turn a select into a branch. Each check is also
//! run on the ordinary sort, which it has to catch.

#![cfg(all(target_os = "linux", target_arch = "x86_64"))]

#[path = "../common/mod.rs"]
mod common;

mod memcheck;
mod single_step;
