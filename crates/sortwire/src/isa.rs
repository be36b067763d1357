//! Which instruction set the kernels use.

use core::fmt;
use core::str::FromStr;
use std::sync::OnceLock;

use fearless_simd::Level;

/// An instruction set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Isa {
    /// x86-64 with AVX-512 as Ice Lake and Zen 4 have it.
    Avx512,
    /// x86-64 with AVX2.
    Avx2,
    /// x86-64 with SSE4.2.
    Sse4_2,
    /// 64-bit ARM.
    Neon,
    /// WebAssembly, built with `-C target-feature=+simd128`.
    Simd128,
    /// Plain integer instructions, on any CPU.
    Portable,
}

/// Every instruction set, widest first, with its name and its vector width in bits.
const ALL: [(Isa, &str, u32); 6] = [
    (Isa::Avx512, "avx512", 512),
    (Isa::Avx2, "avx2", 256),
    (Isa::Sse4_2, "sse4.2", 128),
    (Isa::Neon, "neon", 128),
    (Isa::Simd128, "simd128", 128),
    (Isa::Portable, "portable", 0),
];

impl Isa {
    /// The instruction set that sorts use: the widest that this CPU has, and no wider than the one
    /// that the environment variable `SORTWIRE_ISA` names. The variable is read once.
    ///
    /// # Errors
    ///
    /// If the variable names no instruction set. A sort that needs vectors then panics, before it
    /// changes anything.
    pub fn current() -> Result<Self, UnknownIsa> {
        Ok(Cpu::from_environment()?.isa())
    }

    /// The instruction sets that this CPU has, widest first, whatever `SORTWIRE_ISA` says.
    pub fn available() -> impl Iterator<Item = Self> {
        Cpu::all().map(Cpu::isa)
    }

    fn bits(self) -> u32 {
        ALL[self as usize].2
    }
}

impl fmt::Display for Isa {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(ALL[*self as usize].1)
    }
}

impl FromStr for Isa {
    type Err = UnknownIsa;

    /// Reads a name as [`Display`](fmt::Display) prints it, in any case and with any punctuation.
    fn from_str(text: &str) -> Result<Self, UnknownIsa> {
        fn letters(text: &str) -> impl Iterator<Item = char> {
            text.chars().filter(|c| c.is_alphanumeric()).map(|c| c.to_ascii_lowercase())
        }
        let found = ALL.iter().find(|(_, name, _)| letters(name).eq(letters(text)));
        found.map(|&(isa, ..)| isa).ok_or_else(|| UnknownIsa(text.to_owned()))
    }
}

/// A name that is not one of an [`Isa`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownIsa(String);

impl fmt::Display for UnknownIsa {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = ALL.map(|(_, name, _)| name).join(", ");
        write!(f, "{:?} is not an instruction set; SORTWIRE_ISA takes one of {names}", self.0)
    }
}

impl core::error::Error for UnknownIsa {}

/// An instruction set, with the proof that this CPU has it.
#[derive(Clone, Copy, Debug)]
pub enum Cpu {
    #[cfg(target_arch = "x86_64")]
    Avx512(fearless_simd::Avx512),
    #[cfg(target_arch = "x86_64")]
    Avx2(fearless_simd::Avx2),
    #[cfg(target_arch = "x86_64")]
    Sse4_2(fearless_simd::Sse4_2),
    #[cfg(target_arch = "aarch64")]
    Neon(fearless_simd::Neon),
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    Simd128(fearless_simd::WasmSimd128),
    Portable,
}

static CURRENT: OnceLock<Cpu> = OnceLock::new();

impl Cpu {
    /// See [`Isa::current`].
    #[inline(always)]
    pub fn current() -> Self {
        #[cold]
        fn first_time() -> Cpu {
            Cpu::from_environment().unwrap_or_else(|error| panic!("{error}"))
        }
        CURRENT.get().copied().unwrap_or_else(first_time)
    }

    /// The widest instruction set here that is no wider than `cap`.
    pub fn capped(cap: Isa) -> Self {
        Self::all().find(|cpu| cpu.isa().bits() <= cap.bits()).unwrap_or(Self::Portable)
    }

    /// The same CPU with vectors no wider than `cap`'s.
    pub fn narrowed(self, cap: Isa) -> Self {
        if self.isa().bits() > cap.bits() { Self::capped(cap) } else { self }
    }

    fn from_environment() -> Result<Self, UnknownIsa> {
        if let Some(&cpu) = CURRENT.get() {
            return Ok(cpu);
        }
        let cap = cap_from_environment()?.unwrap_or(ALL[0].0);
        Ok(*CURRENT.get_or_init(|| Self::capped(cap)))
    }

    fn all() -> impl Iterator<Item = Self> {
        #[allow(unused_variables, reason = "some targets have only the portable path")]
        let level = Level::new();
        let candidates = [
            #[cfg(target_arch = "x86_64")]
            level.as_avx512().map(Self::Avx512),
            #[cfg(target_arch = "x86_64")]
            level.as_avx2().map(Self::Avx2),
            #[cfg(target_arch = "x86_64")]
            level.as_sse4_2().map(Self::Sse4_2),
            #[cfg(target_arch = "aarch64")]
            level.as_neon().map(Self::Neon),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            level.as_wasm_simd128().map(Self::Simd128),
            Some(Self::Portable),
        ];
        candidates.into_iter().flatten()
    }

    fn isa(self) -> Isa {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => Isa::Avx512,
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => Isa::Avx2,
            #[cfg(target_arch = "x86_64")]
            Self::Sse4_2(_) => Isa::Sse4_2,
            #[cfg(target_arch = "aarch64")]
            Self::Neon(_) => Isa::Neon,
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Self::Simd128(_) => Isa::Simd128,
            Self::Portable => Isa::Portable,
        }
    }
}

/// Reads `SORTWIRE_ISA` through C, because `std::env::var` allocates and the oblivious sort
/// promises not to.
#[cfg(any(unix, windows))]
#[allow(unsafe_code, reason = "calls C")]
fn cap_from_environment() -> Result<Option<Isa>, UnknownIsa> {
    use core::ffi::{CStr, c_char};
    unsafe extern "C" {
        fn getenv(name: *const c_char) -> *const c_char;
    }
    // SAFETY: the name ends in a nul. A value is a C string that lasts until the environment
    // changes, and whoever changes it must first rule out readers such as this one.
    let value = unsafe {
        let value = getenv(c"SORTWIRE_ISA".as_ptr());
        (!value.is_null()).then(|| CStr::from_ptr(value))
    };
    value.filter(|value| !value.is_empty()).map(|value| value.to_string_lossy().parse()).transpose()
}

#[cfg(not(any(unix, windows)))]
fn cap_from_environment() -> Result<Option<Isa>, UnknownIsa> {
    Ok(None)
}
