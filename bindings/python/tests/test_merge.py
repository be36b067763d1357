"""`merge` against a sort of both arrays together."""

import numpy as np
import pytest
import sortwire
from hypothesis import given
from hypothesis import strategies as st

import strategies
from arrays import both_directions, every_dtype, every_layout, keys
from compare import assert_equal
from oracles import check_merge, stable_order


def run(dtype, size, seed, descending):
    """Sorted as NumPy sorts, with the zeros and the NaNs in any order."""
    a = keys(dtype, size, seed)
    return a[stable_order(a, 0, descending)]


@every_dtype
@every_layout
def test_every_dtype_and_layout(dtype, layout):
    for descending in (False, True):
        a, b = run(dtype, 70, 1, descending), run(dtype, 45, 2, descending)
        check_merge(layout(a), layout(b), descending)


sizes = st.integers(0, 3) | st.integers(0, 700)


@given(strategies.dtypes, sizes, sizes, strategies.seeds, st.booleans())
def test_any_two_runs(dtype, m, n, seed, descending):
    check_merge(run(dtype, m, seed, descending), run(dtype, n, seed + 1, descending), descending)


@pytest.mark.parametrize(
    ("first", "second", "common"),
    [
        ("i1", "u1", "i2"),
        ("i4", "f4", "f8"),
        ("f2", "f4", "f4"),
        (">i4", "<i4", "i4"),
        ("bool", "u8", "u8"),
        ("f8", "longdouble", "longdouble"),
    ],
)
def test_two_dtypes_meet_in_one_that_holds_both(first, second, common):
    a, b = run(first, 30, 1, False), run(second, 20, 2, False)
    expected = np.sort(np.concatenate([a, b], dtype=common))
    assert_equal(sortwire.merge(a, b), expected)
    assert_equal(sortwire.merge(b, a), expected)


@pytest.mark.parametrize(
    ("first", "second"),
    [("i8", "u8"), ("i8", "f8"), ("M8[s]", "M8[ns]"), ("M8[s]", "m8[s]"), ("M8[s]", "f8")],
)
def test_values_that_the_common_dtype_would_change_are_refused(first, second):
    with pytest.raises((TypeError, OverflowError)):
        sortwire.merge(np.array([2**53 + 1]).astype(first), np.zeros(2, second))


def test_values_that_it_holds_are_not():
    assert_equal(sortwire.merge(np.array([1.5]), [1, 2**53]), np.array([1, 1.5, 2**53]))
    days, seconds = np.array([1, "NaT"], "M8[D]"), np.array([5], "M8[s]")
    assert_equal(sortwire.merge(days, seconds), np.array([5, 86_400, "NaT"], "M8[s]"))


def test_an_empty_list_leaves_the_dtype_alone():
    a = np.array([1, 2**63 - 1])
    assert_equal(sortwire.merge(a, []), a)
    assert_equal(sortwire.merge([], a), a)


@pytest.mark.parametrize("dtype", ["u1", "f4", ">f8", "longdouble", "m8[s]"])
@both_directions
def test_unsorted_keys_change_nothing(dtype, descending):
    good = np.arange(100).astype(dtype)[:: -1 if descending else 1]
    out = np.ones(200, dtype)
    for place in (0, 50, 98):
        bad = good.copy()
        bad[[place, place + 1]] = bad[[place + 1, place]]
        for pair in [(good, bad), (bad, good)]:
            with pytest.raises(ValueError, match="sorted"):
                sortwire.merge(*pair, descending=descending, out=out)
    assert_equal(out, np.ones(200, dtype))


@both_directions
def test_a_nan_in_front_is_unsorted(descending):
    with pytest.raises(ValueError, match="sorted"):
        sortwire.merge([np.nan, 1], [1.0], descending=descending)


@pytest.mark.parametrize("bad", [1, [[1, 2]]])
def test_both_have_one_dimension(bad):
    for pair in [(bad, [1]), ([1], bad)]:
        with pytest.raises(ValueError, match="1-D"):
            sortwire.merge(*pair)


def test_two_halves_merge_in_place():
    a = np.concatenate([run("i4", 500, 1, False), run("i4", 300, 2, False)])
    expected = np.sort(a)
    sortwire.merge(a[:500], a[500:], out=a)
    assert_equal(a, expected)
