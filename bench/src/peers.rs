//! The sorts and selections to beat, for each key type.
//!
//! They are handed out as `impl Fn`, and not as pointers, so that a loop over short rows calls them
//! directly and can inline the standard library's.

use std::cmp::Ordering;

use bytemuck::Pod;
use half::f16;
use sortwire::Key;
use voracious_radix_sort::RadixSort;

use crate::contender::Contender;
use crate::ffi;
use crate::jobs::sort::{Arrays, each_array};
use crate::keys::{Float, Ordinal};
use crate::words::{Wide, Word};

pub const VQSORT: &str = "vqsort";
pub const DJBSORT: &str = "djbsort";
pub const CPP_SORT: &str = "std::sort";

/// Sorts a slice upward.
pub trait Sort<T>: Fn(&mut [T]) + Copy + 'static {}
impl<T, F: Fn(&mut [T]) + Copy + 'static> Sort<T> for F {}

/// Orders a slice around, or up to, a place in it.
pub trait Select<T>: Fn(&mut [T], usize) + Copy + 'static {}
impl<T, F: Fn(&mut [T], usize) + Copy + 'static> Select<T> for F {}

/// A key or a packed word, with what the peers offer for it on this processor.
pub trait Sortable: Pod {
    fn compare(&self, other: &Self) -> Ordering;

    fn vqsort() -> Option<impl Sort<Self>> {
        None::<fn(&mut [Self])>
    }

    fn djbsort() -> Option<impl Sort<Self>> {
        None::<fn(&mut [Self])>
    }

    fn vqselect() -> Option<impl Select<Self>> {
        None::<fn(&mut [Self], usize)>
    }

    #[inline]
    fn std_sort(keys: &mut [Self]) {
        keys.sort_unstable_by(Self::compare);
    }

    #[inline]
    fn std_select(keys: &mut [Self], place: usize) {
        keys.select_nth_unstable_by(place, Self::compare);
    }
}

/// Lists `$build` for each of vqsort, djbsort and the standard library that can sort `$type`.
/// It is a macro because a closure cannot be generic over the sort.
macro_rules! on_each_sort {
    ($type:ty, |$name:ident, $sort:ident| $build:expr) => {{
        use $crate::peers::{DJBSORT, Sortable, VQSORT};
        let vqsort = <$type as Sortable>::vqsort().map(|sort| (VQSORT, sort));
        let djbsort = <$type as Sortable>::djbsort().map(|sort| (DJBSORT, sort));
        let std = Some(("sort_unstable", <$type as Sortable>::std_sort));
        let built = [
            vqsort.map(|($name, $sort)| $build),
            djbsort.map(|($name, $sort)| $build),
            std.map(|($name, $sort)| $build),
        ];
        Vec::from_iter(built.into_iter().flatten())
    }};
}
pub(crate) use on_each_sort;

macro_rules! sortable {
    ($($type:ty, by $compare:ident: $($peer:ident $kind:ident $function:ident),*;)*) => {$(
        impl Sortable for $type {
            #[inline]
            fn compare(&self, other: &Self) -> Ordering {
                self.$compare(other)
            }

            $(fn $peer() -> Option<impl $kind<Self>> {
                Some(ffi::$function)
            })*
        }
    )*};
}
sortable! {
    i32, by cmp: vqsort Sort vqsort_i32, djbsort Sort djbsort_int32, vqselect Select vqselect_i32;
    f32, by total_cmp:
        vqsort Sort vqsort_f32, djbsort Sort djbsort_float32, vqselect Select vqselect_f32;
    u64, by cmp: vqsort Sort vqsort_u64, djbsort Sort djbsort_uint64, vqselect Select vqselect_u64;
    f64, by total_cmp:
        vqsort Sort vqsort_f64, djbsort Sort djbsort_float64, vqselect Select vqselect_f64;
    i16, by cmp: vqsort Sort vqsort_i16, vqselect Select vqselect_i16;
    u16, by cmp: vqsort Sort vqsort_u16, vqselect Select vqselect_u16;
    i8, by cmp: ;
    u8, by cmp: ;
    Wide, by cmp_as_u128: vqsort Sort vqsort_u128;
}

impl Sortable for f16 {
    #[inline]
    fn compare(&self, other: &Self) -> Ordering {
        self.total_cmp(other)
    }

    fn vqsort() -> Option<impl Sort<Self>> {
        ffi::vqsort_has_f16().then_some(ffi::vqsort_f16)
    }
}

/// A key type with its peers.
pub trait Peers: Ordinal + Sortable + Key<Real: Float> {
    /// The narrowest word that holds a key and an index.
    type Word: Word;

    /// The sorts that race on whole arrays only.
    fn other_sorts() -> Vec<Contender<Arrays<Self>>>;
}

macro_rules! peers {
    ($($key:ty, in $word:ty $(, $name:ident $sort:ident)?;)*) => {$(
        impl Peers for $key {
            type Word = $word;

            fn other_sorts() -> Vec<Contender<Arrays<Self>>> {
                vec![
                    each_array("radsort", radsort::sort),
                    each_array("voracious", |keys: &mut [Self]| keys.voracious_sort()),
                    $(each_array($name, ffi::$sort),)?
                ]
            }
        }
    )*};
}
peers! {
    i32, in u64, CPP_SORT cpp_sort_i32;
    f32, in u64;
    u64, in Wide;
    f64, in Wide;
    i16, in u64;
    u16, in u64;
    i8, in u64;
    u8, in u64;
}

impl Peers for f16 {
    type Word = u64;

    fn other_sorts() -> Vec<Contender<Arrays<Self>>> {
        let sort = |keys: &mut [Self]| radsort::sort_by_key(keys, |key| key.ordinal() as u16);
        vec![each_array("radsort", sort)]
    }
}
