"""Races the Python package against NumPy, and prints how many times faster it is."""

import argparse
import statistics
import time
import timeit
import warnings
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
import sortwire
from cases import CASES, KEYS, Array, Call, Case

# Each holds the same keys.
LAYOUTS: dict[str, Callable[[Array], Array]] = {
    "c": lambda keys: keys,
    "fortran": np.asfortranarray,
    "stepped": lambda keys: np.repeat(keys, 2, axis=1)[:, ::2],
    "swapped": lambda keys: keys.astype(keys.dtype.newbyteorder()),
}

# A peer that is so many times slower than the best sits out the later rounds.
HOPELESS = 3


def draw_lengths(case: Case, count: int, rng: np.random.Generator) -> list[int]:
    """One from each of `count` equal strips of the logarithmic scale."""
    low, high = case.lengths
    positions = (np.arange(count) + rng.random(count)) / count
    return [int(low * ((high + 1) / low) ** position) for position in positions]


def draw_keys(case: Case, length: int, dtype: str, rng: np.random.Generator) -> Array:
    shape = (KEYS // length, length) if case.axis else (length, KEYS // length)
    if np.dtype(dtype).kind != "f":
        bounds = np.iinfo(dtype)
        # Across the whole range, NumPy's quantiles overflow.
        return np.asarray(rng.integers(bounds.min // 2, bounds.max // 2, shape, bounds.dtype))
    keys = rng.standard_normal(shape).astype(dtype)
    if case.nans:
        keys[rng.random(shape) < case.nans] = np.nan
    return keys


def race(
    case: Case, length: int, dtype: str, options: argparse.Namespace, rng: np.random.Generator
) -> tuple[float, float]:
    """The median nanoseconds per key of ours, and of the best peer."""
    entry = case.race(length, rng)
    ours: Call = partial(entry.ours, threads=options.threads)
    times: dict[Call, list[float]] = {call: [] for call in (ours, *entry.peers)}
    running = list(times)
    for round in range(options.rounds):
        keys = LAYOUTS[options.layout](draw_keys(case, length, dtype, rng))
        for call in running:
            start = time.perf_counter_ns()
            result = call(keys)
            times[call].append((time.perf_counter_ns() - start) / keys.size)
            del result
        if round == 0 and not entry.agree(keys, ours(keys), entry.peers[0](keys)):
            raise SystemExit(f"the results differ for lines of {length} {dtype}")
        best = min(statistics.median(times[peer]) for peer in entry.peers)
        running = [call for call in running if call is ours or min(times[call]) < HOPELESS * best]
        # Whoever runs first finds more of the keys in the cache, so all take that place in turn.
        running = running[1:] + running[:1]
    return statistics.median(times[ours]), best


def ratios(case: Case, dtype: str, options: argparse.Namespace) -> Iterator[float]:
    rng = np.random.default_rng(options.seed)
    for length in draw_lengths(case, options.lengths, rng):
        ours, peer = race(case, length, dtype, options, rng)
        if options.verbose:
            print(f"  {dtype} {length:8}: {ours:7.3f} ns, peer {peer:7.3f} ns, {peer / ours:6.2f}x")
        yield peer / ours


def one_call(dtype: str, options: argparse.Namespace) -> float:
    """The ratio for a sort of ten keys, with no other argument."""
    rng = np.random.default_rng(options.seed)
    arrays = list(draw_keys(CASES["short-rows"], 10, dtype, rng)[:20_000])

    def seconds(sort: Call) -> float:
        return timeit.timeit("for a in arrays: sort(a)", number=1, globals=locals() | names)

    names = {"arrays": arrays}
    return statistics.median(seconds(np.sort) / seconds(sortwire.sort) for _ in range(51))


def main() -> None:
    names = [*CASES, "one-call"]
    parser = argparse.ArgumentParser("bench/run python", description=__doc__)
    parser.add_argument("cases", nargs="*", metavar="CASE", help=", ".join(names))
    parser.add_argument("-t", "--types", default="float32,float64,int32,int64", help="dtypes")
    parser.add_argument("-n", "--lengths", type=int, default=12, help="lengths drawn for a figure")
    parser.add_argument("-s", "--seed", type=int, default=0)
    parser.add_argument("-v", "--verbose", action="store_true", help="print each length")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--layout", choices=LAYOUTS, default="c")
    options = parser.parse_args()
    if unknown := set(options.cases) - set(names):
        parser.error(f"no such case: {', '.join(sorted(unknown))}")

    warnings.filterwarnings("ignore", "All-NaN slice")
    types = options.types.split(",")
    print(f"NumPy {np.__version__:10}", *(f"{dtype:>8}" for dtype in types))
    for name in options.cases or names:
        figures = [
            statistics.geometric_mean(ratios(CASES[name], dtype, options))
            if name in CASES
            else one_call(dtype, options)
            for dtype in types
        ]
        print(f"{name:16}", *(f"{figure:7.2f}x" for figure in figures), flush=True)


main()
