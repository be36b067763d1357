//! The input patterns that the tests and the benchmark share.

use fastrand::Rng;
use half::{bf16, f16};
use sortwire::Key;

/// A key type that patterns can be drawn in. Floats come out finite.
pub trait Sample: Key {
    /// The key at `position` on a scale that spans the type's range. Monotonic.
    fn spread(position: i64) -> Self;

    /// The key nearest to the number `n`. Monotonic.
    fn nearest(n: u32) -> Self;
}

macro_rules! sample_integers {
    ($($key:ty)*) => {$(
        impl Sample for $key {
            fn spread(position: i64) -> Self {
                let steps = position.abs_diff(i64::MIN) >> (u64::BITS - Self::BITS);
                Self::MIN.wrapping_add(steps as Self)
            }

            fn nearest(n: u32) -> Self {
                i128::from(n).min(Self::MAX as i128) as Self
            }
        }
    )*};
}
sample_integers!(i8 i16 i32 i64 isize u8 u16 u32 u64 usize);

macro_rules! sample_floats {
    ($($key:ty: $limit:literal, $round:expr;)*) => {$(
        impl Sample for $key {
            fn spread(position: i64) -> Self {
                $round(position as f64 * ($limit / i64::MAX as f64))
            }

            fn nearest(n: u32) -> Self {
                $round(f64::from(n).min($limit))
            }
        }
    )*};
}
sample_floats! {
    f16: 6e4, f16::from_f64;
    bf16: 1e9, bf16::from_f64;
    f32: 1e9, |x| x as f32;
    f64: 1e9, std::convert::identity;
}

/// How many values [`Pattern::FewDistinct`] draws from.
const FEW: usize = 16;
/// [`Pattern::NearlySorted`] makes one swap for this many keys.
const KEYS_PER_SWAP: usize = 100;

/// A shape of input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pattern {
    /// Independent keys from the whole range.
    Uniform,
    /// Ascending, in random steps.
    Sorted,
    /// Descending, in random steps.
    Reversed,
    /// Independent picks from a few random values.
    FewDistinct,
    /// The numbers from 1 to the length, `k` with a probability near `1 / k` of the first's.
    Zipf,
    /// Ascending, then descending.
    OrganPipe,
    /// One random value throughout.
    AllEqual,
    /// 0, 1, 2, 0, 1, 2, ...
    ModThree,
    /// Each key is zero or uniform, by the toss of a coin.
    HalfZeros,
    /// Ascending but for a few random swaps.
    NearlySorted,
    /// Ascending runs, about as many as each is long.
    Sawtooth,
}

impl Pattern {
    /// Every pattern.
    pub const ALL: [Self; 11] = [
        Self::Uniform,
        Self::Sorted,
        Self::Reversed,
        Self::FewDistinct,
        Self::Zipf,
        Self::OrganPipe,
        Self::AllEqual,
        Self::ModThree,
        Self::HalfZeros,
        Self::NearlySorted,
        Self::Sawtooth,
    ];

    /// The name in reports and on command lines.
    pub fn name(self) -> &'static str {
        match self {
            Self::Uniform => "uniform",
            Self::Sorted => "sorted",
            Self::Reversed => "reversed",
            Self::FewDistinct => "few-distinct",
            Self::Zipf => "zipf",
            Self::OrganPipe => "organ-pipe",
            Self::AllEqual => "all-equal",
            Self::ModThree => "mod-three",
            Self::HalfZeros => "half-zeros",
            Self::NearlySorted => "nearly-sorted",
            Self::Sawtooth => "sawtooth",
        }
    }

    /// Overwrites `keys` with this pattern. The same seed gives the same keys.
    pub fn fill<K: Sample>(self, keys: &mut [K], seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let len = keys.len();
        match self {
            Self::Uniform => keys.fill_with(|| uniform(rng)),
            Self::Sorted => ascend(keys, rng),
            Self::Reversed => descend(keys, rng),
            Self::FewDistinct => {
                let values: [K; FEW] = std::array::from_fn(|_| uniform(rng));
                keys.fill_with(|| values[rng.usize(..FEW)]);
            }
            Self::Zipf => {
                // A log-uniform variable has density 1 / x.
                let octaves = (len as f64 + 1.0).log2();
                keys.fill_with(|| K::nearest((rng.f64() * octaves).exp2() as u32));
            }
            Self::OrganPipe => {
                let (front, back) = keys.split_at_mut(len / 2);
                ascend(front, rng);
                descend(back, rng);
            }
            Self::AllEqual => keys.fill(uniform(rng)),
            Self::ModThree => {
                keys.iter_mut().zip((0..3).cycle()).for_each(|(key, n)| *key = K::nearest(n));
            }
            Self::HalfZeros => {
                keys.fill_with(|| if rng.bool() { K::nearest(0) } else { uniform(rng) });
            }
            Self::NearlySorted => {
                ascend(keys, rng);
                for _ in 0..len.div_ceil(KEYS_PER_SWAP) {
                    keys.swap(rng.usize(..len), rng.usize(..len));
                }
            }
            Self::Sawtooth => keys.chunks_mut(len.isqrt() + 1).for_each(|run| ascend(run, rng)),
        }
    }
}

fn uniform<K: Sample>(rng: &mut Rng) -> K {
    K::spread(rng.i64(..))
}

/// Cuts the range into as many strips as there are keys, and draws one key from each.
fn ascend<K: Sample>(keys: &mut [K], rng: &mut Rng) {
    let strip = u64::MAX / keys.len().max(1) as u64;
    for (key, index) in keys.iter_mut().zip(0..) {
        *key = K::spread(i64::MIN.wrapping_add_unsigned(index * strip + rng.u64(..strip)));
    }
}

fn descend<K: Sample>(keys: &mut [K], rng: &mut Rng) {
    ascend(keys, rng);
    keys.reverse();
}
