// A second translation unit, which has no use for one of the headers that it includes.

#include "best.cuh"
#include "depths.cuh"

cudaError_t launch_elsewhere(const int32_t* keys, int32_t* top, uint32_t* indices, size_t rows) {
    return best::launch(keys, top, indices, rows, nullptr);
}
