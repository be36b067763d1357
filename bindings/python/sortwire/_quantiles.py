"""Medians and quantiles."""

import warnings
from collections.abc import Sequence
from typing import Any, Literal, SupportsIndex, TypeAlias

import numpy as np
from numpy.lib.array_utils import normalize_axis_tuple
from numpy.typing import ArrayLike

from . import _sortwire, _wide
from ._inputs import Array, as_array
from ._outputs import can_fill, check, deliver

Axes: TypeAlias = SupportsIndex | Sequence[SupportsIndex] | None
Method: TypeAlias = Literal[
    "inverted_cdf",
    "averaged_inverted_cdf",
    "closest_observation",
    "interpolated_inverted_cdf",
    "hazen",
    "weibull",
    "linear",
    "median_unbiased",
    "normal_unbiased",
    "lower",
    "higher",
    "midpoint",
    "nearest",
]

_HALF = np.array(0.5)
_FLOAT64 = np.dtype(np.float64)


def median(
    a: ArrayLike,
    axis: Axes = None,
    out: Array | None = None,
    overwrite_input: bool = False,
    keepdims: bool = False,
    *,
    threads: SupportsIndex | None = None,
) -> Any:
    """Return the median along one or more axes, or of everything. A NaN makes it NaN.

    Nothing overflows. `a` is left as it is, even where `overwrite_input` would allow a change. See
    :func:`numpy.median` for the arguments.

    >>> sortwire.median([[10, 7, 4], [3, 2, 1]], axis=0)
    array([6.5, 4.5, 2.5])
    """
    return _median(as_array(a), axis, out, keepdims, False, threads)


def nanmedian(
    a: ArrayLike,
    axis: Axes = None,
    out: Array | None = None,
    overwrite_input: bool = False,
    keepdims: bool = False,
    *,
    threads: SupportsIndex | None = None,
) -> Any:
    """:func:`median` of the values that are not NaN. Where there are none, it warns and gives NaN.

    >>> sortwire.nanmedian([[10, np.nan, 4], [3, 2, 1]], axis=0)
    array([6.5, 2. , 2.5])
    """
    return _median(as_array(a), axis, out, keepdims, True, threads)


def quantile(
    a: ArrayLike,
    q: ArrayLike,
    axis: Axes = None,
    out: Array | None = None,
    overwrite_input: bool = False,
    method: Method = "linear",
    keepdims: bool = False,
    *,
    weights: None = None,
    threads: SupportsIndex | None = None,
) -> Any:
    """Return the quantiles `q` along one or more axes, or of everything. A NaN makes them NaN.

    The result has the axes of `q` first. Every `method` is supported, and `weights` is not. `a` is
    left as it is. See :func:`numpy.quantile` for the arguments.

    >>> sortwire.quantile([40, 10, 30, 20], [0.25, 0.5, 0.75])
    array([17.5, 25. , 32.5])
    """
    return _quantile(as_array(a), q, axis, out, method, keepdims, weights, False, threads)


def nanquantile(
    a: ArrayLike,
    q: ArrayLike,
    axis: Axes = None,
    out: Array | None = None,
    overwrite_input: bool = False,
    method: Method = "linear",
    keepdims: bool = False,
    *,
    weights: None = None,
    threads: SupportsIndex | None = None,
) -> Any:
    """:func:`quantile` of the values that are not NaN. Where there are none, it warns and gives NaN.

    >>> sortwire.nanquantile([40, np.nan, 10, 30, 20], [0.5, 1], method="lower")
    array([20., 40.])
    """
    return _quantile(as_array(a), q, axis, out, method, keepdims, weights, True, threads)


def _median(
    keys: Array,
    axis: Axes,
    out: Array | None,
    keepdims: bool,
    skip_nan: bool,
    threads: SupportsIndex | None,
) -> Any:
    if keys.dtype.kind == "M":
        raise TypeError("as in NumPy, datetime64 has no median: use quantile(a, 0.5)")
    if _is_left_to_numpy(keys, threads):
        function: Any = np.nanmedian if skip_nan else np.median
        return function(keys, axis, out, keepdims=keepdims)
    dtype = _interpolated(keys.dtype)
    return _reduce(keys, _HALF, None, dtype, axis, out, keepdims, skip_nan, threads)


