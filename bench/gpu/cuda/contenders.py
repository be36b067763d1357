"""sortwire, CUB and PyTorch, each set up for one case. A u32 key travels as the bits of an int32."""

import ctypes
from abc import ABC, abstractmethod
from ctypes import c_char_p, c_int, c_size_t, c_void_p
from pathlib import Path

import torch
from listing import Case
from torch import Tensor

SIGN = -(2**31)

# The keys, and the values or the indices. What a contender does not promise is None.
Result = tuple[Tensor | None, Tensor | None]


class Library:
    """libkernels.so, which holds the printed headers and CUB."""

    def __init__(self, folder: Path) -> None:
        self.functions = ctypes.CDLL(str(folder / "libkernels.so"))
        self.functions.error_text.restype = c_char_p

    def call(self, name: str, *arguments: object) -> None:
        """Each argument is a tensor, None or of a type from ctypes."""
        pointers = (c_void_p(it.data_ptr()) if isinstance(it, Tensor) else it for it in arguments)
        if error := getattr(self.functions, name)(*pointers):
            raise RuntimeError(f"{name}: {self.functions.error_text(error).decode()}")

    def scratch_bytes(self, case: Case, count: c_size_t) -> int:
        function = getattr(self.functions, f"scratch_{case.name}")
        function.restype = c_size_t
        return int(function(count))

    def cub_version(self) -> str:
        version = self.functions.cub_version()
        return f"{version // 100_000}.{version // 100 % 1000}.{version % 100}"


class Contender(ABC):
    """Only `run` is timed."""

    def __init__(self, library: Library, case: Case) -> None:
        self.library = library
        self.case = case

    @abstractmethod
    def load(self, keys: Tensor, values: Tensor | None) -> None:
        """Takes over the input, and makes room for the result."""

    @abstractmethod
    def run(self) -> Result: ...

    def translate(self, result: Result) -> Result:
        """The result in the form that sortwire gives it."""
        return result


class Sortwire(Contender):
    def load(self, keys: Tensor, values: Tensor | None) -> None:
        case = self.case
        shape = (case.rows, case.wanted)
        is_in_place = case.operation in ("sort", "pairs", "unstable")
        top = keys.new_full(shape, -1) if case.operation == "top" else None
        indices = None if is_in_place else torch.full(shape, -1, dtype=torch.int32)
        counter = torch.full((1,), case.used, dtype=torch.int32)
        count = c_size_t(case.width if case.is_whole else case.rows)
        scratch = torch.empty(self.library.scratch_bytes(case, count), dtype=torch.uint8)
        self.arguments = (keys, values, top, indices, counter, count, scratch)
        self.result = (keys, values) if is_in_place else (top, indices)

    def run(self) -> Result:
        self.library.call(f"launch_{self.case.name}", *self.arguments)
        return self.result


class Cub(Contender):
    """DeviceRadixSort or DeviceSegmentedSort. For an argsort it is given the indices to carry."""

    def load(self, keys: Tensor, values: Tensor | None) -> None:
        case = self.case
        if case.operation == "argsort":
            values = torch.arange(case.width, dtype=torch.int32).repeat(case.rows, 1)
        keys_out = torch.zeros_like(keys)
        values_out = None if values is None else torch.zeros_like(values)
        offsets = torch.arange(case.rows + 1, dtype=torch.int32) * case.width
        sizes = (c_int(case.keys), c_int(case.rows), None if case.is_whole else offsets)
        size = c_size_t()
        arguments = (ctypes.pointer(size), keys, keys_out, values, values_out, *sizes)
        self.library.call("cub_sort", None, *arguments)
        self.arguments = (torch.empty(max(size.value, 1), dtype=torch.uint8), *arguments)
        self.result = (keys_out, values_out)

    def run(self) -> Result:
        self.library.call("cub_sort", *self.arguments)
        return self.result


class TorchSort(Contender):
    """It gets signed keys in the same order, and is not charged for fetching a pair's values."""

    is_stable = True

    def load(self, keys: Tensor, values: Tensor | None) -> None:
        self.keys, self.values = keys ^ SIGN, values

    def run(self) -> Result:
        keys, indices = torch.sort(self.keys, dim=1, stable=self.is_stable)
        return keys, indices

    def translate(self, result: Result) -> Result:
        keys, indices = result
        assert keys is not None
        assert indices is not None
        if self.values is not None:
            return keys ^ SIGN, self.values.gather(1, indices)
        return keys ^ SIGN, indices if self.is_stable else None


class TorchUnstableSort(TorchSort):
    is_stable = False


class TorchTopK(Contender):
    """It breaks ties in any way, so only its keys are checked."""

    def load(self, keys: Tensor, values: Tensor | None) -> None:
        self.keys = keys

    def run(self) -> Result:
        return torch.topk(self.keys, self.case.wanted, dim=1).values, None
