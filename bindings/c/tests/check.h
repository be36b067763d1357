// What the C and the C++ tests share. Unlike assert, these checks cannot be compiled out.

#ifndef CHECK_H
#define CHECK_H

#include <stdio.h>
#include <stdlib.h>

#include <sortwire.h>

// The case in hand, for a failure's message.
static char context[128];

static inline void check(int holds, const char *what, const char *file, int line) {
  if (holds) return;
  fprintf(stderr, "%s:%d: failed: %s\n  case: %s\n  last error: %s\n", file, line, what, context,
          sortwire_last_error());
  exit(1);
}

#define CHECK(condition) check((condition), #condition, __FILE__, __LINE__)
#define SUCCEEDS(call) check((call) == SORTWIRE_OK, #call, __FILE__, __LINE__)
#define COUNT(array) (sizeof(array) / sizeof *(array))

// Enough keys for a call to use its threads.
enum { MANY = 300000 };

// A fixed sequence, from Knuth's MMIX generator with its weak low bits mixed.
static inline uint64_t random_bits(void) {
  static uint64_t state;
  state = state * 6364136223846793005u + 1442695040888963407u;
  return state ^ state >> 32;
}

// Each key type's suffix and C type, and the type of its medians.
#define FOR_EACH_KEY(X) \
  X(i8, int8_t, double) X(i16, int16_t, double) X(i32, int32_t, double) X(i64, int64_t, double) \
  X(u8, uint8_t, double) X(u16, uint16_t, double) X(u32, uint32_t, double) \
  X(u64, uint64_t, double) X(f32, float, float) X(f64, double, double)

#endif
