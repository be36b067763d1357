"""`sort`, `argsort` and `oblivious_sort` against NumPy."""

import numpy as np
import pytest
import sortwire
from hypothesis import given
from hypothesis import strategies as st

import strategies
from arrays import (
    EMPTY_SHAPES,
    FLOATS,
    LINES,
    NATIVE,
    both_directions,
    every_dtype,
    every_layout,
    is_wide,
    keys,
)
from compare import assert_equal, assert_identical
from oracles import check_argsort, check_oblivious_sort, check_sort, check_stable_sort


def check_sorts(a, axis, descending):
    check_sort(a, axis, descending)
    check_stable_sort(a, axis, descending)
    check_argsort(a, axis, descending)
    if not is_wide(a.dtype):
        check_oblivious_sort(a, axis, descending)


@every_dtype
@every_layout
def test_every_dtype_and_layout(dtype, layout):
    for shape, axis in LINES:
        for descending in (False, True):
            check_sorts(layout(keys(dtype, shape)), axis, descending)


@given(strategies.lines(), st.booleans())
def test_any_lines(lines, descending):
    check_sorts(*lines, descending)


@pytest.mark.parametrize("dtype", NATIVE)
@pytest.mark.parametrize("shape", [*EMPTY_SHAPES, (1,), (1, 1), (1,) * 30 + (3, 2)], ids=str)
def test_degenerate_shapes(dtype, shape):
    for axis in (None, 0, -1):
        check_sorts(keys(dtype, shape), axis, False)


@every_dtype
def test_no_dimensions(dtype):
    a = keys(dtype, ())
    check_sorts(a, None, False)
    assert_equal(sortwire.argsort(a), np.argsort(a))


def test_the_defaults_are_the_last_axis_and_upward():
    a = keys("i4", (4, 5, 6))
    assert_equal(sortwire.sort(a), np.sort(a))
    assert_equal(sortwire.oblivious_sort(a), np.sort(a))
    assert_equal(sortwire.argsort(a), np.argsort(a, stable=True))


@pytest.mark.parametrize("kind", ["quicksort", "heapsort", "mergesort", "stable"])
def test_kinds(kind):
    a = keys("f4", 200)
    order = np.argsort(a, stable=True)
    assert_equal(sortwire.argsort(a, -1, kind), order)
    same = assert_identical if kind in ("mergesort", "stable") else assert_equal
    same(sortwire.sort(a, -1, kind), a[order])


@pytest.mark.parametrize("dtype", [*FLOATS, "longdouble"])
@both_directions
def test_minus_zero_sorts_below_zero(dtype, descending):
    result = sortwire.sort(np.array([0.0, -0.0, 0.0, -0.0], dtype), descending=descending)
    assert np.signbit(result).tolist() == [not descending] * 2 + [descending] * 2


@pytest.mark.parametrize("dtype", FLOATS)
@pytest.mark.parametrize(("usual", "unusual"), [(0.0, -0.0), (np.nan, -np.nan)])
@both_directions
def test_a_stable_sort_notices_one_unusual_tie_anywhere(dtype, usual, unusual, descending):
    for place in (0, 1, 4095, 4096, 8192, 19_998, 19_999):
        a = np.full(20_000, usual, dtype)
        a[place] = unusual
        assert_identical(sortwire.sort(a, stable=True, descending=descending), a)


def test_the_result_has_the_order_in_memory_of_the_keys():
    a = keys("f4", (5, 7))
    assert sortwire.sort(a).flags.c_contiguous
    assert sortwire.sort(a.T).flags.f_contiguous
