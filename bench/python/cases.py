"""What is raced against what."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal

import bottleneck  # type: ignore[import-untyped]
import numpy as np
import sortwire
from numpy.typing import NDArray

Array = NDArray[Any]
Call = Callable[[Array], Any]

KEYS = 4_000_000


@dataclass(frozen=True)
class Race:
    ours: Callable[..., Any]
    """It also takes `threads`."""
    peers: list[Call]
    """The fastest counts."""
    agree: Callable[[Array, Any, Any], bool]
    """Given the keys, our result and a peer's."""


@dataclass(frozen=True)
class Case:
    lengths: tuple[int, int]
    axis: Literal[0, 1]
    race: Callable[[int, np.random.Generator], Race]
    nans: float = 0
    """The part of float keys that is NaN."""


def equal(_: Array, ours: Array, theirs: Array) -> bool:
    return np.array_equal(ours, theirs, equal_nan=True)


def close(keys: Array, ours: Array, theirs: Array) -> bool:
    """NumPy rounds large integers before they cancel."""
    tolerance = 4 * np.finfo(ours.dtype).eps * np.nanmax(np.abs(keys))
    return np.allclose(ours, theirs, 0, tolerance, equal_nan=True)


def same_keys(keys: Array, ours: Array, theirs: Array) -> bool:
    return equal(keys, np.take_along_axis(keys, ours, 1), np.take_along_axis(keys, theirs, 1))


def twin(name: str, agree: Any = equal, **arguments: Any) -> Callable[..., Race]:
    """The function of that name in both packages."""
    ours, theirs = (partial(getattr(package, name), **arguments) for package in (sortwire, np))
    return lambda *_: Race(ours, [theirs], agree)


def median(name: str) -> Callable[..., Race]:
    ours, *peers = (partial(getattr(each, name), axis=0) for each in (sortwire, np, bottleneck))
    return lambda *_: Race(ours, [*peers], close)


def top_k(length: int, rng: np.random.Generator) -> Race:
    k = int(65 ** rng.random())
    return Race(
        lambda keys, threads: sortwire.top_k(keys, k, threads=threads),
        [lambda keys: np.top_k(keys, k)],
        lambda keys, ours, theirs: equal(keys, ours[0], theirs[0]),
    )


def partition(length: int, rng: np.random.Generator) -> Race:
    kth = int(rng.integers(length))

    def agree(keys: Array, ours: Array, theirs: Array) -> bool:
        return equal(keys, ours[:, kth], theirs[:, kth])

    return twin("partition", agree, kth=kth)()


def argpartition(length: int, rng: np.random.Generator) -> Race:
    kth = int(rng.integers(length))

    def agree(keys: Array, ours: Array, theirs: Array) -> bool:
        return same_keys(keys, ours[:, kth, None], theirs[:, kth, None])

    return twin("argpartition", agree, kth=kth)()


CASES = {
    "short-rows": Case((2, 32), 1, twin("sort")),
    "rows": Case((33, KEYS), 1, twin("sort")),
    "whole": Case((KEYS, KEYS), 1, twin("sort", axis=None)),
    "columns": Case((3, 256), 0, twin("sort", axis=0)),
    "argsort": Case((2, KEYS), 1, twin("argsort", same_keys)),
    "stable-argsort": Case((2, KEYS), 1, twin("argsort", stable=True)),
    "top-k": Case((64, KEYS), 1, top_k),
    "median": Case((5, 200), 0, median("median")),
    "nanmedian": Case((5, 200), 0, median("nanmedian"), nans=0.05),
    "quartiles": Case((5, 200), 0, twin("quantile", close, q=[0.25, 0.5, 0.75], axis=0)),
    "row-medians": Case((2, KEYS), 1, twin("median", close, axis=1)),
    "partition": Case((2, KEYS), 1, partition),
    "argpartition": Case((2, KEYS), 1, argpartition),
}
