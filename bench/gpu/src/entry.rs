//! What a race needs of a library that is set up for one case, on either version of wgpu.

use crate::Result;

/// The keys between the inputs of two timed sorts, in the pool that both are cut from.
pub const STRIDE: usize = 4096;

/// The buffers of a result. One that the operation does not have is empty.
pub struct Output {
    pub keys: Vec<u32>,
    /// The values or the indices.
    pub payload: Vec<u32>,
}

pub trait Entry {
    /// Sorts once.
    fn sort(&mut self, keys: &[u32], values: &[u32]) -> Result<Output>;

    /// Keeps the device busy, so that its clocks are up.
    fn warm_up(&self) -> Result<()>;

    /// Sorts each window of `len` keys that starts at a multiple of [`STRIDE`] in `pool`, all in
    /// one submission, and returns the microseconds that each took on the device.
    fn time(&mut self, pool: &[u32], len: usize) -> Result<Vec<f64>>;
}
