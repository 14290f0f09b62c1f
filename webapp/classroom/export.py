"""The rounds' results as a CSV file."""

from collections.abc import Iterable, Iterator

from webapp.classroom.ranking import standings
from webapp.classroom.results import RoundResults
from webapp.classroom.spreadsheets import BEING_MARKED, as_text, csv_file
from webapp.games.ranking import whole_percent
from webapp.infra import clock
from webapp.sentences import ENGLISH, speaking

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


def results_csv(results: Iterable[RoundResults], now: int) -> bytes:
    with speaking(ENGLISH):
        return csv_file(COLUMNS, _rows(results, now))


def _rows(results: Iterable[RoundResults], now: int) -> Iterator[tuple[object, ...]]:
    for round_, students in results:
        places = {
            row.who.id: BEING_MARKED if row.score.unmarked else row.place
            for row in standings(students)
        }
        for seat, first, latest, _ in students:
            who = as_text(seat.name), round_.number, round_.game, str(round_.label)
            if first is None or latest is None:
                yield *who, "waiting", "", "", "", "", "", 0, "waiting"
                continue
            seconds = round_.time_of(first, now) // clock.SECOND
            figures = first.turn, seconds, whole_percent(first.progress)
            hints = "yes" if first.assisted else "no"
            yield *who, first.status, places[seat.id], *figures, hints, latest.number, latest.status
