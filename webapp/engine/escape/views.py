"""What an Escape player can see."""

from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import compress
from typing import NamedTuple

from webapp.engine.controls import Pencil
from webapp.engine.escape import rules
from webapp.engine.escape.boards import EXIT, LIFE, UNSAFE
from webapp.engine.escape.rules import BLASTED, CHECKED, ENTERED, State
from webapp.engine.grid import Cell, Layout, all_beside, beside, cell_at, split_rows
from webapp.engine.protocol import View


class Zone(NamedTuple):
    """All that is known of a zone, including what its symbol in the text map hides."""

    symbol: str = " "
    explored: bool = False
    player: bool = False
    unsafe: bool = False
    """Stepped on, and found unsafe."""
    safe_neighbours: int | None = None
    """Once checked. It follows later bombs."""
    life: str = ""
    """"waiting" or "collected", for an explored extra life."""
    blasted: bool = False
    """Explored by a bomb, so safe now, whatever it was before."""
    direction: str = ""
    """The step that leads here, for the player's four neighbours."""
    hidden: str = ""
    """The zone's symbol in the layout, once that is revealed."""
    digits: tuple[str, ...] = ()
    """Only in a tile: the sides on which a digit counts this unexplored zone."""
    pencil: str = ""
    """Only in a tile: the player's own mark."""


_UNKNOWN = Zone()
# From a zone's neighbours, in the order of DIRECTIONS, back to the zone.
_WAY_BACK = ("down", "up", "right", "left")


@dataclass(frozen=True)
class EscapeView(View):
    zones: tuple[Zone, ...]
    position: Cell
    lives: int
    bombs: int
    energy: int
    unsafe_dealt: int | None
    """How many unsafe zones there were before any bomb. A drawn board does not say."""
    by_logic: bool = False
    """The deal promises that checks and proved steps reach the exit."""
    pencil: Pencil = ()

    @property
    def tiles(self) -> list[tuple[Zone, ...]]:
        tiles, around = list(self.zones), all_beside(self.width, self.height)
        for index, zone in enumerate(self.zones):
            if zone.safe_neighbours is not None:
                for side, other in zip(_WAY_BACK, around[index], strict=True):
                    if not (tile := tiles[other]).explored:
                        tiles[other] = tile._replace(digits=(*tile.digits, side))
        for index, mark in self.pencil:
            tiles[index] = tiles[index]._replace(pencil=mark)
        return [tuple(tiles[y * self.width : (y + 1) * self.width]) for y in range(self.height)]

    @property
    def evidence(self) -> str:
        return repr(self.zones)

    @property
    def facts(self) -> dict[str, int]:
        x, y = self.position
        return {"x": x, "y": y, "lives": self.lives, "bombs": self.bombs, "energy": self.energy}

    @property
    def progress(self) -> float:
        explored = sum(zone.explored for zone in self.zones)
        return 1.0 if self.status == "won" else explored / len(self.zones)


def view(layout: Layout, state: State, *, reveal: bool) -> EscapeView:
    status = rules.status(layout, state)
    revealed = reveal and status != "playing"
    zones, around = [_UNKNOWN] * len(layout.cells), all_beside(layout.width, layout.height)
    unsafe = {index for index in _dealt_unsafe(layout.cells) if not state.marks[index] & BLASTED}
    # Every mark has the bit for EXPLORED.
    for index in compress(range(len(zones)), state.marks):
        mark, player = state.marks[index], index == state.position
        digit = 4 - len(unsafe.intersection(around[index])) if mark & CHECKED else None
        unchecked = player and not state.checked_since_step
        zones[index] = _explored_zone(
            layout.cells[index], mark, index in unsafe, digit, player, unchecked
        )
    for direction, index in beside(state.position, layout.width, layout.height).items():
        zone = zones[index] if zones[index].explored else Zone("?")
        zones[index] = zone._replace(direction=direction)
    if revealed:
        zones = [z._replace(hidden=hidden) for z, hidden in zip(zones, layout.cells, strict=True)]
    return EscapeView(
        status=status,
        width=layout.width,
        height=layout.height,
        rows=split_rows("".join([zone.symbol for zone in zones]), layout.width),
        layout=layout if revealed else None,
        zones=tuple(zones),
        position=cell_at(state.position, layout.width),
        lives=state.lives,
        bombs=state.bombs,
        energy=state.energy,
        unsafe_dealt=layout.cells.count(UNSAFE) if layout.dealt else None,
        by_logic=layout.by_logic,
    )


@lru_cache(maxsize=8)
def _dealt_unsafe(cells: str) -> tuple[int, ...]:
    return tuple(index for index, content in enumerate(cells) if content == UNSAFE)


# A review or a bot's game makes a view for each turn, and there are few kinds of zone.
@cache
def _explored_zone(
    content: str, mark: int, unsafe: bool, digit: int | None, player: bool, unchecked: bool
) -> Zone:
    if content == EXIT:
        symbol = "X"
    elif unsafe and unchecked:
        symbol = "!"
    elif digit is not None:
        symbol = str(digit)
    elif unsafe:
        symbol = "#"
    elif content == LIFE:
        symbol = "+"
    else:
        symbol = "T" if player else "E"
    life = "" if content != LIFE else "collected" if mark & ENTERED else "waiting"
    return Zone(symbol, True, player, unsafe, digit, life, blasted=bool(mark & BLASTED))
