"""The host's routes to run a round, to watch a student's board, and for the results."""

from flask import request
from werkzeug.wrappers import Response

from webapp.classroom.classes.models import Class
from webapp.classroom.classes.service import as_host
from webapp.classroom.exports import results_csv
from webapp.classroom.live_pages import service as live_pages
from webapp.classroom.rounds import leaderboard, service
from webapp.coach.catalog import COACHES
from webapp.engine.text import whole_number
from webapp.errors import Refusal, WrongTime
from webapp.infra import clock
from webapp.players.player import Player
from webapp.web.classroom import dashboard, editor
from webapp.web.classroom.assignments import markbook
from webapp.web.classroom.blueprint import HOST, HostBlueprint
from webapp.web.classroom.classes.presenter import host_url
from webapp.web.classroom.rounds.presenter import ROUND, round_json, standings_json, student_json
from webapp.web.classroom.rounds.results import overall, results_state, results_values
from webapp.web.forms import request_key
from webapp.web.games.presenter import game_json
from webapp.web.leaderboards import waits_for_marks
from webapp.web.polling import only_live_part, polled
from webapp.web.responses import Json, accepted, attachment, json_response, page, wants_json
from webapp.web.sessions import current_player

blueprint = HostBlueprint("rounds", __name__, url_prefix=HOST)


@blueprint.get("/rounds")
def new_round(player: Player, class_: Class, error: Refusal | None = None) -> Response:
    now = clock.now()
    if wants_json() and not error:
        every = service.all_rounds(player, class_)
        return json_response({"rounds": [round_json(one, now) for one in every]})
    round_ = service.latest_round(player, class_)
    return page("classroom/rounds/new.html", error, class_=class_, round=round_, now=now)


@blueprint.post("/rounds")
def open_round(player: Player, class_: Class) -> Response:
    form = request.form
    try:
        terms = service.read_terms(form)
        # A page's form that is sent again after its round has ended asks for another.
        round_, repeat = service.open_round(
            player,
            class_,
            editor.chosen_start(),
            terms,
            request_key(form),
            repeats_once_ended=bool(form.get("key")),
        )
    except Refusal as refusal:
        return board_form_again(player, class_, refusal)
    url = host_url(class_, "dashboard.show", repeated=round_.number if repeat else None)
    return accepted(url, round_json(round_, clock.now()), 201)


@blueprint.post(f"/rounds/<any({', '.join(service.CONTROLS)}):action>")
def control_round(player: Player, class_: Class, action: str) -> Response:
    seen = whole_number(request.form.get("round", ""))
    try:
        round_ = service.control(player, class_, action, seen)
    except WrongTime as error:
        return dashboard.show(class_.host_key, error)
    return accepted(host_url(class_, "dashboard.show"), round_json(round_, clock.now()))


@blueprint.get(f"{ROUND}/students/<token:seat_id>")
def student_board(player: Player, class_: Class, number: int, seat_id: str) -> Response:
    """One student's latest board, as they see it."""
    now = clock.now()
    round_ = service.find_round(player, class_, number)
    student = leaderboard.student_in(player, round_, seat_id, now)

    def answer(etag: str) -> Response:
        game = leaderboard.game_of(player, student.latest) if student.latest else None
        if wants_json():
            return json_response(
                student_json(student, round_, now) | {"game": game and game_json(game)}
            )
        return page(
            "classroom/rounds/student_board.html",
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


def board_form_again(player: Player, class_: Class, refusal: Refusal) -> Response:
    """Back to the form that a refused board came from."""
    if wants_json():
        raise refusal
    if "layout" in request.form:
        return editor.show(player, class_, refusal)
    return new_round(player, class_, refusal)


@blueprint.get("/results")
def results(host_key: str) -> Response:
    """Their page is the markbook, which polls here for its part about rounds."""
    if not (wants_json() or only_live_part()):
        return markbook.show(current_player(), as_host(current_player(), host_key))
    if waits_for_marks():
        leaderboard.wait_for_marks(current_player(), host_key)
    player, now = current_player(), clock.now()
    pulse = live_pages.pulse(player, "host_key", host_key, now)

    def answer(_etag: str) -> Response:
        if not wants_json():
            return page("classroom/rounds/results.html", **results_values(player, pulse, now))
        every = leaderboard.every_round(player, pulse.class_, now)
        rounds = [_result_json(one, now) for one in every]
        return json_response({"rounds": rounds, "overall": standings_json(overall(player, pulse))})

    return polled(results_state(pulse), answer)


@blueprint.get("/results.csv")
def download_results(player: Player, class_: Class) -> Response:
    if waits_for_marks():
        leaderboard.wait_for_marks(player, class_.host_key)
    now = clock.now()
    table = results_csv(leaderboard.every_round(player, class_, now), now)
    return attachment(f"results-{class_.code}.csv", table, "text/csv")


def _result_json(result: leaderboard.RoundResults, now: int) -> Json:
    table = standings_json(leaderboard.standings(result.students))
    return {**(round_json(result.round, now) or {}), "leaderboard": table}
