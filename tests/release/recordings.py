"""Holds each step of a script to the line that was recorded for it."""

import json
import math
import re
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from tests.release.intended import CHANGES, DROPPED_STEPS
from tests.release.masks import ANY

DATA = Path(__file__).parent / "data"
MISSING = "<missing>"
_PLACEHOLDER = re.compile(r"(<\w+:\d+>)")


class Difference(NamedTuple):
    field: str
    was: object
    now: object


def recorded_steps(name):
    # Not `splitlines`, which also splits at characters that JSON leaves in a string.
    return list(map(json.loads, (DATA / f"{name}.jsonl").read_text("utf-8").split("\n")[:-1]))


def printed_steps(name):
    """Each step that is replayed, by the words that a report gives it."""
    return {
        f"{name}.jsonl:{number} {recorded['step']}".replace("\n", "/"): recorded
        for number, recorded in enumerate(recorded_steps(name), 1)
        if number not in DROPPED_STEPS.get(name, ())
    }


@contextmanager
def checking(name, changes=CHANGES):
    """Gives a listener. All that differed is reported at the end, even if the script broke off."""
    steps, values, report = printed_steps(name), {}, []
    waiting = iter(steps.items())
    unused = {
        (change.step, field)
        for change in changes
        for field in change.now
        if any(re.search(change.step, where) for where in steps)
    }

    def check(step):
        where, recorded = next(waiting, ("", None))
        assert recorded, f"{name}.jsonl has no line for {step['step']}"
        found = list(differences(recorded, step, values))
        # With another status it is another answer, and its fields cannot be compared.
        for one in [one for one in found if one.field == "status"] or found:
            unused.difference_update(excuses := _excuses(where, one, changes))
            if not excuses:
                report.append(f"{where}\n  {one.field}: was {one.was!r}, is {one.now!r}")

    try:
        yield check
    finally:
        if report:
            raise AssertionError("\n".join(["These answers differ from the release's:", *report]))
    assert next(waiting, None) is None, f"The script stopped before the end of {name}.jsonl"
    assert not unused, f"In {name}.jsonl these intended changes excuse nothing: {unused}"


def _excuses(where, difference, changes):
    return [
        (change.step, field)
        for change in changes
        for field, now in change.now.items()
        if re.search(change.step, where)
        and re.fullmatch(field, difference.field)
        and not any(differences(now, difference.now, {}))
    ]


def differences(old, new, values, path=""):
    """What `new` has lost or changed. `values` collects what the placeholders stand for."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old:
            field = f"{path}.{key}" if path else key
            yield from differences(old[key], new.get(key, MISSING), values, field)
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from differences(*pair, values, f"{path}[{index}]")
    elif not _same(old, new, values):
        yield Difference(path, old, new)


def _same(old, new, values):
    if old == ANY:
        return new not in (None, MISSING)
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
