"""Sorts along an axis, and the merge."""

from typing import Any, SupportsIndex, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _engine, _sortwire, _wide
from ._inputs import Array, Key, as_array, as_line, is_stable
from ._outputs import deliver, is_exact, store, target, target_like


@overload
def sort(
    a: NDArray[Key],
    axis: SupportsIndex | None = ...,
    kind: str | None = ...,
    order: None = ...,
    *,
    stable: bool | None = ...,
    descending: bool | None = ...,
    out: None = ...,
    threads: SupportsIndex | None = ...,
) -> NDArray[Key]: ...
@overload
def sort(
    a: ArrayLike,
    axis: SupportsIndex | None = ...,
    kind: str | None = ...,
    order: None = ...,
    *,
    stable: bool | None = ...,
    descending: bool | None = ...,
    out: NDArray[Any] | None = ...,
    threads: SupportsIndex | None = ...,
) -> NDArray[Any]: ...
def sort(
    a: ArrayLike,
    axis: SupportsIndex | None = -1,
    kind: str | None = None,
    order: None = None,
    *,
    stable: bool | None = None,
    descending: bool | None = None,
    out: Array | None = None,
    threads: SupportsIndex | None = None,
) -> Array:
    """Return `a` sorted along `axis`, or flattened and sorted if that is None.

    Every bit of every key survives. With ``stable=True``, zeros and NaNs keep their input order.
    Without it, -0.0 sorts below 0.0. See :func:`numpy.sort` for the arguments.

    >>> sortwire.sort([1.0, np.nan, 3.0], descending=True)
    array([ 3.,  1., nan])

    In place, down each column:

    >>> a = np.array([[3, 0], [1, 2]])
    >>> _ = sortwire.sort(a, axis=0, out=a)
    >>> a
    array([[1, 0],
           [3, 2]])
    """
    if kind is not None or order is not None:
        stable = is_stable(kind, order, stable, descending)
    # Each call of a Python function takes longer than the sort of a dozen keys.
    if out is None and type(a) is np.ndarray and a.itemsize <= _wide.LANE:
        return _sortwire.sort(a, None, axis, None, descending, stable, threads)
    return _engine.sort(as_array(a), axis, None, descending, stable, out, threads)


def argsort(
    a: ArrayLike,
    axis: SupportsIndex | None = -1,
    kind: str | None = None,
    order: None = None,
    *,
    stable: bool | None = None,
    descending: bool | None = None,
    out: Array | None = None,
    threads: SupportsIndex | None = None,
) -> NDArray[np.intp]:
    """Return the indices that sort `a` along `axis`, or the flattened `a` if that is None.

    It is always stable: ties keep their input order, also when descending. See
    :func:`numpy.argsort` for the arguments.

    >>> sortwire.argsort([5, 5, 0, 5], descending=True)
    array([0, 1, 3, 2])
    """
    if kind is not None or order is not None:
        is_stable(kind, order, stable, descending)
    if out is None and type(a) is np.ndarray and a.itemsize <= _wide.LANE and a.ndim:
        return _sortwire.argsort(a, None, axis, None, None, descending, threads)
    return _engine.argsort(as_line(a), axis, None, None, descending, out, threads)


def oblivious_sort(
    a: ArrayLike,
    axis: SupportsIndex | None = -1,
    *,
    descending: bool | None = None,
    out: Array | None = None,
    threads: SupportsIndex | None = None,
) -> Array:
    """:func:`sort` for secrets: no branch or address depends on a key.

    That holds for the keys of a NumPy array. Python's own numbers, in a list, are not handled in
    constant time. Copies of keys are not wiped. It does not take ``longdouble``.

    >>> sortwire.oblivious_sort(np.array([7, 1, 5], np.uint32))
    array([1, 5, 7], dtype=uint32)
    """
    keys = as_array(a)
    if out is not None and not np.can_cast(keys.dtype, np.asarray(out).dtype, "equiv"):
        raise TypeError(f"out must have the keys' dtype, {keys.dtype}: a cast may branch on them")
    to = target_like(out, keys, axis)
    return deliver(_sortwire.oblivious_sort(keys, to, axis, descending, threads), out)


def merge(
    a: ArrayLike,
    b: ArrayLike,
    *,
    descending: bool | None = None,
    out: Array | None = None,
    threads: SupportsIndex | None = None,
) -> Array:
    """Merge two sorted 1-D arrays. The result is that of sorting both together.

    Raises ValueError if one is not sorted in the given direction, and TypeError if no dtype holds
    the values of both exactly.

    >>> sortwire.merge([1, 4, 9], [2, 4])
    array([1, 2, 4, 4, 9])
    """
    a, b = as_array(a), as_array(b)
    if (a.ndim, b.ndim) != (1, 1):
        raise ValueError(f"merge takes 1-D arrays, not shapes {a.shape} and {b.shape}")
    dtype = _common_dtype(a, b)
    a, b = a.astype(dtype, copy=False), b.astype(dtype, copy=False)
    if _wide.is_wide(a):
        ranks, keys = _wide.ranks(np.concatenate((a, b), dtype=dtype), descending)
        return store(keys[merge(ranks[: a.size], ranks[a.size :], threads=threads)], out)
    to = target(out, (a.size + b.size,), dtype, a, b)
    return deliver(_sortwire.merge(a, b, to, descending, threads), out)


def _common_dtype(a: Array, b: Array) -> np.dtype[Any]:
    """An empty list has NumPy's default dtype, which must not make floats of integers."""
    if a.dtype == b.dtype or not b.size:
        return a.dtype
    if not a.size:
        return b.dtype
    dtype = np.result_type(a, b)
    if not (_fits(a, dtype) and _fits(b, dtype)):
        raise TypeError(f"{dtype} cannot hold these {a.dtype} and {b.dtype} values exactly")
    return dtype


def _fits(keys: Array, dtype: np.dtype[Any]) -> bool:
    if keys.dtype.kind in "iu" and dtype.kind == "f":
        return bool(max(-int(keys.min()), int(keys.max())) <= 2 ** (np.finfo(dtype).nmant + 1))
    if keys.dtype.kind == dtype.kind and dtype.kind in "Mm":
        return np.array_equal(keys.astype(dtype).astype(keys.dtype), keys, equal_nan=True)
    return is_exact(keys.dtype, dtype)
