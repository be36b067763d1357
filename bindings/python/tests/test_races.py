"""Another thread writes to the arrays during a call. The values are then anyone's guess, and the
call may raise, but it must come back, print nothing and stay within its arrays."""

import contextlib
import itertools
import sys
import threading
import warnings
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import sortwire

from arrays import keys
from calls import CALLS, ONLY_1D, REORDERINGS, assert_same_result, every_call, keys_for, parts
from child import in_a_child

ROUNDS = 3
MARGIN = 64


@contextlib.contextmanager
def rewriting(arrays, versions):
    """Keeps copying the `versions` of each array over it, mostly without the GIL."""
    started, done = threading.Event(), threading.Event()

    def write():
        for turn in itertools.count():
            for array, choices in zip(arrays, versions, strict=True):
                np.copyto(array, choices[turn % len(choices)])
            started.set()
            if done.is_set():
                return

    sys.setswitchinterval(1e-5)
    with ThreadPoolExecutor(1) as pool:
        writer = pool.submit(write)
        try:
            started.wait()
            yield
        finally:
            done.set()
        writer.result()


@contextlib.contextmanager
def fenced(values):
    """A copy of `values` with margins, which must stay as they are."""
    whole = np.ones(values.size + 2 * MARGIN, values.dtype)
    inner = whole[MARGIN:-MARGIN].reshape(values.shape)
    inner[...] = values
    yield inner
    assert (whole[:MARGIN] == 1).all()
    assert (whole[-MARGIN:] == 1).all()


def hostile(a):
    """Contents that contradict whatever a call has seen so far."""
    wild = keys(a.dtype, a.shape)
    return [wild, np.full_like(a, np.sort(wild, None)[-1]), np.zeros_like(a), a.copy()]


def survive(call, *arguments, **options):
    for threads in (1, 2) * ROUNDS:
        with contextlib.suppress(RuntimeError, ValueError):
            call(*arguments, threads=threads, **options)


def race(name):
    warnings.filterwarnings("ignore", "All-NaN", RuntimeWarning)
    call = CALLS[name]
    lines = [("f4", (2**18,), {}), ("i8", (2**18,), {}), ("u1", (2**18,), {})]
    if name not in ONLY_1D:
        lines += [("f4", (2**14, 17), {"axis": 1}), ("f8", (33, 2**13), {"axis": 0})]
    for dtype, shape, options in lines:
        calm = keys_for(name, shape, dtype)
        expected = call(calm, **options)
        with contextlib.ExitStack() as stack:
            a, *outs = (stack.enter_context(fenced(each)) for each in [calm, *parts(expected)])
            out = tuple(outs) if name == "top_k" else outs[0]
            with rewriting([a], [hostile(a)]):
                survive(call, a, out=out, **options)
                if name in REORDERINGS:
                    survive(call, a, out=a, **options)
            with rewriting(outs, [hostile(each) for each in outs]):
                survive(call, calm, out=out, **options)
        assert_same_result(name, call(calm, **options), expected)


@every_call
def test_keys_and_out_change(name):
    in_a_child(race, name)


def race_on_offsets(name):
    function, a = getattr(sortwire, name), keys(np.intp, 2**19)
    for dtype, step in itertools.product(("i4", "i8"), (8, 128)):
        offsets = np.arange(0, a.size + 1, step, dtype)
        versions = [offsets.copy(), offsets // 2, offsets.copy(), *hostile(offsets)]
        with fenced(a) as out, rewriting([offsets], [versions]):
            for _ in range(10):
                survive(function, a, offsets, out=out)
                survive(function, out[::-1], offsets, out=out[::-1])


@pytest.mark.parametrize("name", ["sort_segments", "argsort_segments"])
def test_offsets_change(name):
    in_a_child(race_on_offsets, name)
