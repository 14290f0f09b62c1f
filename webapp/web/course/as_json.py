"""The course as programs see it."""

from collections.abc import Mapping
from dataclasses import asdict

from webapp.course.lessons import LESSONS, Lesson
from webapp.course.mastery import Progress, lesson_to_continue
from webapp.course.puzzles import worked_example
from webapp.course.studying import Attempt


def course(progress: Mapping[str, Progress]) -> dict[str, object]:
    lessons = [_listed(LESSONS[one.lesson], one) for one in progress.values()]
    return {"lessons": lessons, "next": lesson_to_continue(progress)}


def lesson(lesson: Lesson, progress: Progress) -> dict[str, object]:
    example, marked = worked_example(lesson.id)
    return _listed(lesson, progress) | {
        "idea": lesson.idea,
        "example": asdict(example) | {"reason": marked.reason},
        "deal": lesson.deal,
        "preset": lesson.preset,
        "tried": progress.tried,
        "solved": progress.solved,
        "latest": progress.latest,
    }


def puzzle(attempt: Attempt) -> dict[str, object]:
    row = attempt.row
    shown = {"id": row.id, **asdict(row.puzzle)}
    if row.answer:
        return shown | {"lesson": row.lesson, "result": result(attempt)}
    return shown | {"lesson": None if row.mixed else row.lesson}


def result(attempt: Attempt) -> dict[str, object]:
    """The same however often, and however much later, it is asked for."""
    row, marked = attempt.row, attempt.marked()
    return {
        "correct": marked.correct,
        "safe": marked.safe,
        "hazard": marked.hazard,
        "reason": marked.reason,
        "counterexample": marked.counterexample,
        "lesson": row.lesson,
        "state": attempt.progress.state_after(row.number),
    }


def _listed(lesson: Lesson, progress: Progress) -> dict[str, object]:
    return {"id": lesson.id, "game": lesson.game, "title": lesson.title, "state": progress.state}
