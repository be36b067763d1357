// The library as a guest in a process that forks, races and runs out of memory. It needs Linux.

#define _GNU_SOURCE

#include <dirent.h>
#include <pthread.h>
#include <sched.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "check.h"

static int32_t keys[MANY], values[MANY];
static size_t indices[MANY];

// Each test has a process of its own, which is killed if it hangs.
static void in_a_child(void (*test)(void), const char *name) {
  snprintf(context, sizeof context, "%s", name);
  pid_t child = fork();
  CHECK(child >= 0);
  if (child == 0) {
    alarm(60);
    test();
    _exit(0);
  }
  int status;
  CHECK(waitpid(child, &status, 0) == child && status == 0);
}

#define IN_A_CHILD(test) in_a_child(test, #test)

static int thread_count(void) {
  DIR *tasks = opendir("/proc/self/task");
  int count = 0;
  CHECK(tasks != NULL);
  for (struct dirent *task; (task = readdir(tasks));) count += task->d_name[0] != '.';
  closedir(tasks);
  return count;
}

static void sort_on(uint32_t threads) {
  // 7 and MANY have no common factor, so this is a permutation.
  for (int32_t i = 0; i < MANY; i++) keys[i] = i * 7 % MANY;
  SUCCEEDS(sortwire_sort_with_i32(keys, MANY, &(sortwire_options){.threads = threads}));
  for (int32_t i = 0; i < MANY; i++) CHECK(keys[i] == i);
}

// A container's quota also limits the threads. Its file holds "max" or -1 if there is none.
static int has_quota(const char *path) {
  FILE *file = fopen(path, "r");
  long quota;
  if (!file) return 0;
  int is_set = fscanf(file, "%ld", &quota) == 1 && quota > 0;
  fclose(file);
  return is_set;
}

static int has_two_cores(void) {
  cpu_set_t cores;
  CHECK(sched_getaffinity(0, sizeof cores, &cores) == 0);
  return CPU_COUNT(&cores) >= 2 && !has_quota("/sys/fs/cgroup/cpu.max") &&
         !has_quota("/sys/fs/cgroup/cpu/cpu.cfs_quota_us");
}

static void threads_start_only_on_request(void) {
  sort_on(0);
  sort_on(1);
  SUCCEEDS(sortwire_sort_i32(keys, MANY));
  SUCCEEDS(sortwire_oblivious_sort_i32(keys, MANY));
  CHECK(thread_count() == 1);
  sort_on(2);
  CHECK(thread_count() <= 3);
  if (has_two_cores()) CHECK(thread_count() == 3);
}

static void sort_on_all_cores(void) {
  sort_on(SORTWIRE_ALL_CORES);
  if (has_two_cores()) CHECK(thread_count() >= 3);
}

static void a_child_has_its_own_threads(void) {
  sort_on_all_cores();
  IN_A_CHILD(sort_on_all_cores);
  sort_on_all_cores();
}

enum { SEGMENTS = 3000 };
static uint32_t offsets[SEGMENTS + 1];

static void *write_keys(void *unused) {
  for (;;) ((volatile int32_t *)keys)[random_bits() % MANY] = (int32_t)random_bits();
  return unused;
}

static void *move_offsets(void *unused) {
  for (;;) {
    uint32_t i = (uint32_t)(random_bits() % SEGMENTS), shift = (uint32_t)(random_bits() % 100);
    ((volatile uint32_t *)offsets)[i] = i * (MANY / SEGMENTS) + shift;
  }
  return unused;
}

static void start(void *(*writer)(void *)) {
  pthread_t thread;
  CHECK(pthread_create(&thread, NULL, writer, NULL) == 0);
}

static void sort_pairs_and_lose_no_value(const sortwire_options *options) {
  static unsigned seen[MANY], round;
  for (int32_t i = 0; i < MANY; i++) values[i] = i;
  SUCCEEDS(sortwire_sort_pairs_i32(keys, MANY, values, sizeof *values, options));
  for (int32_t i = 0; i < MANY; i++) {
    CHECK(values[i] >= 0 && values[i] < MANY && seen[values[i]]++ == round);
  }
  round++;
}

static int returned(sortwire_status status) {
  return status == SORTWIRE_OK || status == SORTWIRE_ERROR_INTERNAL;
}

static void keys_change_during_calls(void) {
  static double medians[MANY];
  start(write_keys);
  for (uint32_t round = 0; round < 18; round++) {
    sortwire_options options = {.shape = round % 3, .width = round % 3 ? 100 : 0};
    options.threads = round % 2 + 1;
    CHECK(returned(sortwire_argsort_i32(keys, MANY, indices, &options)));
    CHECK(returned(sortwire_top_k_i32(keys, MANY, 10, values, indices, &options)));
    CHECK(returned(sortwire_median_i32(keys, MANY, medians, &options)));
    CHECK(returned(sortwire_select_nth_i32(keys, MANY, 50, &options)));
    CHECK(returned(sortwire_sort_with_i32(keys, MANY, &options)));
    sort_pairs_and_lose_no_value(&options);
  }
}

static void offsets_change_during_pairs(void) {
  const sortwire_options options = {
      .shape = SORTWIRE_SEGMENTS_32, .offsets = offsets, .offset_count = COUNT(offsets)};
  for (uint32_t i = 0; i <= SEGMENTS; i++) offsets[i] = i * (MANY / SEGMENTS);
  start(move_offsets);
  for (int round = 0; round < 100; round++) {
    for (int32_t i = 0; i < MANY; i++) keys[i] = (i * 7 + round) % 61;
    sort_pairs_and_lose_no_value(&options);
  }
}

static void memory_runs_out(void) {
  const size_t n = 1 << 23;
  int32_t *large = malloc(n * sizeof *large), *payload = calloc(n, sizeof *payload);
  CHECK(large && payload);
  for (size_t i = 0; i < n; i++) large[i] = (int32_t)random_bits();

  // This leaves room for the stack to grow, and none for a thread's stack or a copy of a line.
  unsigned long pages;
  FILE *usage = fopen("/proc/self/statm", "r");
  CHECK(usage && fscanf(usage, "%lu", &pages) == 1);
  rlim_t bytes = pages * (rlim_t)sysconf(_SC_PAGESIZE) + (1 << 20);
  CHECK(setrlimit(RLIMIT_AS, &(struct rlimit){bytes, bytes}) == 0);

  CHECK(sortwire_sort_pairs_i32(large, n, payload, 4, NULL) == SORTWIRE_ERROR_MEMORY);
  CHECK(sortwire_sort_pairs_i32(large, n, payload, 3, NULL) == SORTWIRE_ERROR_MEMORY);
  CHECK(sortwire_median_i32(large, n, &(double){0}, NULL) == SORTWIRE_ERROR_MEMORY);
  sort_on(SORTWIRE_ALL_CORES);
}

int main(void) {
  IN_A_CHILD(threads_start_only_on_request);
  IN_A_CHILD(a_child_has_its_own_threads);
  IN_A_CHILD(keys_change_during_calls);
  IN_A_CHILD(offsets_change_during_pairs);
  IN_A_CHILD(memory_runs_out);
  return 0;
}
