"""One board a day for each game, the same for everyone on this site."""

import hashlib
from datetime import UTC, date, datetime, timedelta
from typing import NamedTuple

from flask import Blueprint, redirect, request, url_for
from werkzeug.wrappers import Response

from webapp.engine.board import SEED_BYTES, Dealt, seeded
from webapp.engine.catalog import GAMES, find_game
from webapp.infra import clock
from webapp.infra.database import Transaction
from webapp.store import games, history
from webapp.store.records import Record, label_of
from webapp.web import rates
from webapp.web.playing import add_game, request_key
from webapp.web.responses import json_response, wants_json
from webapp.web.showing import started
from webapp.web.site import session, site
from webapp.web.sitting import Sitting

blueprint = Blueprint("daily", __name__)


class Streak(NamedTuple):
    current: int
    longest: int


class DailyBoard(NamedTuple):
    game: str
    label: str
    first_try: Record | None
    tried: bool
    unfinished: bool
    """The first try, or a replay, is waiting to be resumed."""


class Today(NamedTuple):
    day: date
    boards: list[DailyBoard]
    streak: Streak


@blueprint.get("/daily")
def show() -> Response:
    if not wants_json():
        return redirect(url_for("pages.home", _anchor="daily"))
    day, boards, streak = daily_boards()
    listed = [
        {
            "game": game,
            "label": label,
            "id": first_try.id if first_try else None,
            "status": first_try.status if first_try else "waiting",
        }
        for game, label, first_try, *_ in boards
    ]
    return json_response({"date": day.isoformat(), "boards": listed, "streak": streak.current})


@blueprint.post("/daily")
def play() -> Response:
    game, day = find_game(request.form.get("game", "")).NAME, _today().isoformat()
    rates.spend_a_game()
    board = _board(game, day)
    start = site().solvers.begin(board)
    with session.write() as tx:
        for earlier in history.daily_games(tx, session.id, day):
            if earlier.game == game and earlier.status == "playing":
                record = games.find(tx, session.id, earlier.id)
                assert record is not None
                return started(Sitting.of(tx, record))
        replay = _tried(game, day)
        sitting = add_game(tx, start, request_key(request.form), daily=day, practice=replay)
        session[f"daily:{game}"] = day
    return started(sitting)


@blueprint.app_template_global()
def daily_boards() -> Today:
    day = _today()
    with session.read() as tx:
        records, streak = history.daily_games(tx, session.id, day.isoformat()), streak_of(tx)
    boards = []
    for game in GAMES:
        tries = [record for record in records if record.game == game]
        first_try = next((record for record in tries if not record.practice), None)
        unfinished = any(record.status == "playing" for record in tries)
        label = label_of(_board(game, day.isoformat()))
        boards.append(DailyBoard(game, label, first_try, _tried(game, day.isoformat()), unfinished))
    return Today(day, boards, streak)


def streak_of(tx: Transaction) -> Streak:
    """Days in a row with a daily board won. Today cannot break it before it is over."""
    runs: dict[date, int] = {}
    for day in sorted(map(date.fromisoformat, history.daily_wins(tx, session.id))):
        runs[day] = runs.get(day - timedelta(days=1), 0) + 1
    today = _today()
    current = runs.get(today) or runs.get(today - timedelta(days=1), 0)
    return Streak(current, max(runs.values(), default=0))


def _tried(game: str, day: str) -> bool:
    """Kept in the session, so that deleting a lost game does not buy another first try."""
    return bool(session.get(f"daily:{game}") == day)


def _today() -> date:
    return datetime.fromtimestamp(clock.now() // clock.SECOND, UTC).date()


def _board(game: str, day: str) -> Dealt:
    """The game's middle preset. Without the site's secret, nobody can work out tomorrow's."""
    sizes = list(GAMES[game].PRESETS.values())
    name = f"daily {game} {day}".encode()
    seed = hashlib.blake2s(name, key=site().secret, digest_size=SEED_BYTES).digest()
    return seeded(game, sizes[(len(sizes) - 1) // 2], "fair", seed)
