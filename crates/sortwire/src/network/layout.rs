//! Plans, at compile time, the shuffles that bring lanes face to face.
//!
//! A key in a pair of vectors has an address: the bits of its lane, and one more bit that says
//! which of the two vectors it is in. A comparator between the vectors works on that last bit. So
//! to compare along some bit of a key's index, a shuffle first makes it the bit that picks the
//! vector.
//!
//! The cheapest shuffles on every instruction set stay within 128 bits or move whole 128-bit
//! blocks, and they do not just swap two address bits: they take one out, close the gap, and put
//! the other on top. Rather than pay to undo that, a [`Layout`] keeps track of where each bit has
//! gone.
//!
//! ```text
//!                  in 128 bits   between blocks   vector
//! before              0   1          2   3          x
//! take out 0          1   x          2   3          0
//! take out 3          1   x          2   0          3
//! ```

use core::marker::PhantomData;

use crate::vector::{Shuffle, Sources, Vector};

/// Stands for the bit that tells the two vectors apart before a merge and after it.
const PAIR: usize = usize::MAX;

/// For a step that a vector does not have. Constants are evaluated even in code that never runs.
const UNUSED: Sources = [0; 64];

/// Which bit of a key's index each bit of its address holds. The bit after the lane bits picks the
/// vector.
#[derive(Clone, Copy)]
struct Layout {
    bits: [usize; 6],
    lane_bits: usize,
    /// How many lane bits stay within 128 bits.
    near_bits: usize,
}

impl Layout {
    const fn natural<V: Vector>() -> Self {
        let lane_bits = V::LANE_BITS;
        let near_bits = (16 / size_of::<V::Lane>()).ilog2() as usize;
        let mut bits = [0, 1, 2, 3, 4, 5];
        bits[lane_bits] = PAIR;
        Self { bits, lane_bits, near_bits }
    }

    /// In a stage of the merge exchange: the bit that tells its runs apart picks the vector, and
    /// the others stand in order. After the last stage, the natural layout.
    const fn of_stage<V: Vector>(stage: usize) -> Self {
        let mut layout = Self::natural::<V>();
        let mut place = V::LANE_BITS.wrapping_sub(stage + 1);
        while place < V::LANE_BITS {
            layout.bits.swap(place, place + 1);
            place += 1;
        }
        layout
    }

    const fn place_of(self, bit: usize) -> usize {
        let mut place = 0;
        while self.bits[place] != bit {
            place += 1;
        }
        place
    }

    /// After the cheap shuffle that makes `bit` pick the vector.
    const fn take_out(mut self, bit: usize) -> Self {
        let mut place = self.place_of(bit);
        while place + 1 != self.near_bits && place + 1 != self.lane_bits {
            self.bits[place] = self.bits[place + 1];
            place += 1;
        }
        (self.bits[place], self.bits[self.lane_bits]) = (self.bits[self.lane_bits], bit);
        self
    }

    /// The shuffle from this layout to `next`.
    const fn sources(self, next: Self) -> Sources {
        let (mut sources, mut place) = ([0; 64], 0);
        while place <= self.lane_bits {
            let (from, mut lower) = (1 << self.place_of(next.bits[place]), 0);
            while lower < 1 << place {
                sources[lower | 1 << place] = sources[lower] | from;
                lower += 1;
            }
            place += 1;
        }
        sources
    }

    /// After `count` shuffles that line up the lane bits below `bits` in turn, from the top, and
    /// then return every key to its vector.
    const fn after_shuffles(mut self, bits: usize, count: usize) -> Self {
        let mut done = 0;
        while done < count {
            done += 1;
            self = self.take_out(if done <= bits { bits - done } else { PAIR });
        }
        self
    }

    /// Before the merge of runs across lane bit `bit`. Each merge starts where the last left off.
    const fn before_merge<V: Vector>(bit: usize) -> Self {
        if bit == 0 { Self::natural::<V>() } else { Self::in_merge::<V>(bit - 1, bit) }
    }

    /// In that merge, after its mirrored layer and `count` shuffles.
    const fn in_merge<V: Vector>(bit: usize, count: usize) -> Self {
        if count == V::LANE_BITS {
            // The last merge pays for one shuffle that is not cheap.
            return Self::natural::<V>();
        }
        // The mirrored layer leaves the low half of each group in one vector and the high half in
        // the other, so `bit` changes places with the pair's bit without a shuffle.
        let mut layout = Self::before_merge::<V>(bit);
        (layout.bits[layout.place_of(bit)], layout.bits[layout.lane_bits]) = (PAIR, bit);
        layout.after_shuffles(bit, count)
    }
}

/// Reverses each group of lanes, for the mirrored layer of the merge across lane bit `BIT`.
pub struct Mirror<V, const BIT: usize>(PhantomData<V>);

impl<V: Vector, const BIT: usize> Shuffle for Mirror<V, BIT> {
    const SOURCES: Sources = if BIT >= V::LANE_BITS {
        UNUSED
    } else {
        let layout = Layout::before_merge::<V>(BIT);
        let (mut mask, mut bit) = (0, 0);
        while bit <= BIT {
            mask |= 1 << layout.place_of(bit);
            bit += 1;
        }
        inverting(mask)
    };
}

/// Reverses all lanes, in any layout.
pub struct Reverse<V>(PhantomData<V>);

