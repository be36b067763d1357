//! Sorting and top-k on GPUs, with the same bits as the `sortwire` crate gives on a CPU.
//!
//! A [`Job`] says what to do. Its [`Plan`] is a short list of kernels, which prints as WGSL, OpenCL C
//! or CUDA. With the default feature `wgpu`, a `Sorter` records those kernels into your command
//! encoder, and a `Gpu` sorts slices in one call.
//!
//! ```
//! use sortwire_gpu::{Job, KeyType, Limits, Operation, Plan, Shape};
//!
//! let job = Job::new(Operation::Pairs, KeyType::F32, Shape::Whole(1000)).descending();
//! let plan = Plan::new(job, Limits::PORTABLE)?;
//! assert_eq!(plan.dispatches().len(), 1);
//! assert!(plan.wgsl().contains("fn sort_tiles("));
//! # Ok::<(), sortwire_gpu::Error>(())
//! ```

mod error;
mod job;
mod kernel;
mod plan;
mod print;
#[cfg(feature = "wgpu")]
mod run;

pub use error::Error;
pub use job::{Job, KeyType, Operation, Shape};
pub use plan::{Binding, Dispatch, Limits, Plan, Role};
#[cfg(feature = "wgpu")]
pub use run::{Buffers, Gpu, Key, Sort, Sorter, TopK, sort};
#[cfg(feature = "wgpu")]
pub use wgpu;

/// The manual's examples.
#[cfg(all(doctest, feature = "wgpu"))]
#[doc = include_str!("../../../docs/gpu.md")]
struct Manual;
