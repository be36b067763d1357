//! The real shaders on a real driver, which may be Mesa's lavapipe.

#[path = "../common/mod.rs"]
mod common;
mod device;
mod jobs;
