"""A board for paper, with its answer key."""

from contextlib import suppress
from typing import NamedTuple

from webapp.classroom.teaching_aids import TEACHING_AIDS
from webapp.coach.errors import PastBudget
from webapp.coach.protocol import Hint
from webapp.engine.grid import Cell, split_rows
from webapp.engine.playthrough import Playthrough
from webapp.engine.protocol import View
from webapp.games import solving
from webapp.players import limits
from webapp.players.player import Player


class Worksheet(NamedTuple):
    view: View
    answer_key: tuple[str, ...]
    proved_safe: dict[Cell, bool]
    """The cells that the start settles, one way or the other."""
    hint: Hint | None


def make_worksheet(player: Player, start: Playthrough) -> Worksheet:
    limits.spend_a_board_check(player)
    name, view = start.board.game, start.view(reveal=False)
    proved_safe, hint = {}, None
    with suppress(PastBudget):
        proved_safe = {
            Cell(x, y): risk == 0
            for y, row in enumerate(solving.odds_for(player, name, view))
            for x, risk in enumerate(row)
            if risk in (0, 1)
        }
        hint = solving.hint_for(player, name, view) if view.status == "playing" else None
    answer_key = split_rows(TEACHING_AIDS[name].answer_key(start.layout), view.width)
    return Worksheet(view, answer_key, proved_safe, hint)
