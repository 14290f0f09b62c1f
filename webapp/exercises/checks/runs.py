"""One run of a program on one script."""

import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from webapp.exercises.checks.script import Script
from webapp.exercises.program import Flood, Program, Silence

_QUIET_SECONDS = 0.25
_FIRST_LOOK_LINES = 1024


class Run(NamedTuple):
    lines: list[str]
    end: int | Literal["timeout", "flood", "enough"] = 0
    """The exit status, or why it was stopped."""
    errors: Sequence[str] = ()
    left_children: bool = False
    seconds: float = 0


Enough = Callable[[list[str]], bool]
Runner = Callable[[Script, float, Enough], Run]
"""Takes the most seconds too, and a test of whether the lines so far are all that is needed."""


def run_command(command: Sequence[str], script: Script, seconds: float, enough: Enough) -> Run:
    with tempfile.TemporaryDirectory(prefix="burrow-", ignore_cleanup_errors=True) as folder:
        file = Path(folder, "layout.txt")
        file.write_text(_as_text(script.case.rows), newline="\n")
        started = time.monotonic()
        with Program([*command, str(file)]) as program:
            program.send(_as_text(script.input))
            program.close_input()
            run = _listen(program, started + seconds, enough)
    return run._replace(
        errors=program.last_errors(),
        left_children=program.left_children and isinstance(run.end, int),
        seconds=time.monotonic() - started,
    )


def _listen(program: Program, deadline: float, enough: Enough) -> Run:
    lines: list[str] = []
    next_look = _FIRST_LOOK_LINES
    while time.monotonic() < deadline:
        try:
            line = program.read_line(min(deadline, time.monotonic() + _QUIET_SECONDS))
        except Silence:
            if enough(lines):
                return Run(lines, "enough")
            continue
        except Flood:
            return Run([*lines, program.unfinished_line], "flood")
        if line is None:
            status = program.wait(deadline)
            program.check_it_started()
            return Run(lines, "timeout" if status is None else status)
        lines.append(line)
        if len(lines) == next_look:
            next_look *= 8
            if enough(lines):
                return Run(lines, "enough")
    return Run([*lines, program.unfinished_line], "timeout")


def _as_text(lines: Sequence[str]) -> str:
    return "".join(f"{line}\n" for line in lines)
