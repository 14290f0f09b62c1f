"""A class's markbook. It reads running totals, and games only to rank shared boards."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from webapp.classroom.assignments import queries, work_states
from webapp.classroom.assignments.growth import Growth, Record, Records, in_lesson, together
from webapp.classroom.assignments.models import Assignment, Result, Work
from webapp.classroom.classes.models import Class
from webapp.classroom.rounds import leaderboard
from webapp.classroom.seats import queries as seat_queries
from webapp.classroom.seats.models import Seat
from webapp.classroom.seats.service import no_such_student
from webapp.classroom.windows import Window, window_at
from webapp.coach.protocol import Technique
from webapp.course.lessons import LESSONS, Lesson
from webapp.course.mastery import Progress
from webapp.games import marks
from webapp.games.ranking import Standing
from webapp.infra.database import Transaction
from webapp.players.player import Player
from webapp.players.transactions import reading

_LESSONS_OF = {
    technique: [lesson.id for lesson in LESSONS.values() if lesson.technique is technique]
    for technique in Technique
}
_COLUMNS = 8


class Mastery(NamedTuple):
    """Of one technique."""

    on_boards: Growth
    lessons_mastered: int
    lessons: int
    lessons_brought: int
    """Of those that are mastered."""

    @property
    def has_figures(self) -> bool:
        return self.on_boards.overall.enough or self.lessons_mastered > 0


class StudentRow(NamedTuple):
    seat: Seat
    work: dict[str, Work]
    """By assignment id, for those that they were given and that were read."""
    lessons: dict[str, Progress]
    """Those that they have begun."""
    skills: dict[Technique, Mastery]
    unmarked: bool
    """One of their games is being marked, and so is not in their skills yet."""

    def has_mastered(self, lesson: str) -> bool:
        return _is_mastered(self.lessons, lesson)

    @property
    def brought(self) -> list[str]:
        """The lessons that they mastered outside this class, in the course's order."""
        return [one for one in LESSONS if one in self.lessons and self.lessons[one].brought]


class LessonRow(NamedTuple):
    lesson: str
    mastered: int
    puzzles: Growth
    brought: int


class Markbook(NamedTuple):
    assignments: list[Assignment]
    students: list[StudentRow]
    places: Mapping[tuple[str, str], Standing[Result]] = {}
    """By assignment and seat. Only `with_places` fills it, since that reads games."""

    def of_one(self, seat_id: str) -> "Markbook":
        for student in self.students:
            if student.seat.id == seat_id:
                return Markbook(
                    [one for one in self.assignments if one.id in student.work], [student]
                )
        raise no_such_student()

    def on_boards(self) -> dict[Technique, Growth]:
        return {
            technique: together(one.skills[technique].on_boards for one in self.students)
            for technique in Technique
        }

    def techniques_met(self) -> list[Technique]:
        """The others would be columns of dashes."""
        return [
            technique
            for technique in Technique
            if any(one.skills[technique].has_figures for one in self.students)
        ]

    def in_lessons(self) -> list[LessonRow]:
        """Those that anyone has begun."""
        begun = {
            lesson: [one.lessons[lesson] for one in self.students if lesson in one.lessons]
            for lesson in LESSONS
        }
        return [
            LessonRow(
                lesson,
                sum(one.state == "mastered" for one in learners),
                together(map(in_lesson, learners)),
                sum(one.brought for one in learners),
            )
            for lesson, learners in begun.items()
            if learners
        ]

    def in_view(self, now: int) -> list[Assignment]:
        """Those that have opened, or were begun before they were put off."""
        return [
            one
            for one in self.assignments
            if one.phase(now) != "scheduled" or any(done.in_view for _, done in self.given(one))
        ]

    def given(self, assignment: Assignment) -> list[tuple[Seat, Work]]:
        return [(s.seat, s.work[assignment.id]) for s in self.students if assignment.id in s.work]


class Advice(NamedTuple):
    lesson: Lesson
    behind: list[Seat]
    """Those who have not mastered it."""
    to_assign: list[Seat]
    """Those of them who do not have it still to do."""


def wait_for_class(player: Player, class_: Class) -> None:
    marks.wait(player.site, queries.AWAITED_BY_HOST, class_id=class_.id)


def wait_for_student(player: Player, own: Work) -> None:
    """For their own marks, and on shared boards for their rivals' too."""
    ids = {"assignment_id": own.assignment_id, "seat_id": own.seat_id}
    marks.wait(player.site, queries.AWAITED_BY_STUDENT, **ids)


def markbook_of(player: Player, class_: Class, now: int, *, with_work: bool = True) -> Markbook:
    """The work is the only part that takes longer to read as the year goes on."""
    with reading(player) as tx:
        all_work = work_states.of_class(tx, class_.id, now) if with_work else []
        return _markbook(tx, class_, queries.of_class(tx, class_.id), all_work)


