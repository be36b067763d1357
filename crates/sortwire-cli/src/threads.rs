//! The `--threads` option.

use anyhow::{Context, Result};
use clap::builder::RangedU64ValueParser;
use rayon::{ThreadPool, ThreadPoolBuilder};

/// More than this is a typing mistake, and starting them all would take minutes.
const MOST: u64 = 1024;

pub fn parser() -> RangedU64ValueParser<usize> {
    (1..=MOST).into()
}

/// The number of cores that this process may use.
pub fn available() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

pub fn pool(threads: usize) -> Result<ThreadPool> {
    let pool = ThreadPoolBuilder::new().num_threads(threads).build();
    pool.with_context(|| format!("cannot start {threads} threads"))
}
