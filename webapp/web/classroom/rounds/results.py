"""The results of a class's rounds, as the markbook shows them."""

from typing import Any

from flask import request

from webapp.classroom.live_pages.service import Pulse
from webapp.classroom.rounds import leaderboard
from webapp.classroom.windows import window_at
from webapp.engine.text import read_number
from webapp.games.ranking import Score, Standing
from webapp.players.player import Player
from webapp.web.polling import etag_of

_ROUNDS_LISTED = 5


def results_state(pulse: Pulse) -> object:
    return pulse.class_.name, pulse.play


def overall(player: Player, pulse: Pulse) -> list[Standing[Score]]:
    return leaderboard.overall(player, pulse.class_.id, pulse.round.number if pulse.round else 0)


def results_values(player: Player, pulse: Pulse, now: int) -> dict[str, Any]:
    played = dict(leaderboard.turnouts(player, pulse.class_))
    return {
        "class_": pulse.class_,
        "now": now,
        "played": played,
        "rounds": window_at(list(played), asked_number("round"), _ROUNDS_LISTED),
        "overall": overall(player, pulse),
        "etag": etag_of(results_state(pulse), json=False),
    }


def asked_number(field: str) -> int | None:
    text = request.args.get(field)
    return read_number(field, text) if text else None
