"""Turns arguments into arrays, and checks the options that several functions share."""

from collections import UserList, deque
from collections.abc import Collection
from itertools import chain
from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.lib.array_utils import normalize_axis_index
from numpy.typing import ArrayLike, NDArray

Array: TypeAlias = NDArray[Any]
Key = TypeVar("Key", bound=np.generic)

_LISTS = (list, tuple, deque, UserList)
_UNMASKED = frozenset((bool, int, float, np.ndarray, *np.sctypeDict.values()))


def as_array(value: ArrayLike) -> Array:
    """``numpy.asarray``, but for what would lose its mask."""
    if type(value) is np.ndarray:
        return value
    array = np.asanyarray(value)
    if _holds_mask(value) if isinstance(value, _LISTS) else _has_mask(value, array):
        raise TypeError(
            "masked arrays are not supported: pass a.filled(np.nan) or a.compressed() instead"
        )
    return np.asarray(array)


def as_line(value: ArrayLike) -> Array:
    """For the functions that return indices, NumPy takes a scalar as a line of one."""
    array = as_array(value)
    return array if array.ndim else array[None]


def is_masked(kind: type) -> bool:
    return issubclass(kind, np.ndarray) and hasattr(kind, "mask")


def _has_mask(value: object, array: Array) -> bool:
    """Wrappers such as pint's and dask's drop the mask on the way to their `array`."""
    return (
        is_masked(type(array))
        or isinstance(getattr(value, "mask", None), np.ndarray)
        or is_masked(type(getattr(value, "_meta", None)))
    )


def _holds_mask(items: Collection[Any]) -> bool:
    if _UNMASKED.issuperset(map(type, items)):
        return False
    others = (
        item for item in items if not isinstance(item, _LISTS) and type(item) not in _UNMASKED
    )
    inner = chain.from_iterable(item for item in items if isinstance(item, _LISTS))
    return any(_has_mask(item, np.asanyarray(item)) for item in others) or _holds_mask([*inner])


def check_axis(axis: Any, keys: Array) -> int | None:
    """The axis, counted from the start."""
    return None if axis is None else normalize_axis_index(axis, keys.ndim)


def is_stable(kind: object, order: object, stable: object, descending: object) -> bool:
    """Checks a sort's older arguments. NumPy reads only the first letter of `kind`."""
    letter = check_kind(kind, order, stable, descending)[:1].lower()
    if letter not in ("q", "h", "m", "s"):
        raise ValueError(f"sort kind must be one of 'quick', 'heap', or 'stable' (got {kind!r})")
    return letter in "ms"


def check_kind(kind: object, order: object, *keywords: object) -> str:
    """For a call that has a `kind` or an `order`."""
    if order is not None:
        raise ValueError("order is for arrays with fields, which are not supported")
    if not isinstance(kind, str):
        raise TypeError(f"kind must be str, not {type(kind).__name__}")
    if any(keyword is not None for keyword in keywords):
        raise ValueError("kind cannot be given together with stable or descending")
    return kind
