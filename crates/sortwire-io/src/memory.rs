//! Large allocations that fail with an error.
//!
//! A failed `Vec` allocation aborts, and with overcommit an oversized one succeeds and has the
//! process killed later. So everything that grows with the input is cleared here first.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use bytemuck::Pod;
use memmap2::MmapMut;
use sysinfo::System;

use crate::{Error, Result};

/// Requests below this are granted unseen: asking the system costs more than they do.
const SMALL: u64 = 8 << 20;

/// Checks that there is room for `count` more values of `size` bytes each.
pub fn ensure(count: u64, size: usize) -> Result<()> {
    let bytes = count.saturating_mul(size as u64);
    // The trial mapping finds limits on address space, which the system's figures leave out.
    let maps = || usize::try_from(bytes).is_ok_and(|len| MmapMut::map_anon(len).is_ok());
    if bytes < SMALL || (bytes <= free_bytes() && maps()) {
        Ok(())
    } else {
        Err(Error::TooLarge { bytes })
    }
}

fn free_bytes() -> u64 {
    let mut system = System::new();
    system.refresh_memory();
    if system.total_memory() == 0 {
        return u64::MAX; // The system does not say.
    }
    // A container's page cache is given up on demand, so only its resident set counts as taken.
    let container = system.cgroup_limits().map(|it| it.total_memory.saturating_sub(it.rss));
    system.available_memory().min(container.unwrap_or(u64::MAX)) + system.free_swap()
}

/// A slice in pages of its own, which makes a buffer of bytes aligned for any key type.
#[derive(Debug)]
pub struct Buffer<T> {
    pages: MmapMut,
    len: usize,
    element: PhantomData<T>,
}

impl<T: Pod> Buffer<T> {
    /// Allocates `len` zeros.
    pub fn zeroed(len: u64) -> Result<Self> {
        ensure(len, size_of::<T>())?;
        let len = len as usize;
        // No huge pages: in a virtual machine, fresh ones take three times as long to clear.
        let pages = MmapMut::map_anon(len * size_of::<T>())?;
        Ok(Self { pages, len, element: PhantomData })
    }

    /// Keeps only the first `len` values.
    pub fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
    }
}

impl<T: Pod> Deref for Buffer<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        bytemuck::cast_slice(&self.pages[..self.len * size_of::<T>()])
    }
}

impl<T: Pod> DerefMut for Buffer<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        bytemuck::cast_slice_mut(&mut self.pages[..self.len * size_of::<T>()])
    }
}
