// The library as a guest in a process that forks, races and has signals. It needs Linux.

#define _GNU_SOURCE

#include <dirent.h>
#include <errno.h>
#include <math.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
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

static void no_thread_starts_unasked(void) {
  sort_on(0);
  sort_on(1);
  SUCCEEDS(sortwire_sort_i32(keys, MANY));
  SUCCEEDS(sortwire_oblivious_sort_i32(keys, MANY));
  CHECK(thread_count() == 1);
}

static void threads_start_on_request(void) {
  sort_on(2);
  CHECK(thread_count() == 3);
}

static void sort_on_all_cores(void) {
  sort_on(SORTWIRE_ALL_CORES);
  CHECK(thread_count() >= 3);
}

static void a_child_has_its_own_threads(void) {
  sort_on_all_cores();
  IN_A_CHILD(sort_on_all_cores);
  sort_on_all_cores();
}

// If a thread of the pool took the signal, that would end the process.
static void threads_take_no_signals(void) {
  threads_start_on_request();
  sigset_t term, before;
  int taken;
  CHECK(sigemptyset(&term) == 0 && sigaddset(&term, SIGTERM) == 0);
  CHECK(pthread_sigmask(SIG_BLOCK, &term, &before) == 0 && !sigismember(&before, SIGTERM));
  CHECK(kill(getpid(), SIGTERM) == 0);
  CHECK(sigwait(&term, &taken) == 0 && taken == SIGTERM);
}

static void *sort_pinned(void *unused) {
  cpu_set_t core;
  CPU_ZERO(&core);
  CPU_SET(sched_getcpu(), &core);
  CHECK(sched_setaffinity(0, sizeof core, &core) == 0);
  sort_on(2);
  return unused;
}

static void a_pinned_caller_limits_only_itself(void) {
  pthread_t thread;
  CHECK(pthread_create(&thread, NULL, sort_pinned, NULL) == 0);
  CHECK(pthread_join(thread, NULL) == 0);
  // A thread is still listed for a moment after it is joined.
  while (thread_count() > 1) sched_yield();
  threads_start_on_request();
}

enum { SEGMENTS = 3000 };
static size_t offsets[SEGMENTS + 1];

static void *write_keys(void *unused) {
  for (;;) ((volatile int32_t *)keys)[random_bits() % MANY] = (int32_t)random_bits();
  return unused;
}

static void *move_offsets(void *unused) {
  for (;;) {
    uint32_t i = (uint32_t)(random_bits() % SEGMENTS), shift = (uint32_t)(random_bits() % 100);
    ((volatile size_t *)offsets)[i] = i * (MANY / SEGMENTS) + shift;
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
      .shape = SORTWIRE_SEGMENTS, .offsets = offsets, .offset_count = COUNT(offsets)};
  for (uint32_t i = 0; i <= SEGMENTS; i++) offsets[i] = i * (MANY / SEGMENTS);
  start(move_offsets);
  for (int round = 0; round < 100; round++) {
    for (int32_t i = 0; i < MANY; i++) keys[i] = (i * 7 + round) % 61;
    sort_pairs_and_lose_no_value(&options);
  }
}

// Rust has functions of the same names, which do not set errno.
static void libm_is_the_programs_own(void) {
  volatile double negative = -1, zero = 0;
  errno = 0;
  CHECK(isnan(sqrt(negative)) && errno == EDOM);
  errno = 0;
  CHECK(isnan(fmod(negative, zero)) && errno == EDOM);
}

int main(void) {
  IN_A_CHILD(libm_is_the_programs_own);
  IN_A_CHILD(keys_change_during_calls);
  IN_A_CHILD(offsets_change_during_pairs);
  IN_A_CHILD(no_thread_starts_unasked);
  if (!has_two_cores()) {
    puts("skipped: the tests of the library's threads, which need two cores and no CPU quota");
    return 0;
  }
  IN_A_CHILD(threads_start_on_request);
  IN_A_CHILD(a_child_has_its_own_threads);
  IN_A_CHILD(threads_take_no_signals);
  IN_A_CHILD(a_pinned_caller_limits_only_itself);
  return 0;
}
