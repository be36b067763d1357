// The static library links beside another that is written in Rust, and leaves its panics alone.

#include <stdbool.h>

#include "../check.h"

bool neighbour_catches_a_panic(void);

int main(void) {
  SUCCEEDS(sortwire_sort_i32((int32_t[]){2, 1}, 2));
  CHECK(neighbour_catches_a_panic());
  return 0;
}
