"""What a teacher needs between live lessons: the first steps, what is due, and who needs help.

Only the work of a few assignments is read, so the cost does not grow with the year.
"""

import hashlib
import threading
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Literal, NamedTuple

from cachetools import LRUCache

from webapp.classroom.assignments import work_states
from webapp.classroom.assignments.models import Assignment, Work
from webapp.classroom.classes.models import Class
from webapp.classroom.live_pages import queries
from webapp.classroom.seats.models import Seat
from webapp.course.lessons import LESSONS
from webapp.course.mastery import OUT_OF, TRIES_BEFORE_MOVING_ON
from webapp.infra import clock
from webapp.infra.database import Transaction
from webapp.players.player import Player
from webapp.players.transactions import reading

MOST_OPEN, MOST_CLOSED = 8, 8
"""A week of the unit fits in either."""
DAYS_BACK = 7
"""For so long after it closes, an assignment still says who needs help."""
LOW_SCORE = 50
"""Finished work below this is a sign of trouble. Winning only with hints scores just this."""
_ENOUGH_BOARDS = 3
_SEVERAL_STUDENTS = 3
KEPT_FOR = 10 * clock.SECOND
"""A polling page may be this far behind the students' work."""

Trouble = Literal["puzzles", "boards", "score", "missed"]


class Due(NamedTuple):
    assignment: Assignment
    done: int
    given: int


class Reason(NamedTuple):
    trouble: Trouble
    assignment: Assignment
    work: Work


class Today(NamedTuple):
    has_assignments: bool
    has_played_a_round: bool
    has_marks: bool
    due: list[Due]
    """The soonest first."""
    more_open: int
    next_opening: int | None
    needs_help: dict[str, list[Reason]]
    """By seat. Work that went badly comes before work that was only missed."""
    version: str = ""
    """A hash of all the above, so that a poll need not go through it."""

    def neediest_first(self, seats: Iterable[Seat]) -> list[tuple[Seat, list[Reason]]]:
        """By how much went badly, then how much was missed, then in the order given."""
        listed = [(seat, self.needs_help[seat.id]) for seat in seats if seat.id in self.needs_help]
        return sorted(
            listed, key=lambda one: (-sum(why.trouble != "missed" for why in one[1]), -len(one[1]))
        )

    @property
    def hardest_lesson(self) -> tuple[str, int] | None:
        """The lesson that troubles most students, and how many, if they are several."""
        troubled = {
            (seat_id, reason.assignment.lesson)
            for seat_id, reasons in self.needs_help.items()
            for reason in reasons
            if reason.trouble == "puzzles"
        }
        counts = Counter(lesson for _, lesson in troubled)
        hardest = max(LESSONS, key=lambda lesson: counts[lesson])
        return (hardest, counts[hardest]) if counts[hardest] >= _SEVERAL_STUDENTS else None


_kept: LRUCache[str, tuple[int, Today]] = LRUCache(256)
_lock = threading.Lock()


def as_just_read(class_: Class, now: int) -> Today | None:
    with _lock:
        read_at, today = _kept.get(class_.id, (0, None))
    return today if abs(now - read_at) < KEPT_FOR else None


def read(player: Player, class_: Class, now: int) -> Today:
    with reading(player) as tx:
        firsts = queries.firsts(tx, class_.id, now)
        lately = queries.closing_after(tx, class_.id, now - DAYS_BACK * clock.DAY)
        open_ = sorted((one for one in lately if one.phase(now) == "open"), key=_soonest_due)
        closed = sorted((one for one in lately if one.phase(now) == "closed"), key=_latest_closed)
        shown = open_[:MOST_OPEN]
        work = _work_in(tx, class_, shown + closed[:MOST_CLOSED], now)
    today = Today(
        *firsts,
        due=[
            Due(one, sum(its.state == "done" for its in work[one]), len(work[one])) for one in shown
        ],
        more_open=len(open_) - len(shown),
        next_opening=min(
            (one.opens_at for one in lately if one.phase(now) == "scheduled"), default=None
        ),
        needs_help=_needs_help(work),
    )
    today = today._replace(version=hashlib.blake2s(repr(today).encode()).hexdigest())
    with _lock:
        _kept[class_.id] = now, today
    return today


def _soonest_due(one: Assignment) -> tuple[bool, int, int]:
    """Of those with no deadline, the newest matter most."""
    return (False, one.deadline, one.number) if one.deadline else (True, 0, -one.number)


def _latest_closed(one: Assignment) -> tuple[int, int]:
    return -(one.closed_at or one.deadline or 0), one.number


def _work_in(
    tx: Transaction, class_: Class, some: list[Assignment], now: int
) -> dict[Assignment, list[Work]]:
    """A statement for each run of numbers, so that a week of the unit and the last take one."""
    work: dict[str, list[Work]] = defaultdict(list)
    numbers = {one.number for one in some}
    starts = sorted(number for number in numbers if number - 1 not in numbers)
    ends = sorted(number for number in numbers if number + 1 not in numbers)
    for least, most in zip(starts, ends, strict=True):
        for one in work_states.of_numbers(tx, class_.id, least, most, now):
            work[one.assignment_id].append(one)
    return {one: work[one.id] for one in some}


def _needs_help(work: dict[Assignment, list[Work]]) -> dict[str, list[Reason]]:
    reasons: dict[str, list[Reason]] = defaultdict(list)
    for assignment, given in work.items():
        for one in given:
            if trouble := _trouble_with(assignment, one):
                reasons[one.seat_id].append(Reason(trouble, assignment, one))
    return {
        seat_id: sorted(reasons[seat_id], key=lambda reason: reason.trouble == "missed")
        for seat_id in sorted(reasons)
    }


def _trouble_with(assignment: Assignment, work: Work) -> Trouble | None:
    """One slip is never enough, nor is anything that bad luck could explain."""
    played, won, done = work.played, work.won, work.state == "done"
    if not assignment.is_graded or (assignment.may_need_luck and (done or work.out_of_tries)):
        return None
    if assignment.lesson and not done:
        mostly_wrong = played >= OUT_OF and 2 * won < played
        if mostly_wrong or (played >= TRIES_BEFORE_MOVING_ON and work.state == "started"):
            return "puzzles"
    if assignment.board_code and not (assignment.may_need_luck or (done and assignment.wins)):
        mostly_lost = played >= _ENOUGH_BOARDS and 4 * won < played
        if mostly_lost or work.out_of_tries:
            return "boards"
    if done and played > 1 and not work.being_marked and (work.score or 0) < LOW_SCORE:
        return "score"
    return "missed" if work.state == "missed" else None
