"""One way to call each function on 1-D keys, for the tests of what they all have in common."""

import numpy as np
import pytest
import sortwire

from arrays import tame_keys
from compare import assert_identical


def _offsets(a):
    return [0, len(a) // 8, len(a)]


CALLS = {
    "sort": sortwire.sort,
    "stable_sort": lambda a, **options: sortwire.sort(a, stable=True, **options),
    "oblivious_sort": sortwire.oblivious_sort,
    "argsort": sortwire.argsort,
    "top_k": lambda a, **options: sortwire.top_k(a, 3, **options),
    "partition": lambda a, **options: sortwire.partition(a, 2, **options),
    "argpartition": lambda a, **options: sortwire.argpartition(a, 2, **options),
    "median": sortwire.median,
    "nanmedian": sortwire.nanmedian,
    "quantile": lambda a, **options: sortwire.quantile(a, [0.2, 0.5], **options),
    "nanquantile": lambda a, **options: sortwire.nanquantile(a, [0.2, 0.5], **options),
    "sort_segments": lambda a, **options: sortwire.sort_segments(a, _offsets(a), **options),
    "argsort_segments": lambda a, **options: sortwire.argsort_segments(a, _offsets(a), **options),
    "merge": lambda a, **options: sortwire.merge(a, a, **options),
}
ONLY_1D = ["sort_segments", "argsort_segments", "merge"]
WITH_AXIS = [name for name in CALLS if name not in ONLY_1D]
REDUCTIONS = ["median", "nanmedian", "quantile", "nanquantile"]
# Their results can take the place of their keys.
REORDERINGS = ["sort", "stable_sort", "oblivious_sort", "partition", "sort_segments"]

every_call = pytest.mark.parametrize("name", CALLS)


def keys_for(name, shape, dtype="f4"):
    """Keys that the call takes without a warning."""
    a = tame_keys(dtype, shape, missing=0)
    if name == "stable_sort" and a.dtype.kind == "f":
        # Without ties that differ, it would be an ordinary sort.
        a.flat[::7] = np.copysign(0, a.flat[::7])
    return np.sort(a, stable=True) if name == "merge" else a


def parts(result):
    """The arrays of a result or of an `out`. Only `top_k` has two."""
    return [np.asarray(part) for part in (result if isinstance(result, tuple) else [result])]


def out_for(result, layout=np.copy):
    """An `out` for such a result, full of ones."""
    arrays = [layout(np.ones_like(part)) for part in parts(result)]
    return tuple(arrays) if isinstance(result, tuple) else arrays[0]


def assert_same_result(name, actual, expected):
    """A partition may have any order on either side of its place."""
    for ours, theirs in zip(parts(actual), parts(expected), strict=True):
        if name.endswith("partition"):
            assert_identical(ours[..., 2], theirs[..., 2])
            assert_identical(np.sort(ours[..., :2]), np.sort(theirs[..., :2]))
            assert_identical(np.sort(ours[..., 3:]), np.sort(theirs[..., 3:]))
        else:
            assert_identical(ours, theirs)
