"""The lists of cases that `race-wgpu print-cuda` writes."""

import csv
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Case:
    name: str
    # "sort", "pairs", "unstable", "argsort" or "top". A race has f32 for "top", and otherwise u32.
    operation: str
    # The whole job, in words.
    job: str
    rows: int
    width: int
    # The results for each row.
    wanted: int
    # The keys in use, which a counted job reads from the device.
    used: int
    dispatches: int
    # All the threads of the first dispatch.
    threads: int

    @property
    def is_whole(self) -> bool:
        return self.rows == 1

    @property
    def keys(self) -> int:
        return self.rows * self.width

    def __str__(self) -> str:
        what = {"sort": "keys", "top": f"top {self.wanted}"}.get(self.operation, self.operation)
        return f"{self.width} {what}" if self.is_whole else f"{what}, rows of {self.width}"


def read_cases(file: Path) -> list[Case]:
    _, *lines = csv.reader(file.read_text().splitlines())
    return [Case(name, operation, job, *map(int, sizes)) for name, operation, job, *sizes in lines]
