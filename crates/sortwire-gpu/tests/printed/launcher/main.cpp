// Uses the headers that ../cuda_launcher.rs prints, as an application would.

#include <assert.h>

#include <type_traits>

#include "best.cuh"
#include "depths.cuh"
#include "depths.cuh"

cudaError_t launch_elsewhere(const int32_t* keys, int32_t* top, uint32_t* indices, size_t rows);

static_assert(std::is_same_v<decltype(depths::launch),
                             cudaError_t(float*, uint32_t*, const uint32_t*, size_t, void*, cudaStream_t)>);
static_assert(std::is_same_v<decltype(best::launch),
                             cudaError_t(const int32_t*, int32_t*, uint32_t*, size_t, void*, cudaStream_t)>);

constexpr size_t CAPACITY = 10000;

static float keys[] = {3, 1, 2};
static uint32_t values[] = {30, 10, 20}, counter = 3, scratch[4 * CAPACITY];

static cudaError_t sort(size_t count, void* scratch, cudaStream_t stream) {
    return depths::launch(keys, values, &counter, count, scratch, stream);
}

static void refuses_bad_arguments() {
    CUstream_st stream;
    assert(sort(CAPACITY + 1, scratch, &stream) == cudaErrorInvalidValue);
    assert(sort((size_t(1) << 32) + 3, scratch, &stream) == cudaErrorInvalidValue);
    assert(sort(3, nullptr, &stream) == cudaErrorInvalidValue);
    assert(stream.launches == 0);
}

static void does_nothing_for_no_keys() {
    CUstream_st stream;
    assert(depths::scratch_bytes(0) == 0);
    assert(sort(0, nullptr, &stream) == cudaSuccess);
    assert(stream.launches == 0);
}

static void takes_the_lower_of_count_and_counter() {
    assert(sort(2, scratch, nullptr) == cudaSuccess);
    assert(values[0] == 10 && values[1] == 30 && values[2] == 20);
}

static void uses_the_stream() {
    CUstream_st stream;
    model::default_stream = {};
    assert(sort(CAPACITY, scratch, &stream) == cudaSuccess);
    assert(stream.launches == DISPATCHES && model::default_stream.launches == 0);
    assert(values[0] == 10 && values[1] == 20 && values[2] == 30);
}

static void stops_at_the_first_error() {
    for (int refused = 0; refused < DISPATCHES; refused++) {
        CUstream_st stream = {0, refused};
        assert(sort(3, scratch, &stream) == cudaErrorLaunchOutOfResources);
        assert(stream.launches == refused + 1);
    }
}

static void works_in_both_translation_units() {
    const int32_t rows[] = {-1, 5, 2, 9, -7, 0};
    int32_t top[2];
    uint32_t indices[2];
    model::default_stream = {};
    assert(best::launch(rows, top, indices, 1, nullptr) == cudaSuccess);
    assert(launch_elsewhere(rows + 3, top + 1, indices + 1, 1) == cudaSuccess);
    assert(top[0] == 5 && indices[0] == 1 && top[1] == 9 && indices[1] == 0);
    assert(model::default_stream.launches == 2);
}

int main() {
    assert(depths::scratch_bytes(CAPACITY) <= sizeof scratch);
    refuses_bad_arguments();
    does_nothing_for_no_keys();
    takes_the_lower_of_count_and_counter();
    uses_the_stream();
    stops_at_the_first_error();
    works_in_both_translation_units();
}
