"""What each function must return, in terms of NumPy 2.6. Each check also watches the input."""

import itertools

import numpy as np
import sortwire

from arrays import is_wide
from compare import assert_close, assert_equal, assert_identical, assert_permutation, outcome


def call(function, a, *arguments, **options):
    before = a.copy()
    result = function(a, *arguments, **options)
    assert_identical(a, before)
    for array in result if isinstance(result, tuple) else [result]:
        assert not np.may_share_memory(array, a)
        assert not isinstance(array, np.ndarray) or array.flags.writeable
    return result


def stable_order(a, axis, descending):
    return np.argsort(a, axis, stable=True, descending=descending)


def stable_sort(a, axis, descending=False):
    """With AVX-512, NumPy's default sort leaves some long float16 arrays out of order."""
    return np.sort(a, axis, stable=True, descending=descending)


def take(a, indices, axis):
    return a.ravel()[indices] if axis is None else np.take_along_axis(a, indices, axis)


def assert_sorted(result, a, axis, descending):
    """NumPy has the values, but does not put the zeros in order."""
    assert_equal(result, stable_sort(a, axis, descending))
    if a.dtype.kind == "f":
        assert_permutation(result, a, axis)
    if a.dtype.kind == "f" and not is_wide(a.dtype):
        lines = np.moveaxis(result, axis or 0, 0)
        is_zero, is_late = lines == 0, np.signbit(lines) == descending
        assert not np.any(is_zero[:-1] & is_zero[1:] & is_late[:-1] & ~is_late[1:])


def check_sort(a, axis, descending, **options):
    result = call(sortwire.sort, a, axis, descending=descending, **options)
    assert_sorted(result, a, axis, descending)


def check_stable_sort(a, axis, descending, **options):
    result = call(sortwire.sort, a, axis, stable=True, descending=descending, **options)
    assert_identical(result, take(a, stable_order(a, axis, descending), axis))


def check_oblivious_sort(a, axis, descending, **options):
    result = call(sortwire.oblivious_sort, a, axis, descending=descending, **options)
    assert_sorted(result, a, axis, descending)


def check_argsort(a, axis, descending, **options):
    result = call(sortwire.argsort, a, axis, descending=descending, **options)
    assert_equal(result, stable_order(a, axis, descending))


def check_top_k(a, k, axis, descending, **options):
    mode = "largest" if descending else "smallest"
    values, indices = call(sortwire.top_k, a, k, axis=axis, mode=mode, **options)
    assert_equal(indices, stable_order(a, axis, descending).take(range(k), axis))
    assert_identical(values, take(a, indices, axis))
    assert_equal(values, np.top_k(a, k, axis=axis, mode=mode)[0])


def _parts(a, kth, axis):
    """Cuts the lines before and after each of the places `kth`."""
    places = np.ravel(kth).astype(int) % a.shape[axis or 0]
    return np.split(a, np.union1d(places, places + 1), axis or 0)


def check_partition(a, kth, axis, descending, **options):
    result = call(sortwire.partition, a, kth, axis, descending=descending, **options)
    expected = stable_sort(a, axis, descending)
    for ours, theirs in zip(_parts(result, kth, axis), _parts(expected, kth, axis), strict=True):
        assert_equal(stable_sort(ours, axis), stable_sort(theirs, axis))
    assert_permutation(result, a, axis)


def check_argpartition(a, kth, axis, descending, **options):
    result = call(sortwire.argpartition, a, kth, axis, descending=descending, **options)
    expected = stable_order(a, axis, descending)
    for ours, theirs in zip(_parts(result, kth, axis), _parts(expected, kth, axis), strict=True):
        assert_equal(np.sort(ours, axis), np.sort(theirs, axis))


def check_segments(a, offsets, descending, **options):
    options["descending"] = descending
    indices, stable = np.zeros(a.size, np.intp), a.copy()
    for start, end in itertools.pairwise(map(int, offsets)):
        indices[start:end] = stable_order(a[start:end], 0, descending)
        stable[start:end] = a[start:end][indices[start:end]]
    assert_equal(call(sortwire.argsort_segments, a, offsets, **options), indices)
    assert_identical(call(sortwire.sort_segments, a, offsets, stable=True, **options), stable)
    result = call(sortwire.sort_segments, a, offsets, **options)
    assert_equal(result, stable)
    assert_permutation(result, a, 0)


def check_merge(a, b, descending, **options):
    before = b.copy()
    result = call(sortwire.merge, a, b, descending=descending, **options)
    assert_identical(b, before)
    assert_sorted(result, np.concatenate([a, b], dtype=a.dtype), 0, descending)


def _in_native_order(a):
    return a.astype(a.dtype.newbyteorder("="))


def check_like_numpy(name, a, *arguments, threads=None, **options):
    """A median or quantile has the outcome of NumPy's function of that name, which is returned."""
    before = a.copy()
    ours = outcome(getattr(sortwire, name), a, *arguments, threads=threads, **options)
    assert_identical(a, before)
    theirs = outcome(getattr(np, name), before, *arguments, **options)
    # NumPy's nanmedian of durations sets off one of its own deprecations.
    assert (ours.error, ours.warnings) == (theirs.error, theirs.warnings - {DeprecationWarning})
    if theirs.error is None:
        # NumPy keeps the keys' byte order only in results that were never scalars on their way.
        value = _in_native_order(ours.value) if theirs.value.dtype.isnative else ours.value
        assert_close(value, theirs.value)
    return theirs
