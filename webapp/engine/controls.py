"""What a game may offer beyond single moves: pencil marks, walks, and a check after each step.

None is a rule. Each works from the view alone, and whatever it does is done by ordinary moves.
"""

from typing import Generic, NamedTuple, TypeVar

from webapp.engine.errors import IllegalMove
from webapp.engine.grid import Cell
from webapp.engine.protocol import Event, Events, Move, View
from webapp.sentences import Text, msg

GameView = TypeVar("GameView", bound=View)

Pencil = tuple[tuple[int, str], ...]
"""A player's own notes: for each cell that has one, its index and its mark."""


class Walk(NamedTuple):
    message: Text
    """What it would cost. With no moves, why it cannot be made."""
    moves: tuple[Move, ...] = ()
    route: tuple[Cell, ...] = ()
    """Each cell that it steps on, in order."""
    stop: Event | None = None
    """Why it ends short of its goal."""


class Controls(Generic[GameView]):
    """These offer nothing. A game overrides what it has, and lists itself in `actions.py`."""

    pencil_marks: tuple[str, ...] = ()

    def check_can_pencil(self, view: GameView, cell: Cell) -> None:
        raise IllegalMove(msg("This game has no pencil marks."))

    def takes_pencil(self, view: GameView, index: int) -> bool:
        return False

    def with_pencil(self, view: GameView, pencil: Pencil) -> GameView:
        """A view whose tiles show the marks."""
        return view

    def describe_pencil(self, cell: Cell, mark: str | None) -> Text:
        return msg("{cell} has no pencil mark.", cell=cell)

    def plan_walk(self, view: GameView, goal: Cell, *, checking: bool) -> Walk:
        return Walk(msg("This game has no walking."))

    def step_to(self, view: GameView, goal: Cell) -> Move | None:
        """The step that a tap on this cell makes, if it makes one."""
        return None

    def is_setback(self, events: Events) -> bool:
        """Whether a player would want to look again, before any moves that they planned next."""
        return False

    def sum_up(self, events: Events, walk: Walk | None = None) -> Events:
        """What is worth saying of a step and its check, or of all the moves of a walk."""
        return events

    def check_after(self, view: GameView, move: Move) -> Move | None:
        """The check that should follow this move, which left the game as `view` has it."""
        return None

    def counted_by(self, view: GameView, cell: Cell) -> list[Cell]:
        """The cells that this one's digit speaks of, where they need pointing out."""
        return []
