//! The kinds of fault that users have reported against other vectorised sorts.

#[path = "../common/mod.rs"]
mod common;

mod allocation;
mod embedding;
#[cfg(any(unix, windows))]
mod environment;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
mod flush_to_zero;
#[cfg(unix)]
mod guard_pages;
mod scale;
mod values;
