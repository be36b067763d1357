//! Cuts work into tasks for threads, and tasks into chunks that fit the cache.

use super::Batch;
use crate::lines::Lines;
use crate::network::tile;
use crate::threads::Threads;

/// A chunk has a multiple of this many short lines, so that it fills the lanes of any vector.
const LINES: usize = 16;

/// Long columns are taken fewer at a time, to keep a chunk under about this many keys.
const MAX_STRIP: usize = 1 << 22;

/// The fewest keys that are worth handing to another thread.
const MIN_TASK: usize = 1 << 15;

/// Enough that a slow thread holds up little, and few enough that their scratch costs little.
const TASKS_PER_THREAD: usize = 8;

/// How much of a batch to work on at a time.
#[derive(Clone, Copy)]
pub struct ChunkSize {
    /// The most keys, unless its fewest lines have more.
    pub keys: usize,
    /// The fewest columns. More of them make longer runs in memory.
    pub columns: usize,
}

impl ChunkSize {
    /// For work that passes over a chunk several times, in the L1 cache.
    pub const SMALL: Self = Self { keys: 4096, columns: LINES };
    /// For work that goes through its keys once, and keeps little for each line.
    pub const LARGE: Self = Self { keys: 16 << 10, columns: LINES };
    /// For columns that are sorted in tiles.
    pub const STRIP: Self = Self { keys: 4096, columns: 32 * LINES };
    /// For lines that are copied, and sorted while the copy is in the L2 cache.
    pub const COPIED: Self = Self { keys: 32 << 10, columns: LINES };
    pub const ANY: Self = Self { keys: usize::MAX, columns: LINES };
}

/// One batch, or several with the same lines. The first decides where they are cut.
pub trait Job: Sized {
    /// About how long it takes, in keys.
    fn weight(&self) -> usize;
    /// Whether no batch has an item, though they may have any number of lines.
    fn is_empty(&self) -> bool;
    /// A line near the middle, unless this is one chunk.
    fn cut(&self, size: ChunkSize) -> Option<usize>;
    fn split_at(self, line: usize) -> (Self, Self);
}

impl<T, const MUT: bool> Job for Batch<'_, T, MUT> {
    fn weight(&self) -> usize {
        self.lines.keys().max(self.lines.count())
    }

    fn is_empty(&self) -> bool {
        self.lines.keys() == 0
    }

    fn cut(&self, size: ChunkSize) -> Option<usize> {
        let (unit, keys) = match self.lines {
            // It takes many segments to find enough of each length.
            Lines::Segments(_) => (1, size.keys.saturating_mul(8)),
            // The narrowest rows go four to a lane.
            Lines::Rows { width: ..=16, .. } if self.is_straight() => (4 * LINES, size.keys),
            Lines::Rows { width, .. } if self.is_straight() => {
                (if width <= tile::MAX_LEN { LINES } else { 1 }, size.keys)
            }
            Lines::Rows { .. } if self.has_several_slabs() => (self.grid.columns(), size.keys),
            Lines::Rows { width, .. } if width <= tile::MAX_LEN / 2 => (size.columns, size.keys),
            Lines::Rows { width, .. } if width <= tile::MAX_LEN => {
                (LINES.max(size.columns / 2), size.keys)
            }
            Lines::Rows { width, .. } => ((MAX_STRIP / width).clamp(1, LINES), size.keys),
        };
        let half =
            if self.weight() > keys { self.lines.count().div_ceil(unit) / 2 * unit } else { 0 };
        (half > 0).then_some(half)
    }

    fn split_at(self, line: usize) -> (Self, Self) {
        Batch::split_at(self, line)
    }
}

impl<A: Job, B: Job> Job for (A, B) {
    fn weight(&self) -> usize {
        self.0.weight()
    }

    fn is_empty(&self) -> bool {
        self.0.is_empty() && self.1.is_empty()
    }

    fn cut(&self, size: ChunkSize) -> Option<usize> {
        self.0.cut(size)
    }

    fn split_at(self, line: usize) -> (Self, Self) {
        let (a, b) = (self.0.split_at(line), self.1.split_at(line));
        ((a.0, b.0), (a.1, b.1))
    }
}

impl<J: Job> Job for Option<J> {
    fn weight(&self) -> usize {
        self.as_ref().map_or(0, J::weight)
    }

    fn is_empty(&self) -> bool {
        self.as_ref().is_none_or(J::is_empty)
    }

    fn cut(&self, size: ChunkSize) -> Option<usize> {
        self.as_ref()?.cut(size)
    }

    fn split_at(self, line: usize) -> (Self, Self) {
        self.map(|job| job.split_at(line)).unzip()
    }
}

/// Runs `work` on every chunk of `job`. Each task has a `worker` of its own, to keep scratch in.
pub fn for_each_chunk<J: Job + Send, W>(
    job: J,
    size: ChunkSize,
    threads: &Threads,
    worker: impl Fn() -> W + Sync,
    work: impl Fn(&mut W, J) + Sync,
) {
    if job.is_empty() {
        return;
    }
    let task = |job: J| in_chunks(job, size, &mut worker(), &work);
    let weight = job.weight();
    let count = if weight > 2 * MIN_TASK { threads.count() } else { 1 };
    if count > 1 {
        let limit = (weight / count / TASKS_PER_THREAD).max(MIN_TASK);
        threads.enter(|| in_tasks(job, size, limit, threads, &task));
    } else {
        task(job);
    }
}

fn in_tasks<J: Job + Send>(
    job: J,
    size: ChunkSize,
    limit: usize,
    threads: &Threads,
    task: &(dyn Fn(J) + Sync),
) {
    let Some(line) = job.cut(ChunkSize { keys: 0, ..size }).filter(|_| job.weight() > limit) else {
        return task(job);
    };
    let (front, back) = job.split_at(line);
    threads.join(
        || in_tasks(front, size, limit, threads, task),
        || in_tasks(back, size, limit, threads, task),
    );
}

fn in_chunks<J: Job, W>(job: J, size: ChunkSize, worker: &mut W, work: &impl Fn(&mut W, J)) {
    let Some(line) = job.cut(size) else { return work(worker, job) };
    let (front, back) = job.split_at(line);
    in_chunks(front, size, worker, work);
    in_chunks(back, size, worker, work);
}
