// Launches a job once, on files that it reads and then overwrites.
//
// usage: driver forward|backward COUNT FILE... [--apart BYTES...]
//
// Each buffer is an allocation of exactly its file's size, and the scratch one of `scratch_bytes`.
// With --apart, the kernels get an allocation of so many bytes for each part of the scratch
// instead, as on wgpu, so that an overrun from one part into the next is seen.

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "job.h"

namespace {

constexpr int MOST = 8;

struct Part {
    uint32_t *in_scratch, *apart;
};

char *scratch, *scratch_end;
Part parts[MOST];

void* garbage(size_t bytes) { return memset(malloc(bytes), 0x5a, bytes); }

// A kernel takes the parts in order, so each pointer that is new belongs to the next one.
uint32_t* set_apart(uint32_t* pointer) {
    const auto address = reinterpret_cast<uintptr_t>(pointer);
    if (address < uintptr_t(scratch) || address >= uintptr_t(scratch_end)) return pointer;
    Part* part = parts;
    while (part->in_scratch && part->in_scratch != pointer) part++;
    assert(part->apart);
    part->in_scratch = pointer;
    return part->apart;
}

size_t size_of(const char* path) {
    struct stat status;
    assert(stat(path, &status) == 0);
    return status.st_size;
}

void* load(const char* path) {
    const size_t bytes = size_of(path);
    void* words = malloc(bytes);
    FILE* file = fopen(path, "rb");
    assert(file && fread(words, 1, bytes, file) == bytes && fclose(file) == 0);
    return words;
}

void save(const char* path, const void* words) {
    const size_t bytes = size_of(path);
    FILE* file = fopen(path, "r+b");
    assert(file && fwrite(words, 1, bytes, file) == bytes && fclose(file) == 0);
}

}  // namespace

int main(int argc, char** argv) {
    assert(argc > 3);
    model::is_backward = strcmp(argv[1], "backward") == 0;
    const size_t count = strtoull(argv[2], nullptr, 10), bytes = job_scratch_bytes(count);
    if (bytes > 0) {
        scratch = static_cast<char*>(garbage(bytes));
        scratch_end = scratch + bytes;
    }

    char **paths = argv + 3, **argument = paths;
    Buffer buffers[MOST];
    int files = 0;
    while (*argument && strcmp(*argument, "--apart") != 0) buffers[files++] = {load(*argument++)};
    if (*argument) {
        model::relocate = set_apart;
        for (Part* part = parts; *++argument; part++) {
            part->apart = static_cast<uint32_t*>(garbage(strtoull(*argument, nullptr, 10)));
        }
    }

    assert(job_launch(buffers, count, scratch) == cudaSuccess);
    for (int i = 0; i < files; i++) save(paths[i], buffers[i].words);
}
