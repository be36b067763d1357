//! Top-k for a small k, which spares most keys any sorting.

use super::Limits;
use crate::{Job, Operation};

/// With fewer keys in a thread, finding the limit costs more than sorting them.
const LEAST_REGISTERS: u32 = 4;
/// A thread marks its keys in one word.
const MOST_REGISTERS: u32 = u32::BITS;

/// A workgroup finds the best `k` of a run. The k-th best of its threads' best keys is a limit, and
/// with at least 2k threads, about 1.4k keys pass it.
#[derive(Clone, Copy, Debug)]
pub struct Filter {
    pub k: u32,
    pub threads: u32,
    pub registers: u32,
}

impl Filter {
    /// The filters that could do this job, one for each size of workgroup.
    pub fn all(job: Job, limits: Limits) -> Vec<Self> {
        let Operation::TopK(_) = job.operation else { return Vec::new() };
        let k = job.wanted();
        let fewest = (2 * k).next_power_of_two().max(Limits::LEAST.threads);
        let with_threads = |threads| {
            let fitting = (LEAST_REGISTERS..=MOST_REGISTERS)
                .map(|registers| Self { k, threads, registers })
                .take_while(|filter| filter.shared_words() <= limits.shared_words());
            // The fewest runs, and then the least padding.
            fitting.min_by_key(|filter| job.width().div_ceil(filter.run()))
        };
        (fewest.ilog2()..=limits.thread_bits()).filter_map(|bits| with_threads(1 << bits)).collect()
    }

    pub fn run(self) -> u32 {
        self.threads * self.registers
    }

    /// The most keys that can pass the limit: all those of the threads whose best key does.
    fn most_passed(self) -> u32 {
        self.k * self.registers
    }

    /// The words of its arrays in shared memory. They hold a rank and then a column for each thread's
    /// best key and the limit, and for each key that passes.
    pub fn arrays(self) -> [u32; 2] {
        [2 * (self.threads + 1), 2 * self.most_passed()]
    }

    /// Those and a counter, each of which begins at a multiple of 16 bytes.
    fn shared_words(self) -> u32 {
        self.arrays().into_iter().chain([1]).map(|words| words.next_multiple_of(4)).sum()
    }

    /// Roughly the instructions for each key.
    pub fn cost(self) -> u64 {
        u64::from(16 + 4 * (self.threads + 2 * self.k) / self.registers)
    }
}
