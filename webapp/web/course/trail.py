"""The page under Learn."""

from collections.abc import Mapping

from flask import Response

from webapp.course.lessons import LESSONS, Lesson
from webapp.course.mastery import Progress, lesson_to_continue
from webapp.web.responses import page


def path_page(course: Mapping[str, Progress]) -> Response:
    by_game: dict[str, list[tuple[Lesson, Progress]]] = {}
    for lesson in LESSONS.values():
        by_game.setdefault(lesson.game, []).append((lesson, course[lesson.id]))
    now = lesson_to_continue(course)
    return page(
        "course/path.html",
        by_game=by_game,
        current=LESSONS[now] if now else None,
        course=course,
        mastered=sum(one.state == "mastered" for one in course.values()),
        begun=any(one.state != "new" for one in course.values()),
    )
