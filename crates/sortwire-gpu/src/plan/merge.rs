//! Joining the runs that workgroups have sorted.

use super::runs::Runs;

/// The most runs in a merge. Each takes three registers.
pub const MOST_WAYS: u32 = 16;

/// Joins each `ways` neighbouring runs into one. A key's place in the result is its place in its own
/// run plus, for each other run, the number of keys there that come before it. A thread finds those
/// by binary search.
///
/// That takes one dispatch where the network would take two or more for every doubling, and it is
/// stable without carrying indices.
#[derive(Clone, Copy, Debug)]
pub struct Merge {
    pub from: Runs,
    pub ways: u32,
}

impl Merge {
    /// `count` merges of nearly equal ways that leave one run, if so few can.
    pub fn series(mut from: Runs, count: u32) -> Option<Vec<Self>> {
        let mut merges = Vec::new();
        for left in (1..=count).rev() {
            let is_enough = |ways: &u32| ways.saturating_pow(left) >= from.count();
            let merge = Self { from, ways: (2..=MOST_WAYS).find(is_enough)? };
            merges.push(merge);
            from = merge.to();
        }
        (from.count() == 1).then_some(merges)
    }

    pub fn to(self) -> Runs {
        self.from.joined(self.ways)
    }

    /// The entries that become one run.
    pub fn group(self) -> u32 {
        self.from.len() * self.ways
    }

    /// Threads go round the runs of a group, taking so many neighbours from each. So they all read
    /// and write near the front of the merge, which stays in the cache.
    pub fn block(self) -> u32 {
        1 << self.from.len().trailing_zeros().min(8)
    }

    /// The threads for one line, of which some in the last group find no entry.
    pub fn seats(self) -> u32 {
        let entries = self.from.entries();
        let rest = entries % self.group();
        entries - rest + self.ways * rest.min(self.from.len()).next_multiple_of(self.block())
    }

    /// Roughly the instructions for each entry.
    pub fn cost(self) -> u64 {
        const SEARCH_START: u32 = 20;
        const SEARCH_STEP: u32 = 5;
        u64::from((self.ways - 1) * (SEARCH_START + (self.from.len().ilog2() + 1) * SEARCH_STEP))
    }
}
