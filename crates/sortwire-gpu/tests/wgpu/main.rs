//! The real shaders on a real driver, which may be Mesa's lavapipe. That takes up to a few seconds
//! to compile a kernel, so each is tried on many inputs.

mod buffers;
#[path = "../common/mod.rs"]
mod common;
// Metal keeps no pipeline statistics.
#[cfg(target_os = "linux")]
mod counting;
mod device;
mod hard_inputs;
mod jobs;
mod slices;
mod subgroups;
