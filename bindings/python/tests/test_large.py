"""Arrays that are cut into blocks, copied in several tasks and shared among threads."""

import numpy as np
import pytest
import sortwire

import oracles
from arrays import (
    backward,
    broadcast,
    cropped,
    field,
    keys,
    line_length,
    sliced,
    tame_keys,
    transposed,
)
from compare import assert_identical

# Each has more than the 2^18 keys at which threads start.
CASES = {
    "short rows": ("f4", (50_001, 7), 1, np.copy),
    "short strided rows": (">f4", (50_001, 7), 1, sliced),
    "rows with gaps": ("u2", (2001, 301), 1, cropped),
    "a few long rows": ("f8", (5, 60_001), 1, backward),
    "a few long columns": ("i8", (90_001, 3), 0, field),
    "a stack of frames": ("f4", (9, 201, 203), 0, cropped),
    "a middle axis": ("m8[s]", (33, 70, 131), 1, transposed),
    "repeated bytes": ("i1", (1100, 1001), 0, broadcast),
    "one line": ("f2", (300_001,), 0, np.copy),
    "one line of several copy tasks": (">i8", (3, 201, 901), None, transposed),
}

pytestmark = [pytest.mark.parametrize("case", CASES), pytest.mark.parametrize("threads", [1, 2])]


def make(case, values=keys):
    dtype, shape, axis, layout = CASES[case]
    return layout(values(dtype, shape)), axis


def test_sorts(case, threads):
    a, axis = make(case)
    oracles.check_sort(a, axis, False, threads=threads)
    oracles.check_stable_sort(a, axis, True, threads=threads)
    oracles.check_oblivious_sort(a, axis, True, threads=threads)
    oracles.check_argsort(a, axis, False, threads=threads)


def test_selections(case, threads):
    a, axis = make(case)
    kth = [1, line_length(a, axis) // 2]
    oracles.check_top_k(a, 5, axis, True, threads=threads)
    oracles.check_partition(a, kth, axis, True, threads=threads)
    oracles.check_argpartition(a, kth, axis, False, threads=threads)


def test_quantiles(case, threads):
    a, axis = make(case, lambda dtype, shape: tame_keys(dtype, shape, missing=0))
    assert not oracles.check_like_numpy("median", a, axis, threads=threads).error
    assert not oracles.check_like_numpy("quantile", a, [0.9, 0.1], axis, threads=threads).error
    a, axis = make(case, tame_keys)
    assert not oracles.check_like_numpy("nanmedian", a, axis, threads=threads).error


def test_strided_results(case, threads):
    a, axis = make(case)
    for function in (sortwire.sort, sortwire.argsort):
        expected = function(a, axis, threads=1)
        out = backward(np.zeros_like(expected))
        assert_identical(function(a, axis, out=out, threads=threads), expected)


def test_in_place(case, threads):
    a, axis = make(case)
    a, axis = (a if a.flags.writeable else a.copy()), axis or 0
    expected = sortwire.sort(a, axis, threads=1)
    sortwire.sort(a, axis, out=a, threads=threads)
    assert_identical(a, expected)


def test_merge(case, threads):
    dtype, shape, _, layout = CASES[case]
    a, b = np.split(keys(dtype, shape).ravel(), [100_001])
    a, b = (layout(oracles.stable_sort(run, 0)) for run in (a, b))
    oracles.check_merge(a, b, False, threads=threads)
