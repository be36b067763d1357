// BUFFERS is defined as `buffers[0], buffers[1]` and so on, for as many as the job takes.

#include "job.cuh"
#include "job.h"

size_t job_scratch_bytes(size_t count) { return job::scratch_bytes(count); }

cudaError_t job_launch(const Buffer* buffers, size_t count, void* scratch) {
    return job::launch(BUFFERS, count, scratch);
}
