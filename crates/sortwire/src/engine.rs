//! The entry points, one for each lane width and operation.
//!
//! They are not generic, so the kernels are compiled once, here, and not again in every crate that
//! sorts. Key type and direction arrive as a [`KeyMap`].

use crate::batch::{Batch, BatchMut};
use crate::error::Error;
use crate::isa::{Cpu, Isa};
use crate::kernels::{self, Kernels};
use crate::key::KeyMap;
use crate::lane::Lane;
use crate::lines::Lines;
use crate::network::registers::sort_few;
use crate::ops::argsort::Argsorter;
use crate::ops::quantile::{Bracketer, Found};
use crate::ops::sort::Goal;
use crate::threads::Threads;
#[allow(unused_imports, reason = "some targets have only the portable path")]
use crate::vector::Register;
use crate::vector::Scalar;
use crate::{counting, network, ops, quicksort};

/// A shorter loop does not repay the call into vector code.
const MIN_VECTORIZED: usize = 8;

/// Where a sort runs.
#[derive(Clone, Copy, Debug)]
pub struct Machine {
    /// `None` for [`Cpu::current`].
    pub cpu: Option<Cpu>,
    pub threads: &'static Threads,
}

impl Machine {
    pub const DEFAULT: Self = Self { cpu: None, threads: Threads::ONE };

    #[inline(always)]
    fn cpu(&self) -> Cpu {
        self.cpu.unwrap_or_else(Cpu::current)
    }

    /// Runs a plain loop over `len` items, which must be `#[inline(always)]`, as the compiler
    /// vectorises it.
    #[inline(always)]
    pub fn vectorize<R>(&self, len: usize, work: impl FnOnce() -> R) -> R {
        match if len < MIN_VECTORIZED { Cpu::Portable } else { self.cpu() } {
            #[cfg(target_arch = "x86_64")]
            Cpu::Avx512(cpu) => fearless_simd::Simd::vectorize(cpu, work),
            #[cfg(target_arch = "x86_64")]
            Cpu::Avx2(cpu) => fearless_simd::Simd::vectorize(cpu, work),
            _ => work(),
        }
    }
}

