//! The operations that are timed. Each file has one's input, its check and its contenders.

pub mod argsort;
pub mod argsort_rows;
pub mod columns;
pub mod median;
pub mod merge;
pub mod pairs;
pub mod segments;
pub mod select;
pub mod sort;
pub mod top_k;

use fastrand::Rng;

use crate::keys::Ordinal;
use crate::lengths::Size;
use crate::patterns::Pattern;

/// The input of one timing: a batch of lines, each an array, row, column or segment.
pub trait Job: 'static {
    type Key: Ordinal;
    /// What contenders write to. All use the same one, so none allocates it or is better aligned.
    type Output: Default;

    fn draw(spec: Spec, rng: &mut Rng) -> Self;

    fn keys(&self) -> &[Self::Key];

    /// Overwrites all of `output`, so that no contender passes with the result of the last one.
    fn prepare(&self, output: &mut Self::Output);

    fn is_done(&self, output: &Self::Output) -> bool;
}

/// What to draw.
#[derive(Clone, Copy)]
pub struct Spec {
    /// The pattern of each line.
    pub pattern: Pattern,
    pub size: Size,
    pub lines: usize,
}

impl Spec {
    pub fn keys(self) -> usize {
        self.size.len * self.lines
    }

    /// The lines as the rows of a matrix.
    fn rows<K: Ordinal>(self, rng: &mut Rng) -> Vec<K> {
        let mut keys = vec![K::zeroed(); self.keys()];
        keys.chunks_exact_mut(self.size.len).for_each(|row| self.pattern.fill(row, rng.u64(..)));
        keys
    }

    /// The lines as the columns of a matrix. `edit` gets each before it is put there.
    fn columns<K: Ordinal>(
        self,
        rng: &mut Rng,
        mut edit: impl FnMut(&mut [K], &mut Rng),
    ) -> Vec<K> {
        let mut keys = vec![K::zeroed(); self.keys()];
        let mut line = vec![K::zeroed(); self.size.len];
        for column in 0..self.lines {
            self.pattern.fill(&mut line, rng.u64(..));
            edit(&mut line, rng);
            for (row, &key) in line.iter().enumerate() {
                keys[row * self.lines + column] = key;
            }
        }
        keys
    }
}

/// Makes `buffer` hold `len` times `filler`, in the memory that it has.
fn refill<T: Clone>(buffer: &mut Vec<T>, len: usize, filler: T) {
    buffer.clear();
    buffer.resize(len, filler);
}
