"""Each game's checks, in the order in which they run."""

from collections.abc import Mapping

from webapp.exercises.checks import escape, gopher
from webapp.exercises.checks.models import Check
from webapp.sentences import msg

RANDOM = "random"
"""The last check, whose cases are in `random_games`."""


def _with_random_games(named: tuple[Check, ...]) -> tuple[Check, ...]:
    rule = msg("Whole games on random boards follow all the rules together.")
    needs = tuple(check.id for check in named)
    return (*named, Check(RANDOM, msg("Random games"), rule, needs, cases=()))


CHECKS: Mapping[str, tuple[Check, ...]] = {
    "gopher": _with_random_games(gopher.CHECKS),
    "escape": _with_random_games(escape.CHECKS),
}
