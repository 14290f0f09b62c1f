"""The course as pages and as JSON."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import NamedTuple

from flask import Response, url_for

from webapp.classroom.assignments.tasks import class_that_set
from webapp.classroom.seats.models import HeldSeat
from webapp.course.answers import Answer, Claim
from webapp.course.lessons import LESSONS, Lesson
from webapp.course.mastery import Progress, lesson_to_continue, next_lesson
from webapp.course.models import PuzzleRow
from webapp.course.puzzles import Marked, Puzzle, mark, view_of, worked_example
from webapp.course.studying import Attempt
from webapp.engine import gopher
from webapp.engine.grid import Cell
from webapp.engine.labels import DEAL_NAMES
from webapp.errors import Refusal
from webapp.sentences import Listed, Text, msg, plural
from webapp.web.boards.marks import layered
from webapp.web.boards.pointing import letter_marks, letters_for
from webapp.web.classroom.seats.strip import page_is_for
from webapp.web.course import boards, practice, trail
from webapp.web.course.forms import asked_fields
from webapp.web.course.way_back import way_back
from webapp.web.responses import Json, page
from webapp.web.sessions import current_player

Course = Mapping[str, Progress]


class Checked(NamedTuple):
    cell: Cell
    letter: str
    said: Claim
    truth: Claim


def lesson_page(lesson: Lesson, course: Course) -> Response:
    puzzle, marked = worked_example(lesson.id)
    return page(
        "course/lesson.html",
        **_about_lesson(lesson, course),
        puzzle=puzzle,
        view=view_of(puzzle),
        explanation=boards.proof_of(puzzle, marked, _example_question(puzzle)),
        set_for=class_that_set(current_player(), lesson.id),
        way_back=way_back(),
    )


def puzzle_page(attempt: Attempt, error: Refusal | None = None) -> Response:
    row = attempt.row
    page_is_for(row.session_id)
    return page(
        "course/puzzle.html",
        error,
        **(
            practice.about_puzzle(row)
            if row.mixed
            else _about_lesson(LESSONS[row.lesson], attempt.course)
        ),
        mixed=row.mixed,
        answer_url=url_for("course.answer", puzzle_id=row.id),
        **asking_values(row.puzzle),
        set_for=_set_for(row),
        way_back=way_back(),
    )


def answer_page(attempt: Attempt) -> Response:
    row = attempt.row
    assert row.answer
    page_is_for(row.session_id)
    progress, set_for = attempt.progress, _set_for(row)
    just_mastered = not row.mixed and progress.mastered_by == row.number
    if set_for and not (just_mastered and progress.confirmed_at == progress.mastered_at):
        # A student is not sent back to the class until the lesson has its score.
        just_mastered = row.number == progress.tried and progress.confirmed_at == row.answered_at
    if row.mixed:
        onward = practice.about_puzzle(row)
    else:
        leads_on = (progress.mastered_by or progress.stuck) and not set_for
        onward = {"next_thing": trail.next_thing() if leads_on else None}
    return page(
        "course/answer.html",
        **onward,
        **_about_lesson(LESSONS[row.lesson], attempt.course),
        mixed=row.mixed,
        just_mastered=just_mastered,
        set_for=set_for,
        way_back=way_back(),
        **answer_values(row.puzzle, row.answer),
    )


def asking_values(puzzle: Puzzle) -> dict[str, object]:
    """For any page that asks a puzzle."""
    return {
        "puzzle": puzzle,
        "view": view_of(puzzle),
        "marks": layered(boards.asking_marks(puzzle), letter_marks(letters_for(puzzle.ask))),
        "asked": asked_fields(puzzle),
    }


def answer_values(puzzle: Puzzle, said: Answer) -> dict[str, object]:
    """For any page that marks an answer and gives the proof."""
    marked, picture, caption = mark(puzzle, *said), None, None
    if layout := marked.counterexample:
        refuted = said.false_in(layout)
        picture = boards.counterexample_marks(puzzle, layout, refuted)
        caption = _counterexample_words(puzzle, refuted)
    return {
        "correct": marked.correct,
        "puzzle": puzzle,
        "view": view_of(puzzle),
        "checked": checked_cells(puzzle, said, marked),
        "explanation": boards.proof_of(puzzle, marked, caption),
        "picture": picture,
    }


def checked_cells(puzzle: Puzzle, said: Answer, marked: Marked) -> list[Checked]:
    right = Answer(marked.safe, marked.hazard)
    return [
        Checked(cell, letter, said.claim(cell), right.claim(cell))
        for cell, letter in letters_for(puzzle.ask).items()
    ]


def _set_for(row: PuzzleRow) -> HeldSeat | None:
    return None if row.mixed else class_that_set(current_player(), row.lesson, row.session_id)


def _about_lesson(lesson: Lesson, course: Course) -> dict[str, object]:
    following = next_lesson(course, after=lesson.id)
    return {
        "lesson": lesson,
        "progress": course[lesson.id],
        "level": DEAL_NAMES[lesson.deal],
        "following": LESSONS[following] if following else None,
    }


def _example_question(puzzle: Puzzle) -> Text:
    if puzzle.question == "safest":
        return msg("An example: which is safer, {cells}?", cells=Listed(puzzle.ask, "or"))
    return msg("An example: what can you tell about {cells}?", cells=Listed(puzzle.ask))


def _counterexample_words(puzzle: Puzzle, refuted: Answer) -> Text:
    """`refuted` holds the claims that are false in the layout. One message, so one step."""
    wrongly_safe, cells = bool(refuted.safe), refuted.safe or refuted.hazard
    if puzzle.question == "safest":
        return msg(
            "The board could be like this, and {cell} would go wrong. "
            "No guess is sure, so compare the risks.",
            cell=cells[0],
        )
    if puzzle.game == gopher.NAME and wrongly_safe:
        return plural(
            "The gophers could lie like this. Every number is right, yet {cells} is not safe.",
            "The gophers could lie like this. Every number is right, yet {cells} are not safe.",
            len(cells),
            cells=Listed(cells),
        )
    if puzzle.game == gopher.NAME:
        return plural(
            "The gophers could lie like this. Every number is right, yet {cells} has no gopher.",
            "The gophers could lie like this. Every number is right, yet {cells} have no gopher.",
            len(cells),
            cells=Listed(cells),
        )
    if wrongly_safe:
        return plural(
            "The board could be like this. Every digit is right, yet {cells} is unsafe.",
            "The board could be like this. Every digit is right, yet {cells} are unsafe.",
            len(cells),
            cells=Listed(cells),
        )
    return plural(
        "The board could be like this. Every digit is right, yet {cells} is safe.",
        "The board could be like this. Every digit is right, yet {cells} are safe.",
        len(cells),
        cells=Listed(cells),
    )


def course_json(progress: Course) -> Json:
    lessons = [_listed(LESSONS[one.lesson], one) for one in progress.values()]
    return {"lessons": lessons, "next": lesson_to_continue(progress)}


def lesson_json(lesson: Lesson, progress: Progress) -> Json:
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


def puzzle_json(attempt: Attempt) -> Json:
    row = attempt.row
    shown = {"id": row.id, **asdict(row.puzzle), "from_game": row.game_id is not None}
    if row.answer:
        return shown | {"lesson": row.lesson, "result": result_json(attempt)}
    return shown | {"lesson": None if row.mixed else row.lesson}


def result_json(attempt: Attempt) -> Json:
    """The same whenever it is asked for, but for the `state` of a puzzle that was no try."""
    row, progress = attempt.row, attempt.progress
    state = progress.state_after(row.number) if row.number else progress.state
    return marked_json(attempt.marked()) | {"lesson": row.lesson, "state": state}


def marked_json(marked: Marked) -> Json:
    return {
        "correct": marked.correct,
        "safe": marked.safe,
        "hazard": marked.hazard,
        "reason": marked.reason,
        "counterexample": marked.counterexample,
    }


def _listed(lesson: Lesson, progress: Progress) -> Json:
    return {"id": lesson.id, "game": lesson.game, "title": lesson.title, "state": progress.state}
