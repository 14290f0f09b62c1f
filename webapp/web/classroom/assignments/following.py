"""The host's routes for one assignment: how it is going, changing it, and each student's work."""

from typing import Any

from flask import Blueprint, redirect, request
from werkzeug.wrappers import Response

from webapp.classroom import access, seating
from webapp.classroom.assignments import effects, following, setting, terms
from webapp.classroom.assignments.effects import Unconfirmed
from webapp.classroom.assignments.markbook import standings, wait_for_class
from webapp.classroom.models import Class, Seat
from webapp.course.answers import Answer
from webapp.course.puzzles import mark, view_of
from webapp.course.row import PuzzleRow
from webapp.errors import Missing, Refusal
from webapp.infra import clock
from webapp.sentences import msg
from webapp.web.classroom.assignments import presenter
from webapp.web.classroom.assignments.confirmation import ask_first, told
from webapp.web.classroom.assignments.presenter import ASSIGNMENT
from webapp.web.classroom.assignments.setting import chosen_students
from webapp.web.classroom.presenter import HOST, Json, host_url, iso_time
from webapp.web.course.pages import checked_cells
from webapp.web.errors import page
from webapp.web.games.review_presenter import review_response
from webapp.web.leaderboards import waits_for_marks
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
    if waits_for_marks():
        wait_for_class(player, class_)
    assignment, chosen = following.find_assignment(player, class_, number)
    given = following.everyones_work(player, assignment, now)
    table, seats = standings(player, assignment, given), seating.all_seats(player, class_)
    having = {seat.id for seat, _ in given}
    late = [s for s in seats if s.id not in having and (assignment.everyone or s.id in chosen)]
    revealed = following.is_revealed(player, assignment, now)

    def answer(etag: str) -> Response:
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
            seats=seats,
            late=late,
            revealed=revealed,
            touches=len(late) + effects.of_switching(assignment, [w for _, w in given], now),
            chosen=set(chosen_students()) if "student" in request.form else chosen,
            most_boards=terms.MAX_BOARDS,
            saved="saved" in request.args,
        )

    shown = class_.name, class_.locked, class_.time_zone, [seat[:3] for seat in late], table
    extended = [done.has_more_time(now) for _, done in given]
    return polled((shown, assignment, assignment.phase(now), given, extended), answer)


@blueprint.post("")
@blueprint.post("/<any(close, reopen):action>")
def change(host_key: str, number: int, action: str = "") -> Response:
    player, fields = current_player(), request.form
    class_ = access.as_host(player, host_key)
    try:
        if action == "close":
            changed = setting.close(player, class_, number, told())
        elif action == "reopen":
            changed = setting.reopen(player, class_, number, fields, told())
        else:
            students = chosen_students() if "student" in fields else None
            changed = setting.change(player, class_, number, fields, students, told())
    except Unconfirmed as asked:
        back = host_url(class_, ".show", number=number)
        return ask_first(class_, asked, back, to_extend=_meant_to_extend(class_, asked))
    except Refusal as refusal:
        return show(host_key, number, refusal)
    url = host_url(class_, ".show", number=number, saved=None if action else 1)
    return accepted(url, presenter.hosts_json(changed, clock.now()))


@blueprint.get("/<any(close, reopen, delete):_action>")
def back_from_refusal(host_key: str, number: int, _action: str) -> Response:
    """A refusal or a question leaves one of these addresses in the bar."""
    return redirect(host_url(access.as_host(current_player(), host_key), ".show", number=number))


@blueprint.post("/delete")
def delete(host_key: str, number: int) -> Response:
    player = current_player()
    class_ = access.as_host(player, host_key)
    try:
        setting.delete(player, class_, number, told())
    except Unconfirmed as asked:
        return ask_first(class_, asked, host_url(class_, ".show", number=number), deleting=True)
    except Missing:
        # The first half of a double click has done it.
        if wants_json():
            raise
    return accepted(host_url(class_, "assignments.show"), {"deleted": number})


@blueprint.get(_STUDENT)
def student(host_key: str, number: int, seat_id: str) -> Response:
    player, now = current_player(), clock.now()
    class_ = access.as_host(player, host_key)
    wait_for_class(player, class_)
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


@blueprint.get(f"{_STUDENT}/extend")
def extension(host_key: str, number: int, seat_id: str, error: Refusal | None = None) -> Response:
    player, now = current_player(), clock.now()
    class_ = access.as_host(player, host_key)
    assignment, _ = following.find_assignment(player, class_, number)
    seat = following.to_extend(player, assignment, seat_id)
    given = {one.id: done for one, done in following.everyones_work(player, assignment, now)}
    own = given.get(seat.id)
    if wants_json() and not error:
        extended_to = iso_time(own.extended_to if own else None)
        return json_response({"id": seat.id, "name": seat.name, "extended_to": extended_to})
    revealed = following.is_revealed(player, assignment, now)
    return page(
        "classroom/assignments/extension.html",
        error,
        class_=class_,
        now=now,
        assignment=assignment,
        seat=seat,
        work=own,
        revealed_to=sum(bool(done.begun) for done in given.values()) if revealed else 0,
    )


@blueprint.post(f"{_STUDENT}/extend")
def extend(host_key: str, number: int, seat_id: str) -> Response:
    player = current_player()
    class_ = access.as_host(player, host_key)
    try:
        setting.extend(player, class_, number, seat_id, request.form)
    except Refusal as refusal:
        return extension(host_key, number, seat_id, refusal)
    return _with_own_terms(class_, number, seat_id)


@blueprint.post(f"{_STUDENT}/close")
def end_extension(host_key: str, number: int, seat_id: str) -> Response:
    player = current_player()
    class_ = access.as_host(player, host_key)
    setting.end_extension(player, class_, number, seat_id)
    return accepted(host_url(class_, ".show", number=number, saved=1), {"extended_to": None})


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


def _with_own_terms(class_: Class, number: int, seat_id: str) -> Response:
    now = clock.now()
    seat, task, *_ = following.work_of(current_player(), class_, number, seat_id, now)
    own = presenter.hosts_json(task.assignment, now) | presenter.work_json(task.work)
    url = host_url(class_, ".show", number=number, saved=1)
    return accepted(url, {"id": seat.id, "name": seat.name} | own)


def _meant_to_extend(class_: Class, change: Unconfirmed) -> Seat | None:
    """One student ticked, with a new deadline."""
    ticked = chosen_students()
    if len(ticked) != 1 or not request.form.get("deadline") or change.assignments[0].everyone:
        return None
    return next((s for s in seating.all_seats(current_player(), class_) if s.id in ticked), None)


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
