// CUB's sorts behind a C interface. All work goes to the default stream, which is PyTorch's too.

#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_segmented_sort.cuh>

#define EXPORT extern "C" __attribute__((visibility("default")))

// Sorts `rows` rows, which `offsets` delimit, or a whole array if there are no offsets. `values` may
// be null. With no `scratch`, it only sets `bytes`.
//
// DeviceSegmentedSort's stable functions forward to the same code as its other ones.
EXPORT int cub_sort(void* scratch, size_t* bytes, const uint32_t* keys, uint32_t* keys_out,
                    const uint32_t* values, uint32_t* values_out, int len, int rows,
                    const int* offsets) {
    using Radix = cub::DeviceRadixSort;
    using Segmented = cub::DeviceSegmentedSort;
    if (offsets && values) {
        return Segmented::StableSortPairs(scratch, *bytes, keys, keys_out, values, values_out, len,
                                          rows, offsets, offsets + 1);
    }
    if (offsets) {
        return Segmented::SortKeys(scratch, *bytes, keys, keys_out, len, rows, offsets, offsets + 1);
    }
    if (values) return Radix::SortPairs(scratch, *bytes, keys, keys_out, values, values_out, len);
    return Radix::SortKeys(scratch, *bytes, keys, keys_out, len);
}

EXPORT int cub_version() { return CUB_VERSION; }

EXPORT const char* error_text(int error) { return cudaGetErrorString(cudaError_t(error)); }
