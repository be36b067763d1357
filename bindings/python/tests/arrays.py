"""Seeded keys of every dtype, and the ways in which they can lie in memory."""

import numpy as np
import pytest

INTEGERS = ["i1", "i2", "i4", "i8", "u1", "u2", "u4", "u8"]
FLOATS = ["f2", "f4", "f8"]
TIMES = ["M8[s]", "m8[ns]"]
NATIVE = ["bool", *INTEGERS, *FLOATS, "longdouble", *TIMES]
SWAPPED = [np.dtype(name).newbyteorder().str for name in NATIVE if np.dtype(name).itemsize > 1]
DTYPES = NATIVE + SWAPPED


def is_wide(dtype):
    return np.dtype(dtype).type is np.longdouble


def keys(dtype, shape, seed=0):
    """Keys from the dtype's whole range. A third are extreme or special, which also makes ties."""
    dtype, random = np.dtype(dtype), np.random.default_rng(seed)
    native = dtype.newbyteorder("=")
    if dtype.kind == "b":
        return np.asarray(random.random(shape) < 0.5)
    if dtype.kind == "f":
        info = np.finfo(native)
        # Dividing last fills the bits that only longdouble has.
        common = np.asarray(random.normal(0, 100, shape)).astype(native) / 3
        sizes = np.array([0, info.smallest_subnormal, 1, info.max, np.inf, np.nan], native)
        special = np.concatenate([sizes, -sizes])
    else:
        info = np.iinfo(native if dtype.kind in "iu" else np.int64)
        common = random.integers(info.min, info.max, shape, info.dtype, endpoint=True)
        # A time's lowest value is NaT.
        special = np.array([info.min, info.min + 1, 0, 1, info.max - 1, info.max], info.dtype)
    mixed = np.where(random.random(shape) < 1 / 3, random.choice(special, shape), common)
    return mixed.view(native).astype(dtype)


def tame_keys(dtype, shape, seed=0, missing=0.05):
    """Keys between which NumPy interpolates without overflow. A share of them are NaN or NaT."""
    dtype, random = np.dtype(dtype), np.random.default_rng(seed)
    if dtype.kind == "b":
        return keys(dtype, shape, seed)
    if dtype.kind == "f":
        values = random.normal(0, 100, shape)
    else:
        limit = min(2 ** (8 * dtype.itemsize - 2), 2**48)
        values = random.integers(0 if dtype.kind == "u" else -limit, limit, shape)
    values = np.asarray(values).astype(dtype.newbyteorder("="))
    if dtype.kind in "fMm":
        values[random.random(shape) < missing] = "nan" if dtype.kind == "f" else "NaT"
    return values.astype(dtype)


def _filled(view, values):
    view[...] = values
    return view


def transposed(a):
    """With three axes, this is neither C's order nor Fortran's."""
    order = np.roll(np.arange(a.ndim), 1)
    return a.transpose(order).copy().transpose(np.argsort(order))


def sliced(a):
    whole = np.zeros([2 * n + 1 for n in a.shape], a.dtype)
    return _filled(whole[(..., *[slice(1, None, 2)] * a.ndim)], a)


def cropped(a):
    """Contiguous rows with gaps between them."""
    whole = np.zeros([n + 2 for n in a.shape], a.dtype)
    return _filled(whole[(..., *[slice(1, -1)] * a.ndim)], a)


def backward(a):
    return _filled(np.empty(a.shape, a.dtype)[(..., *[slice(None, None, -1)] * a.ndim)], a)


def misaligned(a):
    return _filled(np.ndarray(a.shape, a.dtype, np.zeros(a.nbytes + 1, np.uint8), offset=1), a)


def field(a):
    """Strides that are no multiple of a key's size."""
    return _filled(np.zeros(a.shape, [("tag", "u1"), ("key", a.dtype), ("rest", "u2")])["key"], a)


def read_only(a):
    a = a.copy()
    a.flags.writeable = False
    return a


def broadcast(a):
    """The one layout that changes the keys: it repeats the first along the first axis."""
    return np.broadcast_to(a[:1] if a.ndim else a, a.shape)


WRITABLE_LAYOUTS = {
    "C": lambda a: a.copy("C"),
    "Fortran": lambda a: a.copy("F"),
    **{each.__name__: each for each in (transposed, sliced, cropped, backward, misaligned, field)},
}
LAYOUTS = {**WRITABLE_LAYOUTS, "read_only": read_only, "broadcast": broadcast}

every_dtype = pytest.mark.parametrize("dtype", DTYPES)
every_layout = pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
every_writable_layout = pytest.mark.parametrize(
    "layout", WRITABLE_LAYOUTS.values(), ids=WRITABLE_LAYOUTS
)
both_directions = pytest.mark.parametrize("descending", [False, True], ids=["up", "down"])

# Shapes and axes for a test that runs on every dtype in every layout.
LINES = [((37,), -1), ((19, 5), 0), ((19, 5), 1), ((3, 18, 4), -2), ((3, 6, 4), None)]
EMPTY_SHAPES = [(0,), (0, 3), (3, 0), (2, 0, 3)]


def line_length(a, axis):
    return a.size if axis is None else a.shape[axis]
