"""Runs what could crash, hang or change the process in an interpreter of its own."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

# Only a hang takes so long.
TIMEOUT = 300

needs_linux = pytest.mark.skipif(sys.platform != "linux", reason="reads Linux's /proc")


def python(*arguments, cwd=None, **variables):
    """Returns the exit code and all that was printed."""
    tests = str(Path(__file__).parent)
    with subprocess.Popen(
        [sys.executable, "-X", "faulthandler", *arguments],
        cwd=cwd,
        env={**os.environ, "PYTHONPATH": tests, "OPENBLAS_NUM_THREADS": "1", **variables},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        start_new_session=True,
    ) as process:
        try:
            output = process.communicate(timeout=TIMEOUT)[0]
        except BaseException:
            # The child may have forked.
            os.killpg(process.pid, signal.SIGKILL)
            raise
    return process.returncode, output


def in_a_child(function, *arguments, **variables):
    """Calls a test module's `function`, which must return and print nothing."""
    module, name = function.__module__, function.__name__
    code, output = python("-c", f"import {module}; {module}.{name}(*{arguments!r})", **variables)
    if code or output:
        pytest.fail(f"exit code {code}\n{output}", pytrace=False)


def status(name):
    """A number from /proc/self/status. Sizes are in bytes."""
    fields = dict(line.split(":", 1) for line in Path("/proc/self/status").read_text().splitlines())
    number, *unit = fields[name].split()
    return int(number) * (1024 if unit else 1)