def _quantile(
    keys: Array,
    q: ArrayLike,
    axis: Axes,
    out: Array | None,
    method: str,
    keepdims: bool,
    weights: object,
    skip_nan: bool,
    threads: SupportsIndex | None,
) -> Any:
    wanted = as_array(q)
    if wanted.dtype.kind not in "fiub":
        raise TypeError(f"q must be real, not {wanted.dtype}")
    if wanted.ndim > 2:
        raise ValueError("q must have at most two dimensions")
    if not all(0 <= each <= 1 for each in wanted.ravel().tolist()):
        raise ValueError("Quantiles must be in the range [0, 1]")
    if weights is not None:
        raise NotImplementedError("weights are not supported: use numpy.quantile")
    if method not in _sortwire.PICKS_KEYS:
        names = ", ".join(map(repr, _sortwire.PICKS_KEYS))
        raise ValueError(f"{method!r} is not a valid method. Use one of: {names}")
    if _is_left_to_numpy(keys, threads) or wanted.dtype.char in "eg":
        function: Any = np.nanquantile if skip_nan else np.quantile
        return function(keys, q, axis, out, method=method, keepdims=keepdims)

    if _sortwire.PICKS_KEYS[method] or (method == "linear" and wanted.dtype.kind != "f"):
        dtype = keys.dtype
    elif keys.dtype.kind == "b":
        raise TypeError("as in NumPy, booleans cannot be interpolated: use method='lower'")
    elif type(q) in (int, float) or keys.dtype.kind in "Mm":
        dtype = _interpolated(keys.dtype)
    else:
        dtype = np.result_type(keys.dtype, wanted.dtype if wanted.dtype.kind == "f" else _FLOAT64)
    return _reduce(keys, wanted, method, dtype, axis, out, keepdims, skip_nan, threads)


def _is_left_to_numpy(keys: Array, threads: SupportsIndex | None) -> bool:
    """For no keys, its functions each have their own mix of results, warnings and errors."""
    is_wide = _wide.is_wide(keys)
    _sortwire.check(None if is_wide else keys, threads)
    return is_wide or not keys.size


def _interpolated(dtype: np.dtype[Any]) -> np.dtype[Any]:
    return _FLOAT64 if dtype.kind in "iub" else dtype.newbyteorder("=")


def _reduce(
    keys: Array,
    q: Array,
    method: str | None,
    dtype: np.dtype[Any],
    axis: Any,
    out: Array | None,
    keepdims: bool,
    skip_nan: bool,
    threads: SupportsIndex | None,
) -> Any:
    """No `method` stands for the median."""
    axes = tuple(range(keys.ndim)) if axis is None else normalize_axis_tuple(axis, keys.ndim)
    shape = q.shape + tuple(n for i, n in enumerate(keys.shape) if i not in axes)
    keepdims = _sortwire.is_set(keepdims)
    kept = tuple(q.ndim + i for i in axes) if keepdims else ()
    if out is not None:
        full = q.shape + tuple(1 if i in axes else n for i, n in enumerate(keys.shape))
        casting: Any = "same_kind" if method and not skip_nan else "unsafe"
        check(out, full if keepdims else shape, dtype, casting)
        squeezed = np.asarray(out).squeeze(kept)
        if dtype.kind == "f" and out.dtype.char in "fd" and out.itemsize > dtype.itemsize:
            dtype = out.dtype
    if out is not None and can_fill(out, dtype, keys):
        result = squeezed
    else:
        result = np.empty(shape, dtype, "F" if keys.flags.fnc and not q.ndim else "C")
    quantiles = q.ravel().tolist(), q.dtype.char == "f"
    _sortwire.quantiles(keys, result, axes, quantiles, method, skip_nan, threads)
    if skip_nan and result.size and keys.dtype.kind in "fMm" and np.isnan(result.min()):
        warnings.warn("All-NaN slice encountered", RuntimeWarning, stacklevel=4)
    if out is not None:
        deliver(result, squeezed)
        return out
    return np.expand_dims(result, kept) if keepdims else result[()]
