"""A student's routes to follow and play a round, and the bar above its board."""

from flask import Blueprint, render_template, request, url_for
from markupsafe import Markup
from werkzeug.wrappers import Response

from webapp.classroom.rounds import service
from webapp.classroom.rounds.policy import RoundPolicy
from webapp.engine.text import read_switch
from webapp.errors import WrongTime
from webapp.games.game import Game
from webapp.infra import clock
from webapp.sentences import msg
from webapp.web.classroom.classes.student_routes import round_state, show, status_for_bar
from webapp.web.classroom.rounds.presenter import round_json
from webapp.web.classroom.seats.strip import followed_status
from webapp.web.games.presenter import PageExtras, page_extras, started
from webapp.web.polling import polled, take_turns
from webapp.web.responses import json_response, redirect_gets
from webapp.web.sessions import current_player

blueprint = Blueprint("own_round", __name__, url_prefix="/classes/<code>")
take_turns(blueprint, "code")
redirect_gets(blueprint, "/play", to="own_class.show")


@blueprint.get("/round")
def current_round(code: str) -> Response:
    """What a game's page polls, and a bot can."""
    now = clock.now()
    status = followed_status(code, now)
    return polled(
        round_state(status),
        lambda _: json_response({"round": round_json(status.round, now)}),
        json=True,
    )


@blueprint.post("/play")
def play(code: str) -> Response:
    try:
        retry = read_switch(request.form, "retry")
        return started(service.play(current_player(), code, retry=retry))
    except WrongTime as error:
        return show(code, error)


@page_extras(RoundPolicy)
def _round_bar(game: Game) -> PageExtras:
    policy = game.policy
    assert isinstance(policy, RoundPolicy)
    status, etag = status_for_bar(policy.round.class_code, policy.now)
    over = game.view.status != "playing"
    bar = render_template(
        "classroom/rounds/bar.html",
        game_id=game.id,
        over=over,
        round=policy.round,
        phase=policy.phase,
        now=policy.now,
        current=status,
        latest=status.latest,
        etag=etag,
    )
    if over:
        note = msg("The review opens when the round ends.")
    elif policy.round.hints:
        note = msg("Hints and odds wait until the round is running.")
    else:
        note = msg("Hints and odds are off in this round.")
    explored = service.explored_in(current_player(), policy.round, str(game.id)) if over else None
    extras = PageExtras(banner=Markup(bar), coach_note=note, free_play=False, explored=explored)
    code = policy.round.class_code
    # A winner has nothing left to try, and can still go again from the class's page.
    if policy.phase == "open" and policy.round.retries and game.view.status == "lost":
        retry = url_for("own_round.play", code=code), msg("Try again")
        return extras._replace(onward=retry, onward_posts=True, onward_fields=(("retry", "1"),))
    if policy.phase == "ended" and (
        status.phase == "lobby" or (status.phase == "open" and not status.latest)
    ):
        # The bar's call to the next round is the main button.
        return extras
    return extras._replace(onward=(url_for("own_class.show", code=code), msg("Back to the class")))
