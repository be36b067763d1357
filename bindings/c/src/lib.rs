//! The C interface. `include/sortwire.h` is generated from it, and `docs/c.md` is its manual.
//!
//! A call enters at a typed function in [`exports`], which passes its arguments to a generic one in
//! [`operations`]. That has [`arrays`] check the pointers and [`plan`] the [`options`], and only
//! then hands the work to [`job`]. Whatever goes wrong becomes a [`status`].

#[cfg(panic = "abort")]
compile_error!("the C interface turns panics into return codes, so it needs `panic = \"unwind\"`");

mod arrays;
mod exports;
mod job;
mod message;
mod operations;
mod options;
mod pairs;
mod plan;
mod status;
