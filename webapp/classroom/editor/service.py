"""A board in the editor: painting it, and having it checked."""

from webapp.classroom.editor.logic_check import Finding, try_by_logic
from webapp.classroom.teaching_aids import TeachingAids
from webapp.engine.board import Drawn
from webapp.engine.catalog import GAMES
from webapp.engine.errors import BadBoard
from webapp.engine.grid import Cell
from webapp.engine.text import read_grid
from webapp.players import limits
from webapp.players.player import Player
from webapp.sentences import msg, paragraph

MAX_SIDE = 100


def read_sketch(aids: TeachingAids, text: str) -> list[str]:
    """The rows of a drawing that need not be a whole board yet."""
    symbols = "".join([*(brush.symbol for brush in aids.brushes), *aids.spellings])
    spellings = str.maketrans(dict(aids.spellings))
    rows = [line.cells.translate(spellings) for line in read_grid(text, symbols)]
    _check_sides(len(rows[0]), len(rows))
    return rows


def resized(aids: TeachingAids, rows: list[str], width: int, height: int) -> list[str]:
    _check_sides(width, height)
    kept = [*rows, *[""] * height][:height]
    return [row[:width].ljust(width, aids.brushes[0].symbol) for row in kept]


def painted(aids: TeachingAids, rows: list[str], cell: Cell, symbol: str) -> list[str]:
    """Painting a cell with what it already holds clears it."""
    blank = aids.brushes[0].symbol
    brush = next((brush for brush in aids.brushes if brush.symbol == symbol), None)
    if brush is None or cell.x >= len(rows[0]) or cell.y >= len(rows):
        raise BadBoard(msg("Choose something to paint, then a cell on the board."))
    paint = blank if rows[cell.y][cell.x] == symbol else symbol
    rows = [row.replace(symbol, blank) if brush.single else row for row in rows]
    rows[cell.y] = rows[cell.y][: cell.x] + paint + rows[cell.y][cell.x + 1 :]
    return rows


def examine(player: Player, game_name: str, layout: str, *, counted: bool) -> Finding:
    """`counted` is whether it counts towards the player's limit of checks."""
    try:
        board = Drawn(game_name, GAMES[game_name].read_layout(layout))
    except BadBoard as problem:
        return Finding(None, paragraph(msg("This is not a whole board yet."), problem.message))
    if counted:
        limits.spend_a_board_check(player)
    return player.solve(try_by_logic, board)


def _check_sides(width: int, height: int) -> None:
    if not (0 < width <= MAX_SIDE and 0 < height <= MAX_SIDE):
        raise BadBoard(
            msg(
                "The editor takes 1 to {most} cells a side, not {width} × {height}.",
                most=MAX_SIDE,
                width=width,
                height=height,
            )
        )
