//! The library's order of keys, as unsigned integers for the sorts that take nothing else.

use half::{bf16, f16};
use sortwire::{Key, Order};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Unsigned,
    Signed,
    Float { mantissa_digits: u32 },
}

/// A key with a *rank*: an integer of as many bits, which ascends in the order wanted.
pub trait Ranked: Key {
    const CLASS: Class;
    const BITS: u32 = 8 * size_of::<Self>() as u32;

    fn bits(self) -> u64;

    /// No two keys share one, so it settles the order of the zeros and that of the NaNs.
    fn rank(self, order: Order) -> u64 {
        let (bits, sign) = (self.bits(), 1 << (Self::BITS - 1));
        let flip = if order == Order::Descending { u64::MAX } else { 0 };
        let rank = match Self::CLASS {
            Class::Unsigned => bits ^ flip,
            Class::Signed => bits ^ sign ^ flip,
            Class::Float { mantissa_digits } => {
                let folded = if bits & sign == 0 { bits | sign } else { !bits };
                // This rotates the NaNs at the bottom round to the top.
                (folded ^ flip).wrapping_sub(nans(mantissa_digits))
            }
        };
        rank & (sign | (sign - 1))
    }

    /// For stable sorts, in which the zeros tie and so do all NaNs.
    fn tied_rank(self, order: Order) -> u64 {
        let Class::Float { mantissa_digits } = Self::CLASS else { return self.rank(order) };
        let sign = 1 << (Self::BITS - 1);
        let infinity = sign - 1 - nans(mantissa_digits);
        match self.bits() & !sign {
            0 => Self::zeroed().rank(order),
            magnitude if magnitude > infinity => sign | (sign - 1),
            _ => self.rank(order),
        }
    }
}

/// The number of NaNs of one sign.
fn nans(mantissa_digits: u32) -> u64 {
    (1 << (mantissa_digits - 1)) - 1
}

macro_rules! ranked {
    ($class:expr; $($key:ty => $bits:ty),*) => {$(
        impl Ranked for $key {
            const CLASS: Class = $class;

            fn bits(self) -> u64 {
                bytemuck::cast::<Self, $bits>(self).into()
            }
        }
    )*};
}

ranked!(Class::Unsigned; u8 => u8, u16 => u16, u32 => u32, u64 => u64);
ranked!(Class::Signed; i8 => u8, i16 => u16, i32 => u32, i64 => u64);
ranked!(
    Class::Float { mantissa_digits: Self::MANTISSA_DIGITS };
    f16 => u16, bf16 => u16, f32 => u32, f64 => u64
);

#[cfg(test)]
mod tests {
    use bytemuck::{cast_slice, pod_read_unaligned};
    use sortwire::Sorter;

    use super::*;

    /// Random keys, and twice each key whose bits are a run of ones: the extremes, the zeros, the
    /// infinities, and NaNs of both signs.
    fn keys<K: Ranked>() -> Vec<K> {
        let runs =
            (0..=K::BITS).flat_map(|high| (0..=high).map(move |low| (1 << high) - (1 << low)));
        let mut random = fastrand::Rng::with_seed(7);
        let mut words: Vec<u128> = runs.clone().chain(runs).collect();
        words.extend((0..20_000).map(|_| random.u128(..)));
        random.shuffle(&mut words);
        let key = |word: &u128| pod_read_unaligned(&word.to_le_bytes()[..size_of::<K>()]);
        words.iter().map(key).collect()
    }

    fn check<K: Ranked>() {
        for order in [Order::Ascending, Order::Descending] {
            let case = format!("{}, {order:?}", std::any::type_name::<K>());
            let (keys, sorter) = (keys::<K>(), Sorter::new().order(order));
            let mut indices: Vec<usize> = (0..keys.len()).collect();
            indices.sort_by_key(|&index| keys[index].tied_rank(order));
            assert!(indices == sorter.argsort(&keys), "{case}");

            let (mut ours, mut theirs) = (keys.clone(), keys);
            ours.sort_by_key(|key| key.rank(order));
            sorter.sort(&mut theirs);
            assert!(cast_slice::<K, u8>(&ours) == cast_slice::<K, u8>(&theirs), "{case}");
        }
    }

    #[test]
    fn ranks_give_the_order_of_the_library() {
        macro_rules! check {
            ($($key:ty),*) => { $(check::<$key>();)* };
        }
        check!(u8, u16, u32, u64, i8, i16, i32, i64, f16, bf16, f32, f64);
    }
}
