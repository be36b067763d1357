// Runs under valgrind, which reports any branch or address that depends on uninitialised keys.
// With an argument it calls the ordinary sort, which must be reported.

#include "check.h"

enum { N = 761 };

int main(int argc, char **argv) {
  const sortwire_options descending = {.order = SORTWIRE_DESCENDING};
  void *keys = malloc(N * sizeof(uint64_t));
  (void)argv;
#define SORT_SECRETS(T, Key, Real) \
  SUCCEEDS(argc > 1 ? sortwire_sort_##T(keys, N) : sortwire_oblivious_sort_##T(keys, N)); \
  SUCCEEDS(sortwire_oblivious_sort_with_##T(keys, N, &descending));
  FOR_EACH_KEY(SORT_SECRETS)
  free(keys);
  return 0;
}
