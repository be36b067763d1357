// Runs the threads of a block as fibers. A warp runs all the way to its next barrier before another
// starts, so of two accesses that no barrier separates, each goes first in one of the two orders.
//
// It is compiled without sanitizers, which would make a switch of fibers far slower.

#include <cuda_runtime.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <ucontext.h>

dim3 threadIdx, blockIdx, gridDim;

// The linker defines these.
extern uint32_t __start_block_memory[] __attribute__((weak));
extern uint32_t __stop_block_memory[] __attribute__((weak));

namespace model {

CUstream_st default_stream;
bool is_backward;
uint32_t* (*relocate)(uint32_t*);

namespace {

constexpr uint32_t LANES = 32, MOST_THREADS = 1024, MOST_BLOCKS = INT32_MAX;
// The odd part keeps the tops of the stacks in different sets of the cache.
constexpr size_t STACK_BYTES = (256 << 10) + 1088;

// What __builtin_setjmp saves. Unlike swapcontext, it makes no system call.
using Registers = void* [5];

enum class Stop { End, Barrier, Shuffle };

struct Thread {
    Registers registers;
    bool has_fiber;
    Stop stop;
    void* site;
    uint32_t offered, mask, received;
};

Thread threads[MOST_THREADS];
Registers scheduler;
void (*current_kernel)(void*);
void* current_arguments;

[[noreturn]] __attribute__((format(printf, 1, 2))) void fail(const char* format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "block %u: ", blockIdx.x);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    exit(EXIT_FAILURE);
}

// The two built-ins must not be in one function, and callers must not count on any register that
// the calling convention does not keep. `noipa` sees to both.
__attribute__((noipa)) void jump(Registers to) { __builtin_longjmp(to, 1); }

__attribute__((noipa)) void give_way(Stop stop, void* site) {
    Thread& self = threads[threadIdx.x];
    self.stop = stop;
    self.site = site;
    if (!__builtin_setjmp(self.registers)) jump(scheduler);
}

void fiber() {
    for (;;) {
        current_kernel(current_arguments);
        give_way(Stop::End, nullptr);
    }
}

__attribute__((noipa)) void start_fiber() {
    static ucontext_t context;
    getcontext(&context);
    context.uc_stack.ss_sp = malloc(STACK_BYTES);
    context.uc_stack.ss_size = STACK_BYTES;
    makecontext(&context, fiber, 0);
    setcontext(&context);
}

// Runs a thread until it stops.
__attribute__((noipa)) void resume(uint32_t number) {
    threadIdx.x = number;
    if (__builtin_setjmp(scheduler)) return;
    Thread& thread = threads[number];
    if (thread.has_fiber) jump(thread.registers);
    thread.has_fiber = true;
    start_fiber();
}

uint32_t in_order(uint32_t i, uint32_t count) { return is_backward ? count - 1 - i : i; }

// Fails unless `count` threads from `first` have stopped at the same place, and returns its kind.
Stop common_stop(uint32_t first, uint32_t count) {
    for (uint32_t other = first; other < first + count; other++) {
        const Thread &a = threads[first], &b = threads[other];
        if (a.stop == b.stop && a.site == b.site) continue;
        const bool is_shuffle = a.stop == Stop::Shuffle || b.stop == Stop::Shuffle;
        fail("threads %u and %u do not reach the same %s\n", first, other,
             is_shuffle ? "shuffle" : "barrier");
    }
    return threads[first].stop;
}

// Runs a warp until it ends or reaches a barrier.
void run_warp(uint32_t first) {
    Thread* lanes = threads + first;
    for (;;) {
        for (uint32_t i = 0; i < LANES; i++) resume(first + in_order(i, LANES));
        if (common_stop(first, LANES) != Stop::Shuffle) return;
        for (uint32_t i = 0; i < LANES; i++) lanes[i].received = lanes[i ^ lanes[i].mask].offered;
    }
}

void run_block(uint32_t size) {
    static uint32_t garbage = 1;
    for (uint32_t* word = __start_block_memory; word != __stop_block_memory; word++) {
        *word = garbage = garbage * 1664525 + 1013904223;
    }
    const uint32_t warps = size / LANES;
    do {
        for (uint32_t i = 0; i < warps; i++) run_warp(LANES * in_order(i, warps));
    } while (common_stop(0, size) == Stop::Barrier);
}

}  // namespace

void barrier(void* site) { give_way(Stop::Barrier, site); }

uint32_t shuffle(void* site, uint32_t lanes, uint32_t word, uint32_t mask) {
    if (lanes != ~0u || mask >= LANES) fail("a shuffle of lanes %#x by %u\n", lanes, mask);
    Thread& self = threads[threadIdx.x];
    self.offered = word;
    self.mask = mask;
    give_way(Stop::Shuffle, site);
    return self.received;
}

cudaError_t launch(const cudaLaunchConfig_t& config, void (*kernel)(void*), void* arguments) {
    CUstream_st& stream = config.stream ? *config.stream : default_stream;
    if (stream.launches++ == stream.refused) return cudaErrorLaunchOutOfResources;
    const uint32_t blocks = config.gridDim.x, size = config.blockDim.x;
    if (blocks == 0 || blocks > MOST_BLOCKS || size == 0 || size > MOST_THREADS) {
        return cudaErrorInvalidConfiguration;
    }
    if (size % LANES != 0) fail("%u threads are not whole warps\n", size);
    current_kernel = kernel;
    current_arguments = arguments;
    gridDim.x = blocks;
    for (uint32_t i = 0; i < blocks; i++) {
        blockIdx.x = in_order(i, blocks);
        run_block(size);
    }
    return cudaSuccess;
}

}  // namespace model

// The fibers' stacks are never freed.
extern "C" const char* __asan_default_options() { return "detect_leaks=0"; }
