"""The package's threads, the interpreter's, and `fork`."""

import os
import sys
import threading
import time
import warnings
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
import sortwire

from calls import CALLS, assert_same_result, every_call, keys_for
from child import TIMEOUT, in_a_child, needs_linux, status

# The fewest keys for which a call uses threads, and for which it releases the GIL.
SHARED = 2**18
DETACHED = 2**12


def usable_cores():
    """The process's cores, as far as the quota of either kind of cgroup lets it use them."""
    cores = len(os.sched_getaffinity(0))
    for names in (["cpu.max"], ["cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"]):
        files = [Path("/sys/fs/cgroup", name) for name in names]
        if files[0].exists():
            quota, period = " ".join(file.read_text() for file in files).split()
            if quota.isdigit():
                cores = min(cores, max(int(quota) // int(period), 1))
    return cores


def count_threads():
    before = status("Threads")
    for name, call in CALLS.items():
        call(keys_for(name, SHARED), threads=1)
        call(keys_for(name, SHARED // 4))
    assert status("Threads") == before
    for threads in (None, 10**6):
        sortwire.sort(keys_for("sort", SHARED), threads=threads)
        assert status("Threads") == before + usable_cores()


@needs_linux
def test_only_large_inputs_start_threads_and_one_for_each_core():
    if usable_cores() == 1:
        pytest.skip("needs two cores")
    in_a_child(count_threads)


def lets_another_thread_run(call, seconds):
    """Whether a waiting thread gets the GIL during repeated calls. Nothing else hands it over."""
    go, ran = threading.Event(), threading.Event()
    other = threading.Thread(target=lambda: go.wait() and ran.set())
    interval = sys.getswitchinterval()
    sys.setswitchinterval(2 * TIMEOUT)
    try:
        other.start()
        go.set()
        end = time.monotonic() + seconds
        while not ran.is_set() and time.monotonic() < end:
            call()
        return ran.is_set()
    finally:
        sys.setswitchinterval(interval)
        other.join()


@every_call
def test_the_gil_is_released(name):
    # With floats, NumPy could release it, in the search for a NaN to warn of.
    a = keys_for(name, DETACHED, "i8")
    assert lets_another_thread_run(lambda: CALLS[name](a), seconds=TIMEOUT / 10)


def test_a_small_call_keeps_the_gil():
    a = keys_for("sort", DETACHED - 1)
    assert not lets_another_thread_run(lambda: sortwire.sort(a), seconds=0.2)


def test_calls_from_several_threads_at_once():
    inputs = {name: keys_for(name, SHARED) for name in CALLS}
    jobs = [(name, threads) for name in CALLS for threads in (None, 1, 2, 3)]
    with ThreadPoolExecutor(4) as pool:
        results = pool.map(lambda job: CALLS[job[0]](inputs[job[0]], threads=job[1]), jobs)
        for (name, _), result in zip(jobs, results, strict=True):
            assert_same_result(name, result, CALLS[name](inputs[name], threads=1))


def sort_in_descendants(generations):
    a = np.arange(SHARED)
    assert (sortwire.sort(a[::-1]) == a).all()
    if generations:
        if (child := os.fork()) == 0:
            try:
                sort_in_descendants(generations - 1)
                os._exit(0)
            finally:
                os._exit(1)
        assert os.waitpid(child, 0)[1] == 0
        assert (sortwire.sort(a[::-1]) == a).all()


def fork(while_sorting):
    warnings.filterwarnings("ignore", ".*multi-threaded", DeprecationWarning)
    done = threading.Event()

    def keep_sorting():
        while while_sorting and not done.is_set():
            sort_in_descendants(0)

    with ThreadPoolExecutor(1) as pool:
        other = pool.submit(keep_sorting)
        try:
            for _ in range(10):
                sort_in_descendants(2)
        finally:
            done.set()
        other.result()


@pytest.mark.any_numpy
@pytest.mark.parametrize("while_sorting", [False, True])
def test_a_forked_child_can_use_threads(while_sorting):
    in_a_child(fork, while_sorting)


def work_on_a_small_stack():
    threading.stack_size(512 << 10)
    with ThreadPoolExecutor(1) as pool:
        for name, call in CALLS.items():
            for size in (100, SHARED):
                pool.submit(call, keys_for(name, size, "f8"), threads=1).result()


def test_a_small_stack_is_enough():
    in_a_child(work_on_a_small_stack)
