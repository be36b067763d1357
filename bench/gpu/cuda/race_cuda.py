"""Races the printed CUDA kernels against CUB and PyTorch, and prints each aim by its figure.

usage: race_cuda.py PATTERN
"""

import sys
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import torch
from contenders import Contender, Cub, Library, Sortwire, TorchSort, TorchTopK, TorchUnstableSort
from listing import Case, read_cases
from markdown_table import heading, row
from oracle import examine
from timing import Outcome, Stopwatch

# The aims on an H100.
COPY_SHARE, COPY_SHARE_WIDTH = 80, 128
GKEYS = {256: 250, 1024: 170, 4096: 100}
LEAD, LEAD_WIDTH = 2, 256
READ_SHARE = 50
GROWTH = 1.35

# A device with less memory gets a quarter of the rows.
ROOMY_BYTES = 30 << 30


def fastest(*outcomes: Outcome) -> Outcome:
    """It bears the faults of all, and has no time if one of them has none."""
    times = [it.micros for it in outcomes if it.micros is not None]
    faults = ", ".join(sorted({it.fault for it in outcomes if it.fault}))
    return Outcome(min(times) if len(times) == len(outcomes) else None, faults or None)


def ratio(above: float | None, below: Outcome) -> float | None:
    return None if above is None or below.micros is None else above / below.micros


def figure(value: float | None, unit: str, aim: float | None = None, *, most: bool = False) -> str:
    goal = f"aim {'at most ' if most else ''}{aim}{unit}"
    if value is None:
        return "" if aim is None else f"({goal}: not measured)"
    text = f"{value:.2f}x" if unit == "x" else f"{value:.1f}{unit}"
    if aim is None:
        return text
    is_met = value <= aim if most else value >= aim
    return f"{text} ({goal}: {'met' if is_met else 'missed'})"


class Report:
    def __init__(self, library: Library, keys: int, pattern: str) -> None:
        self.library = library
        self.pattern = pattern
        self.stopwatch = Stopwatch(keys)
        self.copy_rate, self.read_rate = self.stopwatch.memory_rates(keys)
        self.matches = 0
        self.faults = 0

    def table(
        self, title: str, cases: list[Case], *columns: str, label: Callable[[Case], str] = str
    ) -> list[Case]:
        """The cases that match the pattern. If there are any, it prints their heading."""
        cases = [case for case in cases if self.pattern in f"{title}: {label(case)}"]
        self.matches += len(cases)
        if cases:
            heading(title, "Case", *columns)
        return cases

    def race(self, *entries: tuple[type[Contender], Case]) -> list[Outcome]:
        outcomes = self.stopwatch.race([kind(self.library, case) for kind, case in entries])
        for (kind, _), outcome in zip(entries, outcomes, strict=True):
            self.faults += kind is Sortwire and outcome.fault is not None
        return outcomes

    def checks(self, cases: list[Case]) -> None:
        for case in self.table("Checks", cases, "sortwire", label=lambda case: case.job):
            fault = examine(Sortwire(self.library, case))
            self.faults += bool(fault)
            row(case.job, fault or "right")

    def sorts(self, case: Case) -> tuple[Outcome, list[object]]:
        """sortwire's outcome, and the cells that compare it with the peers'."""
        kinds: list[type[Contender]] = [Sortwire, Cub, TorchSort]
        kinds += [TorchUnstableSort] if case.operation == "sort" else []
        ours, cub, *torches = self.race(*((kind, case) for kind in kinds))
        aim = LEAD if case.width <= LEAD_WIDTH else None
        lead = figure(ratio(fastest(cub, *torches).micros, ours), "x", aim)
        return ours, [case, ours, cub, fastest(*torches), lead]

    def rows(self, cases: list[Case]) -> None:
        columns = ("sortwire", "cub::DeviceSegmentedSort", "torch.sort", "Lead on the faster peer")
        for case in self.table("Rows of u32", cases, *columns, "Gkeys/s", "Share of the copy rate"):
            ours, cells = self.sorts(case)
            is_bare = case.operation == "sort"
            rate = ratio(case.keys / 1e3, ours)
            moved = (16 if case.operation == "pairs" else 8) * case.keys
            share = ratio(100 * moved / self.copy_rate, ours)
            aim = COPY_SHARE if is_bare and case.width <= COPY_SHARE_WIDTH else None
            rate_cell = figure(rate, "", GKEYS.get(case.width) if is_bare else None)
            row(*cells, rate_cell, figure(share, "%", aim))

    def top_k(self, cases: list[Case]) -> None:
        columns = ("sortwire", "torch.topk", "Lead", "Share of the read rate")
        for case in self.table("Top-k of f32", cases, *columns):
            ours, peer = self.race((Sortwire, case), (TorchTopK, case))
            share = figure(ratio(100 * 4 * case.keys / self.read_rate, ours), "%", READ_SHARE)
            row(case, ours, peer, figure(ratio(peer.micros, ours), "x"), share)

    def whole(self, cases: list[Case]) -> None:
        columns = ("sortwire", "cub::DeviceRadixSort", "torch.sort", "Lead on the faster peer")
        for case in self.table("Whole arrays of u32", cases, *columns):
            row(*self.sorts(case)[1])

    def one_more(self, cases: list[Case]) -> None:
        longer = {
            a: b
            for a in cases
            for b in cases
            if (a.operation, a.width + 1) == (b.operation, b.width)
        }
        columns = ("2^k", "2^k + 1", "Ratio")
        for case in self.table("One key past a power of two", list(longer), *columns):
            first, second = self.race((Sortwire, case), (Sortwire, longer[case]))
            row(case, first, second, figure(ratio(second.micros, first), "x", GROWTH, most=True))


def main(pattern: str) -> None:
    folder = Path(__file__).resolve().parent
    library, cases = Library(folder), read_cases(folder / "cases.csv")
    device = torch.cuda.get_device_properties(0)
    torch.set_default_device("cuda")
    part = 1 if device.total_memory >= ROOMY_BYTES else 4
    rows = [replace(case, rows=case.rows // part) for case in cases if not case.is_whole]
    whole = [case for case in cases if case.is_whole]
    keys = max(case.keys for case in rows)

    report = Report(library, keys, pattern)
    print(f"## CUDA on {device.name}\n")
    print(
        f"PyTorch {torch.__version__}, CUB {library.cub_version()}. Rows hold {keys} keys in all."
    )
    print(f"A copy moves {report.copy_rate / 1e3:.0f} GB/s, read and written together,", end=" ")
    print(f"and a sum reads {report.read_rate / 1e3:.0f} GB/s.")
    print("Times are medians, in microseconds. The aims are for an H100.")
    report.checks(read_cases(folder / "checks.csv"))
    report.rows([case for case in rows if case.operation != "top"])
    report.top_k([case for case in rows if case.operation == "top"])
    report.whole(whole)
    report.one_more(whole)
    if not report.matches:
        raise SystemExit(f'no case on CUDA matches "{pattern}"')
    if report.faults:
        raise SystemExit(f"sortwire was wrong or failed in {report.faults} cases on CUDA")


if __name__ == "__main__":
    main(sys.argv[1])
