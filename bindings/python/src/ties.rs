//! Finds out whether a stable sort could differ from an ordinary one.

use rayon::prelude::*;
use sortwire_host::Workers;

use crate::array::KeyType;
use crate::vectorize::vectorize;

/// The bytes between two decisions to go on.
const STRETCH: usize = 16 << 10;

/// Whether there is a zero or a NaN that has other bits than the usual one.
pub fn may_differ(keys: &[u8], key_type: KeyType, workers: Workers) -> bool {
    macro_rules! in_floats {
        ($float:ty, $bits:ty) => {
            |bytes| {
                let [infinity, nan] =
                    [<$float>::INFINITY, <$float>::NAN].map(|x| x.to_bits() as $bits);
                let is_unusual = |bits: $bits| {
                    (bits == <$bits>::MIN) | (bits & <$bits>::MAX > infinity) & (bits != nan)
                };
                let keys = bytemuck::cast_slice(bytes).iter();
                vectorize(
                    #[inline(always)]
                    || keys.fold(false, |any, &key| any | is_unusual(key)),
                )
            }
        };
    }
    let has_unusual: fn(&[u8]) -> bool = match key_type {
        KeyType::F16 => in_floats!(half::f16, i16),
        KeyType::F32 => in_floats!(f32, i32),
        KeyType::F64 => in_floats!(f64, i64),
        _ => return false,
    };
    match workers {
        Workers::One => keys.chunks(STRETCH).any(has_unusual),
        Workers::Pool => keys.par_chunks(STRETCH).any(has_unusual),
    }
}
