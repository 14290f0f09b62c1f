"""A board in the editor: painting it, and whether logic alone can solve it."""

import time
from contextlib import suppress
from typing import NamedTuple

from webapp.classroom.kits import KITS
from webapp.classroom.kits.kit import Kit
from webapp.coach.errors import PastBudget
from webapp.engine.board import Drawn
from webapp.engine.errors import BadBoard, IllegalMove
from webapp.engine.grid import Cell
from webapp.engine.playthrough import Playthrough, advance, begin
from webapp.engine.protocol import View
from webapp.engine.text import counted, read_grid

MAX_SIDE = 100
THINKING_SECONDS = 5


class Finding(NamedTuple):
    solvable: bool | None
    """None when the check ran out of time."""
    message: str
    stuck: View | None = None
    """The position at which logic ran out."""


def read_sketch(kit: Kit, text: str) -> list[str]:
    """The rows of a drawing that need not be a whole board yet."""
    symbols = "".join([*(brush.symbol for brush in kit.brushes), *kit.spellings])
    spellings = str.maketrans(dict(kit.spellings))
    rows = [line.cells.translate(spellings) for line in read_grid(text, symbols)]
    _check_sides(len(rows[0]), len(rows))
    return rows


def resized(kit: Kit, rows: list[str], width: int, height: int) -> list[str]:
    _check_sides(width, height)
    kept = [*rows, *[""] * height][:height]
    return [row[:width].ljust(width, kit.brushes[0].symbol) for row in kept]


def painted(kit: Kit, rows: list[str], cell: Cell, symbol: str) -> list[str]:
    """Painting a cell with what it already holds clears it."""
    blank = kit.brushes[0].symbol
    brush = next((brush for brush in kit.brushes if brush.symbol == symbol), None)
    if brush is None or cell.x >= len(rows[0]) or cell.y >= len(rows):
        raise BadBoard("Choose something to paint, then a cell on the board.")
    paint = blank if rows[cell.y][cell.x] == symbol else symbol
    rows = [row.replace(symbol, blank) if brush.single else row for row in rows]
    rows[cell.y] = rows[cell.y][: cell.x] + paint + rows[cell.y][cell.x + 1 :]
    return rows


def try_by_logic(board: Drawn) -> Finding:
    """Plays every move that carries no risk, seeing only what a player would. It can take long."""
    kit, play = KITS[board.game], begin(board)
    if play.status == "won":
        return Finding(True, "The start clears the whole board, so there is nothing left to play.")
    give_up_at = time.monotonic() + THINKING_SECONDS
    with suppress(PastBudget):
        while time.monotonic() < give_up_at:
            view = play.view(reveal=False)
            moves = kit.sure_moves(view) if play.status == "playing" else []
            if not moves:
                return _outcome(kit, play)
            for move in moves:
                # An earlier move may have opened this cell already.
                with suppress(IllegalMove):
                    play = advance(play, move, 0)
    return Finding(None, "This board is too large or intricate to check. It can still be played.")


def _outcome(kit: Kit, play: Playthrough) -> Finding:
    if play.status == "won":
        return Finding(True, "Logic alone can solve this board: it needs no guess.")
    when = f"after {counted(play.turn, 'move')}" if play.turn else "at the very first move"
    return Finding(False, kit.when_stuck.format(when=when), play.view(reveal=False))


def _check_sides(width: int, height: int) -> None:
    if not (0 < width <= MAX_SIDE and 0 < height <= MAX_SIDE):
        raise BadBoard(f"The editor takes 1 to {MAX_SIDE} cells a side, not {width} × {height}.")
