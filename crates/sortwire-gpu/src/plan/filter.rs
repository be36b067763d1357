//! Top-k for a small k, which spares most keys any sorting.

use super::Limits;
use crate::{Job, Operation};

/// With fewer keys in a thread, finding the limit costs as much as sorting them.
const LEAST_REGISTERS: u32 = 8;
const MOST_REGISTERS: u32 = 32;

/// A workgroup finds the best `k` of a run. The k-th best of its threads' best keys is a limit, and
/// with at least 2k threads, about 1.4k keys pass it.
#[derive(Clone, Copy, Debug)]
pub struct Filter {
    pub k: u32,
    pub threads: u32,
    pub registers: u32,
}

impl Filter {
    /// The filter for this job, unless it is better done by sorting tiles.
    pub fn new(job: Job, limits: Limits) -> Option<Self> {
        let Operation::TopK(_) = job.operation else { return None };
        let k = job.wanted();
        let threads = (2 * k).next_power_of_two().max(Limits::LEAST.threads);
        if threads.ilog2() > limits.thread_bits() || job.width() <= threads * LEAST_REGISTERS / 2 {
            return None;
        }
        let sizes = LEAST_REGISTERS..=MOST_REGISTERS;
        let fitting = sizes
            .map(|registers| Self { k, threads, registers })
            .take_while(|filter| filter.shared_words() <= limits.shared_words());
        // The fewest runs, and then the least padding.
        fitting.min_by_key(|filter| job.width().div_ceil(filter.run()))
    }

    pub fn run(self) -> u32 {
        self.threads * self.registers
    }

    /// The most keys that can pass the limit: all those of the threads whose best key does.
    pub fn most_passed(self) -> u32 {
        self.k * self.registers
    }

    /// A rank and an index for each thread's best key, for the limit and for what passes; a counter.
    fn shared_words(self) -> u32 {
        2 * (self.threads + 1 + self.most_passed()) + 1
    }

    /// Roughly the instructions for each key.
    pub fn cost(self) -> u64 {
        u64::from(16 + 4 * (self.threads + 2 * self.k) / self.registers)
    }
}
