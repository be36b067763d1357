//! Batcher's networks with a whole vector on each wire, unrolled. They work on every lane at once.

use core::cell::Cell;

use sortwire_network::{Comparator, Schedule};

use crate::vector::{Vector, cells, step_pair};

#[inline(always)]
pub fn sort<V: Vector, const N: usize>(wires: &mut [V; N]) {
    apply(Networks::<N>::SORT, wires);
}

/// Merges a sorted run of `A` wires with the run of `B` that follows it.
#[inline(always)]
pub fn odd_even_merge<V: Vector, const A: usize, const B: usize>(wires: &mut [V]) {
    let list = Networks::<A, B>::ODD_EVEN_MERGE;
    apply(list, wires);
    if const { Networks::<A, B>::ODD_EVEN_MERGE.len() > MAX_TURNS } {
        apply(&list[MAX_TURNS..], wires);
    }
}

/// Sorts a bitonic sequence.
#[inline(always)]
pub fn bitonic_merge<V: Vector, const N: usize>(wires: &mut [V; N]) {
    apply(Networks::<N>::BITONIC_MERGE, wires);
}

/// Splits a bitonic sequence into a low and a high bitonic half.
#[inline(always)]
pub fn half_cleaner<V: Vector, const N: usize>(halves: &mut [[V; N]; 2]) {
    apply(Networks::<N>::HALF_CLEANER, halves.as_flattened_mut());
}

/// The comparator that comes at this `turn` in a network.
#[inline(always)]
pub fn comparator<V: Vector>(turn: usize, min: &Cell<V>, max: &Cell<V>) {
    if V::TWO_COMPARATORS && turn.is_multiple_of(2) {
        step_pair(min, max, V::compare_exchange_elsewhere);
    } else {
        step_pair(min, max, V::compare_exchange);
    }
}

/// The networks for one size, worked out once for all types of vector.
struct Networks<const A: usize, const B: usize = 0>;

impl<const A: usize, const B: usize> Networks<A, B> {
    const SORT: &[Comparator] = List::of(Schedule::OddEven(A)).as_slice();
    const ODD_EVEN_MERGE: &[Comparator] = List::of(Schedule::OddEvenMerge(A, B)).as_slice();
    const BITONIC_MERGE: &[Comparator] = List::of(Schedule::BitonicMerge(A)).as_slice();
    const HALF_CLEANER: &[Comparator] = List::of(Schedule::HalfCleaner(2 * A)).as_slice();
}

/// A schedule's comparators. The longest is the odd-even merge of 32 + 8.
pub struct List {
    comparators: [Comparator; 85],
    len: usize,
}

impl List {
    pub const fn of(schedule: Schedule) -> Self {
        let mut comparators = [Comparator::new(0, 0); _];
        Self { len: schedule.write(&mut comparators), comparators }
    }

    pub const fn as_slice(&self) -> &[Comparator] {
        self.comparators.split_at(self.len).0
    }
}

/// Enough for all but the longest list. Each use of [`apply`] takes build time for every one.
const MAX_TURNS: usize = 65;

/// Runs the first `MAX_TURNS` of a constant [`List`]. The turns past its end vanish when this is inlined.
#[inline(always)]
fn apply<V: Vector>(list: &[Comparator], wires: &mut [V]) {
    #[inline(always)]
    fn take_turn<V: Vector>(turn: usize, list: &[Comparator], wires: &[Cell<V>]) {
        comparator(turn, &wires[list[turn].min], &wires[list[turn].max]);
    }
    let wires = cells(wires);
    macro_rules! unrolled {
        ($($turn:literal)*) => {$(
            if list.len() == $turn {
                return;
            }
            take_turn($turn, list, wires);
        )*};
    }
    if cfg!(unoptimized) {
        (0..list.len().min(MAX_TURNS)).for_each(|turn| take_turn(turn, list, wires));
    } else {
        unrolled!(
            0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24
            25 26 27 28 29 30 31 32 33 34 35 36 37 38 39 40 41 42 43 44
            45 46 47 48 49 50 51 52 53 54 55 56 57 58 59 60 61 62 63 64
        );
    }
}
