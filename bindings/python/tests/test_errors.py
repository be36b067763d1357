"""Bad arguments raise what they raise in NumPy."""

import numpy as np
import pytest
import sortwire

from calls import CALLS, every_call, keys_for
from compare import outcome

A = np.arange(12.0).reshape(3, 4)

BAD_AXES = [{"axis": axis} for axis in (2, -3, 2**70, 1.0, "0")]
BAD_SORTS = [
    *BAD_AXES,
    {"axis": (0, 1)},
    {"kind": "bogus"},
    {"kind": ""},
    {"kind": 1},
    {"kind": "stable", "stable": True},
    {"kind": "quicksort", "descending": True},
    {"order": "field"},
    {"descending": np.array([True, False])},
    {"unknown": 1},
]
BAD_PARTITIONS = [
    *({"kth": 1, **options} for options in BAD_AXES),
    *({"kth": kth} for kth in (4, -5, [0, 4], 1.0, [[1]], True, None, "1", [], 2**70)),
    {"kth": 1, "kind": "bogus"},
    {"kth": 1, "kind": 1},
    {"kth": 1, "order": "field"},
    {"kth": 1, "kind": "introselect", "descending": True},
]
BAD_MEDIANS = [*BAD_AXES, {"axis": (0, 0)}, {"axis": (0, -2)}, {"axis": (0, 2)}, {"unknown": 1}]
BAD_QUANTILES = [
    *({"q": 0.5, **options} for options in BAD_MEDIANS),
    *({"q": q} for q in (-0.1, 1.1, 2, np.nan, [0.5, np.inf], [[[0.5]]], None, "0.5", 0.5j)),
    {"q": 0.5, "method": "bogus"},
    {"q": 0.5, "method": None},
]
BAD_OPTIONS = {
    "sort": BAD_SORTS,
    "argsort": BAD_SORTS,
    "partition": BAD_PARTITIONS,
    "argpartition": BAD_PARTITIONS,
    "median": BAD_MEDIANS,
    "nanmedian": BAD_MEDIANS,
    "quantile": BAD_QUANTILES,
    "nanquantile": BAD_QUANTILES,
}


def assert_fails_as_in_numpy(name, *arguments, **options):
    expected = outcome(getattr(np, name), *arguments, **options).error
    assert expected, "NumPy takes this"
    with pytest.raises(expected):
        getattr(sortwire, name)(*arguments, **options)


@pytest.mark.parametrize(
    ("name", "options"),
    [(name, options) for name, cases in BAD_OPTIONS.items() for options in cases],
    ids=str,
)
def test_bad_options(name, options):
    assert_fails_as_in_numpy(name, A, **options)


@pytest.mark.parametrize(
    ("k", "options"),
    [
        *((k, {}) for k in (-1, 5, 1.0, None)),
        *((1, options) for options in [*BAD_AXES, {"axis": (0,)}, {"mode": "biggest"}]),
        (13, {"axis": None}),
    ],
    ids=str,
)
def test_bad_top_k(k, options):
    assert_fails_as_in_numpy("top_k", A, k, **options)


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("sort", [np.array(1)]),
        ("sort", [[[1, 2], [3]]]),
        ("argsort", [np.array(1), 1]),
        ("partition", [np.array(1), 0]),
        ("top_k", [np.array(1), 1]),
        ("median", [np.array(1), 0]),
        ("median", [np.zeros(4, "M8[s]")]),
        ("quantile", [[True, False], 0.5]),
    ],
    ids=str,
)
def test_bad_keys(name, arguments):
    assert_fails_as_in_numpy(name, *arguments)


@pytest.mark.parametrize("axis", [2, -3])
def test_the_oblivious_sort_checks_its_axis(axis):
    with pytest.raises(np.exceptions.AxisError):
        sortwire.oblivious_sort(A, axis)


@pytest.mark.parametrize("function", [sortwire.quantile, sortwire.nanquantile])
def test_weights_are_refused(function):
    with pytest.raises(NotImplementedError, match="weights"):
        function(A, 0.5, method="inverted_cdf", weights=np.ones_like(A))


@every_call
@pytest.mark.parametrize(
    ("threads", "error"), [(0, ValueError), (-1, ValueError), (1.5, TypeError), ("2", TypeError)]
)
def test_bad_threads(name, threads, error):
    with pytest.raises(error):
        CALLS[name](keys_for(name, 9), threads=threads)


@pytest.mark.parametrize("a", [np.ones((0, 3)), np.ones(3, np.longdouble)], ids=["empty", "wide"])
def test_threads_are_checked_also_where_numpy_does_the_work(a):
    with pytest.raises(ValueError, match="threads"):
        sortwire.median(a, -1, threads=0)