impl<V: Vector> Shuffle for Reverse<V> {
    const SOURCES: Sources = inverting(V::LANES - 1);
}

/// The shuffle that inverts the address bits in `mask`.
const fn inverting(mask: usize) -> Sources {
    let (mut sources, mut to) = ([0; 64], 0);
    while to < sources.len() {
        sources[to] = to ^ mask;
        to += 1;
    }
    sources
}

/// Shuffle number `STEP` of the merge of runs across lane bit `BIT`.
pub struct MergeRuns<V, const BIT: usize, const STEP: usize>(PhantomData<V>);

impl<V: Vector, const BIT: usize, const STEP: usize> Shuffle for MergeRuns<V, BIT, STEP> {
    const SOURCES: Sources = if BIT >= V::LANE_BITS || STEP > BIT {
        UNUSED
    } else {
        Layout::in_merge::<V>(BIT, STEP).sources(Layout::in_merge::<V>(BIT, STEP + 1))
    };
}

/// Shuffle number `STEP` of the merge of a bitonic sequence through all lanes.
pub struct MergeBitonic<V, const STEP: usize>(PhantomData<V>);

impl<V: Vector, const STEP: usize> Shuffle for MergeBitonic<V, STEP> {
    const SOURCES: Sources = if STEP > V::LANE_BITS {
        UNUSED
    } else {
        let (natural, bits) = (Layout::natural::<V>(), V::LANE_BITS);
        let next = if STEP == bits { natural } else { natural.after_shuffles(bits, STEP + 1) };
        natural.after_shuffles(bits, STEP).sources(next)
    };
}

/// Round `BIT` of a transposition: it takes out that lane bit and takes in the pair's. After all
/// rounds, those taken in stand in their natural order.
pub struct Transpose<V, const BIT: usize>(PhantomData<V>);

impl<V: Vector, const BIT: usize> Shuffle for Transpose<V, BIT> {
    const SOURCES: Sources = if BIT >= V::LANE_BITS {
        UNUSED
    } else {
        let layout = Layout::natural::<V>();
        layout.sources(layout.take_out(if BIT < layout.near_bits { 0 } else { layout.near_bits }))
    };
}

/// A round of the way from narrow rows to lanes. It takes out the lane bits from the top.
pub struct TakeOut<V, const ROUND: usize>(PhantomData<V>);

impl<V: Vector, const ROUND: usize> Shuffle for TakeOut<V, ROUND> {
    const SOURCES: Sources = if ROUND >= V::LANE_BITS {
        UNUSED
    } else {
        let layout = Layout::natural::<V>();
        layout.sources(layout.take_out(V::LANE_BITS - 1 - ROUND))
    };
}

/// A round of the way back. Lane bit `BIT` returns in exchange for the bit that took its place.
pub struct PutBack<V, const BIT: usize>(PhantomData<V>);

impl<V: Vector, const BIT: usize> Shuffle for PutBack<V, BIT> {
    const SOURCES: Sources = if BIT >= V::LANE_BITS {
        UNUSED
    } else {
        let layout @ Layout { near_bits, lane_bits, .. } = Layout::natural::<V>();
        let end = if BIT < near_bits { near_bits } else { near_bits + lane_bits };
        layout.sources(layout.take_out(end - 1 - BIT))
    };
}

/// The perfect shuffle: `abcd, ABCD` gives `aAbB, cCdD`.
pub struct Zip<V>(PhantomData<V>);

impl<V: Vector> Shuffle for Zip<V> {
    const SOURCES: Sources = {
        let (mut sources, mut to) = ([0; 64], 0);
        while to < 2 * V::LANES {
            sources[to] = to % 2 * V::LANES + to / 2;
            to += 1;
        }
        sources
    };
}

/// From two vectors in order to the runs `a` and `b` of the merge exchange's first stage.
pub struct FirstStage<V>(PhantomData<V>);

impl<V: Vector> Shuffle for FirstStage<V> {
    const SOURCES: Sources = Layout::natural::<V>().sources(Layout::of_stage::<V>(0));
}

/// From the runs of one stage of the merge exchange to those of the next, or back into order.
pub struct NextStage<V, const STAGE: usize>(PhantomData<V>);

impl<V: Vector, const STAGE: usize> Shuffle for NextStage<V, STAGE> {
    const SOURCES: Sources = Layout::of_stage::<V>(STAGE).sources(Layout::of_stage::<V>(STAGE + 1));
}

/// Moves the lanes of two vectors down by a half of one, a quarter, and so on.
pub struct Slide<V, const STEP: usize>(PhantomData<V>);

impl<V: Vector, const STEP: usize> Shuffle for Slide<V, STEP> {
    const SOURCES: Sources = sliding(V::LANES, V::LANES >> (STEP + 1));
}

/// For each lane of the second vector, the lane before it.
pub struct Preceding<V>(PhantomData<V>);

impl<V: Vector> Shuffle for Preceding<V> {
    const SOURCES: Sources = sliding(V::LANES, V::LANES - 1);
}

/// The shuffle whose first result is the `lanes` lanes from `start` on.
const fn sliding(lanes: usize, start: usize) -> Sources {
    let (mut sources, mut to) = ([0; 64], 0);
    while to < lanes {
        sources[to] = start + to;
        to += 1;
    }
    sources
}
