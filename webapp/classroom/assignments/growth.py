"""First attempts against the latest. No attempt is on both sides, and both have as many."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from webapp.coach.protocol import Technique
from webapp.coach.scores import Skill, Tries
from webapp.course.mastery import RIGHT, Progress

BOARDS_COMPARED = 5


class Growth(NamedTuple):
    overall: Tries = Tries()
    first: Tries = Tries()
    latest: Tries = Tries()

    @property
    def comparable(self) -> bool:
        return self.first.enough and self.latest.enough


class Record(NamedTuple):
    """One student's use of one technique, over the boards on which it came up."""

    boards: int = 0
    overall: Tries = Tries()
    first: tuple[Tries, ...] = ()
    latest: tuple[Tries, ...] = ()

    def after(self, tries: Tries) -> "Record":
        return Record(
            self.boards + 1,
            _added((self.overall, tries)),
            (*self.first, tries)[:BOARDS_COMPARED],
            (*self.latest, tries)[-BOARDS_COMPARED:],
        )

    @property
    def growth(self) -> Growth:
        half = self.boards // 2
        return Growth(self.overall, _added(self.first[:half]), _added(self.latest[::-1][:half]))


Records = dict[Technique, Record]


def with_board(records: Records, skills: Iterable[Skill]) -> Records:
    return records | {
        skill.technique: records.get(skill.technique, Record()).after(_added([skill]))
        for skill in skills
    }


def in_lesson(progress: Progress) -> Growth:
    half = progress.tried // 2
    first, latest = progress.first_tries[:half], progress.latest_tries[::-1][:half]
    overall = Tries(progress.solved, progress.tried - progress.solved)
    return Growth(overall, _counted(first), _counted(latest))


def together(growths: Iterable[Growth]) -> Growth:
    """Of a whole class."""
    return Growth(*map(_added, zip(*growths, strict=True)))


def _added(tries: Iterable[Tries]) -> Tries:
    return sum(tries, Tries())


@cache  # Of five results at most, so there are few.
def _counted(results: str) -> Tries:
    right = results.count(RIGHT)
    return Tries(right, len(results) - right)
