"""A class's markbook. It reads running totals, and games only to rank shared boards."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from webapp.classroom import ranking
from webapp.classroom.assignments import growth
from webapp.classroom.assignments.growth import Growth, Record, Records
from webapp.classroom.assignments.models import Assignment, Result, Work
from webapp.classroom.models import Class, Seat
from webapp.classroom.queries import assignments, marks, seats, work
from webapp.classroom.seating import no_such_student
from webapp.coach.protocol import Technique
from webapp.course.lessons import LESSONS
from webapp.course.mastery import Progress
from webapp.games.marks import wait
from webapp.games.ranking import Standing
from webapp.players.player import Player
from webapp.players.transactions import reading

LESSONS_OF = {
    technique: [lesson.id for lesson in LESSONS.values() if lesson.technique is technique]
    for technique in Technique
}


class Mastery(NamedTuple):
    """Of one technique."""

    on_boards: Growth
    lessons_mastered: int
    lessons: int

    @property
    def has_figures(self) -> bool:
        return self.on_boards.overall.enough or self.lessons_mastered > 0


class Pupil(NamedTuple):
    seat: Seat
    work: dict[str, Work]
    """By assignment id, for those that they were given."""
    lessons: dict[str, Progress]
    """Those that they have begun."""
    skills: dict[Technique, Mastery]
    unmarked: bool
    """One of their games is being marked, and so is not in their skills yet."""

    def has_mastered(self, lesson: str) -> bool:
        return _is_mastered(self.lessons, lesson)


class LessonRow(NamedTuple):
    lesson: str
    mastered: int
    puzzles: Growth


class Markbook(NamedTuple):
    assignments: list[Assignment]
    pupils: list[Pupil]
    places: Mapping[tuple[str, str], Standing[Result]] = {}
    """By assignment and seat. Only `with_places` fills it, since that reads games."""

    def of_one(self, seat_id: str) -> "Markbook":
        for pupil in self.pupils:
            if pupil.seat.id == seat_id:
                return Markbook([one for one in self.assignments if one.id in pupil.work], [pupil])
        raise no_such_student()

    def on_boards(self) -> dict[Technique, Growth]:
        return {
            technique: growth.together(one.skills[technique].on_boards for one in self.pupils)
            for technique in Technique
        }

    def techniques_met(self) -> list[Technique]:
        """The others would be columns of dashes."""
        return [
            technique
            for technique in Technique
            if any(one.skills[technique].has_figures for one in self.pupils)
        ]

    def in_lessons(self) -> list[LessonRow]:
        """Those that anyone has begun."""
        begun = {
            lesson: [one.lessons[lesson] for one in self.pupils if lesson in one.lessons]
            for lesson in LESSONS
        }
        return [
            LessonRow(
                lesson,
                sum(one.state == "mastered" for one in learners),
                growth.together(map(growth.in_lesson, learners)),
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
        return [(p.seat, p.work[assignment.id]) for p in self.pupils if assignment.id in p.work]


def wait_for_class(player: Player, class_: Class) -> None:
    wait(player.site, marks.AWAITED_BY_HOST, class_id=class_.id)


def wait_for_student(player: Player, own: Work) -> None:
    """For their own marks, and on shared boards for their rivals' too."""
    ids = {"assignment_id": own.assignment_id, "seat_id": own.seat_id}
    wait(player.site, marks.AWAITED_BY_STUDENT, **ids)


def markbook_of(player: Player, class_: Class, now: int) -> Markbook:
    with reading(player) as tx:
        # Before the records, so that a mark which arrives in between is not missing from both.
        unmarked = marks.unmarked_seats(tx, class_.id)
        everyone, every = seats.of_class(tx, class_.id), assignments.of_class(tx, class_.id)
        all_work, records = work.of_class(tx, class_.id, now), marks.class_records(tx, class_.id)
        all_progress = marks.class_progress(tx, class_.id)
    own_work: dict[str, dict[str, Work]] = defaultdict(dict)
    for one in all_work:
        own_work[one.seat_id][one.assignment_id] = one
    own_lessons: dict[str, dict[str, Progress]] = defaultdict(dict)
    for seat_id, progress in all_progress:
        own_lessons[seat_id][progress.lesson] = progress
    pupils = [
        Pupil(
            seat,
            own_work[seat.id],
            own_lessons[seat.id],
            _skills(records.get(seat.id, {}), own_lessons[seat.id]),
            seat.id in unmarked,
        )
        for seat in everyone
    ]
    return Markbook(every, pupils)


def standings(
    player: Player, assignment: Assignment, given: list[tuple[Seat, Work]]
) -> list[Standing[Result]]:
    """Only the same boards can be compared. Those who have finished none are out."""
    ranked = [(seat, done) for seat, done in given if assignment.same and done.played]
    if not ranked:
        return []
    with reading(player) as tx:
        more = marks.tie_breaks(tx, assignment.id)
    return ranking.in_order(
        (seat, Result(done, *more[seat.id])) for seat, done in ranked if seat.id in more
    )


def with_places(player: Player, markbook: Markbook) -> Markbook:
    places = {
        (one.id, row.who.id): row
        for one in markbook.assignments
        for row in standings(player, one, markbook.given(one))
    }
    return markbook._replace(places=places)


def _skills(records: Records, lessons: dict[str, Progress]) -> dict[Technique, Mastery]:
    return {
        technique: Mastery(
            records.get(technique, Record()).growth,
            sum(_is_mastered(lessons, lesson) for lesson in taught_by),
            len(taught_by),
        )
        for technique, taught_by in LESSONS_OF.items()
    }


def _is_mastered(lessons: dict[str, Progress], lesson: str) -> bool:
    return lesson in lessons and lessons[lesson].state == "mastered"
