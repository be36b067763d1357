// C names for the C++ peers. Each vqsort entry compiles to one jump.

#include <hwy/contrib/sort/vqsort.h>
#include <hwy/per_target.h>
#include <hwy/targets.h>

#include <algorithm>

#define VQSORT(name, Key)                           \
  void vqsort_##name(Key* keys, size_t len) {       \
    hwy::VQSort(keys, len, hwy::SortAscending());   \
  }

#define VQ_UP_TO(function, name, Key)                      \
  void name(Key* keys, size_t len, size_t place) {         \
    hwy::function(keys, len, place, hwy::SortAscending()); \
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

VQ_UP_TO(VQSelect, vqselect_i16, int16_t)
VQ_UP_TO(VQSelect, vqselect_u16, uint16_t)
VQ_UP_TO(VQSelect, vqselect_i32, int32_t)
VQ_UP_TO(VQSelect, vqselect_f32, float)
VQ_UP_TO(VQSelect, vqselect_u64, uint64_t)
VQ_UP_TO(VQSelect, vqselect_f64, double)
VQ_UP_TO(VQPartialSort, vqpartial_u64, uint64_t)
VQ_UP_TO(VQPartialSort, vqpartial_u128, hwy::uint128_t)

bool vqsort_has_f16() { return hwy::HaveFloat16(); }

const char* vqsort_target_name() { return hwy::TargetName(hwy::DispatchedTarget()); }

// Better targets have lower bits.
void vqsort_cap_to_avx2() { hwy::DisableTargets(HWY_AVX2 - 1); }

void cpp_sort_i32(int32_t* keys, size_t len) { std::sort(keys, keys + len); }
}
