"""The two calls that most functions come down to."""

from typing import SupportsIndex

from . import _sortwire, _wide
from ._inputs import Array
from ._outputs import INDEX, deliver, result_shape, store, target, target_like


def sort(
    keys: Array,
    axis: SupportsIndex | None,
    offsets: Array | None,
    descending: object,
    stable: object,
    out: Array | None,
    threads: SupportsIndex | None,
) -> Array:
    if _wide.is_wide(keys):
        ranks, keys = _wide.ranks(keys, descending, stable)
        return store(keys[sort(ranks, axis, offsets, False, False, None, threads)], out)
    to = target_like(out, keys, axis, offsets)
    return deliver(_sortwire.sort(keys, to, axis, offsets, descending, stable, threads), out)


def argsort(
    keys: Array,
    axis: SupportsIndex | None,
    offsets: Array | None,
    places: list[int] | None,
    descending: object,
    out: Array | None,
    threads: SupportsIndex | None,
) -> Array:
    if _wide.is_wide(keys):
        keys, descending = _wide.ranks(keys, descending)[0], False
    to = target(out, result_shape(keys, axis), INDEX, keys, offsets)
    return deliver(_sortwire.argsort(keys, to, axis, offsets, places, descending, threads), out)
