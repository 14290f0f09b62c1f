"""Routes for past games, records, and deleting."""

from flask import Blueprint, request, url_for
from werkzeug.wrappers import Response

from webapp.coach.scores import FEWEST_MISSES
from webapp.course.lessons import LESSONS
from webapp.daily import service as daily_service
from webapp.engine.fields import read_kind
from webapp.engine.text import quoted, whole_number
from webapp.errors import Refusal
from webapp.games import history, marks, recent
from webapp.games.models import Kind, Tally
from webapp.infra import clock
from webapp.players import retention
from webapp.sentences import msg
from webapp.web.responses import Json, accepted, json_response, page, wants_json
from webapp.web.retention import kept_json
from webapp.web.sessions import current_player

blueprint = Blueprint("history", __name__)

_LISTED = ("id", "game", "preset", "deal", "status", "turn")
_FLAGS = ("assisted", "practice", "repeated")


@blueprint.get("/history")
def show() -> Response:
    player, number, kind = current_player(), _asked_page(), _asked_kind()
    marks.wait_for_own(player.site, player.id)
    past, streak = history.read_page(player, number), daily_service.streak(player)
    chart, weakest = recent.chart(player, kind), recent.weakest(player)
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
        trends = {"chart": _chart_json(chart) if chart else None, "weakest": _weakest_json(weakest)}
        return json_response(totals | kept | trends | {"games": games, "records": records})
    return page(
        "games/history/page.html",
        listed=past.games,
        tallies=[tally for tally in past.tallies if tally.preset],
        chart=chart,
        weakest=weakest,
        lesson=LESSONS[weakest.idea.lesson] if weakest.idea else None,
        fewest_misses=FEWEST_MISSES,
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


def _asked_kind() -> Kind | None:
    asked = {name: text for name in Kind._fields if (text := request.args.get(name, "").strip())}
    return Kind(*read_kind(asked)) if asked else None


def past_game_json(past: history.PastGame) -> Json:
    row = past.row
    return {
        **{name: getattr(row, name) for name in _LISTED},
        **{name: bool(getattr(row, name)) for name in _FLAGS},
        "label": past.label,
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


def _chart_json(chart: recent.Chart) -> Json:
    games = [
        {
            "id": game.row.id,
            "status": game.row.status,
            "seconds": game.row.elapsed / clock.SECOND,
            "played_at": game.row.updated_at / clock.SECOND,
            "accuracy": game.accuracy,
        }
        for game in chart.games
    ]
    return chart.kind._asdict() | {"games": games}


def _weakest_json(weakest: recent.Weakest) -> Json:
    idea = weakest.idea
    evidence = {name: getattr(idea, name, None) for name in ("lesson", "missed", "chances")}
    return evidence | {"games": weakest.games, "unmarked": weakest.unmarked}


def _confirmation(count: int, past: history.PastGame | None = None) -> Response:
    if wants_json():
        return json_response({"would_delete": count})
    return page("games/history/delete.html", count=count, past=past)
