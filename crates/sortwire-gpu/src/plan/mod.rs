//! How a job is cut into kernels, whatever language they are printed in.
//!
//! The first kernel turns each line into sorted runs: a [`tile`] sorts them with the bitonic
//! network, or a [`filter`] finds their best few keys. If a line is longer than a run, [`merge`]s
//! follow. No workgroup ever waits for another.

mod buffers;
pub(crate) mod filter;
pub(crate) mod layout;
mod limits;
pub(crate) mod merge;
pub(crate) mod runs;
mod stage;
pub(crate) mod tile;

pub(crate) use buffers::Stream;
pub use buffers::{Binding, Role};
pub use limits::Limits;
pub(crate) use stage::Stage;

use crate::{Error, Job};

/// A counted job starts no more threads than a large GPU runs at once, and they take turns until
/// the count is reached. So an engine needs no indirect dispatch to keep the work to the count.
const COUNTED_THREADS: u32 = 1 << 18;

/// The kernels that do a job within some limits.
#[derive(Clone, Debug)]
pub struct Plan {
    pub(crate) job: Job,
    pub(crate) limits: Limits,
    pub(crate) stages: Vec<Stage>,
}

/// One launch of a kernel. Each must see all that the one before it wrote.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Dispatch {
    /// The name of the kernel.
    pub kernel: String,
    /// The workgroups to start, along x.
    pub workgroups: u32,
    /// The threads in each.
    pub threads: u32,
}

impl Plan {
    /// Plans the job.
    ///
    /// # Errors
    ///
    /// If the job has too many keys, or fewer than k in a line, or if the limits are too low.
    pub fn new(job: Job, limits: Limits) -> Result<Self, Error> {
        job.check()?;
        if !limits.suffice() {
            return Err(Error::Limits(limits));
        }
        Ok(Self { job, limits, stages: Stage::list(job, limits) })
    }

    /// The dispatches, in order. A job with no results has none.
    pub fn dispatches(&self) -> Vec<Dispatch> {
        let dispatch = |(number, stage): (usize, &Stage)| Dispatch {
            kernel: match stage {
                Stage::Tile(_) => "sort_tiles".into(),
                Stage::Filter(_) => "filter_runs".into(),
                Stage::Merge(_) => format!("merge_runs_{number}"),
            },
            workgroups: stage.turns(self.job, self.limits).min(self.most_workgroups(*stage)),
            threads: stage.threads(self.limits),
        };
        self.stages.iter().enumerate().map(dispatch).collect()
    }

    /// The buffers that every kernel takes, in the order of their binding numbers.
    pub fn bindings(&self) -> Vec<Binding> {
        buffers::bindings(self.job, &self.stages)
    }

    fn most_workgroups(&self, stage: Stage) -> u32 {
        let useful =
            if self.job.counted { COUNTED_THREADS / stage.threads(self.limits) } else { u32::MAX };
        self.limits.workgroups.min(useful)
    }

    /// Where kernel `number` writes.
    pub(crate) fn stream(&self, number: usize) -> Stream {
        Stream::new(self.job.operation, self.stages.len() - 1 - number)
    }
}
