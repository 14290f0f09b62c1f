"""The host's routes for one assignment: how it is going, changing it, and each student's work."""

from typing import Any

from flask import Blueprint, redirect, request
from werkzeug.wrappers import Response

from webapp.classroom import access, seating
from webapp.classroom.assignments import following, setting, terms
from webapp.classroom.assignments.markbook import standings
from webapp.course.answers import Answer
from webapp.course.puzzles import mark, view_of
from webapp.course.row import PuzzleRow
from webapp.errors import Missing, Refusal
from webapp.infra import clock
from webapp.sentences import msg
from webapp.web.classroom.assignments import presenter
from webapp.web.classroom.assignments.presenter import ASSIGNMENT
from webapp.web.classroom.assignments.setting import chosen_students
from webapp.web.classroom.presenter import HOST, Json, host_url
from webapp.web.course.pages import checked_cells
from webapp.web.errors import page
from webapp.web.games.review_presenter import review_response
from webapp.web.pointing import explain, letters_for
from webapp.web.polling import polled
from webapp.web.responses import accepted, json_response, wants_json
from webapp.web.sessions import current_player

blueprint = Blueprint("assignment", __name__, url_prefix=f"{HOST}/assignments{ASSIGNMENT}")

_STUDENT = "/students/<token:seat_id>"


@blueprint.get("")
def show(host_key: str, number: int, error: Refusal | None = None) -> Response:
    player, now = current_player(), clock.now()
    class_ = access.as_host(player, host_key)
    assignment, chosen = following.find_assignment(player, class_, number)
    given = following.everyones_work(player, assignment, now)

    def answer(etag: str) -> Response:
        table = standings(assignment, given)
        if wants_json() and not error:
            students = [{"id": s.id, "name": s.name} | presenter.work_json(w) for s, w in given]
            return json_response(
                presenter.hosts_json(assignment, now)
                | {"students": students, "leaderboard": presenter.leaderboard_json(table)}
            )
        return page(
            "classroom/assignments/one.html",
            error,
            class_=class_,
            assignment=assignment,
            now=now,
            etag=etag,
            given=given,
            table=table,
            seats=seating.all_seats(player, class_),
            chosen=set(chosen_students()) if "student" in request.form else chosen,
            most_boards=terms.MAX_BOARDS,
            saved="saved" in request.args,
        )

    return polled((class_.name, assignment, assignment.phase(now), given), answer)


@blueprint.post("")
@blueprint.post("/<any(close, reopen):action>")
def change(host_key: str, number: int, action: str = "") -> Response:
    player, fields = current_player(), request.form
    class_ = access.as_host(player, host_key)
    try:
        if action == "close":
            changed = setting.close(player, class_, number)
        elif action == "reopen":
            changed = setting.reopen(player, class_, number, fields)
        else:
            students = chosen_students() if "student" in fields else None
            changed = setting.change(player, class_, number, fields, students)
    except Refusal as refusal:
        return show(host_key, number, refusal)
    url = host_url(class_, ".show", number=number, saved=None if action else 1)
    return accepted(url, presenter.hosts_json(changed, clock.now()))


@blueprint.get("/reopen")
def back_from_refusal(host_key: str, number: int) -> Response:
    """A refusal leaves this address in the bar."""
    return redirect(host_url(access.as_host(current_player(), host_key), ".show", number=number))


@blueprint.post("/delete")
def delete(host_key: str, number: int) -> Response:
    player = current_player()
    class_ = access.as_host(player, host_key)
    try:
        setting.delete(player, class_, number)
    except Missing:
        # The first half of a double click has done it.
        if wants_json():
            raise
    return accepted(host_url(class_, "assignments.show"), {"deleted": number})


@blueprint.get(_STUDENT)
def student(host_key: str, number: int, seat_id: str) -> Response:
    player, now = current_player(), clock.now()
    class_ = access.as_host(player, host_key)
    seat, task, games, mistakes = following.work_of(player, class_, number, seat_id, now)
    if wants_json():
        return json_response(
            {"id": seat.id, "name": seat.name}
            | presenter.task_json(task, now)
            | {
                "games": presenter.games_json(games, with_marks=True),
                "mistakes": list(map(_mistake_json, mistakes)),
            }
        )
    return page(
        "classroom/assignments/work.html",
        class_=class_,
        now=now,
        seat=seat,
        assignment=task.assignment,
        work=task.work,
        games=games,
        mistakes=list(map(_mistake_values, mistakes)),
    )


@blueprint.get(f"{_STUDENT}/boards/<int(max=1000):board>/review")
def review(host_key: str, number: int, seat_id: str, board: int) -> Response:
    player = current_player()
    class_ = access.as_host(player, host_key)
    seat, game = following.game_of(player, class_, number, seat_id, board)
    return review_response(
        game,
        url=host_url(class_, ".review", number=number, seat_id=seat_id, board=board),
        back_url=host_url(class_, ".student", number=number, seat_id=seat_id),
        back_words=msg("Back to the student’s work"),
        student_name=seat.name,
    )


def _mistake_values(row: PuzzleRow) -> dict[str, Any]:
    assert row.answer
    puzzle, view = row.puzzle, view_of(row.puzzle)
    marked = mark(puzzle, *row.answer)
    return {
        "number": row.number,
        "puzzle": puzzle,
        "view": view,
        "checked": checked_cells(puzzle, row.answer, marked),
        "explanation": explain(puzzle.game, view, marked.reason, letters=letters_for(puzzle.ask)),
    }


def _mistake_json(row: PuzzleRow) -> Json:
    assert row.answer
    marked = mark(row.puzzle, *row.answer)
    return {
        "rows": row.puzzle.rows,
        "ask": row.puzzle.ask,
        "said": row.answer._asdict(),
        "answer": Answer(marked.safe, marked.hazard)._asdict(),
        "reason": marked.reason,
    }
