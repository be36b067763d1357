// C names for the C++ peers. Each vqsort entry compiles to one jump.

#include <hwy/contrib/sort/vqsort.h>
#include <hwy/per_target.h>
#include <hwy/targets.h>

#include <algorithm>

#define VQSORT(name, Key)                           \
  void vqsort_##name(Key* keys, size_t len) {       \
    hwy::VQSort(keys, len, hwy::SortAscending());   \
  }

extern "C" {

VQSORT(i16, int16_t)
VQSORT(u16, uint16_t)
VQSORT(f16, hwy::float16_t)
VQSORT(i32, int32_t)
VQSORT(f32, float)
VQSORT(u64, uint64_t)
VQSORT(f64, double)
VQSORT(u128, hwy::uint128_t)
VQSORT(high_halves, hwy::K64V64)

bool vqsort_has_f16() { return hwy::HaveFloat16(); }

const char* vqsort_target_name() { return hwy::TargetName(hwy::DispatchedTarget()); }

// Better targets have lower bits.
void vqsort_cap_to_avx2() { hwy::DisableTargets(HWY_AVX2 - 1); }

void cpp_sort_i32(int32_t* keys, size_t len) { std::sort(keys, keys + len); }
}
