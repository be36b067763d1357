"""Medians and quantiles against NumPy, on keys where its arithmetic holds."""

import numpy as np
import pytest
import sortwire
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra import numpy as hnp

import strategies
from arrays import EMPTY_SHAPES, NATIVE, every_dtype, every_layout, keys, tame_keys
from calls import REDUCTIONS
from compare import assert_close, assert_equal, assert_identical
from oracles import check_like_numpy

PICKING = ["inverted_cdf", "closest_observation", "lower", "higher", "nearest"]
INTERPOLATING = [
    "averaged_inverted_cdf",
    "interpolated_inverted_cdf",
    "hazen",
    "weibull",
    "linear",
    "median_unbiased",
    "normal_unbiased",
    "midpoint",
]
METHODS = PICKING + INTERPOLATING

every_reduction = pytest.mark.parametrize("name", REDUCTIONS)
both_quantiles = pytest.mark.parametrize("name", ["quantile", "nanquantile"])


def q_for(name, q=0.3):
    return [q] if name.endswith("quantile") else []


@st.composite
def reductions(draw):
    """An array, and the options that say which of its axes go."""
    a = draw(strategies.seeded_arrays(tame_keys))
    axes = st.none() | st.integers(-a.ndim, a.ndim - 1) | hnp.valid_tuple_axes(a.ndim, min_size=1)
    return a, {"axis": draw(axes), "keepdims": draw(st.booleans())}


@every_dtype
@every_layout
def test_every_dtype_and_layout(dtype, layout):
    a = layout(tame_keys(dtype, (3, 6, 2)))
    for axis in (None, 1, (0, -1)):
        check_like_numpy("median", a, axis)
        check_like_numpy("nanmedian", a, axis)
        check_like_numpy("quantile", a, [0.9, 0.25], axis)
        check_like_numpy("nanquantile", a, 0.4, axis)


@given(st.sampled_from(["median", "nanmedian"]), reductions())
def test_any_median(name, reduction):
    a, options = reduction
    check_like_numpy(name, a, **options)


fractions = st.floats(0, 1) | st.integers(0, 20).map(lambda n: n / 20)


@both_quantiles
@given(reductions(), fractions | st.lists(fractions, min_size=1), st.sampled_from(METHODS))
def test_any_quantile(name, reduction, q, method):
    a, options = reduction
    check_like_numpy(name, a, q, method=method, **options)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("dtype", ["i2", "u8", "f2", "f4", "f8", "M8[s]", "m8[ns]"])
def test_every_method_on_and_between_the_keys(method, dtype):
    for length in (1, 2, 3, 4, 5, 10, 11, 40):
        a = tame_keys(dtype, (length, 3), length, missing=0)
        q = np.linspace(0, 1, 4 * length * max(length - 1, 1) + 1)
        assert not check_like_numpy("quantile", a, q, 0, method=method).error


@pytest.mark.parametrize("method", PICKING)
@every_dtype
def test_picking_methods_take_any_keys(method, dtype):
    a = keys(dtype, (4, 50))
    assert not check_like_numpy("nanquantile", a, [0, 0.3, 0.5, 1], 1, method=method).error


@both_quantiles
@pytest.mark.parametrize("dtype", ["bool", "i1", "u8", "f2", "f4", "f8", "m8[s]"])
@pytest.mark.parametrize(
    "q",
    [0, 1, 1.0, True, np.float64(0.3), np.array(0.3), np.int64(1), [0, 1], (0.3,), [[0.1], [0.7]]],
    ids=repr,
)
def test_the_type_of_q_gives_the_result_its_dtype(name, dtype, q):
    a = tame_keys(dtype, (3, 8), missing=0)
    for method in ("linear", "lower", "midpoint", "hazen"):
        check_like_numpy(name, a, q, 1, method=method)


@pytest.mark.parametrize("dtype", ["u1", "i2", "i4", "f2", "f4", "f8"])
@pytest.mark.parametrize("q_dtype", ["f2", "f4", "longdouble"])
@pytest.mark.parametrize("method", METHODS)
def test_places_are_found_in_the_dtype_of_q(dtype, q_dtype, method):
    for length in (10, 11, 1000):
        a, q = tame_keys(dtype, length, missing=0), np.linspace(0, 1, 101).astype(q_dtype)
        assert not check_like_numpy("quantile", a, q, method=method).error


def test_no_result_takes_no_time():
    a = np.broadcast_to(1.0, (2**40, 3))
    assert sortwire.quantile(a, [], axis=1).shape == (0, 2**40)
    assert sortwire.top_k(a, 0)[0].shape == (2**40, 0)


@both_quantiles
def test_no_quantiles(name):
    assert_equal(getattr(sortwire, name)(np.ones((3, 4)), [], 0), np.empty((0, 4)))


@every_reduction
@pytest.mark.parametrize("axis", [(), (0, 1, 2), (2, 0), [0, 1], np.int8(-2)], ids=repr)
@pytest.mark.parametrize("keepdims", [False, True])
def test_forms_of_axis(name, axis, keepdims):
    a = tame_keys("f8", (3, 4, 5), missing=0)
    assert not check_like_numpy(name, a, *q_for(name, [0.3, 1]), axis, keepdims=keepdims).error


@every_reduction
@pytest.mark.parametrize("dtype", NATIVE)
def test_no_keys_and_no_dimensions(name, dtype):
    for keepdims in (False, True):
        check_like_numpy(name, tame_keys(dtype, ()), *q_for(name), keepdims=keepdims)
        for shape in EMPTY_SHAPES:
            for axis in (None, 0):
                check_like_numpy(name, keys(dtype, shape), *q_for(name), axis, keepdims=keepdims)


@pytest.mark.parametrize("dtype", ["f2", "f4", ">f8", "longdouble", "m8[s]"])
@pytest.mark.parametrize("name", ["nanmedian", "nanquantile"])
def test_a_line_with_no_numbers_warns(dtype, name):
    a = tame_keys(dtype, (3, 5), missing=0)
    a[1] = "NaT" if a.dtype.kind == "m" else "nan"
    with pytest.warns(RuntimeWarning, match="All-NaN slice"):
        result = getattr(sortwire, name)(a, *q_for(name), axis=1)
    assert np.isnan(result).tolist() == [False, True, False]


@pytest.mark.parametrize("name", ["nanmedian", "nanquantile"])
def test_the_warning_names_the_caller(name):
    with pytest.warns(RuntimeWarning) as caught:
        getattr(sortwire, name)([np.nan], *q_for(name))
    assert [each.filename for each in caught] == [__file__]


@every_reduction
def test_arguments_by_position_and_overwrite_input(name):
    a = tame_keys("f4", (5, 6), missing=0)
    before, method = a.copy(), ["higher"] if q_for(name) else []
    arguments = [*q_for(name), 0, None, True, *method, True]
    result = getattr(sortwire, name)(a, *arguments)
    assert_identical(a, before)
    assert_close(result, getattr(np, name)(before, *arguments))
