// The plain sorts against qsort, and the values that other sorts get wrong.

#include <math.h>
#include <string.h>

#include "check.h"

static const size_t LENGTHS[] = {0, 1, 2, 3, 8, 9, 17, 100, 257, 1000, 20000};

#define DEFINE_AGAINST_QSORT(T, Key, Real) \
  static int compare_##T(const void *a, const void *b) { \
    return (*(const Key *)a > *(const Key *)b) - (*(const Key *)a < *(const Key *)b); \
  } \
  static void against_qsort_##T(sortwire_status (*sort)(Key *, size_t), size_t n) { \
    static Key keys[20001], expected[20001]; \
    snprintf(context, sizeof context, "%zu of " #T, n); \
    /* The key past the end must stay. */ \
    for (size_t i = 0; i <= n; i++) keys[i] = expected[i] = (Key)(int64_t)random_bits(); \
    qsort(expected, n, sizeof(Key), compare_##T); \
    SUCCEEDS(sort(keys, n)); \
    CHECK(memcmp(keys, expected, (n + 1) * sizeof(Key)) == 0); \
  }
FOR_EACH_KEY(DEFINE_AGAINST_QSORT)

#define RUN_AGAINST_QSORT(T, Key, Real) \
  against_qsort_##T(sortwire_sort_##T, LENGTHS[i]); \
  against_qsort_##T(sortwire_oblivious_sort_##T, LENGTHS[i]);

#define HOLDS(array, type, ...) CHECK(memcmp(array, (type[]){__VA_ARGS__}, sizeof(array)) == 0)

static const sortwire_options DESCENDING = {.order = SORTWIRE_DESCENDING};

static void nans_keep_their_bits_and_come_last(void) {
  union { uint32_t bits[3]; float keys[3]; } three = {{0x7fc00001, 0x3f800000, 0xffc00002}};
  SUCCEEDS(sortwire_sort_f32(three.keys, 3));
  HOLDS(three.bits, uint32_t, 0x3f800000, 0x7fc00001, 0xffc00002);

  union { uint32_t bits[200]; float keys[200]; } many = {{0xffc00000}};
  for (int i = 1; i < 200; i++) many.keys[i] = 1;
  SUCCEEDS(sortwire_sort_f32(many.keys, 200));
  CHECK(many.bits[199] == 0xffc00000);

  double keys[] = {1, NAN, 3}, best;
  size_t index;
  SUCCEEDS(sortwire_top_k_f64(keys, 3, 1, &best, &index, NULL));
  CHECK(best == 3 && index == 2);
  SUCCEEDS(sortwire_sort_with_f64(keys, 3, &DESCENDING));
  HOLDS(keys, double, 3, 1, NAN);
}

static void zeros_keep_their_signs(void) {
  float keys[32];
  for (int i = 0; i < 32; i++) keys[i] = i % 2 ? -0.0f : 0.0f;
  SUCCEEDS(sortwire_sort_f32(keys, 32));
  for (int i = 0; i < 32; i++) CHECK(!signbit(keys[i]) == (i >= 16));
}

static void extremes_are_ordinary_keys(void) {
  float floats[] = {NAN, INFINITY, 0};
  int values[] = {10, 11, 12};
  SUCCEEDS(sortwire_sort_pairs_f32(floats, 3, values, sizeof *values, NULL));
  HOLDS(values, int, 12, 11, 10);

  SUCCEEDS(sortwire_sort_pairs_u32((uint32_t[]){UINT32_MAX, 0, UINT32_MAX}, 3, values,
                                   sizeof *values, NULL));
  HOLDS(values, int, 11, 12, 10);

  size_t indices[5];
  SUCCEEDS(sortwire_argsort_f32((float[]){INFINITY, INFINITY, 1, INFINITY, 0}, 5, indices, NULL));
  HOLDS(indices, size_t, 4, 2, 0, 1, 3);

  int32_t ends[] = {INT32_MAX, INT32_MIN};
  SUCCEEDS(sortwire_sort_i32(ends, 2));
  HOLDS(ends, int32_t, INT32_MIN, INT32_MAX);

  double median;
  SUCCEEDS(sortwire_median_i64((int64_t[]){INT64_MAX, INT64_MIN}, 2, &median, NULL));
  CHECK(median == -0.5);
}

static void ties_keep_their_order(void) {
  size_t indices[8], top[2];
  int32_t values[2];
  SUCCEEDS(sortwire_argsort_i32((int32_t[]){5, 5, 5, 5, 5, 5, 0, 5}, 8, indices, NULL));
  HOLDS(indices, size_t, 6, 0, 1, 2, 3, 4, 5, 7);
  SUCCEEDS(sortwire_top_k_i32((int32_t[]){1, 9, 9, 9}, 4, 2, values, top, NULL));
  HOLDS(top, size_t, 1, 2);
}

static void empty_arrays_may_be_null(void) {
#define CALL_WITH_NOTHING(T, Key, Real) \
  { \
    Real median = 0; \
    SUCCEEDS(sortwire_sort_##T(NULL, 0)); \
    SUCCEEDS(sortwire_sort_with_##T(NULL, 0, NULL)); \
    SUCCEEDS(sortwire_oblivious_sort_##T(NULL, 0)); \
    SUCCEEDS(sortwire_oblivious_sort_with_##T(NULL, 0, NULL)); \
    SUCCEEDS(sortwire_argsort_##T(NULL, 0, NULL, NULL)); \
    SUCCEEDS(sortwire_sort_pairs_##T(NULL, 0, NULL, 3, NULL)); \
    SUCCEEDS(sortwire_top_k_##T(NULL, 0, 0, NULL, NULL, NULL)); \
    SUCCEEDS(sortwire_quantiles_##T(NULL, 0, NULL, 0, NULL, NULL)); \
    SUCCEEDS(sortwire_merge_##T(NULL, 0, NULL, 0, NULL, NULL)); \
    SUCCEEDS(sortwire_median_##T(NULL, 0, &median, NULL)); \
    CHECK(isnan(median)); \
  }
  FOR_EACH_KEY(CALL_WITH_NOTHING)

  for (uint32_t shape = SORTWIRE_ROWS; shape <= SORTWIRE_SEGMENTS; shape++) {
    SUCCEEDS(sortwire_sort_with_i32(NULL, 0, &(sortwire_options){.shape = shape}));
    SUCCEEDS(sortwire_median_i32(NULL, 0, NULL, &(sortwire_options){.shape = shape}));
  }
  SUCCEEDS(sortwire_top_k_i32((int32_t[]){1, 2}, 2, 0, NULL, NULL, NULL));

  // So many empty columns must not be visited one by one.
  const sortwire_options wide = {.shape = SORTWIRE_COLUMNS, .width = SIZE_MAX};
  SUCCEEDS(sortwire_sort_with_i32(NULL, 0, &wide));
  SUCCEEDS(sortwire_argsort_i32(NULL, 0, NULL, &wide));
  SUCCEEDS(sortwire_sort_pairs_i32(NULL, 0, NULL, 4, &wide));
}

int main(void) {
  nans_keep_their_bits_and_come_last();
  zeros_keep_their_signs();
  extremes_are_ordinary_keys();
  ties_keep_their_order();
  empty_arrays_may_be_null();
  for (size_t i = 0; i < COUNT(LENGTHS); i++) {
    FOR_EACH_KEY(RUN_AGAINST_QSORT)
  }
  return 0;
}
