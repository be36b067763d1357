//! The sorts to beat, for each key type.

use half::f16;
use voracious_radix_sort::RadixSort;

use crate::contender::Contender;
use crate::ffi;
use crate::keys::Ordinal;

pub const VQSORT: &str = "vqsort";
pub const DJBSORT: &str = "djbsort";
pub const CPP_SORT: &str = "std::sort";

/// A key type with its peers.
pub trait Peers: Ordinal {
    /// Every peer that can sort this type on this processor.
    fn peers() -> Vec<Contender<Self>>;
}

macro_rules! peers {
    ($($key:ty, by $compare:ident: $($name:ident $sort:ident),*;)*) => {$(
        impl Peers for $key {
            fn peers() -> Vec<Contender<Self>> {
                vec![
                    $(Contender::sort($name, ffi::$sort),)*
                    Contender::sort("sort_unstable", |keys| keys.sort_unstable_by(Self::$compare)),
                    Contender::sort("sort_stable", |keys| keys.sort_by(Self::$compare)),
                    Contender::sort("radsort", radsort::sort),
                    Contender::sort("voracious", |keys: &mut [Self]| keys.voracious_sort()),
                ]
            }
        }
    )*};
}
peers! {
    i32, by cmp: VQSORT vqsort_i32, DJBSORT djbsort_int32, CPP_SORT cpp_sort_i32;
    f32, by total_cmp: VQSORT vqsort_f32, DJBSORT djbsort_float32;
    u64, by cmp: VQSORT vqsort_u64, DJBSORT djbsort_uint64;
    f64, by total_cmp: VQSORT vqsort_f64, DJBSORT djbsort_float64;
    i16, by cmp: VQSORT vqsort_i16;
    u16, by cmp: VQSORT vqsort_u16;
    i8, by cmp: ;
    u8, by cmp: ;
}

impl Peers for f16 {
    fn peers() -> Vec<Contender<Self>> {
        let mut peers = vec![
            Contender::sort("sort_unstable", |keys| keys.sort_unstable_by(Self::total_cmp)),
            Contender::sort("sort_stable", |keys| keys.sort_by(Self::total_cmp)),
            Contender::sort("radsort", |keys| {
                radsort::sort_by_key(keys, |key: &Self| key.ordinal() as u16);
            }),
        ];
        if ffi::vqsort_has_f16() {
            peers.insert(0, Contender::sort(VQSORT, ffi::vqsort_f16));
        }
        peers
    }
}
