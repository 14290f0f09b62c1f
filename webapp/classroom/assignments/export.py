"""The markbook as a CSV file, with a row for each student."""

from collections.abc import Iterator

from webapp.classroom.assignments.growth import Tries
from webapp.classroom.assignments.markbook import Markbook, Pupil
from webapp.classroom.assignments.models import Assignment
from webapp.classroom.spreadsheets import BEING_MARKED, as_text, csv_file
from webapp.coach.protocol import Technique
from webapp.games.ranking import whole_percent
from webapp.sentences import ENGLISH, speaking

_OF_A_TECHNIQUE = ("lessons_mastered", "percent", "first_percent", "latest_percent")


def markbook_csv(markbook: Markbook, separator: str) -> bytes:
    # A formula that finds its column by the heading must work in every language.
    with speaking(ENGLISH):
        headings = [
            *("name", "done", "missed", "lessons_mastered"),
            *(f"{name.name.lower()}_{part}" for name in Technique for part in _OF_A_TECHNIQUE),
            *(
                f"{one.number}. {one.name}: {part}"
                for one in markbook.assignments
                for part in _parts(one)
            ),
        ]
    rows = ([*_summary(pupil), *_work(pupil, markbook)] for pupil in markbook.pupils)
    return csv_file(headings, rows, separator)


def _parts(assignment: Assignment) -> tuple[str, ...]:
    return ("state", "played", "won", "place")[: 4 if assignment.same else 3]


def _summary(pupil: Pupil) -> Iterator[object]:
    states = [one.state for one in pupil.work.values()]
    yield from (as_text(pupil.seat.name), states.count("done"), states.count("missed"))
    yield sum(map(pupil.has_mastered, pupil.lessons))
    for mastery in pupil.skills.values():
        yield mastery.lessons_mastered
        yield from (BEING_MARKED if pupil.unmarked else _percent(one) for one in mastery.on_boards)


def _work(pupil: Pupil, markbook: Markbook) -> Iterator[object]:
    for assignment in markbook.assignments:
        work, width = pupil.work.get(assignment.id), len(_parts(assignment))
        row = markbook.places.get((assignment.id, pupil.seat.id))
        place = "" if row is None else BEING_MARKED if row.score.gambles is None else row.place
        yield from (work.state, work.played, work.won, place)[:width] if work else [""] * width


def _percent(tries: Tries) -> int | str:
    return whole_percent(tries.accuracy or 0) if tries.enough else ""
