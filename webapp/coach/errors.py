"""The ways in which a coach says no. Each message is written for the player."""

from collections.abc import Iterator
from contextlib import contextmanager

from webapp.engine.grid import Cell
from webapp.errors import Refusal
from webapp.sentences import Text, msg, paragraph
from webapp.solver.clues import TooHard


class ImpossibleMap(Refusal):
    """No layout fits the numbers and the total."""

    code = "impossible_map"

    def __init__(self, message: Text, clues: tuple[Cell, ...] = ()) -> None:
        super().__init__(message)
        self.clues = clues
        """The numbers that cannot all be right. Empty when the total is at fault."""


class PastBudget(Refusal):
    """The exact answer would take more work than one request may do."""

    code = "past_budget"


@contextmanager
def within_budget() -> Iterator[None]:
    """Turns the solver's TooHard into a refusal."""
    try:
        yield
    except TooHard:
        cause = msg(
            "This position has too many cases to count exactly in the time allowed, "
            "and the coach does not estimate."
        )
        remedy = msg("Try again with more of the board explored.")
        raise PastBudget(paragraph(cause, remedy)) from None
