"""A question that is before a class, and what the class has said of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from webapp.course.answers import Answer, Claim
from webapp.course.puzzles import Puzzle, view_of
from webapp.course.puzzles.puzzle import EXPLORED, PLAYER, UNEXPLORED
from webapp.engine import escape, gopher
from webapp.engine.escape.boards import EXIT, UNSAFE
from webapp.engine.grid import Cell, cell_at, split_rows
from webapp.engine.protocol import View

Stage = Literal["open", "tally", "proof"]


@dataclass(frozen=True)
class Posed:
    """A puzzle, and for one from a real game of Escape, what its text map cannot show."""

    puzzle: Puzzle
    player: Cell | None = None
    unsafe_digits: tuple[Cell, ...] = ()
    """Digits that stand on an unsafe zone."""
    bombed: tuple[Cell, ...] = ()
    """Safe now, but the total counts any that were dealt unsafe."""

    def view(self) -> View:
        if self.player is None:
            return view_of(self.puzzle)
        rows = self.puzzle.rows
        cells = ((Cell(x, y), symbol) for y, row in enumerate(rows) for x, symbol in enumerate(row))
        return escape.EscapeView(
            status="playing",
            width=len(rows[0]),
            height=len(rows),
            rows=rows,
            layout=None,
            zones=tuple(self._zone(cell, symbol) for cell, symbol in cells),
            position=self.player,
            lives=0,
            bombs=0,
            energy=0,
            unsafe_dealt=self.puzzle.total,
        )

    def _zone(self, cell: Cell, symbol: str) -> escape.Zone:
        if symbol == UNEXPLORED:
            return escape.Zone()
        return escape.Zone(
            symbol,
            explored=True,
            player=cell == self.player,
            unsafe=symbol == UNSAFE or cell in self.unsafe_digits,
            safe_neighbours=int(symbol) if symbol.isdigit() else None,
            blasted=cell in self.bombed,
        )


def posed_from(view: View) -> Posed:
    """All the evidence in a game's view, without its player's own marks. It asks nothing yet."""
    if isinstance(view, gopher.GopherView):
        rows = split_rows(view.evidence, view.width)
        return Posed(Puzzle(gopher.NAME, "prove", rows, view.gophers, ()))
    assert isinstance(view, escape.EscapeView)
    rows = split_rows("".join(map(_symbol, view.zones)), view.width)
    zones = {cell_at(index, view.width): zone for index, zone in enumerate(view.zones)}
    return Posed(
        Puzzle(escape.NAME, "prove", rows, view.unsafe_dealt, ()),
        view.position,
        tuple(cell for cell, zone in zones.items() if zone.unsafe and _symbol(zone).isdigit()),
        tuple(cell for cell, zone in zones.items() if _may_have_been_cleared(zone)),
    )


def _symbol(zone: escape.Zone) -> str:
    if not zone.explored:
        return UNEXPLORED
    if zone.safe_neighbours is not None:
        return str(zone.safe_neighbours)
    return UNSAFE if zone.unsafe else PLAYER if zone.player else EXPLORED


def _may_have_been_cleared(zone: escape.Zone) -> bool:
    return zone.blasted and not zone.life and zone.symbol != EXIT


class ClassQuestion(NamedTuple):
    id: str
    class_id: str
    lesson: str | None
    round: int | None
    """The number of the round whose debrief it came from. It has this or a lesson."""
    position: Posed
    vote: int = 1
    """2 once it has been asked again."""
    stage: Stage = "open"
    led_at: int | None = None
    """When the host last asked it or moved it on. None if that was not recorded."""

    @property
    def votes_shown(self) -> int:
        """How many of its tallies the class may see."""
        return self.vote - (self.stage == "open")


class Tally(NamedTuple):
    """The answers in one vote. It does not know whose they are."""

    answers: Sequence[Answer]

    def saying(self, claim: Claim, cell: Cell) -> int:
        return sum(answer.claim(cell) == claim for answer in self.answers)


class Seen(NamedTuple):
    """The question and the vote that a request was meant for, where it says."""

    question_id: str | None = None
    vote: int | None = None
