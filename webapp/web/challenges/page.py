"""A challenge's own page, which is also where its refusals are shown."""

from collections.abc import Callable
from functools import wraps

from flask import request, url_for
from werkzeug.wrappers import Response

from webapp.challenges import access, retention, standings
from webapp.engine.catalog import GAMES
from webapp.engine.errors import BadSave
from webapp.errors import Missing, Refusal, TooMany, UserError, WrongTime
from webapp.games.ranking import AnyScore, Standing
from webapp.web.challenges import presenter
from webapp.web.errors import page
from webapp.web.leaderboards import top_and_own, waits_for_marks
from webapp.web.polling import polled
from webapp.web.responses import json_response, wants_json
from webapp.web.sessions import current_player
from webapp.web.urls import public_url


def challenge_page(token: str, error: UserError | None = None) -> Response:
    player = current_player()
    if waits_for_marks():
        standings.wait_for_marks(player, token)
    visit = access.visit(player, token)
    table, series = standings.table(player, visit), standings.series(player, visit)

    def answer(etag: str) -> Response:
        if wants_json():
            return json_response(presenter.challenge_json(visit, table, series))
        return page(
            "challenges/challenge.html",
            error,
            **visit._asdict(),
            unlocked=visit.unlocked,
            game=GAMES[visit.challenge.game],
            shown=_listed(table.standings, visit.own.id if visit.own else ""),
            entries=table.entries,
            score=_listed(series.score, player.id),
            tokens=series.tokens,
            own_session=player.id,
            nickname=presenter.name_sent(),
            link=presenter.link_to(token),
            picture=public_url("challenges.playing.picture", token=token),
            live_url=url_for(
                "challenges.playing.show", token=token, all=1 if "all" in request.args else None
            ),
            challenge_kept_until=retention.kept_until(player, visit.challenge),
            etag=etag,
        )

    return polled((visit, table.digest, series.score), answer)


def refused_on_the_page(route: Callable[..., Response]) -> Callable[..., Response]:
    """So that a friend who is sent a replay's link, say, finds Start under the refusal."""

    @wraps(route)
    def answer(token: str, **rest: str) -> Response:
        try:
            return route(token, **rest)
        except (Missing, Refusal, TooMany, WrongTime) as error:
            if wants_json() or isinstance(error, BadSave):
                raise
            return challenge_page(token, error)

    return answer


def _listed(table: list[Standing[AnyScore]], own_id: str) -> list[Standing[AnyScore]]:
    whole = "all" in request.args or len(table) <= standings.CROWD
    return table if whole else top_and_own(table, own_id)
