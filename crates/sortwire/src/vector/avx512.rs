//! The 512-bit registers of AVX-512.

use core::arch::x86_64::*;

use fearless_simd::prelude::*;
use fearless_simd::{
    Avx2, Avx512, i16x16, i16x32, i32x8, i32x16, i64x4, i64x8, kernel, u8x32, u8x64, u32x16,
};

use super::Reach;
use super::partition::{Partition, partition_table};
use super::register::{Native, Register};
use crate::lane::MAX_LANES;
use crate::marks::PER_WORD;

macro_rules! shared {
    ($half:ident, $reach:ident, $pick:ident, $pick_from_both:ident, $load:ident, $store:ident) => {
        type Half = Register<Avx2, $half<Avx2>>;
        const REACH: Reach = Reach::$reach;
        const INDEX_BYTES: usize = size_of::<Self::Element>();

        /// By lanes, since some CPUs take twice as long to permute bytes.
        #[inline(always)]
        fn pick_from_both(self, other: Self, indices: &[u8; 64]) -> Self {
            kernel!(
                #[inline(always)]
                fn pick(avx512: Avx512, a: __m512i, indices: __m512i, b: __m512i) -> __m512i {
                    $pick_from_both(a, indices, b)
                }
            );
            pick(self.simd, self.into(), visible(self.simd, indices), other.into())
                .simd_into(self.simd)
        }

        /// The compiler would split a permute across 128-bit blocks in two, if it saw the indices.
        #[inline(always)]
        fn pick(self, indices: &[u8; 64]) -> Self {
            kernel!(
                #[inline(always)]
                fn pick(avx512: Avx512, indices: __m512i, lanes: __m512i) -> __m512i {
                    $pick(indices, lanes)
                }
            );
            let far = usize::from(indices[0]) * Self::INDEX_BYTES >= 16;
            let indices = if far {
                u8x64::simd_from(self.simd, *indices).into()
            } else {
                visible(self.simd, indices)
            };
            pick(self.simd, indices, self.into()).simd_into(self.simd)
        }

        #[inline(always)]
        #[allow(unsafe_code, reason = "an intrinsic")]
        fn load_over(self, lanes: &[Self::Element]) -> Self {
            let mask = !(u64::MAX << lanes.len().min(Self::LEN));
            // SAFETY: `self` proves the instruction, which reads only the lanes in the mask.
            unsafe { $load(self.into(), mask as _, lanes.as_ptr()) }.simd_into(self.simd)
        }

        #[inline(always)]
        #[allow(unsafe_code, reason = "an intrinsic")]
        fn store_first(self, lanes: &mut [Self::Element]) {
            let mask = !(u64::MAX << lanes.len().min(Self::LEN));
            // SAFETY: `self` proves the instruction, which writes only the lanes in the mask.
            unsafe { $store(lanes.as_mut_ptr(), mask as _, self.into()) }
        }

        #[inline(always)]
        #[allow(unsafe_code, reason = "an intrinsic")]
        fn store_last(self, count: isize, lanes: &mut [Self::Element]) {
            let mask = u64::MAX << MAX_LANES >> (MAX_LANES - Self::LEN).wrapping_add_signed(count);
            // SAFETY: `self` proves the instruction, which writes no more than these lanes.
            unsafe { $store(lanes[..Self::LEN].as_mut_ptr(), mask as _, self.into()) }
        }

        #[inline(always)]
        fn write_places(avx512: Avx512, marks: u64, first: u32, to: &mut [u32; PER_WORD]) {
            write_places(avx512, marks, first, to);
        }

        #[inline(always)]
        fn half(avx512: Avx512) -> Avx2 {
            avx512.level().as_avx2().expect("AVX-512 implies AVX2")
        }
    };
}

impl Native<Avx512> for i16x32<Avx512> {
    shared!(
        i16x16,
        SHORT,
        _mm512_permutexvar_epi16,
        _mm512_permutex2var_epi16,
        _mm512_mask_loadu_epi16,
        _mm512_mask_storeu_epi16
    );
}

impl Native<Avx512> for i32x16<Avx512> {
    shared!(
        i32x8,
        LONG,
        _mm512_permutexvar_epi32,
        _mm512_permutex2var_epi32,
        _mm512_mask_loadu_epi32,
        _mm512_mask_storeu_epi32
    );
}

