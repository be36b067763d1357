"""Prints what can be counted without a GPU, from the sm_90 code of each case's first kernel.

usage: counts.py FOLDER
"""

import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

from listing import Case, read_cases
from markdown_table import heading, row

KINDS = {
    "Shared": ("LDS", "STS", "ATOMS"),
    "Shuffle": ("SHFL",),
    "Global": ("LDG", "STG"),
}
OPCODE = re.compile(r"^\s+/\*[0-9a-f]+\*/\s+(?:@\S+\s+)?(\w+)", re.MULTILINE)


def first_kernel(dump: str, case: Case) -> str:
    """The part of cuobjdump's output that is about the kernel."""
    name = re.compile(rf"\d{case.name}\d+(sort_tiles|filter_runs)")
    [part] = (it for it in re.split(r"Function :? ?", dump)[1:] if name.search(it.split()[0]))
    return part


def per_key(code: str, case: Case) -> list[str]:
    """A thread runs each instruction of a tile's kernel once. A filter's loops depend on the keys."""
    if "sort_tiles" not in code.split()[0]:
        return [""] * (len(KINDS) + 2)
    opcodes = Counter(OPCODE.findall(code))
    total = opcodes.total() - opcodes["NOP"]
    kinds = [sum(opcodes[opcode] for opcode in kind) for kind in KINDS.values()]
    counts = (total, *kinds, total - sum(kinds))
    return [f"{count * case.threads / case.keys:.1f}" for count in counts]


def bytes_per_key(case: Case) -> str:
    """Each dispatch but the last leaves the keys and their payload in memory for the next."""
    entry = 4 if case.operation == "sort" else 8
    read = 8 if case.operation == "pairs" else 4
    written = (4 if case.operation == "argsort" else entry) * case.wanted / case.width
    if case.operation == "top" and case.dispatches > 1:
        return f"over {read + written:.1f}"
    return f"{read + 2 * entry * (case.dispatches - 1) + written:.1f}"


def main(folder: Path) -> None:
    def dump(what: str) -> str:
        command = ["cuobjdump", "-arch", "sm_90", what, str(folder / "kernels.o")]
        return subprocess.check_output(command, text=True)

    resources, code = dump("--dump-resource-usage"), dump("--dump-sass")
    columns = ("Registers", "Shared bytes", "Stack bytes", "Keys a thread", "Instructions a key")
    plan = ("Case", "Dispatches", "Bytes a key")
    heading("The first kernel on sm_90", *plan, *columns, *KINDS, "Other")
    for case in read_cases(folder / "cases.csv"):
        used = dict(re.findall(r"(\w+):(\d+)", first_kernel(resources, case)))
        sizes = (used["REG"], used["SHARED"], used["STACK"], f"{case.keys / case.threads:.1f}")
        row(
            case,
            case.dispatches,
            bytes_per_key(case),
            *sizes,
            *per_key(first_kernel(code, case), case),
        )
    print("\nBytes a key are what all dispatches read and write, without the searches' re-reads.")
    print(
        "A top-k's runs between dispatches are left out too, since a plan does not tell their size."
    )
    print("Shared bytes include the 1024 that sm_90 reserves in each block.")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
