from collections.abc import Sequence
from typing import Any

from numpy.typing import NDArray

__all__ = [
    "PICKS_KEYS",
    "__version__",
    "argsort",
    "merge",
    "oblivious_sort",
    "partition",
    "quantiles",
    "sort",
    "top_k",
]

__version__: str
PICKS_KEYS: dict[str, bool]

def sort(
    keys: NDArray[Any],
    out: NDArray[Any],
    axis: int | None,
    offsets: NDArray[Any] | None,
    descending: bool,
    stable: bool,
    threads: int | None,
) -> None: ...
def partition(
    keys: NDArray[Any],
    out: NDArray[Any],
    axis: int | None,
    places: Sequence[int],
    descending: bool,
    threads: int | None,
) -> None: ...
def argsort(
    keys: NDArray[Any],
    out: NDArray[Any],
    axis: int | None,
    offsets: NDArray[Any] | None,
    places: Sequence[int] | None,
    descending: bool,
    threads: int | None,
) -> None: ...
def top_k(
    keys: NDArray[Any],
    values: NDArray[Any],
    indices: NDArray[Any],
    axis: int | None,
    descending: bool,
    threads: int | None,
) -> None: ...
def merge(
    a: NDArray[Any], b: NDArray[Any], out: NDArray[Any], descending: bool, threads: int | None
) -> None: ...
def oblivious_sort(
    keys: NDArray[Any], out: NDArray[Any], axis: int | None, descending: bool, threads: int | None
) -> None: ...
def quantiles(
    keys: NDArray[Any],
    out: NDArray[Any],
    axes: Sequence[int],
    quantiles: Sequence[float],
    method: str | None,
    skip_nan: bool,
    threads: int | None,
) -> None: ...
