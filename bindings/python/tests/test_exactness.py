"""Medians and quantiles where NumPy overflows, rounds or meets an infinity."""

from fractions import Fraction

import numpy as np
import pytest
import sortwire
from hypothesis import given
from hypothesis import strategies as st

from arrays import FLOATS, INTEGERS, TIMES
from compare import assert_close, assert_equal

pytestmark = pytest.mark.any_numpy

every_middle = pytest.mark.parametrize(
    "middle",
    [
        sortwire.median,
        sortwire.nanmedian,
        lambda a: sortwire.quantile(a, 0.5),
        lambda a: sortwire.nanquantile(a, 0.5),
    ],
    ids=["median", "nanmedian", "quantile", "nanquantile"],
)


@every_middle
@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        (np.array([3e38, 3e38], "f4"), np.float32(3e38)),
        (np.array([-128, 127], "i1"), np.float64(-0.5)),
        (np.array([-(2**63), 2**63 - 1], "i8"), np.float64(-0.5)),
        (np.array([-(2**60), 2**60 + 3], "i8"), np.float64(1.5)),
        ([1, 2, np.inf], np.float64(2)),
        ([1, np.inf], np.float64(np.inf)),
        ([-np.inf, 1], np.float64(-np.inf)),
        ([np.inf, np.inf], np.float64(np.inf)),
    ],
    ids=str,
)
def test_the_middle(middle, keys, expected):
    assert_equal(middle(keys), expected)


@every_middle
@pytest.mark.parametrize("dtype", FLOATS)
def test_the_ends_of_a_float_s_range(middle, dtype):
    info = np.finfo(dtype)
    assert_equal(middle(np.array([info.max, info.max])), info.max)
    assert_equal(middle(np.array([info.min, info.max])), info.dtype.type(0))
    assert_equal(middle(np.array([info.smallest_subnormal] * 2)), info.smallest_subnormal)


@pytest.mark.parametrize("function", [sortwire.median, sortwire.quantile])
def test_opposite_infinities_have_no_middle(function):
    q = [0.5] if function is sortwire.quantile else []
    assert np.isnan(function([-np.inf, np.inf], *q))


def test_a_quantile_on_a_key_ignores_its_neighbours():
    a = np.array([-np.inf, 1, 2, 3, np.inf])
    assert_equal(sortwire.quantile(a, [0, 0.25, 0.5, 0.75, 1]), a)


@pytest.mark.parametrize("dtype", TIMES)
def test_times_that_are_far_apart(dtype):
    a = np.array([-(2**63) + 1, 2**63 - 1]).view(dtype)
    low, middle, high = sortwire.quantile(a, [0, 0.5, 1]).view("i8").tolist()
    assert (low, high) == (-(2**63) + 1, 2**63 - 1)
    # The step between them is a float64.
    assert abs(middle) <= 1024


@pytest.mark.parametrize("ticks", [[2**63 - 1, 2**63 - 3], [-(2**63) + 1, -(2**63) + 3]])
def test_the_median_of_long_durations(ticks):
    assert sortwire.median(np.array(ticks).view("m8[ns]")) == np.timedelta64(sum(ticks) // 2, "ns")


@given(st.sampled_from(INTEGERS), st.data())
def test_the_median_of_any_two_integers(dtype, data):
    info = np.iinfo(dtype)
    pair = data.draw(st.tuples(*[st.integers(info.min, info.max)] * 2))
    assert_close(sortwire.median(np.array(pair, dtype)), np.float64(Fraction(sum(pair), 2)))
