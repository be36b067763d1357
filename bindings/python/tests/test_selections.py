"""`top_k`, `partition` and `argpartition` against NumPy."""

import numpy as np
import pytest
import sortwire
from hypothesis import given
from hypothesis import strategies as st

import strategies
from arrays import EMPTY_SHAPES, LINES, every_dtype, every_layout, keys, line_length
from compare import assert_equal
from oracles import check_argpartition, check_partition, check_top_k


@every_dtype
@every_layout
def test_every_dtype_and_layout(dtype, layout):
    for shape, axis in LINES:
        a = layout(keys(dtype, shape))
        for descending, k, kth in [(False, 4, 2), (True, 2, [-1, 1])]:
            check_top_k(a, k, axis, descending)
            check_partition(a, kth, axis, descending)
            check_argpartition(a, kth, axis, descending)


@given(strategies.lines(), st.booleans(), st.booleans(), st.data())
def test_any_top_k(lines, descending, is_sorted, data):
    a, axis = lines
    k = data.draw(st.integers(0, line_length(a, axis)))
    check_top_k(a, k, axis, descending, sorted=is_sorted)


@given(strategies.lines(), st.booleans(), st.data())
def test_any_partition(lines, descending, data):
    a, axis = lines
    places = st.integers(-line_length(a, axis), line_length(a, axis) - 1)
    kth = data.draw(places | st.lists(places, min_size=1, max_size=6))
    check_partition(a, kth, axis, descending)
    check_argpartition(a, kth, axis, descending)


@pytest.mark.parametrize("dtype", ["f4", "longdouble", "M8[s]"])
@pytest.mark.parametrize("shape", EMPTY_SHAPES, ids=str)
@pytest.mark.parametrize("axis", [None, 0, -1])
@pytest.mark.parametrize("k", [0, 2, 5])
def test_no_keys(dtype, shape, axis, k):
    a = keys(dtype, shape)
    assert_equal(sortwire.partition(a, k, axis), np.partition(a, k, axis))
    assert_equal(sortwire.argpartition(a, k, axis), np.argpartition(a, k, axis))
    for ours, theirs in zip(
        sortwire.top_k(a, k, axis=axis), np.top_k(a, k, axis=axis), strict=True
    ):
        assert_equal(ours, theirs)


@every_dtype
def test_no_dimensions(dtype):
    a = keys(dtype, ())
    check_top_k(a, 1, None, True)
    check_partition(a, 0, None, False)
    assert_equal(sortwire.argpartition(a, 0), np.argpartition(a, 0))


@pytest.mark.parametrize(
    "kth", [np.int8(-3), np.array(3), (7, 2, 7), np.array([250], "u1"), np.array([], int)], ids=repr
)
def test_forms_of_kth(kth):
    a = keys("f8", 300)
    check_partition(a, kth, 0, False, kind=None)
    check_argpartition(a, kth, 0, False, kind=None)


def test_the_defaults():
    a = np.array([[3, 1, 2], [4, 6, 5]])
    values, indices = sortwire.top_k(a, np.uint8(2))
    assert (values.tolist(), indices.tolist()) == ([[3, 2], [6, 5]], [[0, 2], [1, 2]])
    assert sortwire.partition(a, 1, kind="introselect").tolist() == [[1, 2, 3], [4, 5, 6]]
    assert sortwire.argpartition(a, 1, kind="introselect").tolist() == [[1, 2, 0], [0, 2, 1]]