/// Hands `$each` the operations whose code is the same for every lane, and that code.
macro_rules! operations {
    ($each:ident) => {
        $each! {
            sort_lines(keys: (BatchMut<'_, Self>, Option<Batch<'_, Self>>), goal: Goal<'_>, map: KeyMap<Self>, machine: &Machine)
                = ops::sort::sort;
            argsort(keys: Batch<'_, Self>, indices: BatchMut<'_, i64>, places: Option<&[usize]>, map: KeyMap<Self>, machine: &Machine)
                = ops::argsort::argsort;
            argsort_line(keys: &[Self], indices: &mut [i64], map: KeyMap<Self>, machine: &Machine)
                = ops::argsort::argsort_line;
            permutation(argsorter: &mut Argsorter<Self>, keys: &mut [Self], lines: Lines<'_>, indices: &mut [i64]) -> bool
                = Argsorter::permutation;
            top_k(keys: Batch<'_, Self>, results: (BatchMut<'_, Self>, BatchMut<'_, i64>), map: KeyMap<Self>, machine: &Machine)
                = ops::top_k::top_k;
            bracket_chunk(bracketer: &mut Bracketer<'_, Self>, keys: &Batch<'_, Self>, report: &mut dyn FnMut(Found<'_, Self>))
                = Bracketer::run;
            merge(a: &[Self], b: &[Self], to: &mut [Self], map: KeyMap<Self>, machine: &Machine) -> Result<(), Error>
                = ops::merge::merge;
        }
    };
}

macro_rules! declare {
    ($($name:ident($($arg:ident: $type:ty),*) $(-> $result:ty)? = $code:path;)*) => {
        $(fn $name($($arg: $type),*) $(-> $result)?;)*
    };
}

macro_rules! define {
    ($($name:ident($($arg:ident: $type:ty),*) $(-> $result:ty)? = $code:path;)*) => {
        $(fn $name($($arg: $type),*) $(-> $result)? { $code($($arg),*) })*
    };
}

/// A lane with its compiled operations.
pub trait Engine: Lane {
    /// Quicksort, for more than `MAX_SCALARS` keys.
    fn quicksort(keys: &mut [Self], map: KeyMap<Self>, machine: &Machine);
    /// Gets the rising `places` right.
    fn select(keys: &mut [Self], places: &[usize], map: KeyMap<Self>, machine: &Machine);
    /// The pure network. It is never inlined, so the code that runs is the code that was checked.
    fn sort_obliviously(keys: &mut [Self], map: KeyMap<Self>, machine: &Machine);
    fn kernels(machine: &Machine) -> &'static dyn Kernels<Self>;

    operations!(declare);

    /// The shortest slices are sorted by the caller, who knows `map` at compile time.
    #[inline(always)]
    fn sort(keys: &mut [Self], map: KeyMap<Self>, machine: &Machine) {
        if keys.len() <= Self::MAX_SCALARS {
            sort_few(keys, map)
        } else {
            Self::quicksort(keys, map, machine)
        }
    }
}

/// Calls `$function` with the vector of 128, 256 or 512 bits that suits `$cpu`. If that is wider
/// than any listed, it must have been narrowed.
macro_rules! dispatch {
    ($module:ident::$function:ident($cpu:expr $(, $arg:expr)*), $v128:ident $(, $v256:ident $(, $v512:ident)?)?) => {{
        macro_rules! on {
            ($vector:ty, $token:expr) => { $module::$function::<$vector>($token $(, $arg)*) };
        }
        match $cpu {
            $(
                $(
                    #[cfg(target_arch = "x86_64")]
                    Cpu::Avx512(cpu) => on!(Register<_, fearless_simd::$v512<_>>, cpu),
                )?
                #[cfg(target_arch = "x86_64")]
                Cpu::Avx2(cpu) => on!(Register<_, fearless_simd::$v256<_>>, cpu),
            )?
            #[cfg(target_arch = "x86_64")]
            Cpu::Sse4_2(cpu) => on!(Register<_, fearless_simd::$v128<_>>, cpu),
            #[cfg(target_arch = "aarch64")]
            Cpu::Neon(cpu) => on!(Register<_, fearless_simd::$v128<_>>, cpu),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Cpu::Simd128(cpu) => on!(Register<_, fearless_simd::$v128<_>>, cpu),
            _ => on!(Scalar<Self>, ()),
        }
    }};
}

/// A tile has at most 16 lanes, so that a square of keys fits the registers.
macro_rules! engine {
    ($lane:ty: $($vector:ident),*; tiles to $cap:ident: $($tile:ident),*) => {
        impl Engine for $lane {
            fn quicksort(keys: &mut [Self], map: KeyMap<Self>, machine: &Machine) {
                dispatch!(quicksort::sort(machine.cpu(), keys, map, machine.threads), $($vector),*)
            }

            fn select(keys: &mut [Self], places: &[usize], map: KeyMap<Self>, machine: &Machine) {
                dispatch!(quicksort::select(machine.cpu(), keys, places, map, machine), $($vector),*)
            }

            #[inline(never)]
            fn sort_obliviously(keys: &mut [Self], map: KeyMap<Self>, machine: &Machine) {
                if keys.len() <= Self::MAX_SCALARS {
                    return sort_few(keys, map);
                }
                dispatch!(network::sort(machine.cpu(), keys, map, machine.threads), $($vector),*)
            }

            fn kernels(machine: &Machine) -> &'static dyn Kernels<Self> {
                dispatch!(kernels::on(machine.cpu().narrowed(Isa::$cap)), $($tile),*)
            }

            operations!(define);
        }
    };
}

engine!(i16: i16x8, i16x16, i16x32; tiles to Avx2: i16x8, i16x16);
engine!(i32: i32x4, i32x8, i32x16; tiles to Avx512: i32x4, i32x8, i32x16);
engine!(i64: i64x2, i64x4, i64x8; tiles to Avx512: i64x2, i64x4, i64x8);

impl Engine for i8 {
    fn quicksort(keys: &mut [Self], map: KeyMap<Self>, machine: &Machine) {
        counting::sort(keys, map, machine);
    }

    fn select(keys: &mut [Self], _: &[usize], map: KeyMap<Self>, machine: &Machine) {
        Self::sort(keys, map, machine);
    }

    /// Only on 128 bits, which are 16 lanes already: wider kernels would lengthen every build.
    #[inline(never)]
    fn sort_obliviously(keys: &mut [Self], map: KeyMap<Self>, machine: &Machine) {
        if keys.len() <= Self::MAX_SCALARS {
            return sort_few(keys, map);
        }
        let cpu = machine.cpu().narrowed(Isa::Sse4_2);
        dispatch!(network::sort(cpu, keys, map, machine.threads), i8x16)
    }

    fn kernels(machine: &Machine) -> &'static dyn Kernels<Self> {
        dispatch!(kernels::on(machine.cpu().narrowed(Isa::Sse4_2)), i8x16)
    }

    operations!(define);
}
