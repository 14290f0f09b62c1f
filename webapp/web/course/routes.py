"""Routes to see the course, start a puzzle, and answer it."""

from typing import Any

from flask import Blueprint, has_request_context, redirect, request, url_for
from werkzeug.wrappers import Response

from webapp.course import studying
from webapp.course.practice import service as runs
from webapp.errors import Refusal
from webapp.web.course import forms, practice, presenter, trail, way_back
from webapp.web.responses import accepted, json_response, redirect_gets, wants_json
from webapp.web.sessions import current_player

blueprint = Blueprint("course", __name__)
redirect_gets(blueprint, "/learn/<token:lesson>/puzzles", to="course.index")
redirect_gets(blueprint, "/practice/puzzles", to="course.practice")
redirect_gets(blueprint, "/puzzles/<token:puzzle_id>/answer", to="course.puzzle")


@blueprint.url_defaults
def keep_the_way_back(endpoint: str, values: dict[str, Any]) -> None:
    if has_request_context() and request.blueprint == "course" and endpoint != "course.index":
        values.update(way_back.origin())
        if endpoint in ("course.puzzle", "course.answer"):
            values.update(practice.visit())


@blueprint.get("/learn")
def index() -> Response:
    if wants_json():
        return json_response(presenter.course_json(studying.course_of(current_player())))
    return trail.path_page()


@blueprint.get("/learn/<token:lesson>")
def lesson(lesson: str) -> Response:
    found, course = studying.find_lesson(lesson), studying.course_of(current_player())
    if wants_json():
        return json_response(presenter.lesson_json(found, course[found.id]))
    return presenter.lesson_page(found, course)


@blueprint.post("/learn/<token:lesson>/puzzles")
def start(lesson: str) -> Response:
    return puzzle_started(studying.start(current_player(), studying.find_lesson(lesson)))


@blueprint.get("/practice", endpoint="practice")
def show_run() -> Response:
    standing = runs.standing(current_player())
    if wants_json():
        return json_response(practice.run_json(standing))
    return practice.run_page(standing)


@blueprint.post("/practice/puzzles")
def start_mixed() -> Response:
    return puzzle_started(runs.next_puzzle(current_player()))


@blueprint.get("/puzzles/<token:puzzle_id>")
def puzzle(puzzle_id: str) -> Response:
    attempt = studying.load(current_player(), puzzle_id)
    if wants_json():
        return json_response(presenter.puzzle_json(attempt))
    if not attempt.row.answer:
        return presenter.puzzle_page(attempt)
    return presenter.answer_page(attempt)


@blueprint.post("/puzzles/<token:puzzle_id>/answer")
def answer(puzzle_id: str) -> Response:
    player = current_player()
    try:
        attempt = studying.answer(player, puzzle_id, *forms.cells_said(request.form))
    except Refusal as refusal:
        return presenter.puzzle_page(studying.load(player, puzzle_id), refusal)
    if wants_json():
        return json_response(presenter.result_json(attempt))
    return redirect(url_for(".puzzle", puzzle_id=puzzle_id), 303)


def puzzle_started(attempt: studying.Attempt) -> Response:
    url = url_for("course.puzzle", puzzle_id=attempt.row.id)
    return accepted(url, presenter.puzzle_json(attempt), 201)
