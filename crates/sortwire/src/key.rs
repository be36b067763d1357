//! The key types, and the map that turns each of them into signed lanes.

use core::marker::PhantomData;
use core::ops::RangeInclusive;

use bytemuck::Pod;

use crate::engine::Engine;
use crate::lane::Lane;
use crate::ops::quantile::Interpolate;
use crate::vector::{Scalar, Vector, step_all};

/// The direction of a sort. NaNs come last in both.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Order {
    /// Smallest first.
    #[default]
    Ascending,
    /// Largest first.
    Descending,
}

/// A type that can be sorted: the integers to 64 bits, `f32`, `f64` and, with the feature `half`,
/// `half::f16` and `half::bf16`.
pub trait Key: Pod + Send + Sync + Sealed + Interpolate<Self::Real> {
    /// The type of a median or a quantile: a float's own type, and `f64` for an integer.
    type Real: Key;
}

pub trait Sealed {
    /// The signed integer of the same size.
    type Lane: Engine;
    const KIND: Kind;
}

#[derive(Clone, Copy)]
pub enum Kind {
    Signed,
    Unsigned,
    Float { mantissa_digits: u32 },
}

macro_rules! keys {
    ($kind:expr, $real:ty; $($key:ty => $lane:ty),*) => {$(
        impl Key for $key {
            type Real = $real;
        }

        impl Sealed for $key {
            type Lane = $lane;
            const KIND: Kind = $kind;
        }
    )*};
}

#[cfg(target_pointer_width = "32")]
type PointerLane = i32;
#[cfg(target_pointer_width = "64")]
type PointerLane = i64;

keys!(Kind::Signed, f64; i8 => i8, i16 => i16, i32 => i32, i64 => i64, isize => PointerLane);
keys!(Kind::Unsigned, f64; u8 => i8, u16 => i16, u32 => i32, u64 => i64, usize => PointerLane);
keys!(Kind::Float { mantissa_digits: Self::MANTISSA_DIGITS }, Self; f32 => i32, f64 => i64);
#[cfg(feature = "half")]
keys!(Kind::Float { mantissa_digits: Self::MANTISSA_DIGITS }, Self; half::f16 => i16, half::bf16 => i16);

/// A bijection from the bits of a key to a *rank*: a lane that sorts upward as a signed integer.
///
/// Kernels encode on their first load and decode on their last store, so keys never meet a
/// floating-point instruction and every bit survives. A float takes up to three steps:
///
/// ```text
/// fold the negatives     -NaN  -inf .. -0  +0 .. +inf  +NaN
/// rotate                 -inf .. -0  +0 .. +inf  +NaN  -NaN     ascending
/// rotate back and flip   +inf .. +0  -0 .. -inf  -NaN  +NaN     descending
/// ```
#[derive(Clone, Copy)]
pub struct KeyMap<T> {
    /// The rotation, above a bit for unsigned and a bit for descending. As two numbers, these would
    /// be stored one by one for a kernel and loaded together in it, which stalls for 10 ns.
    packed: i64,
    lane: PhantomData<T>,
}

impl<T: Lane> KeyMap<T> {
    /// For lanes that are ranks already.
    pub const IDENTITY: Self = Self { packed: 0, lane: PhantomData };

    #[inline(always)]
    pub fn new(kind: Kind, order: Order) -> Self {
        let (nans, unsigned) = match kind {
            Kind::Signed => (0, 0),
            Kind::Unsigned => (0, 1),
            Kind::Float { mantissa_digits } => ((1 << (mantissa_digits - 1)) - 1, 0),
        };
        let packed = match order {
            Order::Ascending => nans << 2 | unsigned << 1,
            Order::Descending => -nans << 2 | unsigned << 1 | 1,
        };
        Self { packed, lane: PhantomData }
    }

    /// The number of NaNs of one sign, negated if descending. Zero for integers.
    #[inline(always)]
    fn rotation(self) -> T {
        T::truncate(self.packed >> 2)
    }

    /// The bits to invert.
    #[inline(always)]
    fn flip(self) -> T {
        T::truncate(-(self.packed & 1) ^ (self.packed & 2) << (T::BITS - 2))
    }

    #[inline(always)]
    pub fn is_identity(self) -> bool {
        self.packed == 0
    }

    #[inline(always)]
    pub fn encode<V: Vector<Lane = T>, const N: usize, const K: usize>(
        self,
        vectors: &mut [[V; N]; K],
    ) {
        let cpu = vectors[0][0].cpu();
        if self.rotation() != T::ZERO {
            let back = V::splat(cpu, T::ZERO.wrapping_sub(self.rotation()));
            step_all(
                vectors,
                #[inline(always)]
                |v| v.fold_negatives().add(back),
            );
        }
        self.invert(vectors);
    }

