"""Checks and their report as JSON, and the report's values for a page."""

from collections.abc import Iterable
from dataclasses import asdict

from babel.dates import format_date

from webapp.classroom.assignments.models import Task
from webapp.classroom.checks import paper, report
from webapp.classroom.checks.models import CheckPuzzle, Sitting, Taken
from webapp.classroom.checks.report import Change, Report, right_in
from webapp.classroom.classes.models import Class
from webapp.classroom.dates import day_in
from webapp.course.lessons import LESSONS, Lesson
from webapp.course.puzzles import mark
from webapp.sentences import Text, current_language, msg
from webapp.web.course.presenter import marked_json
from webapp.web.responses import Json


def puzzle_json(sitting: Sitting, row: CheckPuzzle) -> Json:
    """As a puzzle of mixed practice is, so its lesson is a secret until its result is not."""
    shown = {"id": row.id, **asdict(row.puzzle), "from_game": False, "number": row.number}
    if not row.answer:
        return shown | {"lesson": None}
    result = result_json(sitting, row)
    return shown | {"lesson": result.get("lesson"), "result": result}


def result_json(sitting: Sitting, row: CheckPuzzle) -> Json:
    assert row.answer
    if sitting.current:
        return {"left": sum(not one.answer for one in sitting.puzzles)}
    return marked_json(mark(row.puzzle, *row.answer)) | {"lesson": row.lesson, "left": 0}


def results_json(task: Task, results: Iterable[CheckPuzzle]) -> Json:
    """What a check adds to a student's work."""
    listed = [{"id": one.id, "lesson": one.lesson, "correct": one.correct} for one in results]
    return {"puzzles": listed} if task.assignment.check else {}


def with_lessons(results: Iterable[CheckPuzzle]) -> list[tuple[CheckPuzzle, Lesson]]:
    return [(one, LESSONS[one.lesson]) for one in results]


def report_json(found: Report) -> Json:
    return {
        "puzzles": paper.PUZZLES,
        "compared": len(found.pairs),
        "left_out": found.left_out,
        "overall": found.overall and _change_json(found.overall),
        "ideas": [
            {"id": idea.id, "title": idea.title, "puzzles": len(idea.lessons)} | _change_json(one)
            for idea, one in found.ideas
        ],
        "students": [
            {
                "id": one.seat.id,
                "name": one.seat.name,
                "compared": bool(one.pair),
                "before": one.before and _taken_json(one.before),
                "after": one.after and _taken_json(one.after),
            }
            for one in found.students
        ],
    }


def report_values(class_: Class, found: Report) -> dict[str, object]:
    return {
        "report": found,
        "class_": class_,
        "days": [_days(side, class_) for side in zip(*found.pairs, strict=True)],
        "ideas": paper.IDEAS,
        "puzzles": paper.PUZZLES,
        "blind": paper.BLIND,
        "right_in": right_in,
        "fewest": report.FEWEST,
        "confidence": report.CONFIDENCE,
        "confidence_by_idea": report.CONFIDENCE_BY_IDEA,
    }


def _days(taken: Iterable[Taken], class_: Class) -> Text | str:
    """From the first on which one of these was finished to the last."""
    days = [day_in(class_, one.last_answer_at) for one in taken]
    locale = current_language().locale
    first, last = (format_date(day, locale=locale) for day in (min(days), max(days)))
    return first if first == last else msg("{first} to {last}", first=first, last=last)


def _change_json(change: Change) -> Json:
    return change._asdict() | {"change": change.change, "blind": round(change.blind, 2)}


def _taken_json(taken: Taken) -> Json:
    ideas = {idea.id: right_in(taken, idea.lessons) for idea in paper.IDEAS}
    return {"right": len(taken.right), "ideas": ideas}
