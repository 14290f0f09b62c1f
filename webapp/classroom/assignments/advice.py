"""What to teach next, and to whom."""

from collections.abc import Iterable
from typing import NamedTuple

from webapp.classroom.assignments.markbook import Markbook
from webapp.classroom.models import Seat
from webapp.course.lessons import LESSONS, Lesson


class Advice(NamedTuple):
    lesson: Lesson
    behind: list[Seat]
    """Those who have not mastered it."""
    to_assign: list[Seat]
    """Those of them who do not have it still to do."""


def for_class(markbook: Markbook, now: int, missed: Iterable[Lesson] = ()) -> list[Advice]:
    """The first lesson that some lack. If they are at work on it, also the first to assign.

    Lessons that a round `missed` come first, then those that were set, then those begun.
    """
    set_so_far = {one.lesson for one in markbook.assignments if one.opens_at <= now}
    begun = {lesson for pupil in markbook.pupils for lesson in pupil.lessons}
    in_order = sorted(LESSONS, key=lambda one: 0 if one in set_so_far else 1 if one in begun else 2)
    lessons = dict.fromkeys([*(one.id for one in missed), *in_order])
    every = [advice for lesson in lessons if (advice := _advice(markbook, lesson)).behind]
    to_assign = next((index for index, one in enumerate(every) if one.to_assign), 0)
    return [one for index, one in enumerate(every) if index in (0, to_assign)]


def _advice(markbook: Markbook, lesson: str) -> Advice:
    set_as = [one.id for one in markbook.assignments if one.lesson == lesson]
    behind = [pupil for pupil in markbook.pupils if not pupil.has_mastered(lesson)]
    to_assign = [
        pupil.seat
        for pupil in behind
        if not any(pupil.work[id].state != "missed" for id in set_as if id in pupil.work)
    ]
    return Advice(LESSONS[lesson], [pupil.seat for pupil in behind], to_assign)
