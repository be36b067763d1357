from collections.abc import Sequence
from typing import SupportsIndex

from ._inputs import Array

__all__ = [
    "PICKS_KEYS",
    "__version__",
    "argsort",
    "check",
    "is_set",
    "merge",
    "oblivious_sort",
    "partition",
    "quantiles",
    "sort",
    "top_k",
]

__version__: str
PICKS_KEYS: dict[str, bool]

def check(keys: Array | None, threads: SupportsIndex | None) -> None: ...
def is_set(flag: object) -> bool: ...
def sort(
    keys: Array,
    out: Array | None,
    axis: SupportsIndex | None,
    offsets: Array | None,
    descending: object,
    stable: object,
    threads: SupportsIndex | None,
) -> Array: ...
def partition(
    keys: Array,
    out: Array | None,
    axis: SupportsIndex | None,
    places: Sequence[int],
    descending: object,
    threads: SupportsIndex | None,
) -> Array: ...
def argsort(
    keys: Array,
    out: Array | None,
    axis: SupportsIndex | None,
    offsets: Array | None,
    places: Sequence[int] | None,
    descending: object,
    threads: SupportsIndex | None,
) -> Array: ...
def top_k(
    keys: Array,
    out: tuple[Array | None, Array | None],
    axis: SupportsIndex | None,
    shape: Sequence[int],
    descending: object,
    threads: SupportsIndex | None,
) -> tuple[Array, Array]: ...
def merge(
    a: Array, b: Array, out: Array | None, descending: object, threads: SupportsIndex | None
) -> Array: ...
def oblivious_sort(
    keys: Array,
    out: Array | None,
    axis: SupportsIndex | None,
    descending: object,
    threads: SupportsIndex | None,
) -> Array: ...
def quantiles(
    keys: Array,
    out: Array,
    axes: Sequence[int],
    quantiles: tuple[Sequence[float], bool],
    method: str | None,
    skip_nan: bool,
    threads: SupportsIndex | None,
) -> None: ...
