// Wherever in a call memory runs out, no key leaves its line or its value. It needs Linux.

#define _GNU_SOURCE

#include <malloc.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "check.h"

enum { N = 1 << 19, WIDTH = 2, MAX_VALUE_SIZE = 8 };

// The headroom grows by less than a line of keys, so that each allocation has its turn to fail.
enum { STEP = N, MAX_HEADROOM = 256 * STEP };

// The short segments are sorted by the time that the long one finds no memory.
static const size_t OFFSETS[] = {0, 100, N / 16, N};

static uint32_t keys[N];
static unsigned char values[N * MAX_VALUE_SIZE];

static size_t value_size;
static sortwire_options options;

// The two factors are inverses, so a key tells where it started.
static uint32_t key_at(uint32_t place) { return place * 2654435761u; }
static uint32_t place_of(uint32_t key) { return key * 244002641u; }

static unsigned char value_byte(uint32_t key, size_t byte) { return key >> byte % 4 * 8 & 255; }

static size_t line_of(size_t place) {
  switch (options.shape) {
  case SORTWIRE_ROWS: return place / options.width;
  case SORTWIRE_COLUMNS: return place % options.width;
  case SORTWIRE_SEGMENTS: return (place >= OFFSETS[1]) + (place >= OFFSETS[2]);
  default: return 0;
  }
}

static void fill(void) {
  for (uint32_t i = 0; i < N; i++) {
    keys[i] = key_at(i);
    for (size_t b = 0; b < value_size; b++) values[i * value_size + b] = value_byte(keys[i], b);
  }
}

static void check_nothing_is_lost(void) {
  static unsigned char seen[N];
  for (size_t i = 0; i < N; i++) {
    uint32_t from = place_of(keys[i]);
    CHECK(from < N && !seen[from]++ && line_of(from) == line_of(i));
    for (size_t b = 0; b < value_size; b++) {
      CHECK(values[i * value_size + b] == value_byte(keys[i], b));
    }
  }
}

static void limit_memory(size_t headroom) {
  unsigned long pages;
  FILE *usage = fopen("/proc/self/statm", "r");
  CHECK(usage && fscanf(usage, "%lu", &pages) == 1);
  rlim_t bytes = pages * (rlim_t)sysconf(_SC_PAGESIZE) + headroom;
  CHECK(setrlimit(RLIMIT_AS, &(struct rlimit){bytes, bytes}) == 0);
}

// A small allocation aborts if it fails. This leaves holes for them that no large one fits.
static void keep_room_for_bookkeeping(void) {
  void *blocks[64];
  for (size_t i = 0; i < COUNT(blocks); i++) CHECK((blocks[i] = malloc(16 << 10)) != NULL);
  for (size_t i = 0; i < COUNT(blocks); i += 2) free(blocks[i]);
}

typedef sortwire_status Call(void);

static sortwire_status sort(void) { return sortwire_sort_with_u32(keys, N, &options); }
static sortwire_status select_nth(void) { return sortwire_select_nth_u32(keys, N, 50, &options); }
static sortwire_status median(void) { return sortwire_median_u32(keys, N, &(double){0}, NULL); }

static sortwire_status sort_pairs(void) {
  return sortwire_sort_pairs_u32(keys, N, values, value_size, &options);
}

// The call has a process of its own, which is killed if it hangs.
static int succeeds_within(size_t headroom, Call *call) {
  pid_t child = fork();
  CHECK(child >= 0);
  if (child == 0) {
    alarm(60);
    // The threads start while there is room for their stacks.
    static uint8_t zeros[MANY];
    SUCCEEDS(sortwire_sort_with_u8(zeros, MANY, &(sortwire_options){.threads = options.threads}));
    keep_room_for_bookkeeping();
    limit_memory(headroom);
    sortwire_status status = call();
    check_nothing_is_lost();
    _exit(status);
  }
  int status;
  CHECK(waitpid(child, &status, 0) == child && WIFEXITED(status));
  CHECK(WEXITSTATUS(status) == SORTWIRE_OK || WEXITSTATUS(status) == SORTWIRE_ERROR_MEMORY);
  return WEXITSTATUS(status) == SORTWIRE_OK;
}

// Gives the call ever more memory until it succeeds, and returns how often it failed.
static size_t failures(Call *call, const char *name, size_t size) {
  value_size = size;
  fill();
  for (size_t count = 0;; count++) {
    size_t headroom = (count + 1) * STEP;
    snprintf(context, sizeof context, "%s, shape %u, threads %u, values of %zu, headroom %zu", name,
             options.shape, options.threads, size, headroom);
    CHECK(headroom <= MAX_HEADROOM);
    if (succeeds_within(headroom, call)) return count;
  }
}

#define FAILURES(call, value_size) failures(call, #call, value_size)

static void the_caller_works_if_no_thread_can_start(void) {
  snprintf(context, sizeof context, "no room for a thread's stack");
  value_size = 0;
  options = (sortwire_options){.threads = SORTWIRE_ALL_CORES};
  fill();
  limit_memory(1 << 20);
  SUCCEEDS(sort());
  for (size_t i = 1; i < N; i++) CHECK(keys[i - 1] < keys[i]);
}

int main(void) {
#ifdef M_ARENA_MAX
  // A thread's own arena is reserved in advance, and so escapes the limit.
  CHECK(mallopt(M_ARENA_MAX, 1) == 1);
#endif
  CHECK(FAILURES(median, 0) > 0);

  const sortwire_options shapes[] = {
      {.shape = SORTWIRE_WHOLE},
      {.shape = SORTWIRE_ROWS, .width = N / WIDTH},
      {.shape = SORTWIRE_COLUMNS, .width = WIDTH},
      {.shape = SORTWIRE_SEGMENTS, .offsets = OFFSETS, .offset_count = COUNT(OFFSETS)},
  };
  for (size_t i = 0; i < COUNT(shapes); i++) {
    options = shapes[i];
    for (options.threads = 1; options.threads <= 2; options.threads++) {
      // Without values, only columns need a copy.
      const int is_copied = options.shape == SORTWIRE_COLUMNS;
      CHECK(FAILURES(sort, 0) > 0 || !is_copied);
      CHECK(FAILURES(select_nth, 0) > 0 || !is_copied);
      CHECK(FAILURES(sort_pairs, 8) > 0);
      CHECK(FAILURES(sort_pairs, 3) > 0);
    }
  }
  the_caller_works_if_no_thread_can_start();
  return 0;
}
