//! Keys that defeat the shortcuts.

use fastrand::Rng;

use crate::common::case::Case;
use crate::common::layout::Layout;
use crate::common::patterns::Pattern;
use crate::common::{ORDERS, Reference, any_keys, from_bits};

#[derive(Clone, Copy, Debug)]
pub enum Data {
    /// Any bit patterns, and this percentage of awkward values.
    Any(u8),
    /// A pattern along each line.
    Lines(Pattern),
    /// A few values, which every line shares.
    Few,
    /// Keys that agree in all but their lowest bits.
    LowBits,
    /// The same, with one key in each line that stretches its range to the type's.
    LowBitsAndOutlier,
    /// Clusters at several scales, so that settling one tie uncovers the next.
    Clusters,
    /// The best keys recur at a fixed distance, and so meet in a few lanes.
    Periodic,
    /// Zero, or zero with the sign bit.
    Zeros,
    /// NaNs of any sign and payload, or for integers the keys with those bits, and a few others.
    MostlyNan,
}

impl Data {
    pub const TIES: [Self; 7] = [
        Self::Few,
        Self::LowBits,
        Self::LowBitsAndOutlier,
        Self::Clusters,
        Self::Zeros,
        Self::MostlyNan,
        Self::Any(100),
    ];

    pub fn all() -> Vec<Self> {
        let others = [Self::Any(0), Self::Any(10), Self::Periodic];
        [&Self::TIES[..], &others, &Pattern::ALL.map(Self::Lines)].concat()
    }

    /// Half the time, keys that mostly differ: among equal keys a misplaced one can hide.
    pub fn any(rng: &mut Rng) -> Self {
        if rng.bool() { Self::Any(5) } else { rng.choice(Self::all()).unwrap() }
    }

    pub fn keys<K: Reference>(self, layout: &Layout, len: usize, rng: &mut Rng) -> Vec<K> {
        let bits = 8 * size_of::<K>() as u32;
        let sign = 1 << (bits - 1);
        let (base, few) = (rng.u64(..), any_keys::<K>(rng.usize(2..6), 50, rng));
        let (low, period) = (1 << rng.u32(1..bits.min(14)), 1 << rng.u32(1..8));
        let mut keys = any_keys(len, if let Self::Any(percent) = self { percent } else { 0 }, rng);
        for line in layout.lines(len).into_iter().filter(|line| line.len > 0) {
            let (mut items, outlier) = (line.read(&keys), rng.usize(..line.len));
            if let Self::Lines(pattern) = self {
                pattern.fill(&mut items, rng.u64(..));
            }
            for (at, key) in items.iter_mut().enumerate() {
                *key = match self {
                    Self::Any(_) | Self::Lines(_) => break,
                    Self::Few => few[rng.usize(..few.len())],
                    Self::LowBitsAndOutlier if at == outlier => from_bits(base ^ sign),
                    Self::LowBits | Self::LowBitsAndOutlier => from_bits(base ^ rng.u64(..low)),
                    Self::Clusters => {
                        from_bits(base ^ rng.u64(..) & (sign | 0x0100_0001_0001_0103))
                    }
                    Self::Periodic => {
                        let level = if at % period == outlier % period { i64::MAX } else { 0 };
                        K::spread((level - rng.i64(0..i64::MAX / 2)) ^ -(base as i64 & 1))
                    }
                    Self::Zeros => from_bits(rng.u64(..) & sign),
                    Self::MostlyNan if rng.u8(..20) == 0 => *key,
                    Self::MostlyNan => from_bits(!(rng.u64(..) & (sign | 0xf))),
                };
            }
            line.write(&mut keys, &items);
        }
        keys
    }

    /// Hands `check` a case with such keys, in an order that `seed` chooses.
    pub fn case<K: Reference>(
        self,
        layout: &Layout,
        len: usize,
        seed: u64,
        check: impl FnOnce(&Case<K>),
    ) {
        let rng = &mut Rng::with_seed(seed);
        let _note = Note(self, layout, len, seed);
        check(&Case::new(&self.keys(layout, len, rng), layout, ORDERS[rng.usize(..2)], seed));
    }
}

/// Names the input if the test fails, also by a panic inside the library.
struct Note<'a>(Data, &'a Layout, usize, u64);

impl Drop for Note<'_> {
    fn drop(&mut self) {
        let Self(data, layout, len, seed) = self;
        if std::thread::panicking() {
            eprintln!("The input was {len} keys of {data:?}, {layout}, seed {seed}.");
        }
    }
}

/// Checks every operation on `len` keys, of a kind that `rng` chooses.
pub fn check_all<K: Reference>(layout: &Layout, len: usize, rng: &mut Rng) {
    Data::any(rng).case::<K>(layout, len, rng.u64(..), |case| case.check_all());
}

/// Differs between key types, so that those of one size share the work of covering their kernels.
pub fn rng_for<K>() -> Rng {
    let name = std::any::type_name::<K>().bytes();
    Rng::with_seed(name.fold(0, |seed, byte| seed.rotate_left(7) ^ u64::from(byte)))
}

/// Each of `sizes`, and one less and one more.
pub fn around(sizes: impl IntoIterator<Item = usize>) -> impl Iterator<Item = usize> {
    sizes.into_iter().flat_map(|size| [size - 1, size, size + 1])
}
