// The functions of one printed header, with a signature that is the same for all.
#pragma once

#include <cuda_runtime.h>
#include <stddef.h>

struct Buffer {
    void* words;

    template <class Word>
    operator Word*() const {
        return static_cast<Word*>(words);
    }
};

size_t job_scratch_bytes(size_t count);
cudaError_t job_launch(const Buffer* buffers, size_t count, void* scratch);
