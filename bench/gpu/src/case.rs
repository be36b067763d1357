//! A job, in a form that the peers and the oracle can read too.

use std::fmt;

use sortwire_gpu::{Job, KeyType, Operation, Shape};

#[derive(Clone, Copy)]
pub struct Case {
    pub operation: Operation,
    pub key_type: KeyType,
    pub shape: Shape,
    pub descending: bool,
    /// How many keys of a whole array are in use, where only the GPU is told.
    pub count: Option<usize>,
}

impl Case {
    pub fn whole(operation: Operation, len: usize) -> Self {
        let shape = Shape::Whole(len);
        Self { operation, key_type: KeyType::U32, shape, descending: false, count: None }
    }

    /// As many rows as there is room for in `keys`.
    pub fn rows(operation: Operation, keys: usize, width: usize) -> Self {
        Self { shape: Shape::Rows { rows: keys / width, width }, ..Self::whole(operation, keys) }
    }

    /// The largest floats of each row.
    pub fn top(k: usize, keys: usize, width: usize) -> Self {
        Self::rows(Operation::TopK(k), keys, width).of(KeyType::F32).descending()
    }

    pub fn of(self, key_type: KeyType) -> Self {
        Self { key_type, ..self }
    }

    pub fn descending(self) -> Self {
        Self { descending: true, ..self }
    }

    pub fn counted(self, count: usize) -> Self {
        Self { count: Some(count), ..self }
    }

    pub fn job(self) -> Job {
        let job = Job::new(self.operation, self.key_type, self.shape);
        let job = if self.descending { job.descending() } else { job.ascending() };
        if self.count.is_some() { job.counted() } else { job }
    }

    /// The keys that the buffer holds.
    pub fn capacity(self) -> usize {
        match self.shape {
            Shape::Whole(len) => len,
            Shape::Rows { rows, width } => rows * width,
        }
    }

    /// The keys in use.
    pub fn used(self) -> usize {
        self.count.unwrap_or(self.capacity())
    }

    /// The keys in use in each line.
    pub fn width(self) -> usize {
        match self.shape {
            Shape::Whole(_) => self.used(),
            Shape::Rows { width, .. } => width,
        }
    }

    /// The results for each line.
    pub fn wanted(self) -> usize {
        match self.operation {
            Operation::TopK(k) => k,
            _ => self.width(),
        }
    }
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.job())?;
        self.count.map_or(Ok(()), |count| write!(f, ", count {count}"))
    }
}
