"""A challenge as its page and as JSON."""

from collections.abc import Callable, Mapping
from functools import wraps

from flask import request, url_for
from werkzeug.wrappers import Response

from webapp.challenges import retention, service, standings
from webapp.challenges.models import Challenge, Entry, Visit
from webapp.engine.catalog import GAMES
from webapp.engine.errors import BadSave
from webapp.errors import Missing, Refusal, TooMany, UserError, WrongTime
from webapp.games.ranking import AnyScore, Standing
from webapp.infra import clock
from webapp.web.leaderboards import top_and_own, waits_for_marks
from webapp.web.polling import polled
from webapp.web.responses import Json, json_response, page, wants_json
from webapp.web.retention import kept_json
from webapp.web.sessions import current_player, current_site
from webapp.web.urls import public_url

_SENT_AS_THEY_ARE = ("game", "label", "preset", "deal", "number")


def challenge_page(token: str, error: UserError | None = None) -> Response:
    player = current_player()
    if waits_for_marks():
        standings.wait_for_marks(player, token)
    visit = service.find_visit(player, token)
    table, series = standings.table(player, visit), standings.series(player, visit)

    def answer(etag: str) -> Response:
        if wants_json():
            return json_response(_challenge_json(visit, table, series))
        return page(
            "challenges/challenge.html",
            error,
            **visit._asdict(),
            unlocked=visit.unlocked,
            game=GAMES[visit.challenge.game],
            shown=_listed(table.standings, visit.own.id if visit.own else ""),
            entries=table.entries,
            score=_listed(series.score, player.person_id),
            tokens=series.tokens,
            own_session=player.person_id,
            nickname=name_sent(),
            link=link_to(token),
            picture=public_url("challenges.picture", token=token),
            live_url=url_for(
                "challenges.show", token=token, all=1 if "all" in request.args else None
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


def name_sent() -> str:
    return request.form.get("name", service.nickname(current_player()))


def id_in(fields: Mapping[str, str], name: str) -> str:
    """Text that is like none of our ids, and could upset SQL, becomes one that finds nothing."""
    text = fields.get(name, "").strip()
    return text if text.isascii() and text.isalnum() else ""


def page_url(token: str) -> str:
    return url_for("challenges.show", token=token)


def link_to(token: str) -> str:
    return public_url("challenges.show", token=token)


def made(token: str) -> Response:
    """The answer to a post that makes a challenge."""
    response = json_response({"url": link_to(token)}, 201) if wants_json() else Response(status=303)
    response.location = page_url(token)
    return response


def _listed(table: list[Standing[AnyScore]], own_id: str) -> list[Standing[AnyScore]]:
    whole = "all" in request.args or len(table) <= standings.CROWD
    return table if whole else top_and_own(table, own_id)


def _challenge_json(visit: Visit, table: standings.Table, series: standings.Series) -> Json:
    challenge, own = visit.challenge, visit.own
    link = link_to(challenge.id)
    return {
        "url": link,
        **{name: getattr(challenge, name) for name in _SENT_AS_THEY_ARE},
        "maker": challenge.maker_name,
        "is_maker": visit.is_maker,
        **kept_json(
            current_site().settings.challenge_days,
            retention.kept_until(current_player(), challenge),
        ),
        "entry_id": own.id if own and not own.removed else None,
        "game_id": own and own.game_id,
        "rematch": visit.rematch_id and link_to(visit.rematch_id),
        "score": [{"name": row.who.name, "points": row.score.first_places} for row in series.score],
        "boards": [link_to(token) for token in series.tokens or [challenge.id]],
        "entries": [
            _entry_json(challenge, row.place, entry, link if visit.unlocked else None)
            for row, entry in zip(table.standings, table.entries.values(), strict=True)
        ],
    }


def _entry_json(challenge: Challenge, place: int, entry: Entry, link: str | None) -> Json:
    return {
        "id": entry.id,
        "place": place,
        "name": entry.name,
        "status": "unfinished" if entry.abandoned else entry.status,
        "progress": challenge.share_explored(entry.progress),
        "seconds": entry.elapsed / clock.SECOND,
        "gambles": entry.gambles,
        "assisted": bool(entry.assisted),
        "carried": bool(entry.carried),
        "seen_before": bool(entry.seen),
        # Not `url_for`, which would be most of a crowd's answer.
        "replay": f"{link}/entries/{entry.id}" if link and not entry.abandoned else None,
    }
