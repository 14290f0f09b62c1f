"""The host's view of the lesson, and the routes that run a round."""

from flask import Blueprint, request
from werkzeug.wrappers import Response

from webapp.classroom import access, ranking, results, rounds, watching
from webapp.classroom.asking import showing
from webapp.classroom.round_terms import read_terms
from webapp.classroom.thumbnails import thumbnails
from webapp.coach.catalog import COACHES
from webapp.course.lessons import LESSONS
from webapp.engine.text import whole_number
from webapp.errors import Refusal, WrongTime
from webapp.infra import clock
from webapp.web.classroom import editor, presenter
from webapp.web.classroom.asking.as_json import room_json
from webapp.web.classroom.asking.presenter import room_values
from webapp.web.classroom.board_form import chosen_start
from webapp.web.classroom.presenter import HOST, ROUND, host_url, join_url
from webapp.web.errors import page
from webapp.web.forms import request_key
from webapp.web.games.presenter import game_json
from webapp.web.leaderboards import waits_for_marks
from webapp.web.polling import polled
from webapp.web.responses import accepted, json_response, wants_json
from webapp.web.sessions import current_player

blueprint = Blueprint("dashboard", __name__, url_prefix=HOST)


@blueprint.get("")
def show(host_key: str, error: Refusal | WrongTime | None = None) -> Response:
    if waits_for_marks():
        results.wait_for_marks(current_player(), host_key)
    player, now = current_player(), clock.now()
    pulse = watching.pulse(player, "host_key", host_key, now)
    class_, round_ = pulse.class_, pulse.round
    asked = showing.to_the_room(player, class_, host=True)

    def answer(etag: str) -> Response:
        students = watching.students_in(player, class_, round_, now)
        table = ranking.standings(students)
        if wants_json() and not error:
            return json_response(
                presenter.class_json(class_)
                | {
                    "round": presenter.round_json(round_, now),
                    "students": [presenter.student_json(one, round_, now) for one in students],
                    "leaderboard": presenter.standings_json(table),
                    "question": room_json(player, asked),
                }
            )
        return page(
            "classroom/dashboard.html",
            error,
            class_=class_,
            round=round_,
            now=now,
            etag=etag,
            students=students,
            thumbnails=thumbnails(player, students),
            table=table,
            claims=pulse.claims,
            asked=room_values(player, asked),
            lessons=list(LESSONS.values()),
            repeated=whole_number(request.args.get("repeated", "")),
            join_url=join_url(class_),
            stuck_seconds=watching.STUCK_AFTER // clock.SECOND,
            quiet_minutes=watching.QUIET_AFTER // clock.MINUTE,
        )

    return polled((pulse, asked), answer)


@blueprint.get("/rounds")
def new_round(host_key: str, error: Refusal | None = None) -> Response:
    player, now = current_player(), clock.now()
    class_ = access.as_host(player, host_key)
    if wants_json() and not error:
        every = access.all_rounds(player, class_)
        return json_response({"rounds": [presenter.round_json(one, now) for one in every]})
    round_ = access.latest_round(player, class_)
    return page("classroom/new_round.html", error, class_=class_, round=round_, now=now)


@blueprint.post("/rounds")
def open_round(host_key: str) -> Response:
    player, form = current_player(), request.form
    class_ = access.as_host(player, host_key)
    try:
        terms = read_terms(form)
        # A page's form that is sent again after its round has ended asks for another.
        round_, repeat = rounds.open_round(
            player,
            class_,
            chosen_start(),
            terms,
            request_key(form),
            repeats_once_ended=bool(form.get("key")),
        )
    except Refusal as refusal:
        return board_form_again(host_key, refusal)
    url = host_url(class_, ".show", repeated=round_.number if repeat else None)
    return accepted(url, presenter.round_json(round_, clock.now()), 201)


@blueprint.post(f"/rounds/<any({', '.join(rounds.CONTROLS)}):action>")
def control_round(host_key: str, action: str) -> Response:
    player = current_player()
    class_ = access.as_host(player, host_key)
    try:
        round_ = rounds.control(player, class_, action, whole_number(request.form.get("round", "")))
    except WrongTime as error:
        return show(host_key, error)
    return accepted(host_url(class_, ".show"), presenter.round_json(round_, clock.now()))


@blueprint.get(f"{ROUND}/students/<token:seat_id>")
def student_board(host_key: str, number: int, seat_id: str) -> Response:
    """One student's latest board, as they see it."""
    player, now = current_player(), clock.now()
    class_ = access.as_host(player, host_key)
    round_ = access.find_round(player, class_, number)
    student = watching.student_in(player, round_, seat_id, now)

    def answer(etag: str) -> Response:
        game = watching.game_of(player, student.latest) if student.latest else None
        if wants_json():
            return json_response(
                presenter.student_json(student, round_, now) | {"game": game and game_json(game)}
            )
        return page(
            "classroom/student_board.html",
            class_=class_,
            round=round_,
            etag=etag,
            student=student,
            view=game and game.view,
            now=now,
            message=game and game.play.message,
            standing=game and COACHES[game.name].describe(game.view),
            reviewable=game and game.reviewable,
        )

    return polled((class_.name, round_, round_.phase(now), student), answer)


def board_form_again(host_key: str, refusal: Refusal) -> Response:
    """Back to the form that a refused board came from."""
    if wants_json():
        raise refusal
    if "layout" in request.form:
        return editor.show(host_key, refusal)
    return new_round(host_key, refusal)
