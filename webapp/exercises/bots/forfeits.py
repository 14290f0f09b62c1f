"""How a game is given up on a site, where the next board waits until this one is over.

The ranking counts wins and then what was explored, so these moves explore as little as they can.
"""

from contextlib import suppress

from webapp.coach.errors import PastBudget
from webapp.coach.gopher import odds
from webapp.engine.gopher import NAME, read_map
from webapp.engine.gopher.rules import COVERED, FLAG
from webapp.engine.grid import Cell
from webapp.exercises.bots.protocol import Sight


def losing_move(game: str, sight: Sight) -> str:
    """Escape checks until its energy and lives are gone. Gopher Hunt digs its likeliest gopher."""
    if game != NAME:
        return "check"
    risks = {
        Cell(x, y): 0.0
        for y, row in enumerate(sight.rows)
        for x, symbol in enumerate(row)
        if symbol in (COVERED, FLAG)
    }
    with suppress(PastBudget):
        rows = odds(read_map(sight.map, sight.numbers["gophers"]))
        risks = {cell: rows[cell.y][cell.x] or 0.0 for cell in risks}
    cell = max(risks, key=risks.__getitem__)
    return f"unflag {cell}" if sight.rows[cell.y][cell.x] == FLAG else f"dig {cell}"
