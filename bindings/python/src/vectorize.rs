/// Runs a plain loop, which must be `#[inline(always)]`, on AVX2 if the sorts use that or more.
#[inline(always)]
pub fn vectorize<R>(work: impl FnOnce() -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    if let Ok(sortwire::Isa::Avx2 | sortwire::Isa::Avx512) = sortwire::Isa::current()
        && let Some(avx2) = fearless_simd::Level::new().as_avx2()
    {
        return fearless_simd::Simd::vectorize(avx2, work);
    }
    work()
}
