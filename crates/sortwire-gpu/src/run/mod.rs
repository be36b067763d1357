//! Running a plan on wgpu.

mod buffers;
mod device;
mod host;
mod module;
mod sizing;
mod sorter;

pub use buffers::Buffers;
pub use host::{Gpu, Key, TopK, sort};
pub use sorter::{Sort, Sorter};
