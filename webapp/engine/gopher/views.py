"""What a Gopher Hunt player can see."""

from dataclasses import dataclass

from webapp.engine.errors import BadBoard
from webapp.engine.gopher.boards import DRAWN_SIDES, GOPHER
from webapp.engine.gopher.rules import COVERED, FLAG, HIT, gophers_in, status, unexplored
from webapp.engine.grid import Cell, Layout, cell_at, split_rows
from webapp.engine.protocol import View
from webapp.engine.text import check_sides, read_grid
from webapp.sentences import plural

_UNEXPLORED = str.maketrans("FGX!", COVERED * 4)


@dataclass(frozen=True)
class GopherView(View):
    cells: str
    """The text map as one string."""
    gophers: int
    first_dig_is_safe: bool = False

    @property
    def tiles(self) -> tuple[str, ...]:
        return self.rows

    @property
    def facts(self) -> dict[str, int]:
        return {"gophers": self.gophers, "gophers_left": self.gophers_left}

    @property
    def evidence(self) -> str:
        return self.cells.replace(FLAG, COVERED)

    @property
    def gophers_left(self) -> int:
        """By the player's flags, right or wrong."""
        if self.status == "won":
            return 0
        return self.gophers - self.cells.count(FLAG) - self.cells.count("x")

    @property
    def middle_dug(self) -> Cell | None:
        """The middle one of the dug cells, in reading order."""
        dug = [index for index, symbol in enumerate(self.cells) if symbol not in "+FGx"]
        return cell_at(dug[len(dug) // 2], self.width) if dug else None

    @property
    def progress(self) -> float:
        explored = len(self.cells) - unexplored(self.cells)
        if self.status != "playing":
            explored -= sum(self.cells.count(symbol) for symbol in "Gx!")
        # A pasted map can be all gophers.
        empty = len(self.cells) - self.gophers
        return explored / empty if empty else 1.0


def view(layout: Layout, state: str, *, reveal: bool) -> GopherView:
    outcome = status(layout, state)
    revealed = reveal and outcome != "playing"
    cells = "".join(map(_reveal, state, layout.cells)) if revealed else state
    return GopherView(
        status=outcome,
        width=layout.width,
        height=layout.height,
        rows=split_rows(cells, layout.width),
        layout=layout if revealed else None,
        cells=cells,
        gophers=gophers_in(layout.cells),
        # An opening always shows a 0.
        first_dig_is_safe=layout.dealt and "0" not in state,
    )


def read_map(text: str, gophers: int) -> GopherView:
    """A pasted text map. Nothing says that its numbers fit any layout."""
    lines = read_grid(
        text, "+012345678FGX!", plain="0", never_beside_plain="+FGX!", only_between_bars=True
    )
    sides = range(1, DRAWN_SIDES.stop)
    check_sides(lines, sides, sides)
    width, cells = len(lines[0].cells), "".join(line.cells for line in lines).translate(_UNEXPLORED)
    if not 0 <= gophers <= unexplored(cells):
        room = plural("{count} unexplored cell", "{count} unexplored cells", unexplored(cells))
        raise BadBoard(
            plural(
                "{count} gopher cannot hide in {cells}.",
                "{count} gophers cannot hide in {cells}.",
                gophers,
                cells=room,
            )
        )
    return GopherView("playing", width, len(lines), split_rows(cells, width), None, cells, gophers)


def _reveal(shown: str, hidden: str) -> str:
    if hidden == GOPHER:
        return shown if shown in (FLAG, HIT) else "G"
    return "x" if shown == FLAG else shown
