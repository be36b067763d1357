//! The kernels of a job, and the choice among the ways to cut it into kernels.

use super::Limits;
use super::filter::Filter;
use super::merge::Merge;
use super::runs::Runs;
use super::tile::Tile;
use crate::Job;

// Costs are in instructions of one thread. They come from the published rates of desktop GPUs, and
// not from measurement.

/// What a GPU could do in the few microseconds between dispatches.
const DISPATCH_COST: u64 = 30_000_000;
/// What it could do while it reads a word from memory and writes one back.
const WORD_COST: u64 = 60;
/// Fewer workgroups than a large GPU has cores take as long as this many.
const CORES: u64 = 128;
/// Below 2^10 keys, a tile takes less time than the gap between dispatches.
const LEAST_RUN_BITS: u32 = 10;

/// What one kernel does.
#[derive(Clone, Copy, Debug)]
pub enum Stage {
    Tile(Tile),
    Filter(Filter),
    Merge(Merge),
}

impl Stage {
    /// The cheapest list of stages that does the job.
    pub fn list(job: Job, limits: Limits) -> Vec<Self> {
        if job.rows() == 0 || job.wanted() == 0 {
            return Vec::new();
        }
        let (needed, most) =
            (job.width().next_power_of_two().ilog2(), Tile::most_bits(job, limits));
        let run_bits =
            if needed <= most { needed..=needed } else { LEAST_RUN_BITS.min(most)..=most };
        let tiles = run_bits.map(|bits| Self::Tile(Tile::new(job, limits, bits)));
        let firsts = tiles.chain(Filter::all(job, limits).into_iter().map(Self::Filter));
        let lists = firsts.flat_map(|first| {
            let runs = first.result(job);
            let counts = 0..=runs.count().next_power_of_two().ilog2();
            let series = counts.filter_map(move |count| Merge::series(job, runs, count));
            series.map(move |merges| {
                [first].into_iter().chain(merges.into_iter().map(Self::Merge)).collect::<Vec<_>>()
            })
        });
        // What fits a tile takes one dispatch.
        let lists = lists.filter(|list| needed > most || list.len() == 1);
        let cost = |list: &Vec<Self>| list.iter().map(|stage| stage.cost(job, limits)).sum::<u64>();
        lists.min_by_key(cost).expect("two-way merges join any number of runs")
    }

    /// The runs that it leaves.
    pub fn result(self, job: Job) -> Runs {
        match self {
            Self::Tile(tile) => Runs::new(job, 1 << tile.run_bits),
            Self::Filter(filter) => Runs::new(job, filter.run()),
            Self::Merge(merge) => merge.to(),
        }
    }

    pub fn threads(self, limits: Limits) -> u32 {
        match self {
            Self::Tile(tile) => tile.threads(),
            Self::Filter(filter) => filter.threads,
            Self::Merge(_) => 1 << limits.thread_bits(),
        }
    }

    /// A line is so many units of work, and a workgroup does so many in a turn.
    pub fn units(self, job: Job, limits: Limits) -> (u32, u32) {
        match self {
            Self::Tile(tile) => (self.result(job).count(), 1 << (tile.bits - tile.run_bits)),
            Self::Filter(_) => (self.result(job).count(), 1),
            Self::Merge(merge) => (merge.seats(), self.threads(limits)),
        }
    }

    /// The turns that its workgroups take between them.
    pub fn turns(self, job: Job, limits: Limits) -> u32 {
        let (per_line, per_turn) = self.units(job, limits);
        (job.rows() * per_line).div_ceil(per_turn)
    }

    fn cost(self, job: Job, limits: Limits) -> u64 {
        let memory = WORD_COST * u64::from(job.operation.words());
        // The first kernel of a top-k reads one word and writes next to nothing.
        let first_memory = if job.wanted() < job.width() { WORD_COST / 2 } else { memory };
        let places = |each: u32| u64::from(self.turns(job, limits)).max(CORES) * u64::from(each);
        DISPATCH_COST
            + match self {
                Self::Tile(tile) => places(1 << tile.bits) * (tile.cost(job) + first_memory),
                Self::Filter(filter) => places(filter.run()) * (filter.cost() + first_memory),
                Self::Merge(merge) => {
                    u64::from(job.rows() * merge.from.entries()) * (merge.cost(job) + memory)
                }
            }
    }
}
