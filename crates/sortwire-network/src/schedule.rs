use crate::Comparator;
use crate::batcher::{Wires, Writer};

/// A construction and its number of wires.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Schedule {
    /// Bitonic sort in the mirrored form, where every comparator points the same way.
    Bitonic(usize),
    /// Bitonic sort in the classic form, with alternating directions. Powers of two only.
    BitonicClassic(usize),
    /// Batcher's odd-even mergesort.
    OddEven(usize),
    /// Odd-even transposition sort: `n` rounds between neighbours.
    Transposition(usize),
    /// Splits a bitonic sequence into a low and a high bitonic half. Even lengths only.
    HalfCleaner(usize),
    /// Sorts any [bitonic](crate::is_bitonic) sequence.
    BitonicMerge(usize),
    /// Merges two sorted runs of these lengths, which lie one after the other.
    OddEvenMerge(usize, usize),
}

impl Schedule {
    /// The number of wires.
    pub const fn wires(self) -> usize {
        match self {
            Self::Bitonic(n)
            | Self::BitonicClassic(n)
            | Self::OddEven(n)
            | Self::Transposition(n)
            | Self::HalfCleaner(n)
            | Self::BitonicMerge(n) => n,
            Self::OddEvenMerge(a, b) => a.saturating_add(b),
        }
    }

    /// Why the construction does not exist at this size, if it does not.
    pub(crate) const fn objection(self) -> Option<&'static str> {
        match self {
            Self::BitonicClassic(n) if n != 0 && !n.is_power_of_two() => {
                Some("the classic bitonic network needs a power of two of wires")
            }
            Self::HalfCleaner(n) if n % 2 == 1 => {
                Some("a half-cleaner needs an even number of wires")
            }
            _ => None,
        }
    }

    /// Writes the comparators to the front of `out`, as many as fit, and returns how many the
    /// schedule has.
    ///
    /// They come depth first, which keeps few keys in play at a time when a kernel unrolls them.
    ///
    /// ```
    /// use sortwire_network::{Comparator, Schedule};
    ///
    /// const SORT_3: [Comparator; 3] = {
    ///     let mut list = [Comparator::new(0, 0); 3];
    ///     assert!(Schedule::OddEven(3).write(&mut list) == 3);
    ///     list
    /// };
    /// assert_eq!(SORT_3.map(|c| (c.min, c.max)), [(0, 1), (0, 2), (1, 2)]);
    /// ```
    ///
    /// # Panics
    ///
    /// If the construction does not exist at this size, as its variant says.
    pub const fn write(self, out: &mut [Comparator]) -> usize {
        if let Some(objection) = self.objection() {
            panic!("{}", objection);
        }
        let all = Wires::first(self.wires());
        let mut writer = Writer::new(out);
        match self {
            Self::Bitonic(n) => writer.bitonic_sort(0, n.next_power_of_two(), n),
            Self::BitonicClassic(_) => writer.classic_bitonic_sort(all),
            Self::OddEven(_) => writer.odd_even_sort(all),
            Self::Transposition(_) => writer.transposition_sort(all),
            Self::HalfCleaner(_) => writer.half_cleaner(all),
            Self::BitonicMerge(_) => writer.bitonic_merge(all),
            Self::OddEvenMerge(a, _) => writer.odd_even_merge(all.take(a), all.skip(a)),
        }
        writer.count()
    }
}
