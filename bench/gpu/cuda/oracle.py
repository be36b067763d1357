"""Has race-wgpu, which knows the order of all keys, choose a check's input and judge its result."""

import sys
from pathlib import Path
from subprocess import PIPE, Popen

import torch
from contenders import Sortwire

ORACLE = Path(__file__).resolve().parent.parent / "race-wgpu"


def sort(sortwire: Sortwire, words: bytes) -> bytearray:
    """From the keys and the values to the sorted keys and their payload. Floats travel as bits."""
    case = sortwire.case
    given = torch.frombuffer(bytearray(words), dtype=torch.int32).view(2, case.rows, case.width)
    keys, values = (torch.empty(it.shape, dtype=torch.int32).copy_(it) for it in given)
    sortwire.load(keys, None if case.operation == "sort" else values)
    answer = bytearray(8 * case.rows * case.wanted)
    halves = torch.frombuffer(answer, dtype=torch.int32).view(2, case.rows, case.wanted)
    for half, result in zip(halves, sortwire.run(), strict=True):
        if result is not None:
            half.copy_(result)
    return answer


def examine(sortwire: Sortwire) -> str:
    """What is wrong, or nothing."""
    command = [str(ORACLE), "examine-cuda", sortwire.case.name]
    with Popen(command, stdin=PIPE, stdout=PIPE, stderr=PIPE) as oracle:
        assert oracle.stdin is not None
        assert oracle.stdout is not None
        try:
            while words := oracle.stdout.read(8 * sortwire.case.keys):
                oracle.stdin.write(sort(sortwire, words))
                oracle.stdin.flush()
        except RuntimeError as error:
            print(f"{sortwire.case.job}: {error}", file=sys.stderr)
            return "FAILED"
        complaint = " ".join(oracle.communicate()[1].decode().split())
    return (complaint or "FAILED") if oracle.returncode else ""
