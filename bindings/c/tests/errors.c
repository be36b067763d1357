// Each bad argument gives its code and a message that names it, and changes nothing.

#define _POSIX_C_SOURCE 200809L

#include <math.h>
#include <pthread.h>
#include <string.h>

#include "check.h"

static struct {
  double reals[6];
  size_t indices[6];
  int32_t keys[6], values[6];
} arrays = {{1, 2, 3, 4, 5, 6}, {9, 9, 9, 9, 9, 9}, {5, 3, 1, 6, 4, 2}, {7, 7, 7, 7, 7, 7}}, before;

static double *const reals = arrays.reals;
static size_t *const indices = arrays.indices;
static int32_t *const keys = arrays.keys, *const values = arrays.values;

#define FAILS(code, message, call) \
  do { \
    CHECK((call) == SORTWIRE_ERROR_##code); \
    CHECK(strstr(sortwire_last_error(), message) != NULL); \
    CHECK(memcmp(&arrays, &before, sizeof arrays) == 0); \
  } while (0)

#define OPTIONS(...) (&(sortwire_options){__VA_ARGS__})
#define SORT(...) sortwire_sort_with_i32(keys, 6, OPTIONS(__VA_ARGS__))
#define SEGMENTS(bits, ...) \
  .shape = SORTWIRE_SEGMENTS, .offsets##bits = (int##bits##_t[]){__VA_ARGS__}, \
  .offset_count = COUNT(((int##bits##_t[]){__VA_ARGS__}))

static void *misaligned(void *pointer) { return (char *)pointer + 1; }

// It runs first, since the library reads the variable until it finds it valid.
static void bad_instruction_set(void) {
  char name[1000] = {0};
  CHECK(setenv("SORTWIRE_ISA", memset(name, 'x', sizeof name - 1), 1) == 0);
  FAILS(ISA, "xxx", sortwire_sort_i32(keys, 6));
  CHECK(strlen(sortwire_last_error()) == 255);

  CHECK(setenv("SORTWIRE_ISA", "avx3", 1) == 0);
  FAILS(ISA, "\"avx3\" is not", sortwire_sort_i32(keys, 2));
  FAILS(ISA, "\"avx3\" is not", sortwire_oblivious_sort_i32(keys, 6));
  FAILS(ISA, "\"avx3\" is not", sortwire_median_i32(keys, 6, reals, NULL));
  CHECK(unsetenv("SORTWIRE_ISA") == 0);
}

static void bad_pointers(void) {
  FAILS(POINTER, "`keys` is NULL", sortwire_sort_i32(NULL, 1));
  FAILS(POINTER, "`keys` is NULL", sortwire_oblivious_sort_u8(NULL, 1));
  FAILS(POINTER, "`indices` is NULL", sortwire_argsort_i32(keys, 6, NULL, NULL));
  FAILS(POINTER, "`values` is NULL", sortwire_sort_pairs_i32(keys, 6, NULL, 4, NULL));
  FAILS(POINTER, "`indices` is NULL", sortwire_top_k_i32(keys, 6, 1, values, NULL, NULL));
  FAILS(POINTER, "`results` is NULL", sortwire_median_i32(keys, 6, NULL, NULL));
  FAILS(POINTER, "`quantiles` is NULL", sortwire_quantiles_i32(keys, 6, NULL, 1, reals, NULL));
  FAILS(POINTER, "`b` is NULL", sortwire_merge_i32(keys, 1, NULL, 1, values, NULL));
  FAILS(POINTER, "`offsets` is NULL", SORT(.shape = SORTWIRE_SEGMENTS, .offset_count = 2));
  FAILS(POINTER, "`keys` is not aligned to 4", sortwire_sort_i32(misaligned(keys), 5));
  FAILS(POINTER, "`options` is not aligned", sortwire_sort_with_i32(keys, 6, misaligned(reals)));
}

static void bad_sizes(void) {
  FAILS(SIZE, "`keys`", sortwire_sort_i32(keys, (size_t)-1));
  FAILS(SIZE, "`keys`", sortwire_sort_i32(keys, SIZE_MAX / 4 + 2));
  FAILS(SIZE, "`keys`", sortwire_sort_i32(keys, SIZE_MAX / 8 + 1));
  FAILS(SIZE, "`values`", sortwire_sort_pairs_i32(keys, 2, values, SIZE_MAX / 2 + 2, NULL));
  FAILS(SIZE, "`value_size`", sortwire_sort_pairs_i32(keys, 6, values, 0, NULL));
  FAILS(SIZE, "`b`", sortwire_merge_i32(keys, 1, keys, SIZE_MAX, values, NULL));
  FAILS(SIZE, "`results`",
        sortwire_quantiles_i32(NULL, 0, (double[]){0, 1}, 2, reals,
                               OPTIONS(.shape = SORTWIRE_COLUMNS, .width = SIZE_MAX / 2 + 2)));
}

static void overlaps(void) {
  FAILS(OVERLAP, "`values` overlaps `keys`", sortwire_sort_pairs_i32(keys, 3, keys + 2, 4, NULL));
  FAILS(OVERLAP, "`values` overlaps `keys`", sortwire_sort_pairs_i32(keys + 2, 3, keys, 4, NULL));
  FAILS(OVERLAP, "`indices` overlaps `keys`",
        sortwire_argsort_u8((void *)indices, 6, indices, NULL));
  FAILS(OVERLAP, "`indices` overlaps `values`",
        sortwire_top_k_i32(keys, 6, 2, (void *)indices, indices, NULL));
  FAILS(OVERLAP, "`results` overlaps `keys`", sortwire_median_f64(reals, 6, reals + 5, NULL));
  FAILS(OVERLAP, "`merged` overlaps `b`", sortwire_merge_i32(keys, 1, values, 1, values, NULL));
  FAILS(OVERLAP, "`keys` overlaps `offsets32`",
        SORT(.shape = SORTWIRE_SEGMENTS, .offsets32 = keys + 2, .offset_count = 2));

  // Arrays may touch, and those that are only read may be the same.
  int32_t all[6] = {1, 2};
  SUCCEEDS(sortwire_merge_i32(all, 2, all, 2, all + 2, NULL));
  SUCCEEDS(sortwire_sort_pairs_i32(all + 3, 3, all, 4, NULL));
}

static void bad_options(void) {
  const sortwire_options rows = {.shape = SORTWIRE_ROWS, .width = 3};
  FAILS(OPTION, "3 is not a value of `order`", SORT(.order = 3));
  FAILS(OPTION, "4 is not a value of `shape`", SORT(.shape = 4));
  FAILS(OPTION, "`width` is set", SORT(.width = 3));
  FAILS(OPTION, "`width` is set", SORT(SEGMENTS(32, 0, 6), .width = 3));
  FAILS(OPTION, "not segments", SORT(.offsets = indices));
  FAILS(OPTION, "not segments", SORT(.offsets32 = values));
  FAILS(OPTION, "not segments", SORT(.offsets64 = (int64_t[]){0, 6}));
  FAILS(OPTION, "more than one", SORT(SEGMENTS(32, 0, 6), .offsets = indices));
  FAILS(OPTION, "more than one", SORT(SEGMENTS(64, 0, 6), .offsets32 = values));
  FAILS(OPTION, "`offset_count`", SORT(.shape = SORTWIRE_ROWS, .width = 3, .offset_count = 1));
  FAILS(OPTION, "`skip_nan`", SORT(.skip_nan = 1));
  FAILS(OPTION, "no `shape`", sortwire_oblivious_sort_with_i32(keys, 6, &rows));
  FAILS(OPTION, "no `order`",
        sortwire_median_i32(keys, 6, reals, OPTIONS(.order = SORTWIRE_ASCENDING)));
  FAILS(OPTION, "no `shape`", sortwire_merge_i32(keys, 1, keys, 1, values, &rows));
}

static void bad_shapes(void) {
  FAILS(SHAPE, "width of 4", SORT(.shape = SORTWIRE_ROWS, .width = 4));
  FAILS(SHAPE, "width of 0", SORT(.shape = SORTWIRE_ROWS));
  FAILS(SHAPE, "width of 0", SORT(.shape = SORTWIRE_COLUMNS));
  FAILS(SHAPE, "`offset_count` is 0", SORT(.shape = SORTWIRE_SEGMENTS, .offsets = indices));
  FAILS(SHAPE, "number 2 is 7", SORT(SEGMENTS(32, 0, 3, 7)));
  FAILS(SHAPE, "number 0", SORT(SEGMENTS(64, -1, 3)));
  FAILS(SHAPE, "decrease", SORT(SEGMENTS(64, 0, 4, 3)));
  FAILS(SHAPE, "decrease",
        sortwire_sort_pairs_i32(keys, 6, values, 3, OPTIONS(SEGMENTS(32, 0, 4, 3))));
  FAILS(SHAPE, "decrease", sortwire_median_i32(keys, 6, reals, OPTIONS(SEGMENTS(32, 0, 4, 3))));
}

static void bad_ranks(void) {
  FAILS(RANK, "k is 7", sortwire_top_k_i32(keys, 6, 7, values, indices, NULL));
  FAILS(RANK, "only 6 keys", sortwire_top_k_i32(keys, 6, SIZE_MAX, values, indices, NULL));
  FAILS(RANK, "line 1",
        sortwire_top_k_i32(keys, 6, 2, values, indices, OPTIONS(SEGMENTS(32, 0, 5, 6))));
  FAILS(RANK, "no place 6", sortwire_select_nth_i32(keys, 6, 6, NULL));
  FAILS(RANK, "1.5", sortwire_quantiles_i32(keys, 6, (double[]){0, 1.5}, 2, reals, NULL));
  FAILS(RANK, "NaN", sortwire_quantiles_i32(keys, 6, (double[]){NAN}, 1, reals, NULL));
}

static void unsorted_merge(void) {
  FAILS(UNSORTED, "`b` is not sorted", sortwire_merge_i32(keys, 1, keys, 2, values, NULL));
}

static void *fail_elsewhere(void *unused) {
  CHECK(*sortwire_last_error() == 0);
  FAILS(POINTER, "NULL", sortwire_sort_i32(NULL, 1));
  return unused;
}

static void a_message_belongs_to_its_caller(void) {
  // A thread of the pool finds this error.
  static int32_t many[MANY];
  const sortwire_options threaded = {.shape = SORTWIRE_ROWS, .width = 7, .threads = 2};
  FAILS(SHAPE, "width of 7", sortwire_sort_with_i32(many, MANY, &threaded));

  pthread_t thread;
  CHECK(pthread_create(&thread, NULL, fail_elsewhere, NULL) == 0);
  CHECK(pthread_join(thread, NULL) == 0);
  CHECK(strstr(sortwire_last_error(), "width of 7") != NULL);
}

static void every_status_has_its_own_text(void) {
  const int unknown = SORTWIRE_ERROR_INTERNAL + 1;
  for (int a = SORTWIRE_OK; a <= unknown; a++) {
    for (int b = SORTWIRE_OK; b < a; b++) {
      CHECK(strcmp(sortwire_status_text(a), sortwire_status_text(b)) != 0);
    }
  }
  CHECK(strcmp(sortwire_status_text(-1), sortwire_status_text(unknown)) == 0);
}

int main(void) {
  before = arrays;
  bad_instruction_set();
  bad_pointers();
  bad_sizes();
  overlaps();
  bad_options();
  bad_shapes();
  bad_ranks();
  unsorted_merge();
  a_message_belongs_to_its_caller();
  every_status_has_its_own_text();
  return 0;
}
