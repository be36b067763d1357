"""Sorts of many lists that lie one after another in a 1-D array."""

from typing import SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _engine
from ._inputs import Array, as_array


def sort_segments(
    values: ArrayLike,
    offsets: ArrayLike,
    *,
    stable: bool | None = None,
    descending: bool | None = None,
    out: Array | None = None,
    threads: SupportsIndex | None = None,
) -> Array:
    """Return `values` with each segment ``offsets[i]:offsets[i + 1]`` sorted.

    The offsets are those of an Arrow list array, or the ``indptr`` of a sparse matrix. They must
    not decrease. Values before the first and after the last stay where they are.

    >>> sortwire.sort_segments([3, 1, 9, 8, 7], [0, 2, 2, 5])
    array([1, 3, 7, 8, 9])
    """
    keys, checked = _arguments(values, offsets)
    return _engine.sort(keys, None, checked, descending, stable, out, threads)


def argsort_segments(
    values: ArrayLike,
    offsets: ArrayLike,
    *,
    descending: bool | None = None,
    out: Array | None = None,
    threads: SupportsIndex | None = None,
) -> NDArray[np.intp]:
    """Return the indices that sort each segment, stably, counted from the start of the segment.

    The segments are those of :func:`sort_segments`. Values outside them get the index 0.

    >>> sortwire.argsort_segments([3, 1, 9, 8, 7], [0, 2, 2, 5])
    array([1, 0, 2, 1, 0])
    """
    keys, checked = _arguments(values, offsets)
    return _engine.argsort(keys, None, checked, None, descending, out, threads)


def _arguments(values: ArrayLike, offsets: ArrayLike) -> tuple[Array, Array]:
    keys, offsets = as_array(values), as_array(offsets)
    if (keys.ndim, offsets.ndim) != (1, 1):
        raise ValueError(
            f"values and offsets must be 1-D, not of shapes {keys.shape} and {offsets.shape}"
        )
    if offsets.dtype.kind not in "iu" and offsets.size:
        raise TypeError(f"offsets must be integers, not {offsets.dtype}")
    dtype = f"{offsets.dtype.kind}{max(offsets.itemsize, 4)}" if offsets.size else "i4"
    return keys, np.require(offsets, dtype, ["C", "A"])
