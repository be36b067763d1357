"""The package's names, signatures and types, and its import."""

import importlib.metadata
import inspect

import numpy as np
import pytest
import sortwire

from calls import CALLS, REDUCTIONS
from child import python

NUMPY_NAMES = ["sort", "argsort", "top_k", "partition", "argpartition", *REDUCTIONS]


def test_the_version_is_the_wheel_s():
    assert sortwire.__version__ == importlib.metadata.version("sortwire")


def test_the_shared_tests_know_every_function():
    functions = {name for name in sortwire.__all__ if inspect.isfunction(getattr(sortwire, name))}
    assert functions == set(CALLS) - {"stable_sort"}


@pytest.mark.parametrize("name", NUMPY_NAMES)
def test_a_signature_begins_as_numpy_s(name):
    ours = list(inspect.signature(getattr(sortwire, name)).parameters.values())
    theirs = list(inspect.signature(getattr(np, name)).parameters.values())
    for our, their in zip(ours[: len(theirs)], theirs, strict=True):
        assert (our.name, our.kind) == (their.name, their.kind)
        assert our.default == their.default or repr(their.default) == "<no value>"
    assert all(extra.kind is extra.KEYWORD_ONLY for extra in ours[len(theirs) :])


def test_the_stub_matches_the_native_module(tmp_path):
    code, output = python("-m", "mypy.stubtest", "sortwire._sortwire", cwd=tmp_path)
    assert code == 0, output


def test_an_unknown_instruction_set_fails_the_import():
    code, output = python("-c", "import sortwire", SORTWIRE_ISA="bogus")
    assert code == 1
    assert output.splitlines()[-1].startswith("ImportError")
    assert "bogus" in output


def test_the_portable_instruction_set_can_be_chosen():
    program = "import sortwire; print(sortwire.sort(range(99, -1, -1))[:3])"
    assert python("-c", program, SORTWIRE_ISA="portable") == (0, "[0 1 2]\n")
