//! Which buffers each kernel reads and writes.

use std::fmt;

use super::stage::Stage;
use crate::{Job, Operation};

/// What a buffer is for. Each is an array of 32-bit words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Role {
    /// The keys. Argsort and top-k only read them.
    Keys,
    /// The values of a pair sort.
    Values,
    /// The keys that top-k finds.
    Top,
    /// The indices that argsort or top-k finds.
    Indices,
    /// Its last word is the count of a [counted](Job::counted) job.
    Counter,
    /// Room between kernels. It needs no clearing.
    Scratch(u8),
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Keys => f.write_str("keys"),
            Self::Values => f.write_str("values"),
            Self::Top => f.write_str("top"),
            Self::Indices => f.write_str("indices"),
            Self::Counter => f.write_str("counter"),
            Self::Scratch(number) => write!(f, "scratch{number}"),
        }
    }
}

/// A buffer that the kernels of a plan use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Binding {
    /// What it is for.
    pub role: Role,
    /// Its size, at the job's capacity.
    pub bytes: u64,
    /// Whether any kernel writes to it.
    pub is_written: bool,
}

/// Where a kernel leaves its runs.
#[derive(Clone, Copy, Debug)]
pub struct Stream {
    /// For the ranks of the keys or, after the last kernel, for the keys.
    pub keys: Option<Role>,
    /// For the values or the indices.
    pub payload: Option<Role>,
    pub is_last: bool,
}

impl Stream {
    /// The stream of a kernel that has `later` kernels after it. Kernels take turns between two
    /// sets of buffers, and the results serve as one of them where they have the room.
    pub fn new(operation: Operation, later: usize) -> Self {
        use Role::{Indices, Keys, Scratch, Top, Values};
        let (keys, payload) = match operation {
            _ if later % 2 == 1 => (Some(Scratch(0)), Scratch(1)),
            Operation::Sort | Operation::Pairs | Operation::UnstablePairs => (Some(Keys), Values),
            Operation::Argsort if later == 0 => (None, Indices),
            Operation::Argsort => (Some(Scratch(2)), Indices),
            Operation::TopK(_) if later == 0 => (Some(Top), Indices),
            Operation::TopK(_) => (Some(Scratch(2)), Scratch(3)),
        };
        Self {
            keys,
            payload: (operation != Operation::Sort).then_some(payload),
            is_last: later == 0,
        }
    }

    pub fn roles(self) -> impl Iterator<Item = Role> {
        self.keys.into_iter().chain(self.payload)
    }
}

/// Every buffer of the job, in the order of their roles.
pub fn bindings(job: Job, stages: &[Stage]) -> Vec<Binding> {
    let lines = |role, len: u32, is_written| Binding {
        role,
        bytes: 4 * u64::from(job.rows()) * u64::from(len),
        is_written,
    };
    let mut all = vec![lines(Role::Keys, job.width(), false)];
    if job.counted {
        all.push(Binding { role: Role::Counter, bytes: 4, is_written: false });
    }
    // Even a job with nothing to do has its results.
    let lens = stages.iter().rev().skip(1).map(|stage| stage.result(job).entries());
    for (later, len) in [job.wanted()].into_iter().chain(lens).enumerate() {
        all.extend(Stream::new(job.operation, later).roles().map(|role| lines(role, len, true)));
    }
    all.sort_by_key(|binding| binding.role);
    all.dedup_by(|next, kept| {
        let is_same = next.role == kept.role;
        if is_same {
            kept.bytes = kept.bytes.max(next.bytes);
            kept.is_written |= next.is_written;
        }
        is_same
    });
    all
}
