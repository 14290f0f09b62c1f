"""Running a game's checks on one program, in order and within a limit of time."""

import time
from collections.abc import Iterator
from typing import NamedTuple

from webapp.exercises.checks.catalog import CHECKS, RANDOM
from webapp.exercises.checks.faults import Fault, find_fault
from webapp.exercises.checks.models import Case, Check
from webapp.exercises.checks.random_games import random_cases
from webapp.exercises.checks.runs import Run, Runner
from webapp.exercises.checks.script import Script, script_of
from webapp.exercises.checks.shrinking import shrink
from webapp.exercises.checks.suspects import suspects

RUN_SECONDS = 10
WHOLE_RUNS = 48
"""All the checks together get the time of this many runs."""
MOST_TIMEOUTS = 3
SHRINK_SECONDS = 5
"""For one failure. A program that starts slowly gets up to three times as long."""

_LARGE_CELLS = 400
_WITH_JUNK = {
    "gopher": Case((".*", ".."), ("0 0", "hello", "", "0 1", "1 1")),
    "escape": Case(("T.X.", "....", "...."), ("d", "hello", "", "d")),
}


class Result(NamedTuple):
    check: Check
    fault: Fault | None = None
    waits_for: Check | None = None
    out_of_time: bool = False
    suspect: Check | None = None
    """For a failed random game, the check whose rule it seems to break."""

    @property
    def passed(self) -> bool:
        return not (self.fault or self.waits_for or self.out_of_time)


def scripts_of(game: str, check: Check) -> Iterator[Script]:
    for case in random_cases(game) if check.id == RANDOM else check.cases:
        script = script_of(game, case)
        # Moves past the end would hide an ending that comes late. Without them, one would
        # pass in a program that gives up with "You lose" when its input ends.
        if len(played := case.moves[: len(script.turns) - 1]) < len(case.moves):
            yield script._replace(case=Case(case.rows, played))
        yield script


class Marker:
    def __init__(self, game: str, runner: Runner, run_seconds: float = RUN_SECONDS) -> None:
        self.game = game
        self.left_children = False
        self._runner = runner
        self._run_seconds = run_seconds
        self._deadline = time.monotonic() + WHOLE_RUNS * run_seconds
        self._timeouts = 0
        self._slowest = 0.0
        """Of the runs that passed."""

    def results(self) -> Iterator[Result]:
        """One for each check, as soon as it is known. Raises CannotStart."""
        causes: dict[str, Check] = {}
        for check in CHECKS[self.game]:
            cause = next((causes[need] for need in check.needs if need in causes), None)
            result = Result(check, waits_for=cause) if cause else self._try(check)
            if cause or result.fault:
                causes[check.id] = cause or check
            yield result

    def survives_junk(self) -> bool:
        """Not marked, since the protocol promises a move on every line."""
        script = script_of(self.game, _WITH_JUNK[self.game])
        return not self._attempt(script, "", self._brief_seconds)

    def exits_without_input(self) -> bool:
        """Not marked, since the game never ends there."""
        script = script_of(self.game, _WITH_JUNK[self.game]._replace(moves=()))._replace(closing=())
        return isinstance(self._runner(script, self._brief_seconds, lambda _: False).end, int)

    @property
    def _brief_seconds(self) -> float:
        """Ample, to judge by the runs that passed."""
        return min(self._run_seconds, 1 + 4 * self._slowest)

    def _try(self, check: Check) -> Result:
        for script in scripts_of(self.game, check):
            if self._timeouts >= MOST_TIMEOUTS or time.monotonic() > self._deadline:
                return Result(check, out_of_time=True)
            if fault := self._attempt(script, check.alike, self._run_seconds):
                self._timeouts += fault.run.end == "timeout"
                fault = self._shrunk(fault, check.alike)
                named = suspects(fault) if check.id == RANDOM else set()
                suspect = next((one for one in CHECKS[self.game] if one.id in named), None)
                return Result(check, fault, suspect=suspect)
        return Result(check)

    def _shrunk(self, fault: Fault, alike: str) -> Fault:
        if fault.run.end == "timeout":
            # A shorter limit would not tell a hang from a slow start, or from a slow flood.
            if not self._slowest or len(fault.script.layout.cells) > _LARGE_CELLS:
                return fault
            seconds, patience = self._brief_seconds, 1.0
        else:
            seconds = min(self._run_seconds, self._brief_seconds + 4 * fault.run.seconds)
            patience = min(max(1, 5 * self._slowest), 3)
        deadline = min(self._deadline, time.monotonic() + SHRINK_SECONDS * patience)
        return shrink(
            self.game,
            fault,
            lambda script: self._attempt(script, alike, seconds),
            lambda: time.monotonic() < deadline,
        )

    def _attempt(self, script: Script, alike: str, seconds: float) -> Fault | None:
        def enough(lines: list[str]) -> bool:
            return script.status == "playing" and not find_fault(script, Run(lines), alike)

        run = self._runner(script, seconds, enough)
        self.left_children |= run.left_children
        fault = find_fault(script, run, alike)
        if not fault:
            self._slowest = max(self._slowest, run.seconds)
        return fault
