"""A case as the engine plays it, which is what a right program must print."""

from collections.abc import Iterator
from typing import NamedTuple

from webapp.engine.catalog import GAMES
from webapp.engine.escape import EscapeView
from webapp.engine.escape.boards import EXIT
from webapp.engine.gopher.boards import GOPHER
from webapp.engine.grid import Layout, cell_at
from webapp.engine.protocol import Status, View
from webapp.errors import Refusal
from webapp.exercises.checks.models import Case


class Turn(NamedTuple):
    move: str
    view: View
    """After the move."""
    refused: bool = False


class Script(NamedTuple):
    case: Case
    layout: Layout
    turns: list[Turn]
    """The start, which has no move, and then each move up to the game's end."""
    closing: tuple[str, ...]
    """Moves that end a game which the case leaves open, so that a program never meets the end of
    its input. What it prints for them is not judged."""

    @property
    def status(self) -> Status:
        return self.turns[-1].view.status

    @property
    def input(self) -> tuple[str, ...]:
        return self.case.moves + self.closing


def script_of(game: str, case: Case) -> Script:
    """Raises BadBoard."""
    rules = GAMES[game]
    layout = rules.read_layout("\n".join(case.rows))
    state = rules.start(layout)
    turns = [Turn("", rules.view(layout, state, reveal=False))]
    for text in case.moves:
        try:
            move = rules.parse_move(text, layout.width, layout.height)
            state, _ = rules.apply(layout, state, move)
        except Refusal:
            turns.append(Turn(text, turns[-1].view, refused=True))
            continue
        turns.append(Turn(text, rules.view(layout, state, reveal=False)))
        if turns[-1].view.status != "playing":
            return Script(case, layout, turns, ())
    return Script(case, layout, turns, tuple(_closing(layout, turns[-1].view)))


def _closing(layout: Layout, view: View) -> Iterator[str]:
    if not isinstance(view, EscapeView):
        yield str(cell_at(layout.cells.index(GOPHER), layout.width))
        return
    # Straight to the exit. Dying on the way ends the game as well.
    goal, here = cell_at(layout.cells.index(EXIT), layout.width), view.position
    yield from "d" * (goal.x - here.x) + "a" * (here.x - goal.x)
    yield from "s" * (goal.y - here.y) + "w" * (here.y - goal.y)