    #[inline(always)]
    pub fn decode<V: Vector<Lane = T>, const N: usize, const K: usize>(
        self,
        vectors: &mut [[V; N]; K],
    ) {
        let cpu = vectors[0][0].cpu();
        self.invert(vectors);
        if self.rotation() != T::ZERO {
            let rotation = V::splat(cpu, self.rotation());
            step_all(
                vectors,
                #[inline(always)]
                |v| v.add(rotation).fold_negatives(),
            );
        }
    }

    #[inline(always)]
    fn invert<V: Vector<Lane = T>, const N: usize, const K: usize>(
        self,
        vectors: &mut [[V; N]; K],
    ) {
        if self.flip() != T::ZERO {
            let flip = V::splat(vectors[0][0].cpu(), self.flip());
            step_all(
                vectors,
                #[inline(always)]
                |v| v.xor(flip),
            );
        }
    }

    #[inline(always)]
    pub fn rank(self, bits: T) -> T {
        let mut lane = [[Scalar(bits)]];
        self.encode(&mut lane);
        lane[0][0].0
    }

    #[inline(always)]
    pub fn bits(self, rank: T) -> T {
        let mut lane = [[Scalar(rank)]];
        self.decode(&mut lane);
        lane[0][0].0
    }

    /// The highest rank that is not a NaN.
    #[inline(always)]
    pub fn last_number(self) -> T {
        T::MAX.wrapping_sub(self.nans()).wrapping_sub(self.nans())
    }

    /// The first and the last bits of the keys up to `rank`, if they are one range that may wrap round.
    /// Floats are until they reach a zero.
    #[inline(always)]
    pub fn bits_up_to(self, rank: T) -> Option<(T, T)> {
        let (least, most) = (self.bits(T::MIN), self.bits(rank));
        if self.rotation() == T::ZERO {
            Some(if self.packed & 1 == 0 { (least, most) } else { (most, least) })
        } else {
            (rank < self.second_zero()).then_some((most, least))
        }
    }

    /// The ranks that tie with `rank` in a stable sort.
    #[inline(always)]
    pub fn ties_of(self, rank: T) -> RangeInclusive<T> {
        let (one, second_zero) = (T::truncate(1), self.second_zero());
        let zeros = second_zero.wrapping_sub(one)..=second_zero;
        if rank > self.last_number() {
            self.last_number().wrapping_add(one)..=T::MAX
        } else if self.rotation() != T::ZERO && zeros.contains(&rank) {
            zeros
        } else {
            rank..=rank
        }
    }

    /// Replaces each rank by the first that ties with it.
    #[inline(always)]
    pub fn join_ties<V: Vector<Lane = T>>(self, ranks: V) -> V {
        if self.rotation() == T::ZERO {
            return ranks;
        }
        let (cpu, one) = (ranks.cpu(), T::truncate(1));
        let (first_zero, second_zero) = self.ties_of(self.second_zero()).into_inner();
        let [first_zero, second_zero, first_nan] = [
            V::splat(cpu, first_zero),
            V::splat(cpu, second_zero),
            V::splat(cpu, self.last_number().wrapping_add(one)),
        ];
        ranks.where_greater(
            second_zero,
            ranks.compare_exchange(first_nan).0,
            ranks.compare_exchange(first_zero).0,
        )
    }

    /// The rank of whichever zero sorts later, for floats.
    #[inline(always)]
    fn second_zero(self) -> T {
        T::ZERO.wrapping_sub(self.nans())
    }

    /// The number of NaNs of one sign.
    #[inline(always)]
    fn nans(self) -> T {
        T::truncate(self.rotation().into().abs())
    }

    /// Like [`rank`](Self::rank), but the two zeros tie and so do all NaNs, as stable sorts need.
    #[inline(always)]
    pub fn tied_rank(self, bits: T) -> T {
        if self.rotation() == T::ZERO {
            return bits ^ self.flip();
        }
        let infinity = T::MAX ^ self.nans();
        let magnitude = bits & T::MAX;
        let signed = if bits < T::ZERO { T::ZERO.wrapping_sub(magnitude) } else { magnitude };
        // The first rank after both infinities, which keeps the range of ranks small.
        let nan = infinity.wrapping_add(T::truncate(1));
        if magnitude > infinity { nan } else { signed ^ self.flip() }
    }

    /// The tied ranks that stand for more than one key: that of the zeros, and that of the NaNs.
    pub fn shared_ranks(self) -> impl Iterator<Item = T> {
        let ranks = [T::ZERO, T::MAX].map(|bits| self.tied_rank(bits));
        ranks.into_iter().filter(move |_| self.rotation() != T::ZERO)
    }

    /// The reverse of [`tied_rank`](Self::tied_rank), for a rank that is not shared.
    #[inline(always)]
    pub fn untied_bits(self, rank: T) -> T {
        let signed = rank ^ self.flip();
        if self.rotation() != T::ZERO && signed < T::ZERO {
            T::MIN.wrapping_sub(signed)
        } else {
            signed
        }
    }
}
