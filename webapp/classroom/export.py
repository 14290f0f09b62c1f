"""Results as a CSV file that a spreadsheet opens with every name intact, and still text."""

import csv
import io
import re
from collections.abc import Iterable, Iterator

from webapp.classroom.ranking import standings
from webapp.classroom.results import RoundResults
from webapp.engine.text import normalize
from webapp.games.ranking import whole_percent
from webapp.infra import clock

COLUMNS = (
    "name",
    "round",
    "game",
    "board",
    "status",
    "place",
    "turns",
    "seconds",
    "explored_percent",
    "hints_used",
    "attempts",
    "latest_status",
)

# What a spreadsheet would run as a formula, or rewrite as a number or a date: 007, 1/2, 1e5.
_NOT_KEPT = re.compile(r"[-=+@].*|(?![1-9]\d{0,10}$)[$(.]?\d[-+\d/:.,%) ]*(e\d+)?", re.IGNORECASE)


def results_csv(results: Iterable[RoundResults], now: int) -> bytes:
    """With a byte-order mark, without which Excel does not read UTF-8."""
    text = io.StringIO()
    csv.writer(text).writerow(COLUMNS)
    # Names are always quoted and come first, so they stay whole where the separator is ";" too.
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(_rows(results, now))
    return text.getvalue().encode("utf-8-sig")


def _rows(results: Iterable[RoundResults], now: int) -> Iterator[tuple[object, ...]]:
    for round_, students in results:
        places = {standing.who.id: standing.place for standing in standings(students)}
        for seat, first, latest, _ in students:
            who = _as_text(seat.name), round_.number, round_.game, str(round_.label)
            if first is None or latest is None:
                yield *who, "waiting", "", "", "", "", "", 0, "waiting"
                continue
            seconds = round_.time_of(first, now) // clock.SECOND
            figures = first.turn, seconds, whole_percent(first.progress)
            hints = "yes" if first.assisted else "no"
            yield *who, first.status, places[seat.id], *figures, hints, latest.number, latest.status


def _as_text(name: str) -> str:
    return f"'{name}" if _NOT_KEPT.fullmatch(normalize(name).strip()) else name
