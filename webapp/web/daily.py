"""Routes for the daily boards."""

from flask import Blueprint, get_template_attribute, redirect, request, url_for
from markupsafe import Markup
from werkzeug.wrappers import Response

from webapp.daily import service as daily_service
from webapp.daily.policy import DailyPolicy
from webapp.engine.catalog import find_game
from webapp.games.game import Game
from webapp.players.locales import zone_in
from webapp.sentences import msg
from webapp.web.forms import request_key
from webapp.web.games.presenter import PageExtras, page_extras, started
from webapp.web.responses import json_response, wants_json
from webapp.web.sessions import current_player
from webapp.web.urls import public_url

blueprint = Blueprint("daily", __name__)


@blueprint.get("/daily")
def show() -> Response:
    if not wants_json():
        return redirect(url_for("home.show", _anchor="daily"))
    today = daily_service.today(current_player())
    listed = [
        {
            "game": game,
            "label": label,
            "id": first_try.id if first_try else None,
            "status": first_try.status if first_try else "waiting",
            "figures": figures._asdict() if figures else None,
        }
        for game, label, _deal, first_try, *_, figures in today.boards
    ]
    return json_response(
        {"date": today.day.isoformat(), "boards": listed, "streak": today.streak.current}
    )


@blueprint.post("/daily")
def play() -> Response:
    name = find_game(request.form.get("game", "")).NAME
    zone = zone_in(request.form)
    return started(daily_service.play(current_player(), name, zone, request_key(request.form)))


@page_extras(DailyPolicy)
def _extras(game: Game) -> PageExtras:
    player = current_player()
    won = game.row if game.play.status == "won" else None
    extras = PageExtras(
        standing=_standing(game),
        streak_won=bool(won and daily_service.adds_to_streak(player, won.id)),
    )
    if game.policy.key != daily_service.own_date(player).isoformat():
        return extras._replace(badge=game.policy.badge)
    # Not the board's own link, which is the daily only where the date is the same.
    occasion = msg("Daily {date}", date=game.policy.key), public_url("daily.show")
    return extras._replace(badge=msg("Daily board"), occasion=occasion)


def _standing(game: Game) -> Markup | None:
    """A replay's card tells of the first try too."""
    if game.play.status == "playing":
        return None
    figures = daily_service.figures(current_player(), game.name, str(game.policy.key))
    paragraph = get_template_attribute("daily/figures.html", "paragraph")
    return Markup(paragraph(figures)) if figures else None
