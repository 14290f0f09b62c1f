"""A student's routes: the class page with its lobby, playing the round, and leaving."""

from flask import Blueprint, redirect, render_template, request, url_for
from markupsafe import Markup
from werkzeug.wrappers import Response

from webapp.classroom import joining, taking_part
from webapp.classroom.codes import read_code
from webapp.classroom.policy import RoundPolicy
from webapp.classroom.round_terms import read_switch
from webapp.errors import Missing, WrongTime
from webapp.games import Game
from webapp.infra import clock
from webapp.sentences import msg
from webapp.web.classroom import presenter
from webapp.web.errors import page
from webapp.web.games.presenter import PageExtras, page_extras, started
from webapp.web.polling import etag_of, polled
from webapp.web.responses import accepted, json_response, wants_json
from webapp.web.sessions import current_player

blueprint = Blueprint("student", __name__, url_prefix="/classes/<code>")


@blueprint.get("")
def show(code: str, error: WrongTime | None = None) -> Response:
    player, now = current_player(), clock.now()
    try:
        status = taking_part.seat_status(player, code, now)
    except Missing:
        if wants_json():
            raise
        return redirect(url_for("join.form", code=read_code(code) or None, unseated=1))
    seat, round_, phase = status
    latest = taking_part.latest_attempt(player, status)

    def answer(etag: str) -> Response:
        ended, own, last, overall = taking_part.ended_rounds(player, seat, now)
        if wants_json() and not error:
            return json_response(
                presenter.held_seat_json(seat)
                | presenter.attempt_json(latest)
                | {
                    "round": presenter.round_json(round_, now),
                    "game_id": latest and latest.game_id,
                    "overall": presenter.standings_json(overall) if seat.show_leaderboard else None,
                }
            )
        return page(
            "classroom/student_home.html",
            error,
            seat=seat,
            round=round_,
            phase=phase,
            now=now,
            etag=etag,
            latest=latest,
            ended=ended,
            own=own,
            last=last,
            overall=overall,
        )

    return polled((status, latest, taking_part.leaderboard_version(player, status)), answer)


@blueprint.get("/round")
def current_round(code: str) -> Response:
    """What a game's page polls, and a bot can."""
    now = clock.now()
    status = taking_part.seat_status(current_player(), code, now)
    return polled(
        status,
        lambda _: json_response({"round": presenter.round_json(status.round, now)}),
        json=True,
    )


@blueprint.post("/play")
def play(code: str) -> Response:
    try:
        return started(
            taking_part.play(current_player(), code, retry=read_switch(request.form, "retry"))
        )
    except WrongTime as error:
        return show(code, error)


@blueprint.get("/play")
def back_from_play(code: str) -> Response:
    """A refused start leaves this address in the bar."""
    return redirect(url_for(".show", code=code))


@blueprint.post("/leave")
def leave(code: str) -> Response:
    left = joining.leave(current_player(), code)
    return accepted(url_for("join.form", code=read_code(code) or None, left=1), {"left": left})


@page_extras(RoundPolicy)
def _round_bar(game: Game) -> PageExtras:
    player, policy = current_player(), game.policy
    assert isinstance(policy, RoundPolicy)
    status = taking_part.seat_status(player, policy.round.class_code, policy.now)
    over = game.view.status != "playing"
    bar = render_template(
        "classroom/round_bar.html",
        game_id=game.id,
        over=over,
        round=policy.round,
        phase=policy.phase,
        now=policy.now,
        current=status,
        latest=taking_part.latest_attempt(player, status),
        etag=etag_of(status, json=True),
    )
    if over:
        note = msg("The review opens when the round ends.")
    elif policy.round.hints:
        note = msg("Hints and odds wait until the round is running.")
    else:
        note = msg("Hints and odds are off in this round.")
    return PageExtras(banner=Markup(bar), coach_note=note, free_play=False)
