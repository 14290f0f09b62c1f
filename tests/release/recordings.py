"""Holds each step of a script to the line that was recorded for it."""

import json
import math
import re
from contextlib import contextmanager
from pathlib import Path

from tests.release.intended import with_rewordings, without_corrected_figures, without_corrections

DATA = Path(__file__).parent / "data"
ANY = "<any>"
"""Stands for a field that must be there, but whose value is left to chance."""
_PLACEHOLDER = re.compile(r"(<\w+:\d+>)")


@contextmanager
def checking(name):
    """Gives a listener that fails at once, so that the traceback shows the script's own line."""
    lines = (DATA / f"{name}.jsonl").read_text("utf-8").splitlines()
    lines = map(with_rewordings, lines)
    waiting, values = enumerate(map(json.loads, lines), 1), {}

    def check(step):
        __tracebackhide__ = True
        number, recorded = next(waiting, (0, None))
        assert recorded, f"{name}.jsonl has no line for {step['step']}"
        old, new = map(without_corrected_figures, (recorded, without_corrections(recorded, step)))
        if found := list(differences(old, new, values)):
            raise AssertionError("\n  ".join([f"{name}.jsonl:{number} {recorded['step']}", *found]))

    yield check
    assert next(waiting, None) is None, f"The script stopped before the end of {name}.jsonl"


def differences(old, new, values, path=""):
    """What `new` has lost or changed. `values` collects what the placeholders stand for."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old:
            field = f"{path}.{key}" if path else key
            if key in new:
                yield from differences(old[key], new[key], values, field)
            else:
                yield f"{field}: was {old[key]!r}, is missing"
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from differences(*pair, values, f"{path}[{index}]")
    elif not _same(old, new, values):
        yield f"{path}: was {old!r}, is {new!r}"


def _same(old, new, values):
    if old == ANY:
        return new is not None
    if type(old) is not type(new):
        return False
    if isinstance(old, float):
        return math.isclose(old, new, abs_tol=1e-12)
    return _fits(old, new, values) if isinstance(old, str) else old == new


def _fits(old, new, values):
    """A placeholder takes the value that it first meets, and no other may share that.

    They are bound here, and not numbered as answers arrive, so that a gained field shifts nothing.
    """
    parts = _PLACEHOLDER.split(old)
    match = re.fullmatch(r"([\w-]+)".join(map(re.escape, parts[::2])), new)
    if not match:
        return False
    for placeholder, value in zip(parts[1::2], match.groups(), strict=True):
        if placeholder not in values and value not in values.values():
            values[placeholder] = value
        if values.get(placeholder) != value:
            return False
    return True
