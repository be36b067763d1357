//! Jobs, their inputs and the CPU's answers, for every back end.

mod keys;

use std::collections::BTreeMap;

use bytemuck::{cast_slice, cast_slice_mut};
pub use keys::Pattern;
use sortwire_gpu::{Job, KeyType, Operation, Role, Shape};

/// What results hold before a job, and still hold wherever it should not write.
pub const UNTOUCHED: u32 = 0xdead_beef;

/// The words of each of the caller's buffers.
pub type Memory = BTreeMap<Role, Vec<u32>>;

#[derive(Clone, Copy, Debug)]
pub struct Case {
    pub operation: Operation,
    pub key_type: KeyType,
    pub shape: Shape,
    pub descending: bool,
    pub counted: bool,
}

/// One run of a case.
pub struct Trial {
    /// The keys of a whole array, or the rows, that are in use.
    pub count: usize,
    /// The buffers at the job's capacity. The counter may hold more than that.
    pub before: Memory,
    case: Case,
    pattern: Pattern,
}

pub fn rows(rows: usize, width: usize) -> Shape {
    Shape::Rows { rows, width }
}

/// Each operation on each shape, taking key types, directions and counting in turn from `turn`.
pub fn cases(operations: &[Operation], shapes: &[Shape], turn: usize) -> Vec<Case> {
    let mut all = Vec::new();
    for (i, &operation) in operations.iter().enumerate() {
        for (j, &shape) in shapes.iter().enumerate() {
            let turn = turn + 5 * i + j;
            // Floats have the most to get wrong.
            let key_type = [KeyType::F32, KeyType::U32, KeyType::F32, KeyType::I32][turn % 4];
            let (descending, counted) = (turn % 5 < 2, turn % 3 != 1);
            all.push(Case { operation, key_type, shape, descending, counted });
        }
    }
    all
}

impl Case {
    pub fn job(self) -> Job {
        let job = Job::new(self.operation, self.key_type, self.shape);
        let job = if self.descending { job.descending() } else { job.ascending() };
        if self.counted { job.counted() } else { job }
    }

    pub fn capacity(self) -> usize {
        let (Shape::Whole(capacity) | Shape::Rows { rows: capacity, .. }) = self.shape;
        capacity
    }

    /// The rows and their width, for a count.
    fn extent(self, count: usize) -> (usize, usize) {
        match self.shape {
            Shape::Whole(_) => (1, count),
            Shape::Rows { width, .. } => (count, width),
        }
    }

    /// Every pattern at the capacity and, if the job is counted, at other counts.
    pub fn trials(self) -> impl Iterator<Item = Trial> {
        let all = self.capacity();
        let power = all.checked_ilog2().map_or(0, |bits| 1 << bits);
        let counts =
            [0, 1, all / 3, power / 2, power / 2 + 1, all.saturating_sub(1), u32::MAX as usize];
        let counts = counts.into_iter().filter(move |_| self.counted);
        let fewer = Pattern::ALL.into_iter().cycle().zip(counts);
        let full = Pattern::ALL.map(|pattern| (pattern, all));
        full.into_iter().chain(fewer).map(move |(pattern, count)| self.trial(pattern, count))
    }

    pub fn trial(self, pattern: Pattern, counter: usize) -> Trial {
        let (rows, width) = self.extent(self.capacity());
        let len = rows * width;
        let mut before = Memory::from([(Role::Keys, pattern.keys(len, (len + counter) as u64))]);
        match self.operation {
            Operation::Sort => {}
            // All differ, and their order is not that of the indices.
            Operation::Pairs | Operation::UnstablePairs => {
                let values = (0..len as u32).map(|i| i.wrapping_mul(0x9e37_79b9));
                before.insert(Role::Values, values.collect());
            }
            Operation::Argsort => before.extend([(Role::Indices, vec![UNTOUCHED; len])]),
            Operation::TopK(k) => {
                before.extend([Role::Top, Role::Indices].map(|it| (it, vec![UNTOUCHED; rows * k])));
            }
        }
        if self.counted {
            before.insert(Role::Counter, vec![counter as u32]);
        }
        Trial { count: counter.min(self.capacity()), before, case: self, pattern }
    }
}

impl Trial {
    /// Asserts that every word of every buffer is what the CPU makes it.
    pub fn check(&self, after: &Memory) {
        let mut expected = match self.case.key_type {
            KeyType::U32 => self.expected::<u32>(),
            KeyType::I32 => self.expected::<i32>(),
            KeyType::F32 => self.expected::<f32>(),
        };
        let mut after = after.clone();
        if self.case.operation == Operation::UnstablePairs {
            let values = self.sorted_pairs(&after);
            after.insert(Role::Values, values);
            expected.insert(Role::Values, self.sorted_pairs(&self.before));
        }
        let Self { case, pattern, count, .. } = self;
        for (role, expected) in &expected {
            let (found, what) =
                (&after[role], format!("{}, {pattern:?}, count {count}", case.job()));
            assert_eq!(found.len(), expected.len(), "{what}: the length of {role}");
            if let Some(at) = found.iter().zip(expected).position(|(a, b)| a != b) {
                panic!("{what}: {role}[{at}] is {:#x}, not {:#x}", found[at], expected[at]);
            }
        }
    }

    fn expected<K: sortwire::Key>(&self) -> Memory {
        let (rows, width) = self.case.extent(self.count);
        let mut memory = self.before.clone();
        if rows * width == 0 {
            return memory;
        }
        let sorter = sortwire::Sorter::new().rows(width);
        let sorter = if self.case.descending { sorter.descending() } else { sorter.ascending() };
        let mut words = self.before[&Role::Keys][..rows * width].to_vec();
        let keys: &mut [K] = cast_slice_mut(&mut words);
        let mut put = |role, words: &[u32]| {
            memory.get_mut(&role).unwrap()[..words.len()].copy_from_slice(words);
        };
        let narrow = |indices: Vec<usize>| Vec::from_iter(indices.into_iter().map(|it| it as u32));
        match self.case.operation {
            Operation::Sort | Operation::UnstablePairs => sorter.sort(keys).unwrap(),
            Operation::Pairs => {
                let mut values = self.before[&Role::Values][..keys.len()].to_vec();
                sorter.sort_pairs(keys, &mut values).unwrap();
                put(Role::Values, &values);
            }
            Operation::Argsort => put(Role::Indices, &narrow(sorter.argsort(keys).unwrap())),
            Operation::TopK(k) => {
                let top = sorter.top_k(keys, k.min(width)).unwrap();
                put(Role::Top, cast_slice(&top.values));
                put(Role::Indices, &narrow(top.indices));
            }
        }
        put(Role::Keys, &words);
        memory
    }

    /// The values, with those of each line in the order of their keys' bits and then their own.
    fn sorted_pairs(&self, memory: &Memory) -> Vec<u32> {
        let (rows, width) = self.case.extent(self.count);
        let mut pairs = Vec::from_iter(memory[&Role::Keys].iter().zip(&memory[&Role::Values]));
        pairs[..rows * width].chunks_mut(width.max(1)).for_each(<[_]>::sort_unstable);
        pairs.into_iter().map(|pair| *pair.1).collect()
    }
}
