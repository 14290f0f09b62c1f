"""What a challenge's pages and JSON share."""

from collections.abc import Mapping
from typing import Any

from flask import request, url_for
from werkzeug.wrappers import Response

from webapp.challenges import access, retention
from webapp.challenges.models import Challenge, Entry, Visit
from webapp.challenges.standings import Series, Table
from webapp.infra import clock
from webapp.web.responses import json_response, wants_json
from webapp.web.retention import kept_json
from webapp.web.sessions import current_player, current_site
from webapp.web.urls import public_url


def name_sent() -> str:
    return request.form.get("name", access.nickname(current_player()))


def id_in(fields: Mapping[str, str], name: str) -> str:
    """Text that is like none of our ids, and could upset SQL, becomes one that finds nothing."""
    text = fields.get(name, "").strip()
    return text if text.isascii() and text.isalnum() else ""


def page_url(token: str) -> str:
    return url_for("challenges.playing.show", token=token)


def link_to(token: str) -> str:
    return public_url("challenges.playing.show", token=token)


def made(token: str) -> Response:
    """The answer to a post that makes a challenge."""
    response = json_response({"url": link_to(token)}, 201) if wants_json() else Response(status=303)
    response.location = page_url(token)
    return response


def challenge_json(visit: Visit, table: Table, series: Series) -> dict[str, Any]:
    challenge, own = visit.challenge, visit.own
    link = link_to(challenge.id)
    return {
        "url": link,
        **{
            name: getattr(challenge, name) for name in ("game", "label", "preset", "deal", "number")
        },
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


def _entry_json(challenge: Challenge, place: int, entry: Entry, link: str | None) -> dict[str, Any]:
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
