"""Compares results, from equal values up to equal bits."""

import warnings
from typing import Any, NamedTuple

import numpy as np

from arrays import is_wide


def bits(a):
    """Of a longdouble, whose padding is arbitrary, they are those of the nearest float64."""
    with np.errstate(all="ignore"):
        native = np.asarray(a, np.float64 if is_wide(a.dtype) else a.dtype.newbyteorder("="))
    return native.view(f"u{native.itemsize}")


def assert_equal(actual, expected):
    """The same type, shape, dtype and values. Zeros tie, and so do NaNs."""
    assert type(actual) is type(expected)
    assert (actual.shape, actual.dtype) == (expected.shape, expected.dtype)
    # This is far quicker than the assertion that explains a difference.
    if not np.all((actual == expected) | (np.isnan(actual) & np.isnan(expected))):
        np.testing.assert_array_equal(actual, expected)


def assert_identical(actual, expected):
    assert_equal(actual, expected)
    assert_equal(bits(actual), bits(expected))


def assert_close(actual, expected):
    """Floats may be 2 ulp apart."""
    if expected.dtype.kind != "f":
        return assert_equal(actual, expected)
    assert type(actual) is type(expected)
    assert (actual.shape, actual.dtype) == (expected.shape, expected.dtype)
    with np.errstate(all="ignore"):
        is_near = abs(actual - expected) <= 2 * np.spacing(abs(expected))
    assert_equal(np.where(is_near, expected, actual), np.where(is_near, expected, expected))


def assert_permutation(actual, original, axis):
    """Each line has the bits that it had."""
    assert_equal(np.sort(bits(actual), axis), np.sort(bits(original), axis))


class Outcome(NamedTuple):
    value: Any
    error: type[Exception] | None
    warnings: set[type[Warning]]


def outcome(function, *arguments, **options):
    """What a call returns or raises, and how it warns. NumPy's private errors count as public."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            value = function(*arguments, **options)
        except (ArithmeticError, LookupError, TypeError, ValueError) as error:
            public = (kind for kind in type(error).__mro__ if "._" not in kind.__module__)
            return Outcome(None, next(public), set())
    return Outcome(value, None, {each.category for each in caught})