impl Native<Avx512> for i64x8<Avx512> {
    shared!(
        i64x4,
        LONG,
        _mm512_permutexvar_epi64,
        _mm512_permutex2var_epi64,
        _mm512_mask_loadu_epi64,
        _mm512_mask_storeu_epi64
    );

    const TWO_COMPARATORS: bool = true;

    /// More execution ports take bitwise logic than take a 64-bit maximum.
    #[inline(always)]
    fn min_max_elsewhere(self, other: Self) -> (Self, Self) {
        let min = self.min(other);
        (min, xor3(self.simd, self.into(), other.into(), min.into()).simd_into(self.simd))
    }
}

/// Compresses the high lanes, reverses them to the end, and compresses the low lanes over that.
///
/// Both use the merging form: the zeroing form carries a false dependency on some CPUs, and
/// compressing straight to memory is slower still.
macro_rules! by_compressing {
    ($register:ident, $compress:ident, $mask:ty) => {
        impl Partition for Register<Avx512, $register<Avx512>> {
            #[inline(always)]
            fn partition(self, high: u32) -> Self {
                kernel!(
                    #[inline(always)]
                    fn compress(
                        avx512: Avx512,
                        onto: __m512i,
                        mask: $mask,
                        from: __m512i,
                    ) -> $register<Avx512> {
                        $compress(onto, mask, from).simd_into(avx512)
                    }
                );
                const REVERSE: [u8; 64] = {
                    let (mut indices, mut lane) = ([0; 64], 0);
                    while lane < <$mask>::BITS {
                        indices[(lane * 64 / <$mask>::BITS) as usize] =
                            (<$mask>::BITS - 1 - lane) as u8;
                        lane += 1;
                    }
                    indices
                };
                let (cpu, lanes) = (self.0.simd, self.0.into());
                let at_end = compress(cpu, lanes, high as $mask, lanes).pick(&REVERSE);
                Self::new(compress(cpu, at_end.into(), !high as $mask, lanes))
            }
        }
    };
}

by_compressing!(i16x32, _mm512_mask_compress_epi16, u32);
by_compressing!(i32x16, _mm512_mask_compress_epi32, u16);

impl Partition for Register<Avx512, i64x8<Avx512>> {
    #[inline(always)]
    fn partition(self, high: u32) -> Self {
        static TABLE: [[u8; 8]; 256] = partition_table(1);
        Self::new(
            permute(self.0.simd, self.0.into(), &TABLE[high as usize % 256]).simd_into(self.0.simd),
        )
    }
}

kernel!(
    #[inline(always)]
    fn permute(avx512: Avx512, lanes: __m512i, indices: &[u8; 8]) -> __m512i {
        let indices = _mm512_cvtepu8_epi64(_mm_cvtsi64_si128(i64::from_le_bytes(*indices)));
        _mm512_permutexvar_epi64(indices, lanes)
    }
);

kernel!(
    #[inline(always)]
    fn xor3(avx512: Avx512, a: __m512i, b: __m512i, c: __m512i) -> __m512i {
        _mm512_ternarylogic_epi64::<0x96>(a, b, c)
    }
);

kernel!(
    #[inline(always)]
    fn write_places(avx512: Avx512, marks: u64, first: u32, to: &mut [u32; PER_WORD]) {
        let all = u8x64::from_fn(avx512, |place| place as u8).into();
        let mut places = _mm512_mask_compress_epi8(all, marks, all);
        for (piece, to) in to.as_chunks_mut::<16>().0.iter_mut().enumerate() {
            let wide = _mm512_cvtepu8_epi32(_mm512_castsi512_si128(places));
            (u32x16::simd_from(avx512, wide) + first).store_slice(to);
            if piece == 0 && marks.count_ones() as usize <= to.len() {
                break;
            }
            places = _mm512_alignr_epi32::<4>(places, places);
        }
    }
);

/// In two halves, because the compiler sees through a constant only up to 32 bytes.
#[inline(always)]
fn visible(cpu: Avx512, bytes: &[u8; 64]) -> __m512i {
    u8x32::from_slice(cpu, &bytes[..32]).combine(u8x32::from_slice(cpu, &bytes[32..64])).into()
}
