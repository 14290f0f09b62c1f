"""Leaderboards as pages show them: whatever puts one student above the next can be seen."""

from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from flask import request

from webapp.games.ranking import AnyScore, Score, Standing, whole_percent
from webapp.web import formats
from webapp.web.responses import wants_json

_TOP_ROWS = 10
_MEASURES = ("wins", "unaided_wins", "explored", "rounds", "gambles", "winning_time")
"""As in `Score.order`."""
_MOST_DIGITS = 3


class Table(NamedTuple):
    rows: list[tuple[Standing[Score], str, str]]
    """Each with what it explored, and its time."""
    deciding: set[str | None]
    """The measures that put some row above the next."""


def waits_for_marks() -> bool:
    """A page's poll does not, since its next one brings them. A program may never ask again."""
    return wants_json() or not request.if_none_match


def top_and_own(table: list[Standing[AnyScore]], own_id: str) -> list[Standing[AnyScore]]:
    return table[:_TOP_ROWS] + [row for row in table[_TOP_ROWS:] if row.who.id == own_id]


def explored(share: float, digits: int = 0) -> str:
    return formats.percentage(share if digits else whole_percent(share) / 100, digits)


def laid_out(table: list[Standing[Score]], in_boards: bool = False) -> Table:
    scores = [standing.score for standing in table]
    deciding = [_deciding(*pair) for pair in pairwise(scores)]
    shares = _told_apart(
        [score.explored for score in scores],
        [name == "explored" for name in deciding],
        (lambda boards, digits: formats.decimal(boards, 2 + digits)) if in_boards else explored,
    )
    times = _told_apart(
        [score.winning_time for score in scores],
        [name == "winning_time" for name in deciding],
        lambda time, digits: formats.duration(int(time), digits),
    )
    return Table(list(zip(table, shares, times, strict=True)), set(deciding))


def _deciding(above: Score, below: Score) -> str | None:
    differences = zip(_MEASURES, above.order, below.order, strict=True)
    return next((name for name, one, other in differences if one != other), None)


def _told_apart(
    values: list[float], decides: list[bool], show: Callable[[float, int], str]
) -> list[str]:
    """Values that would look like a tie, but are none, get as many more digits as it takes."""
    plain = [show(value, 0) for value in values]
    close: dict[str, list[tuple[float, float]]] = {}
    for index, pair in enumerate(pairwise(values)):
        if decides[index] and plain[index] == plain[index + 1]:
            close.setdefault(plain[index], []).append(pair)

    def digits_for(pairs: list[tuple[float, float]]) -> int:
        tries = range(1, _MOST_DIGITS)
        return next(
            (n for n in tries if all(show(a, n) != show(b, n) for a, b in pairs)), _MOST_DIGITS
        )

    digits = {text: digits_for(pairs) for text, pairs in close.items()}
    return [
        show(value, digits[text]) if text in digits else text
        for value, text in zip(values, plain, strict=True)
    ]