def window_of(
    player: Player, class_: Class, now: int, newest: int | None
) -> tuple[Markbook, Window[Assignment]]:
    """With the work of a few assignments only: by default, those that opened last."""
    with reading(player) as tx:
        every = queries.of_class(tx, class_.id)
        by_date = sorted(every, key=lambda one: (one.opens_at, one.number))
        opened = sum(one.opens_at <= now for one in every)
        window = window_at(by_date, newest, _COLUMNS, today=opened or _COLUMNS)
        shown_work = work_states.of_assignments(tx, window.shown, now)
        return _markbook(tx, class_, every, shown_work), window


def _markbook(
    tx: Transaction, class_: Class, every: list[Assignment], all_work: list[Work]
) -> Markbook:
    # Before the records, so that a mark which arrives in between is not missing from both.
    unmarked = queries.unmarked_seats(tx, class_.id)
    records = queries.class_records(tx, class_.id)
    own_work: dict[str, dict[str, Work]] = defaultdict(dict)
    for one in all_work:
        own_work[one.seat_id][one.assignment_id] = one
    own_lessons: dict[str, dict[str, Progress]] = defaultdict(dict)
    for seat_id, progress in queries.class_progress(tx, class_.id):
        own_lessons[seat_id][progress.lesson] = progress
    students = [
        StudentRow(
            seat,
            own_work[seat.id],
            own_lessons[seat.id],
            _skills(records.get(seat.id, {}), own_lessons[seat.id]),
            seat.id in unmarked,
        )
        for seat in seat_queries.of_class(tx, class_.id)
    ]
    return Markbook(every, students)


def _skills(records: Records, lessons: dict[str, Progress]) -> dict[Technique, Mastery]:
    return {
        technique: Mastery(
            records.get(technique, Record()).growth,
            sum(_is_mastered(lessons, lesson) for lesson in taught_by),
            len(taught_by),
            sum(lessons[lesson].brought for lesson in taught_by if lesson in lessons),
        )
        for technique, taught_by in _LESSONS_OF.items()
    }


def _is_mastered(lessons: dict[str, Progress], lesson: str) -> bool:
    return lesson in lessons and lessons[lesson].state == "mastered"


def standings(
    player: Player, assignment: Assignment, given: list[tuple[Seat, Work]]
) -> list[Standing[Result]]:
    """Only the same boards can be compared. Those who have finished none are out."""
    ranked = [(seat, done) for seat, done in given if assignment.same and done.played]
    if not ranked:
        return []
    with reading(player) as tx:
        more = queries.tie_breaks(tx, assignment.id)
    return leaderboard.rank_seats(
        (seat, Result(done, *more[seat.id])) for seat, done in ranked if seat.id in more
    )


def with_places(player: Player, markbook: Markbook) -> Markbook:
    places = {
        (one.id, row.who.id): row
        for one in markbook.assignments
        for row in standings(player, one, markbook.given(one))
    }
    return markbook._replace(places=places)


def advice_for(
    player: Player, markbook: Markbook, now: int, missed: Iterable[Lesson] = ()
) -> list[Advice]:
    """The first lesson that some lack. If they are at work on it, also the first to assign.

    Lessons that a round `missed` come first, then those that were set, then those begun.
    """
    set_so_far = {one.lesson for one in markbook.assignments if one.opens_at <= now}
    begun = {lesson for student in markbook.students for lesson in student.lessons}
    in_order = sorted(LESSONS, key=lambda one: 0 if one in set_so_far else 1 if one in begun else 2)
    at_work: list[Advice] = []
    with reading(player) as tx:
        for lesson in dict.fromkeys([*(one.id for one in missed), *in_order]):
            if advice := _advice(tx, markbook, lesson, now):
                if advice.to_assign:
                    return [*at_work[:1], advice]
                at_work.append(advice)
    return at_work[:1]


def _advice(tx: Transaction, markbook: Markbook, lesson: str, now: int) -> Advice | None:
    behind = [student.seat for student in markbook.students if not student.has_mastered(lesson)]
    if not behind:
        return None
    set_as = [one for one in markbook.assignments if one.lesson == lesson]
    given = work_states.of_assignments(tx, set_as, now)
    have_it = {work.seat_id for work in given if work.state != "missed"}
    return Advice(LESSONS[lesson], behind, [seat for seat in behind if seat.id not in have_it])


def grade(assignment: Assignment, work: Work | None) -> int | None:
    """The score, once it is fair to put in a gradebook. Unfinished work waits for its deadline.

    With no deadline to wait for, it gives the points earned so far, but never a zero.
    """
    if work is None or work.being_marked:
        return None
    if work.is_over:
        return work.score
    return None if assignment.deadline or work.extended_to else work.score or None
