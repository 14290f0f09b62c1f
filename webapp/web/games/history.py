"""Routes for past games, records, and deleting."""

from flask import Blueprint, request, url_for
from werkzeug.wrappers import Response

from webapp.daily import service as daily_service
from webapp.engine.text import quoted, whole_number
from webapp.errors import Refusal
from webapp.games import history
from webapp.games.models import GameRow, Tally
from webapp.infra import clock
from webapp.players import retention
from webapp.sentences import msg
from webapp.web.responses import Json, accepted, json_response, page, wants_json
from webapp.web.retention import kept_json
from webapp.web.sessions import current_player

blueprint = Blueprint("history", __name__)

_LISTED = ("id", "game", "label", "preset", "deal", "status", "turn")
_FLAGS = ("assisted", "practice", "repeated")


@blueprint.get("/history")
def show() -> Response:
    player = current_player()
    past, streak = history.read_page(player, _asked_page()), daily_service.streak(player)
    played, won = sum(one.played for one in past.tallies), sum(one.won for one in past.tallies)
    totals = {
        "page": past.page,
        "pages": past.pages,
        "total": past.total,
        "played": played,
        "won": won,
        "win_rate": won / played if played else None,
        "streak": streak.current,
        "longest_streak": streak.longest,
    }
    if wants_json():
        games, records = list(map(past_game_json, past.games)), list(map(_tally_json, past.tallies))
        kept = kept_json(player.site.settings.player_days, retention.kept_until(player))
        return json_response(totals | kept | {"games": games, "records": records})
    return page(
        "games/history/page.html",
        listed=past.games,
        tallies=past.tallies,
        finished=past.finished,
        max_games=player.site.settings.max_games,
        **totals,
    )


@blueprint.get("/history/delete")
def confirm_clear() -> Response:
    return _confirmation(history.count_finished(current_player()))


@blueprint.post("/history/delete")
def clear() -> Response:
    return accepted(url_for(".show"), {"deleted": history.delete_finished(current_player())})


@blueprint.get("/games/<token:game_id>/delete")
def confirm_delete(game_id: str) -> Response:
    return _confirmation(1, history.find_deletable(current_player(), game_id))


@blueprint.post("/games/<token:game_id>/delete")
def delete(game_id: str) -> Response:
    return accepted(url_for(".show"), {"deleted": history.delete(current_player(), game_id)})


def _asked_page() -> int:
    text = request.args.get("page", "").strip() or "1"
    if not (number := whole_number(text)):
        raise Refusal(msg("The page must be a whole number from 1, not {text}.", text=quoted(text)))
    return number


def past_game_json(past: history.PastGame) -> Json:
    row = past.row
    return {
        **{name: getattr(row, name) for name in _LISTED},
        **{name: bool(getattr(row, name)) for name in _FLAGS},
        "seconds": row.elapsed / clock.SECOND,
        "played_at": row.updated_at / clock.SECOND,
        "reviewable": past.reviewable,
        "daily": None,
        "round": None,
        "assignment": None,
        "challenge": None,
        **past.facts,
    }


def _tally_json(tally: Tally) -> Json:
    fields = tally._asdict()
    best = fields.pop("best_time")
    return fields | {"best_seconds": None if best is None else best / clock.SECOND}


def _confirmation(count: int, row: GameRow | None = None) -> Response:
    if wants_json():
        return json_response({"would_delete": count})
    return page("games/history/delete.html", count=count, row=row)
