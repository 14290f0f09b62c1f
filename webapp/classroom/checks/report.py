"""What changed between a class's opening and closing checks, and whether it could be chance."""

from collections.abc import Collection, Iterable, Sequence
from statistics import fmean
from typing import Literal, NamedTuple

from webapp.classroom.assignments import queries as assignment_queries
from webapp.classroom.assignments.models import Assignment
from webapp.classroom.checks import queries
from webapp.classroom.checks.intervals import Interval, around_mean
from webapp.classroom.checks.models import Taken
from webapp.classroom.checks.paper import BLIND, IDEAS, LESSONS_ASKED, Idea
from webapp.classroom.classes.models import Class
from webapp.classroom.seats import queries as seat_queries
from webapp.classroom.seats.models import Seat
from webapp.engine.text import quoted, whole_number
from webapp.errors import Refusal
from webapp.players.player import Player
from webapp.players.transactions import reading
from webapp.sentences import msg

Finding = Literal["too_few", "chance", "guessing", "rose", "fell"]

FEWEST = 6
"""If five students all rose, coin tosses would match that, up or down, one time in 16."""
CONFIDENCE = 0.95
CONFIDENCE_BY_IDEA = 0.99
"""Higher, since the five ideas are five chances of a fluke."""


class Change(NamedTuple):
    """In puzzles right, as means over the students who are compared."""

    before: float
    after: float
    blind: float
    interval: Interval | None
    """Of the change. None if there are too few students, or all changed by just as much."""
    finding: Finding

    @property
    def change(self) -> float:
        return self.after - self.before


class Student(NamedTuple):
    seat: Seat
    before: Taken | None
    after: Taken | None

    @property
    def pair(self) -> tuple[Taken, Taken] | None:
        """None unless they finished both, and the opening one first."""
        if self.before and self.after and self.before.last_answer_at <= self.after.first_answer_at:
            return self.before, self.after
        return None


class Report(NamedTuple):
    checks: list[Assignment]
    """All that the class has."""
    students: list[Student]
    pairs: list[tuple[Taken, Taken]]
    overall: Change | None
    """None if nobody can be compared."""
    ideas: list[tuple[Idea, Change]]
    head_starts: int
    """Those compared who had mastered a lesson by the end of their opening check."""

    @property
    def left_out(self) -> int:
        return len(self.students) - len(self.pairs)

    @property
    def moves(self) -> tuple[int, int, int]:
        """How many got more right, as many, and fewer."""
        changes = [len(after.right) - len(before.right) for before, after in self.pairs]
        return sum(one > 0 for one in changes), changes.count(0), sum(one < 0 for one in changes)


def report_of(player: Player, class_: Class, before: str = "", after: str = "") -> Report:
    """Each student's first opening check against their latest closing one.

    `before` and `after` may each give the number of the only check to use.
    """
    with reading(player) as tx:
        checks = [one for one in assignment_queries.of_class(tx, class_.id) if one.check]
        seats, taken = seat_queries.of_class(tx, class_.id), queries.finished_in(tx, class_.id)
        progress = assignment_queries.class_progress(tx, class_.id)
    opening, closing = _chosen(checks, "before", before), _chosen(checks, "after", after)
    first = {one.seat_id: one for one in reversed(taken) if one.assignment_id in opening}
    latest = {one.seat_id: one for one in taken if one.assignment_id in closing}
    students = [Student(seat, first.get(seat.id), latest.get(seat.id)) for seat in seats]
    pairs = [one.pair for one in students if one.pair]
    if not pairs:
        return Report(checks, students, pairs, None, [], 0)
    opened_at = {one.seat_id: one.last_answer_at for one, _ in pairs}
    ahead = {
        seat_id
        for seat_id, lesson in progress
        if lesson.mastered_at and lesson.mastered_at < opened_at.get(seat_id, 0)
    }
    ideas = [
        (idea, compare(_right_in(pairs, idea.lessons), idea.blind, CONFIDENCE_BY_IDEA))
        for idea in IDEAS
    ]
    overall = compare(_right_in(pairs, LESSONS_ASKED), BLIND, CONFIDENCE)
    return Report(checks, students, pairs, overall, ideas, len(ahead))


def compare(right: Sequence[tuple[int, int]], blind: float, confidence: float) -> Change:
    """`right` has each student's right answers, before and after."""
    before, after = zip(*right, strict=True)
    if len(right) < FEWEST:
        return Change(fmean(before), fmean(after), blind, None, "too_few")
    interval = around_mean([late - early for early, late in right], confidence)
    finding: Finding = "fell" if interval.high < 0 else "chance"
    if interval.low > 0:
        # A class can rise from careless guessing to shrewd guessing.
        finding = "rose" if around_mean(after, confidence).low > blind else "guessing"
    shown = interval if interval.low < interval.high else None
    return Change(fmean(before), fmean(after), blind, shown, finding)


def right_in(taken: Taken, lessons: Iterable[str]) -> int:
    return len(taken.right.intersection(lessons))


def _right_in(pairs: list[tuple[Taken, Taken]], lessons: Collection[str]) -> list[tuple[int, int]]:
    return [(right_in(before, lessons), right_in(after, lessons)) for before, after in pairs]


def _chosen(checks: list[Assignment], kind: str, typed: str) -> set[str]:
    ids = {one.number: one.id for one in checks if one.check == kind}
    if not typed.strip():
        return set(ids.values())
    if (number := whole_number(typed)) is not None and number in ids:
        return {ids[number]}
    if kind == "before":
        raise Refusal(msg("This class has no opening check numbered {text}.", text=quoted(typed)))
    raise Refusal(msg("This class has no closing check numbered {text}.", text=quoted(typed)))
