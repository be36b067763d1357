"""How much memory a call takes, and what happens when there is too little."""

import contextlib
import resource
from pathlib import Path

import numpy as np
import pytest
import sortwire

from arrays import backward, sliced
from calls import CALLS, ONLY_1D, assert_same_result, every_call, keys_for, out_for, parts
from child import in_a_child, needs_linux, status

pytestmark = needs_linux

MIB = 2**20
PER_THREAD = 4 * MIB

# Memory goes back to the system as it is freed, and comes in small pages.
PLAIN_ALLOCATOR = {"MALLOC_MMAP_THRESHOLD_": "65536", "NUMPY_MADVISE_HUGEPAGE": "0"}


def peak_of(call, *arguments, **options):
    """The result, and by how much the resident memory rose at most."""
    Path("/proc/self/clear_refs").write_text("5")
    before = status("VmRSS")
    result = call(*arguments, **options)
    return result, status("VmHWM") - before


def measure(name):
    # A copy of all these keys would be twice what two threads may take.
    values = keys_for(name, 2**22)
    cases = [(values, {}), (sliced(values), {})]
    if name not in ONLY_1D:
        stack = values.reshape(32, -1)
        cases += [
            (stack, {"axis": 0}),
            (stack.astype(">f4"), {"axis": 0}),
            (sliced(stack), {"axis": 1}),
            (backward(values.reshape(-1, 1024)), {"axis": 0}),
            (backward(values.reshape(-1, 16)), {"axis": 1}),
        ]
    # The first call loads the code and starts the threads.
    CALLS[name](values[: 2**18], threads=2)
    for a, options in cases:
        for threads in (1, 2):
            result, peak = peak_of(CALLS[name], a, threads=threads, **options)
            output = sum(part.nbytes for part in parts(result))
            length = a.shape[options.get("axis", 0)]
            # A row that is sorted by its indices is as wide as they are.
            row = length * (8 if name.startswith("arg") else a.itemsize)
            allowed = output + threads * PER_THREAD + 2 * row * min(threads, a.size // length)
            case = f"{a.dtype} {a.shape}, strides {a.strides}, {options}, {threads} threads"
            assert peak <= allowed, f"{case}: {peak / MIB:.1f} MiB of {allowed / MIB:.1f}"


@every_call
def test_the_peak_is_the_output_and_little_more(name):
    in_a_child(measure, name, **PLAIN_ALLOCATOR)


def measure_in_place():
    a = keys_for("sort", 2**23)
    assert peak_of(np.copy, a)[1] > a.nbytes - MIB, "the measure misses a copy"
    offsets = np.arange(0, a.size + 1, 8)
    for call, *arguments in [
        (sortwire.sort, a.reshape(-1, 64)[:, ::2]),
        (sortwire.sort, a.reshape(64, -1), 0),
        (sortwire.sort_segments, a[::-1], offsets),
        (sortwire.sort, a),
    ]:
        peak = peak_of(call, *arguments, out=arguments[0], threads=1)[1]
        assert peak <= PER_THREAD, f"{call.__name__}, {arguments[0].shape}: {peak / MIB:.1f} MiB"


def measure_stable():
    a = np.round(keys_for("sort", 2**23)).astype("f2")
    a[:2] = -0.0, 0.0
    peak = peak_of(sortwire.sort, a, stable=True, out=a, threads=1)[1]
    assert peak <= a.nbytes + PER_THREAD, f"{peak / MIB:.1f} MiB"


def test_a_stable_sort_keeps_only_the_ties():
    in_a_child(measure_stable, **PLAIN_ALLOCATOR)


def test_a_sort_in_place_makes_no_copy():
    in_a_child(measure_in_place, **PLAIN_ALLOCATOR)


@contextlib.contextmanager
def room_for(size):
    limits = resource.getrlimit(resource.RLIMIT_AS)
    resource.setrlimit(resource.RLIMIT_AS, (status("VmSize") + size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_AS, limits)


def run_short(threads):
    for name, call in CALLS.items():
        values = keys_for(name, 2**20, "f8")
        expected = call(values, threads=1)
        # Strided keys and results need a buffer, which the smallest room does not hold.
        for a, out in [(values, out_for(expected)), (sliced(values), out_for(expected, sliced))]:
            for room in (1, 6, 10, 18):
                try:
                    with room_for(room * MIB):
                        call(a, out=out, threads=threads)
                except MemoryError:
                    continue
                assert_same_result(name, out, expected)
                break


@pytest.mark.parametrize("threads", [1, 2])
def test_a_call_that_runs_short_is_right_or_raises(threads):
    in_a_child(run_short, threads, **PLAIN_ALLOCATOR)


def ask_for_too_much():
    # A result of one number leaves the allocation to the native code.
    small, huge = np.arange(9.0), np.broadcast_to(np.arange(2.0**10), (2**30, 2**10))
    for threads in (1, 2):
        for call in (sortwire.median, sortwire.sort, sortwire.argsort):
            with room_for(256 * MIB), pytest.raises(MemoryError):
                call(huge, axis=None, threads=threads)
        assert sortwire.median(small, threads=threads) == 4


def test_lack_of_memory_is_a_memory_error():
    in_a_child(ask_for_too_much)
