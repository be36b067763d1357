//! Merges two sorted slices.

use crate::engine::{Engine, Machine};
use crate::error::Error;
use crate::kernels::Kernels;
use crate::key::KeyMap;
use crate::lane::Lane;

/// The most keys that one task checks or merges.
const TASK: usize = 1 << 16;

pub fn merge<T: Engine>(
    a: &[T],
    b: &[T],
    to: &mut [T],
    map: KeyMap<T>,
    machine: &Machine,
) -> Result<(), Error> {
    let merge = Merge { kernels: T::kernels(machine), map, machine };
    let is_strict = merge.check("a", a)? & merge.check("b", b)?;
    if is_strict {
        merge.run(a, b, to);
    } else {
        let halves = to.split_at_mut(a.len());
        halves.0.copy_from_slice(a);
        halves.1.copy_from_slice(b);
        T::sort(to, map, machine);
    }
    Ok(())
}

struct Merge<'a, T: Lane> {
    kernels: &'a dyn Kernels<T>,
    map: KeyMap<T>,
    machine: &'a Machine,
}

impl<T: Lane> Merge<'_, T> {
    /// Returns whether `keys` are just as `sort` leaves them. Other sorts may mix up the zeros, or
    /// the NaNs, and that is no error.
    fn check(&self, name: &'static str, keys: &[T]) -> Result<bool, Error> {
        if self.ascends(keys) {
            return Ok(true);
        }
        let rank = |key: T| self.map.tied_rank(key);
        match keys.windows(2).position(|pair| rank(pair[0]) > rank(pair[1])) {
            Some(before) => Err(Error::Unsorted { name, index: before + 1 }),
            None => Ok(false),
        }
    }

    fn ascends(&self, keys: &[T]) -> bool {
        if keys.len() <= TASK {
            return self.kernels.ascends(keys, self.map);
        }
        let (front, back) = (&keys[..=keys.len() / 2], &keys[keys.len() / 2..]);
        self.machine.threads.join(|| self.ascends(front), || self.ascends(back)) == (true, true)
    }

    fn run(&self, a: &[T], b: &[T], to: &mut [T]) {
        if a.is_empty() || b.is_empty() {
            return to.copy_from_slice(if a.is_empty() { b } else { a });
        } else if to.len() <= TASK {
            return self.kernels.merge(a, b, self.map, to);
        }
        let (front, back) = to.split_at_mut(to.len() / 2);
        let from_a = self.share_of_first(front.len(), a, b);
        let (a, b) = (a.split_at(from_a), b.split_at(front.len() - from_a));
        self.machine.threads.join(|| self.run(a.0, b.0, front), || self.run(a.1, b.1, back));
    }

    /// How many of the first `count` keys of the result come from `a`.
    fn share_of_first(&self, count: usize, a: &[T], b: &[T]) -> usize {
        let (mut least, mut most) = (count.saturating_sub(b.len()), count.min(a.len()));
        while least < most {
            let share = least.midpoint(most);
            if self.map.rank(a[share]) < self.map.rank(b[count - share - 1]) {
                least = share + 1;
            } else {
                most = share;
            }
        }
        least
    }
}
