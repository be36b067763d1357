//! Joining the runs that workgroups have sorted.

use super::runs::Runs;
use crate::Job;

/// The most runs in a merge. Each takes a few registers.
const MOST_WAYS: u32 = 16;
/// So many neighbouring threads take neighbouring entries, which fill a cache line.
const LANES: u32 = 32;
/// A thread takes up to so many entries, as long as that leaves enough threads to fill a GPU.
const MOST_EACH: u32 = 8;
const ENOUGH_THREADS: u32 = 100_000;

/// A thread's next entry is [`LANES`] further on in its own run. If the runs are alike, its place in
/// each of the others is then nearly always less than this much further on.
pub const NEAR: u32 = 2 * LANES;

/// Joins each `ways` neighbouring runs into one. An entry's place in the result is its place in its
/// own run plus, for each other run, the number of entries there that come before it. A thread finds
/// those by binary search.
///
/// That takes one dispatch where the network would take two or more for every doubling, and it is
/// stable without carrying indices.
#[derive(Clone, Copy, Debug)]
pub struct Merge {
    pub from: Runs,
    pub ways: u32,
    /// Threads go round the runs in teams of this size. So they all read and write near the front
    /// of the merge, which stays in the cache.
    pub team: u32,
    /// The entries for each thread.
    pub each: u32,
}

impl Merge {
    /// `count` merges of nearly equal ways that leave one run, if so few can.
    pub fn series(job: Job, mut from: Runs, count: u32) -> Option<Vec<Self>> {
        let mut merges = Vec::new();
        for left in (1..=count).rev() {
            let is_enough = |ways: &u32| ways.saturating_pow(left) >= from.count();
            let merge = Self::new(job, from, (2..=MOST_WAYS).find(is_enough)?);
            merges.push(merge);
            from = merge.to();
        }
        (from.count() == 1).then_some(merges)
    }

    fn new(job: Job, from: Runs, ways: u32) -> Self {
        let team = LANES.min(from.len().next_power_of_two());
        let spare = (job.rows() * from.entries() / ENOUGH_THREADS).clamp(1, MOST_EACH);
        // A run is cut into strips, one for each team, of which the last may be short.
        let strips = from.len().div_ceil(team << spare.ilog2());
        Self { from, ways, team, each: from.len().div_ceil(team * strips) }
    }

    pub fn to(self) -> Runs {
        self.from.joined(self.ways)
    }

    /// The entries that become one run.
    pub fn group(self) -> u32 {
        self.from.len() * self.ways
    }

    /// The threads for a group whose longest run has `len` entries.
    pub fn seats_for(self, len: u32) -> u32 {
        self.ways * self.team * len.div_ceil(self.team * self.each)
    }

    /// The threads for one line, of which some find no entry.
    pub fn seats(self) -> u32 {
        let (entries, len) = (self.from.entries(), self.from.len());
        entries / self.group() * self.seats_for(len)
            + self.seats_for(len.min(entries % self.group()))
    }

    /// Roughly the instructions for each entry. Stores cost more the further apart they fall.
    pub fn cost(self, job: Job) -> u64 {
        const STEP: u32 = 5;
        let first = 20 + (self.from.len().ilog2() + 1) * STEP;
        let later = 6 + (NEAR.ilog2() + 1) * STEP;
        let searches = (self.ways - 1) * (first + (self.each - 1) * later) / self.each;
        u64::from(30 + searches + 12 * self.ways.min(8) * job.operation.words())
    }
}
