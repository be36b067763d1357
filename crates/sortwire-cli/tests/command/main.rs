//! Runs the `sortwire` binary as a user would.

mod arrays;
mod binary;
mod devices;
mod files;
#[cfg(feature = "gpu")]
mod gpu;
mod large;
mod lists;
mod matrices;
mod npy;
mod ranks;
mod reports;
mod run;
mod shaders;
mod tables;
