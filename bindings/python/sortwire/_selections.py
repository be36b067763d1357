"""The functions that put only some keys in their places."""

import operator
from typing import Any, Literal, SupportsIndex, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _engine, _sortwire, _wide
from ._inputs import Array, Key, as_array, as_keys, check_axis, check_kind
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
    threads: int | None = ...,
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
    threads: int | None = ...,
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
    threads: int | None = None,
) -> tuple[Array, NDArray[np.intp]]:
    """Return the `k` largest or smallest values along `axis`, and their indices.

    Ties go to the lower index, and a NaN is taken only when the numbers have run out. The best
    comes first, even where ``sorted=False`` would allow any order. `out` is a pair of arrays. See
    :func:`numpy.top_k` for the other arguments.

    >>> sortwire.top_k([1, 9, 9, 9, 4], 2)
    (array([9, 9]), array([1, 2]))
    """
    keys, count = as_keys(a), operator.index(k)
    if count < 0:
        raise ValueError(f"k must not be negative, and is {count}")
    if mode not in ("largest", "smallest"):
        raise ValueError(f"mode must be 'largest' or 'smallest', not {mode!r}")
    along = check_axis(axis, keys)
    shape = [keys.size] if along is None else list(keys.shape)
    if count > shape[along or 0] and keys.size:
        raise ValueError(f"k is {count}, but the axis has only {shape[along or 0]} values")
    shape[along or 0] = min(count, shape[along or 0])

    if out is not None and not (isinstance(out, tuple) and len(out) == 2):
        raise TypeError("out must be a tuple of two arrays, for the values and the indices")
    for_values, for_indices = out or (None, None)
    indices = target(for_indices, tuple(shape), INDEX, keys)
    values = target(for_values, tuple(shape), keys.dtype, keys)
    if out is not None and np.shares_memory(*out):
        raise ValueError("the two arrays of out overlap")
    if keys.dtype.char == _wide.CHAR:
        ranks, keys = _wide.ranks(keys, mode == "largest")
        best, indices = top_k(ranks, count, axis=along, mode="smallest", threads=threads)
        values = keys[best]
    else:
        _sortwire.top_k(keys, values, indices, along, mode == "largest", threads)
    return deliver(values, for_values), deliver(indices, for_indices)


def partition(
    a: ArrayLike,
    kth: ArrayLike,
    axis: SupportsIndex | None = -1,
    kind: Literal["introselect"] | None = None,
    order: None = None,
    descending: bool | None = None,
    *,
    out: Array | None = None,
    threads: int | None = None,
) -> Array:
    """Return `a` with the places `kth` along `axis` as a sort would leave them.

    What sorts before such a place is in front of it, in any order, and the rest is behind. See
    :func:`numpy.partition` for the arguments.

    >>> sortwire.partition([50, 10, 40, 20, 30], 1)[:2]
    array([10, 20])
    """
    keys = as_keys(a)
    along, places = _places(keys, kth, axis, kind, order, descending)
    if keys.dtype.char == _wide.CHAR:
        return _engine.sort(keys, along, None, descending, False, out, threads)
    result = target_like(out, keys, along)
    _sortwire.partition(keys, result, along, places, bool(descending), threads)
    return deliver(result, out)


def argpartition(
    a: ArrayLike,
    kth: ArrayLike,
    axis: SupportsIndex | None = -1,
    kind: Literal["introselect"] | None = None,
    order: None = None,
    descending: bool | None = None,
    *,
    out: Array | None = None,
    threads: int | None = None,
) -> NDArray[np.intp]:
    """Return the indices that :func:`partition` `a`.

    Ties are divided as a stable sort divides them. See :func:`numpy.argpartition` for the
    arguments.

    >>> int(sortwire.argpartition([50, 10, 40, 20, 30], 1)[1])
    3
    """
    keys = as_keys(a)
    keys = keys if keys.ndim else keys[None]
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
    wanted = as_array(kth)
    if wanted.ndim > 1 or wanted.dtype.kind == "b":
        raise ValueError("kth must be an integer or a 1-D list of them, and no boolean")
    if wanted.dtype.kind not in "iu":
        raise TypeError(f"kth must be of an integer type, not {wanted.dtype}")
    length = keys.size if along is None else keys.shape[along]
    places: list[int] = wanted.ravel().tolist() if keys.size else []
    for place in places:
        if not -length <= place < length:
            raise ValueError(f"kth(={place}) out of bounds ({length})")
    return along, [place % length for place in places]
