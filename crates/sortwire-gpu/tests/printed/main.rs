//! What the printers write, given to the compilers that it is written for.

#![cfg(target_os = "linux")]

#[path = "../common/mod.rs"]
mod common;
mod cuda_faults;
mod cuda_jobs;
mod cuda_launcher;
mod folder;
mod model;
mod nvcc;
mod opencl;
mod translation;
