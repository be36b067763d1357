"""Inputs, and the check of a result against a stable torch.sort of wider keys."""

import torch
from contenders import SIGN, Contender
from listing import Case
from torch import Tensor


def random_words(case: Case) -> Tensor:
    return torch.randint(SIGN, -SIGN, (case.rows, case.width), dtype=torch.int32)


def draw(case: Case, seed: int, *, ties: bool = False) -> tuple[Tensor, Tensor | None]:
    """The keys, and the values of a pair sort."""
    torch.manual_seed(seed)
    if case.operation == "top":
        keys = torch.randn(case.rows, case.width)
        return (keys * 8).int().float() if ties else keys, None
    keys = random_words(case)
    if ties:
        # A quarter of the keys take one of four values, of which one is the highest.
        keys = torch.where((keys & 3) == 3, keys | 0x7FFF_FEFF, keys)
    return keys, random_words(case) if case.operation == "pairs" else None


def is_right(contender: Contender, *, ties: bool) -> bool:
    case = contender.case
    keys, values = draw(case, 0, ties=ties)
    ranks = -keys.double() if case.operation == "top" else keys.long() & 0xFFFF_FFFF
    order = torch.sort(ranks, dim=1, stable=True).indices[:, : case.wanted]
    right = (keys.gather(1, order), order if values is None else values.gather(1, order))
    del ranks

    contender.load(keys, values)
    found = contender.translate(contender.run())
    return all(
        ours is None or torch.equal(ours.to(theirs.dtype), theirs)
        for ours, theirs in zip(found, right, strict=True)
    )
