"""The two calls that most functions come down to. An `axis` has been checked and is not negative."""

from . import _sortwire, _wide
from ._inputs import Array
from ._outputs import INDEX, deliver, store, target, target_like


def sort(
    keys: Array,
    axis: int | None,
    offsets: Array | None,
    descending: object,
    stable: object,
    out: Array | None,
    threads: int | None,
) -> Array:
    if keys.dtype.char == _wide.CHAR:
        ranks, keys = _wide.ranks(keys, descending)
        return store(keys[sort(ranks, axis, offsets, False, False, None, threads)], out)
    result = target_like(out, keys, axis, offsets)
    _sortwire.sort(keys, result, axis, offsets, bool(descending), bool(stable), threads)
    return result if out is None else deliver(result, out)


def argsort(
    keys: Array,
    axis: int | None,
    offsets: Array | None,
    places: list[int] | None,
    descending: object,
    out: Array | None,
    threads: int | None,
) -> Array:
    if keys.dtype.char == _wide.CHAR:
        keys, descending = _wide.ranks(keys, descending)[0], False
    result = target(out, (keys.size,) if axis is None else keys.shape, INDEX, keys, offsets)
    _sortwire.argsort(keys, result, axis, offsets, places, bool(descending), threads)
    return result if out is None else deliver(result, out)
