//! A *word* holds a rank above an index, so sorting words is stable.
//!
//! Where the two do not fit, a word takes only the rank's top bits. Neighbours that agree in those
//! are *tied*, and have to be put in order by their keys.

use crate::engine::Machine;
use crate::key::KeyMap;
use crate::lane::Lane;

/// What some ranks have in common.
#[derive(Clone, Copy)]
pub struct Span {
    min: i64,
    max: i64,
    /// The bits in which any of them differs from one given rank.
    varying: i64,
}

impl Span {
    pub fn of_type<T: Lane>() -> Self {
        Self { min: T::MIN.into(), max: T::MAX.into(), varying: -1 }
    }

    /// There must be some keys.
    #[inline(never)]
    pub fn of_keys<T: Lane>(keys: &[T], map: KeyMap<T>, machine: &Machine) -> Self {
        machine.vectorize(
            keys.len(),
            #[inline(always)]
            || Self::of(map.tied_rank(keys[0]), keys.iter().map(|&key| map.tied_rank(key))),
        )
    }

    #[inline(always)]
    pub fn of<T: Lane>(first: T, ranks: impl Iterator<Item = T>) -> Self {
        let (min, max, varying) = ranks
            .fold((first, first, T::ZERO), |(min, max, varying), rank| {
                (min.min(rank), max.max(rank), varying | (rank ^ first))
            });
        Self { min: min.into(), max: max.into(), varying: varying.into() }
    }

    /// The least rank, and a power of two that divides the distance of every rank from that, as a shift.
    /// `None` if the greatest is `limit` such steps away or more.
    pub fn steps(self, limit: usize) -> Option<(i64, u32)> {
        let shift = self.varying.trailing_zeros() % i64::BITS;
        (self.max.abs_diff(self.min) >> shift < limit as u64).then_some((self.min, shift))
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            min: self.min.min(other.min),
            max: self.max.max(other.max),
            varying: self.varying | other.varying | (self.min ^ other.min),
        }
    }
}

/// How a rank and an index become a word.
#[derive(Clone, Copy)]
pub struct Packing<W> {
    /// The low bits of the rank that find no room.
    pub dropped: u32,
    /// What is taken from the other bits to centre them on zero.
    middle: W,
    pub index_bits: u32,
    /// No dropped bit tells two ranks apart.
    pub is_exact: bool,
}

impl<W: Lane> Packing<W> {
    /// For ranks in `span`, and lines of up to `len` keys.
    #[inline]
    pub fn new(span: Span, len: usize) -> Self {
        let index_bits = len.next_power_of_two().ilog2().max(1);
        let room = W::BITS - index_bits;
        let excess = |dropped: u32| {
            let spread = (span.max >> dropped).abs_diff(span.min >> dropped);
            (u64::BITS - spread.leading_zeros()).saturating_sub(room)
        };
        // Rounding both ends down can leave them one further apart.
        let dropped = excess(0) + excess(excess(0));
        let middle = W::truncate((span.min >> dropped).wrapping_add(1 << (room - 1)));
        Self { dropped, middle, index_bits, is_exact: span.varying.trailing_zeros() >= dropped }
    }

    /// For words whose order does not matter.
    pub fn without_ties(self) -> Self {
        Self { is_exact: true, ..self }
    }

    #[inline(always)]
    pub fn word<T: Lane>(self, rank: T, index: W) -> W {
        W::truncate((rank >> self.dropped).into()).wrapping_sub(self.middle) << self.index_bits
            | index
    }

    #[inline(always)]
    pub fn index(self, word: W) -> i64 {
        (word & !(!W::ZERO << self.index_bits)).into()
    }

    /// The rank in a word, if no bit was dropped.
    #[inline(always)]
    pub fn rank<T: Lane>(self, word: W) -> T {
        T::truncate((word >> self.index_bits).wrapping_add(self.middle).into())
    }

    #[inline(always)]
    pub fn tied(self, a: W, b: W) -> bool {
        (a ^ b) >> self.index_bits == W::ZERO
    }

    /// Fills `words` from `keys`, whose indices are `start` more than their `places`.
    #[inline(never)]
    pub fn pack<T: Lane>(
        self,
        keys: &[T],
        map: KeyMap<T>,
        (start, places): (W, &[u16]),
        words: &mut [W],
        machine: &Machine,
    ) {
        machine.vectorize(
            words.len(),
            #[inline(always)]
            move || {
                for ((word, &key), &place) in words.iter_mut().zip(keys).zip(places) {
                    *word = self.word(map.tied_rank(key), start | W::truncate(place.into()));
                }
            },
        );
    }
}
