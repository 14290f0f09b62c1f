"""Running `burrow`, and finding the system's programs."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.server import ROOT, clean_environment


def burrow(*arguments, **environment):
    return subprocess.run(
        [sys.executable, "-m", "webapp", *map(str, arguments)],
        cwd=ROOT,
        env=clean_environment() | environment,
        capture_output=True,
        text=True,
        errors="replace",
        timeout=60,
    )


def find_program(name, *other_names):
    """Skips the test if it is missing. Debian keeps servers off an ordinary user's PATH."""
    folders = [*map(str, sorted(Path("/usr/lib/postgresql").glob("*/bin"))), "/usr/sbin"]
    path = os.pathsep.join([*folders, os.environ["PATH"]])
    found = (shutil.which(candidate, path=path) for candidate in (name, *other_names))
    return next(filter(None, found), None) or pytest.skip(f"{name} is not installed")
