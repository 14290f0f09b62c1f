"""The values of the course's pages."""

from collections.abc import Mapping
from typing import NamedTuple

from flask import Response

from webapp.classroom.assignments.tasks import class_that_set
from webapp.classroom.seats.models import HeldSeat
from webapp.course import mastery
from webapp.course.answers import CLAIMS, Answer, Claim
from webapp.course.lessons import LESSONS, Lesson
from webapp.course.mastery import Progress
from webapp.course.puzzles import Marked, Puzzle, view_of, worked_example
from webapp.course.row import PuzzleRow
from webapp.course.studying import Attempt
from webapp.engine.grid import Cell
from webapp.engine.labels import DEAL_NAMES
from webapp.errors import Refusal
from webapp.web.board_marks import layered
from webapp.web.classroom.seats.strip import page_is_for
from webapp.web.course import boards, wording
from webapp.web.course.answer_form import field_of
from webapp.web.course.proofs import proof_of
from webapp.web.pointing import letter_marks, letters_for
from webapp.web.responses import page
from webapp.web.sessions import current_player

Course = Mapping[str, Progress]


class Asked(NamedTuple):
    cell: Cell
    letter: str
    field: str
    radio_ids: dict[Claim, str]


class Checked(NamedTuple):
    cell: Cell
    letter: str
    said: Claim
    truth: Claim


def path_page(course: Course) -> Response:
    by_game: dict[str, list[tuple[Lesson, Progress]]] = {}
    for lesson in LESSONS.values():
        by_game.setdefault(lesson.game, []).append((lesson, course[lesson.id]))
    now = mastery.lesson_to_continue(course)
    return page(
        "course/path.html",
        by_game=by_game,
        current=LESSONS[now] if now else None,
        course=course,
        mastered=sum(one.state == "mastered" for one in course.values()),
        begun=any(one.state != "new" for one in course.values()),
    )


def lesson_page(lesson: Lesson, course: Course) -> Response:
    puzzle, marked = worked_example(lesson.id)
    return page(
        "course/lesson.html",
        **_about_lesson(lesson, course),
        puzzle=puzzle,
        view=view_of(puzzle),
        explanation=proof_of(puzzle, marked, wording.example_question(puzzle)),
        set_for=class_that_set(current_player(), lesson.id),
    )


def puzzle_page(attempt: Attempt, error: Refusal | None = None) -> Response:
    row, puzzle = attempt.row, attempt.row.puzzle
    page_is_for(row.session_id)
    letters = letters_for(puzzle.ask)
    asked = [
        Asked(cell, letter, field_of(cell), {c: boards.radio_id(puzzle, cell, c) for c in CLAIMS})
        for cell, letter in letters.items()
    ]
    return page(
        "course/puzzle.html",
        error,
        **({} if row.mixed else _about_lesson(LESSONS[row.lesson], attempt.course)),
        puzzle_id=row.id,
        puzzle=puzzle,
        view=view_of(puzzle),
        marks=layered(boards.asking_marks(puzzle), letter_marks(letters)),
        asked=asked,
        set_for=_set_for(row),
    )


def answer_page(attempt: Attempt) -> Response:
    row, puzzle, marked = attempt.row, attempt.row.puzzle, attempt.marked()
    assert row.answer
    page_is_for(row.session_id)
    picture = caption = None
    if layout := marked.counterexample:
        refuted = row.answer.false_in(layout)
        picture = boards.counterexample_marks(puzzle, layout, refuted)
        caption = wording.counterexample(puzzle, refuted)
    return page(
        "course/answer.html",
        **_about_lesson(LESSONS[row.lesson], attempt.course),
        mixed=row.mixed,
        correct=marked.correct,
        just_mastered=attempt.progress.mastered_by == row.number,
        puzzle=puzzle,
        view=view_of(puzzle),
        checked=checked_cells(puzzle, row.answer, marked),
        set_for=_set_for(row),
        explanation=proof_of(puzzle, marked, caption),
        picture=picture,
    )


def checked_cells(puzzle: Puzzle, said: Answer, marked: Marked) -> list[Checked]:
    right = Answer(marked.safe, marked.hazard)
    return [
        Checked(cell, letter, said.claim(cell), right.claim(cell))
        for cell, letter in letters_for(puzzle.ask).items()
    ]


def _set_for(row: PuzzleRow) -> HeldSeat | None:
    return None if row.mixed else class_that_set(current_player(), row.lesson, row.session_id)


def _about_lesson(lesson: Lesson, course: Course) -> dict[str, object]:
    following = mastery.next_lesson(course, after=lesson.id)
    return {
        "lesson": lesson,
        "progress": course[lesson.id],
        "level": DEAL_NAMES[lesson.deal],
        "following": LESSONS[following] if following else None,
    }
