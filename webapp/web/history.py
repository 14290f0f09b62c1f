"""The history page: past games, records, and deleting."""

import math
from typing import Any, NamedTuple

from flask import Blueprint, abort, make_response, redirect, render_template, request, url_for
from werkzeug.wrappers import Response

from webapp.engine.catalog import GAMES
from webapp.engine.text import quoted, whole_number
from webapp.errors import Refusal
from webapp.infra import clock
from webapp.infra.database import Transaction
from webapp.store import games, history, rounds
from webapp.store.history import Tally
from webapp.store.records import Record
from webapp.store.rounds import Round
from webapp.store.sessions import RETENTION_DAYS
from webapp.web.daily import streak_of
from webapp.web.responses import json_response, wants_json
from webapp.web.site import session, site
from webapp.web.sitting import may_review

blueprint = Blueprint("history", __name__)

PAGE_SIZE = 25
_LISTED = ("id", "game", "label", "preset", "deal", "status", "turn", "daily")
_FLAGS = ("assisted", "practice", "repeated")


class Past(NamedTuple):
    record: Record
    round: Round | None
    reviewable: bool


@blueprint.get("/history")
def show() -> Response:
    with session.read() as tx:
        total = history.total(tx, session.id)
        pages = max(1, math.ceil(total / PAGE_SIZE))
        page = min(_asked_page(), pages)
        records = history.page(tx, session.id, (page - 1) * PAGE_SIZE, PAGE_SIZE)
        listed = _with_rounds(tx, records)
        tallies, streak = _in_order(history.tallies(tx, session.id)), streak_of(tx)
        finished = history.count_finished(tx, session.id)
    played, won = sum(one.played for one in tallies), sum(one.won for one in tallies)
    totals = {
        "page": page,
        "pages": pages,
        "total": total,
        "played": played,
        "won": won,
        "win_rate": won / played if played else None,
        "streak": streak.current,
        "longest_streak": streak.longest,
    }
    if wants_json():
        lists = {"games": list(map(_past_json, listed)), "records": list(map(_tally_json, tallies))}
        return json_response(totals | lists | {"kept_days": RETENTION_DAYS})
    return make_response(
        render_template(
            "coach/history.html",
            listed=listed,
            tallies=tallies,
            finished=finished,
            max_games=site().settings.max_games,
            **totals,
        )
    )


@blueprint.get("/history/delete")
def confirm_clear() -> Response:
    with session.read() as tx:
        return _confirmation(history.count_finished(tx, session.id))


@blueprint.post("/history/delete")
def clear() -> Response:
    with session.write() as tx:
        return _deleted(history.delete_finished(tx, session.id))


@blueprint.get("/games/<token:game_id>/delete")
def confirm_delete(game_id: str) -> Response:
    with session.read() as tx:
        return _confirmation(1, _deletable(tx, game_id))


@blueprint.post("/games/<token:game_id>/delete")
def delete(game_id: str) -> Response:
    with session.write() as tx:
        return _deleted(history.delete_game(tx, session.id, _deletable(tx, game_id).id))


def _asked_page() -> int:
    text = request.args.get("page", "").strip() or "1"
    if not (page := whole_number(text)):
        raise Refusal(f"The page must be a whole number from 1, not {quoted(text)}.")
    return page


def _with_rounds(tx: Transaction, records: list[Record]) -> list[Past]:
    round_ids = {record.round_id for record in records if record.round_id}
    found, now = {name: rounds.find(tx, name) for name in round_ids}, clock.now()
    listed = []
    for record in records:
        round_ = found[record.round_id] if record.round_id else None
        listed.append(Past(record, round_, may_review(record.status, round_, now)))
    return listed


def _in_order(tallies: list[Tally]) -> list[Tally]:
    """As the home page offers them. Custom and drawn boards come last."""
    kinds = [(name, preset) for name, game in GAMES.items() for preset in (*game.PRESETS, None)]
    by_deal = sorted(tallies, key=lambda tally: tally.deal or "", reverse=True)
    return [tally for kind in kinds for tally in by_deal if (tally.game, tally.preset) == kind]


def _past_json(past: Past) -> dict[str, Any]:
    record = past.record
    return {
        **{name: getattr(record, name) for name in _LISTED},
        **{name: bool(getattr(record, name)) for name in _FLAGS},
        "seconds": record.elapsed / clock.SECOND,
        "played_at": record.updated_at / clock.SECOND,
        "round": past.round.number if past.round else None,
        "reviewable": past.reviewable,
    }


def _tally_json(tally: Tally) -> dict[str, Any]:
    fields = tally._asdict()
    best = fields.pop("best_time")
    return fields | {"best_seconds": None if best is None else best / clock.SECOND}


def _deletable(tx: Transaction, game_id: str) -> Record:
    record = games.find(tx, session.id, game_id)
    if record is None:
        abort(404, "There is no such game in this browser. It may have been deleted already.")
    if record.round_id:
        abort(409, "A class game is part of the class's results, so it cannot be deleted here.")
    return record


def _confirmation(count: int, record: Record | None = None) -> Response:
    if wants_json():
        return json_response({"would_delete": count})
    return make_response(render_template("coach/delete.html", count=count, record=record))


def _deleted(count: int) -> Response:
    return json_response({"deleted": count}) if wants_json() else redirect(url_for(".show"), 303)
