//! The entry points, one for each lane width and operation.
//!
//! They are not generic, so the kernels are compiled once, here, and not again in every crate that
//! sorts. Key type and direction arrive as a [`KeyMap`].

use crate::isa::Cpu;
use crate::key::KeyMap;
use crate::lane::Lane;
use crate::network::registers::sort_few;
use crate::threads::Threads;
#[allow(unused_imports, reason = "some targets have only the portable path")]
use crate::vector::Register;
use crate::vector::Scalar;
use crate::{argsort, counting, network, quicksort};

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

/// A lane with its compiled sorts.
pub trait Engine: Lane {
    /// Quicksort, for more than `MAX_SCALARS` keys.
    fn quicksort(keys: &mut [Self], map: KeyMap<Self>, machine: &Machine);
    /// The pure network. It is never inlined, so the code that runs is the code that was checked.
    fn sort_obliviously(keys: &mut [Self], map: KeyMap<Self>, machine: &Machine);
    fn argsort(keys: &[Self], map: KeyMap<Self>, machine: &Machine) -> Vec<usize>;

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

/// Calls `$module::sort` with the vector of 128, 256 or 512 bits that suits `$cpu`.
macro_rules! dispatch {
    ($module:ident($cpu:expr, $($arg:expr),*), $v128:ident $(, $v256:ident, $v512:ident)?) => {{
        macro_rules! on {
            ($vector:ty, $token:expr) => { $module::sort::<$vector>($token, $($arg),*) };
        }
        match $cpu {
            $(
                #[cfg(target_arch = "x86_64")]
                Cpu::Avx512(cpu) => on!(Register<_, fearless_simd::$v512<_>>, cpu),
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

macro_rules! engine {
    ($lane:ty: $($vector:ident),*) => {
        impl Engine for $lane {
            fn argsort(keys: &[Self], map: KeyMap<Self>, machine: &Machine) -> Vec<usize> {
                argsort::argsort(keys, map, machine)
            }

            fn quicksort(keys: &mut [Self], map: KeyMap<Self>, machine: &Machine) {
                dispatch!(quicksort(machine.cpu(), keys, map, machine.threads), $($vector),*)
            }

            #[inline(never)]
            fn sort_obliviously(keys: &mut [Self], map: KeyMap<Self>, machine: &Machine) {
                if keys.len() <= Self::MAX_SCALARS {
                    return sort_few(keys, map);
                }
                dispatch!(network(machine.cpu(), keys, map, machine.threads), $($vector),*)
            }
        }
    };
}

engine!(i16: i16x8, i16x16, i16x32);
engine!(i32: i32x4, i32x8, i32x16);
engine!(i64: i64x2, i64x4, i64x8);

impl Engine for i8 {
    fn argsort(keys: &[Self], map: KeyMap<Self>, machine: &Machine) -> Vec<usize> {
        argsort::argsort(keys, map, machine)
    }

    fn quicksort(keys: &mut [Self], map: KeyMap<Self>, machine: &Machine) {
        counting::sort(keys, map, machine);
    }

    /// Only on 128 bits, which are 16 lanes already: wider kernels would lengthen every build.
    #[inline(never)]
    fn sort_obliviously(keys: &mut [Self], map: KeyMap<Self>, machine: &Machine) {
        if keys.len() <= Self::MAX_SCALARS {
            return sort_few(keys, map);
        }
        dispatch!(network(machine.cpu().narrowed(), keys, map, machine.threads), i8x16)
    }
}
