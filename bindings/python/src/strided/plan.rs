//! Chooses the order in which the library gets the dimensions of a call's arrays.

use std::cmp::Reverse;

use smallvec::SmallVec;

use super::view::{Dim, View};

impl View<'_> {
    /// Divides a new view into lines that run along `axes`. Its other dimensions come first.
    pub fn divide(&mut self, axes: &[usize]) {
        let ndim = self.dims.len();
        let others = (0..ndim).filter(|axis| !axes.contains(axis));
        self.dims = others.chain(axes.iter().copied()).map(|axis| self.dims[axis]).collect();
        assert!(self.dims.len() == ndim, "an axis is repeated");
        self.line = ndim - axes.len()..ndim;
    }

    /// Lets the keys of each line come in the order in which they lie in memory.
    pub fn allow_any_order(&mut self) {
        self.dims[self.line.clone()].sort_by_key(|dim| Reverse(step(dim)));
    }

    fn others(&self) -> &[Dim] {
        &self.dims[..self.line.start]
    }
}

/// An order for the dimensions that tell lines apart, which all arrays of a call have in common.
#[derive(Clone)]
pub struct Plan {
    /// The number and the length of each, outermost first.
    others: SmallVec<[(usize, usize); 4]>,
    /// How many of them come before the line.
    outer: usize,
}

impl Plan {
    /// The order of `leader`'s memory.
    pub fn following(leader: &View<'_>) -> Self {
        let dims = leader.others();
        let mut others = SmallVec::from_iter(dims.iter().map(|dim| dim.len).enumerate());
        others.sort_by_key(|&(number, _)| Reverse(step(&dims[number])));
        let line = leader.dims[leader.line.clone()].iter().map(step).min().unwrap_or(0);
        Self { others, outer: dims.iter().filter(|dim| step(dim) >= line).count() }
    }

    /// The same, but one line after another.
    pub fn in_rows(self) -> Self {
        Self { outer: self.others.len(), ..self }
    }

    /// The same, but the first item of every line comes before the second of any.
    pub fn in_columns(self) -> Self {
        Self { outer: 0, ..self }
    }

    pub fn arrange(&self, view: &mut View<'_>) {
        let (dims, line) = (view.dims.clone(), view.line.clone());
        assert!(line.start == self.others.len(), "unlike numbers of dimensions");
        for (place, &(number, len)) in self.others.iter().enumerate() {
            assert!(dims[number].len == len, "unlike shapes");
            view.dims[place] = dims[number];
        }
        view.dims[self.outer..].rotate_right(line.len());
        view.line = self.outer..self.outer + line.len();
    }
}

/// A dimension that goes nowhere belongs on the outside.
fn step(dim: &Dim) -> usize {
    if dim.len == 1 || dim.stride == 0 { usize::MAX } else { dim.stride.unsigned_abs() }
}
