"""The functions that put only some keys in their places."""

import operator
from typing import Any, Literal, SupportsIndex, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _engine, _sortwire, _wide
from ._inputs import Array, Key, as_array, as_line, check_axis, check_kind
from ._outputs import INDEX, deliver, target, target_like

Mode = Literal["largest", "smallest"]


@overload
def top_k(
    a: NDArray[Key],
    k: SupportsIndex,
    /,
    *,
    axis: SupportsIndex | None = ...,
    mode: Mode = ...,
    sorted: bool = ...,
    out: None = ...,
    threads: SupportsIndex | None = ...,
) -> tuple[NDArray[Key], NDArray[np.intp]]: ...
@overload
def top_k(
    a: ArrayLike,
    k: SupportsIndex,
    /,
    *,
    axis: SupportsIndex | None = ...,
    mode: Mode = ...,
    sorted: bool = ...,
    out: tuple[NDArray[Any], NDArray[Any]] | None = ...,
    threads: SupportsIndex | None = ...,
) -> tuple[NDArray[Any], NDArray[np.intp]]: ...
def top_k(
    a: ArrayLike,
    k: SupportsIndex,
    /,
    *,
    axis: SupportsIndex | None = -1,
    mode: Mode = "largest",
    sorted: bool = True,
    out: tuple[Array, Array] | None = None,
    threads: SupportsIndex | None = None,
) -> tuple[Array, NDArray[np.intp]]:
    """Return the `k` largest or smallest values along `axis`, and their indices.

    Ties go to the lower index, and a NaN is taken only when the numbers have run out. The best
    comes first, even where ``sorted=False`` would allow any order. `out` is a pair of arrays. See
    :func:`numpy.top_k` for the other arguments.

    >>> sortwire.top_k([1, 9, 9, 9, 4], 2)
    (array([9, 9]), array([1, 2]))
    """
    keys, count = as_array(a), operator.index(k)
    if count < 0:
        raise ValueError(f"k must not be negative, and is {count}")
    if mode not in ("largest", "smallest"):
        raise ValueError(f"mode must be 'largest' or 'smallest', not {mode!r}")
    along = check_axis(axis, keys)
    length = keys.size if along is None else keys.shape[along]
    if count > length and keys.size:
        raise ValueError(f"k is {count}, but the axis has only {length} values")
    count = min(count, length)
    shape = (count,) if along is None else (*keys.shape[:along], count, *keys.shape[along + 1 :])
    to = (None, None) if out is None else _targets(out, shape, keys)
    if _wide.is_wide(keys):
        ranks, keys = _wide.ranks(keys, mode == "largest")
        best, indices = top_k(ranks, count, axis=along, mode="smallest", threads=threads)
        values = keys[best]
    else:
        values, indices = _sortwire.top_k(keys, to, along, shape, mode == "largest", threads)
    return (values, indices) if out is None else (deliver(values, out[0]), deliver(indices, out[1]))


def _targets(
    out: tuple[Array, Array], shape: tuple[int, ...], keys: Array
) -> tuple[Array | None, Array | None]:
    if not (isinstance(out, tuple) and len(out) == 2):
        raise TypeError("out must be a tuple of two arrays, for the values and the indices")
    targets = target(out[0], shape, keys.dtype, keys), target(out[1], shape, INDEX, keys)
    if np.shares_memory(*out):
        raise ValueError("the two arrays of out overlap")
    return targets


@overload
def partition(
    a: NDArray[Key],
    kth: ArrayLike,
    axis: SupportsIndex | None = ...,
    kind: Literal["introselect"] | None = ...,
    order: None = ...,
    descending: bool | None = ...,
    *,
    out: None = ...,
    threads: SupportsIndex | None = ...,
) -> NDArray[Key]: ...
@overload
def partition(
    a: ArrayLike,
    kth: ArrayLike,
    axis: SupportsIndex | None = ...,
    kind: Literal["introselect"] | None = ...,
    order: None = ...,
    descending: bool | None = ...,
    *,
    out: Array | None = ...,
    threads: SupportsIndex | None = ...,
) -> Array: ...
def partition(
    a: ArrayLike,
    kth: ArrayLike,
    axis: SupportsIndex | None = -1,
    kind: Literal["introselect"] | None = None,
    order: None = None,
    descending: bool | None = None,
    *,
    out: Array | None = None,
    threads: SupportsIndex | None = None,
) -> Array:
    """Return `a` with the places `kth` along `axis` as a sort would leave them.

    What sorts before such a place is in front of it, in any order, and the rest is behind. See
    :func:`numpy.partition` for the arguments.

    >>> sortwire.partition([50, 10, 40, 20, 30], 1)[:2]
    array([10, 20])
    """
    keys = as_array(a)
    along, places = _places(keys, kth, axis, kind, order, descending)
    if _wide.is_wide(keys):
        return _engine.sort(keys, along, None, descending, False, out, threads)
    to = target_like(out, keys, along)
    return deliver(_sortwire.partition(keys, to, along, places, descending, threads), out)


def argpartition(
    a: ArrayLike,
    kth: ArrayLike,
    axis: SupportsIndex | None = -1,
    kind: Literal["introselect"] | None = None,
    order: None = None,
    descending: bool | None = None,
    *,
    out: Array | None = None,
    threads: SupportsIndex | None = None,
) -> NDArray[np.intp]:
    """Return the indices that :func:`partition` `a`.

    Ties are divided as a stable sort divides them. See :func:`numpy.argpartition` for the
    arguments.

    >>> int(sortwire.argpartition([50, 10, 40, 20, 30], 1)[1])
    3
    """
    keys = as_line(a)
    along, places = _places(keys, kth, axis, kind, order, descending)
    return _engine.argsort(keys, along, None, places, descending, out, threads)


def _places(
    keys: Array,
    kth: ArrayLike,
    axis: SupportsIndex | None,
    kind: object,
    order: object,
    descending: object,
) -> tuple[int | None, list[int]]:
    """Checks a partition's arguments. Returns the axis and the places, counted from the start."""
    along = check_axis(axis, keys)
    is_named = kind is not None or order is not None
    if is_named and check_kind(kind, order, descending) != "introselect":
        raise ValueError(f"select kind must be 'introselect' (got {kind!r})")
    places = [kth] if type(kth) is int and kth.bit_length() < 64 else _integers(as_array(kth))
    length = keys.size if along is None else keys.shape[along]
    for place in places if keys.size else ():
        if not -length <= place < length:
            raise ValueError(f"kth(={place}) out of bounds ({length})")
    return along, [place % length for place in places if keys.size]


def _integers(kth: Array) -> list[int]:
    if kth.ndim > 1 or kth.dtype.kind == "b":
        raise ValueError("kth must be an integer or a 1-D list of them, and no boolean")
    if kth.dtype.kind not in "iu":
        raise TypeError(f"kth must be of an integer type, not {kth.dtype}")
    return list(kth.ravel().tolist())
