"""Turns arguments into arrays, and checks the options that several functions share."""

from typing import Any, Literal, TypeAlias, TypeVar

import numpy as np
from numpy.lib.array_utils import normalize_axis_index
from numpy.typing import ArrayLike, NDArray

Array: TypeAlias = NDArray[Any]
Key = TypeVar("Key", bound=np.generic)
SortKind: TypeAlias = Literal["quicksort", "mergesort", "heapsort", "stable"]


def as_array(value: ArrayLike) -> Array:
    """``numpy.asarray``, but for what would lose its mask."""
    if type(value) is np.ndarray:
        return value
    array = np.asanyarray(value)
    if is_masked(type(array)) or (isinstance(value, list | tuple) and _holds_masked(value)):
        raise TypeError(
            "masked arrays are not supported: pass a.filled(np.nan) or a.compressed() instead"
        )
    return np.asarray(array)


def as_keys(value: ArrayLike) -> Array:
    """An array of a dtype that can be sorted."""
    keys = value if type(value) is np.ndarray else as_array(value)
    if keys.dtype.kind not in "fiubMm":
        raise TypeError(
            f"dtype {keys.dtype} is not supported: sortwire takes booleans, integers, floats, "
            "datetime64 and timedelta64"
        )
    return keys


def is_masked(kind: type) -> bool:
    return issubclass(kind, np.ndarray) and hasattr(kind, "mask")


def _holds_masked(items: list[Any] | tuple[Any, ...]) -> bool:
    kinds = set(map(type, items))
    return any(map(is_masked, kinds)) or (
        any(issubclass(kind, list | tuple) for kind in kinds)
        and any(_holds_masked(item) for item in items if isinstance(item, list | tuple))
    )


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
