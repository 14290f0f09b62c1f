"""A check's puzzles, which stand at the same addresses as the course's and use its pages."""

from flask import Blueprint, redirect, request, url_for
from werkzeug.wrappers import Response

from webapp.classroom.checks import service
from webapp.classroom.checks.models import ID_PREFIX, CheckPuzzle, Sitting
from webapp.course.lessons import LESSONS
from webapp.errors import Refusal, WrongTime
from webapp.sentences import msg
from webapp.web.classroom.checks.presenter import puzzle_json, result_json
from webapp.web.classroom.classes import student_routes as class_student_routes
from webapp.web.classroom.seats.strip import page_is_for
from webapp.web.course.forms import cells_said
from webapp.web.course.presenter import answer_values, asking_values
from webapp.web.course.way_back import Link
from webapp.web.responses import accepted, json_response, page, redirect_gets, wants_json
from webapp.web.sessions import current_player

blueprint = Blueprint("own_check", __name__, url_prefix=f"/puzzles/{ID_PREFIX}<token:token>")
redirect_gets(blueprint, "/answer", to="own_check.show")


def go_on(code: str, number: int) -> Response:
    """For the route that leads to any assignment's next step."""
    sitting, row = service.go_on(current_player(), code, number)
    return accepted(_url(row), puzzle_json(sitting, row), 201)


@blueprint.get("")
def show(token: str) -> Response:
    sitting = service.load(current_player(), ID_PREFIX + token)
    row = sitting.puzzle(ID_PREFIX + token)
    if wants_json():
        return json_response(puzzle_json(sitting, row))
    if row == sitting.current:
        return _puzzle_page(sitting, row)
    if row.answer and not sitting.current:
        return _answer_page(sitting, row)
    return redirect(_next_url(sitting))


@blueprint.post("/answer")
def answer(token: str) -> Response:
    player, puzzle_id = current_player(), ID_PREFIX + token
    try:
        sitting = service.answer(player, puzzle_id, *cells_said(request.form))
    except Refusal as refusal:
        sitting = service.load(player, puzzle_id)
        return _puzzle_page(sitting, sitting.puzzle(puzzle_id), refusal)
    except WrongTime as closed:
        seat = service.load(player, puzzle_id).seat
        page_is_for(seat.id)
        return class_student_routes.show(seat.class_code, closed)
    return accepted(_next_url(sitting), result_json(sitting, sitting.puzzle(puzzle_id)))


def _puzzle_page(sitting: Sitting, row: CheckPuzzle, error: Refusal | None = None) -> Response:
    page_is_for(row.seat_id)
    earlier = sitting.puzzles[: row.number - 1]
    return page(
        "classroom/checks/puzzle.html",
        error,
        **asking_values(row.puzzle),
        mixed=True,
        set_for=sitting.seat,
        answer_url=url_for("course.answer", puzzle_id=row.id),
        number=row.number,
        count=len(sitting.puzzles),
        new_game=all(one.puzzle.game != row.puzzle.game for one in earlier),
    )


def _answer_page(sitting: Sitting, row: CheckPuzzle) -> Response:
    assert row.answer
    page_is_for(row.seat_id)
    results = Link(_results_url(sitting), msg("Back to your results"))
    later = (
        Link(_url(one), msg("Next puzzle")) for one in sitting.puzzles[row.number :] if one.answer
    )
    return page(
        "classroom/checks/answer.html",
        **answer_values(row.puzzle, row.answer),
        mixed=True,
        lesson=LESSONS[row.lesson],
        number=row.number,
        way_back=results,
        onward=next(later, results),
    )


def _url(row: CheckPuzzle) -> str:
    return url_for("course.puzzle", puzzle_id=row.id)


def _next_url(sitting: Sitting) -> str:
    return _url(sitting.current) if sitting.current else _results_url(sitting)


def _results_url(sitting: Sitting) -> str:
    number = sitting.task.assignment.number
    return url_for("own_assignments.show", code=sitting.seat.class_code, number=number)
