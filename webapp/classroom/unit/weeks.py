"""The ready unit: four weeks from no knowledge to proof by contradiction and risk."""

from typing import NamedTuple

from webapp.classroom.assignments.models import USUAL_TRIES, boards_label
from webapp.engine.protocol import Deal
from webapp.engine.text import whole_number
from webapp.errors import Refusal
from webapp.sentences import Text, msg


class Boards(NamedTuple):
    wins: int
    game: str
    preset: str
    deal: Deal
    """One that needs no luck."""
    tries: int = USUAL_TRIES

    @property
    def label(self) -> Text:
        return boards_label(self.game, self.preset, self.deal, self.tries, self.wins)


class Week(NamedTuple):
    number: int
    title: Text
    work: tuple[str | Boards, ...]
    """Its assignments in order: lessons by id, and sets of boards."""

    @property
    def lessons(self) -> list[str]:
        return [one for one in self.work if isinstance(one, str)]


WEEKS = (
    Week(
        1,
        msg("What one number proves"),
        (
            "full-number",
            "satisfied-number",
            "chaining",
            "cannot-tell",
            Boards(3, "gopher", "small", "easy"),
        ),
    ),
    Week(
        2,
        msg("Two numbers together"),
        (
            "one-one",
            "one-two",
            "one-two-one",
            "subtracting",
            Boards(3, "gopher", "small", "tricky"),
        ),
    ),
    Week(
        3,
        msg("The same ideas in a new game"),
        (
            "escape-digit",
            "escape-wrap",
            "escape-two-digits",
            Boards(2, "escape", "small", "logic"),
            Boards(3, "gopher", "small", "tricky"),
        ),
    ),
    Week(
        4,
        msg("Contradiction and risk"),
        ("suppose", "total", "safest-guess", "escape-risk", Boards(3, "gopher", "small", "hard")),
    ),
)


def read_week(text: str) -> Week:
    number = whole_number(text)
    for week in WEEKS:
        if week.number == number:
            return week
    raise Refusal(msg("Choose a week of the unit, from 1 to {last}.", last=len(WEEKS)))
