"""A puzzle as plain data, and as a board to draw."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from webapp.coach.catalog import COACHES
from webapp.coach.proofs.position import Position
from webapp.engine import escape, gopher
from webapp.engine.escape import EscapeView, Zone
from webapp.engine.escape.boards import UNSAFE
from webapp.engine.gopher import GopherView
from webapp.engine.grid import Cell, cell_at
from webapp.engine.protocol import View

PLAYER, EXPLORED, NEAR, UNEXPLORED = "T", "E", "?", " "
"""Symbols of Escape's text map."""
EMPTY = "."
"""In a counterexample of either game."""
SIZES = ((5, 5), (6, 5), (5, 6), (6, 6), (7, 5), (7, 6))
"""Smallest first. Each fits a phone, with room below for the words."""


class Scene(NamedTuple):
    """A position from a small game, which may make a puzzle."""

    rows: tuple[str, ...]
    total: int


@dataclass(frozen=True)
class Puzzle:
    """Its answer follows from these alone."""

    game: str
    question: Literal["prove", "safest"]
    rows: tuple[str, ...]
    """The game's text map. One that is cut from a game of Escape may not show the player."""
    total: int | None
    """The hazards on the whole board, if the puzzle gives that."""
    ask: tuple[Cell, ...]
    """In reading order."""


def position_of(puzzle: Puzzle, view: View | None = None) -> Position:
    """`view` is for a puzzle whose board shows more than its text map."""
    position = COACHES[puzzle.game].position_of(view or view_of(puzzle))
    return position._replace(total=None) if puzzle.total is None else position


def view_of(puzzle: Puzzle) -> View:
    """Not for play: a puzzle has no lives or energy, and may have no total or player."""
    rows, cells = tuple(puzzle.rows), "".join(puzzle.rows)
    width, height = len(rows[0]), len(rows)
    if puzzle.game == gopher.NAME:
        return GopherView("playing", width, height, rows, None, cells, puzzle.total or 0)
    assert puzzle.game == escape.NAME
    return EscapeView(
        status="playing",
        width=width,
        height=height,
        rows=rows,
        layout=None,
        zones=tuple(map(_zone, cells)),
        position=cell_at(max(cells.find(PLAYER), 0), width),
        lives=0,
        bombs=0,
        energy=0,
        unsafe_dealt=puzzle.total,
    )


def _zone(symbol: str) -> Zone:
    # A question mark would look like one of the zones that the puzzle asks about.
    if symbol in (NEAR, UNEXPLORED):
        return Zone()
    digit = int(symbol) if symbol.isdigit() else None
    return Zone(
        symbol,
        explored=True,
        player=symbol == PLAYER,
        unsafe=symbol == UNSAFE,
        safe_neighbours=digit,
    )
