//! The 256-bit registers of AVX2.

use core::arch::asm;
use core::arch::x86_64::*;

use fearless_simd::prelude::*;
use fearless_simd::{Avx2, Sse4_2, i16x8, i16x16, i32x4, i32x8, i64x2, i64x4, kernel};

use super::Reach;
use super::partition::{Partition, partition_indices, partition_table};
use super::register::{Native, Register};

macro_rules! shared {
    ($half:ident, $reach:ident) => {
        type Half = Register<Sse4_2, $half<Sse4_2>>;
        const REACH: Reach = Reach::$reach;

        #[inline(always)]
        fn half(avx2: Avx2) -> Sse4_2 {
            avx2.level().as_sse4_2().expect("AVX2 implies SSE4.2")
        }
    };
}

impl Native<Avx2> for i16x16<Avx2> {
    shared!(i16x8, SHORT);
}

impl Native<Avx2> for i32x8<Avx2> {
    shared!(i32x4, MEDIUM);
}

impl Native<Avx2> for i64x4<Avx2> {
    shared!(i64x2, MEDIUM);

    /// These are blends. The compiler would turn a blend with what is in memory into a masked
    /// store, and the keys would decide which addresses are written.
    #[inline(always)]
    fn min_max(self, other: Self) -> (Self, Self) {
        let swap = self.simd_gt(other);
        let (min, max): (Self, Self) = (swap.select(other, self), swap.select(self, other));
        (hidden(self.simd, min), hidden(self.simd, max))
    }
}

impl Partition for Register<Avx2, i16x16<Avx2>> {
    /// A table of 2^16 permutations would not stay in cache, so each half is partitioned by itself
    /// and a second permutation joins them.
    #[inline(always)]
    fn partition(self, high: u32) -> Self {
        /// By the number of high lanes at the end of each half.
        static JOIN: [[[u8; 32]; 9]; 9] = {
            let mut table = [[[0; 32]; 9]; 9];
            let mut i = 0;
            while i < 9 * 9 {
                let (lower, upper) = (0xff00 >> (i / 9) & 0xff, 0xff00 >> (i % 9) & 0xff);
                table[i / 9][i % 9] = partition_indices(lower | upper << 8, 2);
                i += 1;
            }
            table
        };
        let (lower, upper) = self.0.split();
        let lower = Register::new(lower).partition(high).0;
        let halves = lower.combine(Register::new(upper).partition(high >> 8).0);
        let count = |bits: u32| (bits as u8).count_ones() as usize;
        Self::new(halves.swizzle_dyn(JOIN[count(high)][count(high >> 8)]))
    }
}

impl Partition for Register<Avx2, i32x8<Avx2>> {
    #[inline(always)]
    fn partition(self, high: u32) -> Self {
        static TABLE: [[u8; 8]; 256] = partition_table(1);
        Self::new(
            permute(self.0.simd, self.0.into(), &TABLE[high as usize % 256]).simd_into(self.0.simd),
        )
    }
}

impl Partition for Register<Avx2, i64x4<Avx2>> {
    #[inline(always)]
    fn partition(self, high: u32) -> Self {
        static TABLE: [[u8; 8]; 16] = partition_table(2);
        Self::new(
            permute(self.0.simd, self.0.into(), &TABLE[high as usize % 16]).simd_into(self.0.simd),
        )
    }
}

kernel!(
    #[inline(always)]
    fn permute(avx2: Avx2, lanes: __m256i, indices: &[u8; 8]) -> __m256i {
        let indices = _mm256_cvtepu8_epi32(_mm_cvtsi64_si128(i64::from_le_bytes(*indices)));
        _mm256_permutevar8x32_epi32(lanes, indices)
    }
);

kernel!(
    /// Returns `lanes`, and hides from the compiler where they came from.
    #[inline(always)]
    #[allow(unsafe_code, reason = "an optimisation barrier")]
    fn hidden(avx2: Avx2, lanes: i64x4<Avx2>) -> i64x4<Avx2> {
        let mut lanes: __m256i = lanes.into();
        // SAFETY: there is no instruction.
        unsafe { asm!("/* {} */", inout(ymm_reg) lanes, options(pure, nomem, nostack)) };
        lanes.simd_into(avx2)
    }
);
