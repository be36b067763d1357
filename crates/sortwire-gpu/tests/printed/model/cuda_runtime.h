// As much of CUDA as the printed headers use, for a host compiler.
#pragma once

#include <stdint.h>

#define __global__
#define __device__
#define __forceinline__ inline
#define __launch_bounds__(threads)
// Blocks run one at a time, and the section is filled with garbage before each. UBSan checks the
// indices into these arrays.
#define __shared__ static __attribute__((section("block_memory")))

// Kernels call these through helpers, so it is the helper's caller that tells two of them apart.
#define __syncthreads() ::model::barrier(__builtin_return_address(0))
#define __shfl_xor_sync(lanes, word, mask) \
    ::model::shuffle(__builtin_return_address(0), lanes, word, mask)

enum cudaError_t {
    cudaSuccess = 0,
    cudaErrorInvalidValue = 1,
    cudaErrorInvalidConfiguration = 9,
    cudaErrorLaunchOutOfResources = 701,
};

struct dim3 {
    uint32_t x;
    constexpr dim3(uint32_t x = 1) : x(x) {}
};

// A stream counts the launches that it is asked for, and can be told to refuse one.
struct CUstream_st {
    int launches = 0;
    int refused = -1;
};
using cudaStream_t = CUstream_st*;

struct cudaLaunchConfig_t {
    dim3 gridDim, blockDim;
    cudaStream_t stream;
};

extern dim3 threadIdx, blockIdx, gridDim;

inline uint32_t min(uint32_t a, uint32_t b) { return a < b ? a : b; }
inline uint32_t max(uint32_t a, uint32_t b) { return a < b ? b : a; }
inline int __clz(uint32_t word) { return word ? __builtin_clz(word) : 32; }

// A thread gives way only at a barrier or a shuffle.
inline uint32_t atomicAdd(uint32_t* word, uint32_t step) { return (*word += step) - step; }

namespace model {

extern CUstream_st default_stream;

// Whether blocks, warps and lanes run from the last to the first.
extern bool is_backward;

// If set, it replaces each pointer that a kernel is given, from left to right.
extern uint32_t* (*relocate)(uint32_t*);

void barrier(void* site);
uint32_t shuffle(void* site, uint32_t lanes, uint32_t word, uint32_t mask);

// Calls `kernel(arguments)` in each thread of the grid.
cudaError_t launch(const cudaLaunchConfig_t& config, void (*kernel)(void*), void* arguments);

inline void pass(uint32_t) {}
inline void pass(uint32_t*& pointer) {
    if (relocate) pointer = relocate(pointer);
}

}  // namespace model

template <class... Parameters, class... Arguments>
cudaError_t cudaLaunchKernelEx(const cudaLaunchConfig_t* config, void (*kernel)(Parameters...),
                               Arguments... arguments) {
    (model::pass(arguments), ...);
    auto call = [&] { kernel(arguments...); };
    return model::launch(*config, [](void* it) { (*static_cast<decltype(call)*>(it))(); }, &call);
}
