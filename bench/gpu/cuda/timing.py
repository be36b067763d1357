"""Checks contenders, and then times them in turns with CUDA's events."""

import statistics
import sys
from collections.abc import Callable
from dataclasses import dataclass

import torch
from checking import draw, is_right
from contenders import Contender, Sortwire

ROUNDS = 11


@dataclass(frozen=True)
class Outcome:
    # The median. Of the faulty, only a wrong peer has one.
    micros: float | None
    fault: str | None

    def __str__(self) -> str:
        if self.micros is None:
            return str(self.fault)
        return f"{self.micros:.1f}" + (f" ({self.fault})" if self.fault else "")


class Stopwatch:
    def __init__(self, keys: int) -> None:
        self.ballast = torch.rand(2 * keys)

    def micros(self, work: Callable[[], object]) -> float:
        start, end = (torch.cuda.Event(enable_timing=True) for _ in range(2))
        # Reading the ballast drives the input out of the cache, and leaves nothing there to write
        # back. It also keeps the device busy while the host queues the work.
        self.ballast.sum()
        start.record()
        work()
        end.record()
        end.synchronize()
        return 1e3 * float(start.elapsed_time(end))

    def memory_rates(self, keys: int) -> tuple[float, float]:
        """The bytes that a copy reads and writes in a microsecond, and those that a sum reads."""
        source, target = torch.rand(keys), torch.empty(keys)
        copy = statistics.median(self.micros(lambda: target.copy_(source)) for _ in range(ROUNDS))
        read = statistics.median(self.micros(source.sum) for _ in range(ROUNDS))
        return 8 * keys / copy, 4 * keys / read

    def race(self, contenders: list[Contender]) -> list[Outcome]:
        faults = {it: find_fault(it) for it in contenders}
        times: dict[Contender, list[float]] = {
            it: []
            for it, fault in faults.items()
            if not fault or (fault == "WRONG" and not isinstance(it, Sortwire))
        }
        running = list(times)
        for seed in range(1, ROUNDS + 1):
            for contender in running:
                contender.load(*draw(contender.case, seed))
                times[contender].append(self.micros(contender.run))
            running = running[1:] + running[:1]
        medians = {it: statistics.median(times[it]) for it in times}
        return [Outcome(medians.get(it), faults[it]) for it in contenders]


def find_fault(contender: Contender) -> str | None:
    """This is the warm-up too."""
    try:
        return None if all(is_right(contender, ties=it) for it in (True, False)) else "WRONG"
    except RuntimeError as error:
        print(f"{type(contender).__name__}, {contender.case}: {error}", file=sys.stderr)
        return "FAILED"
