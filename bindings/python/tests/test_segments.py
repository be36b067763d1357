"""`sort_segments` and `argsort_segments` against NumPy on each segment."""

import numpy as np
import pytest
import sortwire
from hypothesis import given
from hypothesis import strategies as st

import strategies
from arrays import INTEGERS, both_directions, every_dtype, every_layout, keys, sliced
from compare import assert_identical
from oracles import check_segments

both_functions = pytest.mark.parametrize(
    "function", [sortwire.sort_segments, sortwire.argsort_segments]
)


@every_dtype
@every_layout
def test_every_dtype_and_layout(dtype, layout):
    for descending in (False, True):
        check_segments(layout(keys(dtype, 120)), [3, 3, 4, 9, 9, 42, 115], descending)


@given(strategies.seeded_arrays(shapes=st.integers(0, 700)), st.booleans(), st.data())
def test_any_segments(a, descending, data):
    offsets = data.draw(st.lists(st.integers(0, a.size), min_size=1))
    check_segments(a, sorted(offsets), descending)


@pytest.mark.parametrize("dtype", [*INTEGERS, ">i4", ">i8", "longlong", "intc"])
@every_layout
def test_offsets_of_any_integer_dtype_and_layout(dtype, layout):
    check_segments(keys("f4", 127), layout(np.array([2, 5, 5, 60, 127], dtype)), False)


@pytest.mark.parametrize("offsets", [[], [0], [4], [9], [9, 9]], ids=str)
def test_no_segments(offsets):
    check_segments(keys("i4", 9), offsets, False)


@pytest.mark.parametrize(("dtype", "offset_dtype"), [("f4", "i4"), (">i8", "i8")])
@pytest.mark.parametrize("layout", [np.copy, sliced])
@pytest.mark.parametrize("threads", [1, 2])
def test_more_segments_than_one_block_has(dtype, offset_dtype, layout, threads):
    lengths = np.random.default_rng(0).integers(0, 12, 35_000)
    lengths[[0, 20_000]] = 7, 200_000
    offsets = lengths.cumsum().astype(offset_dtype)
    check_segments(layout(keys(dtype, offsets[-1] + 5)), offsets, threads == 2, threads=threads)


@both_directions
def test_many_empty_segments(descending):
    check_segments(keys("f8", 10), np.repeat([1, 8], 17_000), descending)


@both_functions
@pytest.mark.parametrize(
    ("offsets", "error"),
    [
        ([0, 5, 4], ValueError),
        ([-1, 4], ValueError),
        ([0, 10], ValueError),
        ([10], ValueError),
        (np.array([0, 2**32 + 1]), ValueError),
        (np.array([0, 2**64 - 1], "u8"), ValueError),
        (np.array([0, -(2**31)], "i4"), ValueError),
        (np.append(np.repeat([0, 9], 20_000), 8), ValueError),
        ([[0, 9]], ValueError),
        (4, ValueError),
        ([0.0, 9.0], TypeError),
        ([False, True], TypeError),
        (np.ma.array([0, 4, 9], mask=[0, 1, 0]), TypeError),
    ],
)
def test_bad_offsets_change_nothing(function, offsets, error):
    a = keys(np.intp, 9)
    with pytest.raises(error):
        function(a, offsets, out=a)
    assert_identical(a, keys(np.intp, 9))


@both_functions
@pytest.mark.parametrize("shape", [(), (3, 3)])
def test_values_have_one_dimension(function, shape):
    with pytest.raises(ValueError, match="1-D"):
        function(np.ones(shape), [0, 1])


@both_functions
def test_out_may_hold_the_offsets(function):
    size = 40_000
    a, out = keys(np.intp, size), np.arange(size) // 4 * 4
    expected = function(a, out.copy())
    assert_identical(function(a, out, out=out), expected)
