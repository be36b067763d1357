//! Which keys are sorted together.

use anyhow::{Result, bail};

/// A division of keys into lines, each of which is sorted on its own.
#[derive(Clone, Copy, Debug)]
pub enum Lines<'a> {
    /// Along the middle axis of `[outer, len, inner]`, in C order. Rows have an `inner` of 1, and
    /// columns an `outer` of 1.
    Even([usize; 3]),
    /// Line `i` is `offsets[i]..offsets[i + 1]`.
    Ragged(&'a [usize]),
}

impl Lines<'_> {
    pub fn whole(len: usize) -> Self {
        Self::Even([1, len, 1])
    }

    /// The lines along one axis of an array in C order.
    pub fn along(dims: &[usize], axis: usize) -> Self {
        // The other axes of an empty array may be of any length, and their product overflow.
        if dims.contains(&0) {
            return Self::Even([0, dims[axis], 1]);
        }
        Self::Even([dims[..axis].iter().product(), dims[axis], dims[axis + 1..].iter().product()])
    }

    pub fn count(&self) -> usize {
        match *self {
            Self::Even([outer, _, inner]) => outer * inner,
            Self::Ragged(offsets) => offsets.len() - 1,
        }
    }

    pub fn len(&self, line: usize) -> usize {
        match *self {
            Self::Even([_, len, _]) => len,
            Self::Ragged(offsets) => offsets[line + 1] - offsets[line],
        }
    }

    pub fn longest(&self) -> usize {
        match *self {
            Self::Even([_, len, _]) => len,
            Self::Ragged(_) => (0..self.count()).map(|line| self.len(line)).max().unwrap_or(0),
        }
    }

    /// How far apart the neighbours in a line lie.
    pub fn stride(&self) -> usize {
        match *self {
            Self::Even([.., inner]) => inner,
            Self::Ragged(_) => 1,
        }
    }

    /// Where the first key of a line lies.
    pub fn start(&self, line: usize) -> usize {
        match *self {
            Self::Even([_, len, 1]) => line * len,
            Self::Even([_, len, inner]) => line / inner * len * inner + line % inner,
            Self::Ragged(offsets) => offsets[line],
        }
    }

    /// The lines of a result that keeps at most `limit` values of each of these.
    pub fn cut_to(self, limit: Option<usize>) -> Self {
        match (self, limit) {
            (_, None) => self,
            (Self::Even([outer, _, inner]), Some(k)) => Self::Even([outer, k, inner]),
            (Self::Ragged(_), Some(k)) => Self::Even([self.count(), k, 1]),
        }
    }
}

/// The axis that `--axis` means in what is called `name`. A negative one counts from the last.
pub fn resolve_axis(axis: i64, rank: usize, name: &str) -> Result<usize> {
    let rank = rank as i64;
    let axes = match rank {
        _ if (-rank..rank).contains(&axis) => return Ok(axis.rem_euclid(rank) as usize),
        0 => "no axes".into(),
        1 => "only axis 0, or -1".into(),
        _ => format!("axes 0 to {}, or -{rank} to -1", rank - 1),
    };
    bail!("--axis {axis} is out of range: {name} has {axes}")
}
