"""The argument ``out``."""

from typing import Any, Literal

import numpy as np

from ._inputs import Array, is_masked

Casting = Literal["same_kind", "unsafe"]

# Two arrays are taken to overlap unless so many steps show that they do not.
_OVERLAP_WORK = 1000

INDEX = np.dtype(np.intp)


def check(
    out: Array, shape: tuple[int, ...], dtype: np.dtype[Any], casting: Casting | None = None
) -> None:
    """Raises unless a result of this shape and dtype can be put in `out`, by default exactly."""
    if not isinstance(out, np.ndarray) or is_masked(type(out)):
        raise TypeError(f"out must be an array without a mask, not {type(out).__name__}")
    if out.shape != shape:
        raise ValueError(f"out has the shape {out.shape}, and the result has {shape}")
    if not out.flags.writeable:
        raise ValueError("out is read-only")
    if not (np.can_cast(dtype, out.dtype, casting) if casting else is_exact(dtype, out.dtype)):
        raise TypeError(f"out has the dtype {out.dtype}, and the result has {dtype}")


def is_exact(source: np.dtype[Any], dtype: np.dtype[Any]) -> bool:
    """Whether a cast keeps every value.

    NumPy's safe casts also round int64 to float64, and overflow a time into a finer unit.
    """
    if source.kind in "Mm" or dtype.kind not in "fiub":
        return np.can_cast(source, dtype, "equiv")
    rounds = source.kind in "iu" and dtype.kind == "f" and dtype.itemsize <= source.itemsize
    return np.can_cast(source, dtype) and not rounds


def can_fill(out: Array, dtype: np.dtype[Any], *inputs: Array | None) -> bool:
    """Whether the native code can write a result straight to `out`, as it reads `inputs`."""
    return np.can_cast(dtype, out.dtype, "equiv") and not any(
        np.may_share_memory(out, array, _OVERLAP_WORK) for array in inputs if array is not None
    )


def target(
    out: Array | None, shape: tuple[int, ...], dtype: np.dtype[Any], *inputs: Array | None
) -> Array | None:
    """`out`, if the native code can fill it. Given None, that makes a new array."""
    if out is None:
        return None
    check(out, shape, dtype)
    return out if can_fill(out, dtype, *inputs) else None


def target_like(
    out: Array | None, keys: Array, axis: object, offsets: Array | None = None
) -> Array | None:
    """The same for the keys in another order, which may take their place."""
    if out is None:
        return None
    check(out, result_shape(keys, axis), keys.dtype)
    is_safe = out is keys or can_fill(out, keys.dtype, keys) or _place(out) == _place(keys)
    return out if is_safe and (offsets is None or can_fill(out, keys.dtype, offsets)) else None


def result_shape(keys: Array, axis: object) -> tuple[int, ...]:
    return (keys.size,) if axis is None else keys.shape


def deliver(result: Array, out: Array | None) -> Array:
    """What to return, once a target has been filled."""
    if out is None or out is result:
        return result
    np.copyto(np.asarray(out), result, casting="unsafe")
    return out


def store(result: Array, out: Array | None) -> Array:
    """What to return, for a result that was made without a target."""
    if out is not None:
        check(out, result.shape, result.dtype)
    return deliver(result, out)


def _place(array: Array) -> object:
    return array.__array_interface__["data"][0], array.shape, array.strides, array.dtype
