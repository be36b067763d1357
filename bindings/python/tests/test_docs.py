"""The examples in the docstrings and the manual."""

import doctest
import re
from pathlib import Path

import numpy as np
import pytest
import sortwire

ROOT = Path(__file__).parents[3]
FUNCTIONS = [name for name in sortwire.__all__ if callable(getattr(sortwire, name))]


def run_examples(text, name, scope):
    """Returns how many there were."""
    test = doctest.DocTestParser().get_doctest(text, scope, name, name, 0)
    failed, attempted = doctest.DocTestRunner(verbose=False).run(test)
    assert not failed
    return attempted


@pytest.mark.any_numpy
@pytest.mark.parametrize("name", ["sortwire", *FUNCTIONS])
def test_docstring(name):
    documented = sortwire if name == "sortwire" else getattr(sortwire, name)
    assert run_examples(documented.__doc__, name, {"np": np, "sortwire": sortwire})


def test_manual():
    count = 0
    for page in ("README.md", "docs/python.md"):
        # An example's output would otherwise run on into the end of its block.
        text = re.sub(r"^```.*$", "", (ROOT / page).read_text("utf-8"), flags=re.MULTILINE)
        count += run_examples(text, page, {"np": np, "sortwire": sortwire})
    assert count
