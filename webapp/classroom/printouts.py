"""Boards and puzzles for paper, with their answer keys."""

from contextlib import suppress
from math import ceil
from typing import NamedTuple

from webapp.classroom.classes.models import Class
from webapp.classroom.teaching_aids import TEACHING_AIDS
from webapp.classroom.unit.puzzles import Solved, example_of, sheet_of
from webapp.classroom.unit.weeks import Week
from webapp.coach.errors import PastBudget
from webapp.coach.protocol import Hint
from webapp.engine.grid import Cell, split_rows
from webapp.engine.playthrough import Playthrough
from webapp.engine.protocol import View
from webapp.games import solving
from webapp.players import limits
from webapp.players.player import Player

MAX_PART_SIDE = 30
"""As many cells as fit across A4 or Letter, at a size that a pencil can write in."""
_OVERLAP = 2
"""So that every cell is in some part together with all its neighbours."""


class Part(NamedTuple):
    """As much of a board as is printed in one piece."""

    columns: range
    rows: range

    def holds(self, cell: Cell) -> bool:
        return cell.x in self.columns and cell.y in self.rows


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


def make_puzzle_sheet(player: Player, class_: Class, week: Week) -> list[Solved]:
    """The same each time, so that a key printed later fits. Online puzzles have random seeds."""
    limits.spend_a_board_check(player)
    return solving.ask_coach(player, sheet_of, week.lessons, f"{class_.id} {week.number}")


def make_example(player: Player, lesson: str) -> Solved:
    limits.spend_a_board_check(player)
    return solving.ask_coach(player, example_of, lesson)


def parts_of(width: int, height: int) -> list[Part]:
    return [Part(columns, rows) for rows in _stretches(height) for columns in _stretches(width)]


def _stretches(side: int) -> list[range]:
    """As few as will do, and of about one length."""
    inner = side - _OVERLAP
    count = max(1, ceil(inner / (MAX_PART_SIDE - _OVERLAP)))
    return [range(inner * n // count, inner * (n + 1) // count + _OVERLAP) for n in range(count)]
