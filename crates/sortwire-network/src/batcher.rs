//! The constructions, each defined once. Most are from K. E. Batcher, "Sorting networks and their
//! applications" (1968).

use crate::Comparator;

/// Evenly spaced wires, in the order in which a sub-network sees them.
#[derive(Clone, Copy)]
pub(crate) struct Wires {
    start: isize,
    step: isize,
    len: usize,
}

impl Wires {
    pub(crate) const fn first(len: usize) -> Self {
        Self { start: 0, step: 1, len }
    }

    pub(crate) const fn take(self, len: usize) -> Self {
        Self { len, ..self }
    }

    pub(crate) const fn skip(self, count: usize) -> Self {
        Self { start: self.at(count) as isize, len: self.len - count, ..self }
    }

    const fn at(self, index: usize) -> usize {
        (self.start + self.step * index as isize) as usize
    }

    const fn halves(self) -> (Self, Self) {
        let half = self.len.div_ceil(2);
        (self.take(half), self.skip(half))
    }

    /// The wires at even places, and those at odd places.
    const fn unzip(self) -> (Self, Self) {
        let evens = Self { step: self.step * 2, len: self.len.div_ceil(2), ..self };
        let odds = Self { start: self.start + self.step, len: self.len / 2, ..evens };
        (evens, odds)
    }

    const fn reversed(self) -> Self {
        Self { start: self.at(self.len - 1) as isize, step: -self.step, ..self }
    }
}

/// Collects comparators. It goes on counting when its buffer is full.
pub(crate) struct Writer<'a> {
    out: &'a mut [Comparator],
    count: usize,
}

impl<'a> Writer<'a> {
    pub(crate) const fn new(out: &'a mut [Comparator]) -> Self {
        Self { out, count: 0 }
    }

    pub(crate) const fn count(&self) -> usize {
        self.count
    }

    const fn compare(&mut self, min: usize, max: usize) {
        if self.count < self.out.len() {
            self.out[self.count] = Comparator::new(min, max);
        }
        self.count += 1;
    }

    /// Compares the wires of `low` and `high` place by place, leaving out wires from `end` on.
    const fn compare_each(&mut self, low: Wires, high: Wires, end: usize) {
        let mut i = 0;
        while i < high.len {
            if high.at(i) < end {
                self.compare(low.at(i), high.at(i));
            }
            i += 1;
        }
    }

    /// Compares every second pair of neighbours, starting at place `from`.
    const fn compare_neighbours(&mut self, wires: Wires, from: usize) {
        if from < wires.len {
            let (low, high) = wires.skip(from).unzip();
            self.compare_each(low, high, usize::MAX);
        }
    }

    pub(crate) const fn half_cleaner(&mut self, wires: Wires) {
        let (low, high) = wires.halves();
        self.compare_each(low, high, usize::MAX);
    }

    pub(crate) const fn bitonic_merge(&mut self, wires: Wires) {
        if wires.len < 2 {
            return;
        }
        if wires.len.is_multiple_of(2) {
            let (low, high) = wires.halves();
            self.half_cleaner(wires);
            self.bitonic_merge(low);
            self.bitonic_merge(high);
        } else {
            // Every second key of a bitonic sequence is bitonic too. In a zero-one input the even
            // places hold from one zero fewer to two zeros more than the odd places, so once both
            // are sorted only one pair of neighbours can be out of order.
            let (evens, odds) = wires.unzip();
            self.bitonic_merge(evens);
            self.bitonic_merge(odds);
            self.compare_neighbours(wires, 0);
            self.compare_neighbours(wires, 1);
        }
    }

    /// Sorts one half up and the other down, which makes the whole bitonic, and merges.
    pub(crate) const fn classic_bitonic_sort(&mut self, wires: Wires) {
        if wires.len < 2 {
            return;
        }
        let (low, high) = wires.halves();
        let (lowest, highest) =
            if wires.step > 0 { (low, high) } else { (high.reversed(), low.reversed()) };
        self.classic_bitonic_sort(lowest);
        self.classic_bitonic_sort(highest.reversed());
        self.bitonic_merge(wires);
    }

    /// Sorts the `len` wires from `start`, a power of two, of which only those before `end` exist.
    ///
    /// Both halves are sorted upward, and the merge begins with a mirrored layer in place of the
    /// half-cleaner. All comparators then point one way, so the absent wires can be thought of as
    /// holding infinity: they never move, and their comparators drop out.
    ///
    /// ```text
    ///  sort   mirror   merge
    /// ──●──────●────────●──
    /// ──●──────┼──●─────●──
    ///          │  │
    /// ──●──────┼──●─────●──
    /// ──●──────●────────●──
    /// ```
    pub(crate) const fn bitonic_sort(&mut self, start: usize, len: usize, end: usize) {
        if len < 2 || start >= end {
            return;
        }
        let (low, high) = Wires::first(start + len).skip(start).halves();
        self.bitonic_sort(start, len / 2, end);
        if high.at(0) < end {
            self.bitonic_sort(high.at(0), len / 2, end);
            self.compare_each(low, high.reversed(), end);
            self.padded_bitonic_merge(low, end);
            self.padded_bitonic_merge(high, end);
        }
    }

    /// [`Self::bitonic_merge`] on a power of two of wires, of which those before `end` exist.
    const fn padded_bitonic_merge(&mut self, wires: Wires, end: usize) {
        if wires.len < 2 || wires.at(0) >= end {
            return;
        }
        let (low, high) = wires.halves();
        self.compare_each(low, high, end);
        self.padded_bitonic_merge(low, end);
        self.padded_bitonic_merge(high, end);
    }

    /// Merges the keys at even places of both runs, then those at odd places, then repairs
    /// neighbours. The result runs along `a` and on along `b`.
    pub(crate) const fn odd_even_merge(&mut self, a: Wires, b: Wires) {
        if a.len == 0 || b.len == 0 {
            return;
        }
        if a.len == 1 && b.len == 1 {
            return self.compare(a.at(0), b.at(0));
        }
        let ((a_evens, a_odds), (b_evens, b_odds)) = (a.unzip(), b.unzip());
        self.odd_even_merge(a_evens, b_evens);
        self.odd_even_merge(a_odds, b_odds);
        self.compare_neighbours(a, 1);
        if a.len.is_multiple_of(2) {
            self.compare(a.at(a.len - 1), b.at(0));
        }
        self.compare_neighbours(b, 1 - a.len % 2);
    }

    pub(crate) const fn odd_even_sort(&mut self, wires: Wires) {
        if wires.len < 2 {
            return;
        }
        let (low, high) = wires.halves();
        self.odd_even_sort(low);
        self.odd_even_sort(high);
        self.odd_even_merge(low, high);
    }

    pub(crate) const fn transposition_sort(&mut self, wires: Wires) {
        let mut round = 0;
        while round < wires.len {
            self.compare_neighbours(wires, round % 2);
            round += 1;
        }
    }
}
